//! One self-contained web page for a capture. All that it shows is JSON, which its script puts in as text.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use rdna_recomp_replay::{Capture, Error, Outputs, Result};
use serde::Serialize;

use crate::code::Code;
use crate::inspect::in_pipeline_order;
use crate::pictures::{self, Difference};
use crate::{Explanation, Inspection};

/// What the page is made from.
pub struct Page<'a> {
    pub name: &'a str,
    pub capture: &'a Capture,
    pub inspection: &'a Inspection,
    pub explanation: Option<&'a Explanation>,
    /// What each run gave, or why it failed.
    pub reference: &'a Result<Outputs>,
    pub device: Option<Result<Outputs>>,
}

#[derive(Serialize)]
struct Report<'a> {
    name: &'a str,
    inspection: &'a Inspection,
    explanation: Option<&'a Explanation>,
    listings: Vec<Listing>,
    pictures: Vec<Picture>,
    notes: Vec<String>,
}

#[derive(Serialize)]
struct Listing {
    stage: &'static str,
    /// Each instruction's offset and text, and where it branches to.
    lines: Vec<(u32, String, Option<i64>)>,
}

#[derive(Serialize)]
struct Picture {
    target: String,
    title: String,
    source: String,
}

impl Picture {
    fn new(target: &str, title: impl Into<String>, png: &[u8]) -> Self {
        Self {
            target: target.into(),
            title: title.into(),
            source: format!("data:image/png;base64,{}", STANDARD.encode(png)),
        }
    }
}

impl Page<'_> {
    pub fn html(&self) -> Result<String> {
        let listing = |shader| {
            let code = Code::new(self.capture, shader);
            let line = |(offset, inst)| (offset, code.text(&inst), inst.branch_target(offset));
            Listing { stage: shader.stage.name(), lines: code.reachable().into_iter().map(line).collect() }
        };
        let (pictures, notes) = self.pictures()?;
        let listings = in_pipeline_order(self.capture).map(listing).collect();
        let Self { name, inspection, explanation, .. } = *self;
        let json = serde_json::to_string(&Report { name, inspection, explanation, listings, pictures, notes });
        // No name can then close the script element.
        let json = json.map_err(|error| Error::Invalid(error.to_string()))?.replace('<', "\\u003c");
        Ok(include_str!("page.html").replacen("@REPORT@", &json, 1))
    }

    fn pictures(&self) -> Result<(Vec<Picture>, Vec<String>)> {
        let (mut all, mut notes, capture) = (Vec::new(), Vec::new(), self.capture);
        if let Some(draw) = capture.draw() {
            for (name, format, given) in draw.pictures() {
                let format = format?;
                let png = given.after.as_ref().map(|texels| format.png(texels, draw.width)).transpose()?;
                all.extend(png.map(|png| Picture::new(name, "the emulator", &png)));
            }
        }
        let mut differences: Vec<Difference> = Vec::new();
        for (maker, run) in [("the interpreter", Some(self.reference)), ("the device", self.device.as_ref())] {
            match run {
                Some(Ok(outputs)) => {
                    all.extend(outputs.pictures.iter().map(|(name, png)| Picture::new(name, maker, png)));
                    differences.extend(pictures::against_emulator(capture, outputs, maker)?);
                }
                Some(Err(error)) => notes.push(format!("There is no result from {maker}: {error}")),
                None => {}
            }
        }
        if let (Ok(reference), Some(Ok(device))) = (self.reference, &self.device) {
            differences.extend(pictures::against_interpreter(capture, device, reference)?);
        }
        for difference in differences {
            let [first, second] = difference.makers;
            all.push(Picture::new(&difference.target, format!("{second} against {first}"), &difference.map));
            notes.push(difference.to_string());
        }
        Ok((all, notes))
    }
}
