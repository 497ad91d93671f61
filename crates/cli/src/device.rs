//! What the commands that run shaders share: the choice of device, and a time limit.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, process, thread};

use anyhow::{Context, Result};
use rdna_recomp_replay::{self as replay, Capture, GpuOptions, Runner};

use crate::message;

#[derive(clap::Args)]
#[command(next_help_heading = "Device")]
pub struct DeviceFlags {
    /// The Vulkan device: its number from 0, or part of its name [default: a discrete GPU if there is one]
    #[arg(long)]
    device: Option<String>,

    /// Run under the Khronos validation layer, and fail on any message from it
    #[arg(long)]
    validate: bool,

    /// Give up after this long; 0 waits for ever
    #[arg(long, value_name = "SECONDS", default_value_t = 60)]
    timeout: u64,
}

impl DeviceFlags {
    /// Call it before printing or writing anything, since it may start the command again.
    pub fn open(&self, capture: &Capture) -> Result<Runner> {
        if !capture.images.is_empty() {
            avoid_stale_driver_cache()?;
        }
        let runner = Runner::open(&GpuOptions { device: self.device.clone(), validate: self.validate })?;
        tracing::info!(device = runner.gpu().name(), subgroup_size = runner.gpu().host.subgroup_size);
        Ok(runner)
    }

    /// Does `work`, or ends the process at the time limit: Vulkan cannot cancel a shader that never ends.
    pub fn within<T>(&self, work: impl FnOnce() -> T) -> T {
        let seconds = self.timeout;
        let (_working, done) = mpsc::channel::<()>();
        if seconds != 0 {
            thread::spawn(move || {
                if done.recv_timeout(Duration::from_secs(seconds)) == Err(RecvTimeoutError::Timeout) {
                    message::error(format_args!(
                        "the run passed its time limit of {seconds} s; --timeout changes that"
                    ));
                    replay::vulkan::exit_without_driver(1);
                }
            });
        }
        work()
    }
}

/// Lavapipe's cache of sampling code ignores its vector width, and code for another width crashes. So where a width is
/// chosen, this starts the command again without the cache, and exits as that does.
fn avoid_stale_driver_cache() -> Result<()> {
    const NO_CACHE: &str = "MESA_SHADER_CACHE_DISABLE";
    if env::var_os("LP_NATIVE_VECTOR_WIDTH").is_none() || env::var_os(NO_CACHE).is_some() {
        return Ok(());
    }
    let status =
        process::Command::new(env::current_exe()?).args(env::args_os().skip(1)).env(NO_CACHE, "true").status()?;
    process::exit(status.code().with_context(|| format!("the run ended with {status}"))?)
}
