//! `recomp inspect`: says what a capture is. Also the report flags that `recomp explain` shares.

use std::fmt::Display;
use std::path::PathBuf;

use anyhow::Result;
use rdna_recomp_debugger::page::Page;
use rdna_recomp_debugger::{Explanation, Inspection, inspect};
use rdna_recomp_replay::{Capture, Runner, reference};
use serde::Serialize;

use crate::compile::REPORT_FORMAT;
use crate::device::DeviceFlags;
use crate::flags::HostFlags;
use crate::guard::Guard;
use crate::{message, output};

const EXAMPLES: &str = "\
Examples:
  recomp inspect tests/captures/draw/lit-torus
  recomp inspect capture.json --host apple         What the shaders need on that host
  recomp inspect capture.json --html page.html     With the pictures and the listing";

/// Print a capture's state, its descriptors with the loads that led to them, and what its modules need
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    report: ReportFlags,
}

#[derive(clap::Args)]
pub struct ReportFlags {
    /// A capture.json, or its folder
    capture: PathBuf,

    /// Print JSON
    #[arg(long)]
    json: bool,

    /// Also write one self-contained page, with the pictures, the descriptors and the listing
    #[arg(long, value_name = "OUT.html")]
    html: Option<PathBuf>,

    /// Run on a Vulkan device too, and hold it against the interpreter
    #[arg(long)]
    compare: bool,

    #[command(flatten)]
    pub device: DeviceFlags,

    #[command(flatten)]
    pub host: HostFlags,
}

impl ReportFlags {
    /// The capture, and the device if one is to be compared.
    pub fn open(&self) -> Result<(Capture, Option<Runner>)> {
        let capture = Capture::load(&self.capture)?;
        let guard = Guard::new(Capture::files(&self.capture).into_iter().chain(self.host.file()));
        self.html.iter().chain(&["-".into()]).try_for_each(|path| guard.reserve(path))?;
        let runner = self.compare.then(|| self.device.open(&capture)).transpose()?;
        Ok((capture, runner))
    }

    fn inspect(&self, capture: &Capture) -> Result<Inspection> {
        let compiler = self.host.compiler_for(capture.host.as_ref())?;
        Ok(inspect(capture, compiler.host(), compiler.options())?)
    }

    pub fn write_page(&self, capture: &Capture, runner: Option<&Runner>, story: Option<&Explanation>) -> Result<()> {
        let Some(path) = &self.html else { return Ok(()) };
        let reference = self.device.within(|| reference::run(capture));
        let on_device = |runner: &Runner| self.device.within(|| runner.run(capture, &self.host.run_options()));
        let page = Page {
            name: &self.capture.to_string_lossy(),
            capture,
            inspection: &self.inspect(capture)?,
            explanation: story,
            reference: &reference,
            device: runner.map(|runner| on_device(runner).map(|run| run.outputs)),
        };
        output::write(path, page.html()?)
    }

    pub fn print(&self, report: &impl Serialize, text: impl Display) -> Result<()> {
        #[derive(Serialize)]
        struct Versioned<T> {
            format: u32,
            #[serde(flatten)]
            report: T,
        }
        match self.json {
            true => output::print(output::json(&Versioned { format: REPORT_FORMAT, report })?),
            false => output::print(&*message::printable(&text.to_string())),
        }
    }
}

pub fn run(Args { report }: &Args) -> Result<()> {
    let (capture, runner) = report.open()?;
    report.write_page(&capture, runner.as_ref(), None)?;
    let inspection = report.inspect(&capture)?;
    report.print(&inspection, &inspection)
}
