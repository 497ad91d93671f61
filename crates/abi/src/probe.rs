//! Asks a module to record the values that chosen invocations write, for `recomp explain --compare`.

/// What to record, and where.
///
/// The records lie in guest memory. The first holds their count. Each later one holds the index of its site, the value,
/// and a number that tells its invocation from the others.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Probe {
    /// The shader to instrument. Any other is left as it is.
    pub code_address: u64,
    pub subject: ProbeSubject,
    /// The byte offset of an instruction, and what to record after it. They are sorted.
    pub sites: Vec<(u32, Probed)>,
    pub address: u64,
    pub bytes: u32,
}

impl Probe {
    pub const RECORD_BYTES: u32 = 16;
    /// The site of the record with which an invocation starts.
    pub const START: u32 = u32::MAX;
}

/// Which invocations record.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum ProbeSubject {
    Pixel([u32; 2]),
    /// Those whose registers start with these values.
    StartsWith(Vec<(Probed, u32)>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Probed {
    Vgpr(u8),
    Sgpr(u8),
    /// The invocation's own bit of the mask that starts at this SGPR.
    MaskBit(u8),
}
