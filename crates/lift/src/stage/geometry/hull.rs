//! LS and HS, as one compute shader. It writes the guest's own rings, through the descriptors that the guest gave it.

use rdna_recomp_abi::Fault;
use rdna_recomp_decoder::Generation;
use rdna_recomp_ir::{Entry, Model, Op, Ty, Value};
use rdna_recomp_runtime::launch::contract::{Constant, Hull};
use rdna_recomp_runtime::launch::emit::{constant, divide, mul_add};
use rdna_recomp_state::registers::legacy_user_data;
use rdna_recomp_state::stages::{HullState, LegacyHull};

use super::assembly::{instance_number, vertex_number};
use super::{DomainPoint, fields_of, merged_scalars, share, start_back, start_lanes, wave_info};
use crate::Source;
use crate::cx::Cx;
use crate::program::Seam;
use crate::stage::{StageCode, load_user_data_from, middle_vgprs, set_vgprs, without_bases};

pub struct HullStage {
    entry: Entry,
    shape: Hull,
    output_points: u32,
    legacy: Option<LegacyHull>,
    /// What the prologue leaves for a legacy HS: its offsets in the two rings, its count of lanes, v0 and v1.
    later: [Value; 5],
}

impl HullStage {
    pub fn new(source: &Source<'_>, state: &HullState, shape: Hull) -> Self {
        let (wave, lanes) = (source.wave.lanes(), shape.group_patches * state.input_points.max(state.output_points));
        let mut entry = Entry::new(Model::Compute, wave, [lanes.next_multiple_of(wave), 1, 1]);
        entry.lds_bytes = state.lds_bytes;
        Self { entry, shape, output_points: state.output_points, legacy: state.legacy, later: [Value::ZERO; 5] }
    }
}

impl StageCode for HullStage {
    fn entry(&self) -> Entry {
        self.entry.clone()
    }

    fn prologue(&mut self, cx: &mut Cx<'_>) -> Result<(), Fault> {
        let Hull { control_points, group_patches, off_chip_bytes, factor_bytes, padding_bytes, .. } = self.shape;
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
        let numbers = [vertex_number(b, position), instance_number(b, instance)];
        let [vertex, instance] = without_bases(b, cx.source.state, numbers);

        let [patch, point] = divide(b, lane, self.output_points);
        let in_step = b.add(first, patch);
        let (id, place) = (DomainPoint::patch_id(b, in_step), fields_of(b, &[(patch, 0), (point, 8)]));

        let (off_chip, factors) =
            (b.mul(group, off_chip_bytes), b.mul(group, group_patches * factor_bytes + padding_bytes));
        let Some(legacy) = self.legacy else {
            let scalars = [off_chip, wave_info(b, counts), factors];
            merged_scalars(cx, scalars);
            set_vgprs(cx, 0, [id, place, vertex, lane, Value::ZERO, instance]);
            cx.set_exec(Value::TRUE);
            return Ok(());
        };
        self.later = [off_chip, factors, counts[1], id, place];
        let [stepped, _] = middle_vgprs(b, Generation::Gfx7, [false; 2], instance);
        let scratch = b.input(Op::ScratchOffset, Ty::B32, 0);
        let next = load_user_data_from(cx, 0, legacy_user_data::FRONT, legacy.local_user_sgprs);
        cx.set_sgpr(next, scratch);
        set_vgprs(cx, 0, [vertex, lane, stepped, instance]);
        start_lanes(cx, counts[0]);
        Ok(())
    }

    fn seams(&self) -> [Option<Seam>; 2] {
        [self.legacy.map(|_| Seam::Back), None]
    }

    fn cross(&mut self, cx: &mut Cx<'_>, _: Seam) -> Result<[Value; 2], Fault> {
        /// As a compute shader's, for the first of one wave.
        const GROUP_SIZE: u32 = 1 << 31 | 1;
        let [off_chip, factors, lanes, id, place] = self.later;
        let [has_off_chip, has_size] = self.legacy.map_or([false; 2], |legacy| [legacy.off_chip, legacy.group_size]);
        cx.b.inst(Op::Barrier, Ty::Void, &[], 0);
        set_vgprs(cx, 0, [id, place]);
        let size = cx.b.u32(GROUP_SIZE);
        start_back(cx, &[(has_off_chip, off_chip), (has_size, size), (true, factors)], lanes)
    }
}
