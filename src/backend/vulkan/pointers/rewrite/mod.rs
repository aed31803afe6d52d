//! Carries out a plan: resources become integers, and each access gets a typed address of its own.
//!
//! No pointer is left to flow anywhere. Each access chain starts at a variable, just ahead of its load
//! or store, so the structurizer is free to move control flow around it.

mod access;
mod addresses;
mod atomic;
mod block;
mod dispatch;
mod linear;
mod narrow;
mod pointers;
mod variables;

use cranelift_entity::SecondaryMap;

use self::narrow::Narrowed;
use self::pointers::Parts;
use self::variables::Variables;
use super::plan::Plan;
use super::tags::RESERVED_BYTE;
use crate::backend::vulkan::abi::Interface;
use crate::backend::vulkan::abi::reflection::HostLimits;
use crate::diagnostic::Result;
use crate::ir::{Access, AttributeList, Block, Builder, Call, Cast, Edit, Function, Map, Module, Op, Type, Value};
use crate::legalize::memory_types::{encoding, is_resource};
use crate::rules::legalize::node::Node;
use crate::transform::dead_code;

struct Rewriter<'p, 'a> {
    plan: &'p Plan<'a>,
    variables: Variables<'p, 'a>,
    /// What each node is at run time.
    parts: SecondaryMap<Node, Parts>,
    /// The wide pointers that are no nodes.
    addresses: Map<Value, Value>,
    /// For each type, the struct through which device memory is accessed coherently.
    coherent: Map<Type, Type>,
    /// Some 32-bit integer is made from a device address.
    truncates_addresses: bool,
    narrowed: Narrowed,
    /// The parameters that each function had, if it took or returned a resource.
    old_params: Map<Function, &'a [Value]>,
    /// By terminator, the resources that its block hands to phis.
    outgoing: Map<Value, Vec<(Node, Value)>>,
    /// By new phi, its arms so far.
    arms: Map<Value, Vec<(Block, Value)>>,
}

pub fn rewrite<'a>(module: &mut Module<'a>, plan: &mut Plan<'a>, interface: &mut Interface) -> Result<()> {
    let old_globals = module.live_globals();
    let memory_types = std::mem::take(&mut plan.memory_types);
    let mut rewriter = Rewriter {
        plan,
        variables: Variables::new(module, plan, memory_types, interface)?,
        parts: Default::default(),
        addresses: Map::default(),
        coherent: Map::default(),
        truncates_addresses: false,
        narrowed: Narrowed::default(),
        old_params: Map::default(),
        outgoing: Map::default(),
        arms: Map::default(),
    };
    let functions = module.definitions();
    functions.iter().for_each(|&function| rewriter.signature(module, function));
    for function in functions {
        rewriter.prepare_phis(module, function);
        module.edit(function, |b, inst| rewriter.instruction(b, inst))?;
        for (phi, arms) in std::mem::take(&mut rewriter.arms) {
            module[phi].op = Op::Phi(module.arena.alloc_slice_copy(&arms));
        }
        dead_code::remove(module, function);
    }
    interface.limits = HostLimits {
        address_bits: rewriter.truncates_addresses.then_some(32),
        buffer_bytes: plan.tags.most_bytes,
        reserved_address_byte: (plan.tags.base != 0).then_some(RESERVED_BYTE),
    };
    old_globals.into_iter().for_each(|global| module[global].symbol.removed = true);
    Ok(())
}

