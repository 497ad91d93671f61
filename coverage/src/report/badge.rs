//! The badge.

use super::Totals;

const LABEL: &str = "RDNA2 forms";
const CHARACTER_WIDTH: usize = 6;
const PADDING: usize = 8;

pub(super) fn svg(totals: &Totals) -> String {
    let message = format!("{} verified, {} translated of {}", totals.verified, totals.translated, totals.decoded);
    let color = match 100 * totals.verified / totals.decoded.max(1) {
        90.. => "#2c7a3f",
        60.. => "#946f00",
        _ => "#b3362b",
    };
    let [label, text] = [LABEL.len() + 2, message.len()].map(|characters| characters * CHARACTER_WIDTH);
    let (left, right) = (label + 2 * PADDING, text + 2 * PADDING);
    let (width, start) = (left + right, left + PADDING);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="20" role="img">
<title>{LABEL}: {message}</title>
<clipPath id="round"><rect width="{width}" height="20" rx="3"/></clipPath>
<g clip-path="url(#round)">
<rect width="{left}" height="20" fill="#555"/><rect x="{left}" width="{right}" height="20" fill="{color}"/>
</g>
<g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">
<text x="{PADDING}" y="14" textLength="{label}">{LABEL}</text>
<text x="{start}" y="14" textLength="{text}">{message}</text>
</g>
</svg>
"##
    )
}
