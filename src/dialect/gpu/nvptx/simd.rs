//! libdevice's functions on two halves or four bytes of a word, such as `vaddss4`.

use rspirv::spirv::OpenclStd100Op as Std;

use crate::dialect::builtin::{Builtin, builtin};
use crate::dialect::gpu::bits::{field, pack};
use crate::ir::conversion::int_range;
use crate::ir::{Builder, Predicate, Type, Value};

/// Computes a lane in 32 bits, where nothing overflows.
type Lane = fn(&mut Builder<'_, '_>, &[Value]) -> Value;

pub fn find(name: &str) -> Option<Builtin> {
    let (name, width) = match name.strip_prefix('v')?.split_at_checked(name.len().checked_sub(2)?)? {
        (name, "2") => (name, 16),
        (name, "4") => (name, 8),
        _ => return None,
    };
    if let Some(test) = name.strip_prefix("cmp") {
        return comparison(test, width, -1);
    } else if let Some(test) = name.strip_prefix("set") {
        return comparison(test, width, 1);
    }
    let split = |suffix: &'static str| Some((name.strip_suffix(suffix)?, suffix));
    let (operation, suffix) =
        ["", "ss", "us", "s", "u"].into_iter().filter_map(split).find(|it| lane(it.0).is_some())?;
    let (signatures, lane) = lane(operation)?;
    let (is_signed, saturates, is_summed) = (!suffix.starts_with('u'), suffix.len() == 2, operation == "sad");
    builtin(signatures, move |b, args, ty| {
        let compute = |b: &mut Builder<'_, '_>, start| {
            let operands = Vec::from_iter(args.iter().map(|&word| field(b, word, start, width, is_signed)));
            let value = lane(b, &operands);
            if !saturates {
                return value;
            }
            let [least, most] = <[i128; 2]>::from(int_range(width as u32, is_signed)).map(|it| b.int(ty, it as i64));
            b.spirv(ty, Std::s_clamp, &[value, least, most])
        };
        if !is_summed {
            return pack(b, width, compute);
        }
        (0..32).step_by(width as usize).fold(b.word(0), |sum, start| {
            let value = compute(b, start);
            b.add(sum, value)
        })
    })
}

fn lane(operation: &str) -> Option<(&'static str, Lane)> {
    const UNARY: &str = "i32(i32)";
    const BINARY: &str = "i32(i32, i32)";
    Some(match operation {
        "abs" => (UNARY, |b, x| b.spirv(Type::I32, Std::s_abs, x)),
        "neg" => (UNARY, |b, x| b.sub(0, x[0])),
        "add" => (BINARY, |b, x| b.add(x[0], x[1])),
        "sub" => (BINARY, |b, x| b.sub(x[0], x[1])),
        "min" => (BINARY, |b, x| b.spirv(Type::I32, Std::s_min, x)),
        "max" => (BINARY, |b, x| b.spirv(Type::I32, Std::s_max, x)),
        "hadd" => (BINARY, |b, x| b.spirv(Type::I32, Std::s_hadd, x)),
        "absdiff" | "sad" => (BINARY, |b, x| b.spirv(Type::I32, Std::s_abs_diff, x)),
        // A half is rounded away from zero.
        "avg" => (BINARY, |b, x| {
            let sum = b.add(x[0], x[1]);
            let (sign, raised) = (b.ashr(sum, 31), b.add(sum, 1));
            let rounded = b.add(raised, sign);
            b.ashr(rounded, 1)
        }),
        _ => return None,
    })
}

/// Gives `yes` in each lane where the `test` holds.
fn comparison(test: &str, width: i64, yes: i64) -> Option<Builtin> {
    let predicate = match test.trim_end_matches(['s', 'u']) {
        "eq" => Predicate::Eq,
        "ne" => Predicate::Ne,
        "ge" => Predicate::Sge,
        "gt" => Predicate::Sgt,
        "le" => Predicate::Sle,
        "lt" => Predicate::Slt,
        _ => return None,
    };
    let is_signed = !test.ends_with('u');
    builtin("i32(i32, i32)", move |b, args, ty| {
        pack(b, width, |b, start| {
            let [left, right] = [args[0], args[1]].map(|word| field(b, word, start, width, is_signed));
            let (holds, yes) = (b.compare(predicate, left, right), b.int(ty, yes));
            b.select(holds, yes, 0)
        })
    })
}
