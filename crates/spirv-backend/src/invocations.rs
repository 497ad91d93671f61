//! Built-in inputs, subgroup operations, barriers and an invocation's own variables.

use rdna_recomp_host::Quirks;
use rdna_recomp_ir::op::{Extent, ordered};
use rdna_recomp_ir::{BuiltIn, Global, GlobalId, Model, Op as Ir, Ty, Value};
use smallvec::SmallVec;
use spirv::{Capability, Decoration, GroupOperation, MemorySemantics, Op, Scope, StorageClass};

use crate::kind::Kind;
use crate::module::Id;
use crate::writer::{Typed, Writer};

pub fn write(w: &mut Writer<'_>, value: Value) -> Option<Typed> {
    use Capability::*;
    let (inst, args) = (w.f[value], w.f.args(value));
    let (global, kind) = (GlobalId(inst.imm()), Kind::plain(inst.ty));
    Some(match inst.op {
        Ir::BuiltIn => {
            let Global::BuiltIn(which) = w.f.globals[global] else { return None };
            let variable = w.global(global, |w| declare(w, which));
            w.op(Op::Load, kind, &[variable])
        }
        Ir::LoadLocal => {
            let variable = w.global(global, |w| w.local(kind));
            w.op(Op::Load, kind, &[variable])
        }
        Ir::StoreLocal => {
            let kind = Kind::plain(w.f.ty(args[0]));
            let operands = [w.global(global, |w| w.local(kind)), w.get(args[0], kind)];
            w.effect(Op::Store, &operands)
        }
        Ir::SubgroupBallot => subgroup(w, GroupNonUniformBallot, Op::GroupNonUniformBallot, Some(kind), args),
        Ir::SubgroupAny => subgroup(w, GroupNonUniformVote, Op::GroupNonUniformAny, None, args),
        Ir::SubgroupFirst => subgroup(w, GroupNonUniformBallot, Op::GroupNonUniformBroadcastFirst, None, args),
        // Broadcasting from an invocation that is not a constant is an optional feature.
        Ir::SubgroupBroadcast if w.f.constant(args[1]).is_some() => {
            subgroup(w, GroupNonUniformBallot, Op::GroupNonUniformBroadcast, None, args)
        }
        Ir::SubgroupBroadcast | Ir::SubgroupShuffle => {
            subgroup(w, GroupNonUniformShuffle, Op::GroupNonUniformShuffle, None, args)
        }
        Ir::SubgroupXor => subgroup(w, GroupNonUniformShuffle, Op::GroupNonUniformShuffleXor, None, args),
        Ir::SubgroupScan => scan(w, Extent::split(inst.imm()), args[0])?,
        Ir::SubgroupBelow => {
            let operands =
                [subgroup_scope(w, GroupNonUniformBallot), GroupOperation::ExclusiveScan as u32, w.int(args[0])];
            w.op(Op::GroupNonUniformBallotBitCount, kind, &operands)
        }
        Ir::GroupBarrier => barrier(w, Scope::Workgroup, inst.imm()),
        Ir::SubgroupBarrier => barrier(w, Scope::Subgroup, inst.imm()),
        Ir::Clock => {
            w.module.capability(ShaderClockKHR);
            w.module.extension("SPV_KHR_shader_clock");
            let scope = w.module.u32(if inst.imm() == 1 { Scope::Device } else { Scope::Subgroup } as u32);
            w.op(Op::ReadClockKHR, Kind::U32X2, &[scope])
        }
        _ => return None,
    })
}

