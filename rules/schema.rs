//! The relations that users' rules may read and add to. Every other relation is private.

ascent::ascent_source! {
    /// The public relations: what the module says, what rules may add, and what was decided.
    #[doc(hidden)]
    schema:
    /// The module's types, for rules that ask about sizes and members. It has one row.
    relation types(TypeTable<'a>);
    /// The struct or target type `.0` has the name `.1`.
    relation named_type(Type, &'a str);
    /// The pointers in field `.0` of a struct have the variable `.1`.
    relation field_variable(Field, Var);
    /// `.0` is the pointer parameter at position `.2` of the function `.1`, and has the variable `.3`.
    relation parameter(Value, &'a str, u32, Var);
    /// The function `.1`, whose address is `.0`, returns a pointer with the variable `.2`.
    relation returns(Value, &'a str, Var);
    /// Instruction `.0` calls the function `.1`.
    relation call(Value, &'a str);

    /// `.0` is an `alloca`, a global, a function or a parameter passed by value, and `.1` is the address of its `.2`.
    relation object(Value, Var, Type);
    /// `.0` is an object at address `.1` that consists of pointers, which have the variable `.2`.
    relation pointer_object(Value, Var, Var);
    /// `.0` is an `alloca` of a single pointer, at address `.1`.
    relation local_pointer(Value, Var);
    /// Instruction `.0` loads a `.2` from `.1`. In a translation, `memcpy` and `memmove` load an `i8`.
    relation load(Value, Var, Type);
    /// Instruction `.0` stores a `.2` to `.1`. In a translation, `memcpy`, `memmove` and `memset` store an `i8`.
    relation store(Value, Var, Type);
    /// The load or store `.0` promises less alignment of `.1` than its type `.2` has.
    relation underaligned(Value, Var, Type);
    /// The builtin or atomic operation `.0` takes `.1` as the address of a `.2`.
    relation operand(Value, Var, Type);
    /// Instruction `.0` loads the pointer `.2` from `.1`, or stores it there.
    relation transfer(Value, Var, Var);
    /// Instruction `.0` computes the address `.2` from the base `.1` and the offset `.3`.
    relation address(Value, Var, Var, Offset<'a>);
    /// The `phi`, `select`, cast or alias `.0` passes `.1` on as `.2`.
    relation passes(Value, Var, Var);
    /// Call `.0` passes `.1` for the parameter `.2`.
    relation argument(Value, Var, Var);
    /// Instruction `.0` returns `.1` as the function result `.2`.
    relation result(Value, Var, Var);
    /// Call `.0` takes the function result `.1` as its own value `.2`.
    relation received(Value, Var, Var);
    /// `.0` puts the pointer `.1` into the field or array `.2`, or takes it from there.
    relation member(Value, Var, Var);
    /// Instruction `.0` compares the pointers `.1` and `.2`, or copies bytes from one to the other.
    relation pairs(Value, Var, Var);
    /// Instruction `.0` uses the pointer `.1` as an image, a sampler or another handle, of type `.2`.
    relation used_as_handle(Value, Var, Type);
    /// Instruction `.0` calls through the pointer `.1`, as a function of type `.2`.
    relation indirect_call(Value, Var, Type);
    /// At `.0`, pointer `.1` is the address of a function of type `.2`, whose result (`.3` is 0) or
    /// parameter (`.3` counts from 1) has the variable `.4`.
    relation signature(Value, Var, Type, u32, Var);

    /// At `.0`, a typed pointer or a kernel's argument information says that `.1` points at a `.2`.
    relation declared(Value, Var, Type);
    /// The mangled name of an imported function says that its parameter `.0`, with variable `.1`, points at a `.2`.
    relation mangled(Value, Var, Type);
    /// At `.0`, the C library or LLVM says that `.1` points at a `.2`.
    relation standard(Value, Var, Type);
    /// At `.0`, the user's hints say that `.1` points at a `.2`.
    relation hinted(Value, Var, Type);
    /// At `.0`, a signature, a hint or debug information says that `.1` is the address of the pointer `.2`.
    relation declared_content(Value, Var, Var);
    /// At `.0`, a signature or a hint says that `.1` is a `void *`.
    relation untyped(Value, Var);
    /// The alias tag of the access `.0` says that its address `.1` is `.3` bytes into the struct `.2`.
    relation tagged_member(Value, Var, Type, u64);
    /// The alias tag of the access `.0` says that the pointer `.1`, which it moves, points at a `.2`.
    relation tagged_pointer(Value, Var, Type);
    /// At `.0`, debug information declares the variable, field, parameter or result `.1` to point at a `.2`, or at `void`.
    relation described(Value, Var, Type);
    /// Debug information says that a variable which points at a `.2` has, at some time, the value `.0` with the variable `.1`.
    relation described_value(Value, Var, Type);

    /// Pointer `.0` should point at a `.1`, with weight `.2`, because of `.3` and by rule `.4`. A `void` is a `void *`.
    relation vote(Var, Type, Weight, Value, W);
    /// Pointers `.0` and `.1` should have one pointee, with weight `.2`, because of `.3` and by rule `.4`.
    relation flow(Var, Var, Weight, Value, W);
    /// Pointer `.0` is the address of the pointer `.1`, because of `.2` and by rule `.3`.
    relation holds(Var, Var, Value, W);
    /// The stock rules draw no evidence from `.0`, by rule `.1`.
    relation suppressed(Value, W);
    /// Values of type `.0` are resources, by rule `.1`: legalization splits them out of aggregates, as it does images.
    relation resource(Type, W);
    /// The module is refused at `.0`, with the message `.1`.
    relation rejected(Value, String);

    /// The result: pointer `.0` points at a `.1`. Only a rule that derives `rejected` sees its rows.
    relation points_at(Var, Type);
}
