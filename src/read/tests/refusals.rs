//! The exact words with which input is refused.

use std::fmt::Write;
use std::fs;

use bumpalo::Bump;
use expect_test::{Expect, expect};

use super::{assemble, data, filter};
use crate::config::options::Limits;
use crate::diagnostic::At;
use crate::read::read;

/// Each input's fault, with the text that it points at and its help. The stack is as small as promised.
fn check(inputs: &[impl AsRef<[u8]> + Sync], expected: Expect) {
    let describe = || {
        let mut report = String::new();
        for input in inputs.iter().map(AsRef::as_ref) {
            let Err(fault) = read(input, &Bump::new(), &Limits::default()) else {
                panic!("accepted: {}", input.escape_ascii())
            };
            write!(report, "{:?}: {}", fault.0.code, fault.0.message).unwrap();
            if let Some(&(At::Text(start, end), _)) = fault.0.labels.first() {
                write!(report, " <- {}", input[start..end.min(start + 40)].escape_ascii()).unwrap();
            }
            fault.0.help.iter().for_each(|help| write!(report, " (help: {help})").unwrap());
            report.push('\n');
        }
        report
    };
    let small = std::thread::Builder::new().stack_size(512 << 10);
    expected.assert_eq(&std::thread::scope(|scope| small.spawn_scoped(scope, describe).unwrap().join().unwrap()));
}

fn in_function(body: &str) -> String {
    format!("define void @f(i32 %a, ptr %p) {{\n{body}\nret void\n}}\n!llvm.ident = !{{!0}}\n!0 = !{{!\"clang 99\"}}")
}

