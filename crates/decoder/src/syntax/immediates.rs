//! Sixteen-bit immediates that pack several fields: those of SOPK and SOPP, and `ds_swizzle_b32`'s.

use super::{Dialect, Piece};
use crate::asm::cursor::{Cursor, Parsed};
use crate::layout::{Field, Split, bit, bits};
use crate::{Immediate, Target};

pub(crate) struct ScalarImmediate {
    pub kind: Immediate,
    pub value: u16,
}

impl Piece for ScalarImmediate {
    fn print(&self, dialect: Dialect) -> String {
        let value = self.value;
        match self.kind {
            Immediate::HwReg => print_hwreg(value.into(), dialect.target),
            Immediate::Message => print_message(value.into()),
            Immediate::WaitCounts => print_counters(value.into(), &WAIT_COUNTERS),
            Immediate::Dependencies => {
                let counters = dependency_counters(dialect.target);
                if u64::from(value) & !all_bits(counters) == 0 {
                    print_counters(value.into(), counters)
                } else {
                    format!("{value:#x}")
                }
            }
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
            Immediate::HwReg if is_call => parse_hwreg(cursor)? as u16,
            Immediate::Message if is_call => parse_message(cursor)? as u16,
            Immediate::WaitCounts if is_call => parse_counters(cursor, &WAIT_COUNTERS)? as u16,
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
const XNACK_MASK: u32 = 22;
const SHADER_CYCLES: u32 = 29;
const HWREGS: &Names = &[
    (1, "HW_REG_MODE"),
    (2, "HW_REG_STATUS"),
    (3, "HW_REG_TRAPSTS"),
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

fn print_hwreg(value: u64, target: Target) -> String {
    let id = HWREG_ID.get(value);
    let absent = matches!((id, target), (XNACK_MASK, Target::Gfx1030) | (SHADER_CYCLES, Target::Gfx1013));
    let name = name_of(HWREGS, id).filter(|_| !absent).map_or_else(|| id.to_string(), str::to_owned);
    match (HWREG_OFFSET.get(value), HWREG_LAST_BIT.get(value) + 1) {
        (0, 32) => format!("hwreg({name})"),
        (offset, width) => format!("hwreg({name}, {offset}, {width})"),
    }
}

fn parse_hwreg(cursor: &mut Cursor) -> Parsed<u64> {
    cursor.expect("hwreg")?;
    cursor.expect("(")?;
    let id = name_or_number(cursor, HWREGS, HWREG_ID)?;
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

fn operations(message: u32) -> &'static Names {
    const GEOMETRY: &Names = &[(0, "GS_OP_NOP"), (1, "GS_OP_CUT"), (2, "GS_OP_EMIT"), (3, "GS_OP_EMIT_CUT")];
    match message {
        MSG_GS => &GEOMETRY[1..],
        MSG_GS_DONE => GEOMETRY,
        MSG_SYSMSG => &[(1, "SYSMSG_OP_ECC_ERR_INTERRUPT"), (2, "SYSMSG_OP_REG_RD"), (4, "SYSMSG_OP_TTRACE_PC")],
        _ => &[],
    }
}

fn print_message(value: u64) -> String {
    let (id, operation, stream) = (MESSAGE_ID.get(value), MESSAGE_OPERATION.get(value), MESSAGE_STREAM.get(value));
    let has_stream = matches!(id, MSG_GS | MSG_GS_DONE) && operation != 0;
    let no_other_bits = value == MESSAGE_ID.put(id) | MESSAGE_OPERATION.put(operation) | MESSAGE_STREAM.put(stream);
    match (name_of(MESSAGES, id), name_of(operations(id), operation)) {
        (Some(name), Some(operation)) if has_stream => format!("sendmsg({name}, {operation}, {stream})"),
        (Some(name), Some(operation)) if stream == 0 => format!("sendmsg({name}, {operation})"),
        (Some(name), None) if operations(id).is_empty() && operation == 0 && stream == 0 => format!("sendmsg({name})"),
        _ if no_other_bits => format!("sendmsg({id}, {operation}, {stream})"),
        _ => value.to_string(),
    }
}

fn parse_message(cursor: &mut Cursor) -> Parsed<u64> {
    cursor.expect("sendmsg")?;
    cursor.expect("(")?;
    let id = name_or_number(cursor, MESSAGES, MESSAGE_ID)?;
    let operation = if cursor.eat(",") { name_or_number(cursor, operations(id), MESSAGE_OPERATION)? } else { 0 };
    let stream = if cursor.peek() == "," { argument(cursor, 0, 3)? } else { 0 };
    cursor.expect(")")?;
    Ok(MESSAGE_ID.put(id) | MESSAGE_OPERATION.put(operation) | MESSAGE_STREAM.put(stream))
}

/// A counter at its greatest value is not waited for, and need not be written.
type Counter = (&'static str, Split);

const WAIT_COUNTERS: [Counter; 3] =
    [("vmcnt", Split(bits(3, 0), bits(15, 14))), ("expcnt", bits(6, 4).whole()), ("lgkmcnt", bits(13, 8).whole())];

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
    fn print(&self, _: Dialect) -> String {
        let value = u64::from(*self.0);
        let (and, or, xor) = (AND.get(value), OR.get(value), XOR.get(value));
        let (only_xor, group) = (and == LANE_MASK && or == 0, LANE_MASK - and + 1);
        let arguments = match value {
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
