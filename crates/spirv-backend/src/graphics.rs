//! The inputs, outputs and modes of graphics stages.

use rdna_recomp_abi::interface::OutputKind;
use rdna_recomp_host::Feature;
use rdna_recomp_ir::graphics::{Mode, Port, Qualifier, Slot, derivative};
use rdna_recomp_ir::{GlobalId, Model, Op as Ir, Ty, Value};
use rdna_recomp_state::graphics::{Primitive, SamplePoint};
use smallvec::SmallVec;
use spirv::{BuiltIn, Capability, Decoration, ExecutionMode, GlslStd450Op, Op, SelectionControl, StorageClass};

use crate::invocations::subgroup_scope;
use crate::kind::{Kind, Scalar};
use crate::module::Id;
use crate::writer::{Typed, Writer};

pub fn write(w: &mut Writer<'_>, value: Value) -> Option<Typed> {
    let (inst, args) = (w.f[value], w.f.args(value));
    if let Some(port) = w.f.port_of(value) {
        let variable = w.global(GlobalId(inst.imm()), |w| declare(w, port));
        return Some(access(w, inst.op, port, variable, args));
    }
    Some(match inst.op {
        // Nothing that follows needs the quad, so this can be `OpKill`, which every host has.
        Ir::Discard => leave_if(w, args[0], Op::Kill),
        Ir::Derivative => {
            let op = match (inst.imm() & derivative::Y != 0, inst.imm() & derivative::COARSE != 0) {
                (false, false) => Op::DPdxFine,
                (true, false) => Op::DPdyFine,
                (false, true) => Op::DPdxCoarse,
                (true, true) => Op::DPdyCoarse,
            };
            w.module.capability(Capability::DerivativeControl);
            let operand = w.float(args[0]);
            w.op(op, Kind::F32, &[operand])
        }
        Ir::QuadBroadcast | Ir::QuadSwap => {
            let (op, which) = match inst.op {
                Ir::QuadBroadcast => (Op::GroupNonUniformQuadBroadcast, inst.imm()),
                _ => (Op::GroupNonUniformQuadSwap, inst.imm() - 1),
            };
            let data = w.get_any(args[0]);
            let operands = [subgroup_scope(w, Capability::GroupNonUniformQuad), data.id, w.module.u32(which)];
            w.op(op, data.kind, &operands)
        }
        _ => return None,
    })
}

fn element_kind(port: &Port) -> Kind {
    match port.kind {
        OutputKind::Float => Kind::float(port.ty),
        OutputKind::Uint => Kind::plain(port.ty),
        OutputKind::Sint => Kind::of(Scalar::I32, port.ty.components()),
    }
}

fn class(port: &Port) -> StorageClass {
    if port.is_output { StorageClass::Output } else { StorageClass::Input }
}

fn access(w: &mut Writer<'_>, op: Ir, port: &Port, variable: Id, args: &[Value]) -> Typed {
    let kind = element_kind(port);
    let element = |w: &mut Writer<'_>, indices: &[Value]| {
        if indices.is_empty() {
            return variable;
        }
        let mut operands = SmallVec::<[Id; 3]>::from_slice(&[variable]);
        operands.extend(indices.iter().map(|&index| w.int(index)));
        let pointee = w.module.kind(kind);
        let pointer = w.module.pointer(class(port), pointee);
        w.raw(Op::AccessChain, pointer, &operands)
    };
    match op {
        Ir::StorePort => {
            let operands = [element(w, &args[1..]), w.get(args[0], kind)];
            w.effect(Op::Store, &operands)
        }
        Ir::LoadPort => {
            let pointer = element(w, args);
            w.op(Op::Load, kind, &[pointer])
        }
        _ => {
            w.module.capability(Capability::InterpolationFunction);
            let (op, place) = match *args {
                [sample] if w.f.ty(sample) == Ty::B32 => (GlslStd450Op::InterpolateAtSample, w.int(sample)),
                [offset] => (GlslStd450Op::InterpolateAtOffset, w.float(offset)),
                _ => (GlslStd450Op::InterpolateAtCentroid, 0),
            };
            w.glsl(op, kind, &[variable, place][..1 + args.len()])
        }
    }
}

