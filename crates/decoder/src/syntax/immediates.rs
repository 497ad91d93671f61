//! Sixteen-bit immediates that pack several fields: those of SOPK and SOPP, and `ds_swizzle_b32`'s.

use super::{Dialect, Piece};
use crate::asm::cursor::{Cursor, Parsed};
use crate::layout::{Field, Split, bit, bits};
use crate::{Generation, Immediate, Target};

pub(crate) struct ScalarImmediate {
    pub kind: Immediate,
    pub value: u16,
}

impl Piece for ScalarImmediate {
    fn print(&self, dialect: Dialect) -> String {
        let value = self.value;
        match self.kind {
            Immediate::HwReg => print_hwreg(value.into(), dialect.target),
            Immediate::Message => print_message(value.into(), dialect.generation()),
            Immediate::WaitCounts => print_counters(value.into(), &wait_counters(dialect.generation())),
            Immediate::Dependencies => {
                let counters = dependency_counters(dialect.target);
                if u64::from(value) & !all_bits(counters) == 0 {
                    print_counters(value.into(), counters)
                } else {
                    format!("{value:#x}")
                }
            }
            Immediate::Delay => print_delay(value.into()),
            Immediate::Version => print_version(value),
            Immediate::Label | Immediate::Optional => value.to_string(),
            Immediate::Number if value <= 64 => value.to_string(),
            _ => format!("{value:#x}"),
        }
    }

    fn parse(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        let is_call = cursor.peek_second() == "(" && cursor.peek().starts_with(char::is_alphabetic);
        self.value = match self.kind {
            Immediate::Label => cursor.branch_distance()? as u16,
            Immediate::Delay if is_call => parse_delay(cursor)? as u16,
            Immediate::HwReg if is_call => parse_hwreg(cursor)? as u16,
            Immediate::Message if is_call => parse_message(cursor)? as u16,
            Immediate::WaitCounts if is_call => {
                parse_counters(cursor, &wait_counters(cursor.dialect.generation()))? as u16
            }
            Immediate::Dependencies if is_call => {
                parse_counters(cursor, dependency_counters(cursor.dialect.target))? as u16
            }
            _ => cursor.integer_in(i16::MIN.into(), u16::MAX.into())? as u16,
        };
        Ok(())
    }
}

