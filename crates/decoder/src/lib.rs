//! RDNA2 instruction tables, decoder, printer and assembler.
//!
//! Internal to `rdna-recomp`: this crate is not offered to users and has no stable API.
