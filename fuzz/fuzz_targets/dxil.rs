//! A DXIL container through the whole pipeline.
#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};
use pointee::Target;

fuzz_target!(|bytes: &[u8]| -> Corpus {
    if !bytes.starts_with(b"DXBC") {
        return Corpus::Reject;
    }
    pointee_fuzz::bytes(bytes, "dxil", &[Target::Vulkan]);
    Corpus::Keep
});
