//! Replaces each alias with the address that it stands for.

use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Builder, Cast, Edit, Function, Global, GlobalKind, Map, Module, Offset, Op, Place, Set, Type, Value};

/// A fixed distance from a symbol that is no alias.
#[derive(Clone, Copy)]
struct Target {
    symbol: Value,
    bytes: i64,
}

pub struct Aliases {
    /// By the alias's address. One of any other form is missing, and is refused if it is reached.
    targets: Map<Value, Target>,
    /// Constants with their aliases replaced.
    rebuilt: Map<Value, Value>,
}

impl Aliases {
    pub fn resolve(module: &Module<'_>) -> Result<Self> {
        let mut targets = Map::<Value, Target>::default();
        let mut followed = Set::<Value>::default();
        for alias in module.globals.values().filter(|data| data.kind == GlobalKind::Alias && !data.symbol.removed) {
            // Each alias on the way, with its distance from the first.
            let mut chain = Vec::new();
            let mut address = alias.address;
            let mut bytes = 0_i64;
            let end = loop {
                address = match module.op(address) {
                    Op::Global(global) if module[global].kind == GlobalKind::Alias => {
                        if !followed.insert(address) {
                            if chain.iter().any(|&(earlier, _)| earlier == address) {
                                let message = format!("the alias `@{}` stands for itself", module[global].symbol.name);
                                return Err(Fault::new(Code::InvalidIr, message));
                            }
                            break targets.get(&address).copied();
                        }
                        chain.push((address, bytes));
                        let Some(aliasee) = module[global].initializer else { break None };
                        aliasee
                    }
                    Op::Global(_) | Op::Function(_) => break Some(Target { symbol: address, bytes: 0 }),
                    Op::Cast { op: Cast::AddrSpace | Cast::Bitcast, value } => value,
                    Op::Address { base, offset } if offset.terms.is_empty() => {
                        bytes = bytes.wrapping_add(offset.bytes);
                        base
                    }
                    _ => break None,
                };
            };
            if let Some(end) = end {
                let from = |start| Target { bytes: end.bytes.wrapping_add(bytes).wrapping_sub(start), ..end };
                targets.extend(chain.into_iter().map(|(alias, start)| (alias, from(start))));
            }
        }
        Ok(Self { targets, rebuilt: Map::default() })
    }

    /// SPIR-V exports a function under one name, so each further name gets a function that calls it.
    pub fn export_functions(&self, module: &mut Module<'_>) {
        if self.targets.is_empty() {
            return;
        }
        for alias in module.live_globals() {
            let symbol = module[alias].symbol;
            let Some(&Target { symbol: target, bytes: 0 }) = self.targets.get(&module[alias].address) else { continue };
            let Some(target) = module.as_function(target).filter(|_| super::is_exported(&symbol)) else { continue };
            let function = module.add_function(symbol, module[target].signature);
            module[function].attributes = module[target].attributes;
            let mut builder = Builder::new(module, function, Place::NOWHERE);
            let result = builder.call(target, builder[function].params);
            builder.effect(Op::Return(Some(result).filter(|&result| builder.ty(result) != Type::VOID)));
        }
    }

    /// What an alias takes to compute stands at the start of the function, where phis can use it too.
    pub fn replace_in_function(&self, module: &mut Module<'_>, function: Function) -> Result<()> {
        if self.targets.is_empty() {
            return Ok(());
        }
        let mut used = Vec::new();
        for inst in module.insts(function) {
            module[inst].op.for_each_operand(|operand| used.extend(self.targets.get_key_value(&operand)));
        }
        let mut addresses = Map::<Value, Value>::default();
        module.edit(function, |builder, inst| {
            for (&alias, &Target { symbol, bytes }) in used.drain(..) {
                addresses.entry(alias).or_insert_with(|| {
                    let address = builder.offset_by(symbol, bytes);
                    builder.cast(Cast::AddrSpace, address, builder.ty(alias))
                });
            }
            let replace = |operand| *addresses.get(&operand).unwrap_or(&operand);
            builder[inst].op = builder.op(inst).map_operands(builder.arena, replace);
            Ok(Edit::Keep)
        })
    }

    pub fn replace_in_initializer(&mut self, module: &mut Module<'_>, global: Global) {
        if !self.targets.is_empty() {
            module[global].initializer = module[global].initializer.map(|constant| self.rebuild(module, constant));
        }
    }

    /// Recurses as deeply as the constant nests, which the readers limit.
    fn rebuild(&mut self, module: &mut Module<'_>, constant: Value) -> Value {
        if let Some(&known) = self.rebuilt.get(&constant) {
            return known;
        }
        let ty = module.ty(constant);
        let rebuilt = if let Some(&Target { symbol: mut address, bytes }) = self.targets.get(&constant) {
            if bytes != 0 {
                let offset = module.arena.alloc(Offset { bytes, terms: &[], source: Type::I8, target: Type::I8 });
                address = module.constant(module.ty(address), Op::Address { base: address, offset });
            }
            if module.ty(address) == ty {
                address
            } else {
                module.constant(ty, Op::Cast { op: Cast::AddrSpace, value: address })
            }
        } else {
            let op = module.op(constant).map_operands(module.arena, |operand| self.rebuild(module, operand));
            module.constant(ty, op)
        };
        self.rebuilt.insert(constant, rebuilt);
        rebuilt
    }
}
