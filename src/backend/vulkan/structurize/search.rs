//! Turns each switch into a binary search, whose depth is the logarithm of its cases.
//!
//! Phis still name the block of the switch, which [`super::repair`] puts right.

use crate::ir::{Block, Builder, Function, Module, Op, Predicate, Value};

/// Returns whether the function had a switch.
pub fn replace_switches(module: &mut Module<'_>, function: Function) -> bool {
    let mut found = false;
    for block in module[function].blocks.clone() {
        let terminator = module.terminator(block);
        let Op::Switch(switch) = module.op(terminator) else { continue };
        found = true;
        let mut cases = switch.cases.to_vec();
        cases.retain(|case| case.1 != switch.default);
        cases.sort_unstable_by_key(|case| module.as_bits(case.0));
        module[block].insts.pop();
        let place = module[terminator].place;
        let b = &mut Builder { module, function, block, place };
        let first = search(b, switch.value, &cases, switch.default);
        b.block = block;
        b.effect(Op::Jump(first));
    }
    found
}

/// The block that leads `value` to its case.
fn search(b: &mut Builder<'_, '_>, value: Value, cases: &[(Value, Block)], default: Block) -> Block {
    let (predicate, bound, then, otherwise) = match *cases {
        [] => return default,
        [(number, target)] => (Predicate::Eq, number, target, default),
        _ => {
            let (low, high) = cases.split_at(cases.len() / 2);
            (Predicate::Ult, high[0].0, search(b, value, low, default), search(b, value, high, default))
        }
    };
    let block = b.add_block();
    b.enter(block);
    let condition = b.push(crate::ir::Type::BOOL, Op::Compare { predicate, left: value, right: bound });
    b.effect(Op::Branch { condition, then, otherwise });
    block
}
