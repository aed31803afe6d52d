//! What each instruction says about the pointers that it touches.

use super::weight::{CAST, DECLARED, FIXED, HINT, OBJECT, OVERRIDE, Weight};
use crate::datalog::program::program;
use crate::datalog::provenance::Rule;
use crate::datalog::type_table::TypeTable;
use crate::datalog::var::Var;
use crate::ir::{Field, Offset, Type, Value};
use crate::rules::schema;

program! {
    pub struct Evidence<'a, W: Rule> as "evidence";
    extern include schema;

    /// As in the schema, with what these rules add.
    relation vote(ptr: Var, ty: Type, weight: Weight, site: Value, rule: W);
    /// As in the schema, with what these rules add.
    relation flow(a: Var, b: Var, weight: Weight, site: Value, rule: W);
    /// As in the schema, with what these rules add.
    relation holds(ptr: Var, inner: Var, site: Value, rule: W);

    /// `site` treats pointer `ptr` as the address of a `ty`, with `weight`, by `rule`.
    relation claim(site: Value, ptr: Var, ty: Type, weight: Weight, rule: W);

    // object-type: a variable's address points at the variable, and an array's at its first element.
    //     %a = alloca [4 x float]    =>    %a points at float
    claim(site, ptr, types.decay(*ty), OBJECT, W::rule("object-type")) <-- object(site, ptr, ty), types(types);

    // declared-type: typed pointers and kernel argument information tell what the programmer meant.
    //     !kernel_arg_type !{!"float*"}    =>    the argument points at float
    claim(site, ptr, ty, DECLARED, W::rule("declared-type")) <-- declared(site, ptr, ty);

    // mangled-name: an imported function has the parameter types that its name spells.
    //     declare void @_Z1fPf(ptr)    =>    the parameter points at float
    claim(site, ptr, ty, FIXED, W::rule("mangled-name")) <-- mangled(site, ptr, ty);

    // standard-signature: the C library's functions and LLVM's intrinsics have the types that their standards give.
    //     declare i64 @strlen(ptr)    =>    the parameter points at i8
    claim(site, ptr, ty, FIXED, W::rule("standard-signature")) <-- standard(site, ptr, ty);

    // void-pointer: a `void *` points at bytes.
    //     declare void @free(ptr)    =>    the parameter points at i8
    claim(site, ptr, Type::I8, FIXED, W::rule("void-pointer")) <-- untyped(site, ptr);

    // hint: the user's hints outweigh all else.
    //     declare void @f(float*), in the hints    =>    the parameter of @f points at float
    claim(site, ptr, ty, OVERRIDE, W::rule("hint")) <-- hinted(site, ptr, ty);

    // recovered-struct: a struct that was made from a pointer's accesses is what that points at.
    //     load float, ptr (%p + 4); load double, ptr (%p + 8)    =>    %p points at { [4 x i8], float, double }
    claim(site, ptr, ty, weight, W::rule(why)) <-- recovered(site, ptr, ty, weight, why);

    // load-result: a load reads its result type from its address.
    //     %x = load float, ptr %p    =>    %p points at float
    claim(site, ptr, ty, CAST, W::rule("load-result")) <-- load(site, ptr, ty);

    // stored-value: a store writes its operand's type to its address.
    //     store i32 0, ptr %p    =>    %p points at i32
    claim(site, ptr, ty, CAST, W::rule("stored-value")) <-- store(site, ptr, ty);

    // builtin-operand: a builtin or an atomic operation accesses memory as its signature says.
    //     atomicrmw add ptr %p, i32 1    =>    %p points at i32
    claim(site, ptr, ty, CAST, W::rule("builtin-operand")) <-- operand(site, ptr, ty);

    // callee: what is called is a function of the call's type.
    //     call void %p(i32 1)    =>    %p points at void (i32)
    claim(site, ptr, ty, CAST, W::rule("callee")) <-- indirect_call(site, ptr, ty);

    // gep-base: a typed `getelementptr` names what its base points at. Bytes name nothing.
    //     getelementptr %S, ptr %p, i64 0, i32 1    =>    %p points at %S
    claim(site, base, types.strided(offset), CAST, W::rule("gep-base")) <--
        address(site, base, _, offset), types(types), if !types.is_bytes(offset.source);

    // gep-result: its result points at the member that its indices lead to.
    //     %q = getelementptr { i8, float }, ptr %p, i64 0, i32 1    =>    %q points at float
    claim(site, to, types.decay(offset.target), CAST, W::rule("gep-result")) <--
        address(site, _, to, offset), types(types), if !types.is_bytes(offset.source);

    // claim-counts: a claim is a vote, if the target can spell its type.
    //     load i24, ptr %p    =>    no vote on OpenCL
    vote(ptr, ty, weight, site, why) <--
        claim(site, ptr, ty, weight, why), types(types), if types.can_spell(*ty), !suppressed(site, _);

    /// `site` wants one pointee for `a` and `b`, with `weight`, by `rule`.
    relation link(site: Value, a: Var, b: Var, weight: Weight, rule: W);

    // same-value: a `phi`, a `select` or an address space cast keeps the pointee.
    //     %r = select i1 %c, ptr %p, ptr %q    =>    %p, %q and %r agree
    link(site, from, to, CAST, W::rule("same-value")) <-- passes(site, from, to);

    // call-argument: an argument has the type of its parameter.
    //     call void @f(ptr %p)    =>    %p and the parameter of @f agree
    link(site, arg, param, CAST, W::rule("call-argument")) <-- argument(site, arg, param);

    // returned-value: what a function returns has the type of its result.
    //     ret ptr %p    =>    %p and the function's result agree
    link(site, value, returned, CAST, W::rule("returned-value")) <-- result(site, value, returned);

    // call-result: a call has the type of its function's result.
    //     %q = call ptr @f()    =>    %q and the result of @f agree
    link(site, returned, value, CAST, W::rule("call-result")) <-- received(site, returned, value);

    // aggregate-member: a pointer in a struct or an array has the type of its place there.
    //     %p = extractvalue %S %s, 1    =>    %p and field 1 of %S agree
    link(site, value, place, CAST, W::rule("aggregate-member")) <-- member(site, value, place);

    // paired: pointers that are compared, or copied between, are usually alike.
    //     icmp eq ptr %p, %q    =>    %p and %q agree, other things being equal
    link(site, left, right, HINT, W::rule("paired")) <-- pairs(site, left, right);

    // link-counts: a link is a flow, unless a user's rule suppresses its instruction.
    //     suppressed(site, "mine") <-- call(site, _)    =>    no argument joins its parameter
    flow(a, b, weight, site, why) <-- link(site, a, b, weight, why), !suppressed(site, _);

    // pointer-in-memory: a pointer that is loaded or stored is what its address holds.
    //     %q = load ptr, ptr %p    =>    %p holds %q
    holds(ptr, value, site, W::rule("pointer-in-memory")) <-- transfer(site, ptr, value), !suppressed(site, _);

    // declared-content: a signature or a hint with two stars types what is behind the first.
    //     declare double @strtod(ptr, ptr)    =>    the second parameter holds a pointer to i8
    holds(ptr, inner, site, W::rule("declared-content")) <-- declared_content(site, ptr, inner);

    // pointer-variable: a variable of pointer type is held by its address.
    //     %a = alloca ptr    =>    %a holds the pointer that lives there
    holds(ptr, content, site, W::rule("pointer-variable")) <-- pointer_object(site, ptr, content);
}
