//! A reference interpreter of the IR, at any stage. It serves tests and fuzzing, and is not shipped.
//!
//! It is written to be plainly right: numbers are big integers, memory is bytes, and it shares no
//! arithmetic with the lowerings. A pass is tested by running a module before and after it.
//!
//! The threads of a work-group take turns at each barrier and each atomic operation. Flags such as
//! `nsw` are ignored, `undef` and fresh memory are a fixed pattern, and every NaN made is the same.

mod atomics;
mod datum;
mod formats;
mod functions;
mod memory;
mod numbers;
mod operations;
#[cfg(test)]
pub mod testing;
mod threads;

pub use self::datum::Datum;

use self::memory::Memory;
use self::threads::{Pause, Thread};
use crate::ir::{Function, Global, Map, Module, Space, TypeKind};

/// Why a run did not finish.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The program has undefined behaviour.
    Undefined(&'static str),
    /// The interpreter lacks this operation.
    Unsupported(String),
    OutOfFuel,
}

pub type Run<T> = Result<T, Stop>;

/// What becomes of a result that LangRef calls poison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Poison {
    /// It spreads, and branching on it is undefined. For a module as it was read.
    Spreads,
    /// It is some number, as in SPIR-V. For a module that has been lowered.
    IsGarbage,
}

pub struct Machine<'m, 'a> {
    module: &'m Module<'a>,
    poison: Poison,
    memory: Memory,
    globals: Map<Global, u64>,
    /// How many more instructions may run.
    pub fuel: u64,
    /// Whether an access must be as aligned as it says, which means nothing with logical addressing.
    pub checks_alignment: bool,
    /// The values of specialization constants, by id.
    pub specializations: Map<u32, u64>,
}

impl<'m, 'a> Machine<'m, 'a> {
    /// A machine whose memory holds the module's globals.
    pub fn new(module: &'m Module<'a>, poison: Poison) -> Run<Self> {
        let memory = Default::default();
        let globals = Default::default();
        let specializations = Default::default();
        let mut machine =
            Self { module, poison, memory, globals, fuel: 1_000_000, checks_alignment: true, specializations };
        let mut thread = Thread::default();
        machine.create_globals(&mut thread, |space| space != Space::PRIVATE)?;
        machine.globals = thread.globals;
        Ok(machine)
    }

    /// Gives `thread` new memory for each global in the chosen spaces.
    fn create_globals(&mut self, thread: &mut Thread, is_chosen: impl Fn(Space) -> bool) -> Run<()> {
        let module = self.module;
        let mut globals = self.module.live_globals();
        globals.retain(|&global| module.types.space(module.ty(module[global].address)).is_some_and(&is_chosen));
        for &global in &globals {
            let size = match module.types[module[global].content] {
                TypeKind::SpecializedArray { .. } => 1 << 16,
                _ => module.types.size(module[global].content),
            };
            thread.globals.insert(global, self.memory.allocate(size)?);
        }
        for global in globals {
            let Some(initializer) = module[global].initializer.filter(|&value| !module.is_undefined(value)) else {
                continue;
            };
            let address = thread.globals[&global];
            let ty = module[global].content;
            self.memory.write(address, &vec![Some(0); module.types.size(ty) as usize])?;
            let datum = self.value(thread, initializer)?;
            self.memory.store(&module.types, address, ty, &datum)?;
        }
        Ok(())
    }

    /// The address of new memory that holds `bytes`.
    pub fn buffer(&mut self, bytes: &[u8]) -> Run<u64> {
        let address = self.memory.allocate(bytes.len() as u64)?;
        self.memory.write(address, &bytes.iter().copied().map(Some).collect::<Vec<_>>())?;
        Ok(address)
    }

    /// Puts a global, such as a Vulkan buffer or the push constants, at `address`.
    pub fn bind(&mut self, global: Global, address: u64) {
        self.globals.insert(global, address);
    }

    /// Bytes of memory, with `None` for poison.
    pub fn read(&mut self, address: u64, length: u64) -> Run<Vec<Option<u8>>> {
        self.memory.bytes(address, length).map(|bytes| bytes.to_vec())
    }

    /// Runs `function` on one thread. A function without a result gives an empty list.
    #[cfg(test)]
    pub fn call(&mut self, function: Function, args: &[Datum]) -> Run<Datum> {
        let mut thread = self.start(function, args, Position { local: 0, group: 0, group_size: 1, groups: 1 })?;
        loop {
            match self.resume(&mut thread)? {
                Pause::Finished(result) => return Ok(result),
                Pause::Trapped => return Err(Stop::Undefined("the thread traps")),
                _ => {}
            }
        }
    }

    /// Runs a kernel on a row of work-groups, one group after the other.
    pub fn dispatch(&mut self, kernel: Function, args: &[Datum], groups: u32, group_size: u32) -> Run<()> {
        for group in 0..groups {
            let positions = (0..group_size).map(|local| Position { local, group, group_size, groups });
            let mut threads =
                positions.map(|at| Ok((self.start(kernel, args, at)?, Pause::Yielded))).collect::<Run<Vec<_>>>()?;
            while threads.iter().any(|(_, pause)| !matches!(pause, Pause::Finished(_))) {
                if threads.iter().all(|(_, pause)| *pause != Pause::Yielded) {
                    if threads.iter().any(|(_, pause)| *pause != threads[0].1) {
                        return Err(Stop::Undefined("threads do not all reach the same barrier"));
                    }
                    threads.iter_mut().for_each(|(_, pause)| *pause = Pause::Yielded);
                }
                for (thread, pause) in threads.iter_mut().filter(|(_, pause)| *pause == Pause::Yielded) {
                    *pause = self.resume(thread)?;
                }
                threads.retain(|(_, pause)| *pause != Pause::Trapped);
            }
        }
        Ok(())
    }
}

/// Where a thread stands in the first dimension. The others have size 1.
#[derive(Clone, Copy, Default)]
struct Position {
    local: u32,
    group: u32,
    group_size: u32,
    groups: u32,
}