/// Ends the invocation with `how` if the condition holds.
pub fn leave_if(w: &mut Writer<'_>, condition: Value, how: Op) -> Typed {
    let (condition, kill, merge) = (w.get(condition, Kind::BOOL), w.module.id(), w.module.id());
    w.effect(Op::SelectionMerge, &[merge, SelectionControl::NONE.bits()]);
    w.effect(Op::BranchConditional, &[condition, kill, merge]);
    w.effect(Op::Label, &[kill]);
    w.effect(how, &[]);
    w.effect(Op::Label, &[merge])
}

fn declare(w: &mut Writer<'_>, port: &Port) -> Id {
    let mut pointee = w.module.kind(element_kind(port));
    for length in [port.length, port.vertices].into_iter().filter(|&length| length != 0) {
        let length = w.module.u32(length);
        pointee = w.module.intern_type(Op::TypeArray, &[pointee, length]);
    }
    let variable = w.module.variable(class(port), pointee, None);
    match port.slot {
        Slot::Location(location) | Slot::Color { location, index: 0, .. } => {
            w.module.decorate(variable, Decoration::Location, &[location]);
        }
        Slot::Color { location, index, .. } => {
            w.module.decorate(variable, Decoration::Location, &[location]);
            w.module.decorate(variable, Decoration::Index, &[index]);
        }
        slot => {
            let built_in = built_in(w, slot);
            w.module.decorate(variable, Decoration::BuiltIn, &[built_in as u32]);
        }
    }
    qualify(w, port, variable);
    variable
}

fn qualify(w: &mut Writer<'_>, port: &Port, variable: Id) {
    let is_pixel_input = w.f.entry.model == Model::Fragment && !port.is_output;
    let is_integer = port.kind != OutputKind::Float && port.ty != Ty::Bool;
    let (linear, at) = match port.qualifier {
        Qualifier::Interpolated { linear, at } => (linear, at),
        _ => (false, SamplePoint::Center),
    };
    let decorations = [
        (Decoration::Flat, port.qualifier == Qualifier::Flat || (is_pixel_input && is_integer)),
        (Decoration::NoPerspective, linear),
        (Decoration::Centroid, at == SamplePoint::Centroid),
        (Decoration::Sample, at == SamplePoint::Sample),
        (Decoration::PerVertexKHR, port.qualifier == Qualifier::PerVertex),
        (
            Decoration::Patch,
            port.qualifier == Qualifier::Patch || matches!(port.slot, Slot::TessLevelOuter | Slot::TessLevelInner),
        ),
        (Decoration::PerPrimitiveEXT, port.slot == Slot::CullPrimitive),
        // Games draw a mesh again with a test for equal depth, and count on equal code giving equal positions.
        (Decoration::Invariant, port.slot == Slot::Position && port.is_output),
    ];
    for (decoration, _) in decorations.into_iter().filter(|&(_, applies)| applies) {
        w.module.decorate(variable, decoration, &[]);
    }
    if at == SamplePoint::Sample || port.slot == Slot::SampleId {
        w.module.capability(Capability::SampleRateShading);
    }
    if port.qualifier == Qualifier::PerVertex || matches!(port.slot, Slot::BaryCoord | Slot::BaryCoordNoPersp) {
        w.module.capability(Capability::FragmentBarycentricKHR);
        w.module.extension("SPV_KHR_fragment_shader_barycentric");
    }
}

