//! Fits a use of a function to its routine, which is scalar, has no `half` and takes no pointer.

use super::Site;
use super::formula::store_second;
use super::library::Routines;
use super::table::Shape;
use crate::ir::{Binary, Builder, Cast, Type, Value};

pub fn call(
    b: &mut Builder<'_, '_>,
    routines: &mut Routines,
    name: &'static str,
    shape: Shape,
    site: &Site<'_>,
) -> Value {
    let args: Vec<Value> = site.args.iter().map(|&arg| widen(b, arg)).collect();
    let lanes = b.types.lanes(b.ty(args[0])).unwrap_or(1);
    let format = b.types.scalar(b.ty(args[0]));
    let results = match shape {
        Shape::Norm(_) => {
            let difference = args.iter().copied().reduce(|from, to| b.binary(Binary::FSub, from, to));
            let vector = padded(b, difference.unwrap_or(args[0]));
            vec![routines.call(b, "length", format, &[vector])]
        }
        Shape::Direction => {
            let vector = padded(b, args[0]);
            let unit = routines.call(b, name, b.ty(vector), &[vector]);
            (0..lanes).map(|lane| b.extract(unit, lane)).collect()
        }
        _ => {
            let ty = match site.second {
                Some(_) => b.types.vector(format, 2),
                None if shape == Shape::ToInt => Type::I32,
                None => format,
            };
            let columns: Vec<Vec<Value>> = args.iter().map(|&arg| b.lanes_of(arg)).collect();
            let row = |lane: u32| columns.iter().map(|column| column[lane as usize]).collect::<Vec<_>>();
            (0..lanes).map(|lane| routines.call(b, name, ty, &row(lane))).collect()
        }
    };
    let Some((_, pointee)) = site.second else { return gather(b, &results, site.ty) };
    let [firsts, seconds] = [0, 1].map(|lane| results.iter().map(|&both| b.extract(both, lane)).collect::<Vec<_>>());
    let second = gather(b, &seconds, pointee);
    store_second(b, site, second);
    gather(b, &firsts, site.ty)
}

fn widen(b: &mut Builder<'_, '_>, value: Value) -> Value {
    let ty = b.ty(value);
    if b.types.scalar(ty) != Type::F16 {
        return value;
    }
    let floats = b.types.like(ty, Type::F32);
    b.cast(Cast::FpExt, value, floats)
}

/// The value's lanes, and zeros up to four.
fn padded(b: &mut Builder<'_, '_>, value: Value) -> Value {
    let format = b.types.scalar(b.ty(value));
    let four = b.types.vector(format, 4);
    if b.ty(value) == four {
        return value;
    }
    let mut lanes = b.lanes_of(value);
    lanes.resize(4, b.zero(format));
    b.composite(four, &lanes)
}

/// One value of type `ty` from a routine's result for each lane. A second result is always a float there.
fn gather(b: &mut Builder<'_, '_>, lanes: &[Value], ty: Type) -> Value {
    let scalar = b.ty(lanes[0]);
    let wide = b.types.like(ty, scalar);
    let whole = if wide == scalar { lanes[0] } else { b.composite(wide, lanes) };
    b.cast(if b.types.float(ty).is_some() { Cast::FpTrunc } else { Cast::FpToSi }, whole, ty)
}
