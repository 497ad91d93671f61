//! Random accesses through random descriptors and pointers, free of races.
//!
//! Every lane reads `source`. Then one lane alone reads and writes `target` and LDS.

use std::fmt::Write;

use fastrand::Rng;
use rdna_recomp::resources::Format;

const LANES: u32 = 12;
/// Both regions fill a page, so that they end where the device's memory does.
const REGION_DWORDS: u32 = 4096;
const FILLED_DWORDS: u32 = 256;
const SOURCE: u64 = 0x2_0000_0000;
const TARGET: u64 = 0x2_0010_0000;
/// No float of any width in such bits is a NaN, whose payload would not be promised.
const NO_NANS: u32 = 0xdef7_bdef;
/// Far outside any region, whatever they are multiplied by.
const FAR: [u32; 4] = [0x1000_0000, 0x8000_0000, 0x7fff_fff0, 0xffff_fff0];

/// Each with the bytes that it moves.
const LOADS: &[(&str, u32)] = &[
    ("ubyte", 1),
    ("sbyte", 1),
    ("ubyte_d16_hi", 1),
    ("ushort", 2),
    ("sshort", 2),
    ("short_d16", 2),
    ("dword", 4),
    ("dwordx2", 8),
    ("dwordx3", 12),
    ("dwordx4", 16),
];
const STORES: &[(&str, u32)] = &[
    ("byte", 1),
    ("byte_d16_hi", 1),
    ("short", 2),
    ("short_d16_hi", 2),
    ("dword", 4),
    ("dwordx2", 8),
    ("dwordx3", 12),
    ("dwordx4", 16),
];
const ATOMICS: &[&str] =
    &["swap", "cmpswap", "add", "sub", "smin", "umax", "and", "xor", "inc", "dec", "fmin", "fmax", "fcmpswap"];
const LDS_READS: &[(&str, u32)] =
    &[("i8", 1), ("u8_d16_hi", 1), ("u16", 2), ("b32", 4), ("b64", 8), ("b96", 12), ("b128", 16)];
const LDS_WRITES: &[(&str, u32)] = &[("b8", 1), ("b16", 2), ("b32", 4), ("b64", 8), ("b96", 12), ("b128", 16)];
const LDS_ATOMICS: &[(&str, u32)] =
    &[("add_rtn_u32", 4), ("dec_rtn_u32", 4), ("max_rtn_f32", 4), ("min_rtn_i64", 8), ("inc_rtn_u64", 8)];

struct Generator {
    random: Rng,
    overruns: bool,
    text: String,
    next_vgpr: u32,
    next_sgpr: u32,
}

/// A V# or a pointer in SGPRs. Its base, its stride and all offsets from it are multiples of `unit`.
#[derive(Clone, Copy)]
struct Place {
    sgpr: u32,
    unit: u32,
    is_written: bool,
    /// Whether the range check catches every far index, and every far offset. Other sums wrap in unknown ways.
    bounded: [bool; 2],
    is_swizzled: bool,
}

/// With `overruns`, a V# may reach past the end of its region.
pub fn program(seed: u64, overruns: bool) -> String {
    let mut generator =
        Generator { random: Rng::with_seed(seed), overruns, text: String::new(), next_vgpr: 2, next_sgpr: 8 };
    generator.all();
    generator.text
}

fn registers(file: char, first: u32, count: u32) -> String {
    if count == 1 { format!("{file}{first}") } else { format!("{file}[{first}:{}]", first + count - 1) }
}

impl Generator {
    fn line(&mut self, line: impl AsRef<str>) {
        let _ = writeln!(self.text, "{}", line.as_ref());
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.random.u32(..count) == 0
    }

    fn list(&mut self, count: u32, mut value: impl FnMut(&mut Self) -> u32) -> String {
        (0..count).map(|_| format!("{:#x} ", value(self))).collect()
    }

    fn all(&mut self) {
        self.line(format!(";! threads {LANES}\n;! lds 512"));
        // A region's bytes lie at both of its ends.
        for name in ["source", "target"] {
            let [start, end] = [0; 2].map(|_| self.list(FILLED_DWORDS, |this| this.random.u32(..) & NO_NANS));
            self.line(format!(";! memory {name} = {start} 0*{} {end}", REGION_DWORDS - 2 * FILLED_DWORDS));
        }
        self.accesses(SOURCE, 2);
        let lane = self.random.u32(..LANES);
        self.line(format!("s_mov_b32 exec_lo, {}", 1 << lane));
        match self.one_in(5) {
            true => self.lds(),
            false => self.accesses(TARGET, 3),
        }
        self.line(format!(";! out {} = ?*{}", registers('v', 2, self.next_vgpr - 2), self.next_vgpr - 2));
    }