type Names = [(u32, &'static str)];

fn name_of(names: &Names, number: u32) -> Option<&'static str> {
    names.iter().find(|entry| entry.0 == number).map(|entry| entry.1)
}

/// One of `names`, or a number that fits `field`.
fn name_or_number(cursor: &mut Cursor, names: &Names, field: Field) -> Parsed<u32> {
    match names.iter().find(|(_, name)| cursor.eat(name)) {
        Some(&(number, _)) => Ok(number),
        None => Ok(cursor.integer_in(0, field.get(u64::MAX).into())? as u32),
    }
}

const HWREG_ID: Field = bits(5, 0);
const HWREG_OFFSET: Field = bits(10, 6);
const HWREG_LAST_BIT: Field = bits(15, 11);
const HW_ID: u32 = 4;
const XNACK_MASK: u32 = 22;
const SHADER_CYCLES: u32 = 29;
const HWREGS: &Names = &[
    (1, "HW_REG_MODE"),
    (2, "HW_REG_STATUS"),
    (3, "HW_REG_TRAPSTS"),
    (HW_ID, "HW_REG_HW_ID"),
    (5, "HW_REG_GPR_ALLOC"),
    (6, "HW_REG_LDS_ALLOC"),
    (7, "HW_REG_IB_STS"),
    (15, "HW_REG_SH_MEM_BASES"),
    (16, "HW_REG_TBA_LO"),
    (17, "HW_REG_TBA_HI"),
    (18, "HW_REG_TMA_LO"),
    (19, "HW_REG_TMA_HI"),
    (20, "HW_REG_FLAT_SCR_LO"),
    (21, "HW_REG_FLAT_SCR_HI"),
    (XNACK_MASK, "HW_REG_XNACK_MASK"),
    (23, "HW_REG_HW_ID1"),
    (24, "HW_REG_HW_ID2"),
    (25, "HW_REG_POPS_PACKER"),
    (SHADER_CYCLES, "HW_REG_SHADER_CYCLES"),
];

const GFX12_HWREGS: &Names = &[
    (1, "HW_REG_WAVE_MODE"),
    (2, "HW_REG_WAVE_STATUS"),
    (4, "HW_REG_WAVE_STATE_PRIV"),
    (5, "HW_REG_WAVE_GPR_ALLOC"),
    (6, "HW_REG_WAVE_LDS_ALLOC"),
    (7, "HW_REG_IB_STS"),
    (10, "HW_REG_PERF_SNAPSHOT_DATA"),
    (11, "HW_REG_PERF_SNAPSHOT_PC_LO"),
    (12, "HW_REG_PERF_SNAPSHOT_PC_HI"),
    (15, "HW_REG_PERF_SNAPSHOT_DATA1"),
    (16, "HW_REG_PERF_SNAPSHOT_DATA2"),
    (17, "HW_REG_WAVE_EXCP_FLAG_PRIV"),
    (18, "HW_REG_WAVE_EXCP_FLAG_USER"),
    (19, "HW_REG_WAVE_TRAP_CTRL"),
    (20, "HW_REG_WAVE_SCRATCH_BASE_LO"),
    (21, "HW_REG_WAVE_SCRATCH_BASE_HI"),
    (23, "HW_REG_WAVE_HW_ID1"),
    (24, "HW_REG_WAVE_HW_ID2"),
    (26, "HW_REG_WAVE_SCHED_MODE"),
    (29, "HW_REG_SHADER_CYCLES_LO"),
    (30, "HW_REG_SHADER_CYCLES_HI"),
    (31, "HW_REG_WAVE_DVGPR_ALLOC_LO"),
    (32, "HW_REG_WAVE_DVGPR_ALLOC_HI"),
];

fn hwregs(generation: Generation) -> &'static Names {
    match generation {
        Generation::Gfx7 => &HWREGS[..7],
        Generation::Gfx10 => HWREGS,
        Generation::Gfx12 => GFX12_HWREGS,
    }
}

fn print_hwreg(value: u64, target: Target) -> String {
    let id = HWREG_ID.get(value);
    let absent = matches!((id, target), (XNACK_MASK, Target::Gfx1030) | (SHADER_CYCLES, Target::Gfx1013))
        || id == HW_ID && target.generation() == Generation::Gfx10;
    let name =
        name_of(hwregs(target.generation()), id).filter(|_| !absent).map_or_else(|| id.to_string(), str::to_owned);
    match (HWREG_OFFSET.get(value), HWREG_LAST_BIT.get(value) + 1) {
        (0, 32) => format!("hwreg({name})"),
        (offset, width) => format!("hwreg({name}, {offset}, {width})"),
    }
}

fn parse_hwreg(cursor: &mut Cursor) -> Parsed<u64> {
    cursor.expect("hwreg")?;
    cursor.expect("(")?;
    // GFX12 also takes the older names, which lack `WAVE_`.
    let names = hwregs(cursor.dialect.generation());
    let older = names.iter().find(|(_, name)| cursor.eat(&name.replace("WAVE_", "")));
    let id = older.map_or_else(|| name_or_number(cursor, names, HWREG_ID), |&(id, _)| Ok(id))?;
    let (offset, width) = if cursor.eat(",") { (cursor.integer_in(0, 31)?, argument(cursor, 1, 32)?) } else { (0, 32) };
    cursor.expect(")")?;
    Ok(HWREG_ID.put(id) | HWREG_OFFSET.put(offset as u32) | HWREG_LAST_BIT.put(width - 1))
}

/// A comma and a number.
fn argument(cursor: &mut Cursor, least: u32, most: u32) -> Parsed<u32> {
    cursor.expect(",")?;
    Ok(cursor.integer_in(least.into(), most.into())? as u32)
}

