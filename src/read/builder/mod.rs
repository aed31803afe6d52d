//! A module while it is being read: all that text and bitcode mean alike.
//!
//! The readers hand over types, constants, instructions and metadata as LLVM has them, and the builder
//! makes the IR's own forms of them. Its faults say what is wrong, and the reader adds where.

mod attributes;
mod body;
mod constants;
mod debug_types;
mod handles;
mod metadata;
mod operations;
mod reach;
mod types;

use std::ops::{Deref, DerefMut};

pub use self::attributes::{MemoryEffects, check_attribute_count, keyword_attribute, lacks_type};
pub use self::debug_types::{Tag, TypeNode, VariableNote};
pub use self::metadata::{Attachment, Node, NodeId};
pub use self::operations::{CONVERGENCE, Stage, scope_named};
pub use self::types::Spelled;

use super::{Extent, Request};
use crate::config::options::Limits;
use crate::diagnostic::{At, Code, Fault, Result};
use crate::ir::{Declared, Function, Layout, Linkage, Map, Module, Name, Place, Space, Symbol, Type, Value, ValueData};

/// The keywords of a symbol, each table in the order of bitcode's numbers.
pub const DLL_STORAGES: [&str; 3] = ["", "dllimport", "dllexport"];
pub const COMDAT_SELECTIONS: [&str; 6] = ["any", "any", "exactmatch", "largest", "nodeduplicate", "samesize"];
pub const THREAD_LOCAL_MODELS: [&str; 5] =
    ["", "thread_local", "thread_local(localdynamic)", "thread_local(initialexec)", "thread_local(localexec)"];

/// Dereferences to the module.
pub struct ModuleBuilder<'a> {
    pub module: Module<'a>,
    pub nodes: metadata::Nodes<'a>,
    pub limits: Limits,
    /// The memory that the module may take, in proportion to its input.
    budget: usize,
    /// Whether to keep what only typed output needs.
    pub is_whole: bool,
    keeps_all_metadata: bool,
    /// How deeply each constant nests that is an expression, or holds one or an address.
    expressions: Map<Value, u32>,
    pointers: [Option<Type>; 8],
    reach: reach::Reach,
    body: body::Body<'a>,
    /// The convergence token of the call that is being read.
    token: Option<Value>,
    /// `llvm.vscale.i64`, once an address has stepped over a scalable vector.
    vscale: Option<Function>,
}

impl<'a> Deref for ModuleBuilder<'a> {
    type Target = Module<'a>;

    fn deref(&self) -> &Module<'a> {
        &self.module
    }
}

impl<'a> DerefMut for ModuleBuilder<'a> {
    fn deref_mut(&mut self) -> &mut Module<'a> {
        &mut self.module
    }
}

impl<'a> ModuleBuilder<'a> {
    pub fn new(request: Request<'a, '_>, triple: Name<'a>, data_layout: Name<'a>) -> Result<Self> {
        let text = str::from_utf8(data_layout.0).map_err(|_| data_layout);
        let layout = text.and_then(|text| Layout::parse(text, triple.as_str()).map_err(Name::from));
        let layout = layout.map_err(|part| invalid(format!("\"{part}\" is no valid part of a data layout")))?;
        let mut module = Module::new(request.arena, layout);
        module.source.triple = triple;
        module.source.data_layout = data_layout;
        let allowance = request.input.len().saturating_mul(256).saturating_add(64 << 20);
        Ok(Self {
            module,
            nodes: metadata::Nodes::default(),
            limits: request.limits.clone(),
            budget: allowance.saturating_add(request.arena.allocated_bytes()),
            is_whole: matches!(request.extent, Extent::Whole),
            keeps_all_metadata: !matches!(request.extent, Extent::Reached(_)),
            expressions: Map::default(),
            pointers: [None; 8],
            reach: reach::Reach::default(),
            body: body::Body::default(),
            token: None,
            vscale: None,
        })
    }

