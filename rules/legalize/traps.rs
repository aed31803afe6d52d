//! What a thread still does after it has trapped.
//!
//! SPIR-V cannot abort, so a trap sets a flag and returns, and so does each caller. But a return between two barriers
//! makes the second one conditional: PoCL then miscompiles the kernel although no thread traps, and if one does, the
//! others wait in vain. So a trapped thread goes on from barrier to barrier, and runs only the slice of the program
//! that finds the way. Blocks from which no path returns without a trap are left out.

use crate::datalog::program::program;
use crate::datalog::storage::set;
use crate::ir::{Block, Function, Value};

/// A trapped thread leaves each loop after so many turns in all, as the trap may have been the loop's only end.
pub const MOST_TURNS: i64 = 1 << 20;

program! {
    pub struct Traps as "traps";

    /// Function `caller` calls function `callee`.
    relation calls(caller: Function, callee: Function);
    /// `function` has a trap, or calls one that has.
    #[ds(set)]
    relation may_trap(function: Function);
    /// `function` has a barrier or another operation of the whole group, or calls one that has.
    #[ds(set)]
    relation waits(function: Function);
    /// A trapped thread goes on through `function`.
    #[ds(set)]
    relation rejoins(function: Function);

    // trapping-caller: a caller does what its callee does.
    may_trap(caller) <-- may_trap(callee), calls(caller, callee);
    waits(caller) <-- waits(callee), calls(caller, callee);

    // trap-among-barriers: a trapped thread is needed wherever the group waits.
    rejoins(function) <-- may_trap(function), waits(function);
    rejoins(callee) <-- rejoins(caller), calls(caller, callee), waits(callee);
}

program! {
    pub struct Slice as "slice";

    /// Instruction `inst` is in `block`.
    relation stands_in(inst: Value, block: Block);
    /// Block `next` may run right after `block`.
    relation successor(block: Block, next: Block);
    /// `block` may go on to a trap.
    #[ds(set)]
    relation checks(block: Block);
    /// `block` calls the function whose entry is `entry`, and which waits.
    relation calls_into(block: Block, entry: Block);
    /// The branch that ends block `branch` decides whether `block` runs.
    relation controls(branch: Block, block: Block);
    /// Block `join` is in the dominance frontier of `block`.
    relation frontier(block: Block, join: Block);
    /// `block` ends in a branch on `condition`.
    relation branches_on(block: Block, condition: Value);
    /// Value `user` is computed from value `operand`.
    relation feeds(operand: Value, user: Value);
    /// Instruction `inst` has an effect, or may fail for the very reason that a trap guards against.
    #[ds(set)]
    relation hazard(inst: Value);
    /// Instruction `inst` makes the group wait, or calls a function that does.
    #[ds(set)]
    relation barrier(inst: Value);
    /// The group operation `inst` has the `operand`.
    relation barrier_operand(inst: Value, operand: Value);

    /// A thread may have trapped when it comes to `block`.
    #[ds(set)]
    relation after_trap(block: Block);
    /// A trapped thread cannot compute `value`.
    #[ds(set)]
    relation lost(value: Value);
    /// A trapped thread cannot tell whether `block` runs.
    #[ds(set)]
    relation astray(block: Block);

    // after-trap: what follows a check, in its function and in those that it calls.
    after_trap(next) <-- (checks(block) | after_trap(block)), successor(block, next);
    after_trap(entry) <-- after_trap(block), calls_into(block, entry);

    // lost-value: a trapped thread runs no hazard, and so lacks all that depends on one.
    lost(inst) <-- hazard(inst), stands_in(inst, block), after_trap(block);
    lost(user) <-- lost(operand), feeds(operand, user);
    astray(block) <-- lost(condition), branches_on(branch, condition), controls(branch, block);
    astray(block) <-- astray(branch), controls(branch, block);
    lost(inst) <-- astray(block), stands_in(inst, block);

    /// A trapped thread needs `value`.
    #[ds(set)]
    relation needed(value: Value);
    /// A trapped thread runs instruction `inst`.
    #[ds(set)]
    relation replayed(inst: Value);
    /// A trapped thread passes through `block`. It jumps over all others.
    #[ds(set)]
    relation visited(block: Block);
    /// A trapped thread takes the branch that ends `block`.
    #[ds(set)]
    relation steers(block: Block);
    /// At the end of `block`, a trapped thread takes the shortest way out of the function.
    relation gives_up(block: Block);
    /// A trapped thread gives the group operation `inst` zero in place of `operand`.
    relation zeroed(inst: Value, operand: Value);

    // barrier-slice: a trapped thread runs each barrier, the branches that lead there, and what those test.
    replayed(inst) <-- (barrier(inst) | needed(inst)), stands_in(inst, block), after_trap(block);
    visited(block) <-- replayed(inst), stands_in(inst, block);
    steers(branch), visited(branch) <-- visited(block), controls(branch, block), after_trap(branch);
    needed(condition) <-- steers(branch), branches_on(branch, condition), !lost(condition);
    needed(operand) <-- barrier_operand(_, operand), !lost(operand);
    needed(operand) <-- needed(user), feeds(operand, user);

    // single-entry: it also passes where those paths join, so that it enters no loop from the side.
    visited(join) <-- visited(block), frontier(block, join), after_trap(join);
    visited(entry) <-- calls_into(_, entry), after_trap(entry);

    // lost-way: where it lacks a condition, it leaves. Where it lacks an operand, it adds nothing.
    gives_up(branch) <-- steers(branch), branches_on(branch, condition), lost(condition);
    zeroed(inst, operand) <-- barrier_operand(inst, operand), lost(operand);

    /// The driver may be PoCL, which lets the first thread take some branches for all. It has one row or none.
    relation threads_jumps(holds: bool);
    /// The flag is read as `volatile`. It has one row or none.
    #[ds(set)]
    relation volatile_flag(holds: bool);

    // opaque-flag: where a barrier can be skipped, such a driver must not learn the flag's value on that path. It
    // would join the paths behind the flag's test, and take that test for one that leads to a barrier.
    volatile_flag(true) <-- threads_jumps(_), steers(_);
}
