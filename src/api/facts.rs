//! The rows of the rules' relations.

use std::cell::RefCell;

use super::typing::as_written;
use crate::config::options::Options;
use crate::datalog::tables::{Table, Tables};
use crate::diagnostic::{Code, Error, Fault, nearest};
use crate::ir::Name;
use crate::pipeline;

/// Lists the rows of the rules' relations, as tables with a tab between columns and a line that names those.
///
/// A name in `relations` is that of a relation, of a program, or `program.relation`; none selects all.
/// With [`Options::target`] these are the relations of that translation, and without it those
/// behind [`crate::typed_llvm`]. Only the relations of the schema keep their meaning between versions.
/// If the translation is refused after the relations were solved, they are listed under a line that says so.
///
/// # Errors
///
/// Invalid input is refused, and so is a name that no relation has.
pub fn facts(input: &[u8], options: &Options, relations: &[String]) -> Result<String, Error> {
    let mut text = String::new();
    let mut is_first = true;
    for_each_table(input, options, relations, |table| {
        table.write_titled(std::mem::take(&mut is_first), &mut |more| text.push_str(more));
    })?;
    Ok(text)
}

/// As [`facts`], but hands each table to `visit`, so that a large module's rows need never be in memory together.
///
/// ```
/// let input = b"define void @clear(ptr %p) {\n  store i16 0, ptr %p\n  ret void\n}";
/// let mut rows = String::new();
/// let store = ["schema.store".into()];
/// pointee::for_each_table(input, &pointee::Options::default(), &store, |table| table.write(&mut |text| rows += text))?;
/// assert_eq!(rows, "@clear:#0\t@clear:%p\ti16\n");
/// # Ok::<(), pointee::Error>(())
/// ```
///
/// # Errors
///
/// As for [`facts`]. Where users' rules reject the module, its tables have been visited.
pub fn for_each_table(
    input: &[u8],
    options: &Options,
    relations: &[String],
    visit: impl FnMut(&Table<'_>),
) -> Result<(), Error> {
    let visit = RefCell::new(visit);
    let visit = |table: &Table<'_>| visit.borrow_mut()(table);
    as_written(input, options, |mut module| {
        // A translation may run a program again, and a misspelt name shows only at the end.
        let is_streamed = options.target.is_none() && relations.is_empty();
        let tables = Tables::new(relations, is_streamed.then_some(&visit));
        let outcome = pipeline::watch(&mut module, options, Some(&tables), None);
        let unknown = tables.unknown_name();
        match (outcome, unknown) {
            (Err(fault), None) if !is_streamed && !tables.is_empty() => {
                tables.finish(Some(fault.0.code.name()), &visit)
            }
            (Err(fault), _) => return Err(fault),
            (Ok(_), Some(name)) => {
                let message = format!("no relation that this input uses is called `{}`", Name(name.as_bytes()));
                let nearest = nearest(name, tables.known_names()).unwrap_or_default();
                return Err(Fault::new(Code::NotFound, message).help(format!("the nearest is `{nearest}`")));
            }
            (Ok(_), None) => tables.finish(None, &visit),
        }
        Ok(())
    })
}
