//! The state of a dispatch.

use rdna_recomp_abi::Fault;

use super::LDS_GRANULE;
use crate::Registers;
use crate::reg::{
    COMPUTE_DISPATCH_INITIATOR as INITIATOR, COMPUTE_NUM_THREAD_X, COMPUTE_NUM_THREAD_Y, COMPUTE_NUM_THREAD_Z,
    COMPUTE_PGM_RSRC2 as RSRC2, COMPUTE_START_X,
};

const MOST_LANES: u64 = 1024;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ComputeState {
    /// The size of a workgroup.
    pub lanes: [u32; 3],
    /// The size of the last group along each axis, where that is smaller.
    pub partial: [Option<u32>; 3],
    /// Whether the dispatch counts threads, so that the last groups' sizes are known only then.
    pub counts_threads: bool,
    /// The axes along which the first group's number is not 0.
    pub starts_later: [bool; 3],
    pub lds_bytes: u32,
    /// Which axes have the group's number in an SGPR.
    pub group_ids: [bool; 3],
    /// Whether an SGPR has the wave's number and the group's count of waves.
    pub group_info: bool,
    /// How many axes have the lane's number in a VGPR.
    pub local_ids: u8,
    pub trap_handler: bool,
    /// Whether a workgroup has one place in the order of `ds_ordered_count`. Otherwise each wave has its own.
    pub ordered_by_group: bool,
}

impl ComputeState {
    pub(super) fn read(registers: &Registers) -> Result<Self, Fault> {
        let fields = [
            (COMPUTE_NUM_THREAD_X::NUM_THREAD_FULL, COMPUTE_NUM_THREAD_X::NUM_THREAD_PARTIAL),
            (COMPUTE_NUM_THREAD_Y::NUM_THREAD_FULL, COMPUTE_NUM_THREAD_Y::NUM_THREAD_PARTIAL),
            (COMPUTE_NUM_THREAD_Z::NUM_THREAD_FULL, COMPUTE_NUM_THREAD_Z::NUM_THREAD_PARTIAL),
        ];
        let lanes = fields.map(|(full, _)| registers.field(full).max(1));
        if lanes.iter().map(|&count| u64::from(count)).product::<u64>() > MOST_LANES {
            return Err(Fault::invalid(format!(
                "NUM_THREAD_FULL of COMPUTE_NUM_THREAD_X, _Y and _Z is {lanes:?}, but a group has at most {MOST_LANES} lanes"
            )));
        }
        let partial = fields.map(|(full, partial)| {
            let count = registers.field(partial);
            (registers.flag(INITIATOR::PARTIAL_TG_EN) && (1..registers.field(full)).contains(&count)).then_some(count)
        });
        let counts_threads = registers.flag(INITIATOR::USE_THREAD_DIMENSIONS);
        Ok(Self {
            lanes,
            partial: if counts_threads { [None; 3] } else { partial },
            counts_threads,
            starts_later: [0, 1, 2].map(|axis| {
                registers.get(COMPUTE_START_X.at(axis)) != 0 && !registers.flag(INITIATOR::FORCE_START_AT_000)
            }),
            lds_bytes: registers.field(RSRC2::LDS_SIZE) * LDS_GRANULE,
            group_ids: [RSRC2::TGID_X_EN, RSRC2::TGID_Y_EN, RSRC2::TGID_Z_EN].map(|field| registers.flag(field)),
            group_info: registers.flag(RSRC2::TG_SIZE_EN),
            local_ids: 1 + registers.field(RSRC2::TIDIG_COMP_CNT).min(2) as u8,
            trap_handler: registers.flag(RSRC2::TRAP_PRESENT),
            ordered_by_group: registers.flag(INITIATOR::ORDERED_APPEND_MODE),
        })
    }
}
