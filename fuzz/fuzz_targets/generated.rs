//! Valid programs, each spelled by the bytes, against the interpreter.
#![no_main]

libfuzzer_sys::fuzz_target!(|choices: &[u8]| pointee_fuzz::generated(choices));
