//! What the inner crates return when they refuse a shader.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Why a shader was refused.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is damaged or contradicts itself.
    Invalid,
    /// The input is valid, but cannot be translated.
    Unsupported,
    /// The input is past a stated limit, or the work budget.
    Limit,
    /// The translation needs something that the host profile does not have.
    HostLacks,
    /// A bug in the recompiler.
    Internal,
}

impl ErrorKind {
    /// A short name for reports, such as `host_lacks`.
    pub const fn name(self) -> &'static str {
        match self {
            ErrorKind::Invalid => "invalid",
            ErrorKind::Unsupported => "unsupported",
            ErrorKind::Limit => "limit",
            ErrorKind::HostLacks => "host_lacks",
            ErrorKind::Internal => "internal",
        }
    }
}

/// A refusal. The public error adds the words and disassembly round the offset, so the message
/// names only the cause.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct Fault {
    pub kind: ErrorKind,
    /// The byte offset of the instruction at fault.
    pub offset: Option<u32>,
    pub message: Box<str>,
}

impl Fault {
    #[cold]
    pub fn new(kind: ErrorKind, message: impl Into<Box<str>>) -> Fault {
        Fault { kind, offset: None, message: message.into() }
    }

    pub fn invalid(message: impl Into<Box<str>>) -> Fault {
        Fault::new(ErrorKind::Invalid, message)
    }

    pub fn unsupported(message: impl Into<Box<str>>) -> Fault {
        Fault::new(ErrorKind::Unsupported, message)
    }

    pub fn limit(message: impl Into<Box<str>>) -> Fault {
        Fault::new(ErrorKind::Limit, message)
    }

    pub fn over_budget(budget: u32) -> Fault {
        Fault::limit(format!("the shader passes the work budget of {budget}"))
    }

    /// `message` names the feature or limit, and any way round it that is particular to this refusal.
    pub fn host_lacks(message: impl Into<Box<str>>) -> Fault {
        const REMEDY: &str = "If the device has more than its host profile says, enable that and add it to the profile \
            (`recomp host` prints all that a device has); otherwise skip this shader's draws and dispatches";
        Fault::new(ErrorKind::HostLacks, format!("{}. {REMEDY}", message.into()))
    }

    pub fn internal(message: impl Into<Box<str>>) -> Fault {
        Fault::new(ErrorKind::Internal, message)
    }

    /// Places the fault at a byte offset, unless it already has one.
    #[must_use]
    pub fn at(mut self, offset: u32) -> Fault {
        self.offset.get_or_insert(offset);
        self
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(offset) = self.offset {
            write!(f, "byte {offset:#x}: ")?;
        }
        f.write_str(&self.message)
    }
}
