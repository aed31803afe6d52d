//! What is known of each pointer's offset from its origin: a residue and a stride, or a short range.
//!
//! That tells which slot a load reads and which member an access lands on. Only the multiple of the stride is left to
//! compute at run time.

use crate::datalog::offsets::{Constraint, OffsetSet, Shift, least_solution};
use crate::datalog::program::program;
use crate::rules::legalize::node::Node;

program! {
    pub struct KnownOffsets<'a> as "known_offsets";

    /// `node` is null, or the address of a variable, a binding or a sampler.
    relation at_start(node: Node);
    /// `node` is made from an integer.
    relation from_integer(node: Node);
    /// `node` is loaded from memory.
    relation from_memory(node: Node);
    /// Node `to` may be node `from` plus `shift`.
    relation shifts(from: Node, to: Node, shift: Shift<'a>);
    /// This is the closer look at a module that would otherwise be refused. It has one row or none.
    relation is_refined(holds: bool);
    /// The round before has found that what `node` loads was stored with these `offsets`.
    relation stored_with(node: Node, offsets: OffsetSet);

    /// What the solution must meet.
    relation constraint(constraint: Constraint<'a, Node>);
    /// `node` may have these `offsets`. One without a row is only ever undefined.
    relation has_offsets(node: Node, offsets: OffsetSet);

    // start-offset: an origin starts at 0.
    constraint(Constraint::Has(*node, OffsetSet::START)) <-- at_start(node);

    // unknown-offset: an integer may have any, and so may memory.
    constraint(Constraint::Has(*node, OffsetSet::ANYWHERE)) <-- from_integer(node);
    constraint(Constraint::Has(*node, OffsetSet::ANYWHERE)) <-- from_memory(node), !is_refined(_);

    // stored-offset: on a closer look, a loaded pointer has only the offsets with which its origins are stored, and a
    // few offsets stay few.
    constraint(Constraint::Has(*node, *offsets)) <-- stored_with(node, offsets);
    constraint(Constraint::KeepsRanges) <-- is_refined(_);

    // offset-flows: a node has the offsets of all that flows into it. A closer look is only for origins, and null
    // has no slots.
    //     %p = phi ptr [%base, ..], [%p + 12, ..]    =>    %p is a multiple of 12 past %base
    constraint(Constraint::Flows(*from, *to, *shift)) <-- shifts(from, to, shift), !is_refined(_);
    constraint(Constraint::Flows(*from, *to, *shift)) <-- is_refined(_), shifts(from, to, shift), if *from != Node::NULL;
    has_offsets(solved.0, solved.1) <-- agg solved = least_solution(constraint) in constraint(constraint);
}
