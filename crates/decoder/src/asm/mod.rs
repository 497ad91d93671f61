//! The assembler: LLVM's syntax, with labels, symbols, expressions and the data directives.
//!
//! It reads the text twice. The first pass finds where each label is; no size depends on a label,
//! because an operand that mentions one is always a literal.

pub(crate) mod cursor;
mod directive;
mod instruction;
mod operands;

use std::collections::HashMap;

use crate::syntax::{Dialect, immediates::VERSION_SYMBOLS};
use crate::{Target, WaveSize};
use cursor::{Cursor, Fault, Parsed, Token, Value, is_symbol, tokenize};
use directive::Effect;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
pub struct AsmError {
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    pub message: String,
}

/// Assembles `text`.
pub fn assemble(text: &str, target: Target, wave: WaveSize) -> Result<Vec<u8>, AsmError> {
    let dialect = Dialect { target, wave };
    let first = pass(text, dialect, None)?;
    Ok(pass(text, dialect, Some(first.symbols.defined))?.code)
}

pub(crate) struct Symbols<'a> {
    defined: HashMap<&'a str, Value>,
    /// In the second pass, everything that the first defined.
    ahead: Option<HashMap<&'a str, Value>>,
}

impl Symbols<'_> {
    fn value(&self, name: &str) -> Option<Value> {
        match (self.defined.get(name), &self.ahead) {
            (Some(&value), _) => Some(value),
            (None, Some(ahead)) => {
                ahead.get(name).filter(|value| !value.unknown).map(|&value| Value { late: true, ..value })
            }
            (None, None) => Some(Value { late: true, unknown: true, ..Value::default() }),
        }
    }
}

struct Assembler<'a> {
    dialect: Dialect,
    symbols: Symbols<'a>,
    code: Vec<u8>,
}

fn pass<'a>(
    text: &'a str,
    dialect: Dialect,
    ahead: Option<HashMap<&'a str, Value>>,
) -> Result<Assembler<'a>, AsmError> {
    let predefined =
        VERSION_SYMBOLS.iter().map(|&(number, name)| (name, Value { number: number.into(), ..Value::default() }));
    let mut assembler =
        Assembler { dialect, symbols: Symbols { defined: predefined.collect(), ahead }, code: Vec::new() };
    let (mut in_comment, mut opened_at) = (false, (0, 0));
    for (index, line) in text.lines().flat_map(|line| line.split('\r')).enumerate() {
        let column = |start: usize| line[..start].chars().filter(|&c| c != '\u{feff}').count() + 1;
        let outcome = assembler.line(&tokenize(line, &mut in_comment));
        outcome.map_err(|fault| AsmError { line: index + 1, column: column(fault.start), message: fault.message })?;
        if let Some(start) = line.rfind("/*").filter(|_| in_comment) {
            opened_at = (index + 1, column(start));
        }
    }
    if in_comment {
        return Err(AsmError {
            line: opened_at.0,
            column: opened_at.1,
            message: "this comment is never closed".into(),
        });
    }
    Ok(assembler)
}

impl<'a> Assembler<'a> {
    fn line(&mut self, mut tokens: &[Token<'a>]) -> Parsed<()> {
        let offset = self.code.len() as i64;
        while let [label, Token { text: ":", .. }, rest @ ..] = tokens {
            let here = Value { number: offset, late: true, unknown: false, is_address: true };
            let name = label.text;
            if !is_symbol(name) {
                return Err(Fault { start: label.start, message: format!("`{name}` cannot be a label's name") });
            } else if self.symbols.defined.insert(name, here).is_some() {
                return Err(Fault { start: label.start, message: format!("`{name}` is already defined") });
            }
            tokens = rest;
        }
        let Some(last) = tokens.last() else { return Ok(()) };
        let end = last.start + last.text.len();
        let mut cursor =
            Cursor { tokens: tokens.to_vec(), next: 0, symbols: &self.symbols, offset, end, dialect: self.dialect };
        let effect = if cursor.peek().starts_with('.') || cursor.peek_second() == "=" {
            directive::read(&mut cursor)?
        } else {
            Effect::Emit(instruction::assemble(&mut cursor)?)
        };
        cursor.expect_end()?;
        match effect {
            Effect::Emit(bytes) => self.code.extend(bytes),
            Effect::Define { token, value } => drop(self.symbols.defined.insert(tokens[token].text, value)),
        }
        Ok(())
    }
}
