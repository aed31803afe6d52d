//! Typed LLVM: the same program with typed pointers, as text that LLVM 14 reads.

pub mod downgrade;
pub mod print;
