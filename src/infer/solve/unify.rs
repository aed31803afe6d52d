//! Classes of pointers that flow into one another.
//!
//! No rule recurses over values: the closure is ena's job. A class's value is a variable that its
//! members hold, so joining two classes joins what they hold, level by level.

use cranelift_entity::EntityRef;
use ena::unify::{InPlaceUnificationTable, NoError, UnifyKey, UnifyValue};

use crate::datalog::var::Var;

#[derive(Clone, Copy, Debug)]
pub struct Held(Option<Var>);

impl UnifyValue for Held {
    type Error = NoError;

    fn unify_values(a: &Self, b: &Self) -> Result<Self, NoError> {
        Ok(Self(a.0.or(b.0)))
    }
}

/// Keeps ena out of the public interface of [`Var`].
#[derive(Clone, Copy, Debug, PartialEq)]
struct Node(Var);

impl UnifyKey for Node {
    type Value = Held;

    fn index(&self) -> u32 {
        self.0.as_u32()
    }

    fn from_index(index: u32) -> Self {
        Self(Var::from_u32(index))
    }

    /// Of two roots the older stays, so a new variable never becomes one.
    fn order_roots(a: Self, _: &Held, b: Self, _: &Held) -> Option<(Self, Self)> {
        Some(if a.0 < b.0 { (a, b) } else { (b, a) })
    }

    fn tag() -> &'static str {
        "Var"
    }
}

pub struct Classes(InPlaceUnificationTable<Node>);

impl Classes {
    pub fn new(variables: usize) -> Self {
        let mut classes = Self(InPlaceUnificationTable::new());
        classes.0.reserve(variables);
        for _ in 0..variables {
            classes.0.new_key(Held(None));
        }
        classes
    }

    /// A new variable in a class of its own.
    pub fn add(&mut self) -> Var {
        self.0.new_key(Held(None)).0
    }

    /// A new variable in the class of `member`, which keeps its root.
    pub fn add_beside(&mut self, member: Var) -> Var {
        let root = self.0.find(Node(member));
        let new = self.0.new_key(Held(None));
        self.0.union(root, new);
        new.0
    }

    pub fn root(&mut self, var: Var) -> Var {
        self.0.find(Node(var)).0
    }

    pub fn join(&mut self, mut a: Var, mut b: Var) {
        loop {
            let left = self.0.find(Node(a));
            let right = self.0.find(Node(b));
            if left == right {
                return;
            }
            let held = self.0.probe_value(left).0.zip(self.0.probe_value(right).0);
            self.0.union(left, right);
            let Some(inner) = held else { return };
            (a, b) = inner;
        }
    }

    pub fn hold(&mut self, pointer: Var, inner: Var) {
        match self.0.probe_value(Node(pointer)).0 {
            Some(known) => self.join(known, inner),
            None => self.0.union_value(Node(pointer), Held(Some(inner))),
        }
    }

    /// The root of each variable's class.
    pub fn roots(&mut self) -> Vec<Var> {
        (0..self.0.len()).map(|index| self.root(Var::new(index))).collect()
    }

    /// Each variable beside the root of its class.
    pub fn rows(&mut self) -> Vec<(Var, Var)> {
        (0..self.0.len()).map(Var::new).map(|var| (var, self.root(var))).collect()
    }
}
