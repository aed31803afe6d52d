//! Lays a diagnostic out for people, in the manner of rustc, or for programs.

use annotate_snippets::{AnnotationKind, Element, Level, Origin, Renderer, Snippet};
use serde::Serialize;

use super::excerpt::inert;
use super::{Diagnostic, Label, Position, Severity};

/// How a diagnostic is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Text with the input's lines.
    Plain,
    /// The same with ANSI colours.
    Colored,
    /// One line of JSON: the diagnostic's fields, `file`, and the plain text as `rendered`.
    Json,
}

#[derive(Serialize)]
struct Json<'d> {
    file: &'d str,
    #[serde(flatten)]
    diagnostic: &'d Diagnostic,
    rendered: String,
}

impl Diagnostic {
    /// The diagnostic as text, without a final newline. `file` is what the input is called.
    pub fn render(&self, file: &str, format: Format) -> String {
        let file = &inert(file.as_bytes());
        match format {
            Format::Plain => self.lay_out(file, Renderer::plain()),
            Format::Colored => self.lay_out(file, Renderer::styled()),
            Format::Json => {
                let json = Json { file, diagnostic: self, rendered: self.lay_out(file, Renderer::plain()) };
                serde_json::to_string(&json).expect("strings and numbers serialize")
            }
        }
    }

    fn lay_out(&self, file: &str, renderer: Renderer) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let mut elements = self.lines(file);
        if elements.is_empty() {
            elements.push(Origin::path(file).into());
        }
        elements.extend(self.notes().into_iter().map(|note| Level::NOTE.message(note).into()));
        elements.push(Level::HELP.message(&self.help).into());
        renderer.render(&[level.primary_title(&self.message).id(self.code.name()).elements(elements)])
    }

    /// The lines of text input that have labels. Lines that follow one another share a snippet.
    fn lines<'d>(&'d self, file: &'d str) -> Vec<Element<'d>> {
        let placed = |label: &'d Label| Some((label.position?.line, label.excerpt.as_deref()?, label));
        let mut shown: Vec<_> = self.labels.iter().filter_map(placed).collect();
        let primary = shown.first().map(|first| first.2);
        shown.sort_by_key(|entry| entry.0);
        let runs = shown.chunk_by(|above, below| above.0 + 1 == below.0 || (above.0, above.1) == (below.0, below.1));
        let mut runs: Vec<_> = runs.collect();
        runs.sort_by_key(|run| run.iter().all(|entry| Some(entry.2) != primary));
        let snippet = |run: &[(usize, &str, &'d Label)]| {
            let (mut source, mut annotations) = (String::new(), Vec::new());
            for line in run.chunk_by(|left, right| left.0 == right.0) {
                for &(_, _, label) in line {
                    let kind = if Some(label) == primary { AnnotationKind::Primary } else { AnnotationKind::Context };
                    let span = source.len() + label.marked.start..source.len() + label.marked.end;
                    annotations.push(kind.span(span).label(Some(&label.message[..]).filter(|text| !text.is_empty())));
                }
                source.extend([line[0].1, "\n"]);
            }
            Snippet::source(source).path(file).line_start(run[0].0).annotations(annotations).into()
        };
        runs.into_iter().map(snippet).collect()
    }

    /// What the lines cannot show: the function, the source line, and all of a place in binary input.
    fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        for (index, label) in self.labels.iter().enumerate() {
            let mut parts = Vec::new();
            parts.extend(label.function.iter().map(|function| format!("in `{function}`")));
            parts.extend(label.byte.map(|byte| format!("at byte {byte}")));
            if let (Some(file), Some(Position { line, column })) = (&label.source_file, label.source_position) {
                parts.push(if column == 0 {
                    format!("at {file}:{line}")
                } else {
                    format!("at {file}:{line}:{column}")
                });
            }
            let mut note = parts.join(", ");
            if label.position.is_none() {
                let separator = if note.is_empty() || label.message.is_empty() { "" } else { ": " };
                note.extend([separator, &label.message]);
                if let Some(excerpt) = &label.excerpt {
                    note.extend([if note.is_empty() { "" } else { "\n  " }, excerpt]);
                }
            } else if index > 0 {
                continue;
            }
            notes.extend((!note.is_empty()).then_some(note));
        }
        notes
    }
}
