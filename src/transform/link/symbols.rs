//! Functions and globals as a linker sees them: by address, with a name and a strength.

use crate::ir::{Linkage, Map, Module, Name, Op, Set, Symbol, Value};

/// How much a symbol's definition counts against another of the same name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    Declared,
    /// A copy, for inlining, of what is defined elsewhere.
    Copied,
    Weak,
    Strong,
}

pub trait Symbols<'a> {
    /// The address of each symbol that other modules can name.
    fn shared_symbols(&self) -> impl Iterator<Item = Value>;
    fn symbol_at(&self, address: Value) -> &Symbol<'a>;
    fn strength(&self, address: Value) -> Strength;
}

impl<'a> Symbols<'a> for Module<'a> {
    fn shared_symbols(&self) -> impl Iterator<Item = Value> {
        let functions = self.functions.values().map(|function| (&function.symbol, function.address));
        let globals = self.globals.values().map(|global| (&global.symbol, global.address));
        functions.chain(globals).filter(|(symbol, _)| is_shared(symbol)).map(|(_, address)| address)
    }

    fn symbol_at(&self, address: Value) -> &Symbol<'a> {
        match self.op(address) {
            Op::Function(function) => &self[function].symbol,
            Op::Global(global) => &self[global].symbol,
            _ => unreachable!("only a function or a global is a symbol"),
        }
    }

    fn strength(&self, address: Value) -> Strength {
        match (self.op(address), self.symbol_at(address).linkage) {
            (Op::Function(function), _) if self[function].blocks.is_empty() => Strength::Declared,
            (Op::Global(global), _) if self[global].initializer.is_none() => Strength::Declared,
            (_, Linkage::AvailableExternally) => Strength::Copied,
            (_, Linkage::External) => Strength::Strong,
            _ => Strength::Weak,
        }
    }
}

pub fn is_shared(symbol: &Symbol<'_>) -> bool {
    let is_local = matches!(symbol.linkage, Linkage::Internal | Linkage::Private | Linkage::Appending);
    !(is_local || symbol.removed || symbol.name.is_empty())
}

/// The module's symbols that libraries can name.
pub struct Scope<'a> {
    addresses: Map<Name<'a>, Value>,
    /// Those that no library has been asked for yet.
    pub undefined: Vec<Value>,
}

impl<'a> Scope<'a> {
    pub fn new(module: &Module<'a>, shared: &[Value]) -> Self {
        let mut scope = Self { addresses: Map::default(), undefined: Vec::new() };
        shared.iter().rev().for_each(|&address| scope.add(module.symbol_at(address).name, address));
        scope
    }

    pub fn find(&self, name: Name<'a>) -> Option<Value> {
        self.addresses.get(&name).copied()
    }

    pub fn add(&mut self, name: Name<'a>, address: Value) {
        self.addresses.insert(name, address);
        self.undefined.push(address);
    }
}

/// Renames internal symbols that have met a namesake, because drivers tell functions apart by name.
pub fn make_names_distinct(module: &mut Module<'_>) {
    let arena = module.arena;
    let functions = module.functions.values_mut().map(|function| &mut function.symbol);
    let symbols = functions.chain(module.globals.values_mut().map(|global| &mut global.symbol));
    let (shared, local): (Vec<_>, Vec<_>) = symbols.partition(|symbol| is_shared(symbol));
    let mut taken: Set<Name> = shared.iter().map(|symbol| symbol.name).collect();
    for (number, symbol) in local.into_iter().enumerate() {
        while !symbol.name.is_empty() && !taken.insert(symbol.name) {
            symbol.name = Name(arena.alloc_slice_copy(&[symbol.name.0, format!(".{number}").as_bytes()].concat()));
        }
    }
}
