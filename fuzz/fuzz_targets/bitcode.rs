//! LLVM bitcode through the whole pipeline.
#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};
use pointee::Target;

fuzz_target!(|bytes: &[u8]| -> Corpus {
    if !bytes.starts_with(b"BC\xC0\xDE") {
        return Corpus::Reject;
    }
    pointee_fuzz::bytes(bytes, "bc", &[Target::OpenCl, Target::Vulkan]);
    Corpus::Keep
});
