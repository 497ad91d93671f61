//! The last stage before the rasteriser: packs primitives into groups, and runs a legacy VS or an NGG program on each.
//!
//! Primitives of one group share their vertices, as on the hardware.

use std::array::from_fn;

use rdna_recomp_decoder::Export;
use rdna_recomp_decoder::Generation;
use rdna_recomp_state::Stage;
use rdna_recomp_state::registers::reg::{self, VGT_GS_ONCHIP_CNTL as ON_CHIP, VGT_SHADER_STAGES_EN as STAGES};

use super::assembly::Shape;
use super::{Pipeline, Program, merged_wave_info, set_inputs};
use crate::Error;
use crate::bits::{bit, field, ones};
use crate::journal::Watch;
use crate::wave::Wave;

const MAX_THREADS: usize = 256;
/// How far apart the vertex numbers of an exported primitive lie.
const CORNER_BITS: u32 = 10;

/// What tells one vertex from another.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum VertexInput {
    Drawn { number: u32, instance: u32 },
    Tessellated { at: [f32; 2], patch_in_group: u32, patch: u32 },
}

#[derive(Debug, Clone)]
pub(super) struct InputPrimitive {
    pub id: u32,
    pub corners: Vec<VertexInput>,
}

/// What a vertex exported. The rest is zero.
#[derive(Clone)]
pub(super) struct Vertex {
    /// Its number in the draw, unless the program may have made or moved it.
    pub number: Option<u32>,
    pub positions: [[u32; 4]; 4],
    pub parameters: [[u32; 4]; 32],
}

#[derive(Default)]
pub(super) struct Group {
    /// Each with the number of the primitive that first named it.
    pub vertices: Vec<(VertexInput, u32)>,
    pub primitives: Vec<GroupPrimitive>,
}

/// Each invocation of a geometry shader is one.
pub(super) struct GroupPrimitive {
    pub id: u32,
    pub invocation: u32,
    pub corners: Vec<u32>,
}

/// How the registers say that groups are formed.
struct Packing {
    most_vertices: usize,
    most_primitives: usize,
    invocations: u32,
    /// The threads that each primitive needs for what it puts out.
    amplification: usize,
    shares_vertices: bool,
}

impl Group {
    fn find(&self, corner: VertexInput, packing: &Packing) -> Option<usize> {
        self.vertices.iter().position(|&(known, _)| known == corner && packing.shares_vertices)
    }

    fn has_room(&self, primitive: &InputPrimitive, packing: &Packing) -> bool {
        let new = primitive.corners.iter().filter(|&&corner| self.find(corner, packing).is_none());
        self.primitives.len() < packing.most_primitives && self.vertices.len() + new.count() <= packing.most_vertices
    }

    fn add(&mut self, &InputPrimitive { id, ref corners }: &InputPrimitive, invocation: u32, packing: &Packing) {
        let place = |&corner| {
            self.find(corner, packing).unwrap_or_else(|| {
                self.vertices.push((corner, id));
                self.vertices.len() - 1
            }) as u32
        };
        let corners = corners.iter().map(place).collect();
        self.primitives.push(GroupPrimitive { id, invocation, corners });
    }
}

