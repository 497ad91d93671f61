//! Merged LS and HS, as compute. It writes the guest's own rings, through the descriptors that the guest gave it.

use rdna_recomp_abi::Fault;
use rdna_recomp_ir::{Entry, Model, Op, Ty, Value};
use rdna_recomp_runtime::launch::contract::{Constant, Hull};
use rdna_recomp_runtime::launch::emit::{constant, divide, mul_add};
use rdna_recomp_state::stages::HullState;

use super::assembly::{instance_number, vertex_number};
use super::{DomainPoint, fields_of, merged_scalars, share, wave_info};
use crate::Source;
use crate::cx::Cx;
use crate::stage::{StageCode, without_bases};
use crate::variables::Var;

pub struct HullStage {
    entry: Entry,
    shape: Hull,
    output_points: u32,
}

impl HullStage {
    pub fn new(source: &Source<'_>, state: &HullState, shape: Hull) -> Self {
        let (wave, lanes) = (source.wave.lanes(), shape.group_patches * state.input_points.max(state.output_points));
        let mut entry = Entry::new(Model::Compute, wave, [lanes.next_multiple_of(wave), 1, 1]);
        entry.lds_bytes = state.lds_bytes;
        Self { entry, shape, output_points: state.output_points }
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
        let numbers = [vertex_number(b, position), instance_number(b, instance)];
        let [vertex, instance] = without_bases(b, cx.source.state, numbers);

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