const MESSAGE_ID: Field = bits(3, 0);
const MESSAGE_OPERATION: Field = bits(6, 4);
const MESSAGE_STREAM: Field = bits(9, 8);
const MSG_GS: u32 = 2;
const MSG_GS_DONE: u32 = 3;
const MSG_SYSMSG: u32 = 15;
const MESSAGES: &Names = &[
    (1, "MSG_INTERRUPT"),
    (MSG_GS, "MSG_GS"),
    (MSG_GS_DONE, "MSG_GS_DONE"),
    (4, "MSG_SAVEWAVE"),
    (5, "MSG_STALL_WAVE_GEN"),
    (6, "MSG_HALT_WAVES"),
    (7, "MSG_ORDERED_PS_DONE"),
    (8, "MSG_EARLY_PRIM_DEALLOC"),
    (9, "MSG_GS_ALLOC_REQ"),
    (10, "MSG_GET_DOORBELL"),
    (11, "MSG_GET_DDID"),
    (MSG_SYSMSG, "MSG_SYSMSG"),
];

const GFX7_MESSAGES: &Names = &[MESSAGES[0], MESSAGES[1], MESSAGES[2], (MSG_SYSMSG, "MSG_SYSMSG")];
const GFX12_MESSAGE_ID: Field = bits(7, 0);
const GFX12_MESSAGES: &Names = &[
    (1, "MSG_INTERRUPT"),
    (2, "MSG_HS_TESSFACTOR"),
    (3, "MSG_DEALLOC_VGPRS"),
    (9, "MSG_GS_ALLOC_REQ"),
    (0x80, "MSG_RTN_GET_DOORBELL"),
    (0x81, "MSG_RTN_GET_DDID"),
    (0x82, "MSG_RTN_GET_TMA"),
    (0x83, "MSG_RTN_GET_REALTIME"),
    (0x84, "MSG_RTN_SAVE_WAVE"),
    (0x85, "MSG_RTN_GET_TBA"),
    (0x86, "MSG_RTN_GET_TBA_TO_PC"),
    (0x87, "MSG_RTN_GET_SE_AID_ID"),
];

fn messages(generation: Generation) -> (&'static Names, Field) {
    match generation {
        Generation::Gfx7 => (GFX7_MESSAGES, MESSAGE_ID),
        Generation::Gfx10 => (MESSAGES, MESSAGE_ID),
        Generation::Gfx12 => (GFX12_MESSAGES, GFX12_MESSAGE_ID),
    }
}

fn operations(message: u32, generation: Generation) -> &'static Names {
    const GEOMETRY: &Names = &[(0, "GS_OP_NOP"), (1, "GS_OP_CUT"), (2, "GS_OP_EMIT"), (3, "GS_OP_EMIT_CUT")];
    const SYSTEM: &Names = &[
        (1, "SYSMSG_OP_ECC_ERR_INTERRUPT"),
        (2, "SYSMSG_OP_REG_RD"),
        (4, "SYSMSG_OP_TTRACE_PC"),
        (3, "SYSMSG_OP_HOST_TRAP_ACK"),
    ];
    match (message, generation) {
        (_, Generation::Gfx12) => &[],
        (MSG_GS, _) => &GEOMETRY[1..],
        (MSG_GS_DONE, _) => GEOMETRY,
        (MSG_SYSMSG, Generation::Gfx7) => SYSTEM,
        (MSG_SYSMSG, _) => &SYSTEM[..3],
        _ => &[],
    }
}

fn print_message(value: u64, generation: Generation) -> String {
    let (names, field) = messages(generation);
    let details = if generation == Generation::Gfx12 { 0 } else { value };
    let (id, operation, stream) = (field.get(value), MESSAGE_OPERATION.get(details), MESSAGE_STREAM.get(details));
    let has_stream = matches!(id, MSG_GS | MSG_GS_DONE) && operation != 0;
    let no_other_bits = value == field.put(id) | MESSAGE_OPERATION.put(operation) | MESSAGE_STREAM.put(stream);
    let operations = operations(id, generation);
    match (name_of(names, id), name_of(operations, operation)) {
        (Some(name), Some(operation)) if has_stream => format!("sendmsg({name}, {operation}, {stream})"),
        (Some(name), Some(operation)) if stream == 0 => format!("sendmsg({name}, {operation})"),
        (Some(name), None) if operations.is_empty() && operation == 0 && stream == 0 => format!("sendmsg({name})"),
        _ if no_other_bits => format!("sendmsg({id}, {operation}, {stream})"),
        _ => value.to_string(),
    }
}

