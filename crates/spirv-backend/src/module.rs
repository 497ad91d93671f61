//! A module's sections, with its types and constants interned.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use spirv::{AddressingModel, Capability, Decoration, ExecutionMode, ExecutionModel, MemoryModel, Op, StorageClass};

use crate::kind::{Kind, Scalar};

pub type Id = u32;

const VERSION_1_5: u32 = 0x0001_0500;
/// Khronos's number for tools that have not registered one.
const GENERATOR: u32 = 0;

/// Words that hold whole instructions.
#[derive(Debug, Default)]
pub struct Section(pub Vec<u32>);

impl Section {
    #[inline(always)]
    pub fn push(&mut self, op: Op, operands: &[u32]) {
        self.push_parts(op, &[], operands);
    }

    /// Where the lengths are known, as they mostly are, this comes down to a few stores.
    #[inline(always)]
    pub fn push_parts(&mut self, op: Op, head: &[u32], tail: &[u32]) {
        let count = 1 + head.len() + tail.len();
        let mut words = [(count as u32) << 16 | op as u32; 8];
        let Some([_, rest @ ..]) = words.get_mut(..count) else { return self.push_long(words[0], head, tail) };
        rest[..head.len()].copy_from_slice(head);
        rest[head.len()..].copy_from_slice(tail);
        self.0.extend_from_slice(&words[..count]);
    }

    #[inline(never)]
    fn push_long(&mut self, first: u32, head: &[u32], tail: &[u32]) {
        [&[first], head, tail].into_iter().for_each(|words| self.0.extend_from_slice(words));
    }
}

/// A literal string.
pub fn string(text: &str) -> SmallVec<[u32; 16]> {
    let mut words = SmallVec::from_elem(0, text.len() / 4 + 1);
    for (at, byte) in text.bytes().enumerate() {
        words[at / 4] |= u32::from(byte) << (at % 4 * 8);
    }
    words
}

#[derive(Debug)]
pub struct Module {
    /// The next id.
    pub bound: Id,
    pub addressing: AddressingModel,
    capabilities: SmallVec<[u32; 8]>,
    extensions: SmallVec<[&'static str; 4]>,
    glsl: Option<Id>,
    modes: Section,
    pub debug: Section,
    annotations: Section,
    /// Types, constants and global variables.
    pub declarations: Section,
    pub interface: SmallVec<[Id; 16]>,
    kinds: [[Id; 4]; Scalar::COUNT],
    constants: FxHashMap<(Kind, u64), Id>,
    /// Where each interned type is declared. There are few, and their first two operands mostly tell them apart.
    types: SmallVec<[(u64, u32); 32]>,
}

impl Module {
    pub const MAIN: Id = 1;

    /// For a function of about so many values.
    pub fn new(values: usize) -> Self {
        Self {
            bound: Self::MAIN + 1,
            addressing: AddressingModel::Logical,
            capabilities: SmallVec::from_slice(&[Capability::Shader as u32]),
            extensions: SmallVec::new(),
            glsl: None,
            modes: Section(Vec::with_capacity(32)),
            debug: Section::default(),
            annotations: Section(Vec::with_capacity(256)),
            declarations: Section(Vec::with_capacity(512)),
            interface: SmallVec::new(),
            kinds: Default::default(),
            constants: FxHashMap::with_capacity_and_hasher((values / 4).clamp(28, 448), Default::default()),
            types: SmallVec::new(),
        }
    }

    #[inline]
    pub fn id(&mut self) -> Id {
        self.bound += 1;
        self.bound - 1
    }

    pub fn capability(&mut self, capability: Capability) {
        if !self.capabilities.contains(&(capability as u32)) {
            self.capabilities.push(capability as u32);
        }
    }

    pub fn extension(&mut self, name: &'static str) {
        if !self.extensions.contains(&name) {
            self.extensions.push(name);
        }
    }

    /// The `GLSL.std.450` instruction set.
    #[inline]
    pub fn glsl(&mut self) -> Id {
        self.glsl.unwrap_or_else(|| {
            let id = self.id();
            *self.glsl.insert(id)
        })
    }

    pub fn mode(&mut self, mode: ExecutionMode, operands: &[u32]) {
        let op = if mode == ExecutionMode::FPFastMathDefault { Op::ExecutionModeId } else { Op::ExecutionMode };
        self.modes.push_parts(op, &[Self::MAIN, mode as u32], operands);
    }

    #[inline]
    pub fn decorate(&mut self, id: Id, decoration: Decoration, operands: &[u32]) {
        self.annotations.push_parts(Op::Decorate, &[id, decoration as u32], operands);
    }

    pub fn decorate_member(&mut self, id: Id, member: u32, decoration: Decoration, operands: &[u32]) {
        self.annotations.push_parts(Op::MemberDecorate, &[id, member, decoration as u32], operands);
    }

    /// A type that is distinct from any other, so that it can be decorated.
    #[inline]
    pub fn new_type(&mut self, op: Op, operands: &[u32]) -> Id {
        let id = self.id();
        self.declarations.push_parts(op, &[id], operands);
        id
    }

