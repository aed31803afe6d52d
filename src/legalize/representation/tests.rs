//! Each operation on each kind of type, against the interpreter.

use crate::testing::interpret::testing::{check_function, check_kernel};

const INTEGERS: [&str; 12] =
    ["i1", "i3", "i24", "i48", "i65", "i128", "i200", "<4 x i1>", "<5 x i16>", "<8 x i7>", "<2 x i96>", "<32 x i8>"];

/// `ty` with other lanes.
fn like(ty: &str, scalar: &str) -> String {
    ty.split_once(" x ").map_or(scalar.into(), |(lanes, _)| format!("{lanes} x {scalar}>"))
}

#[test]
fn arithmetic_wraps_at_every_width() {
    for ty in INTEGERS {
        for op in ["add", "sub", "mul", "and", "or", "xor", "shl", "lshr", "ashr"] {
            check_function(&[ty, ty], ty, &format!("%r = {op} {ty} %a, %b"), "");
        }
    }
}

#[test]
fn constant_shifts_cross_limbs() {
    for op in ["shl", "lshr", "ashr"] {
        for distance in [0, 1, 63, 64, 65, 128, 199] {
            check_function(&["i200"], "i200", &format!("%r = {op} i200 %a, {distance}"), "");
        }
    }
}

#[test]
fn division_rounds_toward_zero() {
    for ty in ["i1", "i3", "i48", "i65", "i128", "<2 x i24>"] {
        for op in ["udiv", "sdiv", "urem", "srem"] {
            check_function(&[ty, ty], ty, &format!("%r = {op} {ty} %a, %b"), "");
        }
    }
}

#[test]
fn comparisons_respect_the_sign() {
    for ty in INTEGERS {
        for predicate in ["eq", "ne", "ult", "uge", "slt", "sle", "sgt"] {
            check_function(&[ty, ty], &like(ty, "i1"), &format!("%r = icmp {predicate} {ty} %a, %b"), "");
        }
    }
    for predicate in ["false", "olt", "true"] {
        check_function(&["<6 x float>"; 2], "<6 x i1>", &format!("%r = fcmp {predicate} <6 x float> %a, %b"), "");
    }
}

#[test]
fn integers_extend_and_truncate() {
    let widths = [1, 3, 8, 24, 32, 48, 64, 65, 128, 200];
    for (shape, step) in [("", 1), ("<3 x ", 3), ("<6 x ", 4)] {
        let widths: Vec<String> = widths.iter().step_by(step).map(|bits| like(shape, &format!("i{bits}"))).collect();
        for (position, narrow) in widths.iter().enumerate() {
            for wide in &widths[position + 1..] {
                for (op, from, to) in [("zext", narrow, wide), ("sext", narrow, wide), ("trunc", wide, narrow)] {
                    check_function(&[from], to, &format!("%r = {op} {from} %a to {to}"), "");
                }
            }
        }
    }
}

#[test]
fn conversions_with_floats_round_once() {
    for int in ["i1", "i24", "i65", "i128", "i200", "<5 x i9>", "<2 x i128>"] {
        for float in ["half", "float", "double"].map(|float| like(int, float)) {
            for (op, from, to) in
                [("uitofp", int, &*float), ("sitofp", int, &float), ("fptoui", &float, int), ("fptosi", &float, int)]
            {
                check_function(&[from], to, &format!("%r = {op} {from} %a to {to}"), "");
            }
        }
    }
}

#[test]
fn bitcasts_keep_every_bit() {
    let families: [&[&str]; 3] = [
        &["i6", "<6 x i1>", "<2 x i3>", "<1 x i6>"],
        &["i96", "<3 x float>", "<6 x half>", "<4 x i24>", "<12 x i8>", "<96 x i1>"],
        &["i128", "fp128", "<2 x double>", "<8 x bfloat>", "<16 x i8>", "<1 x i128>"],
    ];
    for family in families {
        for from in family {
            for to in family {
                check_function(&[from], to, &format!("%r = bitcast {from} %a to {to}"), "");
            }
        }
    }
}

