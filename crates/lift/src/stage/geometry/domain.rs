//! The points that the tessellator makes, as a domain shader finds them.

use rdna_recomp_ir::graphics::Slot;
use rdna_recomp_ir::{Builder, Value};
use rdna_recomp_runtime::launch::contract::Constant;
use rdna_recomp_runtime::launch::emit::{constant, divide, patch_port};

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
