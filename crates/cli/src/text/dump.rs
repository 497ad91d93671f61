//! Rows that start with an address: the output of `xxd`, `hexdump`, `od` and debuggers.

use anyhow::{Result, bail, ensure};

use super::{MAX_CODE_BYTES, is_hex, likelier, without_0x, written_bytes};

struct Row<'a> {
    line: usize,
    address: &'a str,
    groups: Vec<&'a str>,
    /// A `*` came before it: the row before repeats up to here.
    after_repeats: bool,
}

/// The bytes of a dump, or `None` if the text does not start like one.
pub fn read(text: &str) -> Result<Option<Vec<u8>>> {
    let is_content = |line: &str| !line.is_empty() && !line.starts_with([';', '#']) && !line.starts_with("//");
    let mut lines = text.lines().map(str::trim).zip(1..).filter(|(line, _)| is_content(line)).peekable();
    if !lines.peek().is_some_and(|(line, _)| starts_dump(line)) {
        return Ok(None);
    }
    let (mut rows, mut after_repeats) = (Vec::new(), false);
    for (text, line) in lines {
        if text == "*" {
            after_repeats = true;
            continue;
        }
        let Some((address, rest)) = split_address(text) else {
            bail!("line {line}: expected an address and then bytes")
        };
        let groups = groups(rest);
        ensure!(rest.is_empty() || !groups.is_empty(), "line {line}: expected bytes after the address");
        rows.push(Row { line, address, groups, after_repeats: std::mem::take(&mut after_repeats) });
    }
    // `od` counts in octal unless told otherwise.
    let join = |as_numbers| join(&rows, 16, as_numbers).or_else(|error| join(&rows, 8, as_numbers).map_err(|_| error));
    let (numbers, in_order) = (join(true)?, join(false)?);
    let has_dwords = rows[0].groups.first().is_some_and(|group| group.len() >= 8);
    Ok(Some(if has_dwords { likelier(numbers, in_order) } else { likelier(in_order, numbers) }))
}

/// With no colon, only its width and its value of 0 tell an address from data.
fn starts_dump(line: &str) -> bool {
    let Some((address, rest)) = split_address(line) else { return false };
    let has_colon = line[..line.len() - rest.len()].contains(':');
    let is_zero = address.len() >= 6 && address.bytes().all(|digit| digit == b'0');
    groups(rest).first().is_some_and(|group| has_colon || is_zero && group.len() != address.len())
}

fn split_address(line: &str) -> Option<(&str, &str)> {
    let line = without_0x(line).unwrap_or(line);
    let (address, rest) = line.split_at(line.find([' ', ':']).unwrap_or(line.len()));
    // gdb names the symbol before the colon.
    let rest = if rest.starts_with(" <") { rest.split_once(">:")?.1 } else { rest.trim_start_matches(':') };
    is_hex(address).then_some((address, rest.trim()))
}

/// The groups of digits in a row, up to its comment, its disassembly or its column of characters.
fn groups(row: &str) -> Vec<&str> {
    let (mut groups, mut shown) = (Vec::new(), Vec::new());
    let mut rest = row;
    loop {
        let (word, after) = rest.split_at(rest.find([' ', ',']).unwrap_or(rest.len()));
        let digits = without_0x(word).unwrap_or(word);
        if !is_hex(digits) || !digits.len().is_multiple_of(2) {
            return groups;
        }
        groups.push(digits);
        shown.extend(written_bytes(digits).map(|byte| if (b' '..=b'~').contains(&byte) { byte } else { b'.' }));
        rest = after.trim_start_matches([' ', ',']);
        // The characters may themselves look like digits.
        if after.starts_with("  ") && rest.len() <= shown.len() && same_characters(rest.as_bytes(), &shown) {
            return groups;
        }
    }
}

/// In any order, because the order of the bytes in a group is not known yet.
fn same_characters(a: &[u8], b: &[u8]) -> bool {
    let census = |text: &[u8]| {
        let mut counts = [0_usize; 256];
        text.iter().filter(|&&byte| byte != b' ').for_each(|&byte| counts[usize::from(byte)] += 1);
        counts
    };
    census(a) == census(b)
}

fn join(rows: &[Row], radix: u32, as_numbers: bool) -> Result<Vec<u8>> {
    let (mut code, mut last, mut first) = (Vec::new(), Vec::new(), None);
    for row in rows {
        let Ok(address) = u64::from_str_radix(row.address, radix) else {
            bail!("line {}: the address is too large", row.line)
        };
        let offset = address.wrapping_sub(*first.get_or_insert(address));
        if row.after_repeats {
            ensure!(
                offset <= MAX_CODE_BYTES,
                "line {}: the repeats before it go past the limit of {} MiB",
                row.line,
                MAX_CODE_BYTES >> 20
            );
            code.extend(last.iter().cycle().take((offset as usize).saturating_sub(code.len())));
        }
        // A last row of only an address gives the length, which may end inside a group.
        if row.groups.is_empty() && (code.len() as u64).wrapping_sub(offset) < 8 {
            code.truncate(offset as usize);
        }
        let expected = address.wrapping_sub(offset).wrapping_add(code.len() as u64);
        ensure!(
            address == expected,
            "line {}: the address is {address:#x}, but the rows before end at {expected:#x}",
            row.line
        );
        last.clear();
        for group in &row.groups {
            if as_numbers { last.extend(written_bytes(group).rev()) } else { last.extend(written_bytes(group)) }
        }
        code.extend(&last);
    }
    Ok(code)
}
