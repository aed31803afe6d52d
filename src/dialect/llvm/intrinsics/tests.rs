//! Each family of intrinsics over widths and edge values, against the interpreter.

use crate::testing::interpret::testing::check_function;

const INTEGERS: [&str; 9] = ["i1", "i5", "i8", "i24", "i32", "i64", "i100", "<3 x i16>", "<5 x i9>"];
const FLOATS: [&str; 4] = ["half", "float", "double", "<5 x float>"];

/// `ty` with other lanes.
fn like(ty: &str, scalar: &str) -> String {
    ty.split_once(" x ").map_or(scalar.into(), |(lanes, _)| format!("{lanes} x {scalar}>"))
}

/// Calls `llvm.name` on `operands` and then on `constants`, such as `i1 false`.
fn check(name: &str, operands: &[&str], constants: &[&str], result: &str) {
    let variables = operands.iter().zip(["a", "b", "c"]).map(|(ty, name)| format!("{ty} %{name}"));
    let args: Vec<String> = variables.chain(constants.iter().map(|&constant| constant.into())).collect();
    let types: Vec<&str> = args.iter().map(|arg| arg.rsplit_once(' ').unwrap().0).collect();
    let declaration = format!("declare {result} @llvm.{name}.i0({})", types.join(", "));
    let call = format!("%r = call {result} @llvm.{name}.i0({})", args.join(", "));
    check_function(operands, result, &call, &declaration);
}

#[test]
fn bits_are_counted_and_moved() {
    for ty in INTEGERS {
        check("ctpop", &[ty], &[], ty);
        check("bitreverse", &[ty], &[], ty);
        ["ctlz", "cttz", "abs"].iter().for_each(|name| check(name, &[ty], &["i1 false"], ty));
        ["fshl", "fshr"].iter().for_each(|name| check(name, &[ty; 3], &[], ty));
    }
    for ty in ["i16", "i32", "i48", "i64", "i128", "<3 x i32>"] {
        check("bswap", &[ty], &[], ty);
    }
    ["i5", "<2 x i16>"].iter().for_each(|ty| check("clmul", &[ty, ty], &[], ty));
}

#[test]
fn rotations_and_constant_funnel_shifts() {
    for (name, ty) in [("fshl", "i32"), ("fshr", "i32"), ("fshr", "i8"), ("fshl", "i24")] {
        let declaration = format!("declare {ty} @llvm.{name}.{ty}({ty}, {ty}, {ty})");
        for (low, amount) in [("%a", "%b"), ("%a", "7"), ("%b", "7"), ("%b", "96")] {
            let body = format!("%r = call {ty} @llvm.{name}.{ty}({ty} %a, {ty} {low}, {ty} {amount})");
            check_function(&[ty, ty], ty, &body, &declaration);
        }
    }
}

#[test]
fn overflow_is_found_and_saturated() {
    for ty in INTEGERS {
        for sign in ["s", "u"] {
            for op in ["add", "sub", "mul"] {
                check(&format!("{sign}{op}.with.overflow"), &[ty, ty], &[], &format!("{{ {ty}, {} }}", like(ty, "i1")));
            }
            for op in ["add.sat", "sub.sat", "shl.sat", "min", "max"] {
                check(&format!("{sign}{op}"), &[ty, ty], &[], ty);
            }
            check(&format!("{sign}cmp"), &[ty, ty], &[], &like(ty, "i2"));
            check(&format!("{sign}mul.fix.sat"), &[ty, ty], &["i32 1"], ty);
        }
    }
}

#[test]
fn extrema_order_zeros_and_nans() {
    for ty in FLOATS {
        ["minimum", "maximum", "minimumnum", "maximumnum"].iter().for_each(|name| check(name, &[ty, ty], &[], ty));
    }
}

#[test]
fn floats_are_classified_and_taken_apart() {
    for ty in FLOATS {
        for mask in [0, 1, 2, 3, 4, 8, 16, 32, 64, 128, 256, 512, 0x198, 0x3FF] {
            check("is.fpclass", &[ty], &[&format!("i32 {mask}")], &like(ty, "i1"));
        }
        check("frexp", &[ty], &[], &format!("{{ {ty}, {} }}", like(ty, "i32")));
        check("modf", &[ty], &[], &format!("{{ {ty}, {ty} }}"));
        for int in ["i1", "i8", "i24", "i64", "i128"] {
            ["fptosi.sat", "fptoui.sat"].iter().for_each(|name| check(name, &[ty], &[], &like(ty, int)));
        }
    }
}

#[test]
fn reductions_cover_every_lane() {
    for (ty, lane) in [("<1 x i32>", "i32"), ("<7 x i8>", "i8"), ("<16 x i1>", "i1"), ("<3 x i70>", "i70")] {
        for op in ["add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax"] {
            check(&format!("vector.reduce.{op}"), &[ty], &[], lane);
        }
    }
    ["fadd", "fmul"]
        .iter()
        .for_each(|op| check(&format!("vector.reduce.{op}"), &["float", "<5 x float>"], &[], "float"));
    ["fminimum", "fmaximum"].iter().for_each(|op| check(&format!("vector.reduce.{op}"), &["<5 x half>"], &[], "half"));
}
