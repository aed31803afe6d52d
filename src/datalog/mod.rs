//! What every program of rules stands on: storage, aggregators, the arithmetic of columns, and the tables of `--emit facts`.

pub mod aggregators;
#[cfg(feature = "fuzzing")]
pub mod fired;
pub mod min_cut;
pub mod offsets;
pub mod storage;
pub mod tables;
pub mod type_table;