    /// Any type but a scalar or vector, declared once.
    #[inline]
    pub fn intern_type(&mut self, op: Op, operands: &[u32]) -> Id {
        let operand = |at: usize| u64::from(operands.get(at).copied().unwrap_or(0));
        // Ids have 22 bits, so this is all of a type with two operands.
        let key = operand(0) << 40 | operand(1) << 16 | (operands.len() as u64) << 13 | op as u64;
        let words = &self.declarations.0;
        let is_same = |at: usize| operands.len() <= 2 || words[at + 1..].starts_with(operands);
        if let Some(&(_, at)) = self.types.iter().find(|&&(known, at)| known == key && is_same(at as usize)) {
            return words[at as usize];
        }
        self.types.push((key, words.len() as u32 + 1));
        self.new_type(op, operands)
    }

    #[inline]
    pub fn kind(&mut self, kind: Kind) -> Id {
        match self.kinds[kind.scalar as usize][usize::from(kind.count) - 1] {
            0 => self.declare_kind(kind),
            id => id,
        }
    }

    pub fn has(&self, scalar: Scalar) -> bool {
        self.kinds[scalar as usize][0] != 0
    }

    #[cold]
    fn declare_kind(&mut self, kind: Kind) -> Id {
        let (scalar, bits) = (kind.scalar, kind.scalar.bits());
        // An 8- or 16-bit integer needs either arithmetic or storage support, which its user declares.
        match scalar {
            Scalar::U64 => self.capability(Capability::Int64),
            Scalar::F16 => self.capability(Capability::Float16),
            Scalar::F64 => self.capability(Capability::Float64),
            _ => {}
        }
        let id = match scalar {
            _ if kind.count > 1 => {
                let component = self.kind(kind.component());
                self.new_type(Op::TypeVector, &[component, kind.count.into()])
            }
            Scalar::Bool => self.new_type(Op::TypeBool, &[]),
            _ if scalar.is_float() => self.new_type(Op::TypeFloat, &[bits]),
            _ => self.new_type(Op::TypeInt, &[bits, (scalar == Scalar::I32).into()]),
        };
        self.kinds[scalar as usize][usize::from(kind.count) - 1] = id;
        id
    }

    pub fn pointer(&mut self, class: StorageClass, pointee: Id) -> Id {
        self.intern_type(Op::TypePointer, &[class as u32, pointee])
    }

    /// A constant. A vector's components take `bits` from the low end, and are zero when those run out.
    pub fn constant(&mut self, kind: Kind, bits: u64) -> Id {
        if kind.scalar.bits() != 32 || kind.count != 1 {
            return self.constants.get(&(kind, bits)).copied().unwrap_or_else(|| self.declare_constant(kind, bits));
        }
        let ty = self.kind(kind);
        let id = *self.constants.entry((kind, bits)).or_insert(self.bound);
        if id == self.bound {
            self.bound += 1;
            self.declarations.push(Op::Constant, &[ty, id, bits as u32]);
        }
        id
    }

    #[inline(never)]
    fn declare_constant(&mut self, kind: Kind, bits: u64) -> Id {
        let width = kind.scalar.bits();
        let (op, operands): (Op, SmallVec<[u32; 4]>) = match kind.scalar {
            _ if kind.count > 1 => {
                let part = |at: u32| bits.checked_shr(at * width).unwrap_or(0) & u64::MAX >> (64 - width);
                (
                    Op::ConstantComposite,
                    (0..kind.count.into()).map(|at| self.constant(kind.component(), part(at))).collect(),
                )
            }
            Scalar::Bool => (if bits != 0 { Op::ConstantTrue } else { Op::ConstantFalse }, SmallVec::new()),
            _ => {
                (Op::Constant, SmallVec::from_slice(&[bits as u32, (bits >> 32) as u32][..width.div_ceil(32) as usize]))
            }
        };
        let head = [self.kind(kind), self.id()];
        self.declarations.push_parts(op, &head, &operands);
        self.constants.insert((kind, bits), head[1]);
        head[1]
    }

    pub fn u32(&mut self, bits: u32) -> Id {
        self.constant(Kind::U32, bits.into())
    }

    /// Declares a global variable, and lists it in the entry point's interface.
    pub fn variable(&mut self, class: StorageClass, pointee: Id, initializer: Option<Id>) -> Id {
        let head = [self.pointer(class, pointee), self.id(), class as u32];
        self.declarations.push_parts(Op::Variable, &head, initializer.as_slice());
        self.interface.push(head[1]);
        head[1]
    }

    /// All that comes before the functions, with room for `more` words.
    pub fn preamble(&self, model: ExecutionModel, more: usize) -> Section {
        let sections = [&self.modes, &self.debug, &self.annotations, &self.declarations];
        let size = 128 + self.interface.len() + sections.iter().map(|section| section.0.len()).sum::<usize>();
        let mut out = Section(Vec::with_capacity(size + more));
        out.0.extend([spirv::MAGIC_NUMBER, VERSION_1_5, GENERATOR, self.bound, 0]);
        self.capabilities.iter().for_each(|&capability| out.push(Op::Capability, &[capability]));
        self.extensions.iter().for_each(|name| out.push(Op::Extension, &string(name)));
        if let Some(id) = self.glsl {
            out.push_parts(Op::ExtInstImport, &[id], &string("GLSL.std.450"));
        }
        out.push(Op::MemoryModel, &[self.addressing as u32, MemoryModel::GLSL450 as u32]);
        let name = string("main");
        out.push_parts(Op::EntryPoint, &[model as u32, Self::MAIN, name[0], name[1]], &self.interface);
        sections.iter().for_each(|section| out.0.extend_from_slice(&section.0));
        out
    }
}
