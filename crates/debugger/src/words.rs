//! Numbers, addresses and lists, for people.

use rdna_recomp_replay::Capture;

/// "1 pixel" or "2 pixels".
pub fn count(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn list<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// An address, with the region that holds it.
pub fn place(capture: &Capture, address: u64) -> String {
    match capture.memory.iter().find(|region| (region.address..region.end()).contains(&address)) {
        Some(region) if region.address == address => format!("{address:#x} (`{}`)", region.name),
        Some(region) => format!("{address:#x} (`{}`+{:#x})", region.name, address - region.address),
        None => format!("{address:#x}"),
    }
}

/// A dword of unknown type. Few integers look like a float of ordinary size, and few floats like a small integer.
pub fn dword(bits: u32) -> String {
    match bits {
        _ if looks_like_float(bits) => format!("{:?}", f32::from_bits(bits)),
        _ => integer(bits),
    }
}

pub fn looks_like_float(bits: u32) -> bool {
    (1e-7..1e7).contains(&f32::from_bits(bits).abs())
}

pub fn integer(bits: u32) -> String {
    if (-4096..4096).contains(&(bits as i32)) { (bits as i32).to_string() } else { format!("{bits:#x}") }
}
