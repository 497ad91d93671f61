//! Lists of bytes or words: bare, or as an array in C, Rust, Python or JSON.

use anyhow::{Result, bail, ensure};

use super::{is_hex, likelier, without_0x, written_bytes};

struct Number<'a> {
    line: usize,
    word: &'a str,
    digits: &'a str,
    /// Written with `0x` or the like.
    marked: bool,
}

pub fn read(text: &str) -> Result<Vec<u8>> {
    let text = without_comments(text);
    let (declaration, body) = array(&text)?;
    let numbers = numbers(body, declaration.matches('\n').count() + 1)?;
    let is_array = !declaration.is_empty();
    let is_decimal = |number: &Number| !number.marked && number.digits.bytes().all(|digit| digit.is_ascii_digit());
    let in_source = is_array && numbers.iter().all(|number| number.marked || is_decimal(number) && !is_padded(number));
    if in_source || numbers.iter().all(|number| number.marked || number.digits == "0") {
        return values(&numbers, element_bytes(declaration));
    }
    bare_digits(&numbers)
}

fn is_padded(number: &Number) -> bool {
    number.digits.len() > 1 && number.digits.starts_with('0')
}

/// Keeps the line breaks, so that lines keep their numbers.
fn without_comments(text: &str) -> String {
    let (mut kept, mut rest) = (String::new(), text);
    while let Some(start) = rest.find(['/', '#', ';']) {
        kept += &rest[..start];
        let line_end = || rest[start..].find('\n').map_or(rest.len(), |length| start + length);
        let end = match &rest.as_bytes()[start..] {
            [b'/', b'*', ..] => rest[start + 2..].find("*/").map_or(rest.len(), |length| start + length + 4),
            [b';', ..] if is_separator(&kept, &rest[start + 1..]) => start + 1,
            [b'/', b'/', ..] | [b'#' | b';', ..] => line_end(),
            _ => {
                kept.push('/');
                start + 1
            }
        };
        kept.push(' ');
        kept.extend(rest[start..end].matches('\n'));
        rest = &rest[end..];
    }
    kept + rest
}

/// Whether a semicolon separates two numbers, as in a spreadsheet's file and in Rust's `[u32; 4]`.
fn is_separator(before: &str, after: &str) -> bool {
    let next = after.trim_start_matches([' ', '"']).split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    let is_number = is_hex(without_0x(next).unwrap_or(next)) && next.contains(|c: char| c.is_ascii_digit());
    before.ends_with(|c: char| c.is_ascii_hexdigit() || c == '"') && (is_number || is_hex(next) && next.len() % 2 == 0)
}

/// The text up to an array's opening bracket, and what is inside it; or nothing, and all the text.
fn array(text: &str) -> Result<(&str, &str)> {
    let from = text.find('=').unwrap_or(0);
    let Some(open) = text[from..].find(['{', '[']).map(|at| from + at + 1) else { return Ok(("", &text[from..])) };
    let (declaration, rest) = text.split_at(open);
    let line = |at: usize| text[..at].matches('\n').count() + 1;
    let Some(close) = rest.rfind(['}', ']']) else { bail!("line {}: this array is never closed", line(open)) };
    if let Some(second) = rest[..close].find('=') {
        bail!("line {}: a second array starts here; save each in a file of its own", line(open + second));
    }
    Ok((declaration, &rest[..close]))
}

fn element_bytes(declaration: &str) -> Option<usize> {
    declaration.split(|c: char| !c.is_alphanumeric() && c != '_').find_map(|word| match word {
        "char" | "uint8_t" | "u8" | "byte" | "BYTE" => Some(1),
        "short" | "uint16_t" | "u16" => Some(2),
        "int" | "uint32_t" | "u32" | "uint" | "DWORD" => Some(4),
        "uint64_t" | "u64" => Some(8),
        _ => None,
    })
}

