//! The host's tessellator in place of the guest's. It is fed one vertex for each patch of the step.

use rdna_recomp_abi::interface::OutputKind;
use rdna_recomp_host::{Feature, Host, Quirks};
use rdna_recomp_ir::graphics::{Domain, Mode, Port, Qualifier, Slot};
use rdna_recomp_ir::memory::Update;
use rdna_recomp_ir::{Builder, BuiltIn, Function, Model, Op, Ty, Value};
use rdna_recomp_runtime::launch::contract::{self, Constant, HELPER_LANES, Role};
use rdna_recomp_runtime::launch::emit::{array, constant, first_factor, mul_add, patch_port, read, write};
use rdna_recomp_runtime::launch::{PassKind, Topology};
use rdna_recomp_state::graphics::Primitive;
use rdna_recomp_state::stages::Tessellator;

use super::subdivide::subdivide;
use super::{GeneratedPass, generated, when};

/// Where each of a patch's factors goes, in the ring's order.
fn levels(domain: Domain) -> &'static [(Slot, u32)] {
    use Slot::{TessLevelInner as Inner, TessLevelOuter as Outer};
    match domain {
        Domain::Isolines => &[(Outer, 1), (Outer, 0)],
        Domain::Triangles => &[(Outer, 0), (Outer, 1), (Outer, 2), (Inner, 0)],
        Domain::Quads => &[(Outer, 0), (Outer, 1), (Outer, 2), (Outer, 3), (Inner, 0), (Inner, 1)],
    }
}

/// The vertex shader, which numbers the patches, and the control shader, which reads the factors from the guest's ring.
pub fn feeders(tessellator: &Tessellator) -> [Function; 2] {
    let mut b = generated(Model::Vertex);
    let (patch, of_vertex) = (b.load_slot(Slot::VertexIndex), Port { qualifier: Qualifier::None, ..patch_port() });
    b.store_port(Port { is_output: true, ..of_vertex }, &[], patch);
    let vertex = b.finish();

    let mut b = generated(Model::TessellationControl);
    let patch = b.load_port(Port { vertices: 1, ..of_vertex }, &[Value::ZERO]);
    b.store_port(Port { is_output: true, ..patch_port() }, &[], patch);
    let [least, most] = tessellator.levels.map(|level| b.u32(level));
    for (place, &(slot, element)) in (0u32..).zip(levels(tessellator.mode.domain)) {
        let first = first_factor(&mut b, tessellator, patch);
        let index = b.add(first, place);
        let factor = read(&mut b, contract::FACTORS, index);
        // Zero and NaN stay, since they drop the patch.
        let (is_positive, is_low, is_high) = (b.flt(Value::ZERO, factor), b.flt(factor, least), b.flt(most, factor));
        let is_raised = if slot == Slot::TessLevelOuter { b.and(is_positive, is_low) } else { is_low };
        let level = b.select(is_raised, least, factor);
        let level = b.select(is_high, most, level);
        b.store_element(Port::output(slot), Some(element), level);
    }
    [vertex, b.finish()]
}

/// The passes that put the tessellator's primitives in memory, for groups to take.
pub fn capture_passes(tessellator: &Tessellator, host: &Host) -> [GeneratedPass; 2] {
    let mut b = generated(Model::Compute);
    let (group, lane) = (b.built_in(BuiltIn::WorkgroupId), b.built_in(BuiltIn::LocalInvocationIndex));
    let group = b.extract(group, 0);
    let patch = mul_add(&mut b, group, HELPER_LANES, lane);
    write(&mut b, contract::DOMAIN_COUNTS, patch, Value::ZERO);

    let clear = GeneratedPass::compute(Role::ClearDomain, vec![b.finish()]);
    if !(host.has(Feature::GeometryShader) && host.has(Feature::VertexStores) && can_tessellate(tessellator, host)) {
        return [clear, GeneratedPass::compute(Role::CaptureDomain, vec![subdivide(tessellator)])];
    }
    let functions =
        feeders(tessellator).into_iter().chain([point_source(tessellator), recorder(tessellator)]).collect();
    let topology = Some(Topology::PatchList);
    [clear, GeneratedPass { role: Role::CaptureDomain, kind: PassKind::Discard, topology, functions }]
}

/// Whether the host's own tessellator will do.
pub fn can_tessellate(tessellator: &Tessellator, host: &Host) -> bool {
    host.has(Feature::TessellationShader)
        && (tessellator.mode.output == Primitive::Triangle || !host.has_quirk(Quirks::TESSELLATES_ONLY_TRIANGLES))
}

/// The evaluation shader that hands on u, v and the patch.
fn point_source(tessellator: &Tessellator) -> Function {
    let mut b = generated(Model::TessellationEvaluation);
    b.f.entry.modes.push(Mode::Tessellates(tessellator.mode));
    let (place, patch) = (b.load_slot(Slot::TessCoord), b.load_port(patch_port(), &[]));
    let point = [b.extract(place, 0), b.extract(place, 1), patch];
    let point = b.vector(&point);
    b.store_port(Port { is_output: true, ..point_port() }, &[], point);
    b.finish()
}

/// The geometry shader that appends each primitive to its patch's list.
fn recorder(tessellator: &Tessellator) -> Function {
    let (mut b, corners) = (generated(Model::Geometry), tessellator.mode.output as u32);
    b.f.entry.modes.push(Mode::Emits { input: tessellator.mode.output, output: Primitive::Line, vertices: 1 });
    let points: Vec<Value> = (0..corners)
        .map(|corner| {
            let corner = b.u32(corner);
            b.load_port(Port { vertices: corners, ..point_port() }, &[corner])
        })
        .collect();
    let (patch, places) =
        (b.extract(points[0], 2), points.iter().map(|&point| [0, 1].map(|axis| b.extract(point, axis))));
    let places: Vec<_> = places.collect();
    append(&mut b, patch, &places);
    b.finish()
}

/// Adds a primitive to its patch's list, given the (u, v) of its corners. Vulkan leaves their order open anyway.
pub fn append(b: &mut Builder, patch: Value, corners: &[[Value; 2]]) {
    let (one, (counts, _)) = (b.u32(1), array(b, contract::DOMAIN_COUNTS));
    let number = b.inst(Op::ArrayAtomic, Ty::B32, &[patch, one], Update::Add.on(counts));
    let room = constant(b, Constant::PatchPrimitives);
    let (fits, primitive) = (b.ult(number, room), mul_add(b, patch, room, number));
    when(b, fits, |b| {
        for (corner, place) in (0u32..).zip(corners) {
            let (index, place) = (mul_add(b, primitive, corners.len() as u32, corner), b.vector(place));
            write(b, contract::DOMAIN_POINTS, index, place);
        }
    });
}

fn point_port() -> Port {
    Port { ty: Ty::Vec3, kind: OutputKind::Uint, ..Port::input(Slot::Location(0)) }
}
