//! Says what a captured dispatch or draw is, and why one of its pixels or threads has its value (`docs/debugging.md`).
//!
//! Each report is plain data that prints as text and serializes as JSON. The page shows that same JSON.
//!
//! Internal to the `recomp` tool and its tests: this crate has no stable API.

mod code;
mod descriptors;
pub mod explain;
pub mod inspect;
pub mod page;
pub mod pictures;
mod words;

pub use explain::{Explanation, explain};
pub use inspect::{Inspection, inspect};
pub use rdna_recomp_interpreter::journal::Watch;
