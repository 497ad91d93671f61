//! What goes to standard error: errors, notes and logs. Colour follows the terminal and `NO_COLOR`.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::Write;
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::format::FmtSpan;
use tracing_subscriber::prelude::*;

const ERROR: Style = AnsiColor::Red.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();
const NOTE: Style = AnsiColor::Cyan.on_default().bold();

/// An error in how the tool was called, rather than in its input: exit status 2.
#[derive(Debug)]
pub struct Usage(pub String);

impl Display for Usage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

/// Prints `error`, with the disassembly of a refused shader, and gives the exit status for it.
pub fn failure(error: &anyhow::Error) -> ExitCode {
    let refusal = error.downcast_ref::<rdna_recomp::Error>();
    match refusal.and_then(rdna_recomp::Error::listing) {
        Some(listing) => self::error(format_args!("{error:#}\n{listing}")),
        None => self::error(format_args!("{error:#}")),
    }
    if error.is::<Usage>() { ExitCode::from(2) } else { ExitCode::FAILURE }
}

pub fn error(text: impl Display) {
    labelled(ERROR, "error", text);
}

pub fn warning(text: impl Display) {
    labelled(WARNING, "warning", text);
}

pub fn note(label: &str, text: impl Display) {
    labelled(NOTE, label, text);
}

fn labelled(style: Style, label: &str, text: impl Display) {
    // With standard error gone, there is nowhere left to complain.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", printable(&text.to_string()));
}

/// `text` with its control characters escaped, since names come from files and must not drive the terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_control = |c: char| c.is_control() && c != '\n' && c != '\t';
    if !text.contains(is_control) {
        return text.into();
    }
    text.chars().map(|c| if is_control(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// "1 shader" or "2 shaders".
pub fn count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Logs spans with their times, as `RUST_LOG` or else `-v` asks. With neither, spans cost next to nothing.
pub fn start_logging(verbose: u8) {
    let from_environment = std::env::var("RUST_LOG").ok().filter(|text| !text.is_empty()).and_then(|text| {
        text.parse::<Targets>().inspect_err(|error| note("ignored", format_args!("RUST_LOG: {error}"))).ok()
    });
    let filter = match (from_environment, verbose) {
        (Some(filter), _) => filter,
        (None, 0) => return,
        (None, 1) => Targets::new().with_default(LevelFilter::INFO),
        (None, _) => Targets::new().with_default(LevelFilter::TRACE),
    };
    let format = tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_span_events(FmtSpan::CLOSE);
    let format =
        format.with_timer(tracing_subscriber::fmt::time::uptime()).with_target(false).log_internal_errors(false);
    tracing_subscriber::registry().with(format).with(filter).init();
}
