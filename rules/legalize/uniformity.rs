//! Where a work-group's threads run together, and so how its warps exchange values.
//!
//! CUDA and HIP let a warp shuffle while others do something else, and let threads return ahead of a barrier. SPIR-V's
//! barriers need the whole group. Where each meeting is under uniform control, a plain barrier serves. Elsewhere the
//! kernel is `scheduled`: one loop holds the only barriers, and in each turn a thread runs on to its next meeting.

use crate::datalog::aggregators::any;
use crate::datalog::program::program;
use crate::datalog::storage::set;
use crate::ir::{Block, Function, Value};

/// What threads meet for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Meeting {
    /// The whole group waits.
    Barrier,
    /// A warp's lanes wait for one another.
    Sync,
    Shuffle,
    Ballot,
}

program! {
    pub struct Uniformity as "uniformity";

    /// Instruction `inst` is in `block`.
    relation stands_in(inst: Value, block: Block);
    /// Value `user` is computed from value `operand`.
    relation feeds(operand: Value, user: Value);
    /// `block` ends in a branch on `condition`.
    relation branches_on(block: Block, condition: Value);
    /// The branch that ends block `branch` decides whether `block` runs.
    relation controls(branch: Block, block: Block);
    /// `phi` has a value for the edge from `block`.
    relation chosen_by(phi: Value, block: Block);
    /// `value` may differ between a group's threads. At first: ids, atomics, calls, and a thread's own memory.
    #[ds(set)]
    relation varying(value: Value);
    /// Only some of a group's threads may come to `block`. At first: blocks from which no path returns.
    #[ds(set)]
    relation divergent(block: Block);

    // varying-value: what is computed from a varying value varies, and so does all that only some threads compute.
    varying(user) <-- varying(operand), feeds(operand, user);
    varying(inst) <-- divergent(block), stands_in(inst, block);
    varying(phi) <-- divergent(block), chosen_by(phi, block);
    varying(phi) <-- varying(condition), branches_on(block, condition), chosen_by(phi, block);

    // divergent-block: a branch on a varying value splits the group, until its paths join.
    divergent(block) <-- varying(condition), branches_on(branch, condition), controls(branch, block);
    divergent(block) <-- divergent(branch), controls(branch, block);

    /// Threads of `kernel` meet at `inst`, in `block`.
    relation meets_at(kernel: Function, inst: Value, block: Block, meeting: Meeting);
    /// The device's sub-groups hold whole warps. It has one row or none.
    #[ds(set)]
    relation has_subgroups(holds: bool);
    /// `kernel` runs from meeting to meeting in one loop.
    #[ds(set)]
    relation scheduled(kernel: Function);
    /// The warps of `kernel` use the device's sub-group instructions.
    #[ds(set)]
    relation uses_subgroups(kernel: Function);

    // divergent-meeting: a barrier cannot stand where some threads may not come.
    //     if (warp == 0) v += __shfl_down_sync(~0, v, 16);    =>    the kernel is scheduled
    scheduled(kernel) <-- meets_at(kernel, _, block, meeting), if *meeting == Meeting::Barrier, divergent(block);
    scheduled(kernel) <-- meets_at(kernel, _, block, _), divergent(block), !has_subgroups(true);

    /// The meeting in `block` names its lanes, and `previous` has the nearest of its kind that every path there passes.
    relation meets_after(kernel: Function, block: Block, meeting: Meeting, previous: Block);
    /// Only some threads may come to such a meeting.
    #[ds(set)]
    relation forks_to(kernel: Function, meeting: Meeting, previous: Block, block: Block);

    // split-meeting: lanes with one mask meet even from two branches, which a sub-group's instructions do not.
    //     if (lane & 1) a = __shfl_sync(~0, a, 0); else b = __shfl_sync(~0, b, 1);    =>    the kernel is scheduled
    forks_to(kernel, meeting, previous, block) <-- meets_after(kernel, block, meeting, previous), divergent(block);
    scheduled(kernel) <--
        forks_to(kernel, meeting, previous, block),
        agg other = any(block) in forks_to(kernel, meeting, previous, block),
        if other != *block;

    // own-subgroups: the device's instructions need no barrier, but do need the control flow as it was written.
    uses_subgroups(kernel) <-- has_subgroups(_), meets_at(kernel, _, _, meeting), if *meeting != Meeting::Barrier, !scheduled(kernel);

    /// The meeting `inst` names no lanes: it is of those that run in step.
    #[ds(set)]
    relation in_step(inst: Value);
    /// `block` is in the loop that starts at `header`, at any depth.
    relation in_loop(block: Block, header: Block);
    /// The lanes of a warp wait for one another before they go back to `header`.
    #[ds(set)]
    relation reconverges(header: Block);

    // same-turn: lanes in step never meet across two turns of a loop.
    reconverges(header) <-- scheduled(kernel), meets_at(kernel, inst, block, _), in_step(inst), in_loop(block, header);

    /// `kernel` has recursion, or a loop with several entries, so its blocks have no order in which lanes reconverge.
    #[ds(set)]
    relation lacks_order(kernel: Function);
    /// `inst` of `kernel` is another dialect's operation of the whole group.
    relation needs_whole_group(kernel: Function, inst: Value);
    /// `inst` cannot be made uniform.
    relation unschedulable(inst: Value);

    // unschedulable: only meetings can be put off, and those in step only where it is known which lanes are in step.
    unschedulable(inst) <-- scheduled(kernel), needs_whole_group(kernel, inst);
    unschedulable(inst) <-- scheduled(kernel), lacks_order(kernel), meets_at(kernel, inst, _, _), in_step(inst);
}
