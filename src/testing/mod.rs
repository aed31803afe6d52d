//! The interpreter, the generator of programs and the oracles. Only tests and the `fuzzing` feature build these.

#[cfg(feature = "fuzzing")]
pub mod fuzzing;
pub mod interpret;
