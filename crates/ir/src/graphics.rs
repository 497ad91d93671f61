//! The inputs, outputs and execution modes of the graphics stages.

use rdna_recomp_abi::interface::{Interface, OutputKind};
use rdna_recomp_state::graphics::{Primitive, SamplePoint, VertexLayout};
pub use rdna_recomp_state::stages::{Domain, Spacing, Tessellation};

use crate::{Builder, Global, GlobalId, Model, Op, Ty, Value};

/// A variable of a stage's interface. Only those that an instruction names are declared.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Port {
    pub slot: Slot,
    pub is_output: bool,
    /// Of one element.
    pub ty: Ty,
    pub kind: OutputKind,
    /// If not 0, the variable is an array with an element for each of this many vertices or primitives.
    pub vertices: u32,
    /// If not 0, it is an array of this length (for each vertex), as the distances are.
    pub length: u32,
    pub qualifier: Qualifier,
}

/// What a [`Port`] is connected to. Built-ins have SPIR-V's names.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    /// The neighbouring stage's variable at this location.
    Location(u32),
    /// A colour attachment, and the channels of it that the guest writes.
    Color {
        location: u32,
        index: u32,
        channels: u8,
    },
    VertexIndex,
    InstanceIndex,
    BaseVertex,
    BaseInstance,
    DrawIndex,
    PrimitiveId,
    Position,
    PointSize,
    ClipDistance,
    CullDistance,
    Layer,
    ViewportIndex,
    FragCoord,
    PointCoord,
    FrontFacing,
    SampleId,
    SampleMask,
    BaryCoord,
    BaryCoordNoPersp,
    FragDepth,
    FragStencilRef,
    TessCoord,
    TessLevelOuter,
    TessLevelInner,
    /// The vertices of a mesh shader's primitive.
    Indices(Primitive),
    CullPrimitive,
}

/// How an input gets its value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Qualifier {
    None,
    Flat,
    Interpolated {
        linear: bool,
        at: SamplePoint,
    },
    PerVertex,
    /// Between the tessellation stages: one value for the whole patch.
    Patch,
}

impl Port {
    /// The slot's usual type. A location or colour is four floats.
    pub fn input(slot: Slot) -> Port {
        use Slot::*;
        let (ty, kind) = match slot {
            Location(_) | Color { .. } | Position | FragCoord => (Ty::Vec4, OutputKind::Float),
            BaryCoord | BaryCoordNoPersp | TessCoord => (Ty::Vec3, OutputKind::Float),
            PointCoord => (Ty::Vec2, OutputKind::Float),
            PointSize | ClipDistance | CullDistance | FragDepth | TessLevelOuter | TessLevelInner => {
                (Ty::B32, OutputKind::Float)
            }
            FrontFacing | CullPrimitive => (Ty::Bool, OutputKind::Uint),
            Indices(primitive) => (Ty::dwords(primitive as usize), OutputKind::Uint),
            VertexIndex | InstanceIndex | BaseVertex | BaseInstance | DrawIndex | PrimitiveId | Layer
            | ViewportIndex | SampleId | SampleMask | FragStencilRef => (Ty::B32, OutputKind::Uint),
        };
        Port {
            slot,
            is_output: false,
            ty,
            kind,
            vertices: 0,
            length: match slot {
                SampleMask => 1,
                TessLevelInner => 2,
                TessLevelOuter => 4,
                _ => 0,
            },
            qualifier: Qualifier::None,
        }
    }

    pub fn output(slot: Slot) -> Port {
        Port { is_output: true, ..Port::input(slot) }
    }
}

/// How the host runs a graphics module, beyond what its ports imply.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    EarlyTests,
    /// The exported depth is never below the rasterized one.
    DepthGreater,
    DepthLess,
    /// The pipeline must shade each sample. SPIR-V has no word for this.
    PerSample,
    /// The same if the final code reads what differs by sample. Lowering decides.
    PerSampleIfRead,
    /// A geometry shader that turns each primitive into strips with at most this many vertices.
    Emits {
        input: Primitive,
        output: Primitive,
        vertices: u32,
    },
    /// A mesh shader, with the most that a workgroup puts out.
    Mesh {
        primitive: Primitive,
        vertices: u32,
        primitives: u32,
    },
    Tessellates(Tessellation),
}

/// What a vertex gives to one of the host's outputs.
#[derive(Debug, Clone, Copy)]
pub struct Output {
    pub port: Port,
    /// Its place, if the port is an array.
    pub element: Option<u32>,
    pub value: Value,
}

/// A vertex's built-in outputs beside its position, each with its place if its port is an array.
pub fn scalar_outputs(layout: &VertexLayout) -> impl Iterator<Item = (Port, Option<u32>)> + use<> {
    let has_size = layout.point_size || layout.primitive == Primitive::Point;
    let single = [(Slot::PointSize, has_size), (Slot::Layer, layout.layer), (Slot::ViewportIndex, layout.viewport)];
    let arrays = [Slot::ClipDistance, Slot::CullDistance].into_iter().zip(layout.distance_counts());
    let elements = |(slot, length)| (0..length).map(move |at| (Port { length, ..Port::output(slot) }, Some(at)));
    single
        .into_iter()
        .filter(|&(_, is_on)| is_on)
        .map(|(slot, _)| (Port::output(slot), None))
        .chain(arrays.flat_map(elements))
}

