//! What `pointee/__init__.py` calls. Results cross as text and JSON, and all work is done without the interpreter's lock.

use pointee::{Diagnostic, Error, Fact, Format, LinkedFile, Options};
use pyo3::exceptions::{PyException, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(_native, Refused, PyException, "Its argument is each diagnostic, as JSON.");

/// The options of one call.
#[pyclass(frozen)]
struct Request(Options);

fn as_json(diagnostics: &[Diagnostic]) -> Vec<String> {
    diagnostics.iter().map(|diagnostic| diagnostic.render("<input>", Format::Json)).collect()
}

fn detached<T: Send>(python: Python<'_>, work: impl Send + FnOnce() -> Result<T, Error>) -> PyResult<T> {
    python.detach(work).map_err(|error| Refused::new_err((as_json(error.diagnostics()),)))
}

#[pymethods]
impl Request {
    #[new]
    fn new(flags: Vec<String>, hints: String, link: Vec<Vec<u8>>, facts: Vec<(String, Vec<String>)>) -> PyResult<Self> {
        let mut options = pointee::cli::options(&flags).map_err(PyValueError::new_err)?;
        options.hints = hints;
        options
            .link
            .extend(link.into_iter().enumerate().map(|(at, bytes)| LinkedFile::new(format!("link[{at}]"), bytes)));
        options.facts.extend(facts.into_iter().map(|(relation, cells)| Fact::new(&relation, cells)));
        Ok(Self(options))
    }

    /// The module, its reflection as JSON, and the warnings.
    fn translate(&self, python: Python<'_>, input: &[u8]) -> PyResult<(Vec<u8>, String, Vec<String>)> {
        detached(python, || {
            let translation = pointee::translate(input, &self.0)?;
            let reflection = serde_json::to_string(&translation.reflection()).expect("a reflection serializes");
            Ok((translation.to_bytes(), reflection, as_json(translation.warnings())))
        })
    }

    fn typed_llvm(&self, python: Python<'_>, input: &[u8]) -> PyResult<String> {
        detached(python, || pointee::typed_llvm(input, &self.0))
    }

    fn c_header(&self, python: Python<'_>, input: &[u8]) -> PyResult<String> {
        detached(python, || pointee::c_header(input, &self.0))
    }

    fn recover_types(&self, python: Python<'_>, input: &[u8]) -> PyResult<String> {
        let json = |pointers| serde_json::to_string(&pointers).expect("strings and numbers serialize");
        detached(python, || pointee::recover_types(input, &self.0).map(json))
    }

    fn explain(&self, python: Python<'_>, input: &[u8], path: Vec<String>) -> PyResult<Vec<String>> {
        let path = Vec::from_iter(path.iter().map(String::as_str));
        detached(python, || pointee::explain(input, &self.0, &path).map(|notes| as_json(&notes)))
    }

    fn facts(&self, python: Python<'_>, input: &[u8], relations: Vec<String>) -> PyResult<Vec<Listed>> {
        let mut tables = Vec::new();
        let add = |table: &pointee::Table<'_>| {
            let columns = table.columns.iter().enumerate().map(|(position, &name)| (name, table.is_numeric(position)));
            let mut rows = String::new();
            table.write(&mut |text| rows.push_str(text));
            tables.push((format!("{}.{}", table.program, table.relation), columns.collect(), rows));
        };
        detached(python, || pointee::for_each_table(input, &self.0, &relations, add))?;
        Ok(tables)
    }
}

/// A table's name, its columns with whether each is numeric, and its rows.
type Listed = (String, Vec<(&'static str, bool)>, String);

#[pymodule(name = "_native")]
fn native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Request>()?;
    module.add("Refused", module.py().get_type::<Refused>())?;
    module.add("CAST", pointee::extend::CAST)?;
    module.add("FIXED", pointee::extend::FIXED)?;
    module.add("HINT", pointee::extend::HINT)
}
