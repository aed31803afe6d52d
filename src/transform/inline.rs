//! Copies function bodies: into their callers, or into new functions.
//!
//! Rules choose the calls. Inlining works down from the functions that remain, so that a chain of
//! calls is copied once, and not once for each link.

use std::mem;

use cranelift_entity::{EntityRef, EntitySet};

use super::by_value;
use super::reachability::is_exported;
use crate::config::options::Limits;
use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::flow::{self, Graph};
use crate::ir::{
    Block, BlockData, Builder, Call, Cast, Function, Linkage, Map, Module, Op, Set, Symbol, Type, Value, ValueMap,
};
use crate::rules::legalize::inlining::Inlining;

/// Adds the calls of `module` to `rules`, and inlines those that they choose. Returns whether that was any.
pub fn inline_chosen(module: &mut Module<'_>, mut rules: Inlining, profile: &Profile<'_>) -> Result<bool> {
    for function in module.definitions() {
        let calls = module.insts(function).filter_map(|inst| Some((inst, function, defined_callee(module, inst)?.0)));
        rules.call_site.extend(calls);
        rules.size.push((function, module[function].blocks.iter().map(|&block| module[block].insts.len()).sum()));
        rules.entry_point.extend(module[function].entry_point.as_ref().map(|_| (function,)));
    }
    rules.run();
    profile.report(module, &rules);
    let calls: Set<Value> = rules.inline.iter().map(|row| row.0).collect();
    inline_calls(module, &calls, &profile.options.limits)?;
    Ok(!calls.is_empty())
}

