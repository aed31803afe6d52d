//! Which functions an indirect call may reach.
//!
//! SPIR-V has no function pointers, so no address can come from outside the module. Addresses are
//! followed through values, arguments and results. Memory is one place: what is loaded from it may be
//! any function of the call's type whose address was ever lost sight of.

use crate::datalog::program::program;
use crate::datalog::storage::set;
use crate::ir::{Function, Type, Value};

program! {
    pub struct Callees as "calls";

    /// Value `address` is the address of `function`, whose type is `ty`.
    relation function_address(address: Value, function: Function, ty: Type);
    /// `call` goes through `pointer`, as a function of type `ty`.
    relation call_through(call: Value, pointer: Value, ty: Type);
    /// Pointer `copy` may be a copy of pointer `source`.
    relation copied(source: Value, copy: Value);
    /// `pointer` is stored, turned into a number or passed where it cannot be followed.
    #[ds(set)]
    relation leaks(pointer: Value);
    /// `pointer` is loaded, made from a number or received from where it cannot be followed.
    relation found(pointer: Value);

    /// `pointer` may be the address of `function`, whose type is `ty`.
    #[ds(set)]
    relation may_address(pointer: Value, function: Function, ty: Type);
    /// `pointer` may be any address that was lost.
    #[ds(set)]
    relation may_be_any(pointer: Value);
    /// The address of `function`, whose type is `ty`, is lost.
    #[ds(set)]
    relation at_large(ty: Type, function: Function);
    /// `call` may reach each function at large that has its type, `ty`.
    #[ds(set)]
    relation open_call(call: Value, ty: Type);
    /// `call` may reach `function`, besides those.
    #[ds(set)]
    relation may_reach(call: Value, function: Function);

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
    at_large(ty, function) <-- may_address(pointer, function, ty), leaks(pointer);

    // unknown-callee: a call through an unknown pointer is open.
    open_call(call, ty) <-- call_through(call, pointer, ty), may_be_any(pointer);

    // known-callee: a call reaches what its pointer may address.
    may_reach(call, function) <-- call_through(call, pointer, _), may_address(pointer, function, _);
}
