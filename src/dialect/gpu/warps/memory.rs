//! The work-group memory through which lanes exchange words.

use rspirv::spirv::{ExecutionMode, MemorySemantics, Op as Core, Scope};

use crate::dialect::builtin::{access, work_items};
use crate::ir::{Access, Builder, Predicate, Type, Value};

/// The most threads that either vendor's groups can have.
const MOST_THREADS: u32 = 1024;

pub const SHARED: MemorySemantics = MemorySemantics::WORKGROUP_MEMORY;
pub const SHARED_AND_GLOBAL: MemorySemantics = SHARED.union(MemorySemantics::CROSS_WORKGROUP_MEMORY);

pub fn barrier(b: &mut Builder<'_, '_>, execution: Scope, memory: MemorySemantics) {
    let semantics = memory | MemorySemantics::ACQUIRE_RELEASE;
    let operands = [execution as u32, execution as u32, semantics.bits()].map(|word| b.word(word));
    b.spirv(Type::VOID, Core::ControlBarrier, &operands);
}

/// An array of words in work-group memory.
#[derive(Clone, Copy)]
pub struct Words(Value);

impl Words {
    pub fn new(b: &mut Builder<'_, '_>, name: &'static str, count: u32) -> Self {
        let content = b.types.array(Type::I32, count.into());
        Self(b.shared_variable(name, content))
    }

    /// With a word for each lane of each warp. The kernel's launch is held to that many threads from now on.
    pub fn for_lanes(b: &mut Builder<'_, '_>, name: &'static str, width: u32) -> Self {
        let kernel = b.function;
        let entry = b[kernel].entry_point.get_or_insert_default();
        let required = entry.modes.iter().find(|mode| mode.0 == ExecutionMode::LocalSize);
        let threads = required.map(|mode| mode.1.iter().product()).or(entry.most_threads).unwrap_or(MOST_THREADS);
        entry.most_threads = Some(threads);
        Self::new(b, name, threads.div_ceil(width).saturating_mul(width))
    }

    pub fn load(self, b: &mut Builder<'_, '_>, index: Value) -> Value {
        let address = b.element_address(self.0, Type::I32, index);
        b.load(Type::I32, address, Access::aligned(4))
    }

    pub fn store(self, b: &mut Builder<'_, '_>, index: Value, word: Value) {
        let address = b.element_address(self.0, Type::I32, index);
        b.store(address, word, Access::aligned(4));
    }

    /// A relaxed atomic instruction.
    pub fn update(self, b: &mut Builder<'_, '_>, opcode: Core, index: Value, word: Value) {
        let address = b.element_address(self.0, Type::I32, index);
        let [scope, relaxed] = [Scope::Workgroup as u32, 0].map(|word| b.word(word).into());
        b.spirv(Type::I32, opcode, &[access(address, Type::I32), scope, relaxed, word.into()]);
    }
}

/// Where a thread is in its group.
#[derive(Clone, Copy)]
pub struct Seat {
    pub thread: Value,
    /// The first thread of its warp.
    pub first: Value,
    threads: Value,
    width: u32,
}

impl Seat {
    pub fn new(b: &mut Builder<'_, '_>, width: u32) -> Self {
        let (thread, threads) = work_items::thread_in_group(b);
        Self { thread, first: b.and(thread, -i64::from(width)), threads, width }
    }

    /// A bit for each lane that the warp has. The last one of a group may lack some.
    pub fn lanes(self, b: &mut Builder<'_, '_>) -> Value {
        let ty = b.types.int(self.width);
        let count = b.sub(self.threads, self.first);
        let is_partial = b.compare(Predicate::Ult, count, i64::from(self.width));
        let missing = b.sub(i64::from(self.width), count);
        let missing = b.select(is_partial, missing, 0);
        let missing = b.zext_or_trunc(missing, ty);
        b.lshr(-1, missing)
    }
}

/// Runs `body` if `condition` holds.
pub fn when(b: &mut Builder<'_, '_>, condition: Value, body: impl FnOnce(&mut Builder<'_, '_>)) {
    let then = |b: &mut Builder<'_, '_>| {
        body(b);
        Vec::new()
    };
    b.if_else(condition, then, |_| Vec::new());
}

/// A ballot from its words, lowest first, without the lanes that `mask` leaves out.
pub fn join_ballot(b: &mut Builder<'_, '_>, words: &[Value], mask: Option<Value>) -> Value {
    let ty = b.types.int(32 * words.len() as u32);
    let ballot = (0..).zip(words).fold(b.zero(ty), |ballot, (index, &word)| {
        let wide = b.zext_or_trunc(word, ty);
        let placed = b.shl(wide, 32 * index);
        b.or(ballot, placed)
    });
    mask.map_or(ballot, |mask| b.and(ballot, mask))
}
