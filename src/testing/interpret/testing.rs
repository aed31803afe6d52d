//! Runs a kernel before and after the lowerings, on seeded edge values, and compares its memory.

use bumpalo::Bump;
use fastrand::Rng;
use num_bigint::{BigInt, BigUint};

use super::formats::from_float;
use super::memory::Memory;
use super::{Datum, Machine, Poison, Run, Stop};
use crate::config::options::{Options, Target};
use crate::config::profile::Profile;
use crate::ir::{self, Module, Op, Type, Types};
use crate::pipeline::passes;
use crate::pipeline::target;
use crate::read;

/// Bytes for each operand of [`check_function`], and for its result.
pub const SLOT: usize = 128;
const ROUNDS: u64 = 24;

/// Checks `body`, which computes `%r` of type `result` from `%a`, `%b` and `%c` of `operands`.
/// `rest` is more of the module.
pub fn check_function(operands: &[&str], result: &str, body: &str, rest: &str) {
    let loads = operands.iter().zip(["a", "b", "c"]).zip(1..).map(|((ty, name), slot)| {
        let address = format!("%{name}.at = getelementptr i8, ptr addrspace(1) %memory, i64 {}", slot * SLOT);
        format!("{address}\n%{name} = load {ty}, ptr addrspace(1) %{name}.at\n")
    });
    let loads: String = loads.collect();
    // Storing a struct may clear its padding.
    let clear = if result.starts_with('{') { "store <8 x i64> zeroinitializer, ptr addrspace(1) %memory" } else { "" };
    check_kernel(&format!("{loads}{body}\n{clear}\nstore {result} %r, ptr addrspace(1) %memory"), rest, 1);
}

/// Checks a kernel with `body` on `threads` threads. The first [`SLOT`] bytes at `%memory` start as
/// noise, and the next slots as values of the types that `%a`, `%b` and `%c` have, where there are such.
pub fn check_kernel(body: &str, rest: &str, threads: u32) {
    let text = format!(
        "target triple = \"spir64\"\n{rest}\ndefine spir_kernel void @test(ptr addrspace(1) %memory) {{\n{body}\nret void\n}}"
    );
    let arena = Bump::new();
    let before = read::read(text.as_bytes(), &arena, &Options::default().limits)
        .unwrap_or_else(|fault| panic!("{fault:?}\n{text}"));
    ir::verify::input(&before).unwrap_or_else(|fault| panic!("{fault:?}\n{text}"));
    let lowered = [Target::OpenCl, Target::Vulkan].map(|target| {
        let mut module = before.clone();
        let options = Options::new(target);
        let profile = Profile::new(target::info(target, &options), &options);
        passes::Run::new(&mut module, &profile).lower(target).unwrap_or_else(|fault| panic!("{fault:?}\n{text}"));
        assert_legal(&module, &profile);
        module
    });

    let mut compared = 0;
    // Each test has seeds of its own, so that together they cover more values.
    let first_seed = text.bytes().map(u64::from).sum::<u64>() * ROUNDS;
    for seed in first_seed..first_seed + ROUNDS {
        let input = input(&before, &mut Rng::with_seed(seed));
        let expected = match run(&before, Poison::Spreads, &input, threads) {
            Err(Stop::Undefined("a division has no result")) => continue,
            outcome => outcome.unwrap_or_else(|stop| panic!("{stop:?}\n{text}")),
        };
        compared += usize::from(expected[0].is_some());
        for module in &lowered {
            let listing = || format!("seed {seed}\n{text}\n{}", ir::print::module(module));
            let found = run(module, Poison::IsGarbage, &input, threads)
                .unwrap_or_else(|stop| panic!("{stop:?}, {}", listing()));
            if let Some(at) = (0..input.len()).find(|&at| expected[at].is_some() && expected[at] != found[at]) {
                let operands: Vec<&[u8]> = input.chunks(SLOT).skip(1).map(|slot| &slot[..32]).collect();
                panic!("byte {at} is {:x?}, not {:x?}, for {operands:x?}, {}", found[at], expected[at], listing());
            }
        }
    }
    assert!(compared > 0, "no input gives a defined result\n{text}");
}

