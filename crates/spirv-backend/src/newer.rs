//! SPIR-V's numbers that are newer than the `spirv` crate's tables.

// Capabilities.
pub const QUAD_CONTROL: u32 = 5087;
pub const FLOAT_CONTROLS_2: u32 = 6029;

// Execution modes.
pub const QUAD_DERIVATIVES: u32 = 5088;
pub const MAXIMALLY_RECONVERGES: u32 = 6023;
