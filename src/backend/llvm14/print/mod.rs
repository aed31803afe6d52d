//! Writes a module with typed pointers as text that LLVM 14 reads.
//!
//! The module must have been through `lower::llvm14` and the rewrite. Names stay as they are. What
//! those two added gets names of its own, so that numbered values keep their numbers too.

mod attributes;
mod constants;
mod host;
mod instructions;
mod metadata;
mod types;

use std::fmt;

pub use self::types::Spellings;
use cranelift_entity::SecondaryMap;

use self::host::Funclet;
use crate::config::options::Limits;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{
    Block, Function, Global, GlobalKind, Host, Linkage, Map, Module, Name, Op, Place, Set, Space, Symbol, Type, Value,
};

/// About how long a line of typed text is.
const BYTES_PER_VALUE: usize = 64;

/// The first ids that the input did not have.
#[derive(Clone, Copy)]
pub struct Novelty {
    value: Value,
    block: Block,
}

impl Novelty {
    pub fn of(module: &Module<'_>) -> Self {
        Self { value: module.values.next_key(), block: module.blocks.next_key() }
    }
}

/// How a parameter, an instruction or a nameless symbol is referred to.
#[derive(Clone, Copy, Default, PartialEq)]
enum Label {
    #[default]
    Named,
    Number(u32),
    Added(u32),
    /// It is spelled out at each use, as a constant expression.
    Inline,
}

struct Printer<'m, 'a> {
    module: &'m Module<'a>,
    out: String,
    most_bytes: usize,
    types: Spellings<'m, 'a>,
    novelty: Novelty,
    /// Starts the names of added values and blocks. No name of the input starts with it.
    prefix: String,
    values: SecondaryMap<Value, Label>,
    /// Dense, because hashing each use takes longer than the rest of the printing.
    names: SecondaryMap<Value, Name<'a>>,
    blocks: SecondaryMap<Block, Label>,
    block_names: SecondaryMap<Block, Name<'a>>,
    /// New values that stand where one of the input's stood.
    heirs: Set<Value>,
    /// In the current function, the pairs of blocks with more than one edge between them.
    repeated_edges: Map<(Block, Block), u32>,
    /// In the current function, each `alloca` that an argument's attribute needs a keyword on.
    marked_allocas: Map<Value, &'static str>,
    /// The address of the current function, and where the current block runs.
    function: Value,
    funclet: Funclet,
    attribute_groups: attributes::Groups<'a>,
    nodes: metadata::Nodes<'a>,
    place: Place,
    fault: Option<Fault>,
}

/// Appends to the output. Writing to a `String` cannot fail.
macro_rules! put {
    ($printer:expr, $($format:tt)*) => { _ = std::fmt::Write::write_fmt(&mut $printer.out, format_args!($($format)*)) };
}
use put;

pub fn typed_llvm(module: &Module<'_>, novelty: Novelty, limits: &Limits) -> Result<String> {
    let mut prefix = String::from("typed.");
    let taken = |prefix: &str| {
        module.names.values().chain(module.block_names.values()).any(|name| name.0.starts_with(prefix.as_bytes()))
    };
    while taken(&prefix) {
        prefix = format!("{prefix}{prefix}");
    }
    let replaced = module.values.keys().take_while(|&value| value < novelty.value);
    let mut names = SecondaryMap::new();
    names.resize(module.values.len());
    module.names.iter().for_each(|(&value, &name)| names[value] = name);
    let mut printer = Printer {
        names,
        module,
        out: String::with_capacity(BYTES_PER_VALUE * module.values.len()),
        most_bytes: limits.input_bytes,
        types: Spellings::new(&module.types).keep_offsets(module.source.triple),
        novelty,
        prefix,
        values: SecondaryMap::with_capacity(module.values.len()),
        blocks: SecondaryMap::with_capacity(module.blocks.len()),
        block_names: module.block_names.iter().map(|(&block, &name)| (block, name)).collect(),
        heirs: replaced
            .filter(|&value| matches!(module.op(value), Op::Replaced(_)))
            .map(|value| module.resolve(value))
            .collect(),
        repeated_edges: Map::default(),
        marked_allocas: Map::default(),
        function: Place::NOWHERE.0,
        funclet: Funclet::Outside,
        attribute_groups: Default::default(),
        nodes: Default::default(),
        place: Place::NOWHERE,
        fault: None,
    };
    printer.symbols();
    printer.attribute_groups();
    printer.named_metadata();
    let mut body = std::mem::take(&mut printer.out);
    printer.preamble();
    body.insert_str(0, &printer.out);
    printer.fault.or(printer.types.fault).map_or(Ok(body), Err)
}

