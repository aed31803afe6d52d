//! Turns the functions of a cycle into one loop.
//!
//! Each turn goes to the start of a function, or to just behind a call. Arguments and results pass through local
//! variables, which become phis. What is live across a call is what no longer dominates its uses, and goes into the
//! frame.

use std::mem;

use super::arena::{Arena, is_dynamic};
use super::facts::Cycle;
use super::frames::Frames;
use super::trap_unless;
use crate::config::profile::Profile;
use crate::diagnostic::Result;
use crate::ir::{
    Access, Block, Builder, Call, Cast, Convention, Edit, Function, Map, Module, Op, Place, Predicate, Switch, Symbol,
    Type, Value, flow,
};
use crate::rules::legalize::stack::may_take_turns;
use crate::transform::slots;

/// A local variable of the loop.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Register {
    /// Where the next turn goes.
    Target,
    Parameter(Value),
    /// The numbers that the functions take at this position. Only one call is under way at a time.
    Number(u32, Type),
    /// The parameters of this class.
    Invariant(usize),
    Result(Type),
}

struct Loop<'c> {
    cycle: &'c Cycle,
    trap: Function,
    frames: Frames,
    registers: Map<Register, Value>,
    /// The same, in the order in which they were made.
    variables: Vec<Value>,
    /// Where a turn can go. The functions' starts come first, in their order.
    targets: Vec<Block>,
    positions: Map<Function, usize>,
    /// The array of the targets that frames go on at when their callees return.
    resumes: usize,
    /// Starts the next turn.
    latch: Block,
    /// Leaves a frame.
    leave: Block,
}

pub fn to_loop(
    module: &mut Module<'_>,
    cycle: &Cycle,
    trap: Function,
    profile: &Profile<'_>,
) -> Result<(Frames, Option<Arena>)> {
    let mut results = Vec::from_iter(cycle.entries.iter().map(|&it| module.types.signature(module[it].signature).0));
    results.retain(|&ty| ty != Type::VOID);
    results.sort_unstable();
    results.dedup();
    let function = declare(module, cycle, &results);
    let mut frames = Frames::new(module, function);
    let mut this = Loop {
        cycle,
        trap,
        resumes: frames.add(module, Type::I32, 4),
        variables: vec![frames.depth],
        frames,
        registers: Map::default(),
        targets: cycle.functions.iter().map(|&member| module[member].blocks[0]).collect(),
        positions: cycle.functions.iter().copied().zip(0..).collect(),
        latch: module.add_block(),
        leave: module.add_block(),
    };
    let mut arena = None;
    let mut bodies = Vec::new();
    let mut owners = Map::<Value, Function>::default();
    let place = module[module.terminator(this.targets[0])].place;
    for &member in &cycle.functions {
        if module.insts(member).any(|inst| is_dynamic(&module[inst].op)) {
            arena
                .get_or_insert_with(|| Arena::new(module, function))
                .allocate_in(module, member, trap, true, profile)?;
        }
        this.take_body(module, member)?;
        owners.extend(module.insts(member).map(|inst| (inst, member)));
        bodies.append(&mut module[member].blocks);
        module.check_growth(0)?;
    }
    bodies.iter().for_each(|&block| module[block].hints.unroll = None);

    let b = &mut Builder::new(module, function, place);
    this.enter(b);
    let header = this.dispatch(b);
    b.module[function].blocks.extend(bodies);
    this.leave(b, &results);
    b.enter(this.latch);
    b.effect(Op::Jump(header));
    let entry = module[function].blocks[0];
    module[entry].insts.splice(..0, this.variables);
    arena.iter().for_each(|arena| arena.install(module));
    flow::tidy(module, function);

    let mut frames = this.frames;
    let mut arrays = Map::<Value, usize>::default();
    slots::restore_dominance_through(module, function, |b, value| {
        let ty = b.ty(value);
        let array = *arrays.entry(value).or_insert_with(|| frames.keep(b.module, ty, owners.get(&value).copied()));
        frames.address(b, array)
    })?;
    cycle.entries.iter().for_each(|&entry| call_loop(module, entry, cycle, function, &results, place));
    cycle.functions.iter().for_each(|&member| module[member].symbol.removed = module[member].blocks.is_empty());
    Ok((frames, arena))
}

