//! Tells `void *` from the pointers that have a type, for typed LLVM and for `--emit types`.
//!
//! One `free` joins every type of a program into one class. So the solver goes round several times.
//! After each round, `sift` looks at the types around each variable of the program. In the next,
//! `grouping` and `loosen` keep the generic ones from joining their neighbours. From here on, a
//! variable stands for its whole group: itself and its copies.

crate::rules::ascent_source! {
    /// Merges each variable of the program with its copies.
    #[doc(hidden)]
    grouping:
    /// As in `source`.
    relation copy(Var, Var, Value, W);
    /// As in `sift`.
    #[ds(crate::datalog::storage::set)]
    relation gives_any(Var);
    /// Pointers `.0` and `.1` are in one group, because of `.2` and by rule `.3`.
    relation same(Var, Var, Value, W);
    /// The copy `.1` of `.0` is left to its own uses.
    relation parted(Var, Var, Weight, Value, W);

    // copy-keeps-type: a copy has the type of its variable.
    //     %p = load ptr, ptr %list    =>    every use of %p speaks for the pointer in %list
    same(value, variable, site, why) <-- copy(value, variable, site, why), !gives_any(variable);

    // copy-of-generic: each copy of a generic pointer is cast at once to what it is used as.
    //     %p = call ptr @malloc(i64 8)    =>    %p has a type of its own
    parted(variable, value, CAST, site, why) <-- copy(value, variable, site, why), gives_any(variable);
}

