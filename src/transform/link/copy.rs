//! Copies a library's definitions into a module, with the constants and symbols that they mention.

use cranelift_entity::SecondaryMap;

use super::symbols::{Scope, Strength, Symbols, is_shared};
use super::types::TypeMap;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::print;
use crate::ir::{
    Argument, Attribute, AttributeList, Attributes, Block, BlockData, Call, Convention, Function, Global, GlobalData,
    GlobalKind, Host, Linkage, Map, Member, Meta, Metadata, Module, Name, Offset, Op, Place, Space, Symbol, Type,
    Value, ValueData,
};

/// The metadata that changes what code means. The rest is left behind.
const DECORATIONS: &str = "spirv.Decorations";

pub struct Library<'a> {
    pub name: Name<'a>,
    pub source: Module<'a>,
    copies: Copies<'a>,
    depends_on_layout: bool,
}

/// What the library's entities have become in the module.
#[derive(Default)]
struct Copies<'a> {
    types: TypeMap<'a>,
    values: SecondaryMap<Value, Option<Value>>,
    blocks: SecondaryMap<Block, Option<Block>>,
    /// Metadata lists, by where they lie, as they may be shared.
    lists: Map<*const [Meta<'a>], Meta<'a>>,
}

impl<'a> Library<'a> {
    pub fn new((name, source): (Name<'a>, Module<'a>)) -> Self {
        Self { name, source, copies: Copies::default(), depends_on_layout: true }
    }

    /// For one that keeps no pointer and no struct in memory.
    pub fn for_any_layout(self) -> Self {
        Self { depends_on_layout: false, ..self }
    }

    /// Gives the module's symbol at `address` the definition that the library has at `original`.
    pub fn define(
        &mut self,
        module: &mut Module<'a>,
        scope: &mut Scope<'a>,
        address: Value,
        original: Value,
    ) -> Result<()> {
        let Self { name: file, source, copies, .. } = self;
        let mut copier =
            Copier { file: *file, source, copies, module, scope, pending: vec![(address, original)], clash: None };
        while let Some((address, original)) = copier.pending.pop() {
            copier.definition(address, original);
            if let Some((address, original)) = copier.clash {
                return Err(copier.mismatch(address, original));
            }
        }
        if self.depends_on_layout && self.copies.types.layouts_differ || self.source.types.layout.big_endian {
            let message = format!("`{}` lays out pointers or structs otherwise than the input", self.name);
            return Err(Fault::new(Code::LinkMismatch, message).help("compile both for the same triple"));
        }
        Ok(())
    }
}

struct Copier<'c, 'a> {
    file: Name<'a>,
    source: &'c Module<'a>,
    copies: &'c mut Copies<'a>,
    module: &'c mut Module<'a>,
    scope: &'c mut Scope<'a>,
    /// Symbols of the module that await their definitions, each with the library's original.
    pending: Vec<(Value, Value)>,
    /// Two such symbols that have one name and different types.
    clash: Option<(Value, Value)>,
}

