//! The stages that GFX7 runs apart, a geometry shader's rings and copy shader, and stream output.
//!
//! Groups run one at a time, so each starts at offset 0 of every ring.

use rdna_recomp_decoder::{VGPR_COUNT, sgpr};
use rdna_recomp_state::Stage;
use rdna_recomp_state::registers::{legacy_user_data, reg};

use super::assembly::Shape;
use super::vertices::{Group, InputPrimitive, exported_vertex};
use super::{Pipeline, Program, set_inputs};
use crate::Error;
use crate::bits::{bit, field, ones};
use crate::wave::Wave;

const LANES: usize = 64;

impl Pipeline<'_> {
    /// Waves for `threads` of the program at `entry`, with the SGPRs from s0 on.
    fn launch_part(&self, stage: Stage, entry: u64, threads: usize, sgprs: &[&[u32]]) -> Vec<Wave> {
        let launch = |index: usize| {
            let mut wave = Wave::new(self.draw.target.generation(), self.registers, stage, entry, index as u32);
            wave.allocated_vgprs = VGPR_COUNT as u32;
            wave.set_scalar(sgpr::EXEC_LO, 2, ones((threads - index * LANES).min(LANES) as u32));
            (0..).zip(sgprs.concat()).for_each(|(number, value)| wave.set_sgpr(number, value));
            wave
        };
        (0..threads.div_ceil(LANES)).map(launch).collect()
    }

    fn stepped(&self, instance: u32, rate: u32) -> u32 {
        instance / self.registers.get(reg::VGT_INSTANCE_STEP_RATE_0.at(rate)).max(1)
    }

    pub(super) fn run_legacy_hull(
        &mut self,
        hull: &Program,
        patches: &[InputPrimitive],
        points: [usize; 2],
    ) -> Result<(), Error> {
        use reg::{SPI_SHADER_PGM_RSRC2_HS as HS, SPI_SHADER_PGM_RSRC2_LS as LS};
        let (registers, threads) = (self.registers, points.map(|count| count * patches.len()));
        let data = user_data(hull, legacy_user_data::FRONT, registers.field(LS::USER_SGPR));
        let mut local = self.launch_part(Stage::Hs, hull.entry, threads[0], &[&data, &[0]]);
        let corners = || patches.iter().flat_map(|patch| &patch.corners);
        for (thread, corner) in corners().enumerate() {
            let [number, .., instance] = corner.vgprs();
            set_inputs(&mut local, thread, 0, &[number, thread as u32, self.stepped(instance, 0), instance]);
        }
        self.watch_vertices(&mut local, corners().map(|corner| corner.number()));

        let data = user_data(hull, 0, registers.user_sgpr_count(Stage::Hs));
        let mut waves = self.launch_part(Stage::Hs, hull.back, threads[1], &[&data, &[0; 4]]);
        let (count, size_sgpr) = (waves.len() as u32, data.len() as u32 + registers.field(HS::OC_LDS_EN));
        for (index, wave) in (0..).zip(&mut waves).filter(|_| registers.flag(HS::TG_SIZE_EN)) {
            wave.set_sgpr(size_sgpr, count | index << 6 | u32::from(index == 0) << 31);
        }
        for thread in 0..threads[1] {
            let (patch, point) = (thread / points[1], thread % points[1]);
            set_inputs(&mut waves, thread, 0, &[patches[patch].id, (patch | point << 8) as u32]);
        }
        self.scheduler.run_in_turn(&mut [&mut local, &mut waves], registers.field(LS::LDS_SIZE))
    }

    /// `merged` is the wave that runs both ES and GS, after GFX7.
    pub(super) fn run_legacy_geometry(
        &mut self,
        program: &Program,
        shape: Shape,
        group: &Group,
        merged: Option<Vec<Wave>>,
    ) -> Result<(), Error> {
        let registers = self.registers;
        let mut waves = merged.map_or_else(|| self.run_export(program, group), Ok)?;
        self.scheduler.run_group(&mut waves, registers.field(reg::SPI_SHADER_PGM_RSRC2_GS::LDS_SIZE))?;

        let address = user_data(program, legacy_user_data::COPY_ADDRESS, 2);
        let entry = u64::from(address[1]) << 32 | u64::from(address[0]);
        let data = user_data(program, legacy_user_data::COPY, registers.user_sgpr_count(Stage::Vs));
        let most = registers.field(reg::VGT_GS_MAX_VERT_OUT::MAX_VERT_OUT);
        // The ring holds blocks of 16 lanes, each with an item for the first stream.
        let item = registers.given_field(reg::VGT_GS_VERT_ITEMSIZE::ITEMSIZE).map(|dwords| dwords * most);
        let item = item.unwrap_or(registers.field(reg::VGT_GSVS_RING_ITEMSIZE::ITEMSIZE));
        for lane in 0..group.primitives.len() as u32 {
            for strip in strips(&waves[0].messages, lane, most) {
                let mut copies = self.launch_part(Stage::Vs, entry, strip.len(), &[&data]);
                for (thread, vertex) in strip.iter().enumerate() {
                    set_inputs(&mut copies, thread, 0, &[16 * (lane / 16 * item + vertex) + lane % 16]);
                }
                self.scheduler.run_group(&mut copies, 0)?;
                let vertices: Vec<_> =
                    (0..strip.len() as u32).filter_map(|at| exported_vertex(&copies, at, None)).collect();
                for (number, corners) in vertices.windows(shape.corners()).enumerate() {
                    let mut corners = corners.to_vec();
                    if corners.len() == 3 && number % 2 == 1 {
                        corners.swap(1, if self.last_vertex_provokes() { 0 } else { 2 });
                    }
                    self.rasterize(shape, &corners)?;
                }
            }
        }
        Ok(())
    }

    /// Runs ES, and gives the wave of the GS that reads its vertices.
    fn run_export(&mut self, program: &Program, group: &Group) -> Result<Vec<Wave>, Error> {
        let data =
            user_data(program, legacy_user_data::FRONT, self.registers.field(reg::SPI_SHADER_PGM_RSRC2_ES::USER_SGPR));
        let mut waves = self.launch_part(Stage::Gs, program.entry, group.vertices.len(), &[&data, &[0; 3]]);
        for (thread, (vertex, _)) in group.vertices.iter().enumerate() {
            let mut inputs = vertex.vgprs();
            if vertex.number().is_some() {
                [inputs[1], inputs[2]] = [0, 1].map(|rate| self.stepped(inputs[3], rate));
            }
            set_inputs(&mut waves, thread, 0, &inputs);
        }
        self.watch_vertices(&mut waves, group.vertices.iter().map(|vertex| vertex.0.number()));
        self.scheduler.run_group(&mut waves, 0)?;

        let data = user_data(program, 0, self.registers.user_sgpr_count(Stage::Gs));
        let mut waves = self.launch_part(Stage::Gs, program.back, group.primitives.len(), &[&data, &[0; 2]]);
        for (thread, primitive) in group.primitives.iter().enumerate() {
            let at = |n: usize| primitive.corners.get(n).copied().unwrap_or(0);
            set_inputs(
                &mut waves,
                thread,
                0,
                &[at(0), at(1), primitive.id, at(2), at(3), at(4), at(5), primitive.invocation],
            );
        }
        Ok(waves)
    }

    /// The SGPRs of stream output for a wave of a legacy vertex shader, if it has any.
    pub(super) fn stream_out(&mut self, group: &Group) -> Vec<u32> {
        let (registers, enables) = (self.registers, self.registers.get(reg::SPI_SHADER_PGM_RSRC2_VS));
        if !registers.flag(reg::SPI_SHADER_PGM_RSRC2_VS::SO_EN) {
            return Vec::new();
        }
        let buffers = || (0..4).filter(|n| bit(enables, 8 + n));
        let offset = |n| registers.get(reg::VGT_STRMOUT_BUFFER_OFFSET_0.at(n));
        let fits = |vertices: u32| {
            let end = |n| {
                u64::from(offset(n))
                    + u64::from(vertices) * u64::from(registers.get(reg::VGT_STRMOUT_VTX_STRIDE_0.at(n)))
            };
            buffers().all(|n| end(n) <= registers.get(reg::VGT_STRMOUT_BUFFER_SIZE_0.at(n)).into())
        };
        let (first, is_on) = (self.streamed, registers.given_field(reg::VGT_STRMOUT_CONFIG::STREAMOUT_0_EN) != Some(0));
        for corners in group.primitives.iter().map(|primitive| primitive.corners.len() as u32) {
            self.streamed += if is_on && fits(self.streamed + corners) { corners } else { 0 };
        }
        [(self.streamed - first) << 16, first].into_iter().chain(buffers().map(offset)).collect()
    }
}

fn user_data(program: &Program, first: usize, count: u32) -> Vec<u32> {
    (first..first + count as usize).map(|index| program.user_data.get(index).copied().unwrap_or(0)).collect()
}

/// The numbers of the vertices that a lane emitted to the first stream, parted at its cuts.
fn strips(messages: &[(u32, u64)], lane: u32, most: u32) -> Vec<Vec<u32>> {
    let (mut strips, mut strip, mut count) = (Vec::new(), Vec::new(), 0);
    let is_own = |&&(message, exec): &&(u32, u64)| {
        matches!(message & 0xf, 2 | 3) && field(message, 8, 2) == 0 && bit(exec, lane)
    };
    for &(message, _) in messages.iter().filter(is_own) {
        if bit(message, 5) && count < most {
            strip.push(count);
            count += 1;
        }
        strips.extend(bit(message, 4).then(|| std::mem::take(&mut strip)));
    }
    strips.into_iter().chain([strip]).collect()
}
