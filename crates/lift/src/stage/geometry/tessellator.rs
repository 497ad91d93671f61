//! The host's tessellator in place of the guest's. It is fed one vertex for each patch of the step.

use rdna_recomp_abi::Fault;
use rdna_recomp_abi::interface::OutputKind;
use rdna_recomp_ir::graphics::{Domain, Mode, Port, Qualifier, Slot, Spacing, Tessellation};
use rdna_recomp_ir::memory::Update;
use rdna_recomp_ir::{Builder, BuiltIn, Function, Model, Op, Ty, Value};
use rdna_recomp_runtime::launch::contract::{self, Constant, HELPER_LANES, Role, Tessellated};
use rdna_recomp_runtime::launch::{PassKind, Topology};
use rdna_recomp_state::Registers;
use rdna_recomp_state::graphics::Primitive;
use rdna_recomp_state::reg::{self, VGT_TF_PARAM as PARAM};
use rdna_recomp_state::registers::Field;

use super::buffers::{array, constant, read, write};
use super::fields::store_element;
use super::{GeneratedPass, divide, generated, mul_add, when};

const HIGHEST_LEVEL: f32 = 64.0;

#[derive(Debug, Clone, Copy)]
pub struct Tessellator {
    pub mode: Tessellation,
    /// The bounds of a factor that does not drop its patch.
    levels: [f32; 2],
}

impl Tessellator {
    /// `None` if the draw is not tessellated.
    pub fn given(registers: &Registers) -> Result<Option<Self>, Fault> {
        registers.flag(reg::VGT_SHADER_STAGES_EN::HS_EN).then(|| Self::new(registers)).transpose()
    }

    pub fn new(registers: &Registers) -> Result<Self, Fault> {
        let wrong = |field: Field| Fault::invalid(format!("{field} cannot be {}", registers.field(field)));
        let domain = *[Domain::Isolines, Domain::Triangles, Domain::Quads]
            .get(registers.field(PARAM::TYPE) as usize)
            .ok_or_else(|| wrong(PARAM::TYPE))?;
        // With the second, the hull shader has rounded the factors to powers of two.
        let spacing = *[Spacing::Equal, Spacing::Equal, Spacing::FractionalOdd, Spacing::FractionalEven]
            .get(registers.field(PARAM::PARTITIONING) as usize)
            .ok_or_else(|| wrong(PARAM::PARTITIONING))?;
        let (output, clockwise) = match (registers.field(PARAM::TOPOLOGY), domain) {
            (0, _) => (Primitive::Point, false),
            (1, Domain::Isolines) => (Primitive::Line, false),
            (winding @ (2 | 3), Domain::Triangles | Domain::Quads) => (Primitive::Triangle, winding == 2),
            _ => return Err(wrong(PARAM::TOPOLOGY)),
        };
        let level = |register| {
            Some(f32::from_bits(registers.get(register))).filter(|level| (1.0..=HIGHEST_LEVEL).contains(level))
        };
        let levels = [
            level(reg::VGT_HOS_MIN_TESS_LEVEL).unwrap_or(1.0),
            level(reg::VGT_HOS_MAX_TESS_LEVEL).unwrap_or(HIGHEST_LEVEL),
        ];
        Ok(Self { mode: Tessellation { domain, spacing, output, clockwise }, levels })
    }

