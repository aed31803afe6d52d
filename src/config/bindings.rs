//! How Direct3D's registers map to Vulkan's sets and bindings.

use std::collections::BTreeMap;

use crate::ir::register::{Register, RegisterClass};

/// A mapping from registers to bindings. By default the space is the set and the register the binding.
///
/// ```
/// use pointee::{Bindings, Heap, Register, RegisterClass, Slot};
///
/// let mut bindings = Bindings::default();
/// bindings
///     .shift(RegisterClass::UnorderedAccess, 16, None)
///     .bind(Register::new(RegisterClass::ConstantBuffer, 0, 0), Slot::new(1, 0))
///     .bind_heap(Heap::Resources, Slot::new(2, 0));
/// assert_eq!(bindings.slot(Register::new(RegisterClass::UnorderedAccess, 3, 0)), Some(Slot::new(0, 19)));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Bindings {
    is_parted: bool,
    shifts: BTreeMap<(RegisterClass, Option<u32>), u32>,
    registers: BTreeMap<Register, Slot>,
    pub(crate) counters: BTreeMap<Register, Slot>,
    pub(crate) heaps: BTreeMap<Heap, Slot>,
}

/// One binding of one descriptor set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Slot {
    /// The descriptor set.
    pub set: u32,
    /// The binding within the set.
    pub binding: u32,
}

/// A descriptor heap of shader model 6.6, which becomes an unbounded array of descriptors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Heap {
    /// `ResourceDescriptorHeap`.
    Resources,
    /// `SamplerDescriptorHeap`.
    Samplers,
    /// The counters of the buffers in `ResourceDescriptorHeap`, at the same indices.
    Counters,
}

impl Bindings {
    /// Puts register N of the kinds `b`, `t`, `u` and `s` at the bindings 4N to 4N + 3, ahead of any shift.
    pub fn part_registers(&mut self) -> &mut Self {
        self.is_parted = true;
        self
    }

    /// Adds `by` to the registers of `class` in `space`, or in every space that has no shift of its own.
    pub fn shift(&mut self, class: RegisterClass, by: u32, space: Option<u32>) -> &mut Self {
        self.shifts.insert((class, space), by);
        self
    }

    /// Puts `register` at `slot`, whatever the shifts say.
    pub fn bind(&mut self, register: Register, slot: Slot) -> &mut Self {
        self.registers.insert(register, slot);
        self
    }

    /// Puts the counter of the buffer at `register` at `slot`. Otherwise it takes the lowest free
    /// binding of its buffer's set.
    pub fn bind_counter(&mut self, register: Register, slot: Slot) -> &mut Self {
        self.counters.insert(register, slot);
        self
    }

    /// Puts `heap` at `slot`. A shader that uses a heap without a slot is refused.
    pub fn bind_heap(&mut self, heap: Heap, slot: Slot) -> &mut Self {
        self.heaps.insert(heap, slot);
        self
    }

    /// Where `register` lands; `None` if its shift takes it past the last binding.
    pub fn slot(&self, register: Register) -> Option<Slot> {
        self.registers.get(&register).copied().or_else(|| {
            let shift = |space| self.shifts.get(&(register.class, space)).copied();
            let by = shift(Some(register.space)).or_else(|| shift(None)).unwrap_or(0);
            let number =
                if self.is_parted { register.number.checked_mul(4)? + register.class as u32 } else { register.number };
            Some(Slot::new(register.space, number.checked_add(by)?))
        })
    }
}

impl Slot {
    /// The binding `binding` of the set `set`.
    pub fn new(set: u32, binding: u32) -> Self {
        Self { set, binding }
    }
}