fn declare(w: &mut Writer<'_>, which: BuiltIn) -> Id {
    let number = match which {
        BuiltIn::WorkgroupId => spirv::BuiltIn::WorkgroupId,
        BuiltIn::NumWorkgroups => spirv::BuiltIn::NumWorkgroups,
        BuiltIn::LocalInvocationId => spirv::BuiltIn::LocalInvocationId,
        BuiltIn::LocalInvocationIndex => spirv::BuiltIn::LocalInvocationIndex,
        BuiltIn::SubgroupId => spirv::BuiltIn::SubgroupId,
        BuiltIn::SubgroupLocalInvocationId => spirv::BuiltIn::SubgroupLocalInvocationId,
        BuiltIn::HelperInvocation => spirv::BuiltIn::HelperInvocation,
    };
    let pointee = w.module.kind(Kind::plain(which.ty()));
    let variable = w.module.variable(StorageClass::Input, pointee, None);
    w.module.decorate(variable, Decoration::BuiltIn, &[number as u32]);
    if matches!(which, BuiltIn::SubgroupId | BuiltIn::SubgroupLocalInvocationId) {
        w.module.capability(Capability::GroupNonUniform);
    }
    if w.f.entry.model == Model::Fragment && which.ty() != Ty::Bool {
        w.module.decorate(variable, Decoration::Flat, &[]);
    }
    variable
}

/// The scope operand of a subgroup operation that needs `capability`.
pub fn subgroup_scope(w: &mut Writer<'_>, capability: Capability) -> Id {
    w.module.capability(capability);
    w.flow.needs_convergence = true;
    w.module.u32(Scope::Subgroup as u32)
}

/// The result is of its first argument's kind, unless one is given.
fn subgroup(w: &mut Writer<'_>, capability: Capability, op: Op, result: Option<Kind>, args: &[Value]) -> Typed {
    let data = w.get_any(args[0]);
    let mut operands = SmallVec::<[Id; 3]>::from_slice(&[subgroup_scope(w, capability), data.id]);
    operands.extend(args.get(1).map(|&invocation| w.int(invocation)));
    w.op(op, result.unwrap_or(data.kind), &operands)
}

fn scan(w: &mut Writer<'_>, (extent, op): (Extent, Ir), value: Value) -> Option<Typed> {
    let op = match op {
        Ir::Add => Op::GroupNonUniformIAdd,
        Ir::And => Op::GroupNonUniformBitwiseAnd,
        Ir::Or => Op::GroupNonUniformBitwiseOr,
        Ir::Xor => Op::GroupNonUniformBitwiseXor,
        Ir::UMin => Op::GroupNonUniformUMin,
        Ir::UMax => Op::GroupNonUniformUMax,
        Ir::SMin => Op::GroupNonUniformSMin,
        Ir::SMax => Op::GroupNonUniformSMax,
        _ => return None,
    };
    let extent = match extent {
        Extent::Whole => GroupOperation::Reduce,
        Extent::Inclusive => GroupOperation::InclusiveScan,
        Extent::Exclusive => GroupOperation::ExclusiveScan,
    };
    let operands = [subgroup_scope(w, Capability::GroupNonUniformArithmetic), extent as u32, w.int(value)];
    Some(w.op(op, Kind::U32, &operands))
}

fn barrier(w: &mut Writer<'_>, scope: Scope, memory: u32) -> Typed {
    let classes = [
        (ordered::SHARED, MemorySemantics::WORKGROUP_MEMORY),
        (ordered::BUFFERS, MemorySemantics::UNIFORM_MEMORY),
        (ordered::IMAGES, MemorySemantics::IMAGE_MEMORY),
    ];
    let classes: u32 = classes.iter().filter(|(bit, _)| memory & bit != 0).map(|(_, class)| class.bits()).sum();
    let semantics = if classes == 0 { 0 } else { classes | MemorySemantics::ACQUIRE_RELEASE.bits() };
    let is_in_step = scope == Scope::Subgroup && w.host.has_quirk(Quirks::WIDENS_SUBGROUP_BARRIERS);
    let scope = if scope == Scope::Subgroup {
        subgroup_scope(w, Capability::GroupNonUniform)
    } else {
        w.module.u32(scope as u32)
    };
    let operands = [scope, scope, w.module.u32(semantics)];
    if is_in_step { w.effect(Op::MemoryBarrier, &operands[1..]) } else { w.effect(Op::ControlBarrier, &operands) }
}
