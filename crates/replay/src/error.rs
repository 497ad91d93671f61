//! Why a capture could not be read, run or written.

use std::path::{Path, PathBuf};

use ash::vk;
use rdna_recomp::Stage;

/// The result of everything in this crate.
pub type Result<T> = std::result::Result<T, Error>;

/// Each message is complete as it stands.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file could not be read or written, or says something wrong.
    #[error("{}: {problem}", path.display())]
    File { path: PathBuf, problem: String },
    /// The capture contradicts itself, or passes a limit.
    #[error("{0}")]
    Invalid(String),
    /// The interpreter stopped after this many instructions.
    #[error("the shaders had not ended after {0} instructions")]
    OutOfSteps(u64),
    /// The recompiler refused a shader.
    #[error("the `{stage}` shader: {error:#}")]
    Refused { stage: Stage, error: rdna_recomp::Error },
    /// There is no usable device, or it failed, or it lacks what the capture needs.
    #[error("{0}")]
    Device(String),
    /// What the validation layer said.
    #[error("the Vulkan validation layer objects:\n{}", .0.join("\n"))]
    Validation(Vec<String>),
}

impl From<vk::Result> for Error {
    fn from(result: vk::Result) -> Self {
        Self::Device(match result {
            vk::Result::ERROR_INCOMPATIBLE_DRIVER => {
                "no Vulkan driver found a device; install your GPU's driver, or Mesa's lavapipe".into()
            }
            vk::Result::ERROR_DEVICE_LOST => "the Vulkan device was lost: a shader hung, or the driver crashed".into(),
            _ => format!("Vulkan failed: {result} ({result:?})"),
        })
    }
}

impl From<rdna_recomp_interpreter::Error> for Error {
    fn from(error: rdna_recomp_interpreter::Error) -> Self {
        match error {
            rdna_recomp_interpreter::Error::OutOfSteps(steps) => Self::OutOfSteps(steps),
            error => Self::invalid(error),
        }
    }
}

impl Error {
    pub(crate) fn file(path: &Path, problem: impl ToString) -> Self {
        Self::File { path: path.to_owned(), problem: problem.to_string() }
    }

    pub(crate) fn invalid(problem: impl ToString) -> Self {
        Self::Invalid(problem.to_string())
    }

    /// Names the file at fault, unless the error names one already.
    pub(crate) fn in_file(self, path: &Path) -> Self {
        if let Self::Invalid(problem) = self { Self::file(path, problem) } else { self }
    }
}

/// Returns [`Error::Invalid`] with a formatted message unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($crate::Error::Invalid(format!($($message)+)));
        }
    };
}
pub(crate) use ensure;