    /// Declares a function, whose `spelling` is its result and then its parameters.
    pub fn declare_function(
        &mut self,
        symbol: Symbol<'a>,
        signature: Type,
        spelling: &[Spelled],
        space: Space,
    ) -> Result<Function> {
        let function = self.add_function(symbol, signature);
        let address = self[function].address;
        let params = self[function].params;
        self.module[address].ty = self.pointer_type(space);
        for &value in params.iter().chain([&address]) {
            self.module[value].place = Place(value);
        }
        let slots = [Declared::Result(function)].into_iter().chain(params.iter().copied().map(Declared::Param));
        self.source.declared.extend(slots.zip(spelling).filter_map(|(slot, spelled)| Some((slot, spelled.pointee?))));
        self.check_growth()?;
        Ok(function)
    }

    /// Whether `callee` only tells a debugger about a variable. Such calls give names and are dropped.
    pub fn is_debug_intrinsic(&self, callee: Value) -> bool {
        self.function_name(callee).0.starts_with(b"llvm.dbg.")
    }

    /// Empty if `callee` is no function.
    pub fn function_name(&self, callee: Value) -> Name<'a> {
        self.as_function(callee).map_or(Name::default(), |function| self[function].symbol.name)
    }

    pub fn check_nesting(&self, depth: u32, what: &str) -> Result<()> {
        if depth > self.limits.nesting {
            return Err(limit(format!("{what} nests deeper than the limit on nesting, {}", self.limits.nesting)));
        }
        Ok(())
    }

    /// Refuses a module that is too large, or whose few bytes stand for a great many.
    pub fn check_growth(&self) -> Result<()> {
        if self.values.len() > self.limits.values {
            return Err(limit(format!("the module has more values than the limit on values, {}", self.limits.values)));
        }
        if self.arena.allocated_bytes() + self.values.len() * size_of::<ValueData<'_>>() > self.budget {
            return Err(limit("the module grows past the limit on reading, 64 MiB and 256 times its size".into()));
        }
        Ok(())
    }

    /// What `!llvm.ident` says wrote the module.
    pub fn producer(&self) -> Option<Name<'a>> {
        self.source.metadata.get("llvm.ident").item(0).item(0).text()
    }
}

#[cold]
pub fn invalid(message: impl Into<String>) -> Fault {
    Fault::new(Code::InvalidIr, message)
}

#[cold]
fn limit(message: String) -> Fault {
    Fault::new(Code::Limit, message)
}

/// The fault of a record or a keyword that cannot be passed over.
#[cold]
pub fn unknown(what: impl std::fmt::Display) -> Fault {
    Fault::new(Code::UnknownConstruct, format!("{what} is unknown"))
}

/// Gives a fault the reader's position if it has none, and names the producer of what is unknown.
#[cold]
pub fn complete(mut fault: Fault, at: At, producer: Option<Name<'_>>) -> Fault {
    if let (Code::UnknownConstruct, Some(producer)) = (fault.0.code, producer) {
        fault.0.message += &format!("; the module was written by {producer}");
    }
    if fault.0.labels.is_empty() { fault.at(at) } else { fault }
}

/// An alignment as the IR holds it. LLVM's largest, 2^32, is read as half of that.
pub fn alignment(bytes: u64) -> Result<u32> {
    if !bytes.is_power_of_two() || bytes > 1 << 32 {
        return Err(invalid(format!("the alignment {bytes} is not a power of two up to 2^32")));
    }
    Ok(bytes.min(1 << 31) as u32)
}

/// Empties a table in time proportional to what it holds, not to the most that it has ever held.
pub fn empty<K, V>(table: &mut Map<K, V>) {
    if table.capacity() > 8 * table.len() + 1024 { *table = Map::default() } else { table.clear() }
}

impl Symbol<'_> {
    /// Whether LLVM takes the symbol to be `dso_local` without being told.
    pub(in crate::read) fn is_implicitly_local(&self) -> bool {
        matches!(self.linkage, Linkage::Internal | Linkage::Private)
            || !self.visibility.is_empty() && self.linkage != Linkage::ExternWeak
    }
}