fn parse_message(cursor: &mut Cursor) -> Parsed<u64> {
    cursor.expect("sendmsg")?;
    cursor.expect("(")?;
    let generation = cursor.dialect.generation();
    let (names, field) = messages(generation);
    let id = name_or_number(cursor, names, field)?;
    let operation =
        if cursor.eat(",") { name_or_number(cursor, operations(id, generation), MESSAGE_OPERATION)? } else { 0 };
    let stream = if cursor.peek() == "," { argument(cursor, 0, 3)? } else { 0 };
    cursor.expect(")")?;
    Ok(field.put(id) | MESSAGE_OPERATION.put(operation) | MESSAGE_STREAM.put(stream))
}

const DELAY_CAUSES: &Names = &[
    (0, "NO_DEP"),
    (1, "VALU_DEP_1"),
    (2, "VALU_DEP_2"),
    (3, "VALU_DEP_3"),
    (4, "VALU_DEP_4"),
    (5, "TRANS32_DEP_1"),
    (6, "TRANS32_DEP_2"),
    (7, "TRANS32_DEP_3"),
    (8, "FMA_ACCUM_CYCLE_1"),
    (9, "SALU_CYCLE_1"),
    (10, "SALU_CYCLE_2"),
    (11, "SALU_CYCLE_3"),
];
const DELAY_SKIPS: &Names = &[(0, "SAME"), (1, "NEXT"), (2, "SKIP_1"), (3, "SKIP_2"), (4, "SKIP_3"), (5, "SKIP_4")];
const DELAY_FIELDS: [(&str, Field, &Names); 3] = [
    ("instid0", bits(3, 0), DELAY_CAUSES),
    ("instskip", bits(6, 4), DELAY_SKIPS),
    ("instid1", bits(10, 7), DELAY_CAUSES),
];

fn print_delay(value: u64) -> String {
    let used = DELAY_FIELDS.iter().filter(|(_, field, _)| field.flag(value));
    let parts = used.map(|(name, field, names)| Some(format!("{name}({})", name_of(names, field.get(value))?)));
    match parts.collect::<Option<Vec<_>>>() {
        Some(parts) if parts.is_empty() => "0".to_owned(),
        Some(parts) => parts.join(" | "),
        None => format!("{value:#x}"),
    }
}

fn parse_delay(cursor: &mut Cursor) -> Parsed<u64> {
    let mut value = 0;
    loop {
        let Some(&(_, field, names)) = DELAY_FIELDS.iter().find(|(name, ..)| cursor.eat(name)) else {
            return Err(cursor.expected("instid0, instskip or instid1"));
        };
        cursor.expect("(")?;
        value |= field.put(name_or_number(cursor, names, field)?);
        cursor.expect(")")?;
        if !cursor.eat("|") {
            return Ok(value);
        }
    }
}

/// A counter at its greatest value is not waited for, and need not be written.
type Counter = (&'static str, Split);

fn wait_counters(generation: Generation) -> [Counter; 3] {
    let [vector, exports, others] = match generation {
        Generation::Gfx7 => [bits(3, 0).whole(), bits(6, 4).whole(), bits(11, 8).whole()],
        Generation::Gfx10 => [Split(bits(3, 0), bits(15, 14)), bits(6, 4).whole(), bits(13, 8).whole()],
        Generation::Gfx12 => [bits(15, 10).whole(), bits(2, 0).whole(), bits(9, 4).whole()],
    };
    [("vmcnt", vector), ("expcnt", exports), ("lgkmcnt", others)]
}

fn dependency_counters(target: Target) -> &'static [Counter] {
    const ALL: &[Counter] = &[
        ("depctr_hold_cnt", bit(7).whole()),
        ("depctr_sa_sdst", bit(0).whole()),
        ("depctr_va_vdst", bits(15, 12).whole()),
        ("depctr_va_sdst", bits(11, 9).whole()),
        ("depctr_va_ssrc", bit(8).whole()),
        ("depctr_va_vcc", bit(1).whole()),
        ("depctr_vm_vsrc", bits(4, 2).whole()),
    ];
    if target == Target::Gfx1013 { &ALL[1..] } else { ALL }
}

