//! The evidence that only whole, unlowered programs offer, for typed LLVM and for `--emit types`.
//!
//! A device wants few casts and nothing else. A reader wants the programmer's types, so these rules
//! look for the variables, parameters and fields that the programmer declared, and tell a copy of
//! one, which has its type for certain, from a use, which may have been cast.

use super::weight::{CAST, DESCRIBED, HINT, STEP, Weight};
use crate::datalog::program::program;
use crate::datalog::provenance::Rule;
use crate::datalog::type_table::TypeTable;
use crate::datalog::var::Var;
use crate::ir::{Field, Offset, Type, Value};
use crate::rules::schema;

program! {
    pub struct Source<'a, W: Rule> as "source";
    extern include schema;

    /// Pointer `ptr` is the address of a variable or a field whose pointers have the variable `inner`.
    relation place(ptr: Var, inner: Var, site: Value);

    // named-place: an object of pointers, or a field that a typed `getelementptr` names.
    //     %q = getelementptr { i32, ptr }, ptr %s, i64 0, i32 1    =>    %q is the place of field 1
    place(ptr, inner, site) <-- pointer_object(site, ptr, inner);
    place(to, inner, site) <--
        address(site, _, to, offset), types(types), if types.names_struct(offset),
        if let Some(field) = types.named_part(offset).and_then(|part| part.pointer_field), field_variable(field, inner);

    /// Pointer `copy` is a copy of the variable, field or result `variable`, made at `site`, by `rule`.
    relation copy(copy: Var, variable: Var, site: Value, rule: W);
    /// As in `grouping`: the two are one variable of the program.
    relation same(a: Var, b: Var, site: Value, rule: W);
    /// The store `site` gives the `parameter` its home on the stack.
    relation spill(site: Value, parameter: Var);
    /// Instruction `site` moves the pointer `value` through `ptr`, which is no known place. A load gives a copy of
    /// what is there, and a store flows into it with `weight`.
    relation via_unknown(site: Value, ptr: Var, value: Var, is_load: bool, weight: Weight, rule: W);

    /// Instruction `site` moves the pointer `value` to or from the variable or field `inner`.
    relation moves_through(site: Value, value: Var, inner: Var);

    // tagged-place: an alias tag names the field too, however its address is spelled.
    //     %p = load ptr, ptr (%s + 8), !tbaa (S, any pointer, 8)    =>    %p comes from the field at byte 8 of %S
    moves_through(site, value, inner) <-- transfer(site, ptr, value), place(ptr, inner, _);
    moves_through(site, value, inner) <--
        transfer(site, ptr, value), !place(ptr, _, _), tagged_member(site, _, ty, bytes), types(types),
        if let Some(field) = types.pointer_field_at(*ty, *bytes), field_variable(field, inner);

    // loaded-variable: a pointer that is loaded from a place is a copy of what lives there.
    //     %p = load ptr, ptr %a    =>    %p has the type of the pointer in %a
    copy(value, inner, site, W::rule("loaded-variable")) <--
        moves_through(site, value, inner), load(site, _, _), !suppressed(site, _);

    // received-result: a call's value is a copy of its function's result.
    //     %p = call ptr @f()    =>    %p has the type that @f returns
    copy(value, returned, site, W::rule("received-result")) <-- received(site, returned, value), !suppressed(site, _);

    // spilled-parameter: unoptimised code keeps each parameter in a variable of the same type.
    //     store ptr %p, ptr %p.addr    =>    %p and the pointer in %p.addr are one
    same(param, inner, site, W::rule("spilled-parameter")), spill(site, param) <--
        transfer(site, ptr, param), local_pointer(_, ptr), parameter(_, _, _, param), place(ptr, inner, _),
        !suppressed(site, _);

    // stored-pointer: any other pointer that is stored in a place flows into it.
    //     store ptr %p, ptr %a    =>    %p and the pointer in %a agree
    flow(value, inner, CAST, site, W::rule("stored-pointer")) <--
        moves_through(site, value, inner), !load(site, _, _), !spill(site, _), !suppressed(site, _);

    // unknown-place: what any other address holds is left until its class is known.
    //     %p = load ptr, ptr %table    =>    %p is a copy of what %table holds
    via_unknown(site, ptr, value, true, CAST, W::rule("unknown-place")) <--
        transfer(site, ptr, value), !moves_through(site, _, _), load(site, _, _), !suppressed(site, _);
    via_unknown(site, ptr, value, false, CAST, W::rule("unknown-place")) <--
        transfer(site, ptr, value), !moves_through(site, _, _), !load(site, _, _), !suppressed(site, _);

    /// Pointer `ptr` is the address of an object or a named field, of type `ty`.
    relation fixed(ptr: Var, ty: Type);
    /// The stock rules need no vote from the load or store `site` to `ptr`.
    relation needless(site: Value, ptr: Var);

    // plain-access: an access to a variable or a field as what it is adds nothing, and unoptimised code has little else.
    //     %a = alloca i32; load i32, ptr %a    =>    no second vote for i32
    fixed(ptr, ty) <-- object(_, ptr, ty);
    fixed(to, offset.target) <-- address(_, _, to, offset), types(types), if types.names_struct(offset);
    needless(site, ptr) <-- load(site, ptr, ty), fixed(ptr, own), if ty == own;
    needless(site, ptr) <-- store(site, ptr, ty), fixed(ptr, own), if ty == own;

    // widened-access: an access with too little alignment for its type says nothing but its lanes' type.
    //     load <4 x i32>, ptr %p, align 4    =>    %p may point at i32
    needless(site, ptr) <-- underaligned(site, ptr, _);
    vote(ptr, types.scalar(*ty), if types.lanes(*ty).is_some() { STEP } else { HINT }, site, W::rule("widened-access")) <--
        underaligned(site, ptr, ty), types(types), !suppressed(site, _);

    // tagged-struct: an alias tag names the struct that a constant offset leads into.
    //     load i32, ptr (%s + 8), !tbaa (S, int, 8)    =>    %s points at %struct.S
    vote(ptr, ty, CAST, site, W::rule("tagged-struct")) <--
        tagged_member(site, ptr, ty, bytes), if *bytes == 0, !address(_, _, ptr, _);
    vote(base, ty, CAST, site, W::rule("tagged-struct")) <--
        tagged_member(site, ptr, ty, bytes), address(_, base, ptr, offset), types(types),
        if !types.names_struct(offset) && offset.terms.is_empty() && offset.bytes as u64 == *bytes;

    // tagged-pointer: newer tags also name what a loaded or stored pointer points at.
    //     %p = load ptr, ptr %a, !tbaa ("p1 float")    =>    %p points at float
    vote(ptr, ty, CAST, site, W::rule("tagged-pointer")) <-- tagged_pointer(site, ptr, ty), !suppressed(site, _);

    // debug-type: debug information has the very type that a variable, a field, a parameter or a result was declared with.
    //     #dbg_declare(ptr %a, "float *")    =>    the pointer in %a points at float
    vote(ptr, ty, if types.is_function(*ty) { CAST - HINT } else { DESCRIBED }, site, W::rule("debug-type")) <--
        described(site, ptr, ty), if *ty != Type::VOID, types(types), !suppressed(site, _);

    // debug-void: what it declares a `void *` joins nothing, even if all its uses agree.
    //     !DISubprogram(type: "void (void *)")    =>    the parameter points at i8
    untyped(site, ptr) <-- described(site, ptr, ty), if *ty == Type::VOID, !suppressed(site, _);

    // debug-value: a value has the type of its variable, though optimised code gives one value to many.
    //     #dbg_value(ptr %p, "struct S *")    =>    %p points at %struct.S
    vote(ptr, ty, CAST, site, W::rule("debug-value")) <--
        described_value(site, ptr, ty), types(types), if *ty != Type::VOID && !types.is_bytes(*ty), !suppressed(site, _);
}
