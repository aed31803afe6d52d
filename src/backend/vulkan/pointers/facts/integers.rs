//! What becomes of an address once it is an integer, and what goes into an integer that becomes a pointer.
//!
//! An address may be moved by an offset, merged, and subtracted from another without its value being seen. So each
//! integer is read as a pointer's address plus an offset, as the negative of that, or as neither.

use cranelift_entity::SecondaryMap;

use super::Extractor;
use crate::ir::{Binary, Cast, Flags, Function, Map, Op, Type, Value};
use crate::rules::legalize::node::{Node, Origin};
use crate::rules::vulkan::origin::Comparison;

/// Each walk takes addresses across one more back edge or call. What the last has not reached counts as leaked.
const WALKS: usize = 4;
/// A mask of more bits than this tests no alignment.
const LOW_BITS: u32 = 16;

/// An integer that is the address of `node` plus an offset, or the negative of that.
#[derive(Clone, Copy)]
struct Term {
    node: Node,
    /// The pointer that it was taken from, unless several meet in it.
    pointer: Option<Value>,
    is_negative: bool,
}

impl Term {
    fn negated(self) -> Self {
        Self { is_negative: !self.is_negative, ..self }
    }
}

#[derive(Default)]
pub struct Terms {
    /// A function's address stands for its result.
    of: SecondaryMap<Value, Option<Term>>,
    /// The terms have settled, and this walk states the facts.
    is_last: bool,
}

