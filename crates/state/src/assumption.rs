//! What was guessed about a shader that came without all of its state.

use serde::{Deserialize, Serialize};

/// A fact that the input did not give and the code did not prove.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Assumption {
    /// What was assumed, such as `64 lanes a wave`.
    pub text: String,
    /// The command-line flag that says otherwise, such as `--wave 32` or `--reg COMPUTE_NUM_THREAD_X=N`.
    pub flag: String,
}

impl Assumption {
    #[doc(hidden)]
    pub fn new(text: impl Into<String>, flag: impl Into<String>) -> Assumption {
        Assumption { text: text.into(), flag: flag.into() }
    }
}
