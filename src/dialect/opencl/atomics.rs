//! The atomic functions of OpenCL 1.x and 2.0, as LLVM's own atomic instructions.

use rspirv::spirv;

use super::barriers;
use crate::dialect::builtin::{Builtin, Declaration, builtin, from_truth};
use crate::ir::{Access, Atomic, Builder, CompareExchange, Op, Ordering, Predicate, Rmw, Scope, Type, Value};

/// What the functions of OpenCL 1.x promise.
const RELAXED: Atomic = Atomic { ordering: Ordering::Monotonic, scope: Scope::Device };

pub(super) fn find(declaration: &Declaration<'_>) -> Option<Builtin> {
    let name = declaration.name.strip_prefix("atomic_").or_else(|| declaration.name.strip_prefix("atom_"))?;
    let name = name.strip_suffix("_explicit").unwrap_or(name);
    let unsigned = declaration.is_unsigned(0);
    match name {
        _ if declaration.has_vector => None,
        "inc" | "dec" => {
            let op = if name == "inc" { Rmw::Add } else { Rmw::Sub };
            builtin("I(ptr)", move |b, args, result| {
                let one = b.int(result, 1);
                update(b, op, args[0], one, RELAXED)
            })
        }
        "cmpxchg" => {
            builtin("N(ptr, N, N)", |b, args, _| swap(b, [args[0], args[1], args[2]], RELAXED, Ordering::Monotonic).0)
        }
        "init" => builtin("void(ptr, N)", |b, args, _| b.store(args[0], args[1], access(b, b.ty(args[1]), None))),
        "load" => builtin("N(ptr, ..)", |b, args, ty| b.load(ty, args[0], access(b, ty, Some(stated(b, &args[1..]))))),
        "store" => builtin("void(ptr, N, ..)", |b, args, _| {
            b.store(args[0], args[1], access(b, b.ty(args[1]), Some(stated(b, &args[2..]))));
        }),
        "exchange" => {
            builtin("N(ptr, N, ..)", |b, args, _| update(b, Rmw::Xchg, args[0], args[1], stated(b, &args[2..])))
        }
        "compare_exchange_strong" | "compare_exchange_weak" => {
            builtin("int(ptr, ptr, N) | int(ptr, ptr, N, i32, i32) | int(ptr, ptr, N, i32, i32, i32)", compare_exchange)
        }
        "flag_test_and_set" => builtin("int(ptr, ..)", |b, args, result| {
            let set = b.word(1);
            let old = update(b, Rmw::Xchg, args[0], set, stated(b, &args[1..]));
            let was_set = b.compare(Predicate::Ne, old, 0);
            from_truth(b, was_set, result)
        }),
        "flag_clear" => builtin("void(ptr, ..)", |b, args, _| {
            let clear = b.word(0);
            b.store(args[0], clear, access(b, Type::I32, Some(stated(b, &args[1..]))));
        }),
        _ => {
            let fetched = name.strip_prefix("fetch_");
            let (on_ints, on_floats) = operation(fetched.unwrap_or(name), unsigned)?;
            let is_legacy = fetched.is_none();
            builtin(if on_floats.is_some() { "N(ptr, N, ..)" } else { "I(ptr, I, ..)" }, move |b, args, result| {
                let op = on_floats.filter(|_| b.types.float(result).is_some()).unwrap_or(on_ints);
                update(b, op, args[0], args[1], if is_legacy { RELAXED } else { stated(b, &args[2..]) })
            })
        }
    }
}

/// The operation on integers, and on floats if they have it.
fn operation(name: &str, unsigned: bool) -> Option<(Rmw, Option<Rmw>)> {
    Some(match name {
        "add" => (Rmw::Add, Some(Rmw::FAdd)),
        "sub" => (Rmw::Sub, Some(Rmw::FSub)),
        "min" => (if unsigned { Rmw::UMin } else { Rmw::Min }, Some(Rmw::FMin)),
        "max" => (if unsigned { Rmw::UMax } else { Rmw::Max }, Some(Rmw::FMax)),
        "xchg" => (Rmw::Xchg, Some(Rmw::Xchg)),
        "and" => (Rmw::And, None),
        "or" => (Rmw::Or, None),
        "xor" => (Rmw::Xor, None),
        _ => return None,
    })
}

/// The order and then the scope, either of which a call may leave out.
fn stated(b: &Builder<'_, '_>, args: &[Value]) -> Atomic {
    let scope = match args.get(1).map_or(spirv::Scope::Device, |&scope| barriers::memory_scope(b, scope)) {
        spirv::Scope::Invocation => Scope::Thread,
        spirv::Scope::Subgroup => Scope::Subgroup,
        spirv::Scope::Workgroup => Scope::Workgroup,
        spirv::Scope::Device => Scope::Device,
        _ => Scope::System,
    };
    Atomic { ordering: ordering(b, args.first()), scope }
}

/// An order that is known only at run time counts as the strongest.
fn ordering(b: &Builder<'_, '_>, order: Option<&Value>) -> Ordering {
    match order.and_then(|&order| b.as_bits(order)) {
        Some(0) => Ordering::Monotonic,
        Some(1 | 2) => Ordering::Acquire,
        Some(3) => Ordering::Release,
        Some(4) => Ordering::AcquireRelease,
        _ => Ordering::Sequential,
    }
}

fn access(b: &Builder<'_, '_>, ty: Type, atomic: Option<Atomic>) -> Access {
    Access { atomic, ..Access::aligned(b.types.align(ty)) }
}

fn update(b: &mut Builder<'_, '_>, op: Rmw, pointer: Value, value: Value, atomic: Atomic) -> Value {
    let ty = b.ty(value);
    b.push(ty, Op::AtomicRmw { op, pointer, value, access: access(b, ty, Some(atomic)) })
}

/// The old value, and whether it was the expected one. Floats are compared by their bits.
fn swap(b: &mut Builder<'_, '_>, operands: [Value; 3], atomic: Atomic, failure: Ordering) -> (Value, Value) {
    let [pointer, expected, desired] = operands;
    let ty = b.ty(desired);
    let width = b.types.bits(ty) as u32;
    let bits = b.types.int(width);
    let [expected, desired] = [expected, desired].map(|value| b.bitcast(value, bits));
    let exchange =
        CompareExchange { pointer, expected, desired, access: access(b, bits, Some(atomic)), failure, weak: false };
    let pair = b.types.literal_struct(&[bits, Type::BOOL], false);
    let pair = b.push(pair, Op::CompareExchange(b.arena.alloc(exchange)));
    let old = b.extract(pair, 0);
    (b.bitcast(old, ty), b.extract(pair, 1))
}

fn compare_exchange(b: &mut Builder<'_, '_>, args: &[Value], result: Type) -> Value {
    let ty = b.ty(args[2]);
    let options = &args[3..];
    let plain = access(b, ty, None);
    let expected = b.load(ty, args[1], plain);
    let on_success: Vec<Value> = options.iter().step_by(2).copied().collect();
    let (old, succeeded) = swap(b, [args[0], expected, args[2]], stated(b, &on_success), ordering(b, options.get(1)));
    // After a success, another thread may already own the memory of the expected value.
    let write_back = |b: &mut Builder<'_, '_>| {
        b.store(args[1], old, plain);
        Vec::new()
    };
    b.if_else(succeeded, |_| Vec::new(), write_back);
    from_truth(b, succeeded, result)
}
