//! Chooses the pointees that need the fewest casts.
//!
//! Conflicting evidence is normal, because LLVM lets a program read memory as any type. Each class
//! starts at its heaviest type, and a minimum cut then moves the regions that are cheaper otherwise.

use super::weight::Weight;
use crate::datalog::aggregators::heaviest;
use crate::datalog::min_cut::{Outcome, Term, min_cut};
use crate::datalog::program::program;
use crate::datalog::provenance::Rule;
use crate::datalog::storage::set;
use crate::datalog::type_table::TypeTable;
use crate::datalog::var::Var;
use crate::ir::{Type, Value};

program! {
    pub struct Decide<'a, W: Rule> as "decide";

    extern relation types(types: TypeTable<'a>);
    extern relation class(ptr: Var, root: Var);
    extern relation effective_vote(ptr: Var, ty: Type, weight: Weight, site: Value, rule: W);
    extern relation flow(a: Var, b: Var, weight: Weight, site: Value, rule: W);
    extern relation object(site: Value, ptr: Var, ty: Type);
    extern relation used_as_handle(site: Value, ptr: Var, ty: Type);

    /// Class `root` has a vote of `weight` for `ty`.
    relation class_vote(root: Var, ty: Type, weight: Weight);
    /// The heaviest type of class `root` is `ty`.
    relation winner(root: Var, ty: Type);
    /// Class `root` has votes for more than one type.
    #[ds(set)]
    relation contested(root: Var);

    // majority: a class starts at its heaviest type.
    //     two loads of float and one of i32    =>    the class starts at float
    class_vote(root, ty, weight) <-- effective_vote(ptr, ty, weight, _, _), class(ptr, root);
    winner(root, ty) <--
        class(ptr, root), if ptr == root, types(types),
        agg ty = (heaviest(*types))(ty, weight) in class_vote(root, ty, weight);
    contested(root) <-- class_vote(root, ty, _), winner(root, best), if ty != best;

    /// Variable `ptr` is in a contested class, and starts at `ty`.
    relation in_cut(ptr: Var, ty: Type);
    /// What the cut weighs.
    relation cut_term(term: Term);
    /// The cut gives variable `ptr` the pointee `ty`.
    relation moved(ptr: Var, ty: Type);
    /// What the cut finds: a move, or that it ran out of budget and left the rest with their majority.
    relation outcome(outcome: Outcome);

    // cut: a region takes a losing type if its votes for it outweigh the flows that it must break.
    //     a parameter is loaded as i32 twice, and its one argument is a float*    =>    the call casts
    in_cut(ptr, ty), cut_term(Term::Start(*ptr, *ty)) <-- contested(root), winner(root, ty), class(ptr, root);
    cut_term(Term::Vote(*ptr, *ty, *weight)) <-- in_cut(ptr, _), effective_vote(ptr, ty, weight, _, _);
    cut_term(Term::Flow(*a, *b, *weight)) <-- in_cut(a, _), flow(a, b, weight, _, _);
    outcome(found) <-- types(types), agg found = (min_cut(*types))(term) in cut_term(term);
    moved(ptr, ty) <-- outcome(?Outcome::Moved(ptr, ty));

    /// Pointer `ptr` points at a `ty`. One without a row has no evidence, and points at bytes.
    relation pointee(ptr: Var, ty: Type);

    // object-keeps-type: a variable is what it was declared as, whatever its uses say.
    //     %a = alloca i32; load float, ptr %a    =>    %a points at i32, and the load casts
    pointee(ptr, ty) <-- object(_, ptr, ty);

    // chosen: every other pointer has what the cut or the majority gives it.
    //     %p is in a class of float, and the cut leaves it there    =>    %p points at float
    pointee(ptr, ty) <-- moved(ptr, ty), !object(_, ptr, _);
    pointee(ptr, ty) <-- class(ptr, root), winner(root, ty), !moved(ptr, _), !object(_, ptr, _);

    /// Variable `ptr` is no pointer at all, but a handle of type `ty`.
    #[ds(set)]
    relation handle(ptr: Var, ty: Type);
    /// Class `root` is used as a handle of type `ty`.
    #[ds(set)]
    relation handle_class(root: Var, ty: Type);

    // pointer-is-handle: LLVM 15 and 16 spell images as plain pointers, and only their uses tell.
    //     read_imagef(ptr %image, ..)    =>    %image and all that flows with it are images
    handle_class(root, ty) <-- used_as_handle(_, ptr, ty), class(ptr, root);
    handle(ptr, ty) <-- handle_class(root, ty), class(ptr, root);

    /// `value`, which has the variable `ptr`, is accessed, offset, compared or converted, or is made as an address is.
    relation used_as_address(value: Value, ptr: Var);
    /// The module is refused at `value`, which would have to be two things.
    relation mixed_up(value: Value);

    // handle-as-address: a handle has no address, and only one type.
    //     read_imagef(ptr %image, ..); icmp eq ptr %image, null    =>    refused
    mixed_up(value) <-- used_as_address(value, ptr), handle(ptr, _);
    mixed_up(site) <-- used_as_handle(site, ptr, ty), handle(ptr, other), if ty != other;
}
