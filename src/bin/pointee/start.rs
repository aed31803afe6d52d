//! The process's entry on Linux with glibc. A small translation takes a millisecond, of which Rust's own start-up and
//! loading the math library would be a tenth.

#![allow(unsafe_code, reason = "defines and calls functions of the C library")]

use std::ffi::c_int;

/// glibc has given the standard library the arguments already.
#[unsafe(no_mangle)]
extern "C" fn main() -> c_int {
    // SAFETY: no handler is installed. A closed pipe is then an error of the write, as under Rust's own start-up.
    unsafe { libc::signal(libc::SIGPIPE, libc::SIG_IGN) };
    crate::heap::prepare_to_start();
    crate::run().into()
}

/// The progress bar's estimate is all that would need `libm.so`.
#[unsafe(no_mangle)]
extern "C" fn pow(base: f64, exponent: f64) -> f64 {
    libm::pow(base, exponent)
}
