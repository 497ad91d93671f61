//! What the registers say about the inputs and exports of the graphics stages.
//!
//! Each layout is decoded and checked here once, for the stage that writes it and the one that reads it.

mod clipping;
mod pixel_inputs;
mod targets;
mod vertex_outputs;

pub use clipping::{Clipping, USER_PLANES};
pub use pixel_inputs::{Attribute, Barycentric, PixelInput, PixelInputs, SamplePoint, Shading, SpriteChannel};
pub use targets::{DepthChannel, ExportFormat, Precision, Target, TargetFormat, Targets};
pub use vertex_outputs::{LAYER_BITS, PARAMETERS, Primitive, VIEWPORT_BITS, VIEWPORT_SHIFT, VertexLayout};
