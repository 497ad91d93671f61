//! The text form, and Graphviz.

use std::fmt::{self, Write};

use crate::op::IMM;
use crate::{Block, Cfg, Function, Op, Terminator, Ty, Value};

struct Operand<'a>(&'a Function, Value);

impl fmt::Display for Operand<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let inst = &self.0[self.1];
        match inst.constant() {
            Some(bits) if inst.ty == Ty::Bool => return write!(out, "{}", bits != 0),
            Some(bits @ 0..=255) => write!(out, "{bits}"),
            Some(bits) => write!(out, "{bits:#x}"),
            None if inst.op == Op::Undef => out.write_str("undef"),
            None => return write!(out, "{:?}", self.1),
        }?;
        // A constant is a `B32` unless it says otherwise.
        if inst.ty == Ty::B32 { Ok(()) } else { write!(out, ".{}", inst.ty.name()) }
    }
}

impl Function {
    fn write_inst(&self, out: &mut impl Write, value: Value) -> fmt::Result {
        let inst = &self[value];
        if inst.ty == Ty::Void {
            out.write_str(inst.op.name())?;
        } else {
            write!(out, "{value:?} = {}.{}", inst.op.name(), inst.ty.name())?;
        }
        if inst.op.is(IMM) {
            write!(out, "[{}]", inst.imm())?;
        }
        for (at, &arg) in self.args(value).iter().enumerate() {
            write!(out, "{} {}", if at == 0 { "" } else { "," }, Operand(self, arg))?;
        }
        Ok(())
    }

    fn write_block(&self, out: &mut impl Write, block: Block, newline: &str) -> fmt::Result {
        write!(out, "{block:?}:")?;
        if !self.predecessors(block).is_empty() {
            write!(out, " from {:?}", self.predecessors(block))?;
        }
        for value in self.insts(block) {
            write!(out, "{newline}    ")?;
            self.write_inst(out, value)?;
        }
        match *self.terminator(block) {
            Terminator::Return => write!(out, "{newline}    return{newline}"),
            Terminator::Jump(target) => write!(out, "{newline}    jump {target:?}{newline}"),
            Terminator::Branch(condition, [yes, no]) => {
                write!(out, "{newline}    branch {}, {yes:?}, {no:?}{newline}", Operand(self, condition))
            }
        }
    }

    /// The control-flow graph in Graphviz's language.
    pub fn graphviz(&self) -> impl fmt::Display {
        Graphviz(self)
    }
}

impl fmt::Display for Function {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "; {:?}, wave{}, {:?} lanes", self.entry.model, self.entry.wave, self.entry.lanes)?;
        for (id, global) in self.globals.iter() {
            writeln!(out, "{id:?} = {global:?}")?;
        }
        for (number, f) in std::iter::once(self).chain(&self.routines).enumerate() {
            number.checked_sub(1).map_or(Ok(()), |number| writeln!(out, "; routine {number}"))?;
            Cfg::new(f).order.into_iter().try_for_each(|block| f.write_block(out, block, "\n"))?;
        }
        Ok(())
    }
}

struct Graphviz<'a>(&'a Function);

impl fmt::Display for Graphviz<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "digraph shader {{\n    node [shape=box, fontname=monospace];")?;
        for block in Cfg::new(self.0).order {
            write!(out, "    {block:?} [label=\"")?;
            self.0.write_block(out, block, "\\l")?;
            writeln!(out, "\"];")?;
            for (target, style) in self.0.successors(block).iter().zip(["", " [style=dashed]"]) {
                writeln!(out, "    {block:?} -> {target:?}{style};")?;
            }
        }
        writeln!(out, "}}")
    }
}
