//! `memcmp` and `bcmp`, through which slices are compared.

use crate::dialect::builtin::{Builtin, Declaration, builtin};
use crate::ir::{Access, Builder, Predicate, Type, Value};

pub fn find(declaration: &Declaration<'_>) -> Option<Builtin> {
    match declaration.name {
        "memcmp" | "bcmp" => builtin("i32(ptr, ptr, int)", |b, args, _| compare(b, [args[0], args[1]], args[2])),
        _ => None,
    }
}

/// The difference of the first bytes that differ.
fn compare(b: &mut Builder<'_, '_>, sides: [Value; 2], length: Value) -> Value {
    let (equal, start) = (b.word(0), b.module.zero(b.module.ty(length)));
    let step = |b: &mut Builder<'_, '_>, state: &[Value]| {
        let [left, right] = sides.map(|side| {
            let address = b.element_address(side, Type::I8, state[1]);
            let byte = b.load(Type::I8, address, Access::aligned(1));
            b.zext_or_trunc(byte, Type::I32)
        });
        let (difference, next) = (b.sub(left, right), b.add(state[1], 1));
        let (is_equal, has_more) = (b.compare(Predicate::Eq, left, right), b.compare(Predicate::Ult, next, length));
        (b.and(is_equal, has_more), vec![difference, next])
    };
    let has_bytes = b.compare(Predicate::Ne, length, 0);
    b.if_else(has_bytes, |b| vec![b.do_while(&[equal, start], step)[0]], |_| vec![equal])[0]
}
