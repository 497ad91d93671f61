//! Makes chosen invocations record what they write.
//!
//! A record is one operation that the wave passes know nothing of, so the shader keeps its form.

use rdna_recomp_abi::{Probe, ProbeSubject, Probed};
use rdna_recomp_ir::graphics::Slot;
use rdna_recomp_ir::{Op, Ty, Value};

use crate::cx::Cx;

#[derive(Clone, Copy)]
pub struct Recorder<'a> {
    probe: &'a Probe,
    is_subject: Value,
    invocation: Value,
}

impl<'a> Recorder<'a> {
    /// Call it when the registers have their first values.
    pub fn new(cx: &mut Cx<'_>, probe: &'a Probe) -> Self {
        let wanted: Vec<_> = match &probe.subject {
            ProbeSubject::Pixel(at) => {
                let (b, position) = (&mut cx.b, Slot::FragCoord);
                let position = b.load_slot(position);
                let whole = |(axis, &wanted): (usize, &u32)| {
                    let coordinate = b.extract(position, axis);
                    (b.inst(Op::FToUInRange, Ty::B32, &[coordinate], 0), wanted)
                };
                at.iter().enumerate().map(whole).collect()
            }
            ProbeSubject::StartsWith(inputs) => inputs.iter().map(|&(input, bits)| (read(cx, input), bits)).collect(),
        };
        let is_subject = wanted.into_iter().fold(cx.exec(), |all, (value, bits)| {
            let is_equal = cx.b.eq(value, bits);
            cx.b.and(all, is_equal)
        });
        let invocation = cx.b.inst(Op::Trace, Ty::B32, &[is_subject, Value::ZERO, Value::ZERO], Probe::START);
        Self { probe, is_subject, invocation }
    }

    /// Call it after each instruction. `exec` is this lane's bit from before it.
    pub fn record(self, cx: &mut Cx<'_>, exec: Value) {
        let (sites, offset) = (&self.probe.sites, cx.b.offset);
        let first = sites.partition_point(|site| site.0 < offset);
        for (index, &(_, probed)) in (first as u32..).zip(&sites[first..]).take_while(|(_, site)| site.0 == offset) {
            let args = [cx.b.and(self.is_subject, exec), read(cx, probed), self.invocation];
            cx.b.inst(Op::Trace, Ty::B32, &args, index);
        }
    }
}

fn read(cx: &mut Cx<'_>, probed: Probed) -> Value {
    match probed {
        Probed::Vgpr(number) => cx.vgpr(number),
        Probed::Sgpr(number) => cx.sgpr(number),
        Probed::MaskBit(number) => {
            let mask = cx.mask(number);
            let bit = cx.lane_bit(mask);
            cx.b.select(bit, 1, 0)
        }
    }
}
