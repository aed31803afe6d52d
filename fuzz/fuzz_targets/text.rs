//! LLVM text through the whole pipeline.
#![no_main]

use pointee::Target;

libfuzzer_sys::fuzz_target!(|text: &[u8]| pointee_fuzz::bytes(text, "ll", &[Target::OpenCl, Target::Vulkan]));