/// A name after its sigil, in quotes where LLVM needs them.
fn identifier(name: Name<'_>) -> impl fmt::Display {
    fmt::from_fn(move |f| if is_bare(name) { f.write_str(name.as_str()) } else { write!(f, "{name:?}") })
}

fn is_bare(name: Name<'_>) -> bool {
    name.0.iter().all(|byte| matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'-' | b'$' | b'.' | b'_'))
        && name.0.first().is_some_and(|first| !first.is_ascii_digit())
}

impl Printer<'_, '_> {
    #[cold]
    fn refuse(&mut self, code: Code, what: impl fmt::Display) {
        let fault =
            Fault::new(code, format!("LLVM 14 lacks {what}")).help("compile without it, or with an older front end");
        self.fault.get_or_insert(fault.at(self.place));
    }

    /// Whether to go on. Shared constants are spelled out at each use, so the text could outgrow any bound.
    fn has_room(&mut self) -> bool {
        if self.out.len() > self.most_bytes && self.fault.is_none() {
            self.fault =
                Some(Fault::new(Code::Limit, format!("the output passes the limit of {} bytes", self.most_bytes)));
        }
        self.fault.is_none()
    }

    fn word(&mut self, word: &str) {
        if !word.is_empty() {
            self.out.extend([word, " "]);
        }
    }

    fn word_if(&mut self, condition: bool, word: &str) {
        self.word(if condition { word } else { "" });
    }

    fn number(&mut self, prefix: &str, number: impl itoa::Integer) {
        self.out.push_str(prefix);
        self.out.push_str(itoa::Buffer::new().format(number));
    }

