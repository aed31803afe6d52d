//! Runs the rules.

pub mod storage;
