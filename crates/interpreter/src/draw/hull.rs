//! Merged LS and HS: runs a group of patches, and tessellates each by the factors that it left in the ring.
//!
//! A group's patches are drawn before the next group runs, so every group has the start of both rings.

use rdna_recomp_state::Stage;
use rdna_recomp_state::registers::reg::{self, VGT_LS_HS_CONFIG as CONFIG};

use super::tessellator::Tessellator;
use super::vertices::{InputPrimitive, VertexInput};
use super::{Pipeline, Program, merged_wave_info, set_inputs};
use crate::Error;
use crate::bits::ones;
use crate::guest::Bytes;

const MAX_THREADS: usize = 256;
const MAX_CONTROL_POINTS: usize = 32;

impl Pipeline<'_> {
    pub(super) fn tessellate(
        &mut self,
        hull: &Program,
        patches: impl Iterator<Item = InputPrimitive>,
    ) -> Result<(), Error> {
        let (registers, patches) = (self.registers, patches.collect::<Vec<_>>());
        let tessellator = Tessellator::new(registers)?;
        let points = [patches[0].corners.len(), registers.field(CONFIG::HS_NUM_OUTPUT_CP) as usize];
        if !points.iter().all(|count| (1..=MAX_CONTROL_POINTS).contains(count)) {
            return Err(Error::State("a patch has 1 to 32 control points"));
        }
        let ring = u64::from(registers.field(reg::VGT_TF_MEMORY_BASE_HI::BASE_HI)) << 40
            | u64::from(registers.get(reg::VGT_TF_MEMORY_BASE)) << 8;
        let most = (registers.field(CONFIG::NUM_PATCHES) as usize).clamp(1, MAX_THREADS / points[0].max(points[1]));
        for group in patches.chunks(most) {
            let is_gfx7 = self.draw.target.generation() == rdna_recomp_decoder::Generation::Gfx7;
            if is_gfx7 { self.run_legacy_hull(hull, group, points) } else { self.run_hull_group(hull, group, points) }?;
            let ring = ring + 4 * u64::from(is_gfx7 && registers.flag(reg::VGT_SHADER_STAGES_EN::DYNAMIC_HS));
            let count = tessellator.factor_count();
            let factor = |n: usize| f32::from_bits(self.scheduler.memory.load(ring + 4 * n as u64, 4) as u32);
            let factors: Vec<_> = (0..group.len() * count).map(factor).collect();
            let primitives =
                (0..).zip(group).zip(factors.chunks(count)).flat_map(|((patch_in_group, patch), factors)| {
                    let vertex = move |at| VertexInput::Tessellated { at, patch_in_group, patch: patch.id };
                    let primitive = move |corners: Vec<_>| InputPrimitive {
                        id: patch.id,
                        corners: corners.into_iter().map(vertex).collect(),
                    };
                    tessellator.primitives(factors).into_iter().map(primitive)
                });
            self.shade_vertices(tessellator.shape, primitives)?;
        }
        Ok(())
    }

    fn run_hull_group(&mut self, hull: &Program, patches: &[InputPrimitive], points: [usize; 2]) -> Result<(), Error> {
        let (lanes, threads) = (self.registers.wave_size(Stage::Hs), points.map(|count| count * patches.len()));
        let count = (threads[0].max(threads[1]) as u32).div_ceil(lanes);
        let launch =
            |index| self.launch(hull, index, ones(lanes), &[0, merged_wave_info(threads, lanes, index, count), 0, 0]);
        let mut waves: Vec<_> = (0..count).map(launch).collect();
        for (thread, &corner) in patches.iter().flat_map(|patch| &patch.corners).enumerate() {
            if let VertexInput::Drawn { number, instance } = corner {
                set_inputs(&mut waves, thread, 2, &[number, thread as u32, 0, instance]);
            }
        }
        for thread in 0..threads[1] {
            let (patch, point) = (thread / points[1], thread % points[1]);
            set_inputs(&mut waves, thread, 0, &[patches[patch].id, (patch | point << 8) as u32]);
        }
        self.watch_vertices(&mut waves, patches.iter().flat_map(|patch| &patch.corners).map(|corner| corner.number()));
        self.scheduler.run_group(&mut waves, self.registers.field(reg::SPI_SHADER_PGM_RSRC2_HS::LDS_SIZE))
    }
}
