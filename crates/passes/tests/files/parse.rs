//! Reads the IR's text form, less its globals.

use std::collections::HashMap;

use rdna_recomp_ir::op::IMM;
use rdna_recomp_ir::{Block, Builder, Entry, Model, Op, Terminator, Ty, Value};

#[derive(Clone, Copy, PartialEq)]
pub enum Folding {
    On,
    Off,
}

pub fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', ',', '[', ']', ':']).filter(|word| !word.is_empty())
}

/// `name` or `name.type`.
fn typed(word: &str, default: Ty) -> (&str, Ty) {
    let find = |name| Ty::ALL.into_iter().find(|ty| ty.name() == name).unwrap_or_else(|| panic!("no type `{name}`"));
    word.split_once('.').map_or((word, default), |(name, ty)| (name, find(ty)))
}

fn number(word: &str) -> u64 {
    let parsed = word.strip_prefix("0x").map_or_else(|| word.parse(), |digits| u64::from_str_radix(digits, 16));
    parsed.unwrap_or_else(|_| panic!("`{word}` is not defined"))
}

struct Parser<'a> {
    b: Builder,
    values: HashMap<&'a str, Value>,
}

impl Parser<'_> {
    fn value(&mut self, word: &str) -> Value {
        match (self.values.get(word), typed(word, Ty::B32)) {
            (Some(&value), _) => value,
            (_, (bit @ ("true" | "false"), _)) => Value::from_bool(bit == "true"),
            (_, ("undef", ty)) => self.b.undef(ty),
            (_, (digits, ty)) => self.b.constant_of(ty, number(digits)),
        }
    }

    fn block(&mut self, word: &str) -> Block {
        let block = Block(number(&word[1..]) as u32);
        while self.b.block_count() <= block.0 as usize {
            self.b.f.add_block();
        }
        block
    }
}

/// A workgroup has four waves of 64 lanes, or of 32 after a line `wave32`. A block with phis lists its predecessors.
pub fn parse(text: &str, folding: Folding) -> rdna_recomp_ir::Function {
    let wave = if text.lines().any(|line| line == "wave32") { 32 } else { 64 };
    let mut p =
        Parser { b: Builder::new(Entry::new(Model::Compute, wave, [4 * wave, 1, 1]), 0), values: HashMap::new() };
    let (mut phis, mut orders) = (Vec::new(), Vec::new());
    for line in text.lines().map(|line| line.split(';').next().unwrap()) {
        let words: Vec<&str> = words(line).collect();
        let (name, operation, mut operands) = match words[..] {
            [] | ["return" | "wave32" | "b0"] => continue,
            [label, ref rest @ ..] if line.contains(':') => {
                let block = p.block(label);
                p.b.enter_under(block, Block::ENTRY);
                orders.extend(
                    rest.split_first()
                        .map(|(_, from)| (block, from.iter().map(|from| p.block(from)).collect::<Vec<_>>())),
                );
                continue;
            }
            ["jump", target] => {
                let target = p.block(target);
                p.b.jump(target);
                continue;
            }
            ["branch", condition, yes, no] => {
                let terminator = Terminator::Branch(p.value(condition), [p.block(yes), p.block(no)]);
                p.b.f.terminate(p.b.block(), terminator);
                continue;
            }
            [name, "=", operation, ref rest @ ..] => (name, operation, rest),
            [operation, ref rest @ ..] => ("", operation, rest),
        };
        let (operation, ty) = typed(operation, Ty::Void);
        let op =
            *Op::ALL.iter().find(|op| op.name() == operation).unwrap_or_else(|| panic!("no operation `{operation}`"));
        let imm = if op.is(IMM) { number(operands.split_off_first().unwrap()) as u32 } else { 0 };
        let value = if op == Op::Phi {
            let phi = p.b.f.append(p.b.block(), op, ty, &[], 0);
            phis.push((phi, operands.to_vec()));
            phi
        } else {
            let args: Vec<Value> = operands.iter().map(|word| p.value(word)).collect();
            if folding == Folding::On { p.b.inst(op, ty, &args, imm) } else { p.b.unfolded(op, ty, &args, imm) }
        };
        p.values.insert(name, value);
    }
    for (block, predecessors) in orders {
        p.b.f.set_predecessors(block, &predecessors);
    }
    for (phi, operands) in phis {
        let args: Vec<Value> = operands.iter().map(|word| p.value(word)).collect();
        p.b.f.replace(phi, Op::Phi, &args, 0);
    }
    p.b.finish()
}
