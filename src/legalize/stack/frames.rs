//! The frames of one cycle.
//!
//! Each thing that a frame holds is an array of its own, indexed by depth. So memory keeps its types, and on Vulkan a
//! pointer in one of them is never taken for a number in another.

use super::{Array, Limit};
use crate::ir::{Access, Builder, Function, Map, Module, Type, Value};
use crate::rules::legalize::stack::may_take_turns;
use crate::transform::slots;

pub struct Frames {
    pub arrays: Vec<Array>,
    /// How many there can be.
    pub limit: Limit,
    /// The variable that counts the frames below the current one.
    pub depth: Value,
    /// The arrays that keep numbers of a type across calls, and how many of them each function has taken.
    shared: Map<Type, Vec<usize>>,
    taken: Map<(Function, Type), usize>,
}

impl Frames {
    pub fn new(module: &mut Module<'_>, function: Function) -> Self {
        let limit = Limit::new(module, function);
        let depth = slots::new(module, Type::I32);
        Self { arrays: Vec::new(), limit, depth, shared: Map::default(), taken: Map::default() }
    }

    pub fn bytes(&self, module: &Module<'_>) -> u64 {
        self.arrays.iter().fold(0_u64, |sum, array| sum.saturating_add(module.types.size(array.element))).max(4)
    }

    /// Gives each frame a `ty`. Returns its position among the arrays.
    pub fn add(&mut self, module: &mut Module<'_>, ty: Type, align: u32) -> usize {
        let size = module.types.size(ty);
        let padded = size.max(1).checked_next_multiple_of(align.max(1).into()).unwrap_or(u64::MAX);
        let element = if padded == size { ty } else { module.types.array(Type::I8, padded) };
        self.arrays.push(Array { function: self.limit.function, address: slots::new(module, element), element, align });
        self.arrays.len() - 1
    }

    /// The same for a value that `owner` keeps across a call. A frame is one function's, so the others reuse the array.
    pub fn keep(&mut self, module: &mut Module<'_>, ty: Type, owner: Option<Function>) -> usize {
        let align = module.types.align(ty);
        let Some(owner) = owner.filter(|_| may_take_turns(&module.types, ty)) else {
            return self.add(module, ty, align);
        };
        let taken = self.taken.entry((owner, ty)).or_default();
        let position = std::mem::replace(taken, *taken + 1);
        if self.shared.entry(ty).or_default().len() == position {
            let array = self.add(module, ty, align);
            self.shared.entry(ty).or_default().push(array);
        }
        self.shared[&ty][position]
    }

    pub fn load_depth(&self, b: &mut Builder<'_, '_>) -> Value {
        b.load(Type::I32, self.depth, Access::aligned(4))
    }

    /// The current frame's part of the array at `position`.
    pub fn address(&self, b: &mut Builder<'_, '_>, position: usize) -> Value {
        let depth = self.load_depth(b);
        b.element_address(self.arrays[position].address, self.arrays[position].element, depth)
    }
}