fn numbers(body: &str, first_line: usize) -> Result<Vec<Number<'_>>> {
    let mut numbers = Vec::new();
    for (text, line) in body.lines().zip(first_line..) {
        for word in text.split(|c: char| " ,=\"'{}[]()\\".contains(c)).filter(|word| !word.is_empty()) {
            let bare = word
                .strip_suffix("u32")
                .or(word.strip_suffix("u8"))
                .unwrap_or(word)
                .trim_end_matches(['u', 'U', 'l', 'L', '_']);
            let marked = without_0x(bare).or(bare.strip_prefix(['x', '$'])).or(bare.strip_suffix(['h', 'H']));
            let digits = marked.unwrap_or(bare);
            let shown: String = word.chars().take(40).collect();
            ensure!(
                is_hex(&digits.replace('_', "")),
                "line {line}: this is text, but `{shown}` is no hexadecimal number or instruction"
            );
            numbers.push(Number { line, word, digits, marked: marked.is_some() });
        }
    }
    Ok(numbers)
}

/// Numbers as a programming language reads them, each `width` bytes or else as wide as the widest.
fn values(numbers: &[Number], width: Option<usize>) -> Result<Vec<u8>> {
    let parse = |number: &Number| {
        let digits = number.digits.replace('_', "");
        let Ok(value) = u64::from_str_radix(&digits, if number.marked { 16 } else { 10 }) else {
            bail!("line {}: `{:.40}` has more than 64 bits", number.line, number.word);
        };
        let needed = value.checked_ilog2().unwrap_or(0) as usize / 8 + 1;
        Ok((value, needed, if number.marked { digits.len().div_ceil(2).min(8) } else { needed }))
    };
    let parsed = numbers.iter().map(parse).collect::<Result<Vec<_>>>()?;
    let declared = width.is_some();
    let width = width.unwrap_or_else(|| usual_width(parsed.iter().map(|&(.., written)| written.next_power_of_two())));
    for (number, &(_, needed, _)) in numbers.iter().zip(&parsed) {
        let whose = if declared { "the array's elements" } else { "the other numbers" };
        ensure!(
            needed <= width,
            "line {}: `{}` is wider than {whose}, which have {} bits",
            number.line,
            number.word,
            8 * width
        );
    }
    Ok(parsed.into_iter().flat_map(|(value, ..)| value.to_le_bytes().into_iter().take(width)).collect())
}

/// The greatest width, unless only a few have it: then they are more likely typing mistakes.
fn usual_width(widths: impl Iterator<Item = usize> + Clone) -> usize {
    let total = widths.clone().count();
    let is_common = |&width: &usize| 8 * widths.clone().filter(|&other| other == width).count() > total;
    [8, 4, 2].into_iter().find(is_common).unwrap_or(1)
}

/// Digits with no `0x`: words, or bytes in the order of memory.
fn bare_digits(numbers: &[Number]) -> Result<Vec<u8>> {
    if let Some(odd) = numbers.iter().find(|number| !is_hex(number.digits)) {
        bail!("line {}: `{:.40}` is no hexadecimal number", odd.line, odd.word);
    }
    let widest = numbers.iter().map(|number| number.digits.len()).max().unwrap_or(0);
    let mut groups = Vec::new();
    for number in numbers {
        let (length, line, word) = (number.digits.len(), number.line, number.word);
        if widest == 8 || widest == 2 {
            // `%x` leaves leading zeros off; a number that has some is meant to be this short.
            ensure!(
                length == widest || !is_padded(number),
                "line {line}: `{word}` has {length} digits, and others have {widest}"
            );
            groups.push(format!("{:0>widest$}", number.digits));
        } else {
            ensure!(length % 2 == 0, "line {line}: `{word:.40}` has an odd number of digits");
            groups.push(number.digits.to_owned());
        }
    }
    let in_order: Vec<u8> = groups.iter().flat_map(|group| written_bytes(group)).collect();
    let reversed = |size: usize| in_order.chunks(size).flat_map(|chunk| chunk.iter().rev().copied()).collect();
    Ok(match widest {
        ..=2 => in_order,
        8 => likelier(reversed(4), in_order),
        4 => likelier(in_order.clone(), reversed(2)),
        _ => likelier(in_order.clone(), reversed(4)),
    })
}
