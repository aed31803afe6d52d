//! One thread: its call stack, and control flow up to the next point where another thread may run.

use cranelift_entity::EntityRef;
use rspirv::spirv;

use super::{Datum, Machine, Position, Run, Stop};
use crate::ir::{Block, Function, Global, Map, Op, Opcode, Space, Value};

#[derive(Default)]
pub struct Thread {
    pub position: Position,
    /// The addresses of the globals that are this thread's own.
    pub globals: Map<Global, u64>,
    frames: Vec<Frame>,
}

struct Frame {
    block: Block,
    /// The position in the block of the instruction to run next.
    next: usize,
    values: Map<Value, Datum>,
}

#[derive(PartialEq, Eq)]
pub enum Pause {
    Yielded,
    AtBarrier(Value),
    Finished(Datum),
    /// The thread has ended, and no barrier waits for it.
    Trapped,
}

impl Thread {
    pub fn lookup(&self, value: Value) -> Option<&Datum> {
        self.frames.last()?.values.get(&value)
    }

    fn frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("a running thread is in a function")
    }
}

impl Machine<'_, '_> {
    pub(super) fn start(&mut self, function: Function, args: &[Datum], position: Position) -> Run<Thread> {
        let mut thread = Thread { position, ..Thread::default() };
        self.create_globals(&mut thread, |space| space == Space::PRIVATE)?;
        self.enter(&mut thread, function, args.to_vec())?;
        Ok(thread)
    }

    fn enter(&mut self, thread: &mut Thread, function: Function, mut args: Vec<Datum>) -> Run<()> {
        let function = &self.module[function];
        for (position, arg) in args.iter_mut().enumerate() {
            if let Some(size) = function.attributes.param(position).ty("byval").map(|ty| self.module.types.size(ty)) {
                let copy = self.memory.allocate(size)?;
                self.memory.copy(copy, arg.word()?, size)?;
                *arg = copy.into();
            }
        }
        let values = function.params.iter().copied().zip(args).collect();
        thread.frames.push(Frame { block: function.blocks[0], next: 0, values });
        Ok(())
    }

    /// Enters `target`, whose phis all read their operands before any is written.
    fn jump(&mut self, thread: &mut Thread, target: Block) -> Run<()> {
        let from = thread.frame().block;
        let phis = self.module.phis(target);
        let results = phis.iter().map(|&phi| {
            let arms = if let Op::Phi(arms) = self.module.op(phi) { arms } else { &[] };
            let arm = arms.iter().find(|arm| arm.0 == from).ok_or(Stop::Undefined("a phi misses a predecessor"))?;
            Ok((phi, self.value(thread, arm.1)?))
        });
        let results = results.collect::<Run<Vec<_>>>()?;
        let frame = thread.frame();
        frame.values.extend(results);
        frame.block = target;
        frame.next = phis.len();
        Ok(())
    }

    /// The function with a body that `callee` points at.
    fn definition(&mut self, thread: &Thread, callee: Value) -> Run<Option<Function>> {
        let index = self.value(thread, callee)?.word()?.wrapping_sub(FIRST_FUNCTION) as usize;
        let function = (index < self.module.functions.len()).then(|| Function::new(index));
        let function = function.ok_or(Stop::Undefined("a call goes to no function"))?;
        Ok((!self.module[function].blocks.is_empty()).then_some(function))
    }

    pub(super) fn resume(&mut self, thread: &mut Thread) -> Run<Pause> {
        let module = self.module;
        loop {
            self.fuel = self.fuel.checked_sub(1).ok_or(Stop::OutOfFuel)?;
            let frame = thread.frame();
            let inst = module[frame.block].insts[frame.next];
            frame.next += 1;
            match module.op(inst) {
                Op::Jump(target) => self.jump(thread, target)?,
                Op::Branch { condition, then, otherwise } => {
                    let is_true = self.value(thread, condition)?.word()? != 0;
                    self.jump(thread, if is_true { then } else { otherwise })?;
                }
                Op::Switch(switch) => {
                    let value = self.value(thread, switch.value)?;
                    let mut target = switch.default;
                    value.word()?;
                    for &(case, block) in switch.cases {
                        if self.value(thread, case)? == value {
                            target = block;
                        }
                    }
                    self.jump(thread, target)?;
                }
                Op::Return(value) => {
                    let result = value.map_or(Ok(Datum::NOTHING), |value| self.value(thread, value))?;
                    thread.frames.pop();
                    let Some(caller) = thread.frames.last_mut() else { return Ok(Pause::Finished(result)) };
                    caller.values.insert(module[caller.block].insts[caller.next - 1], result);
                }
                Op::Kill => return Ok(Pause::Finished(Datum::NOTHING)),
                Op::Unreachable => return Err(Stop::Undefined("`unreachable` is reached")),
                Op::Call(call) if let Some(function) = self.definition(thread, call.callee)? => {
                    let args = call.args.iter().map(|&arg| self.value(thread, arg)).collect::<Run<_>>()?;
                    self.enter(thread, function, args)?;
                }
                Op::Call(call)
                    if module.as_function(call.callee).is_some_and(|it| module[it].symbol.name == "llvm.trap") =>
                {
                    return Ok(Pause::Trapped);
                }
                op => {
                    let result = self.evaluate(thread, inst)?;
                    thread.frame().values.insert(inst, result);
                    match op {
                        Op::Spirv(call) if call.opcode == Opcode::Core(spirv::Op::ControlBarrier) => {
                            return Ok(Pause::AtBarrier(inst));
                        }
                        Op::Call(call)
                            if module
                                .as_function(call.callee)
                                .is_some_and(|callee| module[callee].symbol.name == "_Z7barrierj") =>
                        {
                            return Ok(Pause::AtBarrier(inst));
                        }
                        Op::Spirv(_) | Op::AtomicRmw { .. } | Op::CompareExchange(_) => return Ok(Pause::Yielded),
                        _ => {}
                    }
                }
            }
        }
    }
}

/// Functions have addresses from here on, beyond all memory.
pub const FIRST_FUNCTION: u64 = 1 << 30;
