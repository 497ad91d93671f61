//! Waterfall loops.

use rdna_recomp_ir::{Cfg, Function, LoopId, Value};

use super::Round;
use super::proof::Prover;

#[derive(Debug, Clone, Default)]
pub struct Waterfalls {}

impl Waterfalls {
    pub fn find(_f: &Function, _cfg: &Cfg) -> Self {
        Self {}
    }
    pub fn is_match(&self, _value: Value) -> bool {
        false
    }
    pub fn is_read(&self, _value: Value) -> bool {
        false
    }
    pub fn unproven(&self, _round: &Round<'_>, _prover: &mut Prover) -> Vec<LoopId> {
        Vec::new()
    }
    pub fn remove(&mut self, _failed: &[LoopId]) {}
}
