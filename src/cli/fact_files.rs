//! A folder with a file for each relation, in Soufflé's form: a row to a line, with tabs between its cells.

use std::collections::HashSet;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::files;
use super::messages::{Problem, quoted};
use crate::{Fact, Table};

/// The words of Soufflé's that a column is called here.
const KEYWORDS: [&str; 9] = ["count", "min", "max", "sum", "mean", "range", "match", "input", "output"];

/// The files that rows may come from, each with its relation and that one's number of cells. Soufflé writes `.csv`.
pub fn readable(folder: &Path) -> impl Iterator<Item = ((&'static str, usize), PathBuf)> {
    Fact::RELATIONS
        .into_iter()
        .flat_map(move |it| ["facts", "csv"].map(|kind| (it, folder.join(it.0).with_extension(kind))))
}

pub fn read(folder: &Path) -> Result<Vec<Fact>, Problem> {
    fs::read_dir(folder).map_err(|error| Problem::io("read", folder, &error))?;
    let files = Vec::from_iter(readable(folder).filter(|file| file.1.exists()));
    if files.is_empty() {
        let problem = Problem::new(format!("{} has no file of rows", quoted(folder)));
        return Err(problem.help("name each after its relation, as `vote.facts` or `vote.csv`"));
    }
    let mut facts = Vec::new();
    let mut rules = HashSet::<&'static str>::new();
    for ((relation, count), path) in files {
        let text = crate::cli::files::read_text(&path).map_err(|error| Problem::io("read", &path, &error))?;
        let lines = (1..).zip(text.trim_start_matches('\u{FEFF}').lines());
        for (number, line) in lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#')) {
            let mut fact = Fact::new(relation, line.split('\t'));
            fact.source = format!("line {number} of {}", quoted(&path));
            if relation != "rejected" && fact.cells.len() == count + 1 {
                // A rule's name lives as long as the process, and there are few.
                let rule = fact.cells.pop().unwrap_or_default();
                fact.rule = rules.get(&rule[..]).copied().unwrap_or_else(|| rule.leak());
                rules.insert(fact.rule);
            }
            facts.push(fact);
        }
    }
    Ok(facts)
}

pub struct Writer<'w> {
    folder: &'w Path,
    declarations: String,
    outcome: Result<(), Problem>,
}

impl<'w> Writer<'w> {
    pub fn new(folder: &'w Path) -> Self {
        Self { folder, declarations: String::new(), outcome: Ok(()) }
    }

    /// A relation of the schema goes by its own name, and any other by its program's too.
    pub fn add(&mut self, table: &Table<'_>) {
        let is_public = table.program == "schema";
        let name = if is_public { table.relation.into() } else { format!("{}_{}", table.program, table.relation) };
        let column = |(position, column): (usize, &&str)| {
            let suffix = if KEYWORDS.contains(column) { "_" } else { "" };
            format!("{column}{suffix}: {}", if table.is_numeric(position) { "number" } else { "symbol" })
        };
        let columns = Vec::from_iter(table.columns.iter().enumerate().map(column)).join(", ");
        let is_output = is_public && Fact::RELATIONS.iter().any(|relation| relation.0 == name);
        let direction = if is_output { "output" } else { "input" };
        _ = writeln!(self.declarations, ".decl {name}({columns})\n.{direction} {name}");
        self.write(&format!("{name}.facts"), &mut |out| {
            let mut outcome = Ok(());
            table.write(&mut |text| {
                outcome = std::mem::replace(&mut outcome, Ok(())).and_then(|()| out.write_all(text.as_bytes()))
            });
            outcome
        });
    }

    pub fn finish(mut self) -> Result<(), Problem> {
        let declarations = std::mem::take(&mut self.declarations);
        self.write("relations.dl", &mut |out| out.write_all(declarations.as_bytes()));
        self.outcome
    }

    fn write(&mut self, name: &str, fill: &mut dyn FnMut(&mut dyn io::Write) -> io::Result<()>) {
        let path = self.folder.join(name);
        if self.outcome.is_ok() {
            let written = fs::create_dir_all(self.folder).and_then(|()| files::write_with(&path, fill));
            self.outcome = written.map_err(|error| Problem::io("write", &path, &error));
        }
    }
}
