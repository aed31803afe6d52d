//! Whole modules and functions, which tests compare, and show when they fail.

use std::fmt::{self, Formatter, from_fn};

use super::{Printer, types};
use crate::ir::{Function, Merge, Module, TypeKind, Value};

/// Everything that is live in the module.
pub fn module(module: &Module<'_>) -> String {
    from_fn(|f| Printer::new(module).write_module(f)).to_string()
}

/// One function with its body.
pub fn function(module: &Module<'_>, function: Function) -> String {
    from_fn(|f| Printer::new(module).write_function(f, function)).to_string()
}

/// The line that defines a value.
pub fn definition(module: &Module<'_>, value: Value) -> String {
    Printer::new(module).definition(value).to_string()
}

impl Printer<'_, '_> {
    fn write_module(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let module = self.module;
        for ty in module.types.all() {
            if let TypeKind::Struct(body) = module.types[ty]
                && body.name.is_some()
            {
                writeln!(f, "{} = type {}", self.ty(ty), types::body_with_offsets(&module.types, ty))?;
            }
        }
        for global in module.live_globals() {
            writeln!(f, "{}", self.definition(module[global].address))?;
        }
        for function in module.live_functions() {
            writeln!(f)?;
            self.write_function(f, function)?;
        }
        module.trailer.iter().try_for_each(|&value| writeln!(f, "{}", self.definition(value)))
    }

    fn write_function(&self, f: &mut Formatter<'_>, function: Function) -> fmt::Result {
        let data = &self.module[function];
        if data.blocks.is_empty() {
            return writeln!(f, "{}", self.definition(data.address));
        }
        writeln!(f, "{} {{", self.definition(data.address))?;
        for &block in &data.blocks {
            let block_data = &self.module[block];
            write!(f, "{}:", &self.block(block).to_string()[1..])?;
            match block_data.merge {
                Some(Merge::Selection { merge }) => write!(f, " selection merge {}", self.block(merge))?,
                Some(Merge::Loop { merge, continue_target }) => {
                    write!(f, " loop merge {} continue {}", self.block(merge), self.block(continue_target))?;
                }
                None => {}
            }
            block_data.hints.unroll.iter().try_for_each(|unroll| write!(f, " unroll({unroll:?})"))?;
            block_data.hints.flatten.iter().try_for_each(|flatten| write!(f, " flatten({flatten})"))?;
            writeln!(f)?;
            block_data.insts.iter().try_for_each(|&inst| writeln!(f, "  {}", self.definition(inst)))?;
        }
        writeln!(f, "}}")
    }
}
