//! A buffer binding: how the shader uses it, and what a given descriptor then means for the draw.
//!
//! The default module leaves range checks to the host, so the binding must end exactly where the descriptor's
//! range does. Where no binding can do that, the key asks for a module that checks against parameters.

use rdna_recomp_host::{Feature, Host};
use rdna_recomp_ir::memory::{Access, Transfer};
use rdna_recomp_state::buffers::{BufferDescriptor, Field, Format, RangeMode, Selector};

use super::program::{Register, Values};
use crate::resources::{BufferKey, BufferRange, Granule, Usage};

/// No binding is longer, so that offsets a little past it do not wrap.
pub const MOST_BYTES: u32 = 0xfffe_0000;
const MOST_STRIDE: u32 = (1 << BufferDescriptor::STRIDE.bits) - 1;
const ENDLESS: u64 = MOST_BYTES as u64;
const WIDEST_ACCESS: u64 = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum BufferKind {
    /// Vector instructions with a V#.
    Vector,
    /// Scalar instructions with a V#.
    Scalar,
    /// Scalar instructions with an address. The words are its halves and an offset.
    Pointer,
}

/// The words that each buffer has in the parameter block.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BufferParameter {
    /// Where the slot's first offset lies in the binding.
    Displacement,
    Stride,
    /// Indices from this one are out of range.
    IndexLimit,
    /// Accesses that end after this offset are out of range.
    OffsetLimit,
    /// The V#'s last dword, with the [`control`] bits.
    Control,
}

impl BufferParameter {
    pub const ALL: [Self; 5] = [Self::Displacement, Self::Stride, Self::IndexLimit, Self::OffsetLimit, Self::Control];
}

/// Bits that a V#'s last dword has to spare.
pub mod control {
    use super::Field;

    pub const SWIZZLED: Field = Field::new(3, 19, 1);
    /// The range check includes the scalar offset.
    pub const COUNTS_SCALAR_OFFSET: Field = Field::new(3, 20, 1);
    pub const SCRATCH: Field = Field::new(3, 25, 1);
    pub const MASK: u32 = 1 << SWIZZLED.shift | 1 << COUNTS_SCALAR_OFFSET.shift | 1 << SCRATCH.shift;
}

#[derive(Debug, Clone)]
pub struct BufferSlot {
    pub kind: BufferKind,
    pub usage: Usage,
    pub indexed: bool,
    /// The default key takes it for the scratch V#.
    pub expects_scratch: bool,
    /// Modules may bind it as a uniform buffer.
    pub is_constants: bool,
    /// Where each [`BufferParameter`] lies in the block.
    pub parameters: [u32; BufferParameter::ALL.len()],
    /// The most components that an access converts by the V#'s format.
    pub format_components: u32,
    pub(super) words: [Register; 4],
    /// The lowest offset of any access.
    start: u32,
    /// The highest offset at which an access of known size ends.
    end: u32,
    /// The highest offset at which an access in the V#'s format starts.
    format_start: u32,
    /// The highest scalar offset.
    scalar_offset: u32,
    /// The alignment that the widest access could use.
    alignment: u32,
    /// Some access of several dwords is in range or out as a whole.
    has_elements: bool,
    has_halves: bool,
}

/// The largest power of two that divides `bits`, up to 16.
#[inline]
pub fn alignment_of(bits: u32) -> u32 {
    1 << (bits | WIDEST_ACCESS as u32).trailing_zeros()
}

/// How long a uniform buffer of constants is declared to be.
#[inline]
pub fn constants_bytes(host: &Host) -> u32 {
    host.limits.uniform_buffer_bytes.min(1 << 16) & !(WIDEST_ACCESS as u32 - 1)
}

/// What a descriptor comes to, before the host's alignment.
struct Extent {
    base: u64,
    bytes: u64,
    stride: u32,
    limits: [u32; 2],
    control: u32,
    /// The alignment that the module will rely on.
    alignment: u32,
    key: BufferKey,
}