/// Moves each instruction that `needs_kernel` into the kernels that reach it.
pub fn into_kernels(
    module: &mut Module<'_>,
    profile: &Profile<'_>,
    needs_kernel: impl Fn(&Module<'_>, Value) -> bool,
) -> Result<()> {
    let mut rules = Inlining::default();
    let functions = module.definitions().into_iter();
    rules
        .needs_kernel
        .extend(functions.filter(|&it| module.insts(it).any(|inst| needs_kernel(module, inst))).map(|it| (it,)));
    inline_chosen(module, rules, profile).map(drop)
}

/// After [`into_kernels`], removes the exports that still have such an instruction. CUDA exports every device function,
/// but a library of nothing else is refused, because outside a kernel `what`.
pub fn drop_outside_kernels(
    module: &mut Module<'_>,
    what: &str,
    needs_kernel: impl Fn(&Module<'_>, Value) -> bool,
) -> Result<()> {
    let (kernels, others): (Vec<_>, Vec<_>) =
        module.definitions().into_iter().partition(|&it| module[it].entry_point.is_some());
    for function in others {
        let Some(inst) = module.insts(function).find(|&inst| needs_kernel(module, inst)) else { continue };
        if kernels.is_empty() {
            let fault = Fault::new(Code::NoEntryPoint, format!("outside a kernel, {what}")).at(module[inst].place);
            return Err(fault.help("translate the kernels that call this, and pass this module to `--link`"));
        }
        module[function].symbol.removed = true;
    }
    Ok(())
}

/// Inlines exactly `calls`, also where inlining has copied one. An internal function that is then
/// used no more is removed. A call that is indirect, or not of its callee's type, is left alone.
pub fn inline_calls(module: &mut Module<'_>, calls: &Set<Value>, limits: &Limits) -> Result<()> {
    if calls.is_empty() {
        return Ok(());
    }
    let functions = module.definitions();
    let mut edges = Vec::new();
    let mut still_used = EntitySet::<Function>::new();
    for &function in &functions {
        for inst in module.insts(function) {
            if let Some((callee, _)) = defined_callee(module, inst).filter(|_| calls.contains(&inst)) {
                edges.push((function.index(), callee.index()));
                continue;
            }
            module[inst].op.for_each_operand(|operand| still_used.extend(module.as_function(operand)));
            if let Op::Spirv(spirv) = module.op(inst) {
                still_used.extend(spirv.named_functions());
            }
        }
    }
    let graph = Graph::new(module.functions.len(), &edges);
    let (absorbed, mut callers): (Vec<_>, Vec<_>) = functions.into_iter().partition(|&function| {
        let is_root = module[function].entry_point.is_some() || is_exported(&module[function].symbol);
        !is_root && !still_used.contains(function) && !graph.predecessors[function.index()].is_empty()
    });
    callers.retain(|caller| !graph.successors[caller.index()].is_empty());
    check_growth(module, &graph, &callers, limits)?;

    let mut inliner = Inliner { calls: calls.clone(), pending: Vec::new(), allocas: Vec::new() };
    callers.into_iter().for_each(|caller| inliner.expand(module, caller));
    absorbed.into_iter().for_each(|function| module[function].symbol.removed = true);
    Ok(())
}

/// A new internal function with the same name and body. Its parameters, blocks and instructions
/// stand in the same order as the original's.
pub fn copy_function(module: &mut Module<'_>, function: Function) -> Function {
    let original = module[function].clone();
    let copy = module.add_function(Symbol { linkage: Linkage::Internal, ..original.symbol }, original.signature);
    let params = module[copy].params;
    for (&old, &new) in original.params.iter().zip(params) {
        module[new] = module[old];
        module.copy_annotations(old, new);
    }
    module.copy_annotations(original.address, module[copy].address);
    module[copy].blocks = copy_body(module, function, params, |_, _| {});
    module[copy].convention = original.convention;
    module[copy].attributes = original.attributes;
    copy
}

fn defined_callee<'a>(module: &Module<'a>, inst: Value) -> Option<(Function, &'a Call<'a>)> {
    let Op::Call(call) = module.op(inst) else { return None };
    let callee = module.as_function(call.callee)?;
    (!module[callee].blocks.is_empty() && module[callee].signature == call.signature).then_some((callee, call))
}

/// Refuses, before anything is copied, what would never end or would pass the limit.
fn check_growth(module: &Module<'_>, graph: &Graph, callers: &[Function], limits: &Limits) -> Result<()> {
    let name = |node| module[Function::new(node)].symbol.name;
    if let Some(node) = graph.on_cycle().into_iter().position(|on_cycle| on_cycle) {
        return Err(Fault::new(Code::Recursion, format!("`@{}` must be inlined, but it is recursive", name(node))));
    }
    let mut sizes = vec![0_usize; graph.len()];
    for node in graph.reverse_post_order(callers.iter().map(|caller| caller.index())).into_iter().rev() {
        let own = module.insts(Function::new(node)).count();
        sizes[node] = graph.successors[node].iter().fold(own, |size, &callee| size.saturating_add(sizes[callee]));
    }
    let mut total = module.values.len();
    for caller in callers {
        total = total.saturating_add(sizes[caller.index()]);
        if total > limits.values {
            let message =
                format!("inlining into `@{}` passes the limit of {} values", name(caller.index()), limits.values);
            return Err(Fault::new(Code::Limit, message));
        }
    }
    Ok(())
}

/// New blocks that do what the function's do, on `args`. `copied` sees each instruction and its copy.
fn copy_body(
    module: &mut Module<'_>,
    function: Function,
    args: &[Value],
    mut copied: impl FnMut(Value, Value),
) -> Vec<Block> {
    let mut values = ValueMap::default();
    values.reserve(args.len() + module[function].blocks.iter().map(|&block| module[block].insts.len()).sum::<usize>());
    values.extend(module[function].params.iter().copied().zip(args.iter().copied()));
    let mut blocks = Map::<Block, Block>::default();
    let mut copies = module[function].blocks.clone();
    for block in &mut copies {
        let mut data = module[*block].clone();
        for inst in &mut data.insts {
            let original = mem::replace(inst, module.duplicate(*inst));
            values.insert(original, *inst);
            copied(original, *inst);
        }
        let original = mem::replace(block, module.blocks.push(data));
        if let Some(&name) = module.block_names.get(&original) {
            module.block_names.insert(*block, name);
        }
        blocks.insert(original, *block);
    }
    for &inst in copies.iter().flat_map(|&block| &module.blocks[block].insts) {
        let op = &mut module.values[inst].op;
        *op = op.map_operands(module.arena, |operand| *values.get(&operand).unwrap_or(&operand));
        *op = op.map_blocks(module.arena, |block| blocks[&block]);
    }
    copies
}

/// A block, which may lack its terminator because a call cut it short.
struct Piece {
    block: Block,
    /// The call to inline, and the block that takes what followed it.
    call: Option<(Value, Block)>,
}

struct Inliner {
    calls: Set<Value>,
    /// The caller's blocks to come, the next one last.
    pending: Vec<Piece>,
    allocas: Vec<Value>,
}

impl Inliner {
    fn expand(&mut self, module: &mut Module<'_>, caller: Function) {
        let blocks = mem::take(&mut module[caller].blocks);
        self.cut_at_calls(module, &blocks);
        while let Some(Piece { block, call }) = self.pending.pop() {
            module[caller].blocks.push(block);
            if let Some((inst, after)) = call {
                let place = module[inst].place;
                self.inline(&mut Builder { module, function: caller, block, place }, inst, after);
            }
        }
        module[blocks[0]].insts.splice(..0, self.allocas.drain(..));
        flow::tidy(module, caller);
        flow::join_blocks(module, caller);
    }

    /// Queues `blocks` ahead of what is pending, and returns the last piece of each.
    fn cut_at_calls(&mut self, module: &mut Module<'_>, blocks: &[Block]) -> Vec<Block> {
        let start = self.pending.len();
        let mut last_pieces = Map::<Block, Block>::default();
        for &first in blocks {
            let mut block = first;
            let BlockData { insts, hints, .. } = mem::take(&mut module[first]);
            for inst in insts {
                if self.calls.contains(&inst) && defined_callee(module, inst).is_some() {
                    let after = module.add_block();
                    self.pending.push(Piece { block, call: Some((inst, after)) });
                    block = after;
                } else {
                    module[block].insts.push(inst);
                }
            }
            module[block].hints = hints;
            self.pending.push(Piece { block, call: None });
            last_pieces.insert(first, block);
        }
        self.pending[start..].reverse();
        for phi in blocks.iter().flat_map(|&block| module.phis(block)).copied().collect::<Vec<_>>() {
            module[phi].op = module.op(phi).map_blocks(module.arena, |from| last_pieces[&from]);
        }
        blocks.iter().map(|block| last_pieces[block]).collect()
    }

    /// Ends the builder's block with a jump to a copy of the callee. The call becomes the phi of its results.
    fn inline(&mut self, builder: &mut Builder<'_, '_>, inst: Value, after: Block) {
        let Some((callee, call)) = defined_callee(builder, inst) else { return };
        let mut args = call.args.to_vec();
        for (position, arg) in args.iter_mut().enumerate() {
            let attributes = builder[callee].attributes.param(position);
            if !attributes.has("byval") {
                continue;
            }
            let space = builder.types.layout.stack_space;
            let pointer = builder.types.pointer(space);
            if let Some(own) = by_value::copy(builder, attributes, *arg, pointer) {
                self.allocas.push(own);
                *arg = builder.cast(Cast::AddrSpace, own, builder.ty(*arg));
            }
        }
        let blocks = copy_body(builder, callee, &args, |original, copy| {
            if self.calls.contains(&original) {
                self.calls.insert(copy);
            }
        });
        builder.effect(Op::Jump(blocks[0]));

        let Module { blocks: table, values, .. } = &mut *builder.module;
        let is_static = |inst: &mut Value| matches!(values[*inst].op, Op::Alloca { count: None, .. });
        self.allocas.extend(table[blocks[0]].insts.extract_if(.., is_static));

        let mut results = Vec::new();
        for block in self.cut_at_calls(builder, &blocks) {
            let terminator = builder.terminator(block);
            if let Op::Return(result) = builder.op(terminator) {
                results.extend(result.map(|result| (block, result)));
                builder[terminator].op = Op::Jump(after);
            }
        }
        if builder.ty(inst) != Type::VOID {
            builder[inst].op = Op::Phi(builder.arena.alloc_slice_copy(&results));
            builder[after].insts.insert(0, inst);
        }
    }
}
