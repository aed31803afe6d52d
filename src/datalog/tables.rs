//! Keeps the rows of relations as text, for `--emit facts`. A translation has no [`Tables`], and pays nothing.
//!
//! A cell is a column's `Debug` form, in which each id then gives way to the input's name for it.
//! So any program's relations can be kept, whatever their columns.

use std::cell::{LazyCell, RefCell};
use std::fmt::Debug;

use cranelift_entity::EntityRef;

use super::program::{Program, Relation};
use crate::ir::print::{self, Printer};
use crate::ir::{Field, Function, Global, Map, Module, Place, Type, Value};

#[derive(Default)]
pub struct Tables {
    /// The relations to keep, as `relation` or `program.relation`. Empty keeps all.
    wanted: Vec<String>,
    kept: RefCell<Vec<Table>>,
    aliases: RefCell<Map<String, String>>,
}

struct Table {
    /// As `program.relation`.
    name: String,
    columns: &'static [&'static str],
    /// A line for each row.
    lines: Vec<String>,
}

impl Tables {
    pub fn new(wanted: &[String]) -> Self {
        Self { wanted: wanted.to_vec(), ..Self::default() }
    }

    fn answers(wanted: &str, name: &str) -> bool {
        name == wanted || name.split('.').any(|part| part == wanted)
    }

    /// Keeps the wanted relations of a program. Its last run replaces the earlier ones.
    #[cold]
    pub fn keep(&self, module: &Module<'_>, program: &dyn Program) {
        let names = LazyCell::new(|| Names::new(module));
        program.relations(&mut |Relation { program, name, columns, rows }| {
            let name = format!("{program}.{name}");
            if !self.wanted.is_empty() && !self.wanted.iter().any(|wanted| Self::answers(wanted, &name)) {
                return;
            }
            let mut lines = Vec::new();
            rows.for_each(&mut |cells| {
                let cells = cells.iter().map(|cell| self.readable(module, &names, &format!("{cell:?}")));
                lines.push(Vec::from_iter(cells).join("\t") + "\n");
            });
            lines.sort_unstable();
            let mut kept = self.kept.borrow_mut();
            kept.retain(|table| table.name != name);
            kept.push(Table { name, columns, lines });
        });
    }

    /// Shows `id` as `name`, in which other ids may stand.
    pub fn alias(&self, id: impl Debug, name: String) {
        self.aliases.borrow_mut().insert(format!("{id:?}"), name);
    }

    /// Replaces each id outside quotes, and drops the quotes of a cell that is all text.
    fn readable(&self, module: &Module<'_>, names: &Names, cell: &str) -> String {
        if let Some(text) = cell.strip_prefix('"').and_then(|text| text.strip_suffix('"')) {
            return text.into();
        }
        let word = |word: &str| {
            let digits = word.find(|letter: char| letter.is_ascii_digit())?;
            let index: u32 = word[digits..].parse().ok()?;
            Some(match &word[..digits] {
                "v" if index == Place::NOWHERE.0.index() as u32 => "-".into(),
                "v" => names.value(module, Value::from_u32(index)),
                "type" => print::ty(&module.types, Type::from_u32(index)),
                "field" => field_name(module, Field::from_u32(index)),
                "function" => names.value(module, module.functions.get(Function::from_u32(index))?.address),
                "global" => names.value(module, module.globals.get(Global::from_u32(index))?.address),
                _ => return None,
            })
        };
        let mut is_quoted = false;
        let aliases = self.aliases.borrow();
        let pieces = cell.split_inclusive(|letter: char| !letter.is_alphanumeric()).map(|piece| {
            let (text, end) = piece.split_at(piece.trim_end_matches(|letter: char| !letter.is_alphanumeric()).len());
            let text = match aliases.get(text) {
                _ if is_quoted => text.into(),
                Some(alias) => self.readable(module, names, alias),
                None => word(text).unwrap_or_else(|| text.into()),
            };
            is_quoted ^= end == "\"";
            text + end
        });
        pieces.collect()
    }

    /// Each relation under its name and those of its columns, a row to a line with tabs between its cells. The error is a name that none has.
    pub fn finish(self) -> Result<String, String> {
        let kept = self.kept.into_inner();
        if let Some(unknown) =
            self.wanted.iter().find(|wanted| !kept.iter().any(|table| Self::answers(wanted, &table.name)))
        {
            return Err(unknown.clone());
        }
        let table = |Table { name, columns, lines }| format!("# {name}\n#{}\n{}", columns.join("\t"), lines.concat());
        Ok(kept.into_iter().map(table).collect::<Vec<_>>().join("\n"))
    }
}

fn field_name(module: &Module<'_>, field: Field) -> String {
    format!("{}.{}", print::ty(&module.types, module.types[field].owner), module.types.position(field))
}

/// The names of parameters and instructions, with their functions': `@f:%p`, or `@f:#3` for one without a result.
struct Names(Map<Value, String>);

impl Names {
    fn new(module: &Module<'_>) -> Self {
        let mut names = Map::default();
        for function in module.live_functions() {
            let printer = Printer::like_input(module, Some(function));
            let owner = printer.value(module[function].address).to_string();
            names.extend(
                module[function].params.iter().map(|&param| (param, format!("{owner}:{}", printer.value(param)))),
            );
            names.extend(module.insts(function).enumerate().map(|(position, inst)| match printer.has_name(inst) {
                true => (inst, format!("{owner}:{}", printer.value(inst))),
                false => (inst, format!("{owner}:#{position}")),
            }));
        }
        Self(names)
    }

    fn value(&self, module: &Module<'_>, value: Value) -> String {
        match self.0.get(&value) {
            Some(name) => name.clone(),
            None if module.values.is_valid(value) => Printer::new(module).value(value).to_string(),
            None => format!("{value:?}"),
        }
    }
}