    fn accesses(&mut self, region: u64, count: u32) {
        let unit = self.pick(&[1, 2, 4, 4, 8, 16, 16]);
        let start = if self.one_in(6) && self.overruns { 4 * REGION_DWORDS - 64 } else { self.pick(&[0, 0, 256]) };
        let base = region + u64::from(start + if self.one_in(2) { 0 } else { self.random.u32(..48) / unit * unit });
        let is_pointer = self.one_in(5);
        let mut place =
            Place { sgpr: 0, unit, is_written: region == TARGET, bounded: [false, true], is_swizzled: false };
        let words =
            if is_pointer { [base as u32, (base >> 32) as u32, 0, 0] } else { self.descriptor(base, &mut place) };
        place.sgpr = self.sgprs(&words);
        for _ in 0..count {
            match (is_pointer, !place.is_written && self.one_in(5)) {
                (_, true) => self.scalar(place, if is_pointer { "s_load" } else { "s_buffer_load" }),
                (true, _) => self.global(place),
                (false, _) => self.buffer(place),
            }
        }
    }

    fn descriptor(&mut self, base: u64, place: &mut Place) -> [u32; 4] {
        place.is_swizzled = place.unit >= 4 && self.one_in(6);
        let stride = if self.one_in(5) { 0 } else { self.random.u32(1..40).next_multiple_of(place.unit) };
        let mode = self.pick(&[0, 1, 1, 2, 3, 3]);
        let records = match (self.one_in(12), mode) {
            (true, _) => 0,
            (_, 3) => self.random.u32(1..96).next_multiple_of(self.pick(&[1, 4, 16])),
            _ => self.random.u32(1..8),
        };
        let as_structured = mode == 0 || (mode == 3 && place.is_swizzled && stride != 0);
        place.bounded = [as_structured || mode == 1, as_structured || mode == 3];
        let format = if self.one_in(20) { self.pick(&[0, 78, 127]) } else { self.format(place.unit) };
        let selectors = if self.one_in(3) { self.random.u32(..1 << 12) } else { 0xfac };
        let (index_stride, adds_lane, kind) = (self.random.u32(..4), self.one_in(8), self.one_in(40));
        let flags = index_stride << 21 | u32::from(adds_lane) << 23 | 1 << 24 | mode << 28 | u32::from(kind) << 31;
        let second = (base >> 32) as u32 | stride << 16 | u32::from(place.is_swizzled) << 31;
        [base as u32, second, records, selectors | format << 12 | flags]
    }

    /// A format whose elements are aligned at multiples of `unit`.
    fn format(&mut self, unit: u32) -> u32 {
        let fits = |&number: &u16| Format(number).layout().is_some_and(|layout| layout.bytes().min(4) <= unit);
        self.pick(&(1..=77).filter(fits).collect::<Vec<_>>()).into()
    }

    fn sgprs(&mut self, words: &[u32]) -> u32 {
        let first = self.next_sgpr;
        self.next_sgpr += 4;
        let values: String = words.iter().map(|word| format!("{word:#x} ")).collect();
        self.line(format!(";! in {} = {values}", registers('s', first, words.len() as u32)));
        first
    }

    fn vgprs(&mut self, count: u32, value: impl FnMut(&mut Self) -> u32) -> String {
        let name = registers('v', self.next_vgpr, count);
        self.next_vgpr += count;
        let values = self.list(count * LANES, value);
        self.line(format!(";! in {name} = {values}"));
        name
    }

    fn data(&mut self, bytes: u32) -> String {
        self.vgprs(bytes.div_ceil(4), |this| this.random.u32(..) & NO_NANS)
    }

    /// A VGPR of multiples of `unit`, of which the recompiler may be able to prove the alignment or a bound.
    fn offset(&mut self, most: u32, unit: u32, may_be_far: bool) -> String {
        let most = self.pick(&[most / 4, most]);
        let name = self.vgprs(1, |this| match may_be_far && this.one_in(10) {
            true => this.pick(&FAR),
            false => this.random.u32(..=most) / unit * unit,
        });
        let mask = self.pick(&[u32::MAX, !(unit - 1), !(unit - 1), 0xff & !(unit - 1)]);
        self.line(format!("v_and_b32 {name}, {mask:#x}, {name}"));
        name
    }

    fn constant(&mut self, unit: u32) -> u32 {
        if self.one_in(2) { 0 } else { self.random.u32(..24) / unit * unit }
    }

