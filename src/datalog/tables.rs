//! Keeps the rows of relations as text, for `--emit facts`. A translation has no [`Tables`], and pays nothing.
//!
//! A cell is a column's `Debug` form, in which each id then gives way to the input's name for it.
//! So any program's relations can be kept, whatever their columns.

use std::cell::RefCell;
use std::fmt::Debug;

use cranelift_entity::{EntityRef, SecondaryMap};

use crate::infer::facts::{Facts, Var, Variables};
use crate::ir::print::{self, Printer};
use crate::ir::{Field, Function, Global, Map, Module, Place, Type, Value};

#[derive(Default)]
pub struct Tables {
    /// The relations to keep, as `relation` or `program.relation`. Empty keeps all.
    wanted: Vec<String>,
    kept: RefCell<Vec<(String, Vec<Vec<String>>)>>,
    variables: RefCell<SecondaryMap<Var, String>>,
    aliases: RefCell<Map<String, String>>,
}

/// Keeps these relations of a program. The last run of a program replaces the earlier ones.
macro_rules! record {
    ($tables:expr, $module:expr, $title:literal, $program:ident: $($relation:ident)*) => {
        if let Some(tables) = $tables {
            let mut namer = None;
            $(tables.keep($module, &mut namer, concat!($title, ".", stringify!($relation)), &mut $program.$relation.iter().map(crate::datalog::tables::Row::cells));)*
        }
    };
}
pub(crate) use record;

pub trait Row {
    fn cells(&self) -> Vec<String>;
}

macro_rules! rows {
    ($(($($column:ident)+))*) => {$(
        #[expect(non_snake_case)]
        impl<$($column: Debug),+> Row for ($($column,)+) {
            fn cells(&self) -> Vec<String> {
                let ($($column,)+) = self;
                vec![$(format!("{:?}", $column)),+]
            }
        }
    )*};
}
rows!((A) (A B) (A B C) (A B C D) (A B C D E) (A B C D E F) (A B C D E F G));

impl Tables {
    pub fn new(wanted: &[String]) -> Self {
        Self { wanted: wanted.to_vec(), ..Self::default() }
    }

    fn answers(wanted: &str, name: &str) -> bool {
        name == wanted || name.split('.').any(|part| part == wanted)
    }

    #[cold]
    pub fn keep(
        &self,
        module: &Module<'_>,
        names: &mut Option<Names>,
        name: &str,
        rows: &mut dyn Iterator<Item = Vec<String>>,
    ) {
        if !self.wanted.is_empty() && !self.wanted.iter().any(|wanted| Self::answers(wanted, name)) {
            return;
        }
        let names = names.get_or_insert_with(|| Names::new(module));
        let rows = rows.map(|cells| cells.iter().map(|cell| self.readable(module, names, cell)).collect()).collect();
        let mut kept = self.kept.borrow_mut();
        kept.retain(|table| table.0 != name);
        kept.push((name.into(), rows));
    }

    pub fn name_variables(tables: Option<&Self>, module: &Module<'_>, variables: &Variables, facts: &Facts<'_>) {
        let Some(tables) = tables else { return };
        let (names, mut named) = (Names::new(module), tables.variables.borrow_mut());
        variables.values().for_each(|(value, var)| named[var] = names.value(module, value));
        variables.fields().for_each(|(field, var)| named[var] = field_name(module, field));
        variables.results().for_each(|(it, var)| named[var] = names.value(module, module[it].address) + ":result");
        facts.pointer_object.iter().for_each(|&(site, _, var)| named[var] = format!("*{}", names.value(module, site)));
    }

    /// Shows `id` as `name`, which may be another id.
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
                "var" => Some(self.variables.borrow()[Var::from_u32(index)].clone()).filter(|name| !name.is_empty())?,
                "type" => print::ty(&module.types, Type::from_u32(index)),
                "field" => field_name(module, Field::from_u32(index)),
                "function" => names.value(module, module.functions.get(Function::from_u32(index))?.address),
                "global" => names.value(module, module.globals.get(Global::from_u32(index))?.address),
                _ => return None,
            })
        };
        let (mut is_quoted, aliases) = (false, self.aliases.borrow());
        let pieces = cell.split_inclusive(|letter: char| !letter.is_alphanumeric()).map(|piece| {
            let (text, end) = piece.split_at(piece.trim_end_matches(|letter: char| !letter.is_alphanumeric()).len());
            let text = aliases.get(text).filter(|_| !is_quoted).map_or(text, String::as_str);
            let text = if is_quoted { None } else { word(text) }.unwrap_or_else(|| text.into());
            is_quoted ^= end == "\"";
            text + end
        });
        pieces.collect()
    }

    /// Each relation under its name, a row to a line with tabs between its cells. The error is a name that none has.
    pub fn finish(self) -> Result<String, String> {
        let kept = self.kept.into_inner();
        if let Some(unknown) =
            self.wanted.iter().find(|wanted| !kept.iter().any(|table| Self::answers(wanted, &table.0)))
        {
            return Err(unknown.clone());
        }
        let table = |(name, rows): (String, Vec<Vec<String>>)| {
            let mut lines: Vec<String> = rows.into_iter().map(|cells| cells.join("\t") + "\n").collect();
            lines.sort_unstable();
            format!("# {name}\n{}", lines.concat())
        };
        Ok(kept.into_iter().map(table).collect::<Vec<_>>().join("\n"))
    }
}

fn field_name(module: &Module<'_>, field: Field) -> String {
    format!("{}.{}", print::ty(&module.types, module.types[field].owner), module.types.position(field))
}

/// The names of parameters and instructions, with their functions': `@f:%p`, or `@f:#3` for one without a result.
pub struct Names(Map<Value, String>);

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