#[test]
fn wrong_kinds_of_file() {
    let inputs: [&[u8]; 12] = [
        b"",
        b"\xEF\xBB\xBF ; only a comment\n",
        b"\x03\x02\x23\x07\0\0\x01\0",
        b"; SPIR-V\nOpCapability Shader",
        b"\x7FELF\x02\x01",
        b"!<arch>\n",
        b"// adds\nkernel void add(global int *a) {}",
        b"[numthreads(1, 1, 1)] void main() {}",
        b"\xFF\xFEd\0e\0",
        b"d\0e\0f\0",
        b"hello",
        b"\x01\0\x02",
    ];
    check(
        &inputs,
        expect![[r#"
        WrongKindOfFile: the input is empty (help: `clang -c -emit-llvm` writes bitcode, `clang -S -emit-llvm` text, and `dxc` DXIL)
        WrongKindOfFile: the input is empty (help: `clang -c -emit-llvm` writes bitcode, `clang -S -emit-llvm` text, and `dxc` DXIL)
        WrongKindOfFile: the input is already SPIR-V (help: pointee makes SPIR-V; `spirv-dis` shows it, and `llvm-spirv -r` turns it into LLVM IR)
        WrongKindOfFile: the input is SPIR-V assembly (help: assemble it with `spirv-as`)
        WrongKindOfFile: the input is an ELF object file or program (help: compile with `clang -c -emit-llvm` to get bitcode)
        WrongKindOfFile: the input is an archive (help: unpack it with `llvm-ar x`, or join its bitcode with `llvm-link`)
        WrongKindOfFile: the input is OpenCL C source (help: compile it first: `clang -c -emit-llvm -target spir64 kernel.cl -o kernel.bc`)
        WrongKindOfFile: the input is HLSL source (help: compile it first: `dxc -T cs_6_0 shader.hlsl -Fo shader.dxil`)
        WrongKindOfFile: the input is UTF-16 text (help: convert it with `iconv -f UTF-16 -t UTF-8`)
        WrongKindOfFile: the input is UTF-16 text (help: convert it with `iconv -f UTF-16LE -t UTF-8`)
        WrongKindOfFile: the input is neither LLVM IR nor DXIL <- hello (help: `clang -c -emit-llvm` writes bitcode, `clang -S -emit-llvm` text, and `dxc` DXIL)
        WrongKindOfFile: the input is neither LLVM IR nor DXIL (help: `clang -c -emit-llvm` writes bitcode, `clang -S -emit-llvm` text, and `dxc` DXIL)
    "#]],
    );
}

#[test]
fn mistakes_at_the_top_level() {
    let inputs = [
        "define void @f() {\n  ret void\n",
        "declare void @f(i32",
        "@g = global i32 0 1",
        "@g = global i32",
        "@g = global i32 1.0",
        "@g = global [2 x i8] c\"abc\"",
        "@g = global [2 x i8] [i8 1]",
        "@g = global ptr @h",
        "@g = global i32 0, align 3",
        "@g = global i32 0\ndeclare void @g()",
        "@g = global %T zeroinitializer",
        "%T = type { [2 x %T] }",
        "@g = global <2 x void> undef",
        "target datalayout = \"e-i32:24\"",
        "source_filename = \"a.cl",
        "!0 = !{!1}",
        "oops\ntarget triple = \"spir64\"",
    ];
    check(
        &inputs,
        expect![[r#"
            Syntax: this `{` is never closed <- {
            Syntax: this `(` is never closed <- (
            Syntax: expected a definition or a declaration, found `1` <- 1
            Syntax: expected a value, found the end of the file <- 
            InvalidIr: a float is given a type that is no float <- 1.0
            InvalidIr: a constant of 3 bytes does not fit its type <- c\"abc\"
            InvalidIr: a constant lists 1 of the 2 members that its type has <- [i8 1]
            InvalidIr: `@h` is not defined <- @h
            InvalidIr: the alignment 3 is not a power of two up to 2^32 <- @g = global i32 0, align 3
            InvalidIr: `@g` is defined twice <- @g
            InvalidIr: `%T` is not defined <- %T
            InvalidIr: `%T` contains itself <- %T
            InvalidIr: a vector's lanes must be integers, floats or pointers <- @g = global <2 x void>
            InvalidIr: "i32:24" is no valid part of a data layout <- datalayout
            Syntax: expected a string, found a string that is never closed <- \"a.cl
            InvalidIr: `!1` is not defined <- !1
            Syntax: expected a definition or a declaration, found `oops` <- oops
        "#]],
    );
}

#[test]
fn mistakes_in_a_body() {
    let bodies = [
        "%x = add i32 %a, %b",
        "%x = add i64 %a, 1",
        "%x = add i32 %a 1",
        "%x = add i32 %y, 1\n%y = add i64 1, 1",
        "%a = add i32 1, 1",
        "%3 = add i32 1, 1\n%2 = add i32 1, 1",
        "%x = store i32 1, ptr %p",
        "br label %nowhere",
        "%x = add i32 1, 1\nnext:",
        "%x = getelementptr { i32 }, ptr %p, i32 0, i32 1",
        "%x = extractvalue { i32 } undef, 1",
        "%x = load i32* %p",
        "br i1 true, label %b, label %b\nb: %x = phi i32 [ 1, %0 ], [ 2, %0 ]",
        "%x = teleport i32 %a",
        "%x = atomicrmw rotate ptr %p, i32 1 seq_cst",
        "call void %p() [ \"deopt\"(i32 1) ]",
    ];
    check(
        &bodies.map(in_function),
        expect![[r#"
        InvalidIr: `%b` is not defined <- %b
        InvalidIr: a value of type `i32` is used as `i64` <- %a
        Syntax: expected `,`, found `1` <- 1
        InvalidIr: a value is defined with another type than an earlier use gives it <- %y = add i64 1, 1
        InvalidIr: `%a` is defined twice <- %a = add i32 1, 1
        InvalidIr: `%2` is out of order: the next number is at least 4 <- %2 = add i32 1, 1
        InvalidIr: `%x` names an instruction that has no result <- %x = store i32 1, ptr %p
        InvalidIr: `%nowhere` is not defined <- %nowhere
        InvalidIr: the block before this does not end in a terminator <- next:
        InvalidIr: an index of `getelementptr` names no member <- %x = getelementptr { i32 }, ptr %p, i32 
        InvalidIr: the value has no member 1 <- %x = extractvalue { i32 } undef, 1
        Syntax: expected `,`, found `%p` <- %p (help: text from before LLVM 3.7 needs that version's `llvm-as` and a newer `llvm-dis`)
        InvalidIr: a `phi` has two different values for one block <- define void @f(i32 %a, ptr %p) 
        UnknownConstruct: the instruction `teleport` is unknown; the module was written by clang 99 <- teleport
        UnknownConstruct: the atomic operation `rotate` is unknown; the module was written by clang 99 <- rotate
        UnknownConstruct: the operand bundle "deopt" is unknown; the module was written by clang 99 <- call void %p() [ \"deopt\"(i32 1)
    "#]],
    );
}

#[test]
fn limits() {
    let nest =
        |open: &str, middle: &str, close: &str| [open.repeat(10_000), middle.into(), close.repeat(10_000)].concat();
    let chain = |link: fn(u32) -> String| (0..10_000).map(link).collect::<String>();
    let inputs = [
        format!("@g = external global {}", nest("[1 x ", "i8", "]")),
        format!("declare {} @f()", nest("void (", "", ")*")),
        format!("@g = global {}", nest("ptr getelementptr (i8, ", "ptr @g", ", i32 1)")),
        format!("!0 = {}", nest("!{", "", "}")),
        chain(|n| format!("%t{n} = type {{ %t{} }}\n", n + 1)) + "%t10000 = type {}",
        chain(|n| format!("!{n} = !{{!{}}}\n", n + 1)) + "!10000 = !{}\n!list = !{!0}",
        "@g = external global i100000".into(),
        "@g = external global <100000 x i8>".into(),
        "@g = external global [4294967296 x [4294967296 x i8]]".into(),
        chain(|n| format!("@g{n} = global <16384 x i32> splat (i32 {n})\n")),
    ];
    check(
        &inputs,
        expect![[r#"
        Limit: a type nests deeper than the limit on nesting, 128 <- [
        Limit: a type nests deeper than the limit on nesting, 128 <- (
        Limit: a constant nests deeper than the limit on nesting, 128 <- (
        Limit: metadata nests deeper than the limit on nesting, 128 <- !
        Limit: a type nests deeper than the limit on nesting, 128 <- {
        Limit: metadata nests deeper than the limit on nesting, 128 <- !list = !{!0}
        Limit: `i100000` is wider than the limit on integers, 65536 bits <- @g = external global i100000
        Limit: a vector of 100000 lanes is past the limit on lanes, 16384 <- @g = external global <100000 x i8>
        Limit: a type is larger than the limit on sizes, 2^59 bytes <- @g = external global [4294967296 x [4294
        Limit: the module grows past the limit on reading, 64 MiB and 256 times its size <- splat (i32 2169)
    "#]],
    );
}

#[test]
fn damaged_binaries() {
    let bitcode = assemble(22, b"define void @f() { ret void }");
    let container = fs::read(data("../../dialect/direct3d/dxil/shared_float_atomics.dxil")).unwrap();
    let part =
        container.windows(12).position(|bytes| bytes.starts_with(b"DXIL") && bytes.ends_with(b"\x05\0")).unwrap();
    let with = |at: usize, bytes: &[u8]| [&container[..at], bytes, &container[at + bytes.len()..]].concat();
    let deep = format!("@g = external global {}i8{}", "[1 x ".repeat(200), "]".repeat(200));
    let inputs = [
        bitcode[..4].to_vec(),
        bitcode[..100].to_vec(),
        [&bitcode[..], &bitcode[4..]].concat(),
        [b"\xDE\xC0\x17\x0B\0\0\0\0\x14\0\0\0\xFF\xFF\0\0\0\0\0\0", &bitcode[..]].concat(),
        assemble(22, deep.as_bytes()),
        container[..container.len() / 2].to_vec(),
        with(part, b"SHEX"),
        with(part, b"NONE"),
        with(part + 16, b"????"),
    ];
    check(
        &inputs,
        expect![[r#"
        MalformedBinary: the bitcode holds no module
        MalformedBinary: the bitcode is cut short
        WrongKindOfFile: the file holds more than one module (help: take one out with `llvm-modextract`, or join them with `llvm-link`)
        MalformedBinary: the bitcode is shorter than its wrapper header says
        Limit: a type nests deeper than the limit on nesting, 128
        MalformedBinary: the container is cut short: it has 2094 of its 4188 bytes
        UnsupportedShader: the container holds bytecode of shader model 5 or older, which is not DXIL (help: compile the shader with `dxc -T cs_6_0`, or for a later model)
        WrongKindOfFile: the container has no `DXIL` part (help: compile the shader with `dxc -T cs_6_0`, or for a later model)
        MalformedBinary: the header of the `DXIL` part is damaged
    "#]],
    );
}

#[test]
fn an_unknown_record_names_its_producer() {
    let text = b"@g = global ptr ptrauth (ptr @g, i32 0)";
    let fault = read(&filter("llvm-as-19", text), &Bump::new(), &Limits::default()).map(drop).unwrap_err();
    assert!(
        fault.0.message.starts_with("constant record 33 is unknown; the module was written by LLVM19."),
        "{fault:?}"
    );
}
