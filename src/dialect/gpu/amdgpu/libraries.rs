//! ROCm's libraries: the math of OCML, and the ids, votes and integer functions of OCKL.

use rspirv::spirv::{BuiltIn, OpenclStd100Op as Std};

use super::{intrinsics, wave};
use crate::dialect::builtin::{Builtin, Declaration, builtin, from_truth, library, truth, work_items};
use crate::dialect::gpu::synchronization::reduce;
use crate::dialect::gpu::warps::operations::{Combine, Warp};
use crate::dialect::gpu::{bits, math};
use crate::ir::conversion::rounding_mode;
use crate::ir::{Binary, Builder, Predicate, Rmw, Type, Value};

/// By the name without `__ocml_`, which ends in the type.
pub fn ocml(declaration: &Declaration<'_>, name: &str) -> Option<Builtin> {
    if let Some(mode) = name.strip_prefix("cvt").and_then(|rest| rounding_mode(rest.get(..3)?)) {
        let from_signed = !name.rsplit('_').next()?.starts_with('u');
        return builtin("real(real) | real(int)", move |b, args, ty| math::to_float(b, args[0], mode, from_signed, ty));
    }
    let (name, format) = name.rsplit_once('_').filter(|split| matches!(split.1, "f16" | "2f16" | "f32" | "f64"))?;
    match name {
        _ if let Some((name, mode)) = name.rsplit_once('_')
            && let Some(mode) = rounding_mode(mode) =>
        {
            math::rounded(name, mode)
        }
        "pown" if format == "2f16" => builtin("F(F, ints)", |b, args, ty| {
            let wide = b.types.like(ty, Type::I32);
            let power = b.sext_or_trunc(args[1], wide);
            b.spirv(ty, Std::pown, &[args[0], power])
        }),
        "sincospi" => builtin("F(F, ptr)", |b, args, ty| {
            let cosine = b.spirv(ty, Std::cospi, &args[..1]);
            math::store(b, args[1], cosine);
            b.spirv(ty, Std::sinpi, &args[..1])
        }),
        "scalb" => builtin("T(T, T) for float double", scale_by_float),
        "ncdf" => math::find(declaration, "normcdf"),
        "ncdfinv" => math::find(declaration, "normcdfinv"),
        "len3" | "len4" => math::find(declaration, "norm3d"),
        "rlen3" | "rlen4" => math::find(declaration, "rnorm3d"),
        _ => math::find(declaration, name),
    }
}

/// `ldexp` by a float, where zero times infinity is NaN as in a product.
fn scale_by_float(b: &mut Builder<'_, '_>, args: &[Value], ty: Type) -> Value {
    let exponent = math::to_integer(b, args[1], Std::rint, true, Type::I32);
    let scaled = b.spirv(ty, Std::ldexp, &[args[0], exponent]);
    let (factor, size) = (b.spirv(ty, Std::exp2, &args[1..]), b.spirv(ty, Std::fabs, &args[1..]));
    let (product, infinity) = (b.binary(Binary::FMul, args[0], factor), b.float(ty, f64::INFINITY));
    let is_finite = b.compare(Predicate::FOlt, size, infinity);
    b.select(is_finite, scaled, product)
}

/// By the name without `__ockl_`.
pub fn ockl(declaration: &Declaration<'_>, name: &str) -> Option<Builtin> {
    let vote = |count: fn(Warp, &mut Builder<'_, '_>, Value) -> Value| {
        wave::with("int(i32)", move |b, wave, args, ty| {
            let vote = truth(b, args[0]);
            let holds = count(wave, b, vote);
            Ok(from_truth(b, holds, ty))
        })
    };
    let reading = |variable| work_items::reading(variable, None);
    let words = Vec::from_iter(name.split('_'));
    match words[..] {
        ["get", "local", "id"] => reading(BuiltIn::LocalInvocationId),
        ["get", "group", "id"] => reading(BuiltIn::WorkgroupId),
        ["get", .., "local", "size"] => reading(BuiltIn::WorkgroupSize),
        ["get", "num", "groups"] => reading(BuiltIn::NumWorkgroups),
        ["get", "global", "size"] => reading(BuiltIn::GlobalSize),
        ["get", "global", "offset"] => builtin("int(i32)", |b, _, ty| b.zero(ty)),
        // From its parts, since threads may be numbered anew by their sub-groups.
        ["get", "global", "id"] => builtin("int(i32)", move |b, args, ty| {
            let parts = [(BuiltIn::WorkgroupId, 0), (BuiltIn::WorkgroupSize, 1), (BuiltIn::LocalInvocationId, 0)];
            let [group, size, own] = parts.map(|(variable, beyond)| {
                let all = work_items::read(b, variable);
                let part = work_items::dimension(b, all, args[0], beyond);
                b.zext_or_trunc(part, ty)
            });
            let before = b.mul(group, size);
            b.add(before, own)
        }),
        ["get", "local", "linear", "id"] => builtin("int()", |b, _, ty| {
            let (thread, _) = work_items::thread_in_group(b);
            b.zext_or_trunc(thread, ty)
        }),
        ["lane", "u32"] => wave::with("i32()", |b, wave, _, _| Ok(wave.lane(b))),
        ["activelane", "u32"] => wave::with("i32()", |b, wave, _, _| {
            let (active, lane) = (wave.active(b), wave.lane(b));
            let lane = b.zext_or_trunc(lane, b.ty(active));
            let own = b.shl(1, lane);
            let below = b.sub(own, 1);
            let below = b.and(active, below);
            Ok(bits::count(b, below))
        }),
        ["wfany", "i32"] => vote(Warp::any),
        ["wfall", "i32"] => vote(Warp::all),
        ["wfsame", "i32"] => vote(Warp::agree),
        ["wfred", name, format] => {
            let prefix = if matches!(name, "min" | "max") || format.starts_with('f') { format.get(..1)? } else { "" };
            let how = Combine::named(&format!("{}{name}", prefix.trim_start_matches('i')))?;
            wave::with(how.signatures(["F(F)", "I(I)"]), move |b, wave, args, _| Ok(wave.reduce(b, args[0], how)))
        }
        ["wgred", name, "i32" | "u32"] => {
            let op = [("add", Rmw::Add), ("and", Rmw::And), ("or", Rmw::Or)].iter().find(|row| row.0 == name)?.1;
            builtin("i32(i32)", move |b, args, _| reduce(b, op, args[0]))
        }
        ["fdot2"] => builtin("float(F, F, float, i1)", |b, args, _| intrinsics::float_dot(b, args)),
        [_] => intrinsics::integer(&words),
        ["mul24", "i32"] => intrinsics::integer(&["mul", "i24"]),
        ["mul24", "u32"] => intrinsics::integer(&["mul", "u24"]),
        ["clz" | "ctz" | "popcount", _] => library::find(declaration, words[0]),
        [.., format] => {
            let sign = if format.starts_with('u') { "u" } else { "s" };
            library::find(declaration, &format!("{sign}_{}", name.strip_suffix(format)?.strip_suffix('_')?))
        }
        [] => None,
    }
}