/// One channel of a vertex parameter: the immediate of `Interpolate` and `VertexValue`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Channel {
    pub parameter: u32,
    pub channel: u32,
    /// Which half to read as an f16; `None` for the whole dword.
    pub half: Option<u32>,
    /// For `VertexValue`: the vertex of the primitive.
    pub vertex: u32,
}

impl Channel {
    pub fn encode(self) -> u32 {
        u32::from_le_bytes(
            [self.parameter, self.channel, self.half.map_or(0, |half| half + 1), self.vertex].map(|x| x as u8),
        )
    }

    pub fn decode(imm: u32) -> Channel {
        let [parameter, channel, half, vertex] = imm.to_le_bytes().map(u32::from);
        Channel { parameter, channel, half: half.checked_sub(1), vertex }
    }
}

/// Bits of the immediate of `Derivative`.
pub mod derivative {
    /// Down the screen, and not across it.
    pub const Y: u32 = 1;
    /// One value for the whole quad.
    pub const COARSE: u32 = 2;
}

impl crate::Function {
    /// The port that a `LoadPort`, `LoadPortAt` or `StorePort` names.
    pub fn port_of(&self, value: Value) -> Option<&Port> {
        let named = matches!(self.op(value), Op::LoadPort | Op::LoadPortAt | Op::StorePort);
        match named.then(|| &self.globals[GlobalId(self[value].imm())])? {
            Global::Port(port) => Some(port),
            _ => None,
        }
    }
}

impl Builder {
    /// One element of an input: `indices` has the vertex, and then the place in the array, where it has those.
    pub fn load_port(&mut self, port: Port, indices: &[Value]) -> Value {
        let global = self.f.global(Global::Port(port));
        self.inst(Op::LoadPort, port.ty, indices, global.0)
    }

    /// An input with its usual type.
    pub fn load_slot(&mut self, slot: Slot) -> Value {
        let port = Port::input(slot);
        self.load_port(port, &[Value::ZERO][..port.length as usize])
    }

    /// Stores one element of an output, with `indices` as for [`load_port`](Self::load_port).
    pub fn store_port(&mut self, port: Port, indices: &[Value], value: Value) {
        let global = self.f.global(Global::Port(port));
        let args: smallvec::SmallVec<[Value; 3]> = std::iter::once(value).chain(indices.iter().copied()).collect();
        self.inst(Op::StorePort, Ty::Void, &args, global.0);
    }

    pub fn store_element(&mut self, port: Port, element: Option<u32>, value: Value) {
        let element = element.map(|element| self.u32(element));
        self.store_port(port, element.as_slice(), value);
    }

    /// Stores an output with its usual type.
    pub fn store_slot(&mut self, slot: Slot, value: Value) {
        let port = Port::output(slot);
        self.store_port(port, &[Value::ZERO][..port.length as usize], value);
    }
}

impl crate::Function {
    /// What reflection says of the ports that are used.
    pub fn interface(&self) -> Interface {
        let mut interface = Interface::default();
        if self.entry.model == Model::Compute {
            return interface;
        }
        let Interface { inputs, outputs, vertex, pixel, .. } = &mut interface;
        pixel.early_tests = self.entry.modes.contains(&Mode::EarlyTests);
        pixel.per_sample = self.entry.modes.contains(&Mode::PerSample);
        for value in self.values() {
            pixel.discards |= self.op(value) == Op::Discard;
            let Some(port) = self.port_of(value) else { continue };
            match (port.slot, port.is_output) {
                (Slot::Location(location), false) => *inputs |= 1 << location,
                (Slot::Location(location), true) => *outputs |= 1 << location,
                (_, false) => {}
                (Slot::Color { index: 1.., .. }, _) => pixel.dual_source = true,
                (Slot::Color { location, channels, .. }, _) => {
                    let color = &mut pixel.colors[location as usize];
                    (color.channels, color.kind) = (channels, port.kind);
                }
                (Slot::ClipDistance, _) => vertex.clip_distances = port.length as u8,
                (Slot::CullDistance, _) => vertex.cull_distances = port.length as u8,
                (Slot::PointSize, _) => vertex.point_size = true,
                (Slot::Layer, _) => vertex.layer = true,
                (Slot::ViewportIndex, _) => vertex.viewport = true,
                (Slot::FragDepth, _) => pixel.depth = true,
                (Slot::FragStencilRef, _) => pixel.stencil = true,
                (Slot::SampleMask, _) => pixel.sample_mask = true,
                _ => {}
            }
        }
        interface
    }
}

impl crate::Function {
    /// Whether `x` is what [`load_slot`](Builder::load_slot) gives for `slot`.
    pub fn loads_slot(&self, x: Value, slot: Slot) -> bool {
        self.op(x) == Op::LoadPort && self.globals[crate::GlobalId(self[x].imm())] == Global::Port(Port::input(slot))
    }
}
