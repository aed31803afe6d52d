//! Wegman and Zadeck's sparse conditional constant propagation, on known bits.
//!
//! A value only ever loses bits, and a phi that keeps doing so loses them faster, so the time is linear.

use super::bits::Bits;
use crate::ir::flow::Lists;
use crate::ir::{Block, Function, Map, Module, Op, Set, TypeKind, Value};

/// How often a phi may lose bits one at a time.
const PATIENCE: u8 = 3;

pub struct Known {
    /// Of each integer that may be computed.
    bits: Map<Value, Bits>,
    /// The edges that may be taken.
    edges: Set<(Block, Block)>,
}

impl Known {
    /// `None` for what is no integer, or is not computed on any path so far.
    pub fn of(&self, module: &Module<'_>, value: Value) -> Option<Bits> {
        let width = width(module, value)?;
        match module.op(value) {
            Op::Bits(bits) => Some(Bits::exactly(bits, width)),
            Op::Param(_) => Some(Bits::unknown(width)),
            _ if module[value].is_constant => Some(Bits::unknown(width)),
            _ => self.bits.get(&value).copied(),
        }
    }
}

fn width(module: &Module<'_>, value: Value) -> Option<u32> {
    if let TypeKind::Int(width @ ..=64) = module.types[module.ty(value)] { Some(width) } else { None }
}

pub fn known_bits(module: &Module<'_>, function: Function) -> Known {
    let blocks = &module[function].blocks;
    let placed =
        Vec::from_iter(blocks.iter().flat_map(|&block| module[block].insts.iter().map(move |&it| (it, block))));
    let numbers: Map<Value, usize> = placed.iter().map(|row| row.0).zip(0..).collect();
    // Each use by its user, and for a phi by which arm, so that a change costs one arm and not all.
    let mut uses = Vec::new();
    let mut arms = Map::<(Block, Block), Vec<(usize, Value)>>::default();
    for (user, &(inst, block)) in placed.iter().enumerate() {
        let mut note = |operand: Value, from| {
            uses.extend(width(module, operand).and(numbers.get(&operand)).map(|&operand| (operand, (user, from))));
        };
        match module.op(inst) {
            Op::Phi(own) if width(module, inst).is_some() => own.iter().for_each(|&(from, value)| {
                note(value, Some(from));
                arms.entry((from, block)).or_default().push((user, value));
            }),
            op => op.for_each_operand(|operand| note(operand, None)),
        }
    }
    let users = Lists::group(placed.len(), uses.iter().copied());

    let known = Known { bits: Map::default(), edges: Set::default() };
    let mut search = Search { module, known, losses: vec![0; placed.len()], changed: Vec::new(), opened: Vec::new() };
    let mut reached = Set::from_iter([blocks[0]]);
    let visit_block = |search: &mut Search<'_, '_>, block: Block| {
        let start = numbers[&module[block].insts[0]];
        (start..start + module[block].insts.len()).for_each(|number| search.visit(number, placed[number]));
    };
    visit_block(&mut search, blocks[0]);
    loop {
        if let Some(edge) = search.opened.pop() {
            arms.get(&edge).into_iter().flatten().for_each(|&(phi, value)| search.merge(phi, placed[phi].0, value));
            if reached.insert(edge.1) {
                visit_block(&mut search, edge.1);
            }
        } else if let Some(number) = search.changed.pop() {
            for &(user, from) in &users[number] {
                let (inst, block) = placed[user];
                match from {
                    Some(from) if search.known.edges.contains(&(from, block)) => {
                        search.merge(user, inst, placed[number].0)
                    }
                    None if reached.contains(&block) => search.visit(user, (inst, block)),
                    _ => {}
                }
            }
        } else {
            return search.known;
        }
    }
}

struct Search<'m, 'a> {
    module: &'m Module<'a>,
    known: Known,
    losses: Vec<u8>,
    /// The instructions whose users are yet to see that they have lost bits.
    changed: Vec<usize>,
    /// The edges whose targets are yet to see that they may be taken.
    opened: Vec<(Block, Block)>,
}

impl Search<'_, '_> {
    fn merge(&mut self, number: usize, phi: Value, arm: Value) {
        if let Some(bits) = self.known.of(self.module, arm) {
            self.lower(number, phi, bits);
        }
    }

    /// Keeps of what is known of `inst` only what `bits` has too.
    fn lower(&mut self, number: usize, inst: Value, mut bits: Bits) {
        if let Some(&before) = self.known.bits.get(&inst) {
            bits = bits.either(before);
            if bits == before {
                return;
            }
            self.losses[number] += 1;
            if self.losses[number] > PATIENCE {
                bits = bits.widened_from(before);
            }
        }
        self.known.bits.insert(inst, bits);
        self.changed.push(number);
    }

    fn visit(&mut self, number: usize, (inst, block): (Value, Block)) {
        let module = self.module;
        let of = |value| self.known.of(module, value);
        let op = module.op(inst);
        if op.is_terminator() {
            let mut targets = Vec::new();
            match op {
                Op::Branch { condition, then, otherwise }
                    if let Some(holds) = of(condition).and_then(Bits::constant) =>
                {
                    targets.push(if holds != 0 { then } else { otherwise });
                }
                Op::Switch(switch) if let Some(value) = of(switch.value).and_then(Bits::constant) => {
                    let case = switch.cases.iter().find(|case| module.as_bits(case.0) == Some(value));
                    targets.push(case.map_or(switch.default, |case| case.1));
                }
                _ => op.for_each_successor(|target| targets.push(target)),
            }
            let edges = targets.into_iter().map(|target| (block, target));
            self.opened.extend(edges.filter(|&edge| self.known.edges.insert(edge)));
            return;
        }
        let Some(width) = width(module, inst) else { return };
        let bits = match op {
            Op::Phi(_) => return,
            Op::Binary { op, left, right } => of(left).zip(of(right)).map(|(left, right)| left.binary(op, right)),
            Op::Cast { op, value } => of(value).map(|bits| bits.cast(op, width)),
            Op::Compare { predicate, left, right } => {
                let holds = of(left).zip(of(right)).and_then(|(left, right)| left.compare(predicate, right));
                holds.map(|holds| Bits::exactly(holds.into(), width))
            }
            Op::Select { condition, then, otherwise } => match of(condition).and_then(Bits::constant) {
                Some(holds) => of(if holds != 0 { then } else { otherwise }),
                None => of(then).zip(of(otherwise)).map(|(then, otherwise)| then.either(otherwise)),
            },
            _ => None,
        };
        self.lower(number, inst, bits.unwrap_or(Bits::unknown(width)));
    }
}