impl BufferSlot {
    pub fn new(kind: BufferKind, words: [Register; 4]) -> Self {
        Self {
            kind,
            usage: Usage::default(),
            indexed: false,
            expects_scratch: false,
            is_constants: false,
            parameters: Default::default(),
            format_components: 0,
            words,
            start: u32::MAX,
            end: 0,
            format_start: 0,
            scalar_offset: 0,
            alignment: 1,
            has_elements: false,
            has_halves: false,
        }
    }

    /// Notes an access whose offset lies within `offsets`, and whose scalar offset is at most `scalar_offset`.
    pub fn add(&mut self, access: Access, usage: Usage, [lowest, highest]: [u32; 2], scalar_offset: u32) {
        self.usage |= usage;
        self.indexed |= access.indexed;
        self.start = self.start.min(lowest);
        self.scalar_offset = self.scalar_offset.max(scalar_offset);
        let bytes = match access.transfer {
            Transfer::Formatted { format: None, half } => {
                self.format_components = self.format_components.max(access.bytes / 4);
                self.format_start = self.format_start.max(highest);
                self.has_halves |= half;
                self.has_elements = true;
                return;
            }
            Transfer::Formatted { format: Some(format), .. } => format.layout().map_or(4, |layout| layout.bytes()),
            Transfer::Raw | Transfer::Atomic(_) => access.bytes,
        };
        self.has_elements |= access.transfer != Transfer::Raw && bytes > 4;
        self.end = self.end.max(highest.saturating_add(bytes));
        let alignment = if access.transfer == Transfer::Raw { access.alignment } else { access.alignment.max(4) };
        self.alignment = self.alignment.max(alignment_of(bytes | alignment));
    }

    /// Whether the host's check would be wrong for the usual descriptor, so that every module has its own.
    #[inline]
    pub fn is_always_checked(&self) -> bool {
        match self.indexed {
            true => self.end.max(self.format_start) > MOST_STRIDE || self.scalar_offset != 0,
            false => self.has_elements,
        }
    }

    /// The offset that its displacement counts from. A pointer is bound from its lowest access on.
    #[inline]
    pub fn first_offset(&self) -> u32 {
        if self.kind == BufferKind::Pointer { self.start & !3 } else { 0 }
    }

    pub fn has_scalar_offset(&self) -> bool {
        self.scalar_offset != 0
    }

    /// Whether the default key's module reads `parameter`.
    pub(super) fn always_reads(&self, parameter: BufferParameter, host: &Host) -> bool {
        match parameter {
            BufferParameter::Displacement => self.is_always_displaced(host),
            BufferParameter::Stride | BufferParameter::IndexLimit => self.indexed,
            BufferParameter::OffsetLimit => self.is_always_checked(),
            BufferParameter::Control => self.is_always_checked() && self.has_scalar_offset(),
        }
    }

    /// Pointers are seldom aligned, and a key that said whether they are would change from draw to draw.
    pub fn is_always_displaced(&self, host: &Host) -> bool {
        self.kind == BufferKind::Pointer && (self.start != 0 || self.host_alignment(host) > 4)
    }

    /// One range serves the modules of every key, so it suits both kinds of binding.
    #[inline]
    fn host_alignment(&self, host: &Host) -> u32 {
        host.limits
            .storage_buffer_alignment
            .max(if self.is_constants { host.limits.uniform_buffer_alignment } else { 4 })
            .max(4)
    }

    /// Whether a uniform buffer could serve it. No key describes a pointer, so that one must always fit.
    pub fn suits_uniform_buffer(&self, host: &Host) -> bool {
        let span = self
            .end
            .saturating_sub(self.start)
            .saturating_add(host.limits.uniform_buffer_alignment.max(host.limits.storage_buffer_alignment));
        !self.usage.write
            && (self.kind == BufferKind::Scalar || (self.kind == BufferKind::Pointer && span <= constants_bytes(host)))
    }

    /// The base of this slot's V#, if that has the scratch one's shape.
    pub(super) fn scratch_base(&self, values: Values<'_>) -> Option<u64> {
        let descriptor = BufferDescriptor(values.words(self.words));
        // No memory lies behind it, so an emulator may well leave it zero.
        let is_left_out = self.expects_scratch && descriptor.0[2..] == [0; 2];
        (self.kind == BufferKind::Vector && (descriptor.is_scratch() || is_left_out)).then(|| descriptor.base())
    }

