//! What the verifier says about each kind of invalid IR.

use bumpalo::Bump;
use expect_test::expect;

use crate::config::options::Limits;
use crate::diagnostic::{Code, SUBJECT};
use crate::ir::Linkage;
use crate::read;

/// Bodies for a function with `%i`, `%f`, `%p`, `%v` and `%c`. `|` breaks a line.
const BODIES: &[&str] = &[
    "%a = add i32 %b, 1 | %b = add i32 %i, 1 | ret void",
    "%a = add i32 %a, 1 | ret void",
    "br i1 %c, label %x, label %y | x: %a = add i32 %i, 1 | br label %y | y: %b = add i32 %a, 1 | ret void",
    "br i1 %c, label %x, label %y | x: %a = add i32 %i, 1 | br label %y | y: %b = phi i32 [%a, %x], [%a, %entry] | ret void",
    "br i1 %c, label %x, label %y | x: br label %y | y: %b = phi i32 [0, %x] | ret void",
    "br label %y | x: ret void | y: %b = phi i32 [0, %entry], [1, %x] | ret void",
    "br label %y | y: %a = add i32 %i, 1 | %b = phi i32 [0, %entry] | ret void",
    "br label %entry",
    "ret i32 0",
    "br i32 %i, label %x, label %x | x: ret void",
    "switch i32 %i, label %x [i32 1, label %x i32 1, label %x] | x: ret void",
    "switch i32 %i, label %x [i64 1, label %x] | x: ret void",
    "switch float %f, label %x [] | x: ret void",
    "%a = add float %f, %f | ret void",
    "%a = fadd i32 %i, %i | ret void",
    "%a = fneg i32 %i | ret void",
    "%a = icmp eq float %f, %f | ret void",
    "%a = fcmp oeq ptr %p, %p | ret void",
    "%a = trunc i32 %i to i64 | ret void",
    "%a = zext <2 x i32> %v to i64 | ret void",
    "%a = bitcast i32 %i to double | ret void",
    "%a = bitcast ptr %p to i64 | ret void",
    "%a = select i32 %i, i32 %i, i32 %i | ret void",
    "%a = select i1 %c, i32 %i, float %f | ret void",
    "%a = getelementptr i8, ptr %p, float %f | ret void",
    "%a = extractelement <2 x i32> %v, float %f | ret void",
    "%a = insertelement <2 x i32> %v, float %f, i32 0 | ret void",
    "%a = insertvalue { i32 } undef, float %f, 0 | ret void",
    "%a = shufflevector <2 x i32> %v, <2 x i32> %v, <1 x i32> <i32 4> | ret void",
    "%a = load i32, i32 %i | ret void",
    "%a = load %Opaque, ptr %p | ret void",
    "%a = alloca %Opaque | ret void",
    "%a = atomicrmw add ptr %p, float %f monotonic | ret void",
    "%a = cmpxchg ptr %p, float %f, float %f monotonic monotonic | ret void",
    "call void (i32) %p(float %f) | ret void",
    "store i64 ptrtoint (float 1.0 to i64), ptr %p | ret void",
];

fn verdict(body: &str) -> Option<String> {
    let params = "i32 %i, float %f, ptr %p, <2 x i32> %v, i1 %c";
    let text = format!("%Opaque = type opaque\ndefine void @f({params}) {{\nentry:\n{}\n}}", body.replace('|', "\n"));
    let arena = Bump::new();
    let fault =
        read::read(text.as_bytes(), &arena, &Limits::default()).and_then(|module| super::input(&module)).err()?;
    assert!(matches!(fault.0.code, Code::InvalidIr | Code::Syntax), "{body}: {fault:?}");
    Some(fault.0.message.replace(SUBJECT, "it"))
}

#[test]
fn invalid_bodies_are_refused() {
    let messages: String = BODIES.iter().map(|body| verdict(body).expect(body) + "\n").collect();
    expect![[r#"
        it is used where its definition may not have run
        it is used where its definition may not have run
        it is used where its definition may not have run
        it is used where its definition may not have run
        it has no operand for `%entry`, which leads here
        it has an operand too many for `%x`
        a phi must come before all other instructions of its block
        this branch leads to the entry block, which can have no predecessor
        the result must be `void`, but is `i32`
        the condition must be `i1`, but is `i32`
        two cases have the same value
        a case must be `i32`, but is `i64`
        the condition must be an integer, but is `float`
        an operand must be an integer or a vector of them, but is `float`
        an operand must be a float or a vector of them, but is `i32`
        the operand must be a float or a vector of them, but is `i32`
        an operand must be an integer or a vector of them, but is `float`
        an operand must be a float or a vector of them, but is `ptr`
        no cast of this kind leads from `i32` to `i64`
        no cast of this kind leads from `<2 x i32>` to `i64`
        no cast of this kind leads from `i32` to `double`
        no cast of this kind leads from `ptr` to `i64`
        the condition must be one `i1` for each lane, but is `i32`
        an operand must be `i32`, but is `float`
        an index of `getelementptr` is no integer
        the index must be an integer, but is `float`
        the element must be `i32`, but is `float`
        the member must be `i32`, but is `float`
        the mask names a lane that the operands lack
        the address must be a pointer, but is `i32`
        what is accessed must be of a type with a size, but is `%Opaque`
        the allocated type must have a size
        the operand must be an integer, but is `float`
        an operand must be an integer, but is `float`
        an argument must be `i32`, but is `float`
        no cast of this kind leads from `float` to `i64`
    "#]]
    .assert_eq(&messages);
}

#[test]
fn dominance_is_not_asked_of_unreachable_blocks() {
    assert_eq!(
        verdict("br label %y | x: %a = add i32 %a, 1 | br label %y | y: %b = phi i32 [0, %entry], [%a, %x] | ret void"),
        None
    );
}

#[test]
fn a_declaration_must_be_one_that_can_be_imported() {
    for (symbol, linkage) in [("f", Linkage::Internal), ("f", Linkage::LinkOnceOdr), ("g", Linkage::Private)] {
        let arena = Bump::new();
        let text = b"declare void @f()\n@g = extern_weak global i32";
        let mut module = read::read(text, &arena, &Limits::default()).unwrap();
        super::input(&module).unwrap();

        // Only bitcode can say this of a variable.
        let functions = module.functions.values_mut().map(|data| &mut data.symbol);
        let mut symbols = functions.chain(module.globals.values_mut().map(|data| &mut data.symbol));
        symbols.find(|it| it.name == symbol).unwrap().linkage = linkage;
        assert_eq!(
            super::input(&module).unwrap_err().0.message,
            format!("`@{symbol}` is not defined, so its linkage must be `external` or `extern_weak`")
        );
    }
}