/// Symbols.
impl<'a> Copier<'_, 'a> {
    fn definition(&mut self, address: Value, original: Value) {
        let original = self.behind_alias(original);
        if !self.agree(address, original) {
            return;
        }
        let from = self.source.symbol_at(original);
        let old = *self.module.symbol_at(address);
        // What the input itself defines stays exported when a stronger definition takes its place.
        let linkage = if self.module.strength(address) < Strength::Weak { Linkage::Internal } else { old.linkage };
        let metadata = match self.meta(from.metadata.get(DECORATIONS)) {
            Meta::Null => old.metadata,
            list => Metadata(self.module.arena.alloc([(DECORATIONS.into(), list)])),
        };
        let symbol = Symbol { linkage, metadata, align: from.align.max(old.align), ..old };
        match (self.module.op(address), self.source.op(original)) {
            (Op::Function(function), Op::Function(original)) => self.function(function, original, symbol),
            (Op::Global(global), Op::Global(original)) => self.global(global, original, symbol),
            _ => {}
        }
    }

    /// The function that the library's symbol is an alias of, or else the symbol.
    fn behind_alias(&self, original: Value) -> Value {
        let Op::Global(global) = self.source.op(original) else { return original };
        let aliasee = self.source[global].initializer.filter(|_| self.source[global].kind == GlobalKind::Alias);
        aliasee.filter(|&aliasee| self.source.as_function(aliasee).is_some()).unwrap_or(original)
    }

    /// Whether the two symbols have one type. A variable may be declared without its size.
    fn agree(&mut self, address: Value, original: Value) -> bool {
        let agree = match (self.module.op(address), self.source.op(original)) {
            (Op::Function(ours), Op::Function(theirs)) => {
                self.ty(self.source[theirs].signature) == self.module[ours].signature
            }
            (Op::Global(ours), Op::Global(theirs)) => {
                let contents = [self.ty(self.source[theirs].content), self.module[ours].content];
                let is_unsized = contents.iter().any(|&content| self.module.types.size(content) == 0);
                self.ty(self.source.ty(original)) == self.module.ty(address)
                    && (contents[0] == contents[1] || is_unsized)
            }
            _ => false,
        };
        if !agree {
            self.clash.get_or_insert((address, original));
        }
        agree
    }

    fn mismatch(&self, address: Value, original: Value) -> Fault {
        let describe = |module: &Module<'a>, address: Value| {
            let spell = |ty| print::ty(&module.types, ty);
            match module.op(address) {
                Op::Global(global) => {
                    format!("`{}` behind a `{}`", spell(module[global].content), spell(module.ty(address)))
                }
                Op::Function(function) => format!("`{}`", spell(module[function].signature)),
                _ => String::new(),
            }
        };
        let name = self.module.symbol_at(address).name;
        let file = self.file;
        Fault::new(Code::LinkMismatch, format!("`@{name}` has another type in `{file}`"))
            .label(Place::NOWHERE, format!("it was first seen as {}", describe(self.module, address)))
            .label(Place::NOWHERE, format!("in `{file}` it is {}", describe(self.source, original)))
    }

    /// The module's symbol for one that the library mentions. A new one starts as a declaration.
    fn symbol(&mut self, original: Value) -> Value {
        let from = self.source.symbol_at(original);
        let original = self.behind_alias(original);
        if let Some(address) = self.scope.find(from.name).filter(|_| is_shared(from)) {
            self.agree(address, original);
            return address;
        }
        let symbol = Symbol { name: from.name, align: from.align, ..Symbol::default() };
        let address = match self.source.op(original) {
            Op::Global(global) => {
                let space = self.source.types.space(self.source.ty(original)).unwrap_or(Space::FUNCTION);
                let content = self.ty(self.source[global].content);
                let new = self.module.add_global(symbol, space, content);
                if self.source[global].kind == GlobalKind::Constant {
                    self.module[new].kind = GlobalKind::Constant;
                }
                self.module[new].address
            }
            Op::Function(function) => {
                let signature = self.ty(self.source[function].signature);
                let new = self.module.add_function(symbol, signature);
                self.interface(new, function);
                self.module[new].address
            }
            _ => original,
        };
        if is_shared(from) {
            self.scope.add(from.name, address);
        } else {
            self.pending.push((address, original));
        }
        address
    }

    fn global(&mut self, global: Global, original: Global, symbol: Symbol<'a>) {
        let from = &self.source[original];
        let content = self.ty(from.content);
        let initializer = from.initializer.map(|value| self.value(value));
        self.module[global] =
            GlobalData { symbol, address: self.module[global].address, content, initializer, ..*from };
    }

    /// A library's kernel can only be called.
    fn interface(&mut self, function: Function, original: Function) {
        let from = &self.source[original];
        self.module[function].attributes = self.attribute_list(from.attributes);
        if !self.module.is_kernel(function) || self.module[function].blocks.is_empty() {
            self.module[function].convention =
                if self.source.is_kernel(original) { Convention::SPIR_FUNCTION } else { from.convention };
        }
    }

    fn function(&mut self, function: Function, original: Function, symbol: Symbol<'a>) {
        let source = self.source;
        let from = &self.source[original];
        self.interface(function, original);
        for (&param, &new) in from.params.iter().zip(self.module[function].params) {
            self.stand_for(param, new);
        }
        // Operands may look ahead, so every block and instruction has its copy before any is filled in.
        for &block in &from.blocks {
            let insts = source[block].insts.iter().map(|&inst| self.blank(inst)).collect();
            let new = self.module.blocks.push(BlockData { insts, ..source[block] });
            self.module.block_names.extend(source.block_names.get(&block).map(|&name| (new, name)));
            self.copies.blocks[block] = Some(new);
        }
        for inst in source.insts(original) {
            let new = self.value(inst);
            self.module[new].op = self.op(source.op(inst));
        }
        self.module[function].collector = from.collector;
        self.module[function].personality = from.personality.map(|value| self.value(value));
        for inst in from.blocks.iter().flat_map(|&block| &self.source[block].insts) {
            let token = self.source.source.convergence_tokens.get(inst).map(|&token| self.source.resolve(token));
            let pair = self.copies.values[*inst].zip(token.and_then(|token| self.copies.values[token]));
            self.module.source.convergence_tokens.extend(pair);
        }
        self.module[function].blocks = from.blocks.iter().filter_map(|&block| self.copies.blocks[block]).collect();
        self.module[function].symbol = symbol;
    }
}