impl Extractor<'_, '_, '_> {
    /// States what is done with the integers that `ptrtoint` gives.
    pub(super) fn follow_addresses(&mut self) {
        let functions = self.module.definitions();
        for walk in 1..=WALKS {
            self.terms.is_last = walk == WALKS;
            for &function in &functions {
                for inst in Vec::from_iter(self.module.insts(function)) {
                    self.terms.of[inst] = self.term(function, inst);
                }
            }
        }
    }

    fn term(&mut self, function: Function, site: Value) -> Option<Term> {
        let op = self.module.op(site);
        match op {
            Op::Cast { op: Cast::PtrToInt, .. } if self.module[site].flags.contains(Flags::APPROXIMATE) => None,
            Op::Cast { op: Cast::PtrToInt, value } => {
                self.resized(site, Term { node: self.node(value), pointer: Some(value), is_negative: false })
            }
            Op::Cast { op: Cast::Trunc, value } => self.resized(site, self.terms.of[value]?),
            Op::Cast { op: Cast::ZExt | Cast::SExt, value } if self.holds_pointer(value) => self.terms.of[value],
            Op::Cast { op: Cast::IntToPtr, value } if self.whole_address(value).is_some() => None,
            Op::Freeze(value) => self.terms.of[value],
            Op::Binary { op, left, right } => self.arithmetic(site, op, left, right),
            Op::Compare { left, right, .. } => {
                match [left, right].map(|side| self.compared(side)) {
                    [Some(left), Some(right)] => self.compare(site, left, right, Comparison::Test),
                    _ => self.leak_operands(site),
                }
                None
            }
            Op::Select { then, otherwise, .. } => self.merge(site, site, [then, otherwise]),
            Op::Phi(arms) => self.merge(site, site, arms.iter().map(|arm| arm.1)),
            Op::Return(result) => {
                self.merge(site, self.module[function].address, result);
                None
            }
            Op::Call(call) => {
                let params = self.module[self.module.as_function(call.callee)?].params;
                for (&arg, &param) in call.args.iter().zip(params) {
                    self.merge(site, param, [arg]);
                }
                self.terms.of[call.callee]
            }
            _ => {
                self.leak_operands(site);
                None
            }
        }
    }

    fn arithmetic(&mut self, site: Value, op: Binary, left: Value, right: Value) -> Option<Term> {
        let is_low = |mask: i64| (0..1 << LOW_BITS).contains(&mask);
        let second = self.terms.of[right].map(|term| if op == Binary::Sub { term.negated() } else { term });
        match (op, self.terms.of[left], second, self.module.as_signed(right)) {
            (_, None, None, _) => None,
            (Binary::Add | Binary::Sub, Some(term), None, _) | (Binary::Add | Binary::Sub, None, Some(term), _) => {
                Some(term)
            }
            (Binary::Add | Binary::Sub, Some(one), Some(other), _) if one.is_negative != other.is_negative => {
                self.compare(site, one.node, other.node, Comparison::Distance);
                None
            }
            (Binary::Xor, Some(term), _, Some(-1)) => Some(term.negated()),
            (Binary::And, Some(term), _, Some(mask)) if is_low(mask) => {
                self.read_low_bits(site, term, mask);
                None
            }
            (Binary::URem, Some(term), _, Some(size)) if size.count_ones() == 1 && is_low(size.wrapping_sub(1)) => {
                self.read_low_bits(site, term, size - 1);
                None
            }
            (Binary::And, Some(term), _, Some(mask)) if is_low(!mask) => {
                self.read_low_bits(site, term, !mask);
                Some(term)
            }
            (Binary::Or | Binary::Xor, Some(term), _, Some(mask)) if is_low(mask) => {
                self.read_low_bits(site, term, mask);
                Some(term)
            }
            _ => {
                self.leak_operands(site);
                None
            }
        }
    }

    /// Differences are right in 32 bits too. Fewer are only an alignment.
    fn resized(&mut self, site: Value, term: Term) -> Option<Term> {
        match self.module.types.bits(self.module.ty(site)) {
            32.. => return Some(term),
            bits => self.read_low_bits(site, term, (1 << bits) - 1),
        }
        None
    }

    /// Makes `merged` an address if one of `arms` is. `site` is where they meet.
    fn merge(&mut self, site: Value, merged: Value, arms: impl IntoIterator<Item = Value>) -> Option<Term> {
        for arm in arms {
            match (self.terms.of[merged], self.terms.of[arm]) {
                (None, Some(Term { is_negative: false, .. })) if !self.terms.is_last => {
                    self.terms.of[merged] =
                        Some(Term { node: self.graph.add_integer(merged), pointer: None, is_negative: false });
                }
                _ if !self.terms.is_last || self.module.is_undefined(arm) => {}
                (None, _) => self.leak(site, arm),
                (Some(Term { node, .. }), _) => match self.compared(arm) {
                    Some(from) => self.merges.push((from, node)),
                    None => {
                        self.leak(site, arm);
                        self.origins.root.push((node, Origin::DEVICE));
                    }
                },
            }
        }
        self.terms.of[merged]
    }

    /// The pointer that `value` stands for where it meets an address.
    fn compared(&self, value: Value) -> Option<Node> {
        let address = self.terms.of[value].filter(|term| !term.is_negative);
        address.map(|term| term.node).or((self.module.as_bits(value) == Some(0)).then_some(Node::NULL))
    }

    fn holds_pointer(&self, value: Value) -> bool {
        self.module.types.bits(self.module.ty(value)) >= self.pointer_bits.into()
    }

    /// The pointer whose address, with all its bits, `value` is an offset from.
    fn whole_address(&self, value: Value) -> Option<Term> {
        self.terms.of[value].filter(|term| !term.is_negative && self.holds_pointer(value))
    }

    fn compare(&mut self, site: Value, left: Node, right: Node, how: Comparison) {
        if self.terms.is_last {
            self.comparisons.push((site, left, right, how));
        }
    }

    fn read_low_bits(&mut self, site: Value, term: Term, mask: i64) {
        let row = (site, term.node, (mask as u64 + 1).next_power_of_two());
        self.origins.reads_low_bits.extend(self.terms.is_last.then_some(row));
    }

    fn leak(&mut self, site: Value, value: Value) {
        let term = self.terms.of[value].filter(|_| self.terms.is_last);
        self.origins.leaks_address.extend(term.map(|term| (site, term.node)));
    }

    fn leak_operands(&mut self, site: Value) {
        self.module.op(site).for_each_operand(|operand| self.leak(site, operand));
    }

    /// Follows the integer of each `inttoptr` in `casts` back to the pointers and the memory that it came from.
    pub(super) fn trace_integers(&mut self, casts: &[(Value, Value)]) {
        let mut pending = Vec::new();
        for &(cast, number) in casts {
            let node = self.node(cast);
            pending.push((number, node));
            let Some(space) = self.space(cast) else { continue };
            let address = self.whole_address(number);
            if self.module.types.store_size(self.module.ty(cast)) < 8 {
                match address.and_then(|term| term.pointer) {
                    Some(pointer) => _ = self.graph.narrow_sources.insert(cast, pointer),
                    None => self.origins.unpacks.push((cast, node)),
                }
            }
            match address {
                Some(source) => self.origins.from_address.push((node, source.node, space)),
                None if self.module.as_signed(number).is_some_and(super::is_near_null) => {}
                None => self.origins.from_number.push((node, space)),
            }
        }
        let mut nodes = Map::<Value, Node>::default();
        while let Some((value, user)) = pending.pop() {
            if self.module[value].is_constant || self.module.types.scalar(self.module.ty(value)) == Type::BOOL {
                continue;
            }
            let is_new = !nodes.contains_key(&value);
            let node = *nodes.entry(value).or_insert_with(|| self.graph.add_integer(value));
            self.origins.edge.push((node, user));
            if matches!(self.module.op(self.graph.nodes[user].value), Op::Phi(_) | Op::Select { .. }) {
                self.origins.chooses.push((node, user));
            }
            match self.module.op(value) {
                _ if !is_new => {}
                Op::Cast { op: Cast::PtrToInt, value } => self.origins.edge.push((self.node(value), node)),
                Op::Load { pointer, .. } => {
                    let offsets = self.graph.offsets(self.graph.address(pointer));
                    let slot = offsets.slot(self.module.types.store_size(self.module.ty(value)));
                    self.origins.loads_address.push((self.node(pointer), slot, node));
                }
                Op::Param(_) | Op::Call(_) => self.origins.root.push((node, Origin::ANY)),
                op => op.for_each_operand(|operand| {
                    if self.graph.has(operand) {
                        self.origins.root.push((node, Origin::ANY))
                    } else {
                        pending.push((operand, node))
                    }
                }),
            }
        }
    }
}