fn all_bits(counters: &[Counter]) -> u64 {
    counters.iter().map(|(_, field)| field.put(u32::MAX)).sum()
}

fn print_counters(value: u64, counters: &[Counter]) -> String {
    let waits = |field: &Split| field.get(value) != field.get(u64::MAX);
    let show_all = !counters.iter().any(|(_, field)| waits(field));
    let shown = counters.iter().filter(|(_, field)| show_all || waits(field));
    shown.map(|(name, field)| format!("{name}({})", field.get(value))).collect::<Vec<_>>().join(" ")
}

fn parse_counters(cursor: &mut Cursor, counters: &[Counter]) -> Parsed<u64> {
    let mut value = all_bits(counters);
    while !cursor.peek().is_empty() {
        let word = cursor.peek();
        let saturating = word.strip_suffix("_sat");
        let Some((_, field)) = counters.iter().find(|(name, _)| *name == saturating.unwrap_or(word)) else {
            return Err(cursor.expected(&format!("a counter, such as {}(0)", counters[0].0)));
        };
        cursor.advance();
        cursor.expect("(")?;
        let most = i64::from(field.get(u64::MAX));
        let count = cursor.integer_in(0, if saturating.is_some() { i64::MAX } else { most })?.min(most);
        cursor.expect(")")?;
        value = value & !field.put(u32::MAX) | field.put(count as u32);
        let _ = cursor.eat("&") || cursor.eat(",");
    }
    Ok(value)
}

/// The symbols of `s_version`, which the assembler predefines: versions, and then flags.
pub(crate) const VERSION_SYMBOLS: &Names = &[
    (0, "UC_VERSION_GFX7"),
    (4, "UC_VERSION_GFX10"),
    (6, "UC_VERSION_GFX11"),
    (9, "UC_VERSION_GFX12"),
    (0x2000, "UC_VERSION_W64_BIT"),
    (0x4000, "UC_VERSION_W32_BIT"),
    (0x8000, "UC_VERSION_MDP_BIT"),
];

fn print_version(value: u16) -> String {
    let (value, version) = (u32::from(value), u32::from(value & 0xff));
    let flags = VERSION_SYMBOLS.iter().filter(|(flag, _)| *flag > 0xff && value & flag != 0);
    if flags.clone().fold(version, |known, (flag, _)| known | flag) != value {
        return format!("{value:#x}");
    }
    let name = name_of(VERSION_SYMBOLS, version).map_or_else(|| version.to_string(), str::to_owned);
    flags.fold(
        name,
        |text, (_, flag)| if text.contains('|') { format!("({text})|{flag}") } else { format!("{text}|{flag}") },
    )
}

/// `swizzle(MODE, ...)`, or a number.
pub(crate) struct Swizzle<'a>(pub &'a mut u16);

const QUAD_PERM: u64 = 0x8000;
const ROTATE: u64 = 0xc000;
const FFT: u64 = 0xe000;
/// A lane reads lane `(n & AND | OR) ^ XOR` of its 32.
const AND: Field = bits(4, 0);
const OR: Field = bits(9, 5);
const XOR: Field = bits(14, 10);
const ROTATE_DIRECTION: Field = bit(10);
const ROTATE_AMOUNT: Field = OR;
const FFT_MASK: Field = AND;
const LANE_MASK: u32 = 31;

