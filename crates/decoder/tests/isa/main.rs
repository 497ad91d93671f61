//! The decoder, printer and assembler against LLVM.

mod assembler;
mod llvm;
mod random;
mod samples;
