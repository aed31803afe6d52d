//! Type recovery as a product of its own: typed LLVM, and the rules' relations.

use bumpalo::Bump;

use crate::config::options::Options;
use crate::datalog::tables::Tables;
use crate::diagnostic::{Code, Error, Fault, Locator, Result, Severity};
use crate::ir::{self, Module};
use crate::pipeline;
use crate::read;

/// Writes a module of any triple as the same program with typed pointers, in the text of LLVM 14.
///
/// ```
/// let input = b"define float @first(ptr %p) {\n  %x = load float, ptr %p\n  ret float %x\n}";
/// let typed = pointee::typed_llvm(input, &pointee::Options::default())?;
/// assert!(typed.contains("define float @first(float* %p)"));
/// # Ok::<(), pointee::Error>(())
/// ```
///
/// # Errors
///
/// Input that is invalid, or that uses something which LLVM 14 cannot spell, is refused.
pub fn typed_llvm(input: &[u8], options: &Options) -> Result<String, Error> {
    as_written(input, options, |mut module| pipeline::typed_llvm(&mut module, options))
}

/// Lists the rows of the rules' relations, as tables with a tab between columns and a line that names those.
///
/// A name in `relations` is that of a relation, of a program, or `program.relation`; none selects all.
/// With [`Options::target`] these are the relations of that translation, and without it those
/// behind [`typed_llvm`]. Only the relations of the schema keep their meaning between versions.
/// If the translation is refused after the relations were solved, they are listed under a line that says so.
///
/// # Errors
///
/// Invalid input is refused, and so is a name that no relation has.
pub fn facts(input: &[u8], options: &Options, relations: &[String]) -> Result<String, Error> {
    as_written(input, options, |mut module| {
        let tables = Tables::new(relations);
        let outcome = pipeline::watch(&mut module, options, Some(&tables), None);
        let listed = tables.finish();
        if let Err(fault) = outcome {
            let heading = format!("# The module is refused with `{}`, after these rows.\n\n", fault.0.code.name());
            return listed.ok().filter(|rows| !rows.is_empty()).map(|rows| heading + &rows).ok_or(fault);
        }
        listed.map_err(|name| {
            let message = format!("no relation that this input uses is called `{}`", ir::Name(name.as_bytes()));
            Fault::new(Code::NotFound, message).help("`--emit facts` without `--relation` lists them all")
        })
    })
}

/// Reads all of the input, reached or not, and reports the fault of `work` in the input's terms.
pub(super) fn as_written<T>(
    input: &[u8],
    options: &Options,
    work: impl FnOnce(Module<'_>) -> Result<T>,
) -> Result<T, Error> {
    let arena = Bump::new();
    let outcome =
        read_whole(input, &arena, options).and_then(|module| ir::verify::input(&module).and_then(|()| work(module)));
    outcome.map_err(|fault| {
        let module = read_whole(input, &arena, options).ok();
        Error(vec![Locator::new(input, module.as_ref()).diagnostic(&fault, Severity::Error)])
    })
}

pub(super) fn read_whole<'a>(input: &'a [u8], arena: &'a Bump, options: &Options) -> Result<Module<'a>> {
    let mut module = read::read(input, arena, &options.limits)?;
    crate::transform::link::files(&mut module, options)?;
    Ok(module)
}