/// The loop takes the number of an entry, and the parameters of all. It gives one result of each type.
fn declare(module: &mut Module<'_>, cycle: &Cycle, results: &[Type]) -> Function {
    let params = cycle.entries.iter().flat_map(|&entry| module[entry].params).map(|&param| module.ty(param));
    let params = Vec::from_iter([Type::I32].into_iter().chain(params));
    let result = match *results {
        [] => Type::VOID,
        [only] => only,
        _ => module.types.literal_struct(results, false),
    };
    let signature = module.types.function(result, &params, false);
    let name = module.new_name(format_args!("{}.frames", module[cycle.functions[0]].symbol.name));
    let function = module.add_function(Symbol::internal(name), signature);
    module[function].convention = Convention::SPIR_FUNCTION;
    function
}

/// Gives `entry` a body that only starts the loop `function`.
fn call_loop(
    module: &mut Module<'_>,
    entry: Function,
    cycle: &Cycle,
    function: Function,
    results: &[Type],
    place: Place,
) {
    let b = &mut Builder::new(module, entry, place);
    let mut args = vec![b.word(0)];
    for (number, &other) in (0..).zip(&cycle.entries) {
        if other == entry {
            args[0] = b.word(number);
        }
        args.extend(
            b[other]
                .params
                .iter()
                .map(|&param| if other == entry { param } else { b.module.undef(b.module.ty(param)) }),
        );
    }
    let all = b.call(function, &args);
    let own = b.types.signature(b[entry].signature).0;
    let result = results
        .iter()
        .position(|&ty| ty == own)
        .map(|at| if results.len() == 1 { all } else { b.extract(all, at as u32) });
    b.effect(Op::Return(result));
}