impl Piece for Swizzle<'_> {
    fn print(&self, dialect: Dialect) -> String {
        let value = u64::from(*self.0);
        let (and, or, xor) = (AND.get(value), OR.get(value), XOR.get(value));
        let (only_xor, group) = (and == LANE_MASK && or == 0, LANE_MASK - and + 1);
        let arguments = match value {
            ROTATE.. if dialect.generation() == Generation::Gfx7 => return value.to_string(),
            FFT.. => format!("FFT,{}", FFT_MASK.get(value)),
            ROTATE.. => format!("ROTATE,{},{}", ROTATE_DIRECTION.get(value), ROTATE_AMOUNT.get(value)),
            _ if value & !0xff == QUAD_PERM => {
                format!("QUAD_PERM,{},{},{},{}", value & 3, value >> 2 & 3, value >> 4 & 3, value >> 6 & 3)
            }
            QUAD_PERM.. => return value.to_string(),
            _ if only_xor && xor.is_power_of_two() => format!("SWAP,{xor}"),
            _ if only_xor && xor > 0 && (xor + 1).is_power_of_two() => format!("REVERSE,{}", xor + 1),
            _ if group > 1 && group.is_power_of_two() && or < group && xor == 0 => format!("BROADCAST,{group},{or}"),
            _ => {
                let (from_zeros, from_ones) = (or ^ xor, (and | or) ^ xor);
                let letter =
                    |bit: u32| ['0', 'p', 'i', '1'][((from_zeros >> bit & 1) * 2 + (from_ones >> bit & 1)) as usize];
                format!("BITMASK_PERM,\"{}\"", (0..5).rev().map(letter).collect::<String>())
            }
        };
        format!("swizzle({arguments})")
    }

    fn parse(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        if !cursor.eat("swizzle") {
            *self.0 = cursor.integer_in(0, u16::MAX.into())? as u16;
            return Ok(());
        }
        cursor.expect("(")?;
        let unknown = cursor.expected("QUAD_PERM, BITMASK_PERM, BROADCAST, SWAP, REVERSE, ROTATE or FFT");
        let value = match cursor.advance() {
            "FFT" => FFT | FFT_MASK.put(argument(cursor, 0, LANE_MASK)?),
            "ROTATE" => {
                ROTATE
                    | ROTATE_DIRECTION.put(argument(cursor, 0, 1)?)
                    | ROTATE_AMOUNT.put(argument(cursor, 0, LANE_MASK)?)
            }
            "QUAD_PERM" => {
                (0..4).try_fold(QUAD_PERM, |value, n| Ok(value | u64::from(argument(cursor, 0, 3)?) << (2 * n)))?
            }
            "SWAP" => AND.put(LANE_MASK) | XOR.put(group_size(cursor, 1, 16)?),
            "REVERSE" => AND.put(LANE_MASK) | XOR.put(group_size(cursor, 2, 32)? - 1),
            "BROADCAST" => {
                let group = group_size(cursor, 2, 32)?;
                AND.put(LANE_MASK + 1 - group) | OR.put(argument(cursor, 0, group - 1)?)
            }
            "BITMASK_PERM" => bitmask(cursor)?,
            _ => return Err(unknown),
        };
        *self.0 = value as u16;
        cursor.expect(")")
    }
}

fn group_size(cursor: &mut Cursor, least: u32, most: u32) -> Parsed<u32> {
    let size = argument(cursor, least, most)?;
    if size.is_power_of_two() {
        Ok(size)
    } else {
        Err(cursor.error_at_previous("the group size must be a power of two"))
    }
}

fn bitmask(cursor: &mut Cursor) -> Parsed<u64> {
    cursor.expect(",")?;
    let malformed = cursor.expected("five of 0, 1, p and i in quotes");
    let letters = cursor.advance().trim_matches('"');
    let value = letters.chars().try_fold(0, |value, letter| match letter {
        '0' => Some(value << 1),
        '1' => Some(value << 1 | OR.put(true)),
        'p' => Some(value << 1 | AND.put(true)),
        'i' => Some(value << 1 | AND.put(true) | XOR.put(true)),
        _ => None,
    });
    value.filter(|_| letters.len() == 5).ok_or(malformed)
}
