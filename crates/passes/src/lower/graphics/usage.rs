//! What a pixel shader does with its attributes, its weights and its helpers.

use rdna_recomp_ir::graphics::Channel;
use rdna_recomp_ir::op::{EFFECT, QUAD, WAVE};
use rdna_recomp_ir::{Cfg, Function, Op, Table, Ty, Value};
use rdna_recomp_state::graphics::PARAMETERS;
use smallvec::SmallVec;

use super::stale::Logic;

/// How many merges are followed from one interpolation. Past that, it is computed from the weights.
const MOST_MERGES: usize = 64;

/// A set of `Barycentric` pairs, by index.
pub type Pairs = u8;

/// How one parameter is read.
#[derive(Debug, Clone, Copy, Default)]
pub struct Reads {
    /// It is interpolated with these pairs, untouched.
    pub pairs: Pairs,
    /// The values of these vertices are needed.
    pub vertices: u8,
}

pub struct Usage {
    pub parameters: [Reads; PARAMETERS as usize],
    /// The pairs that are needed as numbers.
    pub weights: Pairs,
    /// For each interpolation that the host can do, in order of value: the pairs that it may be given.
    traced: Vec<(Value, Pairs)>,
}

impl Usage {
    pub fn new(f: &Function, cfg: &Cfg, logic: &Logic<'_>) -> Usage {
        let mut usage = Usage { parameters: Default::default(), weights: 0, traced: Vec::new() };
        let (mut numbers, mut others) = (Vec::new(), Vec::new());
        let mut last = None;
        for value in f.values() {
            let (op, args) = (f.op(value), f.args(value));
            let channel = Channel::decode(f[value].imm());
            match op {
                Op::Select | Op::Phi => {}
                Op::VertexValue => usage.parameters[channel.parameter as usize].vertices |= 1 << channel.vertex,
                Op::Interpolate => {
                    // Neighbours nearly always share their mask and weights.
                    let pairs =
                        last.filter(|&(same, _)| same == args).map_or_else(|| trace(f, cfg, args), |(_, pairs)| pairs);
                    last = Some((args, pairs));
                    match pairs.filter(|_| channel.half.is_none()) {
                        Some(pairs) => usage.traced.push((value, pairs)),
                        None => usage.computes(channel, &args[1..], &mut numbers),
                    }
                }
                _ => others
                    .extend(args.iter().filter(|&&arg| matches!(f.op(arg), Op::Barycentric | Op::Select | Op::Phi))),
            }
        }
        usage.traced.sort_unstable();
        usage.weights = weights_among(f, &mut numbers);
        if weights_among(f, &mut others) & !usage.weights != 0 {
            usage.weights |= logic.weights_read(|value| usage.pairs_of(value).is_some());
        }
        // A choice between pairs is read from tags that stand in for the weights, so it needs the weights to be free.
        if usage.weights != 0 {
            for (value, pairs) in std::mem::take(&mut usage.traced) {
                match pairs.is_power_of_two() {
                    true => usage.traced.push((value, pairs)),
                    false => usage.computes(Channel::decode(f[value].imm()), &f.args(value)[1..], &mut numbers),
                }
            }
            usage.weights |= weights_among(f, &mut numbers);
        }
        for &(value, pairs) in &usage.traced {
            usage.parameters[Channel::decode(f[value].imm()).parameter as usize].pairs |= pairs;
        }
        usage
    }

    fn computes(&mut self, channel: Channel, weights: &[Value], numbers: &mut Vec<Value>) {
        self.parameters[channel.parameter as usize].vertices = 0b111;
        numbers.extend_from_slice(weights);
    }

    /// The pairs that an interpolation may be given, if it is given nothing else.
    pub fn pairs_of(&self, interpolation: Value) -> Option<Pairs> {
        self.traced.binary_search_by_key(&interpolation, |&(value, _)| value).ok().map(|at| self.traced[at].1)
    }
}

