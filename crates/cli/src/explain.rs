//! `recomp explain`: tells the story of one pixel, thread or vertex.

use anyhow::{Result, ensure};
use rdna_recomp_debugger::explain::Brief;
use rdna_recomp_debugger::{Watch, explain};

use crate::inspect::ReportFlags;

const EXAMPLES: &str = "\
Examples:
  recomp explain tests/captures/draw/lit-torus --pixel 20,30
  recomp explain capture.json --thread 5,0,0 --brief       Only what looks wrong
  recomp explain capture.json --pixel 20,30 --compare      Where the GPU parts from the interpreter";

/// Print each instruction that one pixel, thread or vertex ran, with the values that it read and wrote
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    subject: Subject,

    /// Leave the instructions out, and print only the findings
    #[arg(long)]
    brief: bool,

    #[command(flatten)]
    report: ReportFlags,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct Subject {
    /// A pixel of a draw, from the top left
    #[arg(long, value_name = "X,Y", value_parser = |text: &str| numbers(text, 2).map(Watch::Pixel))]
    pixel: Option<Watch>,

    /// A thread of a dispatch: its workgroup times the workgroup's size, plus its place there
    #[arg(long, value_name = "X,Y,Z", value_parser = |text: &str| numbers(text, 1).map(Watch::Thread))]
    thread: Option<Watch>,

    /// A vertex of a draw, by its number
    #[arg(long, value_name = "N")]
    vertex: Option<u32>,
}

/// Those after the first `least` may be left out, and are then 0.
fn numbers<const N: usize>(text: &str, least: usize) -> Result<[u32; N], String> {
    let parse = |part: &str| part.trim().parse().map_err(|_| format!("{part:?} is not a whole number from 0"));
    let given = text.split(',').map(parse).collect::<Result<Vec<u32>, _>>()?;
    match (least..=N).contains(&given.len()) {
        true => Ok(std::array::from_fn(|axis| given.get(axis).copied().unwrap_or(0))),
        false => Err(format!("expected {N} numbers with commas between them")),
    }
}

pub fn run(Args { subject, brief, report }: &Args) -> Result<()> {
    let (capture, runner) = report.open()?;
    let watch = subject.pixel.or(subject.thread).unwrap_or(Watch::Vertex(subject.vertex.unwrap_or(0)));
    let mut story = report.device.within(|| explain(&capture, watch))?;
    if let Some(runner) = &runner {
        report.device.within(|| story.compare(&capture, runner, &report.host.run_options()))?;
    }
    report.write_page(&capture, runner.as_ref(), Some(&story))?;
    match brief {
        true => report.print(&story, Brief(&story))?,
        false => report.print(&story, &story)?,
    }
    ensure!(story.parts != Some(true), "the device parts from the interpreter");
    Ok(())
}
