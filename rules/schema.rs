//! The relations that users' rules may read and add to. Every other relation is private.

ascent::ascent_source! { schema:
    /// The module's types, for rules that ask about sizes and members. It has one row.
    relation types(TypeTable<'a>);
    /// The pointers in field `.0` of a struct have the variable `.1`.
    relation field_variable(Field, Var);

    /// `.0` is an `alloca`, a global or a parameter passed by value, and `.1` is the address of its `.2`.
    relation object(Value, Var, Type);
    /// `.0` is an object at address `.1` that consists of pointers, which have the variable `.2`.
    relation pointer_object(Value, Var, Var);
    /// At `.0`, a typed pointer or a kernel's argument information says that `.1` points at a `.2`.
    relation declared(Value, Var, Type);
    /// The mangled name of the imported function `.0` says that its parameter `.1` points at a `.2`.
    relation mangled(Value, Var, Type);
    /// Instruction `.0` loads a `.2` from `.1`.
    relation load(Value, Var, Type);
    /// Instruction `.0` stores a `.2` to `.1`.
    relation store(Value, Var, Type);
    /// The builtin or atomic operation `.0` takes `.1` as the address of a `.2`.
    relation operand(Value, Var, Type);
    /// Instruction `.0` loads the pointer `.2` from `.1`, or stores it there.
    relation transfer(Value, Var, Var);
    /// Instruction `.0` computes the address `.2` from the base `.1` and the offset `.3`.
    relation address(Value, Var, Var, Offset<'a>);
    /// The `phi`, `select` or cast `.0` passes `.1` on as `.2`.
    relation passes(Value, Var, Var);
    /// Call `.0` passes `.1` for the parameter `.2`.
    relation argument(Value, Var, Var);
    /// The `ret` or call `.0` gives or takes `.1` as the function result `.2`.
    relation result(Value, Var, Var);
    /// `.0` puts the pointer `.1` into the field or array `.2`, or takes it from there.
    relation member(Value, Var, Var);
    /// Instruction `.0` compares the pointers `.1` and `.2`, or copies bytes from one to the other.
    relation pairs(Value, Var, Var);
    /// Instruction `.0` uses the pointer `.1` as an image, a sampler or another handle, of type `.2`.
    relation used_as_handle(Value, Var, Type);

    /// Pointer `.0` should point at a `.1`, with weight `.2`, because of `.3` and by rule `.4`.
    relation vote(Var, Type, Weight, Value, W);
    /// Pointers `.0` and `.1` should have one pointee, with weight `.2`, because of `.3` and by rule `.4`.
    relation flow(Var, Var, Weight, Value, W);
    /// Pointer `.0` is the address of the pointer `.1`, because of `.2` and by rule `.3`.
    relation holds(Var, Var, Value, W);
    /// The stock rules draw no evidence from `.0`.
    relation suppressed(Value, W);
}
