//! The tokens of one line, and the numbers and expressions that they spell.

use super::Symbols;
use crate::syntax::Dialect;

#[derive(Clone, Copy)]
pub(crate) struct Token<'a> {
    pub text: &'a str,
    /// Its byte offset in the line.
    pub start: usize,
}

/// An error within a line.
#[derive(Clone)]
pub(crate) struct Fault {
    pub start: usize,
    pub message: String,
}

pub(crate) type Parsed<T> = Result<T, Fault>;

/// Splits `line` into words, strings and operators, leaving out comments. `in_comment` carries an
/// open `/*` from line to line.
pub(super) fn tokenize<'a>(line: &'a str, in_comment: &mut bool) -> Vec<Token<'a>> {
    let mut tokens = Vec::new();
    let mut rest = line;
    loop {
        if *in_comment {
            let Some((_, after)) = rest.split_once("*/") else { break };
            (rest, *in_comment) = (after, false);
        }
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let Some(first) = rest.chars().next() else { break };
        let length = match first {
            ';' | '#' => break,
            '/' if rest.starts_with("//") => break,
            '/' if rest.starts_with("/*") => {
                (rest, *in_comment) = (&rest[2..], true);
                continue;
            }
            '"' => rest[1..].find('"').map_or(rest.len(), |end| end + 2),
            '<' | '>' if rest[1..].starts_with(first) => 2,
            _ => word_length(rest).max(first.len_utf8()),
        };
        tokens.push(Token { text: &rest[..length], start: line.len() - rest.len() });
        rest = &rest[length..];
    }
    tokens
}

fn word_length(text: &str) -> usize {
    let span = |text: &str| text.find(|c: char| !c.is_alphanumeric() && !"_.$".contains(c)).unwrap_or(text.len());
    let (word, rest) = text.split_at(span(text));
    // The sign of an exponent, as in `1.5e-3`.
    let has_exponent = word.strip_suffix(['e', 'E']).is_some_and(|mantissa| float(mantissa).is_some());
    if has_exponent && rest.starts_with(['+', '-']) { word.len() + 1 + span(&rest[1..]) } else { word.len() }
}

fn float(word: &str) -> Option<f64> {
    word.starts_with(|c: char| c.is_ascii_digit() || c == '.').then(|| word.parse().ok())?
}

fn integer(word: &str) -> Option<i64> {
    let (digits, radix) = match word.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&word[2..], 16),
        [b'0', b'b' | b'B', ..] => (&word[2..], 2),
        [b'0', _, ..] => (&word[1..], 8),
        _ => (word, 10),
    };
    u64::from_str_radix(digits, radix).ok().map(|value| value as i64)
}

pub(super) fn is_symbol(word: &str) -> bool {
    word.starts_with(|c: char| c.is_alphabetic() || "_.$".contains(c))
}

/// The value of an expression.
#[derive(Clone, Copy, Default)]
pub(crate) struct Value {
    pub number: i64,
    /// It depends on a label or on a later definition, so it must not decide any size.
    pub late: bool,
    /// It is a stand-in, until the second pass.
    pub unknown: bool,
    /// It is a position in the code.
    pub is_address: bool,
}

pub(crate) struct Cursor<'a> {
    pub(super) tokens: Vec<Token<'a>>,
    pub(super) next: usize,
    pub(super) symbols: &'a Symbols<'a>,
    /// Where this line's bytes go.
    pub(super) offset: i64,
    /// Where the line's last token ends.
    pub(super) end: usize,
    pub dialect: Dialect,
}

/// Keeps the recursion of [`Cursor::expression`] shallow on any input.
const MAX_NESTING: u32 = 32;

