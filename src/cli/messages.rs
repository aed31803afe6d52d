//! What the command says on standard error.

use std::io::{self, Write};
use std::path::Path;

use crate::{Diagnostic, Format, Timing};
use annotate_snippets::{Group, Level, Renderer};
use anstream::AutoStream;
use clap::{ColorChoice, ValueEnum};

use serde_json::json;

use crate::cli::files::STANDARD;
use crate::cli::{FAILED, SUCCEEDED};

/// A failure that is not about a module's content: wrong usage, or a file that cannot be read or written.
pub struct Problem {
    pub message: String,
    pub help: Option<&'static str>,
}

impl Problem {
    pub fn new(message: String) -> Self {
        Self { message, help: None }
    }

    pub fn help(self, help: &'static str) -> Self {
        Self { help: Some(help), ..self }
    }

    /// `action` is a verb, such as "read".
    pub fn io(action: &str, path: &Path, error: &io::Error) -> Self {
        Self::new(format!("cannot {action} {}: {error}", quoted(path)))
    }
}

/// A path in backticks, with its control characters escaped.
pub fn quoted(path: &Path) -> String {
    let escaped =
        |letter: char| if letter.is_control() { letter.escape_default().collect() } else { letter.to_string() };
    format!("`{}`", path.to_string_lossy().chars().map(escaped).collect::<String>())
}

#[derive(Clone, Copy, Default)]
pub struct Messages {
    format: MessageFormat,
    color: ColorChoice,
}

impl Messages {
    pub fn new(format: MessageFormat, color: ColorChoice) -> Self {
        Self { format, color }
    }

    pub fn are_for_people(self) -> bool {
        self.format == MessageFormat::Human
    }

    pub fn diagnostics(self, file: &str, diagnostics: &[Diagnostic]) -> String {
        let (format, end) = if self.are_for_people() { (Format::Colored, "\n\n") } else { (Format::Json, "\n") };
        diagnostics.iter().map(|diagnostic| diagnostic.render(file, format) + end).collect()
    }

    pub fn timings(self, file: &str, timings: &[Timing]) -> String {
        let microseconds = |timing: &Timing| timing.time.as_secs_f64() * 1e6;
        if timings.is_empty() {
            return String::new();
        }
        if !self.are_for_people() {
            let stage = |timing @ Timing { stage, values, module_bytes, rules, .. }: &Timing| {
                let time = microseconds(timing);
                json!({ "stage": stage, "microseconds": time, "values": values, "module_bytes": module_bytes, "rules": rules })
            };
            return format!("{}\n", json!({ "file": file, "timings": timings.iter().map(stage).collect::<Vec<_>>() }));
        }
        let mut table =
            format!("{}\n{:<32}{:>12}{:>12}{:>12}\n", quoted(Path::new(file)), "stage", "µs", "values", "module KiB");
        for timing @ Timing { stage, values, module_bytes, rules, .. } in timings {
            table += &format!("{stage:<32}{:>12.0}{values:>12}{:>12}\n", microseconds(timing), module_bytes / 1024);
            table.extend(rules.lines().map(|line| format!("    {line}\n")));
        }
        table + &format!("{:<32}{:>12.0}\n", "total", timings.iter().map(microseconds).sum::<f64>())
    }

    /// What clang has warned of.
    pub fn of_clang(self, said: &str) -> String {
        if self.are_for_people() || said.is_empty() { said.into() } else { self.warning(&Problem::new(said.into())) }
    }

    pub fn problem(self, problem: &Problem) -> String {
        self.render(Level::ERROR, "error", problem)
    }

    pub fn warning(self, problem: &Problem) -> String {
        self.render(Level::WARNING, "warning", problem)
    }

    fn render(self, level: Level<'_>, severity: &str, Problem { message, help }: &Problem) -> String {
        let group = Group::with_title(level.primary_title(message));
        let report = [group.elements(help.map(|help| Level::HELP.message(help)))];
        if self.are_for_people() {
            return Renderer::styled().render(&report) + "\n";
        }
        let rendered = Renderer::plain().render(&report);
        format!("{}\n", json!({ "severity": severity, "message": message, "help": help, "rendered": rendered }))
    }

    pub fn fail(self, problem: &Problem, status: u8) -> u8 {
        self.print(&self.problem(problem));
        status
    }

    /// The exit status after a write to standard output.
    pub fn printed(self, outcome: io::Result<()>) -> u8 {
        match outcome {
            Ok(()) => SUCCEEDED,
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => FAILED,
            Err(error) => self.fail(&Problem::io("write", Path::new(STANDARD), &error), FAILED),
        }
    }

    pub fn color_choice(self) -> anstream::ColorChoice {
        match self.color {
            ColorChoice::Auto => anstream::ColorChoice::Auto,
            ColorChoice::Always => anstream::ColorChoice::Always,
            ColorChoice::Never => anstream::ColorChoice::Never,
        }
    }

    /// Writes `text` in one piece, without its colours unless they are wanted.
    pub fn print(self, text: &str) {
        if text.is_empty() {
            return;
        }
        // With standard error closed, the exit status is all that is left to tell.
        AutoStream::new(io::stderr().lock(), self.color_choice()).write_all(text.as_bytes()).ok();
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum MessageFormat {
    #[default]
    Human,
    Json,
}