impl Pipeline<'_> {
    pub(super) fn shade_vertices(
        &mut self,
        shape: Shape,
        primitives: impl Iterator<Item = InputPrimitive>,
    ) -> Result<(), Error> {
        let program = self.program(Stage::Gs).or(self.program(Stage::Vs));
        let program = program.ok_or(Error::State("a draw needs a `vs` or a `gs`"))?;
        if self.registers.field(STAGES::GS_FAST_LAUNCH) != 0 {
            return Err(Error::State("groups without input primitives (GS_FAST_LAUNCH) are not launched"));
        }
        let (packing, mut group) = (self.packing(program.stage), Group::default());
        for mut primitive in primitives {
            if !self.has_geometry_shader() {
                primitive.corners = shape.own_corners(&primitive.corners);
            }
            for invocation in 0..packing.invocations {
                if !group.has_room(&primitive, &packing) {
                    self.run_vertex_group(program, shape, &std::mem::take(&mut group), &packing)?;
                }
                group.add(&primitive, invocation, &packing);
            }
        }
        self.run_vertex_group(program, shape, &group, &packing)
    }

    fn has_geometry_shader(&self) -> bool {
        self.registers.flag(STAGES::GS_EN) && self.program(Stage::Gs).is_some()
    }

    fn packing(&self, stage: Stage) -> Packing {
        let (registers, lanes) = (self.registers, self.registers.wave_size(stage) as usize);
        let limit = |field| match registers.field(field) as usize {
            given @ 1.. if stage == Stage::Gs => given.min(MAX_THREADS),
            _ => lanes,
        };
        let (mut invocations, mut amplification) = (1, 1);
        if self.has_geometry_shader() {
            if registers.flag(reg::VGT_GS_INSTANCE_CNT::ENABLE) {
                invocations = registers.field(reg::VGT_GS_INSTANCE_CNT::CNT).max(1);
            }
            let outputs = [reg::VGT_GS_MAX_VERT_OUT::MAX_VERT_OUT, reg::GE_NGG_SUBGRP_CNTL::PRIM_AMP_FACTOR];
            amplification = outputs.into_iter().map(|field| registers.field(field) as usize).fold(1, usize::max);
        }
        if registers.is_legacy(stage) {
            // A group is one wave.
            let merged =
                |field| if self.draw.target.generation() == Generation::Gfx7 { lanes } else { limit(field).min(lanes) };
            let [most_vertices, most_primitives] =
                [ON_CHIP::ES_VERTS_PER_SUBGRP, ON_CHIP::GS_PRIMS_PER_SUBGRP].map(merged);
            return Packing { most_vertices, most_primitives, invocations, amplification: 1, shares_vertices: true };
        }
        let most_primitives = match registers.flag(reg::VGT_GS_INSTANCE_CNT::EN_MAX_VERT_OUT_PER_GS_INSTANCE) {
            true => 1,
            false => limit(ON_CHIP::GS_PRIMS_PER_SUBGRP) * invocations as usize,
        };
        Packing {
            most_vertices: limit(ON_CHIP::ES_VERTS_PER_SUBGRP),
            most_primitives: most_primitives.min(MAX_THREADS / amplification),
            invocations,
            amplification: amplification.min(MAX_THREADS),
            // A vertex that carries its primitive's number belongs to that primitive.
            shares_vertices: !registers.flag(reg::VGT_PRIMITIVEID_EN::PRIMITIVEID_EN)
                && !registers.flag(reg::SPI_SHADER_PGM_RSRC2_VS::SO_EN)
                && !registers.flag(reg::VGT_PRIMITIVEID_EN::NGG_DISABLE_PROVOK_REUSE),
        }
    }

    fn run_vertex_group(
        &mut self,
        program: &Program,
        mut shape: Shape,
        group: &Group,
        packing: &Packing,
    ) -> Result<(), Error> {
        if group.primitives.is_empty() {
            return Ok(());
        }
        if self.has_geometry_shader() {
            let kind = self.registers.field(reg::VGT_GS_OUT_PRIM_TYPE::OUTPRIM_TYPE) as usize;
            shape = [Shape::Point, Shape::Line, Shape::Triangle].get(kind).copied().unwrap_or(Shape::Rectangle);
        }
        if self.registers.is_legacy(program.stage) {
            let is_merged = self.draw.target.generation() != Generation::Gfx7;
            return self.run_legacy_geometry(
                program,
                shape,
                group,
                is_merged.then(|| self.launch_ngg(program, group, packing)),
            );
        }
        let is_ngg = program.stage == Stage::Gs;
        let mut waves =
            if is_ngg { self.launch_ngg(program, group, packing) } else { vec![self.launch_legacy(program, group)] };
        let lds_size = if is_ngg { self.registers.field(reg::SPI_SHADER_PGM_RSRC2_GS::LDS_SIZE) } else { 0 };
        let number = |thread: usize| group.vertices.get(thread)?.0.number();
        self.watch_vertices(&mut waves, (0..group.vertices.len()).map(number));
        self.scheduler.run_group(&mut waves, lds_size)?;
        let stays_in_place = !is_ngg || self.registers.flag(STAGES::PRIMGEN_PASSTHRU_EN);

        let primitives: Vec<Vec<u32>> = match is_ngg {
            true => exported_primitives(&waves, shape),
            false => group.primitives.iter().map(|primitive| primitive.corners.clone()).collect(),
        };
        for corners in primitives {
            let vertices: Option<Vec<_>> = corners
                .iter()
                .map(|&thread| exported_vertex(&waves, thread, number(thread as usize).filter(|_| stays_in_place)))
                .collect();
            vertices.map_or(Ok(()), |vertices| self.rasterize(shape, &vertices))?;
        }
        Ok(())
    }

    /// `numbers` has each thread's vertex.
    pub(super) fn watch_vertices(&self, waves: &mut [Wave], numbers: impl Iterator<Item = Option<u32>>) {
        let (journal, lanes) = (&self.scheduler.memory.journal, waves[0].lanes);
        for (thread, number) in (0..).zip(numbers) {
            if number.is_some() && journal.watch == number.map(Watch::Vertex) {
                waves[(thread / lanes) as usize].watch(thread % lanes, journal);
            }
        }
    }

    fn launch_legacy(&mut self, program: &Program, group: &Group) -> Wave {
        use reg::SPI_SHADER_PGM_RSRC2_VS::{OC_LDS_EN, SCRATCH_EN};
        // A domain shader finds the stream-out word, and then its offset in the off-chip ring. Every offset is 0.
        let mut system = self.stream_out(group);
        system.resize(
            system.len() + (2 * self.registers.field(OC_LDS_EN) + self.registers.field(SCRATCH_EN)) as usize,
            0,
        );
        let mut waves = [self.launch(program, 0, ones(group.vertices.len() as u32), &system)];
        for (thread, &(vertex, primitive)) in group.vertices.iter().enumerate() {
            let mut inputs = vertex.vgprs();
            if matches!(vertex, VertexInput::Drawn { .. }) {
                let stepped = |rate| inputs[3] / self.registers.get(rate).max(1);
                [inputs[1], inputs[2]] = match self.draw.target.generation() {
                    Generation::Gfx7 if self.registers.flag(reg::VGT_PRIMITIVEID_EN::PRIMITIVEID_EN) => {
                        [stepped(reg::VGT_INSTANCE_STEP_RATE_0), primitive]
                    }
                    Generation::Gfx7 => [reg::VGT_INSTANCE_STEP_RATE_0, reg::VGT_INSTANCE_STEP_RATE_1].map(stepped),
                    _ => [inputs[1], primitive],
                };
            }
            set_inputs(&mut waves, thread, 0, &inputs);
        }
        let [wave] = waves;
        wave
    }

    fn launch_ngg(&self, program: &Program, group: &Group, packing: &Packing) -> Vec<Wave> {
        let (registers, lanes) = (self.registers, self.registers.wave_size(Stage::Gs));
        let (vertices, primitives) = (group.vertices.len(), group.primitives.len());
        let count = (vertices.max(primitives * packing.amplification) as u32).div_ceil(lanes);
        let counted_vertices = match self.has_geometry_shader() {
            true => primitives as u32 * registers.field(reg::VGT_GS_MAX_VERT_OUT::MAX_VERT_OUT),
            false => vertices as u32,
        };
        // A legacy shader has its offset in the GSVS ring there.
        let group_info = if registers.is_legacy(Stage::Gs) {
            0
        } else {
            field(counted_vertices, 0, 9) << 12 | (primitives as u32) << 22
        };
        let launch = |index| {
            let system = [group_info, merged_wave_info([vertices, primitives], lanes, index, count), 0, 0];
            self.launch(program, index, ones(lanes), &system)
        };
        let mut waves: Vec<_> = (0..count).map(launch).collect();
        for (thread, (vertex, _)) in group.vertices.iter().enumerate() {
            set_inputs(&mut waves, thread, 5, &vertex.vgprs());
        }
        let item_size = registers.field(reg::VGT_ESGS_RING_ITEMSIZE::ITEMSIZE);
        for (thread, &GroupPrimitive { id, invocation, ref corners }) in group.primitives.iter().enumerate() {
            let corner = |n: usize| corners.get(n).copied().unwrap_or(0);
            let pair = |n: usize| (corner(n) * item_size) & 0xffff | (corner(n + 1) * item_size) << 16;
            let inputs = match registers.flag(STAGES::PRIMGEN_PASSTHRU_EN) {
                true => [corner(0) | corner(1) << CORNER_BITS | corner(2) << (2 * CORNER_BITS), 0, id, invocation, 0],
                false => [pair(0), pair(2), id, invocation, pair(4)],
            };
            set_inputs(&mut waves, thread, 0, &inputs);
        }
        waves
    }
}

