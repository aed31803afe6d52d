//! Turns the rows of relations into text, for `--emit facts`. A translation has no [`Tables`], and pays nothing.

use std::cell::RefCell;
use std::fmt::{Debug, Write};

use super::names::Names;
use super::program::{Program, Relation};
use crate::ir::Module;

/// Rows are handed on so many at a time. A table with fewer is sorted.
const BATCH: usize = 1 << 14;

/// Hands its argument the text of some rows.
type Writer<'t> = &'t dyn Fn(&mut dyn FnMut(&str));

/// The rows of one relation.
#[non_exhaustive]
pub struct Table<'t> {
    /// The rule program that has it, or `schema`.
    pub program: &'static str,
    /// Its name there.
    pub relation: &'static str,
    /// The name of each column.
    pub columns: &'static [&'static str],
    /// The name of the diagnostic with which the module is refused, after these rows.
    pub refusal: Option<&'static str>,
    types: &'static [&'static str],
    rows: Writer<'t>,
}

impl Table<'_> {
    /// Hands `out` the rows, some whole lines at a time, with a tab between cells.
    pub fn write(&self, out: &mut dyn FnMut(&str)) {
        (self.rows)(out);
    }

    /// Whether the cells of the column at `position` are integers.
    pub fn is_numeric(&self, position: usize) -> bool {
        matches!(self.types.get(position), Some(&("u8" | "u32" | "u64" | "i64" | "usize" | "Weight")))
    }

    /// The same under two lines that name it and its columns, as one of a list of tables.
    pub(crate) fn write_titled(&self, is_first: bool, out: &mut dyn FnMut(&str)) {
        match self.refusal {
            Some(code) if is_first => out(&format!("# The module is refused with `{code}`, after these rows.\n\n")),
            _ if !is_first => out("\n"),
            _ => {}
        }
        out(&format!("# {}.{}\n#{}\n", self.program, self.relation, self.columns.join("\t")));
        self.write(out);
    }
}

type Visit<'v> = &'v dyn Fn(&Table<'_>);

pub struct Tables<'v> {
    /// The relations to keep, as `relation`, `program` or `program.relation`. Empty keeps all.
    wanted: &'v [String],
    /// Who takes each table as soon as it is there. Otherwise it is kept.
    stream: Option<Visit<'v>>,
    kept: RefCell<Vec<(Heading, String)>>,
    seen: RefCell<Vec<(&'static str, &'static str)>>,
    names: RefCell<Names>,
}

#[derive(Clone, Copy, PartialEq)]
struct Heading {
    program: &'static str,
    relation: &'static str,
    columns: &'static [&'static str],
    types: &'static [&'static str],
}

impl Heading {
    fn table<'t>(self, refusal: Option<&'static str>, rows: Writer<'t>) -> Table<'t> {
        let Self { program, relation, columns, types } = self;
        Table { program, relation, columns, types, refusal, rows }
    }
}

fn answers(wanted: &str, (program, relation): (&str, &str)) -> bool {
    wanted == program || wanted == relation || wanted.split_once('.') == Some((program, relation))
}

impl<'v> Tables<'v> {
    pub fn new(wanted: &'v [String], stream: Option<Visit<'v>>) -> Self {
        Self { wanted, stream, kept: RefCell::default(), seen: RefCell::default(), names: RefCell::default() }
    }

    /// Takes the wanted relations of a program. Its last run replaces the earlier ones that are kept.
    #[cold]
    pub fn keep(&self, module: &Module<'_>, program: &dyn Program) {
        // A module that is streamed does not change.
        let mut has_names = self.stream.is_some() && !self.seen.borrow().is_empty();
        program.relations(&mut |Relation { program, name: relation, columns, types, rows }| {
            self.seen.borrow_mut().push((program, relation));
            if !self.wanted.is_empty() && !self.wanted.iter().any(|wanted| answers(wanted, (program, relation))) {
                return;
            }
            if !std::mem::replace(&mut has_names, true) {
                self.names.borrow_mut().refresh(module);
            }
            let heading = Heading { program, relation, columns, types };
            let write = |out: &mut dyn FnMut(&str)| self.write(module, rows, out);
            if let Some(visit) = self.stream {
                return visit(&heading.table(None, &write));
            }
            let mut text = String::new();
            write(&mut |more| text.push_str(more));
            let mut kept = self.kept.borrow_mut();
            kept.retain(|table| table.0 != heading);
            kept.push((heading, text));
        });
    }

    fn write(&self, module: &Module<'_>, rows: &dyn super::program::Rows, out: &mut dyn FnMut(&str)) {
        let names = self.names.borrow();
        let mut cell = String::new();
        let mut text = String::new();
        let mut count = 0;
        rows.for_each(&mut |cells| {
            for (position, value) in cells.iter().enumerate() {
                cell.clear();
                _ = write!(cell, "{value:?}");
                names.write(module, &cell, &mut text);
                text.push(if position + 1 == cells.len() { '\n' } else { '\t' });
            }
            count += 1;
            if count % BATCH == 0 {
                out(&text);
                text.clear();
            }
        });
        let mut lines = Vec::from_iter(text.split_inclusive('\n'));
        if count < BATCH {
            lines.sort_unstable();
        }
        out(&lines.concat());
    }

    /// Shows `id` as `name`, in which other ids may stand.
    pub fn alias(&self, id: impl Debug, name: String) {
        self.names.borrow_mut().alias(&format!("{id:?}"), &name);
    }

    pub fn change_names(&self, change: impl FnOnce(&mut Names)) {
        change(&mut self.names.borrow_mut());
    }

    pub fn is_empty(&self) -> bool {
        self.kept.borrow().is_empty()
    }

    /// A name that was asked for, and that no program has.
    pub fn unknown_name(&self) -> Option<&'v str> {
        let seen = self.seen.borrow();
        self.wanted.iter().map(String::as_str).find(|wanted| !seen.iter().any(|&name| answers(wanted, name)))
    }

    pub fn known_names(&self) -> impl Iterator<Item = String> {
        let spellings =
            |(program, relation): (&str, &str)| [relation.into(), program.into(), format!("{program}.{relation}")];
        self.seen.take().into_iter().flat_map(spellings)
    }

    /// Hands on the tables that were kept.
    pub fn finish(&self, refusal: Option<&'static str>, visit: Visit<'_>) {
        self.kept.take().into_iter().for_each(|(heading, text)| visit(&heading.table(refusal, &|out| out(&text))));
    }
}
