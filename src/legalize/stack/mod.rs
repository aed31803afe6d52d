//! Gives recursion and variables of a run-time size a stack, as [`crate::rules::legalize::stack`] decides.
//!
//! Each cycle of calls, and each other function with such variables, has its own. So no pointer to a stack is passed
//! around, and nothing else pays. An overflow is a trap that always reports itself.

mod arena;
mod cycle;
mod facts;
mod frames;
mod refusal;

use self::arena::Arena;
use self::frames::Frames;
use super::report;
use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Builder, Function, Module, Op, Place, Symbol, Type, Value};
use crate::rules::legalize::stack::StackSize;
use crate::transform::sroa;

/// Offsets into a stack are 32-bit integers, with room to round them up.
const MOST_BYTES: u64 = 1 << 30;

/// An array of `function` whose length follows from the stack's size. Until then it is an `alloca` of one `element`.
struct Array {
    function: Function,
    address: Value,
    element: Type,
    align: u32,
}

pub fn lower(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    let cycles = facts::find_cycles(module, profile)?;
    let signature = module.types.function(Type::VOID, &[], false);
    let trap = module.add_function(Symbol { name: "llvm.trap".into(), ..Symbol::default() }, signature);
    let mut arenas = Vec::new();
    let mut stacks = Vec::<Frames>::new();
    for cycle in &cycles {
        let (frames, arena) = cycle::to_loop(module, cycle, trap, profile)?;
        stacks.push(frames);
        arenas.extend(arena);
    }
    for function in module.definitions_with(arena::is_dynamic) {
        let arena = arenas.push_mut(Arena::new(module, function));
        arena.allocate_in(module, function, trap, false, profile)?;
        arena.install(module);
    }

    let mut rules = StackSize::default();
    rules.requested_bytes.extend(profile.options.stack_bytes.map(|bytes| (bytes.into(),)));
    let sizes = stacks.iter().map(|frames| frames.bytes(module)).chain(arenas.iter().map(|arena| arena.fixed_bytes));
    rules.frame_size.extend(sizes.enumerate());
    rules.run();
    profile.report(module, &rules);
    let bytes = rules.stack_bytes.first().map_or(0, |row| row.0);
    if bytes > MOST_BYTES {
        let fault = Fault::new(Code::Limit, format!("a stack of {bytes} bytes passes the limit of {MOST_BYTES}"));
        return Err(fault.help("choose a smaller one with `--stack-bytes`"));
    }
    module.stack_bytes = Some(bytes as u32);
    for (stack, depth) in rules.capacity {
        if let Some(frames) = stacks.get(stack) {
            settle(module, &frames.arrays, depth, (frames.limit, depth), profile);
        }
    }
    for arena in arenas {
        let words = bytes.div_ceil(4).max(1);
        settle(module, &[arena.words], words, (arena.limit, bytes), profile);
    }
    sroa::locals(module, profile)
}

/// Gives `arrays`, which are all of one function, their `length`, and the placeholder in `limit` its number.
fn settle(module: &mut Module<'_>, arrays: &[Array], length: u64, limit: (Limit, u64), profile: &Profile<'_>) {
    let number = module.word(limit.1 as u32);
    module.replace(limit.0.value, number);
    for &Array { function, address, element, align } in arrays {
        let ty = module.types.array(element, length);
        if profile.target.has_thread_variables {
            // Copies of an inlined function then share it.
            let symbol = Symbol { align, ..Symbol::internal("stack".into()) };
            let global = module.add_global(symbol, module.types.layout.stack_space, ty);
            module[global].thread_local = "thread_local";
            module[global].initializer = Some(module.undef(ty));
            module.replace(address, module[global].address);
        } else {
            module[address].op = Op::Alloca { ty, count: None, align };
            let entry = module[function].blocks[0];
            module[entry].insts.insert(0, address);
        }
    }
    module.update_uses(limit.0.function);
}

/// Stands in `function` for a number that follows from the stack's size.
#[derive(Clone, Copy)]
struct Limit {
    function: Function,
    value: Value,
}

impl Limit {
    fn new(module: &mut Module<'_>, function: Function) -> Self {
        let unknown = module.undef(Type::I32);
        Self { function, value: module.add_value(Type::I32, Op::Freeze(unknown), Place::NOWHERE) }
    }
}

/// Goes on only if `fits`. `function` is the one that the source has here.
fn trap_unless(b: &mut Builder<'_, '_>, fits: Value, trap: Function, function: Function) {
    let then = b.add_block();
    let otherwise = b.add_block();
    b.effect(Op::Branch { condition: fits, then, otherwise });
    b.enter(otherwise);
    report::print(b, "stack overflow", function);
    b.call(trap, &[]);
    b.effect(Op::Unreachable);
    b.enter(then);
}