/// What symbols are made of.
impl<'a> Copier<'_, 'a> {
    fn ty(&mut self, ty: Type) -> Type {
        self.copies.types.import(&self.source.types, &mut self.module.types, ty)
    }

    /// An instruction's copy, whose operation is still the library's.
    fn blank(&mut self, inst: Value) -> Value {
        let ty = self.ty(self.source.ty(inst));
        let place = Place(self.module.values.next_key());
        let new = self.module.values.push(ValueData { ty, place, ..self.source[inst] });
        self.stand_for(inst, new);
        if let Some(&list) = self.source.source.attachments.get(&(self.source[inst].place, DECORATIONS)) {
            let list = self.meta(list);
            self.module.source.attachments.insert((place, DECORATIONS), list);
        }
        new
    }

    fn stand_for(&mut self, original: Value, new: Value) {
        self.copies.values[original] = Some(new);
        self.module.names.extend(self.source.names.get(&original).map(|&name| (new, name)));
    }

    /// Recurses no deeper than readers let a constant nest.
    fn value(&mut self, value: Value) -> Value {
        if let Some(known) = self.copies.values[value] {
            return known;
        }
        let new = match self.source.op(value) {
            Op::Function(_) | Op::Global(_) => self.symbol(value),
            op => {
                let ty = self.ty(self.source.ty(value));
                let op = self.op(op);
                self.module.constant(ty, op)
            }
        };
        self.copies.values[value] = Some(new);
        new
    }

    fn op(&mut self, op: Op<'a>) -> Op<'a> {
        let arena = self.module.arena;
        let op = op.map_operands(arena, |operand| self.value(operand));
        match op.map_blocks(arena, |block| self.copies.blocks[block].unwrap_or(block)) {
            Op::Address { base, offset } => {
                let source = self.ty(offset.source);
                let target = self.ty(offset.target);
                Op::Address { base, offset: arena.alloc(Offset { source, target, ..*offset }) }
            }
            Op::Extract { aggregate, member } => Op::Extract { aggregate, member: self.member(member) },
            Op::Insert { aggregate, member, value } => Op::Insert { aggregate, member: self.member(member), value },
            Op::Alloca { ty, count, align } => Op::Alloca { ty: self.ty(ty), count, align },
            Op::Call(call) => Op::Call(arena.alloc(self.call(*call))),
            Op::Host(host) => Op::Host(arena.alloc(Host { call: host.call.map(|call| self.call(call)), ..*host })),
            without_types => without_types,
        }
    }

    fn member(&mut self, member: Member) -> Member {
        let Member::Field(field) = member else { return member };
        let owner = self.ty(self.source.types[field].owner);
        Member::Field(self.module.types.fields_of(owner)[self.source.types.position(field) as usize])
    }

    fn call(&mut self, call: Call<'a>) -> Call<'a> {
        Call { signature: self.ty(call.signature), attributes: self.attribute_list(call.attributes), ..call }
    }

    /// Only parameters have attributes that name a type, such as `byval`.
    fn attribute_list(&mut self, list: &'a AttributeList<'a>) -> &'a AttributeList<'a> {
        let arena = self.module.arena;
        if !list.params.iter().flat_map(|set| set.0).any(|attribute| matches!(attribute.argument, Argument::Type(_))) {
            return list;
        }
        let mut attribute = |&attribute: &Attribute<'a>| match attribute.argument {
            Argument::Type(ty) => Attribute { argument: Argument::Type(self.ty(ty)), ..attribute },
            _ => attribute,
        };
        let sets =
            list.params.iter().map(|set| Attributes(arena.alloc_slice_fill_iter(set.0.iter().map(&mut attribute))));
        arena.alloc(AttributeList { params: arena.alloc_slice_fill_iter(sets), ..*list })
    }

    fn meta(&mut self, meta: Meta<'a>) -> Meta<'a> {
        match meta {
            Meta::Null | Meta::Text(_) => meta,
            Meta::Value(value) => Meta::Value(self.value(value)),
            Meta::List(items) => self.copies.lists.get(&std::ptr::from_ref(items)).copied().unwrap_or_else(|| {
                let arena = self.module.arena;
                let list = Meta::List(arena.alloc_slice_fill_iter(items.iter().map(|&item| self.meta(item))));
                self.copies.lists.insert(items, list);
                list
            }),
        }
    }
}
