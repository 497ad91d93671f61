//! `exp`: what a wave hands to the fixed stages after it.

use std::collections::BTreeMap;

use rdna_recomp_decoder::Export;
use rdna_recomp_state::Stage;

use crate::bits::bit;
use crate::machine::{NO_MEANING, Outcome};
use crate::wave::{MAX_LANES, Wave};

/// One lane's dwords for one target. A compressed export fills the first two.
pub(crate) type Exported = [Option<u32>; 4];

#[derive(Default)]
pub(crate) struct Exports {
    by_target: BTreeMap<u8, Box<[Exported; MAX_LANES]>>,
    /// The lanes that were off at the last export with `vm`.
    pub killed: u64,
}

impl Exports {
    pub fn get(&self, target: u8, lane: u32) -> Exported {
        self.by_target.get(&target).map_or([None; 4], |lanes| lanes[lane as usize])
    }
}

impl Wave {
    pub fn export(&mut self, fields: Export) -> Outcome {
        if matches!(self.stage, Stage::Cs | Stage::Hs) {
            return Err(NO_MEANING);
        }
        let is_enabled = |dword: usize| match fields.compressed {
            true => fields.enable >> (2 * dword) & 3 != 0,
            false => bit(fields.enable, dword as u32),
        };
        for lane in self.active_lanes() {
            for dword in (0..4).filter(|&dword| is_enabled(dword)) {
                let value = self.vgpr(fields.src[dword].into(), lane);
                let lanes = self.exports.by_target.entry(fields.target);
                lanes.or_insert_with(|| Box::new([[None; 4]; MAX_LANES]))[lane as usize][dword] = Some(value);
            }
        }
        if fields.valid_mask {
            self.exports.killed = !self.exec();
        }
        Ok(())
    }
}
