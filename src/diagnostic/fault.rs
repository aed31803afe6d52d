//! What a stage says when it cannot go on, before the input's own names and lines are looked up.

use super::Code;
use crate::ir::Builder;
use crate::ir::Place;

pub type Result<T, E = Fault> = std::result::Result<T, E>;

/// In a message or a label, stands for the name that the input gives the value at that place.
pub const SUBJECT: &str = "\u{1}";

/// Boxed, so that a `Result` stays small on the paths that succeed.
#[derive(Clone, Debug)]
pub struct Fault(pub Box<Details>);

#[derive(Clone, Debug)]
pub struct Details {
    pub code: Code,
    pub message: String,
    /// The first is where the fault is. The rest tell how it came about.
    pub labels: Vec<(At, String)>,
    pub help: Option<String>,
    /// What a user's rule calls its warning.
    pub name: Option<String>,
    /// Further faults that were found with this one.
    pub others: Vec<Fault>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum At {
    Place(Place),
    /// A range of bytes in text that could not be read.
    Text(usize, usize),
    /// A byte of a binary input that could not be read.
    Byte(usize),
}

impl From<Place> for At {
    fn from(place: Place) -> Self {
        Self::Place(place)
    }
}

impl Fault {
    /// Text from the input must come through [`crate::ir::Name`], which escapes it.
    #[cold]
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            code,
            message: message.into(),
            labels: Vec::new(),
            help: None,
            name: None,
            others: Vec::new(),
        }))
    }

    pub fn at(self, at: impl Into<At>) -> Self {
        self.label(at, "")
    }

    pub fn label(mut self, at: impl Into<At>, text: impl Into<String>) -> Self {
        self.0.labels.push((at.into(), text.into()));
        self
    }

    pub fn with_others(mut self) -> Vec<Self> {
        let others = std::mem::take(&mut self.0.others);
        [self].into_iter().chain(others).collect()
    }

    /// The next step, where there is a better one than the code's usual.
    pub fn help(mut self, text: impl Into<String>) -> Self {
        self.0.help = Some(text.into());
        self
    }
}

/// The one of `known` that a misspelt `name` most likely means.
pub fn nearest(name: &str, known: impl Iterator<Item = String>) -> Option<String> {
    let start = |text: &str| text.chars().take(128).flat_map(char::to_lowercase).collect::<String>();
    let name = start(name);
    known.min_by_key(|known| strsim::levenshtein(&start(known), &name))
}

/// Refuses the call at hand.
pub fn unsupported(b: &Builder<'_, '_>, message: impl Into<String>) -> Fault {
    Fault::new(Code::UnsupportedBuiltin, message).at(b.place)
}