/// The pairs that reach any of `pending` through selects and phis.
fn weights_among(f: &Function, pending: &mut Vec<Value>) -> Pairs {
    let mut seen = Table::filled(if pending.is_empty() { 0 } else { f.value_count() }, false);
    let mut pairs = 0;
    while let Some(value) = pending.pop() {
        match f.op(value) {
            Op::Barycentric => pairs |= 1 << (f[value].imm() / 2),
            Op::Select | Op::Phi if !std::mem::replace(&mut seen[value], true) => {
                pending.extend_from_slice(f.args(value))
            }
            _ => {}
        }
    }
    pairs
}

/// Follows an interpolation's I and J back together. Gives the pairs that they can be, if they are always a pair.
fn trace(f: &Function, cfg: &Cfg, args: &[Value]) -> Option<Pairs> {
    let mut met = SmallVec::<[[Value; 3]; 8]>::from_slice(&[args.try_into().ok()?]);
    let (mut pairs, mut next) = (0, 0);
    while let Some(&[mask, i, j]) = met.get(next) {
        next += 1;
        let [i, j] = [i, j].map(|weight| f.given(mask, weight));
        let mut follow = |state: [Value; 3]| {
            if !met.contains(&state) {
                met.push(state);
            }
        };
        // In a loop's earlier rounds, the same conditions had other values.
        let mask_at = |phi: Value| if cfg.loop_headed_by(f.block_of(phi)).is_some() { Value::TRUE } else { mask };
        match (f.op(i), f.op(j), f.args(i), f.args(j)) {
            (Op::Barycentric, Op::Barycentric, ..) if f[i].imm().is_multiple_of(2) && f[j].imm() == f[i].imm() + 1 => {
                pairs |= 1 << (f[i].imm() / 2);
            }
            (Op::Undef, ..) | (_, Op::Undef, ..) => {}
            (Op::Select, Op::Select, &[p, i1, i2], &[q, j1, j2]) if p == q => {
                follow([mask, i1, j1]);
                follow([mask, i2, j2]);
            }
            (Op::Phi, Op::Phi, is, js) if f.block_of(i) == f.block_of(j) => {
                is.iter().zip(js).take(MOST_MERGES + 1).for_each(|(&x, &y)| follow([mask_at(i), x, y]));
            }
            // The later of two merges is opened first. The other is the same on each of its ways in.
            (Op::Phi, _, is, _) if f.op(j) != Op::Phi || cfg.position(f.block_of(i)) > cfg.position(f.block_of(j)) => {
                is.iter().take(MOST_MERGES + 1).for_each(|&x| follow([mask_at(i), x, j]));
            }
            (_, Op::Phi, _, js) => js.iter().take(MOST_MERGES + 1).for_each(|&y| follow([mask_at(j), i, y])),
            _ => return None,
        }
        if met.len() > MOST_MERGES || f.args(i).len().max(f.args(j).len()) > MOST_MERGES {
            return None;
        }
    }
    (pairs != 0).then_some(pairs)
}

/// Whether the shader's results can depend on which lanes are helpers.
///
/// If not, helpers may run as though they were covered, as they do in a shader written for Vulkan, and EXEC starts full.
/// Only an effect, or a look at other lanes after the covered mask was used, could tell.
pub fn sees_helpers(f: &Function, cfg: &Cfg) -> bool {
    let mut covered = SmallVec::<[Value; 4]>::new();
    let (mut is_used, mut crosses_lanes) = (false, false);
    for &block in &cfg.order {
        let in_loop = cfg.loop_of(block).is_some();
        for value in f.insts(block) {
            let (op, args) = (f.op(value), f.args(value));
            let is_source = |arg: &Value| f.ty(*arg) == Ty::Bool && covered.contains(arg);
            if op == Op::Helper
                || (matches!(op, Op::Not | Op::And)
                    && args.iter().all(|arg| is_source(arg) || f.op(*arg) == Op::Present))
            {
                covered.push(value);
                continue;
            }
            is_used |= op != Op::Interpolate && args.iter().any(is_source);
            crosses_lanes |= op.is(QUAD | WAVE);
            let has_effect = op.is(EFFECT) && !matches!(op, Op::StorePort | Op::Discard);
            if has_effect || (is_used && (op.is(QUAD | WAVE) || (in_loop && crosses_lanes))) {
                return true;
            }
        }
        is_used |= f.terminator(block).condition().is_some_and(|condition| covered.contains(&condition));
    }
    false
}