fn run(module: &Module<'_>, poison: Poison, input: &[u8], threads: u32) -> Run<Vec<Option<u8>>> {
    let kernel = module.definitions().into_iter().find(|&function| module[function].symbol.name == "test").unwrap();
    let mut machine = Machine::new(module, poison)?;
    let address = machine.buffer(input)?;
    machine.dispatch(kernel, &[address.into()], 1, threads)?;
    machine.read(address, input.len() as u64)
}

fn input(module: &Module<'_>, rng: &mut Rng) -> Vec<u8> {
    let mut memory = Memory::default();
    let size = 4 * SLOT as u64;
    let address = memory.allocate(size).unwrap();
    memory.bytes(address, SLOT as u64).unwrap().fill_with(|| Some(rng.u8(..)));
    let mut previous = None;
    for (name, slot) in ["a", "b", "c"].into_iter().zip(1..) {
        let Some((&value, _)) = module.names.iter().find(|entry| *entry.1 == name) else { continue };
        let ty = module.ty(value);
        let datum = match previous.take() {
            Some((same, datum)) if same == ty && rng.u8(..8) == 0 => datum,
            _ => Datum::build(&module.types, ty, &mut |scalar| edge_value(&module.types, scalar, rng)),
        };
        memory.store(&module.types, address + slot * SLOT as u64, ty, &datum).unwrap();
        previous = Some((ty, datum));
    }
    memory.bytes(address, size).unwrap().iter().flatten().copied().collect()
}

/// Mostly a number near zero, a power of two or an end of the range.
fn edge_value(types: &Types<'_>, ty: Type, rng: &mut Rng) -> Datum {
    let bits = types.bits(ty);
    let noise = BigInt::from(BigUint::from_bytes_le(&(0..bits.div_ceil(8)).map(|_| rng.u8(..)).collect::<Vec<_>>()));
    let power = |exponent| BigInt::from(1) << exponent;
    if types.float(ty).is_some() && bits <= 64 {
        let magnitude = match rng.u8(..8) {
            0 => [0.0, 0.5, 1.0, f64::INFINITY, f64::NAN][rng.usize(..5)],
            1 | 2 => 2f64.powi(rng.i32(..).rem_euclid(17) * 8 - rng.i32(0..2)),
            3 | 4 => rng.f64() * 2f64.powi(rng.i32(0..130) >> rng.u32(..4)),
            5 => return Datum::wrapped(noise >> rng.u64(..bits), bits),
            _ => f64::from(rng.u8(..8)) / 2.0,
        };
        return from_float(if rng.u8(..3) == 0 { -magnitude } else { magnitude }, bits);
    }
    let number = match rng.u8(..8) {
        0 => rng.i32(-2..3).into(),
        1 => power(bits - 1) + rng.i32(-1..2),
        2 | 3 => rng.u64(..bits).into(),
        // Sparse bits make ties in rounding, and carries through whole limbs.
        4 => power(rng.u64(..bits)) + rng.i32(-1..2),
        5 => ((power(54) + rng.u32(..4) * power([0, 29][rng.usize(..2)])) << rng.u64(..bits) >> 54) + rng.u32(..2),
        6 => noise >> rng.u64(..bits),
        _ => noise,
    };
    Datum::wrapped(number, bits)
}

/// Checks the widths and lane counts that the lowerings promise.
fn assert_legal(module: &Module<'_>, profile: &Profile<'_>) {
    fn is_legal(types: &Types<'_>, profile: &Profile<'_>, ty: Type, in_memory: bool) -> bool {
        types.int_bits(ty).is_none_or(|bits| bits == 1 && !in_memory || profile.int_widths().contains(&bits))
            && types.lanes(ty).is_none_or(|lanes| profile.target.lane_counts.contains(&lanes) && !types.has_pointer(ty))
            && (!types.is_aggregate(ty)
                || super::datum::members(types, ty).all(|part| is_legal(types, profile, part.0, in_memory)))
    }
    for inst in module.definitions().into_iter().flat_map(|function| module.insts(function)) {
        let in_memory = matches!(module.op(inst), Op::Load { .. } | Op::Store { .. });
        let check = |value| {
            let is_legal = is_legal(&module.types, profile, module.ty(value), in_memory);
            assert!(is_legal, "{}\n{}", ir::print::definition(module, inst), ir::print::module(module));
        };
        check(inst);
        module.op(inst).for_each_operand(check);
    }
}
