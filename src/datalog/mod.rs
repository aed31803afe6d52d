//! What every program of rules stands on: storage, aggregators, the arithmetic of columns, and the tables of `--emit facts`.

pub mod aggregators;
pub mod clock;
pub mod fired;
pub mod layouts;
pub mod min_cut;
pub mod names;
pub mod offsets;
pub mod program;
pub mod provenance;
pub mod storage;
pub mod tables;
pub mod type_table;
pub mod var;
