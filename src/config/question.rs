//! What `explain` asks of a run, and the notes that answer it.

use std::cell::{Cell, RefCell};

use crate::diagnostic::{Code, Fault};
use crate::ir::{Field, Function, Module, Op, Place, Type, Value};

/// Past this many places of one kind, a note lists no more.
pub const MOST_LABELS: usize = 8;

#[derive(Clone, Copy)]
pub enum Subject {
    Value(Value),
    Result(Function),
    Field(Field),
}

impl Subject {
    pub fn ty(self, module: &Module<'_>) -> Type {
        match self {
            Self::Value(value) => module.ty(value),
            Self::Result(function) => module.types.signature(module[function].signature).0,
            Self::Field(field) => module.types[field].ty,
        }
    }

    pub fn is_pointer(self, module: &Module<'_>) -> bool {
        module.types.is_pointer(module.types.decay(self.ty(module)))
    }

    pub fn place(self, module: &Module<'_>) -> Place {
        match self {
            Self::Value(value) => Place(value),
            Self::Result(function) => Place(module[function].address),
            Self::Field(_) => Place::NOWHERE,
        }
    }
}

pub struct Question {
    pub subject: Subject,
    /// What a note calls the subject.
    pub title: String,
    pub place: Place,
    /// The subject's own type in the input, or that of the object whose address it is.
    pub content: Type,
    pub notes: RefCell<Vec<Fault>>,
    /// The last stage that has anything to say has run. A refusal after that takes nothing from the answer.
    pub is_answered: Cell<bool>,
}

impl Question {
    pub fn new(module: &Module<'_>, subject: Subject, title: String) -> Self {
        let place = subject.place(module);
        let content = match module.values.get(place.0).map(|data| data.op) {
            Some(Op::Alloca { ty, .. }) => ty,
            Some(Op::Global(global)) => module[global].content,
            _ => subject.ty(module),
        };
        Self { subject, title, place, content, notes: RefCell::default(), is_answered: Cell::default() }
    }

    /// A note that goes on from the subject's name.
    pub fn note(&self, predicate: &str) -> Fault {
        Fault::new(Code::Explanation, format!("{} {predicate}", self.title)).at(self.place)
    }

    pub fn add(&self, note: Fault) {
        self.notes.borrow_mut().push(note);
    }
}
