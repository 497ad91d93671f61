//! Image instructions.

use rdna_recomp_abi::Fault;
use rdna_recomp_decoder::Inst;

use crate::cx::Cx;

pub fn lift(_cx: &mut Cx<'_>, _inst: &Inst) -> Result<(), Fault> {
    Err(Fault::unsupported("this image instruction has no lowering"))
}