#[test]
fn lanes_move_between_pieces() {
    let mut rng = fastrand::Rng::with_seed(1);
    for element in ["i1", "i16", "i24", "i72"] {
        for lanes in [1, 3, 5, 8, 12] {
            let ty = &*format!("<{lanes} x {element}>");
            for index in ["%i".to_owned(), (lanes - 1).to_string()] {
                let pick = format!("%i = urem i9 %c, {lanes}");
                let operands = [ty, element, "i9"];
                check_function(&operands, element, &format!("{pick}\n%r = extractelement {ty} %a, i9 {index}"), "");
                check_function(
                    &operands,
                    ty,
                    &format!("{pick}\n%r = insertelement {ty} %a, {element} %b, i9 {index}"),
                    "",
                );
            }
            for count in [1, 4, 6] {
                let mask: Vec<String> = (0..count).map(|_| format!("i32 {}", rng.u32(..2 * lanes))).collect();
                let body = format!("%r = shufflevector {ty} %a, {ty} %b, <{count} x i32> <{}>", mask.join(", "));
                check_function(&[ty, ty], &format!("<{count} x {element}>"), &body, "");
            }
        }
    }
}

#[test]
fn values_pass_through_selects_phis_and_calls() {
    for ty in ["i24", "i128", "<7 x i8>", "{ i32, [2 x i16] }", "{ i1, [0 x i64], <5 x i8>, i72 }", "[70 x i8]"] {
        let choose = format!("%x = select i1 %c, {ty} %a, {ty} %b\n%r = freeze {ty} %x");
        check_function(&[ty, ty, "i1"], ty, &choose, "");
        let rest = format!(
            "define {ty} @pick({ty} %x, {ty} %y, i1 %first) {{
            entry: br label %loop
            loop: %p = phi {ty} [%x, %entry], [%q, %loop]
                  %q = phi {ty} [%y, %entry], [%p, %loop]
                  %done = phi i1 [%first, %entry], [true, %loop]
                  br i1 %done, label %exit, label %loop
            exit: ret {ty} %p }}"
        );
        let call = format!("%r = call {ty} @pick({ty} %a, {ty} %b, i1 %c)");
        check_function(&[ty, ty, "i1"], ty, &call, &rest);
    }
}

#[test]
fn switches_find_their_case() {
    for ty in ["i1", "i3", "i128"] {
        let body = format!(
            "switch {ty} %a, label %other [{ty} 0, label %zero {ty} -1, label %ones]
            zero: br label %join
            ones: br label %join
            other: br label %join
            join: %r = phi i8 [1, %zero], [2, %ones], [3, %other]"
        );
        check_function(&[ty], "i8", &body, "");
    }
}

#[test]
fn vectors_of_pointers_are_their_lanes() {
    let body = "%p = getelementptr i16, ptr addrspace(1) %memory, <4 x i5> %a
        %q = getelementptr i8, <4 x ptr addrspace(1)> %p, i1 %b
        %x = ptrtoint <4 x ptr addrspace(1)> %q to <4 x i72>
        %y = ptrtoint <4 x ptr addrspace(1)> %p to <4 x i72>
        %same = icmp eq <4 x ptr addrspace(1)> %p, %q
        %d = sub <4 x i72> %x, %y
        %r = select <4 x i1> %same, <4 x i72> splat (i72 7), <4 x i72> %d";
    check_function(&["<4 x i5>", "i1"], "<4 x i72>", body, "");
}

#[test]
fn initializers_keep_their_bytes() {
    let table = "@table = addrspace(2) constant { i1, i24, [0 x i64], <5 x i16>, <9 x i1>, [2 x i72], fp128 }
        { i1 true, i24 -2, [0 x i64] zeroinitializer, <5 x i16> <i16 1, i16 2, i16 3, i16 4, i16 5>, <9 x i1> splat (i1 true),
          [2 x i72] [i72 -3, i72 18446744073709551617], fp128 0xL00000000000000013FFF000000000000 }";
    check_kernel(
        "call void @llvm.memcpy.p1.p2.i64(ptr addrspace(1) %memory, ptr addrspace(2) @table, i64 80, i1 false)",
        &format!("{table}\ndeclare void @llvm.memcpy.p1.p2.i64(ptr addrspace(1), ptr addrspace(2), i64, i1)"),
        1,
    );
}
