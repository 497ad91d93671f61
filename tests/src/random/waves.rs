//! Random wave programs: mask code as compilers write it, with a few things that lanes can see.
//!
//! The text fits both wave sizes: `.m` stands for a mask's width, `EXEC` and `VCC` for those masks,
//! and `M0`, `M1` and so on for masks in SGPRs. The other registers are:
//!
//! | | |
//! | --- | --- |
//! | v1-v3 | data, which is stored at the end |
//! | v4, v5, s12, s13, `M2` | temporaries |
//! | v6, v7 | the thread's address in the log, and in LDS |
//! | v10.., v20.., s60.., `M3`.. | each depth's counters, and its two masks |
//! | s8, s9 | inputs, the same in every wave |
//! | s10, s11 | scalar data |
//! | `M0`, `M1` | a boolean for each lane |

use fastrand::Rng;

pub(super) const MASKS: u32 = 3 + 2 * (MAX_DEPTH + 1);
const MAX_DEPTH: u32 = 3;
/// Waves exchange values here, between barriers. Below it, each wave keeps to its own threads' dwords.
const GROUP_LDS: u32 = 1024;

/// Appends lines, which `;` separates.
macro_rules! emit {
    ($self:ident, $($text:tt)+) => {{
        let text = format!($($text)+);
        $self.lines.extend(text.split(';').map(|line| line.trim().to_owned()));
    }};
}

/// Where a statement stands.
#[derive(Clone, Copy, Default)]
struct Scope {
    depth: u32,
    /// Some lanes or waves may not get here.
    divergent: bool,
    /// The loop that a lane may leave from here.
    breakable: Option<Loop>,
    /// The depth of a loop round this one that counts in an SGPR.
    counter: Option<u32>,
}

#[derive(Clone, Copy)]
struct Loop {
    /// The mask of the lanes that go on.
    live: u32,
    exit: u32,
}

impl Scope {
    fn inner(self, divergent: bool) -> Self {
        Self { depth: self.depth + 1, divergent: self.divergent || divergent, breakable: None, ..self }
    }

    fn masks(self) -> (u32, u32) {
        (3 + 2 * self.depth, 4 + 2 * self.depth)
    }
}

struct Generator<'a> {
    random: &'a mut Rng,
    lines: Vec<String>,
    labels: u32,
    statements_left: u32,
    /// How many more statements may let a lane see the rest of its wave, indirectly and directly.
    leaks_left: u32,
    crossings_left: u32,
}

/// The lines that set the registers up, the body, and the lines that store the data.
pub(super) fn generate(random: &mut Rng) -> [Vec<String>; 3] {
    let (leaks_left, crossings_left) = match random.u32(..20) {
        0..10 => (0, 0),
        10..17 => (random.u32(1..3), 0),
        _ => (random.u32(..2), random.u32(1..3)),
    };
    let statements_left = random.u32(4..11);
    let mut generator = Generator { random, lines: Vec::new(), labels: 0, statements_left, leaks_left, crossings_left };
    while generator.statements_left > 0 {
        generator.statement(Scope::default());
    }
    let body = std::mem::take(&mut generator.lines);
    generator.set_up(body.iter().any(|line| line.starts_with("ds_read")));
    let set_up = std::mem::take(&mut generator.lines);
    emit!(generator, "v_lshl_add_u32 v1, v2, 5, v1; v_lshl_add_u32 v1, v3, 11, v1");
    emit!(generator, "buffer_store_dword v1, v6, s[4:7], 0 offen; end:");
    [set_up, body, generator.lines]
}

