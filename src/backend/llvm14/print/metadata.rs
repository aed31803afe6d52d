//! The metadata of the module and of its symbols, such as kernel argument information, and loop hints.
//!
//! Debug information is gone by now, and so is any node that mentions it.

use super::{Printer, put};
use crate::diagnostic::Code;
use crate::ir::{Map, Meta, Metadata, Place, Unroll};

/// The module flag behaviour `Min`, which LLVM 15 added, and the `Max` that its flags had before.
const MIN: u64 = 8;
const MAX: u64 = 7;

#[derive(Default)]
pub struct Nodes<'a> {
    /// By the address of a list, because nodes are shared: its number, or `None` if it is dropped.
    numbers: Map<(*const Meta<'a>, usize), Option<usize>>,
    lines: Vec<String>,
}

impl<'a> Printer<'_, 'a> {
    /// Recurses no deeper than metadata nests, which the readers limit.
    fn node(&mut self, node: Meta<'a>, is_flag: bool) -> Option<usize> {
        let Meta::List(items) = node else { return None };
        let key = (items.as_ptr(), items.len());
        if let Some(&known) = self.nodes.numbers.get(&key) {
            return known;
        }
        let parts = items.iter().enumerate().map(|(position, &item)| match item {
            Meta::Value(_) if is_flag && position == 0 && self.module.meta_int(item) == Some(MIN) => {
                Some(format!("i32 {MAX}"))
            }
            Meta::Value(value) if self.has_own_type(value) => {
                let start = self.out.len();
                self.typed(value);
                Some(self.out.split_off(start))
            }
            Meta::Text(text) => Some(format!("!{text:?}")),
            _ => self.node(item, false).map(|number| format!("!{number}")),
        });
        let text = parts.collect::<Option<Vec<_>>>().map(|parts| format!("!{{{}}}", parts.join(", ")));
        let number = text.map(|text| self.add_node(text));
        self.nodes.numbers.insert(key, number);
        number
    }

    /// Whether a constant can be written although the rewrite has not seen it.
    fn has_own_type(&self, value: crate::ir::Value) -> bool {
        use crate::ir::Op;
        match self.module.op(value) {
            Op::Function(function) => !self.module[function].symbol.removed,
            op => matches!(op, Op::Bits(_) | Op::Zero | Op::Undef | Op::Poison | Op::Data(_) | Op::Global(_)),
        }
    }

    fn add_node(&mut self, text: String) -> usize {
        self.nodes.lines.push(text);
        self.nodes.lines.len() - 1
    }

    pub(super) fn attachments(&mut self, metadata: Metadata<'a>, separator: &str) {
        for &(name, node) in metadata.0.iter().filter(|entry| is_repeated(entry.0.as_str())) {
            if let Some(number) = self.node(node, false) {
                put!(self, "{separator}!{name} !{number}");
            }
        }
    }

    pub(super) fn loop_hint(&mut self, unroll: Unroll) {
        let hint = match unroll {
            Unroll::Never => "!\"llvm.loop.unroll.disable\"".into(),
            Unroll::Always => "!\"llvm.loop.unroll.enable\"".into(),
            Unroll::Times(count) => format!("!\"llvm.loop.unroll.count\", i32 {count}"),
        };
        let number = self.add_node(format!("distinct !{{!{}, !{{{hint}}}}}", self.nodes.lines.len()));
        put!(self, ", !llvm.loop !{number}");
    }

    pub(super) fn named_metadata(&mut self) {
        // Its checks hang on operand bundles, which are gone.
        let flags = self.module.source.metadata.get("llvm.module.flags").items();
        if flags.iter().any(|flag| flag.item(1).text().is_some_and(|name| name == "kcfi")) {
            self.place = Place::NOWHERE;
            self.refuse(Code::UnknownConstruct, "the checks of `-fsanitize=kcfi`");
        }
        let mut named = String::new();
        for &(name, nodes) in self.module.source.metadata.0.iter().filter(|entry| is_repeated(entry.0.as_str())) {
            let numbers = nodes.items().iter().filter_map(|&node| self.node(node, name == "llvm.module.flags"));
            named += &format!(
                "!{name} = !{{{}}}\n",
                numbers.map(|number| format!("!{number}")).collect::<Vec<_>>().join(", ")
            );
        }
        if !named.is_empty() || !self.nodes.lines.is_empty() {
            put!(self, "\n{named}");
        }
        for (number, line) in self.nodes.lines.iter().enumerate() {
            put!(self, "!{number} = {line}\n");
        }
    }
}

fn is_repeated(name: &str) -> bool {
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte));
    is_plain
        && name.starts_with(|first: char| first.is_ascii_alphabetic())
        && !matches!(name, "dbg" | "llvm.dbg.cu" | "prof")
}