    /// Where each of a patch's factors goes, in the ring's order.
    fn levels(&self) -> &'static [(Slot, u32)] {
        use Slot::{TessLevelInner as Inner, TessLevelOuter as Outer};
        match self.mode.domain {
            Domain::Isolines => &[(Outer, 1), (Outer, 0)],
            Domain::Triangles => &[(Outer, 0), (Outer, 1), (Outer, 2), (Inner, 0)],
            Domain::Quads => &[(Outer, 0), (Outer, 1), (Outer, 2), (Outer, 3), (Inner, 0), (Inner, 1)],
        }
    }

    pub fn factors(&self) -> u32 {
        self.levels().len() as u32
    }

    pub fn shape(&self) -> Tessellated {
        // Spacing, and an inner level of 1, round up by at most two.
        let n = (self.levels[1].ceil() + 2.0).min(HIGHEST_LEVEL) as u32;
        let patch_primitives = match (self.mode.output, self.mode.domain) {
            (Primitive::Point, _) => (n + 1) * (n + 1),
            (Primitive::Line, _) => n * n,
            (Primitive::Triangle, Domain::Triangles) => 3 * n * n / 2,
            (Primitive::Triangle, _) => 2 * n * n,
        };
        Tessellated { corners: self.mode.output as u32, patch_primitives }
    }

    /// The vertex shader, which numbers the patches, and the control shader, which reads the factors from the guest's ring.
    pub fn feeders(&self) -> [Function; 2] {
        let mut b = generated(Model::Vertex);
        let (patch, of_vertex) = (b.load_slot(Slot::VertexIndex), Port { qualifier: Qualifier::None, ..patch_port() });
        b.store_port(Port { is_output: true, ..of_vertex }, &[], patch);
        let vertex = b.finish();

        let mut b = generated(Model::TessellationControl);
        let patch = b.load_port(Port { vertices: 1, ..of_vertex }, &[Value::ZERO]);
        b.store_port(Port { is_output: true, ..patch_port() }, &[], patch);
        let [least, most] = self.levels.map(|level| b.f32(level));
        for (place, &(slot, element)) in (0u32..).zip(self.levels()) {
            let index = mul_add(&mut b, patch, self.factors(), place);
            let factor = read(&mut b, contract::FACTORS, index);
            // Zero and NaN stay, since they drop the patch.
            let (is_positive, is_low, is_high) =
                (b.flt(Value::ZERO, factor), b.flt(factor, least), b.flt(most, factor));
            let is_raised = if slot == Slot::TessLevelOuter { b.and(is_positive, is_low) } else { is_low };
            let level = b.select(is_raised, least, factor);
            let level = b.select(is_high, most, level);
            store_element(&mut b, Port::output(slot), Some(element), level);
        }
        [vertex, b.finish()]
    }

    /// The passes that put the tessellator's primitives in memory, for groups to take.
    pub fn capture_passes(&self) -> [GeneratedPass; 2] {
        let mut b = generated(Model::Compute);
        let (group, lane) = (b.built_in(BuiltIn::WorkgroupId), b.built_in(BuiltIn::LocalInvocationIndex));
        let group = b.extract(group, 0);
        let patch = mul_add(&mut b, group, HELPER_LANES, lane);
        write(&mut b, contract::DOMAIN_COUNTS, patch, Value::ZERO);

        let functions = self.feeders().into_iter().chain([self.point_source(), self.recorder()]).collect();
        [
            GeneratedPass::compute(Role::ClearDomain, vec![b.finish()]),
            GeneratedPass {
                role: Role::CaptureDomain,
                kind: PassKind::Discard,
                topology: Some(Topology::PatchList),
                functions,
            },
        ]
    }

    /// The evaluation shader that hands on u, v and the patch.
    fn point_source(&self) -> Function {
        let mut b = generated(Model::TessellationEvaluation);
        b.f.entry.modes.push(Mode::Tessellates(self.mode));
        let (place, patch) = (b.load_slot(Slot::TessCoord), b.load_port(patch_port(), &[]));
        let point = [b.extract(place, 0), b.extract(place, 1), patch];
        let point = b.vector(&point);
        b.store_port(Port { is_output: true, ..point_port() }, &[], point);
        b.finish()
    }

    /// The geometry shader that appends each primitive to its patch's list. Vulkan leaves their order open anyway.
    fn recorder(&self) -> Function {
        let (mut b, corners) = (generated(Model::Geometry), self.mode.output as u32);
        b.f.entry.modes.push(Mode::Emits { input: self.mode.output, output: Primitive::Line, vertices: 1 });
        let points: Vec<Value> = (0..corners)
            .map(|corner| {
                let corner = b.u32(corner);
                b.load_port(Port { vertices: corners, ..point_port() }, &[corner])
            })
            .collect();
        let (patch, one, (counts, _)) = (b.extract(points[0], 2), b.u32(1), array(&mut b, contract::DOMAIN_COUNTS));
        let number = b.inst(Op::ArrayAtomic, Ty::B32, &[patch, one], Update::Add.on(counts));
        let room = constant(&mut b, Constant::PatchPrimitives);
        let (fits, primitive) = (b.ult(number, room), mul_add(&mut b, patch, room, number));
        when(&mut b, fits, |b| {
            for (corner, &point) in (0u32..).zip(&points) {
                let place = [b.extract(point, 0), b.extract(point, 1)];
                let (index, place) = (mul_add(b, primitive, corners, corner), b.vector(&place));
                write(b, contract::DOMAIN_POINTS, index, place);
            }
        });
        b.finish()
    }
}

/// The patch's number in the step. Lavapipe 22 starts `PrimitiveId` again in the middle of a large draw.
fn patch_port() -> Port {
    Port { ty: Ty::B32, kind: OutputKind::Uint, qualifier: Qualifier::Patch, ..Port::input(Slot::Location(0)) }
}

fn point_port() -> Port {
    Port { ty: Ty::Vec3, kind: OutputKind::Uint, ..Port::input(Slot::Location(0)) }
}

/// What a domain shader starts with.
pub struct DomainPoint {
    /// u, v, the patch's number in its hull group, and that in its instance.
    pub vgprs: [Value; 4],
    pub off_chip_offset: Value,
}

impl DomainPoint {
    /// `patch` counts from the step's first.
    pub fn new(b: &mut Builder, place: Value, patch: Value) -> Self {
        let [patches, bytes] = [Constant::GroupPatches, Constant::OffChipBytes].map(|which| constant(b, which));
        let [group, in_group] = divide(b, patch, patches);
        let vgprs = [b.extract(place, 0), b.extract(place, 1), in_group, Self::patch_id(b, patch)];
        Self { vgprs, off_chip_offset: b.mul(group, bytes) }
    }

    /// In the host's evaluation shader.
    pub fn evaluated(b: &mut Builder) -> Self {
        let (place, patch) = (b.load_slot(Slot::TessCoord), b.load_port(patch_port(), &[]));
        Self::new(b, place, patch)
    }

    pub fn patch_id(b: &mut Builder, patch: Value) -> Value {
        let [first, per_instance] = [Constant::FirstPatch, Constant::PerInstance].map(|which| constant(b, which));
        let in_draw = b.add(first, patch);
        divide(b, in_draw, per_instance)[1]
    }
}