impl Generator<'_> {
    fn pick<'t>(&mut self, choices: &[&'t str]) -> &'t str {
        choices[self.random.usize(..choices.len())]
    }

    fn label(&mut self) -> u32 {
        self.labels += 1;
        self.labels
    }

    fn data(&mut self) -> &'static str {
        self.pick(&["v1", "v2", "v3"])
    }

    fn set_up(&mut self, lds: bool) {
        emit!(self, "v_lshl_add_u32 v6, v254, 1, 8; v_lshlrev_b32 v7, 2, v0; v_mov_b32 v4, 0; v_mov_b32 v5, v0");
        for data in 1..=3 {
            let factor = self.random.u32(..) | 1;
            emit!(self, "v_mul_lo_u32 v{data}, {factor:#x}, v6; v_lshrrev_b32 v{data}, 20, v{data}");
        }
        emit!(self, "s_mov_b32 s10, s9; s_mov_b32 s11, 5; s_mov_b32 s12, 0; s_mov_b32 s13, 0");
        emit!(self, "v_cmp_lt_u32 M0, v1, v2; s_mov_b.m VCC, M0");
        for mask in 1..MASKS {
            let value = self.pick(&["0", "EXEC"]);
            emit!(self, "s_mov_b.m M{mask}, {value}");
        }
        for depth in 0..=MAX_DEPTH {
            emit!(self, "v_mov_b32 v{}, 0; s_mov_b32 s{}, 0", 10 + depth, 60 + depth);
        }
        if lds {
            emit!(self, "ds_write_b32 v7, v1; ds_write_b32 v7, v2 offset:{GROUP_LDS}");
        }
    }

    fn block(&mut self, scope: Scope) {
        for _ in 0..self.random.u32(1..3) {
            self.statement(scope);
        }
    }

    fn statement(&mut self, scope: Scope) {
        let may_nest = scope.depth < MAX_DEPTH && self.statements_left > 1;
        self.statements_left = self.statements_left.saturating_sub(1);
        if self.leaks_left > 0 && self.random.u32(..3) == 0 {
            self.leaks_left -= 1;
            return self.leak(scope);
        }
        if self.crossings_left > 0 && self.random.u32(..3) == 0 {
            self.crossings_left -= 1;
            return self.crossing(scope);
        }
        match (self.random.u32(..24), scope.breakable) {
            (0..6, Some(innermost)) => self.leave(scope, innermost),
            (0..7, _) if may_nest => self.conditional(scope),
            (7..12, _) if may_nest => self.divergent_loop(scope),
            (12, _) if may_nest => self.uniform_loop(scope),
            (13, _) if may_nest => self.uniform_conditional(scope),
            (14, _) if may_nest => self.waterfall(scope),
            (15, _) if scope.depth == 0 => self.kill(),
            (16, _) if !scope.divergent || self.random.u32(..3) == 0 => self.exchange_between_waves(),
            (17, _) => self.skipped_select(),
            (18 | 19, _) => self.boolean(),
            (20, _) => self.memory(),
            _ => self.arithmetic(scope),
        }
    }

    /// Changes data in a way that shows how often it ran.
    fn arithmetic(&mut self, scope: Scope) {
        let (to, from, constant) = (self.data(), self.data(), self.random.u32(1..64));
        let scalar = match scope.counter {
            Some(depth) if self.random.bool() => format!("s{}", 60 + depth),
            _ => self.pick(&["s8", "s10", "s11"]).into(),
        };
        match self.random.u32(..7) {
            0 => emit!(self, "v_add3_u32 {to}, {to}, {from}, {constant}"),
            1 => emit!(self, "v_xad_u32 {to}, {to}, {constant}, {scalar}"),
            2 => emit!(self, "s_add_u32 s12, {scalar}, {constant}; v_add_nc_u32 {to}, s12, {to}"),
            3 => emit!(self, "v_add_co_ci_u32 {to}, M2, {to}, {to}, M{}", self.random.u32(..2)),
            4 => {
                self.condition("VCC");
                emit!(self, "v_add_nc_u32 v4, {constant}, {to}; v_cndmask_b32 {to}, {from}, v4, VCC");
            }
            _ => emit!(self, "v_mad_u32_u24 {to}, {to}, 3, {constant}"),
        }
    }

    fn memory(&mut self) {
        let data = self.data();
        match self.random.u32(..5) {
            0 => emit!(self, "buffer_store_dword {data}, v6, s[4:7], 0 offen offset:4"),
            1 => emit!(self, "buffer_atomic_add {data}, v6, s[4:7], 0 offen offset:4"),
            2 => emit!(self, "buffer_atomic_add {data}, off, s[4:7], 0"),
            3 => emit!(self, "buffer_load_dword v4, v6, s[4:7], 0 offen offset:4; v_add_nc_u32 {data}, v4, {data}"),
            _ => emit!(self, "ds_add_u32 v7, {data}; ds_read_b32 {data}, v7"),
        }
    }

    /// A test and its operands. Many hold for few lanes or for runs of them, so that votes go both ways.
    fn comparison(&mut self) -> (&'static str, String) {
        let test = self.pick(&["lt", "gt", "eq", "ne"]);
        match self.random.u32(..8) {
            0 | 1 => (test, format!("{}, v0", self.random.u32(..65))),
            2 => (test, format!("{}, {}", self.data(), self.data())),
            _ => {
                let (data, bits) = (self.data(), (1 << self.random.u32(1..7)) - 1);
                emit!(self, "v_and_b32 v4, {bits}, {data}");
                (test, format!("{}, v4", self.random.u32(..=bits)))
            }
        }
    }

    /// Sets `to` for some of the active lanes.
    fn condition(&mut self, to: &str) {
        let boolean = self.random.u32(..2);
        match self.random.u32(..12) {
            0 => emit!(self, "s_and_b.m {to}, M{boolean}, EXEC"),
            1 => emit!(self, "s_andn2_b.m {to}, EXEC, M{boolean}"),
            2 => emit!(self, "s_bitcmp1_b32 s8, {}; s_cselect_b.m {to}, EXEC, 0", self.random.u32(..32)),
            choice => {
                let (test, operands) = self.comparison();
                emit!(self, "v_cmp_{test}_u32 {to}, {operands}");
                if choice == 3 {
                    emit!(self, "s_and_b.m {to}, {to}, M{boolean}");
                }
            }
        }
    }

    /// Turns some lanes off with `v_cmpx`.
    fn narrow(&mut self) {
        let (test, operands) = self.comparison();
        emit!(self, "v_cmpx_{test}_u32 {operands}");
    }

    /// Compilers leave the branch out where little would be skipped.
    fn skip_if_empty(&mut self, label: u32) {
        if self.random.u32(..5) > 0 {
            emit!(self, "s_cbranch_execz L{label}");
        }
    }

    /// Gives a boolean a new value in the active lanes, or uses it.
    fn boolean(&mut self) {
        let (boolean, data) = (self.random.u32(..2), self.data());
        match self.random.u32(..7) {
            // ACO leaves junk in the bits of lanes that are off.
            5 => emit!(self, "s_not_b.m M{boolean}, M{boolean}"),
            6 => self.condition(&format!("M{boolean}")),
            0 => emit!(self, "s_or_b.m M{boolean}, M{boolean}, EXEC"),
            1 => emit!(self, "s_xor_b.m M{boolean}, M{boolean}, EXEC"),
            2 => emit!(self, "v_cndmask_b32 v4, 3, 9, M{boolean}; v_add_nc_u32 {data}, v4, {data}"),
            _ => {
                self.condition("VCC");
                emit!(self, "s_andn2_b.m M{boolean}, M{boolean}, EXEC; s_and_b.m M2, VCC, EXEC");
                emit!(self, "s_or_b.m M{boolean}, M{boolean}, M2");
            }
        }
    }

    fn conditional(&mut self, scope: Scope) {
        let ((saved, other), otherwise, end) = (scope.masks(), self.label(), self.label());
        let (style, has_else) = (self.random.u32(..4), self.random.bool());
        let mut inner = scope.inner(true);
        // ACO's two ways keep the outer mask; LLVM's two keep the lanes that wait.
        let keeps_outer = style < 2;
        inner.breakable = scope.breakable.filter(|_| keeps_outer);
        if style % 2 == 0 {
            self.condition("VCC");
            emit!(self, "s_and_saveexec_b.m M{saved}, VCC");
        } else {
            emit!(self, "s_mov_b.m M{saved}, EXEC");
            self.narrow();
        }
        match (has_else, keeps_outer) {
            (true, true) => emit!(self, "s_andn2_b.m M{other}, M{saved}, EXEC"),
            (true, false) => emit!(self, "s_xor_b.m M{saved}, EXEC, M{saved}"),
            _ => {}
        }
        self.skip_if_empty(otherwise);
        self.block(inner);
        emit!(self, "L{otherwise}:");
        if has_else {
            match style {
                0 if inner.breakable.is_none() => emit!(self, "s_andn2_b.m EXEC, M{saved}, EXEC"),
                0 | 1 => emit!(self, "s_mov_b.m EXEC, M{other}"),
                2 => emit!(self, "s_andn2_saveexec_b.m M{saved}, M{saved}"),
                _ => emit!(self, "s_or_saveexec_b.m M{saved}, M{saved}; s_xor_b.m EXEC, EXEC, M{saved}"),
            }
            self.skip_if_empty(end);
            self.block(inner);
            emit!(self, "L{end}:");
        }
        match inner.breakable {
            Some(Loop { live, .. }) => emit!(self, "s_and_b.m EXEC, M{saved}, M{live}"),
            None if keeps_outer => emit!(self, "s_mov_b.m EXEC, M{saved}"),
            None => emit!(self, "s_or_b.m EXEC, EXEC, M{saved}"),
        }
    }

    /// Some lanes break out of a loop, in ACO's way.
    fn leave(&mut self, scope: Scope, Loop { live, exit }: Loop) {
        let (saved, _) = scope.masks();
        self.condition("VCC");
        emit!(self, "s_and_saveexec_b.m M{saved}, VCC");
        if self.random.bool() {
            self.arithmetic(scope);
        }
        emit!(self, "s_andn2_b.m M{live}, M{live}, EXEC; s_cbranch_scc0 L{exit}; s_and_b.m EXEC, M{saved}, M{live}");
    }

    /// Each lane goes round one to four times, unless it leaves earlier.
    fn divergent_loop(&mut self, scope: Scope) {
        let ((outer, live), top, exit) = (scope.masks(), self.label(), self.label());
        let (rounds, counter, data) = (10 + scope.depth, 60 + scope.depth, self.data());
        let mut inner = Scope { counter: Some(scope.depth), ..scope.inner(true) };
        emit!(self, "v_and_b32 v{rounds}, 3, {data}; s_mov_b32 s{counter}, 0; s_mov_b.m M{outer}, EXEC");
        let count = format!("s_add_u32 s{counter}, s{counter}, 1");
        let bound = format!("s{counter}, v{rounds}");
        match self.random.u32(..4) {
            0 | 1 => {
                inner.breakable = Some(Loop { live, exit });
                emit!(self, "L{top}:; s_mov_b.m M{live}, EXEC");
                self.block(inner);
                emit!(self, "{count}; v_cmp_gt_u32 VCC, {bound}; s_andn2_b.m EXEC, M{live}, VCC");
                let repeat = self.pick(&["s_cbranch_scc1", "s_cbranch_execnz"]);
                emit!(self, "{repeat} L{top}; L{exit}:; s_mov_b.m EXEC, M{outer}");
            }
            2 => {
                let retire = format!("s_or_b.m M{live}, VCC, M{live}; s_andn2_b.m EXEC, EXEC, M{live}");
                emit!(self, "s_mov_b.m M{live}, 0; L{top}:");
                self.block(inner);
                if self.random.bool() {
                    self.condition("VCC");
                    emit!(self, "{retire}; s_cbranch_execz L{exit}");
                    self.block(inner);
                }
                emit!(self, "{count}; v_cmp_gt_u32 VCC, {bound}; {retire}; s_cbranch_execnz L{top}");
                emit!(self, "L{exit}:; s_or_b.m EXEC, EXEC, M{live}");
            }
            _ => {
                emit!(self, "L{top}:; v_cmpx_le_u32 {bound}; s_cbranch_execz L{exit}");
                self.block(inner);
                match self.random.u32(..3) {
                    0 => emit!(self, "s_cmp_eq_u32 s{counter}, {}; s_cbranch_scc1 L{exit}", self.random.u32(..3)),
                    1 => {
                        self.narrow();
                        self.skip_if_empty(exit);
                        self.arithmetic(inner);
                    }
                    _ => {}
                }
                emit!(self, "{count}; s_branch L{top}; L{exit}:; s_mov_b.m EXEC, M{outer}");
            }
        }
    }

    fn uniform_loop(&mut self, scope: Scope) {
        let (top, counter) = (self.label(), 60 + scope.depth);
        emit!(self, "s_and_b32 s{counter}, s9, 3; L{top}:");
        self.block(Scope { counter: Some(scope.depth), ..scope.inner(false) });
        emit!(self, "s_sub_u32 s{counter}, s{counter}, 1; s_cbranch_scc0 L{top}");
    }

    fn uniform_conditional(&mut self, scope: Scope) {
        let (end, bit) = (self.label(), self.random.u32(..32));
        if self.random.bool() {
            emit!(self, "s_bitcmp1_b32 s8, {bit}; s_cbranch_scc1 L{end}");
        } else {
            // LLVM's way to branch on a uniform boolean.
            emit!(self, "s_bitcmp1_b32 s8, {bit}; s_cselect_b.m M2, -1, 0; s_and_b.m VCC, EXEC, M2");
            emit!(self, "s_cbranch_vccnz L{end}");
        }
        if !scope.divergent {
            emit!(self, "s_mul_i32 s10, s10, 3");
        }
        self.block(Scope { breakable: scope.breakable, ..scope.inner(false) });
        emit!(self, "L{end}:");
    }

    /// Runs a block once for each value that the lanes have.
    fn waterfall(&mut self, scope: Scope) {
        let ((outer, waiting), top, end) = (scope.masks(), self.label(), self.label());
        let (value, scalar, data) = (10 + scope.depth, 60 + scope.depth, self.data());
        emit!(self, "s_cbranch_execz L{end}; v_and_b32 v{value}, 3, {data}; s_mov_b.m M{outer}, EXEC; L{top}:");
        emit!(self, "v_readfirstlane_b32 s{scalar}, v{value}; v_cmp_eq_u32 VCC, s{scalar}, v{value}");
        let (style, skip) = (self.random.u32(..3), self.label());
        emit!(self, "v_mov_b32 v{}, 0; s_and_saveexec_b.m M{waiting}, VCC", value + 10);
        if style > 0 {
            self.skip_if_empty(skip);
        }
        emit!(self, "v_mov_b32 v{}, -1; s_mul_i32 s12, s{scalar}, 5; v_add_nc_u32 {data}, s12, {data}", value + 10);
        if self.random.bool() {
            self.block(Scope { counter: Some(scope.depth), ..scope.inner(true) });
        }
        emit!(self, "L{skip}:");
        if style == 2 {
            // LLVM's way: a VGPR says who has had a turn.
            emit!(self, "s_mov_b.m EXEC, M{waiting}; v_mov_b32 v5, s12; v_cmpx_eq_u32 0, v{}", value + 10);
        } else {
            emit!(self, "s_xor_b.m EXEC, EXEC, M{waiting}");
        }
        emit!(self, "s_cbranch_execnz L{top}; s_mov_b.m EXEC, M{outer}; L{end}:");
    }

    /// Some lanes do nothing more, and a wave that has no others ends.
    fn kill(&mut self) {
        let (test, operands) = self.comparison();
        emit!(self, "v_cmp_{test}_u32 VCC, {operands}; s_andn2_b.m EXEC, EXEC, VCC");
        let leave = self.pick(&["s_cbranch_scc0", "s_cbranch_execz"]);
        emit!(self, "{leave} end");
    }

    /// A vote that only saves work.
    fn skipped_select(&mut self) {
        let (end, data) = (self.label(), self.data());
        self.condition("VCC");
        emit!(
            self,
            "s_cbranch_vccz L{end}; v_mad_u32_u24 v5, {data}, 5, 1; v_cndmask_b32 {data}, {data}, v5, VCC; L{end}:"
        );
    }

    fn exchange_between_waves(&mut self) {
        let (data, distance) = (self.data(), 4 * self.random.u32(1..64));
        emit!(self, "s_barrier; ds_write_b32 v7, {data} offset:{GROUP_LDS}; s_barrier");
        emit!(self, "v_xor_b32 v4, {distance}, v7; ds_read_b32 {data}, v4 offset:{GROUP_LDS}");
    }

    /// Lets a lane find out which way its wave went, though nothing reads another lane.
    fn leak(&mut self, scope: Scope) {
        let (data, label, (saved, _)) = (self.data(), self.label(), scope.masks());
        let (scalar, boolean) = (self.pick(&["s10", "s11"]), self.random.u32(..2));
        let (any_depth, any_mask) = (self.random.u32(..=MAX_DEPTH), self.random.u32(..MASKS));
        match self.random.u32(..13) {
            0 | 1 => emit!(self, "s_add_u32 {scalar}, {scalar}, 7"),
            2 => emit!(self, "v_add_nc_u32 {data}, s{}, {data}", 60 + any_depth),
            3 => emit!(self, "v_add_nc_u32 {data}, {}, {data}", self.pick(&["s12", "v4", "v5"])),
            4 => emit!(self, "v_cndmask_b32 v4, 1, 6, M{any_mask}; v_add_nc_u32 {data}, v4, {data}"),
            5 => emit!(self, "s_{}_b.m M{boolean}, M{any_mask}", self.pick(&["mov", "not"])),
            6 => {
                self.condition(&format!("M{boolean}"));
            }
            7 => emit!(self, "v_mov_b32 v4, {}; v_add_nc_u32 {data}, v4, {data}", self.pick(&["src_scc", "src_vccz"])),
            8 => emit!(self, "s_and_b.m M2, M{boolean}, EXEC; s_cselect_b32 {scalar}, 3, {scalar}"),
            9 => emit!(self, "s_buffer_atomic_add {scalar}, s[4:7], 4"),
            10 => {
                emit!(self, "s_or_saveexec_b.m M{saved}, M{any_mask}");
                self.arithmetic(scope);
                emit!(self, "s_mov_b.m EXEC, M{saved}");
            }
            _ => {
                self.condition("VCC");
                emit!(self, "{} L{label}", self.pick(&["s_cbranch_vccz", "s_cbranch_vccnz"]));
                self.arithmetic(scope);
                emit!(self, "L{label}:");
            }
        }
        if self.random.bool() {
            emit!(self, "v_add_nc_u32 {data}, {scalar}, {data}");
        }
    }

    /// Reads other lanes, or uses a mask as a number. Leaves a result in v4.
    fn crossing(&mut self, scope: Scope) {
        let (data, (saved, _), label) = (self.data(), scope.masks(), self.label());
        let (mask, word, lane) = (self.pick(&["EXEC", "VCC", "M0", "M1"]), self.random.u32(..), self.random.u32(..32));
        match self.random.u32(..15) {
            0 => emit!(self, "s_{}_i32_b.m s12, {mask}; v_mov_b32 v4, s12", self.pick(&["bcnt1", "ff1", "flbit"])),
            1 => emit!(self, "v_mbcnt_lo_u32_b32 v4, exec_lo, 0; v_mbcnt_hi_u32_b32 v4, exec_hi, v4"),
            2 => emit!(self, "v_mov_b32 v4, {}", self.pick(&["vcc_lo", "exec_lo", "exec_hi"])),
            3 => emit!(self, "v_readfirstlane_b32 s10, {data}; v_mov_b32 v4, s10"),
            4 => emit!(self, "v_readlane_b32 s11, {data}, {}; v_mov_b32 v4, s11", self.pick(&["3", "17", "40", "s8"])),
            5 => emit!(self, "v_writelane_b32 {data}, s10, {lane}; v_readlane_b32 s11, {data}, {lane}"),
            6 | 7 => emit!(self, "v_add_nc_u32_dpp v4, {data}, {data} {}", self.dpp()),
            8 => {
                let (kind, flags) = (self.pick(&["16", "x16"]), self.pick(&["0,0", "1,0", "0,1", "1,1"]));
                emit!(self, "s_mov_b32 s12, {word:#x}; v_permlane{kind}_b32 v4, {data}, s12, s9 op_sel:[{flags}]");
            }
            9 => emit!(self, "ds_swizzle_b32 v4, {data} offset:{}", word & 0xffff),
            10 if self.random.bool() => emit!(self, "ds_bpermute_b32 v4, v1, {data}"),
            10 => emit!(self, "v_xor_b32 v4, {}, v7; ds_permute_b32 v4, v4, {data}", 4 * lane),
            11 => emit!(self, "ds_write_b32 v7, {data}; v_xor_b32 v4, {}, v7; ds_read_b32 v4, v4", 4 * lane),
            12 => {
                let change =
                    self.pick(&["wqm_b.m M2, M0", "lshl_b.m M2, M0, 1", "brev_b.m M2, M0", "bfm_b.m M2, 9, 5"]);
                emit!(self, "s_{change}; s_and_saveexec_b.m M{saved}, M2");
                self.arithmetic(scope);
                emit!(self, "s_mov_b.m EXEC, M{saved}");
            }
            13 => {
                // A sum over half the wave, with every lane turned on.
                emit!(
                    self,
                    "s_or_saveexec_b.m M{saved}, -1; v_mov_b32 v8, 0; s_mov_b.m EXEC, M{saved}; v_mov_b32 v8, {data}"
                );
                emit!(self, "s_mov_b.m EXEC, -1");
                for step in [1, 2, 4, 8] {
                    emit!(self, "v_add_nc_u32_dpp v8, v8, v8 row_shr:{step} row_mask:0xf bank_mask:0xf bound_ctrl:1");
                }
                emit!(self, "v_permlanex16_b32 v9, v8, -1, -1; v_add_nc_u32 v8, v8, v9; v_readlane_b32 s12, v8, 31");
                emit!(self, "s_mov_b.m EXEC, M{saved}; v_mov_b32 v4, s12");
            }
            _ => {
                emit!(
                    self,
                    "s_subvector_loop_begin s13, L{label}; H{label}:; s_add_u32 s10, s10, 1; v_mov_b32 v4, s10"
                );
                emit!(self, "s_subvector_loop_end s13, H{label}; L{label}:");
            }
        }
        emit!(self, "v_add_nc_u32 {data}, v4, {data}");
    }

    fn dpp(&mut self) -> String {
        let (count, fetch) = (self.random.u32(1..16), self.pick(&["", " fi:1"]));
        let control = match self.random.u32(..6) {
            0 => return format!("dpp8:{:?}{fetch}", [(); 8].map(|()| self.random.u32(..8))),
            1 => format!("quad_perm:{:?}", [(); 4].map(|()| self.random.u32(..4))),
            2 => self.pick(&["row_mirror", "row_half_mirror"]).into(),
            _ => format!("row_{}:{count}", self.pick(&["shl", "shr", "ror", "share", "xmask"])),
        };
        let [rows, banks] = [(); 2].map(|()| self.random.u32(..32).min(15));
        format!("{control} row_mask:{rows:#x} bank_mask:{banks:#x}{}{fetch}", self.pick(&["", " bound_ctrl:1"]))
    }
}
