//! The relations that users' rules may read and add to. Every other relation is private.

pub mod details;
pub mod records;

use crate::datalog::program::source;

source! {
    schema:
    /// The module's types, for rules that ask about sizes and members. It has one row.
    relation types(types: TypeTable<'a>);
    /// The struct or target type `ty` has the `name`.
    relation named_type(ty: Type, name: &'a str);
    /// The pointers in `field` of a struct have the variable `ptr`.
    relation field_variable(field: Field, ptr: Var);
    /// `site` is the pointer parameter at `position` of the `function`, and has the variable `ptr`.
    relation parameter(site: Value, function: &'a str, position: u32, ptr: Var);
    /// The `function`, whose address is `site`, returns a pointer with the variable `ptr`.
    relation returns(site: Value, function: &'a str, ptr: Var);
    /// Instruction `site` calls the `function`.
    relation call(site: Value, function: &'a str);

    /// `site` is an `alloca`, a global, a function or a parameter passed by value, and `ptr` is the address of its
    /// `ty`.
    relation object(site: Value, ptr: Var, ty: Type);
    /// `site` is an object at address `ptr` that consists of pointers, which have the variable `inner`.
    relation pointer_object(site: Value, ptr: Var, inner: Var);
    /// `site` is an `alloca` of a single pointer, at address `ptr`.
    relation local_pointer(site: Value, ptr: Var);
    /// Instruction `site` loads a `ty` from `ptr`. In a translation, `memcpy` and `memmove` load an `i8`.
    relation load(site: Value, ptr: Var, ty: Type);
    /// Instruction `site` stores a `ty` to `ptr`. In a translation, `memcpy`, `memmove` and `memset` store an `i8`.
    relation store(site: Value, ptr: Var, ty: Type);
    /// The load or store `site` promises less alignment of `ptr` than its type `ty` has.
    relation underaligned(site: Value, ptr: Var, ty: Type);
    /// The builtin or atomic operation `site` takes `ptr` as the address of a `ty`.
    relation operand(site: Value, ptr: Var, ty: Type);
    /// Instruction `site` loads the pointer `value` from `ptr`, or stores it there.
    relation transfer(site: Value, ptr: Var, value: Var);
    /// Instruction `site` computes the address `to` from the `base` and the `offset`.
    relation address(site: Value, base: Var, to: Var, offset: Offset<'a>);
    /// The `phi`, `select`, cast or alias `site` passes `from` on as `to`.
    relation passes(site: Value, from: Var, to: Var);
    /// Call `site` passes `ptr` for the `parameter`.
    relation argument(site: Value, ptr: Var, parameter: Var);
    /// Instruction `site` returns `ptr` as the function `result`.
    relation result(site: Value, ptr: Var, result: Var);
    /// Call `site` takes the function `result` as its own value `ptr`.
    relation received(site: Value, result: Var, ptr: Var);
    /// `site` puts the pointer `ptr` into the field or array `place`, or takes it from there.
    relation member(site: Value, ptr: Var, place: Var);
    /// Instruction `site` compares the pointers `left` and `right`, or copies bytes from one to the other.
    relation pairs(site: Value, left: Var, right: Var);
    /// Instruction `site` uses the pointer `ptr` as an image, a sampler or another handle, of type `ty`.
    relation used_as_handle(site: Value, ptr: Var, ty: Type);
    /// Instruction `site` calls through the pointer `ptr`, as a function of type `ty`.
    relation indirect_call(site: Value, ptr: Var, ty: Type);
    /// At `site`, pointer `ptr` is the address of a function of type `ty`, whose result (`position` is 0) or
    /// parameter (`position` counts from 1) has the variable `part`.
    relation signature(site: Value, ptr: Var, ty: Type, position: u32, part: Var);

    /// At `site`, a typed pointer or a kernel's argument information says that `ptr` points at a `ty`.
    relation declared(site: Value, ptr: Var, ty: Type);
    /// A function's mangled name says that its parameter `site`, with variable `ptr`, points at a `ty`.
    relation mangled(site: Value, ptr: Var, ty: Type);
    /// At `site`, the C library or LLVM says that `ptr` points at a `ty`.
    relation standard(site: Value, ptr: Var, ty: Type);
    /// At `site`, the user's hints say that `ptr` points at a `ty`.
    relation hinted(site: Value, ptr: Var, ty: Type);
    /// At `site`, a signature, a hint or debug information says that `ptr` is the address of the pointer `inner`.
    relation declared_content(site: Value, ptr: Var, inner: Var);
    /// At `site`, a signature or a hint says that `ptr` is a `void *`.
    relation untyped(site: Value, ptr: Var);
    /// The alias tag of the access `site` says that its address `ptr` is `offset` bytes into the struct `ty`.
    relation tagged_member(site: Value, ptr: Var, ty: Type, offset: u64);
    /// The alias tag of the access `site` says that the pointer `ptr`, which it moves, points at a `ty`.
    relation tagged_pointer(site: Value, ptr: Var, ty: Type);
    /// At `site`, debug information declares the variable, field, parameter or result `ptr` to point at a `ty`, or at
    /// `void`.
    relation described(site: Value, ptr: Var, ty: Type);
    /// Debug information says that a variable which points at a `ty` has, at some time, the value `site` with the
    /// variable `ptr`.
    relation described_value(site: Value, ptr: Var, ty: Type);

    /// The access or the statement `site` shows by `rule` that `ptr` points at the struct `ty`, with `weight`.
    relation recovered(site: Value, ptr: Var, ty: Type, weight: Weight, rule: &'static str);

    /// Pointer `ptr` should point at a `ty`, with `weight`, because of `site` and by `rule`. A `void` is a `void *`.
    relation vote(ptr: Var, ty: Type, weight: Weight, site: Value, rule: W);
    /// Pointers `a` and `b` should have one pointee, with `weight`, because of `site` and by `rule`.
    relation flow(a: Var, b: Var, weight: Weight, site: Value, rule: W);
    /// Pointer `ptr` is the address of the pointer `inner`, because of `site` and by `rule`.
    relation holds(ptr: Var, inner: Var, site: Value, rule: W);
    /// The stock rules draw no evidence from `site`, by `rule`.
    relation suppressed(site: Value, rule: W);
    /// Values of type `ty` are resources, by `rule`: legalization splits them out of aggregates, as it does images.
    relation resource(ty: Type, rule: W);
    /// The module is refused at `site`, with the `message`.
    relation rejected(site: Value, message: String);

    /// The result: pointer `ptr` points at a `ty`. Only rules that derive `rejected` or `warned` see a result's rows.
    relation points_at(ptr: Var, ty: Type);
}
