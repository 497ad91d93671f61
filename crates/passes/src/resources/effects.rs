//! What a shader does with memory as a whole, which decides how freely the host may cache and reorder.

use rdna_recomp_ir::Op;
use rdna_recomp_ir::image::{Action, ImageInfo, flag};
use rdna_recomp_ir::memory::{Access, Fence, Space, Turn};
use rdna_recomp_ir::op::EFFECT;

#[derive(Debug, Clone, Default)]
pub struct MemoryEffects {
    /// It writes guest memory.
    pub has_writes: bool,
    /// Scalar loads may be meant to see those writes.
    pub changes_scalar_data: bool,
    /// It writes guest memory at addresses that the plan does not know.
    pub has_unplanned_writes: bool,
    /// No LDS access goes past this byte.
    pub lds_end: u32,
    pub has_wide_lds_atomics: bool,
    /// The waves of a group wait for each other, perhaps to read what the others wrote.
    pub has_barriers: bool,
    /// If it has `ds_ordered_count`: how many counters its waves release to each other.
    pub ordered_counters: Option<u32>,
    has_atomics: bool,
    has_coherent_loads: bool,
    /// It drops its caches to see what other workgroups wrote.
    acquires: bool,
}

impl MemoryEffects {
    /// `highest` is the most that the access's offset can be.
    pub(super) fn add(&mut self, op: Op, access: Access, highest: u32) {
        if matches!(access.space, Space::Lds | Space::Flat) {
            let end = if access.space == Space::Lds { highest.saturating_add(access.bytes) } else { u32::MAX };
            self.lds_end = self.lds_end.max(end);
            self.has_wide_lds_atomics |= op == Op::Atomic && access.bytes == 8;
        }
        self.has_atomics |= op == Op::Atomic;
        if access.space.is_device_memory() {
            self.has_writes |= op.is(EFFECT);
            self.has_coherent_loads |= access.coherent && !op.is(EFFECT);
            self.changes_scalar_data |=
                op.is(EFFECT) && matches!(access.space, Space::ScalarBuffer | Space::ScalarGlobal);
        }
    }

    pub(super) fn add_image(&mut self, info: ImageInfo) {
        self.has_writes |= info.writes();
        self.has_atomics |= info.action == Action::Atomic;
        self.has_coherent_loads |= info.has(flag::COHERENT);
    }

    pub(super) fn add_turn(&mut self, turn: Turn) {
        let counters = if let Turn::AwaitWaves(counter) = turn { u32::from(counter) + 1 } else { 0 };
        self.ordered_counters = self.ordered_counters.max(Some(counters));
    }

    pub(super) fn add_fence(&mut self, fence: Fence) {
        self.acquires |= matches!(fence, Fence::AcquireDevice | Fence::AcquireScalar);
        self.changes_scalar_data |= fence == Fence::AcquireScalar;
    }

    /// Whether a scalar load may have to see a write, wherever the draw's ranges lie.
    pub fn may_change_constants(&self) -> bool {
        self.has_writes && (self.changes_scalar_data || self.has_unplanned_writes || self.has_coherent_loads)
    }

    /// Whether an access must reach the memory that all workgroups see. The guest's writes always do.
    pub fn is_coherent(&self, is_marked: bool, is_written: bool) -> bool {
        is_marked || self.acquires || (self.has_coherent_loads && is_written)
    }

    /// Barriers order memory by themselves. Other than by those, waves meet only in atomics and coherent loads.
    pub fn needs(&self, fence: Fence) -> bool {
        self.has_writes && (self.has_atomics || self.has_coherent_loads || fence == Fence::AcquireScalar)
    }
}
