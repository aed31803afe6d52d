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

    /// Instruction `site` is a fence, for the whole device if `is_wide`.
    relation fence(site: Value, is_wide: bool);
    /// Instruction `site` is a barrier, which fences for the whole device if `is_wide`.
    relation fencing_barrier(site: Value, is_wide: bool);
    /// The fences or barriers `one` and `other` stand next to each other.
    relation adjoins(one: Value, other: Value);
    /// Instruction `site` is an atomic operation on `variable`.
    relation atomic_access(site: Value, variable: Global);
    /// Instruction `user` has `value` as an operand.
    relation depends_on(user: Value, value: Value);
    /// Instruction `site` has an effect, or ends a block.
    relation must_stay(site: Value);
    /// The compare-and-exchange `site` expects the value of `phi`.
    relation expects_phi(site: Value, phi: Value);
    /// The branch `site` goes by a comparison of `left` with `right`.
    relation compares_to_branch(site: Value, left: Value, right: Value);
    /// Only fences of the work-group part instruction `site` from a barrier.
    #[ds(set)]
    relation is_at_barrier(site: Value);
    /// Instruction `site` only repeats an exchange until it succeeds.
    #[ds(set)]
    relation retries(site: Value);
    /// Some effect depends on `value`.
    #[ds(set)]
    relation has_influence(value: Value);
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

    // barrier-fence: the work-group's fences around a barrier are part of it. That is how HIP spells one.
    is_at_barrier(site) <-- fencing_barrier(site, _);
    is_at_barrier(site) <-- is_at_barrier(next), adjoins(next, site), fence(site, is_wide), if !*is_wide;

    // ordering-fence: any other fence orders, and so does a barrier for threads of other work-groups.
    orders(site, true) <-- fence(site, _), !is_at_barrier(site);
    orders(site, false) <-- fencing_barrier(site, is_wide), if *is_wide;

    // retried-exchange: a loop that only retries its exchange learns nothing from what it finds.
    retries(site) <-- expects_phi(site, phi), depends_on(phi, found), if found == site;
    retries(branch) <-- expects_phi(site, phi), retries(site), compares_to_branch(branch, site, phi);

    // learned-result: otherwise a thread learns from each result on which an effect depends.
    has_influence(value) <-- must_stay(user), !retries(user), depends_on(user, value);
    has_influence(value) <-- has_influence(user), depends_on(user, value);
    learns(site, variable) <-- atomic_access(site, variable), has_influence(site);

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
