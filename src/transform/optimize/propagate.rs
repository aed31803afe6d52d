//! Wegman and Zadeck's sparse conditional constant propagation, on known bits.
//!
//! A value only ever loses bits, and a phi that keeps doing so loses them faster, so the time is linear.

use cranelift_entity::SecondaryMap;

use super::bits::Bits;
use crate::ir::flow::Lists;
use crate::ir::{Block, Function, Map, Module, Op, Set, Switch, TypeKind, Value};

/// How often a phi may lose bits one at a time.
const PATIENCE: u8 = 3;

/// What holds in one function. The next takes its tables over, as one of them is as long as the module.
#[derive(Default)]
pub struct Known {
    /// The position of each instruction in its function.
    numbers: SecondaryMap<Value, u32>,
    /// By position, for each integer that may be computed.
    bits: Vec<Option<Bits>>,
}

impl Known {
    /// `None` for what is no integer, or is not computed on any path so far.
    pub fn of(&self, module: &Module<'_>, value: Value) -> Option<Bits> {
        match module[value].op {
            Op::Bits(bits) => Some(Bits::exactly(bits, width(module, value)?)),
            _ if !is_instruction(module, value) => width(module, value).map(Bits::unknown),
            _ => self.bits[self.number(value)],
        }
    }

    fn number(&self, inst: Value) -> usize {
        self.numbers[inst] as usize
    }

    pub fn learn(&mut self, module: &Module<'_>, function: Function) {
        let blocks = &module[function].blocks;
        let placed =
            Vec::from_iter(blocks.iter().flat_map(|&block| module[block].insts.iter().map(move |&it| (it, block))));
        placed.iter().zip(0..).for_each(|(&(inst, _), number)| self.numbers[inst] = number);
        self.bits.clear();
        self.bits.resize(placed.len(), None);

        // Each use by its user, and for a phi by which arm, so that a change costs one arm and not all.
        let mut uses = Vec::new();
        let mut arms = Map::<(Block, Block), Vec<(usize, Value)>>::default();
        for (user, &(inst, block)) in placed.iter().enumerate() {
            let mut note = |operand: Value, from| {
                uses.extend(is_instruction(module, operand).then(|| (self.number(operand), (user as u32, from))));
            };
            match module.op(inst) {
                Op::Phi(own) if width(module, inst).is_some() => own.iter().for_each(|&(from, value)| {
                    note(value, Some(from));
                    arms.entry((from, block)).or_default().push((user, value));
                }),
                op @ (Op::Binary { .. } | Op::Cast { .. } | Op::Compare { .. } | Op::Select { .. }) => {
                    op.for_each_operand(|operand| note(operand, None));
                }
                Op::Branch { condition: value, .. } | Op::Switch(&Switch { value, .. }) => note(value, None),
                _ => {}
            }
        }
        let users = Lists::group(placed.len(), uses.iter().copied());

        let (changed, edges, opened) = Default::default();
        let mut search = Search { module, known: self, losses: vec![0; placed.len()], changed, edges, opened };
        let mut reached = Set::from_iter([blocks[0]]);
        let visit_block = |search: &mut Search<'_, '_>, block: Block| {
            let start = search.known.number(module[block].insts[0]);
            (start..start + module[block].insts.len()).for_each(|number| search.visit(number, placed[number]));
        };
        visit_block(&mut search, blocks[0]);
        loop {
            if let Some(edge) = search.opened.pop() {
                arms.get(&edge).into_iter().flatten().for_each(|&(phi, value)| search.merge(phi, value));
                if reached.insert(edge.1) {
                    visit_block(&mut search, edge.1);
                }
            } else if let Some(number) = search.changed.pop() {
                for &(user, from) in &users[number] {
                    let (user, (inst, block)) = (user as usize, placed[user as usize]);
                    match from {
                        Some(from) if search.edges.contains(&(from, block)) => search.merge(user, placed[number].0),
                        None if reached.contains(&block) => search.visit(user, (inst, block)),
                        _ => {}
                    }
                }
            } else {
                return;
            }
        }
    }
}

fn is_instruction(module: &Module<'_>, value: Value) -> bool {
    !module[value].is_constant && !matches!(module[value].op, Op::Param(_))
}

fn width(module: &Module<'_>, value: Value) -> Option<u32> {
    if let TypeKind::Int(width @ ..=64) = module.types[module.ty(value)] { Some(width) } else { None }
}

struct Search<'m, 'a> {
    module: &'m Module<'a>,
    known: &'m mut Known,
    losses: Vec<u8>,
    /// The instructions whose users are yet to see that they have lost bits.
    changed: Vec<usize>,
    /// The edges that may be taken.
    edges: Set<(Block, Block)>,
    /// Those whose targets are yet to see that.
    opened: Vec<(Block, Block)>,
}

impl Search<'_, '_> {
    fn merge(&mut self, phi: usize, arm: Value) {
        if let Some(bits) = self.known.of(self.module, arm) {
            self.lower(phi, bits);
        }
    }

    /// Keeps of what is known of an instruction only what `bits` has too.
    fn lower(&mut self, number: usize, mut bits: Bits) {
        // No user has looked before the first result is there, as a definition dominates its uses.
        if let Some(before) = self.known.bits[number] {
            bits = bits.either(before);
            if bits == before {
                return;
            }
            self.losses[number] += 1;
            if self.losses[number] > PATIENCE {
                bits = bits.widened_from(before);
            }
            self.changed.push(number);
        }
        self.known.bits[number] = Some(bits);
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
            self.opened.extend(edges.filter(|&edge| self.edges.insert(edge)));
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
        self.lower(number, bits.unwrap_or(Bits::unknown(width)));
    }
}