    fn ty(&mut self, ty: Type) {
        self.out.push_str(self.types.of(ty));
    }

    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut each: impl FnMut(&mut Self, T)) {
        for (position, item) in items.into_iter().enumerate() {
            self.out.push_str(if position == 0 { "" } else { ", " });
            each(self, item);
        }
    }

    /// What must come first, and is known only once the rest is written.
    fn preamble(&mut self) {
        let source = &self.module.source;
        let lines = [
            ("source_filename =", source.file_name),
            ("target datalayout =", source.data_layout),
            ("target triple =", source.triple),
        ];
        let assembly = source.assembly.0.split_inclusive(|&byte| byte == b'\n');
        let assembly = assembly.map(|line| ("module asm", Name(line.strip_suffix(b"\n").unwrap_or(line))));
        for (keyword, text) in lines.into_iter().filter(|line| !line.1.is_empty()).chain(assembly) {
            put!(self, "{keyword} {text:?}\n");
        }
        self.out.push('\n');
        self.out += &self.types.definitions();
    }

    fn symbols(&mut self) {
        let module = self.module;
        let globals = self.module.live_globals();
        let functions = self.module.live_functions();
        let symbols = globals.iter().map(|&it| (&module[it].symbol, module[it].address));
        let symbols: Vec<_> =
            symbols.chain(functions.iter().map(|&it| (&module[it].symbol, module[it].address))).collect();
        for (number, (_, address)) in (0..).zip(symbols.iter().filter(|symbol| symbol.0.name.is_empty())) {
            self.values[*address] = Label::Number(number);
        }
        let mut comdats = Set::default();
        for comdat in symbols.iter().filter_map(|symbol| symbol.0.comdat).filter(|&name| comdats.insert(name)) {
            put!(self, "${} = comdat {}\n", identifier(comdat), module.source.comdats.get(&comdat).unwrap_or(&"any"));
        }
        // A `blockaddress` may name any function's block.
        functions.iter().for_each(|&function| self.label_locals(function));
        globals.into_iter().for_each(|global| self.global(global));
        functions.into_iter().for_each(|function| self.function(function));
    }

    fn linkage(&mut self, symbol: &Symbol<'_>) {
        self.word(match symbol.linkage {
            Linkage::External => "",
            Linkage::ExternWeak => "extern_weak",
            Linkage::AvailableExternally => "available_externally",
            Linkage::LinkOnce => "linkonce",
            Linkage::LinkOnceOdr => "linkonce_odr",
            Linkage::Weak => "weak",
            Linkage::WeakOdr => "weak_odr",
            Linkage::Common => "common",
            Linkage::Appending => "appending",
            Linkage::Internal => "internal",
            Linkage::Private => "private",
        });
        self.word_if(symbol.dso_local && !matches!(symbol.linkage, Linkage::Internal | Linkage::Private), "dso_local");
        self.word(symbol.visibility);
        self.word(symbol.dll_storage);
    }

    /// The section, the comdat and the alignment.
    fn placement(&mut self, symbol: &Symbol<'_>, separator: &str) {
        if !symbol.section.is_empty() {
            put!(self, "{separator}section {:?}", symbol.section);
        }
        if let Some(comdat) = symbol.comdat {
            put!(self, "{separator}comdat(${})", identifier(comdat));
        }
        if symbol.align != 0 {
            put!(self, "{separator}align {}", symbol.align);
        }
    }

    fn address_space(&self, pointer: Value) -> Option<u32> {
        self.module.types.space(self.module.ty(pointer)).filter(|&space| space != Space::FUNCTION).map(|space| space.0)
    }

    fn global(&mut self, global: Global) {
        let data = &self.module[global];
        self.place = self.module[data.address].place;
        self.value(data.address);
        self.out.push_str(" = ");
        self.word_if(data.initializer.is_none() && data.symbol.linkage == Linkage::External, "external");
        self.linkage(&data.symbol);
        self.word(data.thread_local);
        self.word(data.symbol.unnamed_addr);
        let is_variable = matches!(data.kind, GlobalKind::Variable | GlobalKind::Constant);
        if let Some(space) = self.address_space(data.address).filter(|_| is_variable) {
            put!(self, "addrspace({space}) ");
        }
        self.word_if(data.externally_initialized, "externally_initialized");
        self.word(match data.kind {
            GlobalKind::Variable => "global",
            GlobalKind::Constant => "constant",
            GlobalKind::Alias => "alias",
            GlobalKind::IndirectFunction => "ifunc",
        });
        self.ty(data.content);
        match data.initializer {
            Some(initializer) if is_variable => {
                self.out.push(' ');
                self.value(initializer);
            }
            // LLVM 14 wants no type ahead of an aliasee that is an expression.
            Some(target) => {
                self.out.push_str(", ");
                let is_symbol = matches!(self.module.op(target), Op::Global(_) | Op::Function(_));
                if is_symbol { self.typed(target) } else { self.value(target) }
            }
            None => {}
        }
        if is_variable {
            self.placement(&data.symbol, ", ");
            self.attachments(data.symbol.metadata, ", ");
            self.function_attributes(data.attributes);
        }
        self.out.push('\n');
    }

    fn label_locals(&mut self, function: Function) {
        let module = self.module;
        let mut numbers = 0..;
        let mut added = 0..;
        let mut label = |is_named: bool, is_new: bool| match (is_named, is_new) {
            (true, _) => Label::Named,
            (false, false) => Label::Number(numbers.next().unwrap_or_default()),
            (false, true) => Label::Added(added.next().unwrap_or_default()),
        };
        for &param in module[function].params {
            self.values[param] = label(!self.names[param].is_empty(), false);
        }
        for &block in &module[function].blocks {
            self.blocks[block] = label(!self.block_names[block].is_empty(), block >= self.novelty.block);
            for &inst in module[block].insts.iter().filter(|&&inst| module.ty(inst) != Type::VOID) {
                let is_named = !self.names[inst].is_empty();
                self.values[inst] = match !is_named && self.is_constant_expression(inst) {
                    true => Label::Inline,
                    false => label(is_named, inst >= self.novelty.value && !self.heirs.contains(&inst)),
                };
            }
        }
    }

    fn function(&mut self, function: Function) {
        let module = self.module;
        let data = &self.module[function];
        self.function = data.address;
        self.place = module[data.address].place;
        self.out.push_str(if data.blocks.is_empty() { "\ndeclare " } else { "\ndefine " });
        self.linkage(&data.symbol);
        self.convention(data.convention);
        let result = module.types.signature(data.signature).0;
        self.value_attributes(data.attributes.result, result);
        self.ty(result);
        self.out.push(' ');
        self.value(data.address);
        self.out.push('(');
        self.list(data.params.iter().enumerate(), |printer, (position, &param)| {
            printer.ty(module.ty(param));
            printer.out.push(' ');
            printer.value_attributes(data.attributes.param(position), module.ty(param));
            if data.blocks.is_empty() { _ = printer.out.pop() } else { printer.value(param) }
        });
        if matches!(module.types[data.signature], crate::ir::TypeKind::Function { variadic: true, .. }) {
            self.out.push_str(if data.params.is_empty() { "..." } else { ", ..." });
        }
        self.out.push(')');
        if !data.symbol.unnamed_addr.is_empty() {
            put!(self, " {}", data.symbol.unnamed_addr);
        }
        if let Some(space) = self.address_space(data.address) {
            put!(self, " addrspace({space})");
        }
        self.function_attributes(data.attributes.function);
        self.placement(&data.symbol, " ");
        if !data.collector.is_empty() {
            put!(self, " gc {:?}", data.collector);
        }
        if data.blocks.is_empty() {
            return self.out.push('\n');
        }
        if let Some(personality) = data.personality {
            self.out.push_str(" personality ");
            self.typed(personality);
        }
        self.attachments(data.symbol.metadata, " ");
        self.out.push_str(" {");
        self.body(&data.blocks);
        self.out.push_str("}\n");
    }

    fn body(&mut self, blocks: &[Block]) {
        let module = self.module;
        self.repeated_edges = Map::default();
        for &block in blocks {
            let op = module.op(module.terminator(block));
            if !matches!(op, Op::Jump(_)) && !matches!(op, Op::Branch { then, otherwise, .. } if then != otherwise) {
                op.for_each_successor(|to| *self.repeated_edges.entry((block, to)).or_default() += 1);
            }
        }
        let funclets = host::funclets(module, blocks);
        self.mark_allocas(blocks);
        for &block in blocks {
            self.funclet = funclets.get(&block).copied().unwrap_or(Funclet::Outside);
            self.out.push('\n');
            self.block_name(block);
            self.out.push_str(":\n");
            for &inst in &module[block].insts {
                if self.values[inst] == Label::Inline {
                    continue;
                }
                self.place = module[inst].place;
                self.out.push_str("  ");
                if module.ty(inst) != Type::VOID {
                    self.value(inst);
                    self.out.push_str(" = ");
                }
                self.instruction(block, inst);
                if let Some(unroll) = module[block].hints.unroll.filter(|_| module[inst].op.is_terminator()) {
                    self.loop_hint(unroll);
                }
                self.out.push('\n');
            }
        }
    }

    /// The readers keep neither keyword on an `alloca`, because each follows from the calls that take it.
    fn mark_allocas(&mut self, blocks: &[Block]) {
        let module = self.module;
        self.marked_allocas = Map::default();
        for &inst in blocks.iter().flat_map(|&block| &module[block].insts) {
            let (Op::Call(call) | Op::Host(Host { call: Some(call), .. })) = module[inst].op else { continue };
            for (&arg, attributes) in call.args.iter().zip(call.attributes.params) {
                let keyword = ["inalloca", "swifterror"].into_iter().find(|keyword| attributes.has(keyword));
                self.marked_allocas.extend(keyword.map(|keyword| (arg, keyword)));
            }
        }
    }

    fn label(&mut self, label: Label, name: Name<'_>) {
        match label {
            Label::Number(number) => self.number("", number),
            Label::Added(number) => put!(self, "{}{number}", self.prefix),
            Label::Named | Label::Inline if is_bare(name) => self.out.push_str(name.as_str()),
            Label::Named | Label::Inline => put!(self, "{}", identifier(name)),
        }
    }

    fn block_name(&mut self, block: Block) {
        self.label(self.blocks[block], self.block_names[block]);
    }
}
