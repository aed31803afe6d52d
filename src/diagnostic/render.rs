//! Lays a diagnostic out for people, in the manner of rustc, or for programs.

use annotate_snippets::{Annotation, AnnotationKind, Element, Level, Origin, Padding, Renderer, Snippet};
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
            Severity::Note => Level::NOTE,
        };
        let mut elements = self.lines(file);
        if elements.is_empty() {
            elements.extend([Origin::path(file).into(), Padding.into()]);
        }
        let noted = self.labels.iter().enumerate().filter(|(index, label)| *index == 0 || label.position.is_none());
        elements.extend(noted.filter_map(|(_, label)| label.note()).map(|note| Level::NOTE.message(note).into()));
        elements.push(Level::HELP.message(&self.help).into());
        renderer.render(&[level
            .primary_title(&self.message)
            .id(self.name.as_deref().unwrap_or(self.code.name()))
            .elements(elements)])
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
            let mut source = String::new();
            let mut annotations = Vec::new();
            for line in run.chunk_by(|left, right| left.0 == right.0) {
                annotations.extend(line.iter().map(|entry| entry.2.annotation(Some(entry.2) == primary, source.len())));
                source.extend([line[0].1, "\n"]);
            }
            Snippet::source(source).path(file).line_start(run[0].0).annotations(annotations).into()
        };
        runs.into_iter().map(snippet).collect()
    }
}

impl Label {
    fn annotation(&self, is_primary: bool, line_start: usize) -> Annotation<'_> {
        let kind = if is_primary { AnnotationKind::Primary } else { AnnotationKind::Context };
        let span = line_start + self.marked.start..line_start + self.marked.end;
        kind.span(span).label(Some(&self.message[..]).filter(|text| !text.is_empty()))
    }

    /// What a line of text cannot show: the function and the source line, and all of a place in binary input.
    fn note(&self) -> Option<String> {
        let mut parts = Vec::new();
        parts.extend(self.function.iter().map(|function| format!("in `{function}`")));
        parts.extend(self.byte.map(|byte| format!("at byte {byte}")));
        if let (Some(file), Some(Position { line, column })) = (&self.source_file, self.source_position) {
            parts.push(if column == 0 { format!("at {file}:{line}") } else { format!("at {file}:{line}:{column}") });
        }
        let mut note = parts.join(", ");
        if self.position.is_none() {
            for (separator, more) in [(": ", &self.message[..]), ("\n  ", self.excerpt.as_deref().unwrap_or_default())]
            {
                note.extend([if note.is_empty() || more.is_empty() { "" } else { separator }, more]);
            }
        }
        (!note.is_empty()).then_some(note)
    }
}