impl VertexInput {
    pub fn number(self) -> Option<u32> {
        if let Self::Drawn { number, .. } = self { Some(number) } else { None }
    }

    pub fn vgprs(self) -> [u32; 4] {
        match self {
            Self::Drawn { number, instance } => [number, 0, 0, instance],
            Self::Tessellated { at: [u, v], patch_in_group, patch } => {
                [u.to_bits(), v.to_bits(), patch_in_group, patch]
            }
        }
    }
}

/// The threads that hold each primitive's corners.
fn exported_primitives(waves: &[Wave], shape: Shape) -> Vec<Vec<u32>> {
    let words =
        waves.iter().flat_map(|wave| (0..wave.lanes).filter_map(|lane| wave.exports.get(Export::PRIM, lane)[0]));
    let corners = |word| (0..shape.corners() as u32).map(|n| field(word, CORNER_BITS * n, 9)).collect();
    words.filter(|&word| !bit(word, 31)).map(corners).collect()
}

/// `None` if the group has no such thread.
pub(super) fn exported_vertex(waves: &[Wave], thread: u32, number: Option<u32>) -> Option<Vertex> {
    let wave = waves.get((thread / waves[0].lanes) as usize)?;
    let vector = |first: u8, n: usize| wave.exports.get(first + n as u8, thread % wave.lanes).map(|v| v.unwrap_or(0));
    Some(Vertex {
        number,
        positions: from_fn(|n| vector(Export::POS0, n)),
        parameters: from_fn(|n| vector(Export::PARAM0, n)),
    })
}
