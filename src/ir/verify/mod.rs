//! Checks that a module is valid IR, so that no later stage has to.
//!
//! - Types are built from parts that can be theirs, and what lies in memory has a size.
//! - What the input only declares has a linkage that lets another module define it.
//! - Every block has phis first and one terminator last. Nothing leads to the entry.
//! - A phi has exactly one operand for each predecessor.
//! - A definition dominates its uses, which are in its own function. As in LLVM, a block that nothing
//!   reaches is excused.
//! - The operands and the result of every instruction and constant have the types that it takes.
//!
//! Removed functions and globals, and constants that nothing uses, are not looked at.

mod body;
mod operations;
mod plain;
#[cfg(test)]
mod tests;
mod types;

use cranelift_entity::EntityRef;

use self::types::Sizes;
use super::{Function, Global, GlobalKind, Linkage, Module, Place, Symbol, TypeKind, Value, print};
use crate::diagnostic::{Code, Fault, Result};

/// Refuses a module that a reader has taken but that breaks LLVM's rules.
pub fn input(module: &Module<'_>) -> Result<()> {
    verify(module, true)
}

fn verify(module: &Module<'_>, is_input: bool) -> Result<()> {
    let sizes = Sizes::new(&module.types)?;
    let homes = vec![0; module.values.len()];
    let mut verifier = Verifier { module, is_input, sizes, homes, blocks: 1 };
    module.live_globals().into_iter().try_for_each(|global| verifier.global(global))?;
    module.live_functions().into_iter().try_for_each(|function| verifier.function(function))
}

/// The same check on pointee's own work, in builds with debug assertions.
pub fn between_stages(module: &Module<'_>) -> Result<()> {
    if !cfg!(debug_assertions) {
        return Ok(());
    }
    verify(module, false).map_err(|mut fault| {
        fault.0.message = format!("a stage has left invalid IR: {}", fault.0.message);
        fault.0.code = Code::Internal;
        fault
    })
}

struct Verifier<'m, 'a> {
    module: &'m Module<'a>,
    is_input: bool,
    sizes: Sizes,
    /// For each value that has been checked, the number of its block. A constant's is any but 0.
    homes: Vec<u32>,
    /// The number of the current function's entry; its other blocks follow.
    blocks: u32,
}

#[cold]
fn invalid(message: impl Into<String>) -> Fault {
    Fault::new(Code::InvalidIr, message)
}

impl Verifier<'_, '_> {
    fn global(&mut self, global: Global) -> Result<()> {
        let module = self.module;
        let data = &self.module[global];
        let fault = |what: &str| Err(invalid(format!("`@{}` {what}", data.symbol.name)));
        let is_variable = matches!(data.kind, GlobalKind::Variable | GlobalKind::Constant);
        match data.initializer {
            None if !is_variable => fault("stands for nothing"),
            _ if is_variable && !types::is_data(&module.types, data.content) => {
                fault("has a type that no variable can")
            }
            None => self.declaration(&data.symbol),
            Some(value) if !module[value].is_constant => fault("has an initializer that is no constant"),
            Some(value) if is_variable && module.ty(value) != data.content => {
                let [content, found] = [data.content, module.ty(value)].map(|ty| print::ty(&module.types, ty));
                fault(&format!("has type `{content}`, but its initializer has type `{found}`"))
            }
            Some(_) if is_variable && !self.sizes.has(data.content) => fault("is defined, but its type has no size"),
            Some(value) if !is_variable && !module.types.is_pointer(module.ty(value)) => {
                fault("must stand for an address")
            }
            Some(value) => self.constant(value, Place::NOWHERE).map_err(|mut fault| {
                fault.0.message = format!("in the initializer of `@{}`, {}", data.symbol.name, fault.0.message);
                fault
            }),
        }
    }

    fn function(&mut self, function: Function) -> Result<()> {
        let module = self.module;
        let data = &self.module[function];
        let fault = |what: &str| Err(invalid(format!("`@{}` {what}", data.symbol.name)));
        let TypeKind::Function { params, .. } = module.types[data.signature] else {
            return fault("has a type that is not a function's");
        };
        if !data.params.iter().map(|&param| module.ty(param)).eq(params.iter().copied()) {
            return fault("has other parameters than its type says");
        }
        for (attributes, &ty) in data.attributes.params.iter().zip(params) {
            let passes_memory = |attribute| {
                attributes.ty(attribute).is_some_and(|pointee| !self.sizes.has(pointee) || !module.types.is_pointer(ty))
            };
            if ["byval", "byref", "sret"].into_iter().any(passes_memory) {
                return fault("has `byval`, `byref` or `sret` on a parameter that is no pointer to a type with a size");
            }
        }
        if data.blocks.is_empty() { self.declaration(&data.symbol) } else { self.body(function) }
    }

    /// A pass may make an internal variable without an initializer, so only the input is held to this.
    fn declaration(&self, symbol: &Symbol<'_>) -> Result<()> {
        if !self.is_input || matches!(symbol.linkage, Linkage::External | Linkage::ExternWeak) {
            return Ok(());
        }
        Err(invalid(format!("`@{}` is not defined, so its linkage must be `external` or `extern_weak`", symbol.name)))
    }

    /// Checks a constant that the instruction at `user` has as an operand, with all its parts.
    fn constant(&mut self, constant: Value, user: Place) -> Result<()> {
        let mut pending = smallvec::SmallVec::<[Value; 8]>::from_slice(&[constant]);
        while let Some(constant) = pending.pop() {
            if !self.module[constant].is_constant {
                return Err(invalid("a constant has a part that is no constant").at(user));
            }
            if std::mem::replace(&mut self.homes[constant.index()], u32::MAX) == 0 {
                self.operation(constant, None).map_err(|fault| fault.at(user))?;
                self.module[constant].op.for_each_operand(|part| pending.push(part));
            }
        }
        Ok(())
    }
}
