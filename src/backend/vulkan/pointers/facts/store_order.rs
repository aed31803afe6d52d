//! Walks back from each load of a pointer to the stores that it must see.

use super::Extractor;
use crate::backend::vulkan::pointers::block::sides;
use crate::backend::vulkan::pointers::graph::Address;
use crate::datalog::offsets::Slot;
use crate::ir::flow::Flow;
use crate::ir::{Effects, Function, Op, Operand, Set, Value};
use crate::rules::legalize::node::Node;

/// A load whose stores are more instructions away than this may see any.
const MOST_STEPS: usize = 1024;

/// What lies behind one load.
#[derive(Default)]
struct Found {
    last_stores: Vec<Node>,
    writes: Vec<(Node, Slot)>,
}

impl Extractor<'_, '_, '_> {
    pub(super) fn order_stores(&mut self, function: Function) {
        let flow = Flow::new(self.module, function);
        for (block, &id) in flow.blocks.iter().enumerate() {
            for (position, &inst) in self.module[id].insts.iter().enumerate() {
                if let Op::Load { pointer, .. } = self.module.op(inst)
                    && let Some(load) = self.graph.own_node(inst)
                    && let Some(found) = self.walk_back(&flow, (block, position), inst, self.graph.address(pointer))
                {
                    self.origins.ordered.push((load,));
                    self.origins.last_store.extend(found.last_stores.into_iter().map(|value| (load, value)));
                    self.origins.written_between.extend(found.writes.into_iter().map(|(at, slot)| (load, at, slot)));
                }
            }
        }
    }

    /// `start` is the block of `load` and its position there.
    fn walk_back(&self, flow: &Flow, start: (usize, usize), load: Value, address: Address<'_>) -> Option<Found> {
        let module = &*self.module;
        let base = self.graph.nodes[address.node].value;
        let mut found = Found::default();
        let mut seen = Set::default();
        let mut pending = vec![start];
        let mut steps = MOST_STEPS;
        'paths: while let Some((block, end)) = pending.pop() {
            for &inst in module[flow.blocks[block]].insts[..end].iter().rev() {
                steps = steps.checked_sub(1)?;
                match module.op(inst) {
                    // Nothing has been stored on this path, so the load is undefined there.
                    Op::Alloca { .. } if inst == base => continue 'paths,
                    // Further back, the same terms spell another address.
                    _ if inst == base || address.shift.terms.iter().any(|term| term.value == inst) => return None,
                    Op::Store { pointer, value, .. }
                        if self.graph.address(pointer) == address && module.ty(value) == module.ty(load) =>
                    {
                        found.last_stores.push(self.node(value));
                        continue 'paths;
                    }
                    Op::Store { pointer, value, .. } if self.is_beside(address, load, pointer, value) => {}
                    Op::Call(_) => return None,
                    op if op.effects().contains(Effects::WRITES) => self.list_writes(op, &mut found.writes),
                    _ => {}
                }
            }
            let earlier = Some(&flow.graph.predecessors[block]).filter(|earlier| !earlier.is_empty())?;
            let unseen = earlier.iter().filter(|&&from| seen.insert(from));
            pending.extend(unseen.map(|&from| (from, module[flow.blocks[from]].insts.len())));
        }
        Some(found)
    }

    /// Whether a store of `value` at `pointer` is a constant distance from `load` at `address`, and clear of it.
    fn is_beside(&self, address: Address<'_>, load: Value, pointer: Value, value: Value) -> bool {
        let other = self.graph.address(pointer);
        let [read, written] = [load, value].map(|it| self.module.types.store_size(self.module.ty(it)) as i64);
        let distance = i64::from(other.shift.bytes) - i64::from(address.shift.bytes);
        (other.node, other.shift.terms) == (address.node, address.shift.terms)
            && !(1 - written..read).contains(&distance)
    }

    fn list_writes(&self, op: Op<'_>, writes: &mut Vec<(Node, Slot)>) {
        let types = &self.module.types;
        let mut add = |pointer, size| {
            let address = self.graph.address(pointer);
            writes.extend(self.graph.offsets(address).slots(size).map(|slot| (address.node, slot)));
        };
        match op {
            Op::Store { pointer, value, .. } => add(pointer, types.store_size(self.module.ty(value))),
            Op::Spirv(spirv) => {
                for operand in spirv.operands {
                    if let Operand::Pointer { pointer, pointee } = *operand {
                        add(pointer, types.store_size(pointee));
                    }
                }
            }
            _ => {
                if let [Some((pointer, side)), _] = sides(self.module, self.graph, op) {
                    add(pointer, side.length.unwrap_or(u64::MAX));
                }
            }
        }
    }
}