impl<'a> Rewriter<'_, 'a> {
    /// Puts the parts of each resource in its place among the parameters.
    fn signature(&mut self, module: &mut Module<'a>, function: Function) {
        let graph = &self.plan.graph;
        let old = module[function].params;
        if graph.results[function].is_none() && !old.iter().any(|&param| graph.has(param)) {
            return;
        }
        let mut params = Vec::new();
        for &param in old {
            let Some(node) = graph.own_node(param) else {
                params.push(param);
                continue;
            };
            self.parts[node] = self.new_parts(node, |ty| module.add_value(ty, Op::Param(0), module[param].place));
            params.extend(self.parts[node].values());
        }
        (0..).zip(&params).for_each(|(position, &param)| module[param].op = Op::Param(position));
        let result = match graph.results[function].expand() {
            Some(node) if self.plan.is_wide(node) => Type::I64,
            Some(_) => module.types.vector(Type::I32, 2),
            None => module.types.signature(module[function].signature).0,
        };
        let types: Vec<Type> = params.iter().map(|&param| module.ty(param)).collect();
        let attributes = AttributeList { function: module[function].attributes.function, ..AttributeList::default() };
        module[function].signature = module.types.function(result, &types, false);
        module[function].params = module.arena.alloc_slice_copy(&params);
        module[function].attributes = module.arena.alloc(attributes);
        self.old_params.insert(function, old);
    }

    /// Makes the phis ahead of time, as a block may hand a value to one that comes later.
    fn prepare_phis(&mut self, module: &mut Module<'a>, function: Function) {
        self.narrowed = Narrowed::default();
        let phis = module[function].blocks.iter().flat_map(|&block| module.phis(block));
        let phis: Vec<_> = phis.filter_map(|&phi| Some((phi, self.plan.graph.own_node(phi)?))).collect();
        for (phi, node) in phis {
            self.parts[node] = self.new_parts(node, |ty| module.add_value(ty, Op::Phi(&[]), module[phi].place));
            let Op::Phi(arms) = module.op(phi) else { continue };
            for &(from, value) in arms {
                self.outgoing.entry(module.terminator(from)).or_default().push((node, value));
            }
        }
    }

    #[inline]
    fn instruction(&mut self, b: &mut Builder<'_, 'a>, inst: Value) -> Result<Edit> {
        let graph = &self.plan.graph;
        Ok(match b.op(inst) {
            Op::Binary { .. } => Edit::Keep,
            Op::Load { pointer, access } => self.load_instruction(b, inst, pointer, access)?,
            Op::Store { pointer, value, access } => {
                let value = if graph.has(value) { self.encode(b, value) } else { value };
                let offsets = graph.access_offsets(&b.types, pointer, b.ty(value), access.align);
                let location = self.locate(b, pointer, offsets);
                self.store_at(b, &location, value, access)?;
                Edit::Remove
            }
            op @ (Op::Copy(_) | Op::Fill { .. }) => self.block_operation(b, inst, op).map(|()| Edit::Remove)?,
            Op::Spirv(spirv) => self.spirv(b, inst, spirv)?,
            Op::BufferSize(pointer) => Edit::Replace(self.buffer_size(b, pointer)?),
            Op::Compare { predicate, left, right } if graph.has(left) => {
                Edit::Replace(self.compare(b, predicate, left, right))
            }
            Op::Cast { op: Cast::PtrToInt, value } => Edit::Replace(self.integer_of(b, value, b.ty(inst))),
            Op::Cast { op: Cast::Trunc, value } => {
                self.narrowed.truncate(b, value, b.ty(inst)).map_or(Edit::Keep, Edit::Replace)
            }
            Op::Call(call) => self.call(b, inst, call),
            Op::Alloca { .. } => self.variables.local(b, inst),
            Op::Return(Some(value)) if let Some(result) = graph.results[b.function].expand() => {
                let parts = self.flow_into(b, value, result);
                let zero = b.word(0);
                let ty = b.types.vector(Type::I32, 2);
                let words = [parts.tag, parts.multiple].map(|it| it.unwrap_or(zero));
                b.module[inst].op = Op::Return(parts.address.or_else(|| Some(b.composite(ty, &words))));
                Edit::Keep
            }
            op if op.is_terminator() => {
                for (node, value) in self.outgoing.remove(&inst).unwrap_or_default() {
                    for (phi, value) in self.parts[node].values().zip(self.flow_into(b, value, node).values()) {
                        self.arms.entry(phi).or_default().push((b.block, value));
                    }
                }
                Edit::Keep
            }
            _ if !graph.has(inst) => Edit::Keep,
            op => {
                match (graph.own_node(inst), op) {
                    (Some(node), _) => self.define(b, inst, node, op),
                    _ if !self.is_wide(inst) => {}
                    (_, Op::Address { base, offset }) => {
                        let address = self.advance(b, inst, base, offset);
                        self.addresses.insert(inst, address);
                    }
                    (_, Op::Cast { value, .. } | Op::Freeze(value)) => {
                        let address = self.address(b, value);
                        self.addresses.insert(inst, address);
                    }
                    _ => {}
                }
                Edit::Remove
            }
        })
    }

    fn load_instruction(
        &mut self,
        b: &mut Builder<'_, 'a>,
        inst: Value,
        pointer: Value,
        access: Access,
    ) -> Result<Edit> {
        let graph = &self.plan.graph;
        let ty = b.ty(inst);
        let kept = if is_resource(&b.types, ty) { encoding(&mut b.types, ty) } else { ty };
        let location = self.locate(b, pointer, graph.access_offsets(&b.types, pointer, kept, access.align));
        let value = self.load_at(b, &location, kept, access)?;
        let Some(node) = graph.own_node(inst) else {
            let is_decorated = b.decorations.contains_key(&inst);
            return Ok(if is_decorated { Edit::Replace(value) } else { b.replace_in_place(inst, value) });
        };
        self.parts[node] = self.decode(b, value, node);
        Ok(Edit::Remove)
    }

    /// Computes the parts of a node from its instruction.
    fn define(&mut self, b: &mut Builder<'_, 'a>, inst: Value, node: Node, op: Op<'a>) {
        match op {
            Op::Phi(_) => b.module[b.block].insts.extend(self.parts[node].values()),
            Op::Select { condition, then, otherwise } => {
                let then = self.flow_into(b, then, node);
                let otherwise = self.flow_into(b, otherwise, node);
                let mut select =
                    |then: Option<Value>, otherwise: Option<Value>| Some(b.select(condition, then?, otherwise?));
                self.parts[node] = Parts {
                    tag: select(then.tag, otherwise.tag),
                    multiple: select(then.multiple, otherwise.multiple),
                    address: select(then.address, otherwise.address),
                };
            }
            Op::Cast { value, .. } => self.parts[node] = self.pointer_at(b, inst, value, node),
            Op::Address { base, offset } if self.plan.is_wide(node) => {
                self.parts[node] = Parts::wide(self.advance(b, inst, base, offset));
            }
            Op::Address { .. } => self.parts[node] = self.address_into(b, self.plan.graph.long_addresses[&node], node),
            _ => {}
        }
    }

    fn call(&mut self, b: &mut Builder<'_, 'a>, inst: Value, call: &Call<'a>) -> Edit {
        let graph = &self.plan.graph;
        let Some((callee, &params)) = b.as_function(call.callee).and_then(|it| Some((it, self.old_params.get(&it)?)))
        else {
            return Edit::Keep;
        };
        let mut args = Vec::new();
        for (&arg, &param) in call.args.iter().zip(params) {
            match graph.own_node(param) {
                Some(node) => args.extend(self.flow_into(b, arg, node).values()),
                None => args.push(arg),
            }
        }
        let result = b.call(callee, &args);
        let Some(node) = graph.own_node(inst) else { return Edit::Replace(result) };
        self.parts[node] = match self.plan.is_wide(node) {
            true => Parts::wide(result),
            false => Parts::narrow(b.extract(result, 0), b.extract(result, 1)),
        };
        Edit::Remove
    }
}
