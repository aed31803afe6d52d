//! Which functions an indirect call may reach.
//!
//! SPIR-V has no function pointers, so no address can come from outside the module. Addresses are
//! followed through values, arguments and results. Memory is one place: what is loaded from it may be
//! any function of the call's type whose address was ever lost sight of.

use crate::ir::{Function, Type, Value};

crate::rules::ascent! {
    #![ds(crate::datalog::storage::dense)]
    pub struct Callees;

    /// Value `.0` is the address of function `.1`, whose type is `.2`.
    relation function_address(Value, Function, Type);
    /// Call `.0` goes through pointer `.1`, as a function of type `.2`.
    relation indirect_call(Value, Value, Type);
    /// Pointer `.1` may be a copy of pointer `.0`.
    relation copied(Value, Value);
    /// Pointer `.0` is stored, turned into a number or passed where it cannot be followed.
    #[ds(crate::datalog::storage::set)]
    relation lost(Value);
    /// Pointer `.0` is loaded, made from a number or received from where it cannot be followed.
    relation found(Value);

    /// Pointer `.0` may be the address of function `.1`, whose type is `.2`.
    #[ds(crate::datalog::storage::set)]
    relation may_address(Value, Function, Type);
    /// Pointer `.0` may be any address that was lost.
    #[ds(crate::datalog::storage::set)]
    relation may_be_any(Value);
    /// The address of function `.1`, whose type is `.0`, is lost.
    #[ds(crate::datalog::storage::set)]
    relation at_large(Type, Function);
    /// Call `.0` may reach each function at large that has its type, `.1`.
    #[ds(crate::datalog::storage::set)]
    relation open_call(Value, Type);
    /// Call `.0` may reach function `.1`, besides those.
    #[ds(crate::datalog::storage::set)]
    relation candidate(Value, Function);

    // own-address: a function's address is that function's.
    may_address(address, function, ty) <-- function_address(address, function, ty);

    // copied-address: a copy addresses what its source does.
    //     %f = select i1 %c, ptr @a, ptr @b    =>    %f may address @a and @b
    may_address(copy, function, ty) <-- may_address(source, function, ty), copied(source, copy);

    // found-address: nothing is known of a pointer that comes out of memory.
    may_be_any(pointer) <-- found(pointer);

    // copied-unknown: nor of a copy of one.
    may_be_any(copy) <-- may_be_any(source), copied(source, copy);

    // lost-address: an address that goes into memory may come out anywhere.
    //     store ptr @a, ptr %table    =>    @a is at large
    at_large(ty, function) <-- may_address(pointer, function, ty), lost(pointer);

    // unknown-callee: a call through an unknown pointer is open.
    open_call(call, ty) <-- indirect_call(call, pointer, ty), may_be_any(pointer);

    // known-callee: a call reaches what its pointer may address.
    candidate(call, function) <-- indirect_call(call, pointer, _), may_address(pointer, function, _);
}