    /// An unformatted operation, its data, and for an atomic the VGPRs of its result.
    fn operation(&mut self, place: Place) -> (String, String, Option<String>) {
        if place.is_written && place.unit >= 4 && self.one_in(4) {
            let (name, is_wide) = (self.pick(ATOMICS), place.unit >= 8 && !place.is_swizzled && self.one_in(2));
            let (dwords, first) = (1 + u32::from(is_wide), self.next_vgpr);
            let data = self.data(4 * dwords * if name.ends_with("cmpswap") { 2 } else { 1 });
            let suffix = if is_wide { "_x2" } else { "" };
            return (format!("atomic_{name}{suffix}"), data, Some(registers('v', first, dwords)));
        }
        let (verb, forms) = if place.is_written && !self.one_in(3) { ("store", STORES) } else { ("load", LOADS) };
        let (name, bytes) = self.pick(forms);
        (format!("{verb}_{name}"), self.data(bytes), None)
    }

    fn buffer(&mut self, place: Place) {
        let (mut prefix, mut modifiers) = ("", String::new());
        let (operation, data, returned) = if self.one_in(3) {
            let verb = if place.is_written && !self.one_in(3) { "store" } else { "load" };
            let (count, half) = (self.random.u32(1..=4), self.one_in(5));
            if self.one_in(3) {
                (prefix, modifiers) = ("t", format!(" format:{}", self.format(place.unit)));
            }
            let name = format!("{verb}_format_{}{}", if half { "d16_" } else { "" }, &"xyzw"[..count as usize]);
            (name, self.data(count * if half { 2 } else { 4 }), None)
        } else {
            self.operation(place)
        };
        let first = self.next_vgpr;
        if self.one_in(2) {
            self.offset(8, 1, place.bounded[0]);
            modifiers += " idxen";
        }
        if self.one_in(2) {
            self.offset(64, place.unit, place.bounded[1]);
            modifiers += " offen";
        }
        let address =
            if first == self.next_vgpr { "off".into() } else { registers('v', first, self.next_vgpr - first) };
        let scalar = self.constant(place.unit);
        let scalar = match self.random.u32(..4) {
            0 => format!("s{}", self.sgprs(&[scalar])),
            1 => scalar.to_string(),
            _ => "0".into(),
        };
        let (descriptor, offset) = (registers('s', place.sgpr, 4), self.constant(place.unit));
        let glc = if returned.is_some() { " glc" } else { "" };
        self.line(format!(
            "{prefix}buffer_{operation} {data}, {address}, {descriptor}, {scalar}{modifiers} offset:{offset}{glc}"
        ));
    }

    /// Nothing straddles the end of a region: the page table allows or refuses an access as a whole.
    fn global(&mut self, place: Place) {
        let (operation, data, returned) = self.operation(place);
        let (address, base) = (self.offset(0, place.unit, true), registers('s', place.sgpr, 2));
        self.line(match returned {
            Some(result) => format!("global_{operation} {result}, {address}, {data}, {base} glc"),
            None if operation.starts_with("load") => format!("global_{operation} {data}, {address}, {base}"),
            None => format!("global_{operation} {address}, {data}, {base}"),
        });
    }

    fn scalar(&mut self, place: Place, verb: &str) {
        let base = registers('s', place.sgpr, if verb == "s_load" { 2 } else { 4 });
        let (dwords, distance) = (self.pick(&[1, 2, 4]), if verb == "s_load" { 0 } else { self.random.u32(..64) });
        let offset = if self.one_in(2) { format!("s{}", self.sgprs(&[distance])) } else { distance.to_string() };
        let (first, suffix) = (self.sgprs(&[0]), if dwords == 1 { String::new() } else { format!("x{dwords}") });
        let result = registers('s', first, dwords);
        self.line(format!("{verb}_dword{suffix} {result}, {base}, {offset}\n;! out {result} = ?*{dwords}"));
    }

    /// Accesses near the end of LDS, then all of the bytes there.
    fn lds(&mut self) {
        const START: u32 = 512 - 48;
        let filler = self.data(16);
        self.line("v_mov_b32 v1, 0");
        (START..512).step_by(16).for_each(|offset| self.line(format!("ds_write_b128 v1, {filler} offset:{offset}")));
        for _ in 0..4 {
            let kind = self.random.usize(..3);
            let (name, bytes) = self.pick([LDS_READS, LDS_WRITES, LDS_ATOMICS][kind]);
            let unit = if kind == 2 { bytes } else { self.pick(&[1, 2, 4, 16]) };
            let (address, data) = (self.offset(64, unit, true), self.data(bytes));
            // The lowest far offset is -16.
            let offset = START + 16;
            self.line(match kind {
                0 => format!("ds_read_{name} {data}, {address} offset:{offset}"),
                1 => format!("ds_write_{name} {address}, {data} offset:{offset}"),
                _ => format!("ds_{name} {data}, {address}, {data} offset:{offset}"),
            });
        }
        for offset in (START..512).step_by(16) {
            let data = self.data(16);
            self.line(format!("ds_read_b128 {data}, v1 offset:{offset}"));
        }
    }
}
