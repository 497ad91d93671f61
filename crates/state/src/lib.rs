//! The guest's registers and descriptors, and the state that is inferred for bare code. It knows neither the host nor
//! the IR.
//!
//! Internal to `rdna-recomp`: this crate is not offered to users and has no stable API.

mod assumption;
pub mod buffers;
pub mod graphics;
pub mod images;
pub mod infer;
pub mod layouts;
pub mod registers;
mod stage;
pub mod stages;

pub use assumption::Assumption;
pub use registers::{Register, Registers, Space, reg};
pub use stage::Stage;
