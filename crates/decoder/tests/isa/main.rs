//! The decoder, printer and assembler against LLVM.

mod assembler;
mod llvm;
mod mnemonics;
mod random;
mod samples;
