//! Storage for ascent's relations.
//!
//! ascent's own hashes every row, allocates for every key and writes to global timers without a
//! lock. Every program here starts with `#![ds(crate::datalog::storage::dense)]` instead, and marks
//! `#[ds(crate::datalog::storage::set)]` the relations that recurse, must not repeat a row, or are
//! looked up with every column bound.
//!
//! A column that is a join key by itself must be a [`Key`].

mod index;

pub use self::index::{Bag, Everything, Hashed, Index, Key, Table};

/// Relations as bags: a row that is derived twice is there twice.
pub mod dense {
    pub use real_ascent::rel::{rel, rel_codegen, rel_ind_common};

    pub use crate::{__bag as rel_full_ind, __index as rel_ind};
}

/// Relations as sets.
pub mod set {
    pub use real_ascent::rel::{rel, rel_codegen, rel_ind_common};

    pub use crate::{__index as rel_ind, __set as rel_full_ind};
}

/// A relation that no rule reads, and that keeps its rows only if someone has asked for them.
pub mod trace {
    pub use real_ascent::rel::{rel_codegen, rel_ind_common};

    pub use crate::{__bag as rel_full_ind, __index as rel_ind, __trace as rel};
}

/// The rows of such a relation.
pub struct Trace<Row> {
    /// Whether rows are kept.
    pub is_on: bool,
    rows: Vec<Row>,
}

impl<Row> Default for Trace<Row> {
    fn default() -> Self {
        Self { is_on: false, rows: Vec::new() }
    }
}

impl<Row> Trace<Row> {
    /// Keeps `row`, if the trace is on.
    #[inline]
    pub fn push(&mut self, row: Row) {
        if self.is_on {
            self.rows.push(row);
        }
    }
}

impl<Row> std::ops::Deref for Trace<Row> {
    type Target = [Row];

    fn deref(&self) -> &[Row] {
        &self.rows
    }
}

#[doc(hidden)]
#[macro_export]
macro_rules! __trace {
    ($name:ident, $columns:ty, $indices:expr, ser, ()) => { $crate::storage::Trace<$columns> };
}

/// Relations as sets that can be joined on any column, for users' rules: slower, and never a trap.
pub mod hashed {
    pub use real_ascent::rel::{rel, rel_codegen, rel_ind_common};

    pub use crate::{__hashed_index as rel_ind, __set as rel_full_ind};
}

#[doc(hidden)]
#[macro_export]
macro_rules! __hashed_index {
    ($name:ident, $columns:ty, $indices:expr, ser, (), $any:tt, $key:ty, $value:ty) => {
        $crate::storage::Index<$key, $value, $crate::storage::Hashed<$key>>
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __bag {
    ($name:ident, $columns:ty, $indices:expr, ser, (), $key:ty, $value:ty) => { $crate::storage::Bag<$key, $value> };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __set {
    ($name:ident, $columns:ty, $indices:expr, ser, (), $key:ty, $value:ty) => {
        $crate::storage::Index<$key, $value, $crate::storage::Hashed<$key>>
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __index {
    ($name:ident, $columns:ty, $indices:expr, ser, (), [], $key:ty, $value:ty) => {
        $crate::storage::Index<$key, $value, $crate::storage::Everything>
    };
    ($name:ident, $columns:ty, $indices:expr, ser, (), [$column:tt], $key:ty, $value:ty) => {
        $crate::storage::Index<$key, $value, $crate::storage::Table>
    };
    ($name:ident, $columns:ty, $indices:expr, ser, (), $several:tt, $key:ty, $value:ty) => {
        $crate::storage::Index<$key, $value, $crate::storage::Hashed<$key>>
    };
}

#[cfg(test)]
mod tests {
    ascent::ascent! {
        #![ds(crate::datalog::storage::dense)]
        struct Paths;
        relation edge(u32, u32);
        relation arrival(u32);
        #[ds(crate::datalog::storage::set)]
        relation path(u32, u32);
        relation one_way(u32, u32);

        arrival(b) <-- edge(_, b);
        path(a, b) <-- edge(a, b);
        path(a, c) <-- path(a, b), edge(b, c);
        one_way(a, b) <-- path(a, b), !path(b, a);
    }

    #[test]
    fn bags_keep_repeats_and_sets_end_on_cycles() {
        let mut paths = Paths { edge: vec![(0, 1), (1, 2), (2, 1)], ..Paths::default() };
        paths.run();
        paths.arrival.sort();
        paths.one_way.sort();
        assert_eq!(paths.arrival, [(1,), (1,), (2,)]);
        assert_eq!(paths.path.len(), 6);
        assert_eq!(paths.one_way, [(0, 1), (0, 2)]);
    }
}