    /// As [`Self::resolve`], for a scratch V# that starts so far into the wave's memory. There is nothing to bind.
    pub(super) fn resolve_scratch(&self, displacement: u32, parameters: &mut [u32]) -> (BufferRange, BufferKey) {
        parameters[self.parameters[BufferParameter::Displacement as usize] as usize] = displacement;
        parameters[self.parameters[BufferParameter::Control as usize] as usize] = 1 << control::SCRATCH.shift;
        let key =
            BufferKey { scratch_differs: !self.expects_scratch, displaced: displacement != 0, ..BufferKey::default() };
        (BufferRange::new(0, 0, self.usage), key)
    }

    /// What to bind, and the key. Writes the slot's words of the parameter block.
    #[inline]
    pub(super) fn resolve(&self, values: Values<'_>, host: &Host, parameters: &mut [u32]) -> (BufferRange, BufferKey) {
        let host_alignment = u64::from(self.host_alignment(host));
        let longest = u64::from(host.limits.storage_buffer_bytes.min(MOST_BYTES));
        let range = |start: u64, end: u64| {
            let address = start & !(host_alignment - 1);
            BufferRange::new(address, (end - address).next_multiple_of(4).min(longest), self.usage)
        };
        let [low, high, offset, _] = self.words;
        if self.kind == BufferKind::Pointer {
            let base = values.address([low, high], offset);
            let first = base + u64::from(self.first_offset());
            let range = range(first, base + u64::from(self.end));
            parameters[self.parameters[BufferParameter::Displacement as usize] as usize] =
                (first - range.address) as u32;
            return (range, BufferKey::default());
        }

        let descriptor = BufferDescriptor(values.words(self.words));
        let mut extent = match self.kind {
            BufferKind::Scalar => self.scalar_extent(&descriptor),
            _ => self.vector_extent(&descriptor),
        };
        let range = match extent.bytes {
            0 => BufferRange::new(0, 0, self.usage),
            bytes => range(extent.base, extent.base + bytes),
        };
        let displacement = if extent.bytes == 0 { 0 } else { (extent.base - range.address) as u32 };
        let exact_end = displacement.wrapping_add(extent.bytes.min(ENDLESS) as u32);
        let key = &mut extent.key;
        key.displaced = displacement != 0;
        key.scratch_differs = self.expects_scratch;
        key.checked |= exact_end % 4 != 0 || (extent.bytes == 0 && !host.has(Feature::NullDescriptor));
        // The host may drop a whole vector of which one dword is out of range.
        let size = if key.checked || self.is_always_checked() { 0 } else { exact_end };
        key.granule = match alignment_of(displacement | extent.stride | size) {
            actual if actual >= extent.alignment => Granule::Natural,
            1 => Granule::Byte,
            2 => Granule::Short,
            _ => Granule::Dword,
        };
        key.checked &= !self.is_always_checked();
        if self.is_constants {
            let is_checked =
                host.has(Feature::RobustBufferAccess2) && exact_end % host.limits.robust_uniform_granularity == 0;
            let is_in_range = is_checked || extent.bytes >= self.end.into();
            key.needs_storage = key.checked || !is_in_range || range.bytes > constants_bytes(host).into();
        }
        let [index_limit, offset_limit] = extent.limits;
        for (at, word) in
            self.parameters.into_iter().zip([displacement, extent.stride, index_limit, offset_limit, extent.control])
        {
            parameters[at as usize] = word;
        }
        (range, extent.key)
    }

    #[inline]
    fn scalar_extent(&self, descriptor: &BufferDescriptor) -> Extent {
        let bytes = descriptor.scalar_bytes().min(u64::from(self.end).next_multiple_of(WIDEST_ACCESS)).min(ENDLESS);
        Extent {
            base: descriptor.base() & !3,
            bytes,
            stride: 0,
            limits: [1, bytes as u32],
            control: 0,
            alignment: self.alignment,
            key: BufferKey::default(),
        }
    }

