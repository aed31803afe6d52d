//! Prints the IR in the manner of LLVM's text, for diagnostics, tests and debugging.
//!
//! Nothing reads this form back. It shows what LLVM's has no words for: pointees, byte offsets,
//! SPIR-V's own instructions and merge blocks.

#[cfg(test)]
mod listing;
mod ops;
mod types;

use std::fmt::{self, Display, Formatter, from_fn};

#[cfg(test)]
pub use self::listing::{definition, function, module};
use super::{Block, Decoration, Function, Global, GlobalKind, Map, Module, Name, Op, Type, Types, Value};

/// A type as LLVM spells it.
pub fn ty(types: &Types<'_>, ty: Type) -> String {
    types::ty(types, ty).to_string()
}

pub struct Printer<'m, 'a> {
    module: &'m Module<'a>,
    /// `None` prints ids, which stay distinct when a pass copies a name.
    numbers: Option<Map<Local, usize>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Local {
    Value(Value),
    Block(Block),
}

impl<'m, 'a> Printer<'m, 'a> {
    pub fn new(module: &'m Module<'a>) -> Self {
        Self { module, numbers: None }
    }

    /// Prints the input's names as they are, and numbers what has none in `function` as LLVM does.
    pub fn like_input(module: &'m Module<'a>, function: Option<Function>) -> Self {
        let unnamed = |&value: &Value| {
            (module.ty(value) != Type::VOID && !module.names.contains_key(&value)).then_some(Local::Value(value))
        };
        let mut locals = Vec::new();
        if let Some(function) = function {
            locals.extend(module[function].params.iter().filter_map(unnamed));
            for &block in &module[function].blocks {
                locals.extend((!module.block_names.contains_key(&block)).then_some(Local::Block(block)));
                locals.extend(module[block].insts.iter().filter_map(unnamed));
            }
        }
        Self { module, numbers: Some(locals.into_iter().zip(0..).collect()) }
    }

    /// Whether the value is a parameter, or an instruction with a result.
    pub fn has_name(&self, value: Value) -> bool {
        !self.module[value].is_constant && self.module.ty(value) != Type::VOID
    }

    /// A value as an operand, without its type.
    pub fn value(&self, value: Value) -> impl Display {
        from_fn(move |f| match self.module[value].is_constant {
            true => self.write_constant(f, value),
            false => self.write_local(f, Local::Value(value), self.module.names.get(&value), value.as_u32()),
        })
    }

    /// The line that defines a value; of a function, only the head.
    pub fn definition(&self, value: Value) -> impl Display {
        from_fn(move |f| {
            match self.module.op(value) {
                Op::Function(function) => self.write_head(f, function)?,
                Op::Global(global) => self.write_global(f, global)?,
                op if self.module[value].is_constant || matches!(op, Op::Param(_)) => self.typed(value).fmt(f)?,
                _ if self.has_name(value) => write!(f, "{} = {}", self.value(value), self.operation(value))?,
                _ => self.operation(value).fmt(f)?,
            }
            write_decorations(f, self.module.decorations.get(&value).map_or(&[], Vec::as_slice))
        })
    }

    fn ty(&self, ty: Type) -> impl Display {
        types::ty(&self.module.types, ty)
    }

    fn typed(&self, value: Value) -> impl Display {
        from_fn(move |f| write!(f, "{} {}", self.ty(self.module.ty(value)), self.value(value)))
    }

    fn block(&self, block: Block) -> impl Display {
        from_fn(move |f| self.write_local(f, Local::Block(block), self.module.block_names.get(&block), block.as_u32()))
    }

    fn write_local(&self, f: &mut Formatter<'_>, local: Local, name: Option<&Name<'_>>, id: u32) -> fmt::Result {
        let kind = if matches!(local, Local::Block(_)) { 'b' } else { 'v' };
        match (name, self.numbers.as_ref().map(|numbers| numbers.get(&local))) {
            (Some(&name), Some(_)) => write!(f, "%{}", identifier(name)),
            (Some(&name), None) => write!(f, "%{}.{kind}{id}", identifier(name)),
            (None, Some(Some(number))) => write!(f, "%{number}"),
            (None, _) => write!(f, "%{kind}{id}"),
        }
    }

    fn write_global(&self, f: &mut Formatter<'_>, global: Global) -> fmt::Result {
        let data = &self.module[global];
        write!(f, "{} = ", self.value(data.address))?;
        if let Some(space) = self.module.types.space(self.module.ty(data.address)).filter(|space| space.0 != 0) {
            write!(f, "addrspace({}) ", space.0)?;
        }
        let kind = match data.kind {
            GlobalKind::Variable => "global",
            GlobalKind::Constant => "constant",
            GlobalKind::Alias => "alias",
            GlobalKind::IndirectFunction => "ifunc",
        };
        write!(f, "{kind} {}", self.ty(data.content))?;
        data.initializer.iter().try_for_each(|&initializer| write!(f, " {}", self.value(initializer)))?;
        data.binding.iter().try_for_each(|binding| {
            write!(f, ", set {}, binding {}", binding.set, binding.binding)?;
            binding.count.iter().try_for_each(|count| write!(f, ", count {count}"))
        })
    }

    fn write_head(&self, f: &mut Formatter<'_>, function: Function) -> fmt::Result {
        let data = &self.module[function];
        let keyword = if data.blocks.is_empty() { "declare" } else { "define" };
        let entry = if data.entry_point.is_some() { " entry_point" } else { "" };
        let result = self.ty(self.module.types.signature(data.signature).0);
        let params = list(data.params, |&param| self.definition(param));
        write!(f, "{keyword}{entry} {result} {}({params})", self.value(data.address))?;
        let mut modes = data.entry_point.iter().flat_map(|entry_point| &entry_point.modes);
        modes.try_for_each(|(mode, operands)| write!(f, " {mode:?}({})", list(operands, |word| word)))
    }
}

fn write_decorations(f: &mut Formatter<'_>, decorations: &[Decoration<'_>]) -> fmt::Result {
    decorations.iter().try_for_each(|decoration| match decoration.words {
        [] => write!(f, " #{:?}", decoration.kind),
        words => write!(f, " #{:?}({})", decoration.kind, list(words, |word| word)),
    })
}

/// A name, in quotes where LLVM needs them.
fn identifier(name: Name<'_>) -> impl Display {
    let bare = name.0.iter().all(|byte| byte.is_ascii_alphanumeric() || b"-$._".contains(byte));
    from_fn(move |f| if bare { write!(f, "{name}") } else { write!(f, "{name:?}") })
}

/// The items with commas between them.
fn list<'i, T, D: Display>(items: &'i [T], show: impl Fn(&'i T) -> D) -> impl Display {
    from_fn(move |f| {
        let separator = |position| if position == 0 { "" } else { ", " };
        items.iter().enumerate().try_for_each(|(position, item)| write!(f, "{}{}", separator(position), show(item)))
    })
}
