//! What a thread still does after it has trapped.
//!
//! SPIR-V cannot abort, so a trap sets a flag and returns, and so does each caller. But a return between two barriers
//! makes the second one conditional: PoCL then miscompiles the kernel although no thread traps, and if one does, the
//! others wait in vain. So a trapped thread goes on from barrier to barrier, and runs only the slice of the program
//! that finds the way.

use crate::ir::{Block, Function, Value};

/// A trapped thread leaves each loop after so many turns in all, as the trap may have been the loop's only end.
pub const MOST_TURNS: i64 = 1 << 20;

crate::rules::ascent! {
    #![ds(crate::datalog::storage::dense)]
    pub struct Traps;

    /// Function `.0` calls function `.1`.
    relation calls(Function, Function);
    /// Function `.0` has a trap, or calls one that has.
    #[ds(crate::datalog::storage::set)]
    relation may_trap(Function);
    /// Function `.0` has a barrier or another operation of the whole group, or calls one that has.
    #[ds(crate::datalog::storage::set)]
    relation waits(Function);
    /// A trapped thread goes on through function `.0`.
    #[ds(crate::datalog::storage::set)]
    relation rejoins(Function);

    // trapping-caller: a caller does what its callee does.
    may_trap(caller) <-- may_trap(callee), calls(caller, callee);
    waits(caller) <-- waits(callee), calls(caller, callee);

    // trap-among-barriers: a trapped thread is needed wherever the group waits.
    rejoins(function) <-- may_trap(function), waits(function);
    rejoins(callee) <-- rejoins(caller), calls(caller, callee), waits(callee);
}

crate::rules::ascent! {
    #![ds(crate::datalog::storage::dense)]
    pub struct Slice;

    /// Instruction `.0` is in block `.1`. Blocks from which no path returns without a trap are left out.
    relation stands_in(Value, Block);
    /// Block `.1` may run right after block `.0`.
    relation successor(Block, Block);
    /// Block `.0` may go on to a trap.
    #[ds(crate::datalog::storage::set)]
    relation checks(Block);
    /// Block `.0` calls the function whose entry is `.1`, and which waits.
    relation enters(Block, Block);
    /// The branch that ends block `.0` decides whether block `.1` runs.
    relation controls(Block, Block);
    /// Block `.1` is in the dominance frontier of block `.0`.
    relation frontier(Block, Block);
    /// Block `.0` ends in a branch on `.1`.
    relation branches_on(Block, Value);
    /// Value `.1` is computed from value `.0`.
    relation feeds(Value, Value);
    /// Instruction `.0` has an effect, or may fail for the very reason that a trap guards against.
    #[ds(crate::datalog::storage::set)]
    relation hazard(Value);
    /// Instruction `.0` makes the group wait, or calls a function that does.
    #[ds(crate::datalog::storage::set)]
    relation barrier(Value);
    /// The group operation `.0` has the operand `.1`.
    relation barrier_operand(Value, Value);

    /// A thread may have trapped when it comes to block `.0`.
    #[ds(crate::datalog::storage::set)]
    relation after_trap(Block);
    /// A trapped thread cannot compute value `.0`.
    #[ds(crate::datalog::storage::set)]
    relation lost(Value);
    /// A trapped thread cannot tell whether block `.0` runs.
    #[ds(crate::datalog::storage::set)]
    relation astray(Block);

    // after-trap: what follows a check, in its function and in those that it calls.
    after_trap(next) <-- (checks(block) | after_trap(block)), successor(block, next);
    after_trap(entry) <-- after_trap(block), enters(block, entry);

    // lost-value: a trapped thread runs no hazard, and so lacks all that depends on one.
    lost(inst) <-- hazard(inst), stands_in(inst, block), after_trap(block);
    lost(user) <-- lost(operand), feeds(operand, user);
    astray(block) <-- lost(condition), branches_on(branch, condition), controls(branch, block);
    astray(block) <-- astray(branch), controls(branch, block);
    lost(inst) <-- astray(block), stands_in(inst, block);

    /// A trapped thread needs value `.0`.
    #[ds(crate::datalog::storage::set)]
    relation needed(Value);
    /// A trapped thread runs instruction `.0`.
    #[ds(crate::datalog::storage::set)]
    relation replayed(Value);
    /// A trapped thread passes through block `.0`. It jumps over all others.
    #[ds(crate::datalog::storage::set)]
    relation visited(Block);
    /// A trapped thread takes the branch that ends block `.0`.
    #[ds(crate::datalog::storage::set)]
    relation steers(Block);
    /// At the end of block `.0`, a trapped thread takes the shortest way out of the function.
    relation gives_up(Block);
    /// A trapped thread gives the group operation `.0` zero in place of `.1`.
    relation zeroed(Value, Value);

    // barrier-slice: a trapped thread runs each barrier, the branches that lead there, and what those test.
    replayed(inst) <-- (barrier(inst) | needed(inst)), stands_in(inst, block), after_trap(block);
    visited(block) <-- replayed(inst), stands_in(inst, block);
    steers(branch), visited(branch) <-- visited(block), controls(branch, block), after_trap(branch);
    needed(condition) <-- steers(branch), branches_on(branch, condition), !lost(condition);
    needed(operand) <-- barrier_operand(_, operand), !lost(operand);
    needed(operand) <-- needed(user), feeds(operand, user);

    // single-entry: it also passes where those paths join, so that it enters no loop from the side.
    visited(join) <-- visited(block), frontier(block, join), after_trap(join);
    visited(entry) <-- enters(_, entry), after_trap(entry);

    // lost-way: where it lacks a condition, it leaves. Where it lacks an operand, it adds nothing.
    gives_up(branch) <-- steers(branch), branches_on(branch, condition), lost(condition);
    zeroed(inst, operand) <-- barrier_operand(inst, operand), lost(operand);

    /// The driver may be PoCL, which lets the first thread take some branches for all. It has one row or none.
    relation threads_jumps(bool);
    /// The flag is read as `volatile`. It has one row or none.
    #[ds(crate::datalog::storage::set)]
    relation volatile_flag(bool);

    // opaque-flag: where a barrier can be skipped, such a driver must not learn the flag's value on that path. It
    // would join the paths behind the flag's test, and take that test for one that leads to a barrier.
    volatile_flag(true) <-- threads_jumps(_), steers(_);
}