    #[inline]
    fn vector_extent(&self, descriptor: &BufferDescriptor) -> Extent {
        let mut extent = Extent {
            base: descriptor.base(),
            bytes: 0,
            stride: 0,
            limits: [0; 2],
            control: 0,
            alignment: self.alignment,
            key: BufferKey::default(),
        };
        if descriptor.is_unbound() {
            return extent;
        }
        let mut end = u64::from(self.end);
        if self.format_components != 0 {
            let element = self.note_format(descriptor, &mut extent.key);
            end = end.max(u64::from(self.format_start) + u64::from(element));
            extent.alignment = extent.alignment.max(alignment_of(element));
        }
        let (records, stride, swizzled) = (descriptor.records(), descriptor.stride(), descriptor.is_swizzled());
        let mode = match descriptor.range_mode() {
            RangeMode::Raw if swizzled && stride != 0 => RangeMode::Structured,
            mode => mode,
        };
        extent.control = descriptor.0[3] & !control::MASK
            | u32::from(swizzled) << control::SWIZZLED.shift
            | u32::from(mode == RangeMode::Raw) << control::COUNTS_SCALAR_OFFSET.shift;
        if records == 0 {
            return extent;
        }

        let has_index = self.indexed || descriptor.adds_lane();
        let moves = has_index && stride != 0;
        let rows = u64::from(if has_index { records } else { 1 });
        let (row, scalar_offset) = (u64::from(stride), u64::from(self.scalar_offset));
        let reach = (end + scalar_offset).next_multiple_of(WIDEST_ACCESS);
        let within_rows = scalar_offset == 0 && end <= row;
        let (mut limits, bytes, host_checks) = match mode {
            RangeMode::Structured => ([records, stride], rows * row + scalar_offset, within_rows),
            RangeMode::IndexOnly if has_index => {
                ([records, u32::MAX], (rows - 1) * row + end.max(row) + scalar_offset, within_rows)
            }
            RangeMode::IndexOnly | RangeMode::Unchecked => ([u32::MAX; 2], if moves { ENDLESS } else { reach }, true),
            RangeMode::Raw if moves => ([u32::MAX, records], ENDLESS, false),
            RangeMode::Raw => ([u32::MAX, records], reach.min(records.into()), !self.has_elements),
        };
        if u64::from(limits[0]) * row > ENDLESS {
            limits[0] = MOST_BYTES.div_ceil(stride);
        }
        extent.bytes = match (swizzled, mode) {
            (false, _) => bytes,
            (true, RangeMode::Structured) => {
                rows.next_multiple_of(descriptor.index_stride().into()) * row.next_multiple_of(4) + scalar_offset
            }
            (true, _) => ENDLESS,
        };
        extent.limits = limits;
        extent.stride = if has_index { stride } else { 0 };
        extent.key.swizzled = swizzled || descriptor.adds_lane();
        extent.key.checked = !host_checks || extent.key.swizzled;
        let is_clipped = mode == RangeMode::Structured && scalar_offset == 0;
        extent.key.records_overlap = self.usage.write && self.indexed && !within_rows && !is_clipped;
        extent
    }

    /// Puts the format in the key unless the default module is right for it. Returns the element's size.
    #[inline]
    fn note_format(&self, descriptor: &BufferDescriptor, key: &mut BufferKey) -> u32 {
        let (format, mut selectors) = (descriptor.format(), descriptor.selectors());
        let used = self.format_components as usize;
        if !self.usage.write {
            selectors[used..].fill(Selector::Zero);
        }
        let Some(layout) = format.layout() else {
            key.format = Some((Format::INVALID, [Selector::Zero; 4]));
            return 4;
        };
        let plain = layout.bytes() == 4 * self.format_components
            && layout.bits[0] == 32
            && selectors[..used] == Selector::IDENTITY[..used]
            && !(self.has_halves && layout.kind.is_integer());
        if !plain {
            key.format = Some((format, selectors));
        }
        layout.bytes()
    }
}
