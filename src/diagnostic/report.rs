//! Diagnostics as callers get them.

use std::fmt;
use std::ops::Range;

use serde::Serialize;

use super::{Code, Format};

/// Why a module was refused: one diagnostic or more.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(pub(crate) Vec<Diagnostic>);

impl Error {
    /// Each thing that is wrong with the module. The list is never empty.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n\n"))
    }
}

/// The same text as `Display`, because this is what `unwrap` and `main` print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// An error or a warning, in the input's own terms. No text in it has control characters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it stopped the translation.
    pub severity: Severity,
    /// Its kind.
    pub code: Code,
    /// What a user's rule calls its warning.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// What is wrong.
    pub message: String,
    /// The first is where the fault is. The rest tell how it came about.
    pub labels: Vec<Label>,
    /// The next step.
    pub help: String,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render("<input>", Format::Plain))
    }
}

/// How grave a diagnostic is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// There is no output.
    Error,
    /// There is an output, and it is correct.
    Warning,
    /// Nothing is wrong; it answers a question.
    Note,
}

/// One place in the input that a diagnostic is about.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Label {
    /// What there is to say about this place. It may be empty.
    pub message: String,
    /// The function that the place is in, as `@name`.
    pub function: Option<String>,
    /// The input's line, or the instruction as text if the input is binary.
    pub excerpt: Option<String>,
    /// The bytes of `excerpt` that are meant.
    #[serde(skip)]
    pub(super) marked: Range<usize>,
    /// Where the place is, if the input is text.
    pub position: Option<Position>,
    /// The offset at which a binary input could not be read.
    pub byte: Option<usize>,
    /// The source file that the input's debug information names.
    pub source_file: Option<String>,
    /// Where the place is in `source_file`.
    pub source_position: Option<Position>,
}

/// A place in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Position {
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1. Debug information has 0 where it does not know.
    pub column: usize,
}
