//! The buffers that the passes of a launch share.

use serde::{Deserialize, Serialize};

/// A storage buffer that a recipe's modules use beside the guest's resources. `Launch::buffer` says what to bind.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LaunchBuffer(pub u32);
