//! The lifter and the interpreter share the table's meanings, so a wrong one would pass their comparison. Here each is
//! read again from the mnemonic, which LLVM vouches for.

use rdna_recomp_decoder::{AtomicOp, Condition, Half, ImageAction, Info, MemoryAction, Target};

/// Every row, with the words of its mnemonic.
fn rows() -> impl Iterator<Item = (&'static Info, Vec<&'static str>)> {
    Target::ALL.into_iter().flat_map(Target::rows).map(|info| (info, info.mnemonic.split('_').collect()))
}

fn assert_none(wrong: Vec<String>, checked: usize, least: usize) {
    assert!(wrong.is_empty() && checked >= least, "of {checked}: {wrong:#?}");
}

#[test]
fn a_compare_has_the_condition_and_the_type_of_its_name() {
    use Condition::*;
    let (mut wrong, mut checked) = (Vec::new(), 0);
    for (info, words) in rows() {
        let [_, "cmp" | "cmpx" | "cmps" | "cmpsx" | "cmpk", test, ty] = words[..] else { continue };
        let condition = match test {
            "f" => Never,
            "lt" => Lt,
            "eq" => Eq,
            "le" => Le,
            "gt" => Gt,
            "lg" | "ne" => Ne,
            "ge" => Ge,
            "o" => Ordered,
            "u" => Unordered,
            "nge" => NotGe,
            "nlg" => NotNe,
            "ngt" => NotGt,
            "nle" => NotLe,
            "neq" => NotEq,
            "nlt" => NotLt,
            "t" | "tru" => Always,
            "class" => Class,
            _ => panic!("{}", info.mnemonic),
        };
        let has_type = format!("{:?}", info.src[0]).eq_ignore_ascii_case(ty);
        if info.condition() != Some(condition) || !has_type || info.writes_exec != words[1].ends_with('x') {
            wrong.push(format!("{}: {:?} of {:?}", info.mnemonic, info.condition(), info.src[0]));
        }
        checked += 1;
    }
    assert_none(wrong, checked, 600);
}

#[test]
fn an_access_has_the_size_and_the_sign_of_its_name() {
    let (mut wrong, mut checked) = (Vec::new(), 0);
    for (info, words) in rows() {
        let Some(access) = info.access().filter(|access| !matches!(access.action, MemoryAction::Atomic(_))) else {
            continue;
        };
        let size = words.iter().find_map(|word| match *word {
            "ubyte" | "byte" | "u8" | "b8" => Some((1, false)),
            "sbyte" | "i8" => Some((1, true)),
            "ushort" | "short" | "u16" | "b16" => Some((2, false)),
            "sshort" | "i16" => Some((2, true)),
            "dword" => Some((4, false)),
            "x" | "xy" | "xyz" | "xyzw" => {
                Some((if words.contains(&"d16") { 2 } else { 4 } * word.len() as u32, false))
            }
            _ => match word.strip_prefix("dwordx") {
                Some(count) => Some((4 * count.parse::<u32>().ok()?, false)),
                None => Some((word.strip_prefix('b')?.parse::<u32>().ok()? / 8, false)),
            },
        });
        // Blocks and transposing loads say nothing of their size.
        let Some(size) = size.filter(|_| !words.contains(&"tr")) else { continue };
        let has = |wanted: &str| words.contains(&wanted);
        let is_load = words.iter().any(|word| word.starts_with("load") || word.starts_with("read"));
        let is_right = (u32::from(access.bytes), access.signed) == size
            && is_load == (access.action == MemoryAction::Load)
            && access.formatted == has("format")
            && access.add_lane == has("addtid")
            && (access.d16 == Some(Half::High)) == has("hi");
        wrong.extend((!is_right).then(|| format!("{}: {access:?}", info.mnemonic)));
        checked += 1;
    }
    assert_none(wrong, checked, 500);
}

#[test]
fn an_atomic_has_the_operation_of_its_name() {
    use AtomicOp::*;
    let (mut wrong, mut checked) = (Vec::new(), 0);
    for (info, words) in rows() {
        let (op, bytes) = match (info.access(), info.image().map(|image| image.action)) {
            (_, Some(ImageAction::Atomic(op))) => (op, None),
            (Some(access), _) => match access.action {
                MemoryAction::Atomic(op) => (op, Some(access.bytes)),
                _ => continue,
            },
            _ => continue,
        };
        let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(word));
        let starts = |wanted: &[&str]| words.iter().any(|word| wanted.iter().any(|start| word.starts_with(start)));
        let (is_float, is_signed) = (has(&["f32", "f64", "flt"]), has(&["i32", "i64", "int"]));
        let by_type = |[float, signed, unsigned]: [AtomicOp; 3]| match (is_float, is_signed) {
            (true, _) => float,
            (_, true) => signed,
            _ => unsigned,
        };
        let named = [
            (has(&["pk"]), if has(&["bf16"]) { PackedAddBf16 } else { PackedAddF16 }),
            (has(&["ordered"]), OrderedAdd),
            (has(&["cond"]), ConditionalSub),
            (has(&["csub", "clamp"]), ClampedSub),
            (starts(&["condxchg"]), ConditionalSwap),
            (has(&["fcmpswap"]), FCompareSwap),
            (has(&["cmpswap", "cmpst", "cmpstore"]), by_type([FCompareSwap, CompareSwap, CompareSwap])),
            (starts(&["swap", "wrxchg", "storexchg", "write"]), Swap),
            (has(&["add"]), by_type([FAdd, Add, Add])),
            (has(&["min"]), by_type([FMin, SMin, UMin])),
            (has(&["max"]), by_type([FMax, SMax, UMax])),
        ];
        let plain = [
            ("sub", Sub),
            ("rsub", ReverseSub),
            ("smin", SMin),
            ("umin", UMin),
            ("smax", SMax),
            ("umax", UMax),
            ("fmin", FMin),
            ("fmax", FMax),
            ("and", And),
            ("or", Or),
            ("xor", Xor),
            ("inc", Inc),
            ("dec", Dec),
            ("mskor", MaskOr),
            ("wrap", Wrap),
        ];
        let mut all = named.into_iter().chain(plain.map(|(word, op)| (has(&[word]), op)));
        let expected = all.find_map(|(applies, op)| applies.then_some(op));
        let is_wide = has(&["x2", "b64", "u64", "i64", "f64"]);
        if expected != Some(op) || bytes.is_some_and(|bytes| (bytes == 8) != is_wide) {
            wrong.push(format!("{}: {op:?} of {bytes:?}", info.mnemonic));
        }
        checked += 1;
    }
    assert_none(wrong, checked, 600);
}
