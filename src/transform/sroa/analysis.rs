//! Finds out, in one scan of a function, what is done with each local.

use crate::ir::flow::{Lists, Node};
use crate::ir::{Access, Cast, Function, Module, Op, Type, Value, ValueMap};

/// How a local is used, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// Only loaded and stored, at its start and as one type.
    Whole,
    /// Only loaded, stored, copied and filled, at constant offsets.
    InParts,
    Escapes,
}

/// An instruction that reads or writes a local.
#[derive(Clone, Copy)]
pub struct Use {
    pub inst: Value,
    pub node: Node,
    pub offset: i64,
    pub writes: bool,
}

#[derive(Clone)]
struct Local {
    verdict: Verdict,
    accessed_as: Option<Type>,
    holds_address: bool,
}

/// A local goes by its position in the list that was analysed.
pub struct Analysis {
    locals: Vec<Local>,
    accesses: Lists<Use>,
    helpers: Lists<Value>,
    pub has_dynamic_allocas: bool,
}

impl Analysis {
    pub fn new(module: &Module<'_>, function: Function, allocas: &[Value]) -> Self {
        let mut scan = Scan {
            module,
            addresses: allocas.iter().enumerate().map(|(local, &alloca)| (alloca, (local, 0))).collect(),
            locals: vec![Local { verdict: Verdict::Whole, accessed_as: None, holds_address: false }; allocas.len()],
            accesses: Vec::new(),
            helpers: allocas.iter().copied().enumerate().collect(),
        };
        let mut phis = Vec::new();
        let mut has_dynamic_allocas = false;
        for (node, &block) in module[function].blocks.iter().enumerate() {
            for &inst in &module[block].insts {
                match module[inst].op {
                    // A phi's operands may come later.
                    Op::Phi(_) => phis.push(inst),
                    Op::Alloca { count, .. } => has_dynamic_allocas |= count.is_some(),
                    _ => scan.inst(inst, node),
                }
            }
        }
        phis.into_iter().for_each(|phi| scan.operands_escape(phi));
        Self {
            accesses: Lists::group(allocas.len(), scan.accesses.iter().copied()),
            helpers: Lists::group(allocas.len(), scan.helpers.iter().copied()),
            locals: scan.locals,
            has_dynamic_allocas,
        }
    }

    pub fn verdict(&self, local: usize) -> Verdict {
        self.locals[local].verdict
    }

    /// In the function's order.
    pub fn accesses(&self, local: usize) -> &[Use] {
        &self.accesses[local]
    }

    /// What goes when the accesses have gone: the `alloca`, its addresses and its lifetime markers.
    pub fn helpers(&self, local: usize) -> &[Value] {
        &self.helpers[local]
    }

    /// Whether another local's address is stored in this one.
    pub fn holds_address(&self, local: usize) -> bool {
        self.locals[local].holds_address
    }
}

struct Scan<'m, 'a> {
    module: &'m Module<'a>,
    /// The local and the offset that each known address has.
    addresses: ValueMap<(usize, i64)>,
    locals: Vec<Local>,
    accesses: Vec<(usize, Use)>,
    helpers: Vec<(usize, Value)>,
}

impl Scan<'_, '_> {
    fn inst(&mut self, inst: Value, node: Node) {
        let module = self.module;
        let is_plain = |access: Access| !access.volatile && access.atomic.is_none();
        let is_known = |value| module.as_bits(value).is_some();
        let read = Use { inst, node, offset: 0, writes: false };
        let write = Use { inst, node, offset: 0, writes: true };
        match module[inst].op {
            Op::Load { pointer, access } if is_plain(access) => _ = self.access(pointer, read, Some(module.ty(inst))),
            Op::Store { pointer, value, access } if is_plain(access) => {
                let holder = self.access(pointer, write, Some(module.ty(value)));
                if self.escape(value)
                    && let Some(holder) = holder
                {
                    self.locals[holder].holds_address = true;
                }
            }
            Op::Copy(copy) if is_plain(copy.read) && is_plain(copy.write) && is_known(copy.length) => {
                self.access(copy.from, read, None);
                self.access(copy.to, write, None);
            }
            Op::Fill { to, byte, length, access } if is_plain(access) && is_known(length) && is_known(byte) => {
                self.access(to, write, None);
            }
            Op::Address { base, offset } if offset.terms.is_empty() => self.derive(inst, base, offset.bytes),
            Op::Cast { op: Cast::AddrSpace, value } => self.derive(inst, value, 0),
            Op::Call(call) if self.is_lifetime_marker(call.callee) => {
                let marked = call.args.iter().find_map(|arg| self.addresses.get(arg));
                self.helpers.extend(marked.map(|&(local, _)| (local, inst)));
            }
            Op::Binary { .. } => {}
            _ => self.operands_escape(inst),
        }
    }

    fn is_lifetime_marker(&self, callee: Value) -> bool {
        self.module.as_function(callee).is_some_and(|callee| {
            let data = &self.module[callee];
            data.symbol.name.0.starts_with(b"llvm.lifetime.")
                && self.module.types.signature(data.signature).0 == Type::VOID
        })
    }

    fn derive(&mut self, inst: Value, base: Value, bytes: i64) {
        if let Some(&(local, offset)) = self.addresses.get(&base) {
            self.addresses.insert(inst, (local, offset.wrapping_add(bytes)));
            self.helpers.push((local, inst));
        }
    }

    /// Notes an access, as `ty` or to a range of bytes, and returns the local that it is to.
    fn access(&mut self, pointer: Value, access: Use, ty: Option<Type>) -> Option<usize> {
        let &(index, offset) = self.addresses.get(&pointer)?;
        self.accesses.push((index, Use { offset, ..access }));
        let local = &mut self.locals[index];
        if offset != 0 || ty.is_none_or(|ty| *local.accessed_as.get_or_insert(ty) != ty) {
            local.verdict = local.verdict.max(Verdict::InParts);
        }
        Some(index)
    }

    /// Returns whether `value` is a local's address.
    fn escape(&mut self, value: Value) -> bool {
        self.addresses.get(&value).map(|&(local, _)| self.locals[local].verdict = Verdict::Escapes).is_some()
    }

    fn operands_escape(&mut self, inst: Value) {
        self.module[inst].op.for_each_operand(|operand| _ = self.escape(operand));
    }
}
