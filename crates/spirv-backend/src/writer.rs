//! The state of one module's writing, and what every family of instructions writes with.

use rdna_recomp_abi::Fault;
use rdna_recomp_host::Host;
use rdna_recomp_ir::{Block, Function, GlobalId, Model, Table, Value};
use spirv::{ExecutionMode, ExecutionModel, FunctionControl, GlslStd450Op, Op, StorageClass};

use crate::debug::{DebugInfo, Debugger};
use crate::flow::Flow;
use crate::kind::Kind;
use crate::module::{Id, Module, Section};
use crate::routines::{self, Routines};
use crate::values::Values;
use crate::{convergence, float, geometry, graphics, image, integer, invocations, memory};

/// SPIR-V's universal limits.
const MOST_IDS: u32 = 0x3f_ffff;
const MOST_LOCALS: usize = 0x7_ffff;
/// `OpEntryPoint` lists them all after five other words, and no instruction is longer than 65,535.
const MOST_GLOBALS: usize = 0xffff - 5;
const WORDS_PER_LOCAL: usize = 4;

/// A SPIR-V value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Typed {
    pub id: Id,
    pub kind: Kind,
}

impl Typed {
    /// What an instruction without a result gives.
    pub const VOID: Self = Self { id: 0, kind: Kind::BOOL };
}

/// The SPIR-V instruction that does just what an operation does.
#[derive(Clone, Copy)]
pub enum Same {
    Core(Op),
    Glsl(GlslStd450Op),
}

pub struct Writer<'a> {
    pub f: &'a Function,
    pub host: &'a Host,
    pub module: Module,
    /// The body of `main`.
    pub code: Section,
    /// Each global's variable once it is declared, and 0 before.
    pub globals: Table<GlobalId, Id>,
    pub values: Values,
    pub flow: Flow,
    pub locals: Section,
    pub routines: Routines,
    pub stores: memory::Stores,
    debugger: Option<Debugger<'a>>,
}

impl<'a> Writer<'a> {
    pub fn new(f: &'a Function, host: &'a Host, debug_info: Option<&'a DebugInfo<'a>>) -> Self {
        let mut module = Module::new(f.value_count());
        let debugger = debug_info.map(|info| Debugger::new(&mut module, info));
        Self {
            f,
            host,
            module,
            code: Section(Vec::with_capacity(6 * f.value_count())),
            globals: Table::filled(f.globals.len(), 0),
            values: Values::new(f),
            flow: Flow::new(f),
            locals: Section(Vec::with_capacity(if f.block_count() > 1 { 32 * WORDS_PER_LOCAL } else { 0 })),
            routines: Routines::default(),
            stores: memory::Stores::default(),
            debugger,
        }
    }

    /// Writes an instruction whose result has any type.
    #[inline(always)]
    pub fn raw(&mut self, op: Op, result_type: Id, operands: &[Id]) -> Id {
        let id = self.module.id();
        self.code.push_parts(op, &[result_type, id], operands);
        id
    }

    #[inline(always)]
    pub fn op(&mut self, op: Op, kind: Kind, operands: &[Id]) -> Typed {
        let result_type = self.module.kind(kind);
        Typed { id: self.raw(op, result_type, operands), kind }
    }

    /// Writes an instruction without a result.
    #[inline]
    pub fn effect(&mut self, op: Op, operands: &[Id]) -> Typed {
        self.code.push(op, operands);
        Typed::VOID
    }

    #[inline(always)]
    pub fn glsl(&mut self, op: GlslStd450Op, kind: Kind, operands: &[Id]) -> Typed {
        let head = [self.module.kind(kind), self.module.id(), self.module.glsl(), op as u32];
        self.code.push_parts(Op::ExtInst, &head, operands);
        Typed { id: head[1], kind }
    }

    /// Writes an operation that takes `args` as they are, each as an `operand`.
    pub fn apply(&mut self, same: Same, kind: Kind, args: &[Value], operand: Kind) -> Typed {
        #[inline(always)]
        fn write<const N: usize>(w: &mut Writer<'_>, same: Same, kind: Kind, operands: [Id; N]) -> Typed {
            match same {
                Same::Core(op) => w.op(op, kind, &operands),
                Same::Glsl(op) => w.glsl(op, kind, &operands),
            }
        }
        let x = self.get(args[0], operand);
        let Some(y) = args.get(1).map(|&y| self.get(y, operand)) else { return write(self, same, kind, [x]) };
        let Some(z) = args.get(2).map(|&z| self.get(z, operand)) else { return write(self, same, kind, [x, y]) };
        write(self, same, kind, [x, y, z])
    }

