//! Type recovery as a product of its own: typed LLVM, and a C header.

use bumpalo::Bump;

use crate::config::options::Options;
use crate::diagnostic::{Diagnostic, Error, Fault, Locator, Result, Severity};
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

/// Writes the structs, globals and functions of a module as C declarations, with their recovered types.
///
/// ```
/// let input = b"define float @first(ptr %p) {\n  %x = load float, ptr %p\n  ret float %x\n}";
/// assert!(pointee::c_header(input, &pointee::Options::default())?.contains("float first(float *p);"));
/// # Ok::<(), pointee::Error>(())
/// ```
///
/// # Errors
///
/// Invalid input is refused, and so are hints that do not fit it.
pub fn c_header(input: &[u8], options: &Options) -> Result<String, Error> {
    as_written(input, options, |mut module| pipeline::c_header(&mut module, options))
}

/// What users' rules warn of in a module as it is written. A translation has its own [`crate::Translation::warnings`].
///
/// # Errors
///
/// Invalid input is refused, and so is what the rules reject.
pub fn rule_warnings(input: &[u8], options: &Options) -> Result<Vec<Diagnostic>, Error> {
    let options = Options { target: None, ..options.clone() };
    let warnings = as_written(input, &options, |mut module| pipeline::watch(&mut module, &options, None, None))?;
    Ok(locate(input, &options, &warnings, Severity::Warning))
}

pub(super) fn locate(input: &[u8], options: &Options, faults: &[Fault], severity: Severity) -> Vec<Diagnostic> {
    let arena = Bump::new();
    let module = if faults.is_empty() { None } else { read_whole(input, &arena, options).ok() };
    let locator = Locator::new(input, module.as_ref());
    faults.iter().map(|fault| locator.diagnostic(fault, severity)).collect()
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
    outcome.map_err(|fault| Error(locate(input, options, &fault.with_others(), Severity::Error)))
}

pub(super) fn read_whole<'a>(input: &'a [u8], arena: &'a Bump, options: &Options) -> Result<Module<'a>> {
    let mut module = read::read(input, arena, &options.limits)?;
    crate::transform::link::files(&mut module, options)?;
    Ok(module)
}
