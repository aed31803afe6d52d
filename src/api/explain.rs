//! Finds what a path names, and asks the pipeline about it.

use super::typing::{as_written, locate};
use crate::config::options::Options;
use crate::config::question::{Question, Subject};
use crate::diagnostic::{Code, Diagnostic, Error, Fault, Result, Severity, nearest};
use crate::ir::print::{self, Printer};
use crate::ir::{Module, Name};
use crate::pipeline;

/// Explains the type of one pointer, in notes that read like a compiler's diagnostics.
///
/// `path` is `["@function", "%value"]`, `["@function"]` for its result, `["@global"]`, or
/// `["%struct", "2"]` for a field. With [`Options::target`] the notes are about that translation, and
/// without it about [`crate::typed_llvm`].
///
/// ```
/// let input = b"define float @first(ptr %p) {\n  %x = load float, ptr %p\n  ret float %x\n}";
/// let notes = pointee::explain(input, &pointee::Options::default(), &["@first", "%p"])?;
/// assert_eq!(notes[0].message, "`%p` has type `float*`");
/// assert!(notes[0].labels.iter().any(|label| label.message.contains("load-result")));
/// # Ok::<(), pointee::Error>(())
/// ```
///
/// # Errors
///
/// Invalid input is refused, and so is a path that leads to no pointer.
pub fn explain(input: &[u8], options: &Options, path: &[&str]) -> Result<Vec<Diagnostic>, Error> {
    as_written(input, options, |mut module| {
        let subject = find(&module, path)?;
        let question = Question::new(&module, subject, title(subject, path));
        let is_pointer = subject.is_pointer(&module);
        let outcome = pipeline::watch(&mut module, options, None, Some(&question));
        if !question.is_answered.get() {
            outcome?;
        }
        let mut notes = question.notes.take();
        if notes.is_empty() && is_pointer && options.target.is_some() {
            let gone = question.note("is gone once the module is lowered");
            notes.push(gone.help("without `--target`, the module is explained as it is written"));
        }
        if notes.is_empty() {
            let message = format!("{} has no pointer type, and is not split", question.title);
            let fault = Fault::new(Code::NotFound, message).at(question.place);
            return Err(fault.help("`--emit types` lists the module's pointers"));
        }
        Ok(locate(input, options, &notes, Severity::Note))
    })
}

fn find(module: &Module<'_>, path: &[&str]) -> Result<Subject> {
    let missing = |message: String| Fault::new(Code::NotFound, message);
    let spelled = |value, name: &str| Printer::new(module).value(value).to_string() == name;
    let [first, second] = [0, 1].map(|at| Name(path.get(at).map_or(&[], |name| name.as_bytes())));
    let function = module.live_functions().into_iter().find(|&it| spelled(module[it].address, first.as_str()));
    let subject = match (path, function) {
        ([_], Some(function)) => Some(Subject::Result(function)),
        ([name], None) => {
            let mut globals = module.live_globals().into_iter().map(|global| module[global].address);
            globals.find(|&address| spelled(address, name)).map(Subject::Value)
        }
        ([_, name], Some(function)) => {
            let printer = Printer::like_input(module, Some(function));
            let values = module[function].params.iter().copied().chain(module.insts(function));
            let values = values.filter(|&value| printer.has_name(value));
            let named = Vec::from_iter(values.map(|value| (value, printer.value(value).to_string())));
            let Some(&(value, _)) = named.iter().find(|value| value.1 == *name) else {
                let pointers = named.into_iter().filter(|value| module.types.has_pointer(module.ty(value.0)));
                return Err(suggest(
                    missing(format!("`{first}` has no value `{second}`")),
                    name,
                    pointers.map(|it| it.1),
                ));
            };
            Some(Subject::Value(value))
        }
        ([name, position], None) if name.starts_with('%') => {
            let owner = module.types.all().find(|&ty| print::ty(&module.types, ty) == *name);
            let fields = owner.map(|owner| module.types.fields_of(owner));
            let field = fields.map(|fields| position.parse().ok().and_then(|position: usize| fields.get(position)));
            field
                .map(|field| field.ok_or_else(|| missing(format!("`{first}` has no field `{second}`"))))
                .transpose()?
                .map(|&it| Subject::Field(it))
        }
        _ => None,
    };
    subject.ok_or_else(|| {
        let functions = module.live_functions().into_iter().map(|function| module[function].address);
        let symbols = functions.chain(module.live_globals().into_iter().map(|global| module[global].address));
        let structs = module.types.all().filter(|&ty| !module.types.fields_of(ty).is_empty());
        let names = symbols.map(|symbol| Printer::new(module).value(symbol).to_string());
        let names = names.chain(structs.map(|ty| print::ty(&module.types, ty)));
        suggest(missing(format!("the module has no `{first}`")), first.as_str(), names)
    })
}

fn suggest(fault: Fault, name: &str, known: impl Iterator<Item = String>) -> Fault {
    match nearest(name, known).filter(|nearest| nearest != name) {
        Some(nearest) => fault.help(format!("the nearest is `{nearest}`")),
        None => fault,
    }
}

fn title(subject: Subject, path: &[&str]) -> String {
    let [first, last] = [path[0], path[path.len() - 1]].map(|name| Name(name.as_bytes()));
    match subject {
        Subject::Value(_) => format!("`{last}`"),
        Subject::Result(_) => format!("the result of `{first}`"),
        Subject::Field(_) => format!("field {last} of `{first}`"),
    }
}
