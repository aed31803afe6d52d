//! What the tables of `--emit facts` call ids: the input's own names.
//!
//! A cell is a column's `Debug` form, in which each id then gives way to its name. So any program's relations can be
//! listed, whatever their columns.

use std::cell::RefCell;
use std::fmt::Write;

use cranelift_entity::SecondaryMap;

use crate::ir::print::{self, Printer};
use crate::ir::{Field, Function, Global, Map, Module, Type, Value};

/// The names of parameters and instructions, with their functions': `@f:%p`, or `@f:#3` for one without a result.
#[derive(Default)]
pub struct Names {
    /// Each value's function as a position in `owners`, and where its own part ends in `text`.
    spans: SecondaryMap<Value, (u32, u32, u32)>,
    owners: Vec<String>,
    text: String,
    types: RefCell<Map<Type, String>>,
    /// Ids that stand for text in which other ids may stand, by their prefix and then their number.
    aliases: Map<String, Vec<Box<str>>>,
}

/// Splits an id's `Debug` form, such as `var12`.
fn id(word: &str) -> Option<(&str, u32)> {
    let digits = word.bytes().position(|byte| !byte.is_ascii_lowercase())?;
    Some((&word[..digits], word[digits..].parse().ok()?)).filter(|id| !id.0.is_empty())
}

impl Names {
    /// Names the values of `module` as it is now.
    pub fn refresh(&mut self, module: &Module<'_>) {
        (self.spans, self.owners, self.text, self.types) = Default::default();
        for function in module.live_functions() {
            let printer = Printer::like_input(module, Some(function));
            self.owners.push(printer.value(module[function].address).to_string());
            let params = module[function].params.iter().map(|&param| (None, param));
            for (position, value) in params.chain(module.insts(function).enumerate().map(|(at, inst)| (Some(at), inst)))
            {
                let start = self.text.len() as u32;
                _ = match position.filter(|_| !printer.has_name(value)) {
                    Some(position) => write!(self.text, ":#{position}"),
                    None => write!(self.text, ":{}", printer.value(value)),
                };
                self.spans[value] = (self.owners.len() as u32 - 1, start, self.text.len() as u32);
            }
        }
    }

    pub fn alias(&mut self, word: &str, name: &str) {
        if let Some((prefix, number)) = id(word) {
            let names = self.aliases.entry(prefix.into()).or_default();
            names.resize(names.len().max(number as usize + 1), Box::default());
            names[number as usize] = name.into();
        }
    }

    pub fn forget(&mut self, prefix: &str) {
        self.aliases.remove(prefix);
    }

    /// Adds `cell` to `out` with each id outside quotes replaced. A cell that is all text loses its quotes.
    pub fn write(&self, module: &Module<'_>, cell: &str, out: &mut String) {
        if let Some(text) = cell.strip_prefix('"').and_then(|text| text.strip_suffix('"')) {
            return out.push_str(text);
        }
        let mut is_quoted = false;
        let mut rest = cell;
        while !rest.is_empty() {
            let (word, after) =
                rest.split_at(rest.bytes().position(|byte| !byte.is_ascii_alphanumeric()).unwrap_or(rest.len()));
            if is_quoted || id(word).and_then(|id| self.write_id(module, id, out)).is_none() {
                out.push_str(word);
            }
            let mut after = after.chars();
            let end = after.next();
            out.extend(end);
            is_quoted ^= end == Some('"');
            rest = after.as_str();
        }
    }

    fn write_id(&self, module: &Module<'_>, (prefix, number): (&str, u32), out: &mut String) -> Option<()> {
        match prefix {
            "v" if number == u32::MAX => out.push('-'),
            "v" => self.write_value(module, Value::from_u32(number), out),
            "type" if (number as usize) < module.types.all().len() => {
                let ty = Type::from_u32(number);
                out.push_str(self.types.borrow_mut().entry(ty).or_insert_with(|| print::ty(&module.types, ty)));
            }
            "field" => {
                let field = Field::from_u32(number);
                let owner = print::ty(&module.types, module.types.fields.get(field)?.owner);
                _ = write!(out, "{owner}.{}", module.types.position(field));
            }
            "function" => self.write_value(module, module.functions.get(Function::from_u32(number))?.address, out),
            "global" => self.write_value(module, module.globals.get(Global::from_u32(number))?.address, out),
            _ => {
                let alias = self.aliases.get(prefix)?.get(number as usize).filter(|alias| !alias.is_empty())?;
                self.write(module, alias, out);
            }
        }
        Some(())
    }

    fn write_value(&self, module: &Module<'_>, value: Value, out: &mut String) {
        match self.spans[value] {
            (owner, start, end @ 1..) => {
                out.extend([&self.owners[owner as usize], &self.text[start as usize..end as usize]])
            }
            _ if module.values.is_valid(value) => _ = write!(out, "{}", Printer::new(module).value(value)),
            _ => _ = write!(out, "{value:?}"),
        }
    }
}
