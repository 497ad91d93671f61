//! Saves a draw or a dispatch of a running game as a capture: a folder that the `recomp` tool replays, inspects and
//! explains without the game.
//!
//! ```no_run
//! # use rdna_recomp::{Compiler, Input, NoMemory};
//! # let (mut compiler, memory) = (Compiler::default(), NoMemory);
//! # let (vertex, pixel, my_picture) = (Input::new(&[0; 4]), Input::new(&[0; 4]), vec![0; 4 * 1920 * 1080]);
//! use rdna_recomp::capture::{Capture, ColorTarget, ImageLevel};
//! use rdna_recomp::launch::{Call, DrawCall, Topology};
//!
//! const VK_FORMAT_R8G8B8A8_UNORM: u32 = 37;
//! let mut target = ColorTarget::new(VK_FORMAT_R8G8B8A8_UNORM);
//! target.pictures.after = Some(my_picture);
//!
//! let mut capture = Capture::new(Call::Draw(DrawCall::new(Topology::TriangleList, 3)), vec![vertex, pixel]);
//! capture.targets.size = [1920, 1080];
//! capture.targets.colors.push(target);
//! let read_texels = |level: &ImageLevel, bytes: &mut [u8]| false; // from the emulator's texture cache
//! for gap in compiler.save_capture(&capture, &memory, &read_texels, "draw-1234".as_ref())? {
//!     eprintln!("the capture lacks something: {gap}");
//! }
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! A capture holds the game's code and data, which may not be yours to publish.

#[doc(hidden)]
pub mod folder;
mod images;
mod memory;
mod reproducer;
mod save;
mod targets;

pub use images::ImageLevel;
use rdna_recomp_runtime::launch::Call;
use rdna_recomp_runtime::resources::GuestRange;
use rdna_recomp_state::Registers;
use rdna_recomp_state::images::ImageDescriptor;
pub use targets::{ColorTarget, DepthTarget, Pictures, Rasterizer, Targets};

use crate::Input;

/// What [`Compiler::save_capture`](crate::Compiler::save_capture) saves.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Capture {
    /// Any text, such as the game and the frame.
    pub description: String,
    /// The dispatch or draw.
    pub call: Call,
    /// Every stage, each with its user data and addresses at this draw.
    pub shaders: Vec<Input>,
    /// The registers at this draw. They win over those of the shaders.
    pub registers: Registers,
    /// What a draw draws to.
    pub targets: Targets,
    /// Memory that the shaders reach through pointers of their own. The CPU cannot know it; all else is found.
    pub more_memory: Vec<GuestRange>,
    /// Images that the shaders choose on the GPU: those of your descriptor table.
    pub more_images: Vec<ImageDescriptor>,
    /// The most bytes to save of one buffer, since some descriptors have no end. It starts as 64 MiB.
    pub buffer_limit: u64,
}

impl Capture {
    /// A capture with no targets yet.
    pub fn new(call: Call, shaders: Vec<Input>) -> Self {
        let (description, registers, targets, more_memory, more_images) = Default::default();
        Self { description, call, shaders, registers, targets, more_memory, more_images, buffer_limit: 64 << 20 }
    }
}
