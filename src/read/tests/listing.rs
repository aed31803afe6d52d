//! All that a reader puts in a module, as text that depends on no id.

use std::fmt::Write;

use bumpalo::Bump;

use crate::config::options::Limits;
use crate::ir::print::{self, Printer};
use crate::ir::{Argument, AttributeList, Declared, Function, Meta, Metadata, Module, Op, Symbol, Value, verify};
use crate::read::read;

/// Reads `input`, which must be valid, and lists it.
pub fn list(input: &[u8]) -> String {
    let arena = Bump::new();
    let module = read(input, &arena, &Limits::default()).unwrap_or_else(|fault| panic!("{fault:?}"));
    verify::input(&module).unwrap_or_else(|fault| panic!("{fault:?}"));
    Listing { module: &module, printer: Printer::like_input(&module, None), text: String::new() }.module()
}

struct Listing<'m, 'a> {
    module: &'m Module<'a>,
    printer: Printer<'m, 'a>,
    text: String,
}

impl<'a> Listing<'_, 'a> {
    fn module(mut self) -> String {
        let module = self.module;
        let source = &self.module.source;
        self.note("triple", source.triple);
        self.note("layout", source.data_layout);
        self.note("assembly", source.assembly);
        self.metadata(source.metadata);
        let mut declared: Vec<String> = source
            .declared
            .iter()
            .filter_map(|&(slot, pointee)| {
                let Declared::Field(field) = slot else { return None };
                let owner = print::ty(&module.types, module.types[field].owner);
                let position = module.types.position(field);
                Some(format!("{owner}.{position} -> {}", print::ty(&module.types, pointee)))
            })
            .collect();
        declared.sort();
        declared.into_iter().for_each(|line| self.line(line));
        for global in module.live_globals() {
            let data = &module[global];
            self.definition("", data.address);
            self.flag(data.thread_local, !data.thread_local.is_empty());
            self.attributes(&AttributeList { function: data.attributes, ..AttributeList::default() });
            self.flag("externally_initialized", data.externally_initialized);
            self.symbol(&data.symbol);
        }
        module.live_functions().into_iter().for_each(|function| self.function(function));
        self.text.trim_start().to_owned() + "\n"
    }

    fn function(&mut self, function: Function) {
        let module = self.module;
        let data = &self.module[function];
        self.printer = Printer::like_input(module, Some(function));
        self.definition("", data.address);
        self.symbol(&data.symbol);
        self.note(
            "convention",
            Some(data.convention.0).filter(|&number| number != 0).map_or(String::new(), |n| n.to_string()),
        );
        self.note(
            "personality",
            data.personality.map_or(String::new(), |routine| self.printer.value(routine).to_string()),
        );
        self.note("gc", data.collector);
        // LLVM gives intrinsics the attributes of its own version.
        if !data.symbol.name.0.starts_with(b"llvm.") {
            self.attributes(data.attributes);
        }
        for &(slot, pointee) in &module.source.declared {
            match slot {
                Declared::Result(owner) if owner == function => {
                    self.note("result ->", print::ty(&module.types, pointee))
                }
                Declared::Param(param) if data.params.contains(&param) => {
                    self.note(&format!("{} ->", self.printer.value(param)), print::ty(&module.types, pointee));
                }
                _ => {}
            }
        }
        for &block in &data.blocks {
            self.line(format!("{}:", module.block_names.get(&block).copied().unwrap_or_default()));
            self.note("unroll", module[block].hints.unroll.map_or(String::new(), |hint| format!("{hint:?}")));
            self.note("flatten", module[block].hints.flatten.map_or(String::new(), |hint| hint.to_string()));
            module[block].insts.iter().for_each(|&inst| self.instruction(inst));
        }
    }

    fn instruction(&mut self, inst: Value) {
        let module = self.module;
        let place = self.module[inst].place;
        self.definition("  ", inst);
        let call = match module.op(inst) {
            Op::Call(call) => Some(*call),
            Op::Host(host) => host.call,
            _ => None,
        };
        if let Some(call) = call {
            self.flag(call.tail, !call.tail.is_empty());
            self.flag(&format!("convention {}", call.convention.0), call.convention.0 != 0);
            self.attributes(call.attributes);
        }
        let line = module.source.lines[place.0];
        if line.line != 0 {
            self.note("at", format!("{}:{}:{}", module.source.files[line.file as usize], line.line, line.column));
        }
        for kind in ["tbaa", "tbaa.struct", "fpmath", "spirv.Decorations", "dx.precise", "dx.nonuniform"] {
            if let Some(&node) = module.source.attachments.get(&(place, kind)) {
                self.note(kind, self.meta(node));
            }
        }
    }

    fn symbol(&mut self, symbol: &Symbol<'a>) {
        self.flag(&format!("{:?}", symbol.linkage), symbol.linkage != Default::default());
        self.flag(symbol.visibility, !symbol.visibility.is_empty());
        self.flag(symbol.unnamed_addr, !symbol.unnamed_addr.is_empty());
        self.flag(symbol.dll_storage, !symbol.dll_storage.is_empty());
        self.flag("dso_local", symbol.dso_local);
        self.flag(&format!("align {}", symbol.align), symbol.align != 0);
        self.note("section", symbol.section);
        self.note("comdat", symbol.comdat.unwrap_or_default());
        let selection = symbol.comdat.and_then(|name| self.module.source.comdats.get(&name));
        self.note("selection", selection.filter(|&&selection| selection != "any").copied().unwrap_or_default());
        self.metadata(symbol.metadata);
    }

    fn attributes(&mut self, list: &AttributeList<'a>) {
        let slots = ["function".to_owned(), "result".to_owned()].into_iter().chain((0..).map(|n| format!("param {n}")));
        for (slot, attributes) in slots.zip([&list.function, &list.result].into_iter().chain(list.params)) {
            let mut words: Vec<String> = attributes
                .0
                .iter()
                .map(|attribute| match attribute.argument {
                    Argument::None => attribute.name.to_string(),
                    Argument::Int(int) => format!("{}({int})", attribute.name),
                    Argument::Type(ty) => format!("{}({})", attribute.name, print::ty(&self.module.types, ty)),
                    Argument::Text(text) => format!("{:?}={text:?}", attribute.name),
                })
                .collect();
            words.sort();
            self.note(&slot, words.join(" "));
        }
    }

    fn metadata(&mut self, metadata: Metadata<'a>) {
        let mut entries = metadata.0.to_vec();
        entries.sort_by_key(|entry| entry.0);
        entries.into_iter().for_each(|(name, node)| self.note(&format!("!{name}"), self.meta(node)));
    }

    fn meta(&self, node: Meta<'a>) -> String {
        match node {
            Meta::Null => "null".into(),
            Meta::Text(text) => format!("{text:?}"),
            Meta::Value(value) => self.printer.value(value).to_string(),
            Meta::List(items) => {
                format!("{{{}}}", items.iter().map(|&item| self.meta(item)).collect::<Vec<_>>().join(", "))
            }
        }
    }

    fn definition(&mut self, indent: &str, value: Value) {
        write!(self.text, "\n{indent}{}", self.printer.definition(value)).unwrap();
    }

    fn line(&mut self, line: String) {
        write!(self.text, "\n{line}").unwrap();
    }

    fn flag(&mut self, word: &str, is_set: bool) {
        if is_set {
            write!(self.text, " ; {word}").unwrap();
        }
    }

    fn note(&mut self, what: &str, text: impl ToString) {
        let text = text.to_string();
        self.flag(&format!("{what} {text}"), !text.is_empty());
    }
}
