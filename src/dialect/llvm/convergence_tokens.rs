//! Says with the flow graph what LLVM's convergence tokens say.
//!
//! A call with the token of a `convergence.loop` belongs to one turn of that loop, even outside the cycle: in
//! `if (c) { wave_op(); break; }`, only the threads that leave in the same turn take part. Such a call gets an edge
//! back to the loop's header, which no thread takes. It is then inside the cycle, as DXC leaves it, and stays there.

use rspirv::spirv::Op::CopyObject;

use crate::config::profile::Profile;
use crate::diagnostic::Result;
use crate::ir::flow::{Dominators, Flow, Loops};
use crate::ir::{Block, Edit, Function, Map, Module, Op, Set, Type, Value};

pub fn extend_loops(module: &mut Module<'_>, _: &Profile<'_>) -> Result<()> {
    if module.source.convergence_tokens.is_empty() {
        return Ok(());
    }
    for function in module.definitions() {
        let tails = calls_outside_their_loops(module, function);
        if tails.is_empty() {
            continue;
        }
        let mut back_edges = Vec::new();
        module.edit(function, |b, inst| {
            let Some(&header) = tails.get(&inst) else { return Ok(Edit::Keep) };
            b.module[b.block].insts.push(inst);
            // No pass folds a SPIR-V instruction.
            let never = b.int(Type::BOOL, 0);
            let condition = b.spirv(Type::BOOL, CopyObject, &[never]);
            let rest = b.add_block();
            b.effect(Op::Branch { condition, then: header, otherwise: rest });
            back_edges.push((b.block, header));
            b.enter(rest);
            Ok(Edit::Remove)
        })?;
        for (tail, header) in back_edges {
            for phi in module.phis(header).to_vec() {
                if let Op::Phi(arms) = module.op(phi) {
                    module[phi].op = Op::Phi(module.arena.alloc_slice_copy(&[arms, &[(tail, phi)]].concat()));
                }
            }
        }
    }
    Ok(())
}

/// Of each block outside a loop, the last call that has the loop's token, with the loop's header.
fn calls_outside_their_loops(module: &Module<'_>, function: Function) -> Map<Value, Block> {
    let flow = Flow::new(module, function);
    let dominators = Dominators::new(&flow.graph);
    let loops = Loops::new(&flow.graph, &dominators);
    let is_heart = |&inst: &Value| {
        let Op::Call(call) = module.op(inst) else { return false };
        module
            .as_function(call.callee)
            .is_some_and(|callee| module[callee].symbol.name.0.ends_with(b".convergence.loop"))
    };
    let mut headers = Map::default();
    for (node, &block) in flow.blocks.iter().enumerate().filter(|&(node, _)| loops.is_header(node)) {
        headers.extend(module[block].insts.iter().copied().filter(is_heart).map(|token| (token, node)));
    }

    let mut tails = Map::default();
    let mut extended = Set::default();
    for (node, &block) in flow.blocks.iter().enumerate() {
        for &inst in module[block].insts.iter().rev() {
            let token = module.source.convergence_tokens.get(&inst).map(|&token| module.resolve(token));
            if let Some(&header) = token.and_then(|token| headers.get(&token))
                && dominators.dominates(header, node)
                && !std::iter::successors(loops.innermost(node), |&inner| loops.outer(inner)).any(|it| it == header)
                && extended.insert((node, header))
            {
                tails.insert(inst, flow.blocks[header]);
            }
        }
    }
    tails
}
