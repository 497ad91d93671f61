//! Reads the parts of an image address from its registers, in order.

use rdna_recomp_decoder::{Dim, Image, ImageOp};
use rdna_recomp_ir::image::{Operands, Parts};
use rdna_recomp_ir::{Ty, Value};

use crate::cx::Cx;

/// The bits of an offset operand that count.
const OFFSET_BITS: [u32; 3] = [0x3f, 0x3f3f, 0x3f_3f3f];

#[derive(Clone, Copy)]
pub struct Address<'a> {
    fields: &'a Image,
    /// In units of 16 bits.
    position: usize,
    /// Neighbouring lanes see what is read, whether or not this lane is on.
    shared: bool,
}

impl<'a> Address<'a> {
    pub fn new(fields: &'a Image) -> Self {
        Self { fields, position: 0, shared: false }
    }

    /// The register that holds the next part, and which half of it a narrow part is.
    fn next(&mut self, cx: &mut Cx<'_>, narrow: bool) -> (Value, u32) {
        let (number, half) = (self.fields.address(self.position / 2), self.position as u32 % 2);
        self.position += if narrow { 1 } else { 2 };
        (if self.shared { cx.whole_vgpr(number) } else { cx.vgpr(number) }, half)
    }

    /// Each group of narrow parts starts a new register.
    fn end_group(&mut self) {
        self.position = self.position.next_multiple_of(2);
    }

    pub fn dword(&mut self, cx: &mut Cx<'_>) -> Value {
        self.next(cx, false).0
    }

    pub fn integer(&mut self, cx: &mut Cx<'_>) -> Value {
        let (word, half) = self.next(cx, self.fields.a16);
        if self.fields.a16 { cx.b.field(word, 16 * half, 16) } else { word }
    }

    pub fn float(&mut self, cx: &mut Cx<'_>, narrow: bool) -> Value {
        let (word, half) = self.next(cx, narrow);
        if !narrow {
            return word;
        }
        let half = cx.b.half(word, half);
        cx.b.convert(half, Ty::B32)
    }

    fn axes(&self) -> usize {
        self.fields.dim.gradients().into()
    }

    fn has_layer(&self) -> bool {
        matches!(self.fields.dim, Dim::Cube | Dim::D1Array | Dim::D2Array | Dim::D2MsaaArray)
    }

    fn is_msaa(&self) -> bool {
        matches!(self.fields.dim, Dim::D2Msaa | Dim::D2MsaaArray)
    }

    /// The address of a load, store or atomic.
    pub fn of_texel(mut self, cx: &mut Cx<'_>, op: ImageOp) -> Operands {
        Operands {
            coordinates: (0..self.axes() + usize::from(self.has_layer())).map(|_| self.integer(cx)).collect(),
            sample: self.is_msaa().then(|| self.integer(cx)),
            lod: op.lod.then(|| self.integer(cx)),
            ..Operands::default()
        }
    }

    /// The address of a sample or gather, and the layer or face as the active lanes have it.
    pub fn of_sample(mut self, cx: &mut Cx<'_>, op: ImageOp, implicit: bool) -> (Operands, Option<Value>) {
        let (a16, axes) = (self.fields.a16, self.axes());
        let mut operands = Operands::default();
        if op.offset {
            let offsets = self.dword(cx);
            operands.offset = Some(cx.b.and(offsets, OFFSET_BITS[axes - 1])).filter(|&offsets| offsets != Value::ZERO);
        }
        operands.bias = op.bias.then(|| self.float(cx, a16));
        self.end_group();
        operands.reference = op.compare.then(|| self.dword(cx));
        operands.gradients = op.gradients.then(|| {
            [(); 2].map(|()| {
                let slopes: Parts = (0..axes).map(|_| self.float(cx, op.g16)).collect();
                self.end_group();
                slopes
            })
        });

        self.shared = implicit;
        operands.coordinates = (0..axes).map(|_| self.float(cx, a16)).collect();
        let layer = self.has_layer().then(|| Self { shared: false, ..self }.float(cx, a16));
        // A cube's derivatives depend on each lane's face.
        self.shared &= self.fields.dim == Dim::Cube;
        operands.coordinates.extend(self.has_layer().then(|| self.float(cx, a16)));
        self.shared = false;
        if self.is_msaa() {
            self.next(cx, a16);
        }
        operands.lod = if op.lod_zero { Some(Value::ZERO) } else { op.lod.then(|| self.float(cx, a16)) };
        operands.min_lod = op.clamp.then(|| self.float(cx, a16));
        (operands, layer)
    }
}
