//! An explanation, for the terminal. The findings come again at the end, where they stay in view.

use std::fmt::{self, Display, Formatter};

use super::{Explanation, Invocation, Line, Operand};
use crate::words::count;

/// Where the values start, after the instruction.
const TEXT_WIDTH: usize = 52;

/// An explanation without its lines.
pub struct Brief<'a>(pub &'a Explanation);

fn operands(operands: &[Operand]) -> String {
    operands.iter().map(|Operand { name, value }| format!("{name}={value}")).collect::<Vec<_>>().join(" ")
}

impl Display for Line {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let values = match (operands(&self.reads), operands(&self.writes)) {
            _ if self.is_skipped => "(lane off)".into(),
            (reads, writes) if writes.is_empty() => reads,
            (reads, writes) => format!("{reads} -> {writes}"),
        };
        writeln!(
            f,
            "{}",
            format!("  {}  {:TEXT_WIDTH$} {}", self.position, self.text, values.trim_start()).trim_end()
        )?;
        self.notes.iter().try_for_each(|note| writeln!(f, "              {note}"))
    }
}

impl Invocation {
    fn heading(&self, number: usize, all: usize) -> String {
        let which = if all > 1 { format!(" {} of {all}", number + 1) } else { String::new() };
        format!("`{}` invocation{which}: {}", self.stage, self.summary)
    }
}

impl Display for Explanation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (number, invocation) in self.invocations.iter().enumerate().filter(|(_, it)| !it.lines.is_empty()) {
            writeln!(f, "{}", invocation.heading(number, self.invocations.len()))?;
            writeln!(f, "  starts with {}", operands(&invocation.inputs))?;
            for (index, line) in invocation.lines.iter().enumerate() {
                line.fmt(f)?;
                for finding in invocation.findings.iter().filter(|finding| finding.line == index) {
                    writeln!(f, "!             {}", finding.text)?;
                }
            }
            writeln!(f)?;
        }
        Brief(self).fmt(f)
    }
}

impl Display for Brief<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Explanation { subject, invocations, outcome, .. } = self.0;
        writeln!(f, "{subject}: {}", count(invocations.len() as u64, "invocation"))?;
        for (number, invocation) in invocations.iter().enumerate() {
            writeln!(f, "  {}", invocation.heading(number, invocations.len()))?;
            for finding in &invocation.findings {
                let Line { position, text, .. } = &invocation.lines[finding.line];
                writeln!(f, "    {} at {position} `{text}`", finding.kind)?;
                finding
                    .text
                    .split_inclusive(". ")
                    .try_for_each(|sentence| writeln!(f, "      {}", sentence.trim_end()))?;
            }
        }
        outcome.iter().try_for_each(|line| writeln!(f, "  {line}"))
    }
}
