//! Merged LS and HS, as compute. It writes the guest's own rings, through the descriptors that the guest gave it.

use rdna_recomp_abi::Fault;
use rdna_recomp_decoder::Target;
use rdna_recomp_host::Host;
use rdna_recomp_ir::{Entry, Model, Op, Ty, Value};
use rdna_recomp_runtime::launch::contract::{Constant, Hull};
use rdna_recomp_state::reg::{self, VGT_HS_OFFCHIP_PARAM as OFF_CHIP, VGT_LS_HS_CONFIG as CONFIG};

use super::assembly::{instance_number, vertex_number};
use super::buffers::constant;
use super::sizes::LDS_GRANULE;
use super::{DomainPoint, Tessellator, divide, fields_of, merged_scalars, mul_add, share, wave_info};
use crate::Source;
use crate::cx::Cx;
use crate::stage::StageCode;
use crate::variables::Var;

const MOST_CONTROL_POINTS: u32 = 32;
const MOST_LANES: u32 = 256;
/// A group's part of the off-chip ring at the coarsest granularity. Each next one halves it.
const LARGEST_OFF_CHIP_BYTES: u32 = 32 << 10;

pub struct HullStage {
    entry: Entry,
    pub shape: Hull,
    output_points: u32,
}

impl HullStage {
    pub fn new(source: &Source<'_>, host: &Host) -> Result<Self, Fault> {
        let (registers, wave) = (source.registers, source.wave.lanes());
        let [inputs, outputs] =
            [CONFIG::HS_NUM_INPUT_CP, CONFIG::HS_NUM_OUTPUT_CP].map(|field| match registers.field(field) {
                count @ 1..=MOST_CONTROL_POINTS => Ok(count),
                count => Err(Fault::invalid(format!(
                    "{field} is {count}, but a patch has 1 to {MOST_CONTROL_POINTS} points"
                ))),
            });
        let (control_points, output_points) = (inputs?, outputs?);
        let (patch_lanes, limit) = (control_points.max(output_points), host.limits.workgroup_invocations);
        let room = limit.clamp(wave, MOST_LANES) / wave * wave;
        // The code has NUM_PATCHES in its strides, and works as well for a group that is not full.
        let group_patches = registers.field(CONFIG::NUM_PATCHES).clamp(1, room / patch_lanes);
        let mut entry = Entry::new(Model::Compute, wave, [(group_patches * patch_lanes).next_multiple_of(wave), 1, 1]);
        entry.lds_bytes = registers.field(reg::SPI_SHADER_PGM_RSRC2_HS::LDS_SIZE) * LDS_GRANULE;

        let (buffers, granularity) = match (source.target, registers.get(reg::VGT_HS_OFFCHIP_PARAM)) {
            // Before GFX10.3 the count had one bit less.
            (Target::Gfx1013 | Target::Rdna2, both) => (both & 0x1ff, both >> 9 & 3),
            (_, both) => (OFF_CHIP::OFFCHIP_BUFFERING.extract(both), OFF_CHIP::OFFCHIP_GRANULARITY.extract(both)),
        };
        let factor_bytes = 4 * Tessellator::new(registers)?.factors();
        let factor_groups = 4 * registers.field(reg::VGT_TF_RING_SIZE::SIZE) / (group_patches * factor_bytes);
        let high = registers.field(reg::VGT_TF_MEMORY_BASE_HI::BASE_HI);
        let shape = Hull {
            control_points,
            group_patches,
            ring_groups: factor_groups.clamp(1, buffers + 1),
            off_chip_bytes: LARGEST_OFF_CHIP_BYTES >> granularity,
            factor_address: u64::from(high) << 40 | u64::from(registers.get(reg::VGT_TF_MEMORY_BASE)) << 8,
            factor_bytes,
        };
        Ok(Self { entry, shape, output_points })
    }
}

impl StageCode for HullStage {
    fn entry(&self) -> Entry {
        self.entry.clone()
    }

    fn prologue(&mut self, cx: &mut Cx<'_>) -> Result<(), Fault> {
        let Hull { control_points, group_patches, off_chip_bytes, factor_bytes, .. } = self.shape;
        let b = &mut cx.b;
        let (group, lane) = (b.input(Op::GroupId, Ty::B32, 0), b.input(Op::LocalIndex, Ty::B32, 0));
        let [first_of_step, total, per_instance] =
            [Constant::FirstPatch, Constant::Patches, Constant::PerInstance].map(|which| constant(b, which));
        let first = b.mul(group, group_patches);
        let patches = share(b, total, first, group_patches);
        let counts = [control_points, self.output_points].map(|points| b.mul(patches, points));

        let ([patch, point], first_in_draw) = (divide(b, lane, control_points), b.add(first_of_step, first));
        let patch = b.add(first_in_draw, patch);
        let [instance, patch] = divide(b, patch, per_instance);
        let (has_vertex, position) = (b.ult(lane, counts[0]), mul_add(b, patch, control_points, point));
        let position = b.select(has_vertex, position, 0);
        let (vertex, instance) = (vertex_number(b, position), instance_number(b, instance));

        let [patch, point] = divide(b, lane, self.output_points);
        let in_step = b.add(first, patch);
        let (id, place) = (DomainPoint::patch_id(b, in_step), fields_of(b, &[(patch, 0), (point, 8)]));

        let scalars = [b.mul(group, off_chip_bytes), wave_info(b, counts), b.mul(first, factor_bytes)];
        merged_scalars(cx, scalars);
        let vectors = [id, place, vertex, lane, Value::ZERO, instance];
        (0..).zip(vectors).for_each(|(number, value)| cx.set(Var::vgpr(number), value));
        cx.set_exec(Value::TRUE);
        Ok(())
    }
}