impl<'a> Cursor<'a> {
    fn text_at(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| token.text)
    }

    /// The next token, which is empty at the end of the line.
    pub fn peek(&self) -> &'a str {
        self.text_at(self.next)
    }

    pub fn peek_second(&self) -> &'a str {
        self.text_at(self.next + 1)
    }

    pub fn advance(&mut self) -> &'a str {
        let text = self.peek();
        self.next = self.tokens.len().min(self.next + 1);
        text
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.peek() == text;
        self.next += usize::from(found);
        found
    }

    pub fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    pub(super) fn expect_end(&self) -> Parsed<()> {
        if self.peek().is_empty() {
            Ok(())
        } else {
            Err(self.error_at(self.next, format!("unexpected `{}`", self.peek())))
        }
    }

    pub(super) fn error_at(&self, token: usize, message: impl Into<String>) -> Fault {
        Fault { start: self.tokens.get(token).map_or(self.end, |token| token.start), message: message.into() }
    }

    pub fn error_at_previous(&self, message: &str) -> Fault {
        self.error_at(self.next.saturating_sub(1), message)
    }

    pub fn expected(&self, what: &str) -> Fault {
        let found =
            if self.peek().is_empty() { "the end of the line".to_owned() } else { format!("`{}`", self.peek()) };
        self.error_at(self.next, format!("expected {what}, found {found}"))
    }

    /// A floating-point number, with its sign, if one is next.
    pub(super) fn float(&mut self) -> Option<f64> {
        let negative = self.peek() == "-";
        let word = if negative { self.peek_second() } else { self.peek() };
        let value = float(word).filter(|_| word.contains(['.', 'e', 'E']))?;
        self.next += 1 + usize::from(negative);
        Some(if negative { -value } else { value })
    }

    pub fn integer_in(&mut self, least: i64, most: i64) -> Parsed<i64> {
        let start = self.next;
        match self.expression()? {
            Value { unknown: true, .. } => Ok(least.max(0)),
            Value { number, .. } if (least..=most).contains(&number) => Ok(number),
            Value { number, .. } => {
                Err(self.error_at(start, format!("{number} is outside the range {least} to {most}")))
            }
        }
    }

    /// A label, or a number of dwords.
    pub fn branch_distance(&mut self) -> Parsed<i64> {
        let start = self.next;
        let value = self.expression()?;
        let bytes = value.number.wrapping_sub(self.offset + 4);
        match value {
            Value { unknown: true, .. } => Ok(0),
            Value { is_address: true, .. } if bytes % 4 != 0 => {
                Err(self.error_at(start, "the target is not at a whole word"))
            }
            Value { is_address: true, .. } if i16::try_from(bytes / 4).is_ok() => Ok(bytes / 4),
            Value { is_address: false, number: number @ -0x8000..=0xffff, .. } => Ok(number),
            _ => Err(self.error_at(start, "the target is out of a branch's reach")),
        }
    }

    pub(super) fn expression(&mut self) -> Parsed<Value> {
        self.binary(0, 0)
    }

    /// A number, a symbol or an expression in brackets, with any signs before it.
    pub(super) fn term(&mut self) -> Parsed<Value> {
        self.unary(0)
    }

    /// Operators bind as in the GNU assembler.
    fn binary(&mut self, least_power: u8, depth: u32) -> Parsed<Value> {
        let mut left = self.unary(depth)?;
        loop {
            let power = match self.peek() {
                "+" | "-" => 1,
                "|" | "&" | "^" => 2,
                "*" | "/" | "%" | "<<" | ">>" => 3,
                _ => 0,
            };
            if power <= least_power {
                return Ok(left);
            }
            let (position, operator) = (self.next, self.advance());
            let right = self.binary(power, depth)?;
            let (a, b, unknown) = (left.number, right.number, left.unknown || right.unknown);
            let number = match operator {
                "+" => a.wrapping_add(b),
                "-" => a.wrapping_sub(b),
                "|" => a | b,
                "&" => a & b,
                "^" => a ^ b,
                "*" => a.wrapping_mul(b),
                "<<" => a.unbounded_shl(b as u32),
                ">>" => (a as u64).unbounded_shr(b as u32) as i64,
                _ if unknown => 0,
                _ if b == 0 => return Err(self.error_at(position, "division by zero")),
                "/" => a.wrapping_div(b),
                _ => a.wrapping_rem(b),
            };
            let is_address = power == 1 && left.is_address != right.is_address;
            left = Value { number, late: left.late || right.late, unknown, is_address };
        }
    }

    fn unary(&mut self, depth: u32) -> Parsed<Value> {
        if depth > MAX_NESTING {
            return Err(self.error_at(self.next, "the expression is nested too deeply"));
        }
        let word = self.peek();
        if let "-" | "+" | "~" = word {
            self.advance();
            let value = self.unary(depth + 1)?;
            let number = match word {
                "-" => value.number.wrapping_neg(),
                "~" => !value.number,
                _ => value.number,
            };
            return Ok(Value { number, ..value });
        }
        if self.eat("(") {
            let value = self.binary(0, depth + 1)?;
            return self.expect(")").map(|()| value);
        }
        let value = match integer(word) {
            Some(number) => Value { number, ..Value::default() },
            None if word == "." => Value { number: self.offset, late: true, unknown: false, is_address: true },
            None if is_symbol(word) => {
                self.symbols.value(word).ok_or_else(|| self.error_at(self.next, format!("`{word}` is not defined")))?
            }
            None => return Err(self.expected("an integer")),
        };
        self.advance();
        Ok(value)
    }
}
