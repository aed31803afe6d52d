//! Whether a module can do with relaxed atomics, which are all that WebGPU has.
//!
//! An order shows only if a thread learns something from an atomic operation, and then reads other memory that
//! threads write. Most counters and sums are ordered just because that is their language's default.

use crate::datalog::aggregators::any;
use crate::datalog::program::program;
use crate::datalog::storage::set;
use crate::ir::{Global, Value};

program! {
    pub struct Ordering as "ordering";

    /// Instruction `site` orders memory across threads that do not wait for it. It does nothing else if `is_pure`.
    relation orders(site: Value, is_pure: bool);
    /// The result of the atomic or volatile access `site` to `variable` is used.
    relation learns(site: Value, variable: Global);
    /// Threads share `variable`, and load from it plainly.
    #[ds(set)]
    relation plainly_read(variable: Global);
    /// Threads share `variable`, and write it.
    #[ds(set)]
    relation threads_write(variable: Global);
    /// What a thread learns may tell it that other memory is ready. It has one row or none.
    #[ds(set)]
    relation hands_over(holds: bool);
    /// The order of instruction `site` can be observed.
    relation needs_order(site: Value);

    // handed-data: the other memory is plain data, or another atomic variable.
    hands_over(true) <-- plainly_read(data), threads_write(data), agg _site = any(site) in learns(site, _);
    hands_over(true) <-- learns(_, one), agg other = any(variable) in learns(_, variable), if other != *one;

    // handed-word: nobody orders a mere load or places a fence but for what follows, even in the same variable.
    hands_over(true) <--
        learns(one, _), agg other = any(site) in learns(site, _), if other != *one,
        orders(_, is_pure), if *is_pure;

    // observed-order: then any order may be the one that counts.
    needs_order(site) <-- hands_over(_), orders(site, _);
}
