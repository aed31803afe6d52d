//! Chooses the pointees that need the fewest casts.
//!
//! Conflicting evidence is normal, because LLVM lets a program read memory as any type. Each class
//! starts at its heaviest type, and a minimum cut then moves the regions that are cheaper otherwise.

crate::rules::ascent_source! {
    /// Weighs votes against flows.
    #[doc(hidden)]
    decide:
    /// The module's types.
    relation types(TypeTable<'a>);
    /// Variable `.0` is in the class whose root is `.1`.
    relation class(Var, Var);
    /// Pointer `.0` should point at a `.1`, with weight `.2`.
    relation ballot(Var, Type, Weight, Value, W);
    /// Pointers `.0` and `.1` should have one pointee, with weight `.2`.
    relation flow(Var, Var, Weight, Value, W);
    /// As in the schema.
    relation object(Value, Var, Type);
    /// As in the schema.
    relation used_as_handle(Value, Var, Type);

    /// Class `.0` has a vote of weight `.2` for `.1`.
    relation tally(Var, Type, Weight);
    /// The heaviest type of class `.0` is `.1`.
    relation winner(Var, Type);
    /// Class `.0` has votes for more than one type.
    #[ds(crate::datalog::storage::set)]
    relation contested(Var);

    // majority: a class starts at its heaviest type.
    //     two loads of float and one of i32    =>    the class starts at float
    tally(root, ty, weight) <-- ballot(ptr, ty, weight, _, _), class(ptr, root);
    winner(root, ty) <--
        class(ptr, root), if ptr == root, types(types), agg ty = (heaviest(*types))(ty, weight) in tally(root, ty, weight);
    contested(root) <-- tally(root, ty, _), winner(root, best), if ty != best;

    /// Variable `.0` is in a contested class, and starts at `.1`.
    relation open(Var, Type);
    /// What the cut weighs.
    relation term(Term);
    /// The cut gives variable `.0` the pointee `.1`.
    relation moved(Var, Type);
    /// What the cut finds: a move, or that it ran out of budget and left the rest with their majority.
    relation outcome(Outcome);

    // cut: a region takes a losing type if its votes for it outweigh the flows that it must break.
    //     a parameter is loaded as i32 twice, and its one argument is a float*    =>    the call casts
    open(ptr, ty), term(Term::Start(*ptr, *ty)) <-- contested(root), winner(root, ty), class(ptr, root);
    term(Term::Vote(*ptr, *ty, *weight)) <-- open(ptr, _), ballot(ptr, ty, weight, _, _);
    term(Term::Flow(*a, *b, *weight)) <-- open(a, _), flow(a, b, weight, _, _);
    outcome(found) <-- types(types), agg found = (min_cut(*types))(term) in term(term);
    moved(ptr, ty) <-- outcome(?Outcome::Moved(ptr, ty));

    /// Pointer `.0` points at a `.1`. One without a row has no evidence, and points at bytes.
    relation pointee(Var, Type);

    // object-keeps-type: a variable is what it was declared as, whatever its uses say.
    //     %a = alloca i32; load float, ptr %a    =>    %a points at i32, and the load casts
    pointee(ptr, ty) <-- object(_, ptr, ty);

    // chosen: every other pointer has what the cut or the majority gives it.
    //     %p is in a class of float, and the cut leaves it there    =>    %p points at float
    pointee(ptr, ty) <-- moved(ptr, ty), !object(_, ptr, _);
    pointee(ptr, ty) <-- class(ptr, root), winner(root, ty), !moved(ptr, _), !object(_, ptr, _);

    /// Variable `.0` is no pointer at all, but a handle of type `.1`.
    #[ds(crate::datalog::storage::set)]
    relation handle(Var, Type);
    /// Class `.0` is used as a handle of type `.1`.
    #[ds(crate::datalog::storage::set)]
    relation handle_class(Var, Type);

    // pointer-is-handle: LLVM 15 and 16 spell images as plain pointers, and only their uses tell.
    //     read_imagef(ptr %image, ..)    =>    %image and all that flows with it are images
    handle_class(root, ty) <-- used_as_handle(_, ptr, ty), class(ptr, root);
    handle(ptr, ty) <-- handle_class(root, ty), class(ptr, root);
}
