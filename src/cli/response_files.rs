//! `@file`, which stands for the arguments in that file, as it does for LLVM's tools.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::cli::messages::{Problem, quoted};

/// How deeply such files may name one another.
const DEEPEST: usize = 32;

#[derive(Default)]
pub struct Expanded {
    pub arguments: Vec<OsString>,
    /// The files that were read.
    pub files: Vec<PathBuf>,
}

pub fn expand(arguments: impl IntoIterator<Item = OsString>) -> Result<Expanded, Problem> {
    let mut expanded = Expanded::default();
    arguments.into_iter().try_for_each(|argument| expanded.add(argument, 0))?;
    Ok(expanded)
}

impl Expanded {
    fn add(&mut self, argument: OsString, depth: usize) -> Result<(), Problem> {
        // `explain` takes the `@name` of a function, so only its first argument can be a file.
        let may_be_file = !matches!(&self.arguments[..], [] | [_, _, _, ..])
            || self.arguments.get(1).is_some_and(|it| it != "explain");
        let path = argument.to_str().and_then(|text| text.strip_prefix('@')).filter(|_| may_be_file).map(Path::new);
        let Some(path) = path.filter(|path| path.exists()) else {
            self.arguments.push(argument);
            return Ok(());
        };
        if depth == DEEPEST {
            return Err(Problem::new(format!("the argument file {} leads back to itself", quoted(path))));
        }
        let text = crate::cli::files::read_text(path).map_err(|error| Problem::io("read", path, &error))?;
        self.files.push(path.into());
        split(text.trim_start_matches('\u{feff}')).into_iter().try_for_each(|word| self.add(word.into(), depth + 1))
    }
}

/// White space parts the arguments, unless it is in quotes of either kind or follows a backslash.
fn split(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut quote = None;
    let mut letters = text.chars();
    while let Some(letter) = letters.next() {
        match (letter, quote) {
            ('\\', _) => word.get_or_insert_default().push(letters.next().unwrap_or(letter)),
            _ if quote == Some(letter) => quote = None,
            ('"' | '\'', None) => {
                quote = Some(letter);
                word.get_or_insert_default();
            }
            (_, None) if letter.is_ascii_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(letter),
        }
    }
    words.extend(word);
    words
}