    /// Declares a variable of `main`.
    pub fn local(&mut self, kind: Kind) -> Id {
        let pointee = self.module.kind(kind);
        let (pointer, id) = (self.module.pointer(StorageClass::Function, pointee), self.module.id());
        self.locals.push(Op::Variable, &[pointer, id, StorageClass::Function as u32]);
        id
    }

    /// The variable of a global, which `declare` makes the first time.
    #[inline]
    pub fn global(&mut self, global: GlobalId, declare: impl FnOnce(&mut Self) -> Id) -> Id {
        if self.globals[global] == 0 {
            self.globals[global] = declare(self);
        }
        self.globals[global]
    }

    #[inline(never)]
    pub fn block(&mut self, block: Block) -> Result<(), Fault> {
        let f = self.f;
        for value in f.insts(block) {
            if let Some(debugger) = &mut self.debugger {
                debugger.enter(&mut self.module, &mut self.code, f.offset(value));
            }
            let result = self.instruction(value).ok_or_else(|| {
                Fault::internal(format!("`{}` reached the backend", f.op(value).name())).at(f.offset(value))
            })?;
            self.define(value, result);
            if let Some(debugger) = &mut self.debugger {
                debugger.note_result(result.id);
            }
        }
        if let Some(debugger) = &mut self.debugger {
            debugger.name_result(&mut self.module);
        }
        self.pass_phi_arguments(block);
        Ok(())
    }

    /// Each family writes its own operations, and gives `None` for others.
    #[inline(always)]
    fn instruction(&mut self, value: Value) -> Option<Typed> {
        if self.f.op(value).is_float() {
            return float::write(self, value);
        }
        integer::write(self, value)
            .or_else(|| memory::write(self, value))
            .or_else(|| invocations::write(self, value))
            .or_else(|| image::write(self, value))
            .or_else(|| graphics::write(self, value))
            .or_else(|| geometry::write(self, value))
            .or_else(|| routines::write(self, value))
    }

    pub fn finish(mut self) -> Result<Vec<u32>, Fault> {
        let entry = &self.f.entry;
        if entry.model.has_workgroups() {
            self.module.mode(ExecutionMode::LocalSize, &entry.invocations);
        }
        if let Some(debugger) = &self.debugger {
            debugger
                .name_globals(&mut self.module, self.f.globals.iter().map(|(id, global)| (global, self.globals[id])));
        }
        float::declare_modes(&mut self);
        graphics::declare_modes(&mut self);
        geometry::declare_modes(&mut self);
        convergence::declare_modes(&mut self);
        let model = match entry.model {
            Model::Compute => ExecutionModel::GLCompute,
            Model::Vertex => ExecutionModel::Vertex,
            Model::Fragment => ExecutionModel::Fragment,
            Model::Mesh => ExecutionModel::MeshEXT,
            Model::Geometry => ExecutionModel::Geometry,
            Model::TessellationControl => ExecutionModel::TessellationControl,
            Model::TessellationEvaluation => ExecutionModel::TessellationEvaluation,
        };
        let void = self.module.intern_type(Op::TypeVoid, &[]);
        let (signature, label) = (self.module.intern_type(Op::TypeFunction, &[void]), self.module.id());
        if self.module.bound > MOST_IDS || self.locals.0.len() / WORDS_PER_LOCAL > MOST_LOCALS {
            return Err(Fault::limit(format!(
                "the module passes SPIR-V's limit of {MOST_IDS} ids or {MOST_LOCALS} variables"
            )));
        }
        if self.module.interface.len() > MOST_GLOBALS {
            return Err(Fault::limit(format!("the module passes SPIR-V's limit of {MOST_GLOBALS} global variables")));
        }

        let mut out = self.module.preamble(model, self.locals.0.len() + self.code.0.len() + 64);
        out.push(Op::Function, &[void, Module::MAIN, FunctionControl::NONE.bits(), signature]);
        out.push(Op::Label, &[label]);
        out.0.extend_from_slice(&self.locals.0);
        self.values.splice_spills(&self.code, &mut out);
        out.push(Op::FunctionEnd, &[]);
        out.0.append(&mut self.routines.code.0);
        Ok(out.0)
    }
}