crate::rules::ascent_source! {
    /// Drops the flows that are casts in the program itself.
    #[doc(hidden)]
    loosen:
    /// The module's types.
    relation types(TypeTable<'a>);
    /// Pointer `.0` flows into `.1`, with weight `.2`, because of `.3` and by rule `.4`.
    relation edge(Var, Var, Weight, Value, W);
    /// As in the schema.
    relation address(Value, Var, Var, Offset<'a>);
    /// As in `offsets`.
    relation own_frame(Var, Type);
    /// As in `sift`.
    #[ds(crate::datalog::storage::set)]
    relation takes_any(Var);
    /// As in `sift`.
    #[ds(crate::datalog::storage::set)]
    relation gives_any(Var);
    /// As in `sift`.
    relation expects(Var, Type);

    /// The program casts where `.0` flows into `.1`.
    #[ds(crate::datalog::storage::set)]
    relation is_cast(Var, Var);
    /// The flows that are left.
    relation flow(Var, Var, Weight, Value, W);
    /// The flow from `.0` to `.1` at `.2` is a cast, by rule `.3`.
    relation dropped(Var, Var, Value, W);

    // generic-pointer: a pointer that is used at many types joins none of them.
    //     call void @release(ptr %a); call void @release(ptr %b)    =>    %a and %b stay apart
    is_cast(a, b), dropped(a, b, site, W::rule("generic-pointer")) <-- takes_any(b), edge(a, b, _, site, _);
    is_cast(a, b), dropped(a, b, site, W::rule("generic-pointer")) <-- gives_any(a), edge(a, b, _, site, _), !takes_any(b);

    // own-struct: two pointers that are each used as a struct of their own keep them.
    //     getelementptr %Base, ptr %p, ..; getelementptr %Derived, ptr %q, ..; %p flows into %q    =>    a cast
    is_cast(a, b), dropped(a, b, site, W::rule("own-struct")) <--
        own_frame(a, from), edge(a, b, _, site, _), own_frame(b, to), types(types),
        if from != to && types.is_struct(*from) && types.is_struct(*to);

    // first-member-flow: a container may stand where its first member is expected.
    //     @f is given a %Value and a %Slot = { %Value, i32 }    =>    its parameter points at %Value
    is_cast(a, b), dropped(a, b, site, W::rule("first-member-flow")) <--
        expects(b, inner), edge(a, b, _, site, _), own_frame(a, outer), types(types),
        if inner != outer && types.starts_with(*outer, *inner);

    /// Instruction `.0` adds a constant number of bytes to `.1`.
    relation byte_step(Value, Var);

    // weaker-flow: a pointer's own use outweighs one flow, and a constant byte offset may well be a field's.
    //     %q = getelementptr i8, ptr %p, i64 8    =>    %p and %q agree only where nothing else speaks
    byte_step(site, base) <--
        address(site, base, _, offset), types(types), if types.is_bytes(offset.source) && offset.terms.is_empty();
    flow(a, b, if *weight == CAST { STEP } else { *weight }, site, why) <--
        edge(a, b, weight, site, why), if *weight != STEP, !is_cast(a, b);
    flow(a, b, STEP, site, why) <-- edge(a, b, weight, site, why), if *weight == STEP, !is_cast(a, b), !byte_step(site, _);
    flow(a, b, HINT, site, why) <-- byte_step(site, _), edge(a, b, _, site, why), !is_cast(a, b);
}

crate::rules::ascent_source! {
    /// Learns from one round's types what the next should know.
    #[doc(hidden)]
    sift:
    /// The module's types.
    relation types(TypeTable<'a>);
    /// Variable `.0` is in the group that `.1` stands for.
    relation group(Var, Var);
    /// As in `loosen`.
    relation edge(Var, Var, Weight, Value, W);
    /// As in `loosen`.
    relation flow(Var, Var, Weight, Value, W);
    /// As in the schema, without what earlier rounds added.
    relation vote(Var, Type, Weight, Value, W);
    /// As in `decide`.
    relation pointee(Var, Type);
    /// As in `source`.
    relation copy(Var, Var, Value, W);

    /// Pointer `.1` is a copy of a variable in group `.0`.
    relation copy_in(Var, Var);
    /// The variables of group `.0` have more than one copy.
    #[ds(crate::datalog::storage::set)]
    relation is_shared(Var);

    // shared-variable: one pointer that is read as two kinds of number is punned, but two copies may each be cast.
    //     %a = call ptr @allocate(..); %b = call ptr @allocate(..)    =>    the result of @allocate is shared
    copy_in(ptr, value) <-- copy(value, variable, _, _), group(variable, ptr);
    is_shared(ptr) <-- copy_in(ptr, value), agg first = any(other) in copy_in(ptr, other), if first != *value;

    /// Group `.0` points at a `.1`, which is not bytes.
    relation typed(Var, Type);
    /// A pointer to `.1` flows into group `.0`, with weight `.2`.
    relation given(Var, Type, Weight);
    /// Group `.0` is used as a pointer to `.1`, or flows into one, with weight `.2`.
    relation taken(Var, Type, Weight);
    /// Some typed pointer flows into group `.0`.
    #[ds(crate::datalog::storage::set)]
    relation is_given(Var);
    /// Group `.0` is used as some typed pointer.
    #[ds(crate::datalog::storage::set)]
    relation is_taken(Var);
    /// What flows into group `.0` is the mixture `.1`.
    relation mixed_in(Var, Mixture);
    /// Group `.0` is used as the mixture `.1`.
    relation mixed_out(Var, Mixture);
    /// Pointers of any type may flow into `.0`.
    relation takes_any(Var);
    /// Pointer `.0` may flow into pointers of any type.
    relation gives_any(Var);
    /// In the next round, pointer `.0` has a vote for `.1` of weight `.2`, by rule `.3`.
    relation verdict(Var, Type, Weight, W);

    // given-many-types: a pointer that receives unrelated types is a `void *`, unless its own uses say otherwise.
    //     call void @release(ptr %node); call void @release(ptr %table)    =>    the parameter points at i8
    typed(ptr, types.decay(*ty)) <-- pointee(ptr, ty), types(types), if !types.is_bytes(*ty);
    given(to, ty, weight), is_given(to) <-- typed(from, ty), edge(from, to, weight, _, _), if *weight == CAST;
    mixed_in(ptr, found) <-- is_given(ptr), types(types), agg found = (mixture(*types))(ty, weight) in given(ptr, ty, weight);
    takes_any(member), verdict(member, found.common, found.kinds * STEP, W::rule("given-many-types")) <--
        mixed_in(ptr, found), group(member, ptr), !copy(member, _, _, _);

    // used-as-many-types: so is one that is used as unrelated types, whatever each of them says.
    //     %a = call ptr @allocate(..) is a %Node; %b = call ptr @allocate(..) is a %Table    =>    the result points at i8
    taken(from, ty, weight), is_taken(from) <--
        typed(to, ty), edge(from, to, weight, _, _), if *weight == CAST, !mixed_in(to, _);
    taken(ptr, types.decay(*ty), weight), is_taken(ptr) <--
        is_shared(ptr), vote(ptr, ty, weight, _, _), types(types), if !types.is_bytes(*ty);
    taken(ptr, ty, weight), is_taken(ptr) <--
        vote(ptr, ty, weight, _, _), types(types), if types.is_struct(*ty), !is_shared(ptr);
    mixed_out(ptr, found) <-- is_taken(ptr), types(types), agg found = (mixture(*types))(ty, weight) in taken(ptr, ty, weight);
    gives_any(member), verdict(member, found.common, found.heaviest + HINT, W::rule("used-as-many-types")) <--
        mixed_out(ptr, found), group(member, ptr), !copy(member, _, _, _);

    /// Group `.0` is given some pointer to `.1`.
    #[ds(crate::datalog::storage::set)]
    relation given_type(Var, Type);
    /// Group `.0` is given pointers to more than one type.
    #[ds(crate::datalog::storage::set)]
    relation given_several(Var);
    /// Pointer `.0` is given pointers to `.1`, among others.
    relation expects(Var, Type);
    /// Group `.0` has a vote of its own for the struct `.1`.
    relation own_struct(Var, Type);
    /// In the next round, offsets from pointer `.0` are read against the struct `.1`.
    relation inherits(Var, Type);

    // smallest-given: of a container and its first member, a pointer that is given both expects the member.
    //     @f is given a %Value and a %Slot = { %Value, i32 }    =>    its parameter expects %Value
    given_type(ptr, ty) <-- given(ptr, ty, _);
    given_several(ptr) <-- given_type(ptr, ty), agg first = any(other) in given_type(ptr, other), if first != *ty;
    expects(member, ty) <-- given_several(ptr), !mixed_in(ptr, _), given_type(ptr, ty), group(member, ptr);

    // container-from-callers: a pointer that is only ever given one struct is the start of that struct.
    //     @f only loads an i32, and is only given a { i32, float }    =>    the load is of the first member
    own_struct(ptr, ty) <-- vote(ptr, ty, _, _, _), types(types), if types.is_struct(*ty);
    inherits(member, ty) <--
        given_type(ptr, ty), types(types), if types.is_struct(*ty), !given_several(ptr), !own_struct(ptr, _),
        !mixed_out(ptr, _), group(member, ptr);

    /// As in `offsets`.
    relation content(Var, Var, Value);
    /// As in the schema, before grouping.
    relation holds(Var, Var, Value, W);
    /// As in the schema, before grouping.
    relation signature(Value, Var, Type, u32, Var);
    /// Pointers `.0` and `.1` flow into one another and came out alike.
    relation agree(Var, Var);
    /// Some flow ties group `.0` to another that came out alike.
    #[ds(crate::datalog::storage::set)]
    relation is_tied(Var);
    /// Group `.0` is the address of pointers, of which `.1` is a nameless one, seen at `.2`.
    relation holds_unknown(Var, Var, Value);
    /// Group `.0` is the address of the variable or field `.1`, seen at `.2`.
    relation holds_known(Var, Var, Value);
    /// The function that group `.0` points at has the variable `.2` at position `.1`, as `.3` shows.
    relation function_part(Var, u32, Var, Value);
    /// In the next round, pointers `.0` and `.1` are in one group, because of `.2` and by rule `.3`.
    relation same(Var, Var, Value, W);

    // agreeing-flow: pointers that flow together and came out alike are also alike in what lies behind them.
    //     call void @f(ptr %a), both addresses of pointers    =>    %a and the parameter hold one type
    agree(a, b), is_tied(a), is_tied(b) <-- flow(a, b, _, _, _), typed(a, from), typed(b, to), if from == to;
    agree(member, ptr) <-- typed(ptr, _), group(member, ptr), if member != ptr;
    holds_unknown(ptr, inner, site) <--
        holds(member, inner, site, _), group(member, ptr), !content(ptr, _, _), typed(ptr, ty), types(types),
        if types.is_pointer(*ty);
    holds_known(ptr, inner, site) <--
        content(ptr, inner, site), is_tied(ptr), typed(ptr, ty), types(types), if types.is_pointer(*ty);

    // found-field: an access that has turned out to be to a field is that field's.
    //     %p = load ptr, ptr (%s + 8)    =>    %p is a copy of the field at byte 8 of %S
    same(inner, field, site, W::rule("found-field")) <--
        holds(member, inner, site, _), group(member, ptr), agg field = any(field) in content(ptr, field, _), if field != *inner;

    // one-signature: all that one function pointer is given or called with has one signature.
    //     store ptr @f, ptr %hook; call void %loaded(ptr %a)    =>    %a flows into the parameter of @f
    function_part(ptr, position, part, site) <--
        signature(site, member, ty, position, part), group(member, ptr), typed(ptr, chosen), if chosen == ty;
}