/// Also declares what using the built-in needs.
fn built_in(w: &mut Writer<'_>, slot: Slot) -> BuiltIn {
    use Model::*;
    let model = w.f.entry.model;
    let capability = match (slot, model) {
        (Slot::ClipDistance, _) => Capability::ClipDistance,
        (Slot::CullDistance, _) => Capability::CullDistance,
        (Slot::PointSize, Geometry) => Capability::GeometryPointSize,
        (Slot::PointSize, TessellationControl | TessellationEvaluation) => Capability::TessellationPointSize,
        (Slot::Layer, Fragment) if w.host.has(Feature::GeometryShader) => Capability::Geometry,
        (Slot::Layer, Vertex | TessellationEvaluation | Fragment) => Capability::ShaderLayer,
        (Slot::ViewportIndex, Vertex | TessellationEvaluation) => Capability::ShaderViewportIndex,
        (Slot::ViewportIndex, Geometry) => Capability::MultiViewport,
        (Slot::BaseVertex | Slot::BaseInstance | Slot::DrawIndex, _) => Capability::DrawParameters,
        (Slot::FragStencilRef, _) => Capability::StencilExportEXT,
        _ => Capability::Shader,
    };
    w.module.capability(capability);
    match slot {
        Slot::FragDepth => w.module.mode(ExecutionMode::DepthReplacing, &[]),
        Slot::FragStencilRef => {
            w.module.extension("SPV_EXT_shader_stencil_export");
            w.module.mode(ExecutionMode::StencilRefReplacingEXT, &[]);
        }
        _ => {}
    }
    match slot {
        Slot::VertexIndex => BuiltIn::VertexIndex,
        Slot::InstanceIndex => BuiltIn::InstanceIndex,
        Slot::BaseVertex => BuiltIn::BaseVertex,
        Slot::BaseInstance => BuiltIn::BaseInstance,
        Slot::DrawIndex => BuiltIn::DrawIndex,
        Slot::PrimitiveId => BuiltIn::PrimitiveId,
        Slot::Position => BuiltIn::Position,
        Slot::PointSize => BuiltIn::PointSize,
        Slot::ClipDistance => BuiltIn::ClipDistance,
        Slot::CullDistance => BuiltIn::CullDistance,
        Slot::Layer => BuiltIn::Layer,
        Slot::ViewportIndex => BuiltIn::ViewportIndex,
        Slot::FragCoord => BuiltIn::FragCoord,
        Slot::PointCoord => BuiltIn::PointCoord,
        Slot::FrontFacing => BuiltIn::FrontFacing,
        Slot::SampleId => BuiltIn::SampleId,
        Slot::SampleMask => BuiltIn::SampleMask,
        Slot::BaryCoord => BuiltIn::BaryCoordKHR,
        Slot::BaryCoordNoPersp => BuiltIn::BaryCoordNoPerspKHR,
        Slot::FragDepth => BuiltIn::FragDepth,
        Slot::FragStencilRef => BuiltIn::FragStencilRefEXT,
        Slot::TessCoord => BuiltIn::TessCoord,
        Slot::TessLevelOuter => BuiltIn::TessLevelOuter,
        Slot::TessLevelInner => BuiltIn::TessLevelInner,
        Slot::Indices(Primitive::Point) => BuiltIn::PrimitivePointIndicesEXT,
        Slot::Indices(Primitive::Line) => BuiltIn::PrimitiveLineIndicesEXT,
        Slot::Indices(Primitive::Triangle) => BuiltIn::PrimitiveTriangleIndicesEXT,
        Slot::CullPrimitive => BuiltIn::CullPrimitiveEXT,
        Slot::Location(_) | Slot::Color { .. } => unreachable!("a location is not a built-in"),
    }
}

pub fn declare_modes(w: &mut Writer<'_>) {
    let (entry, module) = (&w.f.entry, &mut w.module);
    if entry.model == Model::Fragment {
        module.mode(ExecutionMode::OriginUpperLeft, &[]);
    }
    for &mode in &entry.modes {
        match mode {
            Mode::EarlyTests => module.mode(ExecutionMode::EarlyFragmentTests, &[]),
            Mode::DepthGreater => module.mode(ExecutionMode::DepthGreater, &[]),
            Mode::DepthLess => module.mode(ExecutionMode::DepthLess, &[]),
            Mode::PerSample => module.capability(Capability::SampleRateShading),
            Mode::PerSampleIfRead | Mode::Emits { .. } | Mode::Mesh { .. } | Mode::Tessellates(_) => {}
        }
    }
}