impl Loop<'_> {
    fn register(&mut self, b: &mut Builder<'_, '_>, register: Register, ty: Type) -> (Value, Access) {
        let variable = *self.registers.entry(register).or_insert_with(|| *self.variables.push_mut(slots::new(b, ty)));
        (variable, Access::aligned(b.types.align(ty)))
    }

    fn get(&mut self, b: &mut Builder<'_, '_>, register: Register, ty: Type) -> Value {
        let (variable, access) = self.register(b, register, ty);
        b.load(ty, variable, access)
    }

    fn set(&mut self, b: &mut Builder<'_, '_>, register: Register, value: Value) {
        let (variable, access) = self.register(b, register, b.ty(value));
        b.store(variable, value, access);
    }

    fn register_of(&self, module: &Module<'_>, param: Value) -> Register {
        match (self.cycle.invariants.get(&param), module.op(param)) {
            (Some(&class), _) => Register::Invariant(class),
            (None, Op::Param(position)) if may_take_turns(&module.types, module.ty(param)) => {
                Register::Number(position, module.ty(param))
            }
            (None, _) => Register::Parameter(param),
        }
    }

    /// Rewrites the blocks of `member`, so that they need nothing of that function.
    fn take_body(&mut self, module: &mut Module<'_>, member: Function) -> Result<()> {
        let mut locals = Map::<Value, usize>::default();
        for inst in Vec::from_iter(module.insts(member)) {
            if let Op::Alloca { ty, align, .. } = module.op(inst) {
                locals.insert(inst, self.frames.add(module, ty, align));
            }
        }
        slots::demote_phis(module, member);
        let mut received = Map::<Value, Value>::default();
        let mut params = module[member].params;
        module.edit(member, |b, inst| {
            for &param in mem::take(&mut params).iter().filter(|param| !self.cycle.invariants.contains_key(*param)) {
                received.insert(param, self.get(b, self.register_of(b, param), b.ty(param)));
            }
            // What is as cheap to get again is never live across a call.
            b[inst].op = b.op(inst).map_operands(b.arena, |operand| match (locals.get(&operand), b.op(operand)) {
                (Some(&array), _) => {
                    let address = self.frames.address(b, array);
                    b.cast(Cast::AddrSpace, address, b.ty(operand))
                }
                (_, Op::Param(_)) => match received.get(&operand) {
                    Some(&value) => value,
                    None => self.get(b, self.register_of(b, operand), b.ty(operand)),
                },
                _ => operand,
            });
            Ok(match b.op(inst) {
                Op::Alloca { .. } => {
                    self.variables.extend((!locals.contains_key(&inst)).then_some(inst));
                    Edit::Remove
                }
                Op::Call(call)
                    if let Some(&position) = b.as_function(call.callee).and_then(|it| self.positions.get(&it)) =>
                {
                    self.call(b, call, position);
                    let ty = b.ty(inst);
                    if ty == Type::VOID { Edit::Remove } else { Edit::Replace(self.get(b, Register::Result(ty), ty)) }
                }
                Op::Return(result) => {
                    result.into_iter().for_each(|value| self.set(b, Register::Result(b.ty(value)), value));
                    b[inst].op = Op::Jump(self.leave);
                    Edit::Keep
                }
                _ => Edit::Keep,
            })
        })
    }

    /// Ends the block with a turn to the function at `position`, and goes on where that returns to.
    fn call(&mut self, b: &mut Builder<'_, '_>, call: &Call<'_>, position: usize) {
        let depth = self.frames.load_depth(b);
        let deeper = b.add(depth, 1);
        let fits = b.compare(Predicate::Ult, deeper, self.frames.limit.value);
        trap_unless(b, fits, self.trap, b.function);
        for (&param, &arg) in b[self.cycle.functions[position]].params.iter().zip(call.args) {
            if !self.cycle.invariants.contains_key(&param) {
                self.set(b, self.register_of(b, param), arg);
            }
        }
        let [start, resume] = [position, self.targets.len()].map(|target| b.word(target as u32));
        let saved = self.frames.address(b, self.resumes);
        b.store(saved, resume, Access::aligned(4));
        b.store(self.frames.depth, deeper, Access::aligned(4));
        self.set(b, Register::Target, start);
        b.effect(Op::Jump(self.latch));
        let after = *self.targets.push_mut(b.add_block());
        b.enter(after);
    }

    /// Takes the arguments of the entry that the first parameter numbers.
    fn enter(&mut self, b: &mut Builder<'_, '_>) {
        let zero = b.word(0);
        b.store(self.frames.depth, zero, Access::aligned(4));
        let blocks = Vec::from_iter(self.cycle.entries.iter().map(|_| b.add_block()));
        let merge = b.add_block();
        let mut given = b[b.function].params.iter().copied();
        let number = given.next().unwrap_or(zero);
        switch(b, number, &blocks);
        for (&entry, block) in self.cycle.entries.iter().zip(blocks) {
            b.enter(block);
            for (&param, value) in b[entry].params.iter().zip(given.by_ref()) {
                self.set(b, self.register_of(b, param), value);
            }
            let start = b.word(self.positions[&entry] as u32);
            self.set(b, Register::Target, start);
            b.effect(Op::Jump(merge));
        }
        b.enter(merge);
    }

    /// Returns the loop's header.
    fn dispatch(&mut self, b: &mut Builder<'_, '_>) -> Block {
        let header = b.add_block();
        b.effect(Op::Jump(header));
        b.enter(header);
        let target = self.get(b, Register::Target, Type::I32);
        switch(b, target, &self.targets);
        header
    }

    /// Goes on in the frame below, or returns the `results` from the first.
    fn leave(&mut self, b: &mut Builder<'_, '_>, results: &[Type]) {
        let [then, otherwise] = [(); 2].map(|()| b.add_block());
        b.enter(self.leave);
        let depth = self.frames.load_depth(b);
        let condition = b.compare(Predicate::Ne, depth, 0);
        b.effect(Op::Branch { condition, then, otherwise });

        b.enter(then);
        let below = b.sub(depth, 1);
        b.store(self.frames.depth, below, Access::aligned(4));
        let saved = self.frames.address(b, self.resumes);
        let resume = b.load(Type::I32, saved, Access::aligned(4));
        self.set(b, Register::Target, resume);
        b.effect(Op::Jump(self.latch));

        b.enter(otherwise);
        let values = Vec::from_iter(results.iter().map(|&ty| self.get(b, Register::Result(ty), ty)));
        let ty = b.types.signature(b[b.function].signature).0;
        let result = if values.len() > 1 { Some(b.composite(ty, &values)) } else { values.first().copied() };
        b.effect(Op::Return(result));
    }
}

/// Goes to the one of `blocks` that `value` numbers.
fn switch(b: &mut Builder<'_, '_>, value: Value, blocks: &[Block]) {
    let cases = Vec::from_iter((1..).zip(&blocks[1..]).map(|(number, &block)| (b.word(number), block)));
    let switch = Switch { value, default: blocks[0], cases: b.arena.alloc_slice_copy(&cases) };
    b.effect(Op::Switch(b.arena.alloc(switch)));
}
