//! LLVM's attributes and metadata, kept in a general form for whichever stage understands them.

use super::{Name, Type, Value};

/// One attribute, under the name that LLVM's text form gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Attribute<'a> {
    pub name: Name<'a>,
    pub argument: Argument<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Argument<'a> {
    /// A bare keyword. Hints with arguments that no output repeats, as `range(..)`, are not read.
    None,
    /// `align 4`, `dereferenceable(16)`.
    Int(u64),
    /// `byval(%S)`, `sret(%S)`.
    Type(Type),
    /// `"key"="value"`; the text is empty for `"key"`.
    Text(Name<'a>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Attributes<'a>(pub &'a [Attribute<'a>]);

impl<'a> Attributes<'a> {
    pub fn get(self, name: &str) -> Option<Argument<'a>> {
        self.0.iter().find(|attribute| attribute.name == name).map(|attribute| attribute.argument)
    }

    pub fn has(self, name: &str) -> bool {
        self.get(name).is_some()
    }

    /// Whether a function asks to stay a call. At `-O0` clang says `noinline` of every function, beside `optnone`.
    pub fn forbid_inlining(self) -> bool {
        self.has("noinline") && !self.has("optnone")
    }

    pub fn int(self, name: &str) -> Option<u64> {
        if let Argument::Int(int) = self.get(name)? { Some(int) } else { None }
    }

    pub fn ty(self, name: &str) -> Option<Type> {
        if let Argument::Type(ty) = self.get(name)? { Some(ty) } else { None }
    }

    pub fn text(self, name: &str) -> Option<Name<'a>> {
        if let Argument::Text(text) = self.get(name)? { Some(text) } else { None }
    }
}

/// The attributes of a function or of one call.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct AttributeList<'a> {
    pub function: Attributes<'a>,
    pub result: Attributes<'a>,
    /// May be shorter than the parameter list.
    pub params: &'a [Attributes<'a>],
}

impl<'a> AttributeList<'a> {
    pub const EMPTY: &'static AttributeList<'static> =
        &AttributeList { function: Attributes(&[]), result: Attributes(&[]), params: &[] };

    pub fn param(&self, position: usize) -> Attributes<'a> {
        self.params.get(position).copied().unwrap_or_default()
    }
}

/// Metadata as a tree. A reference back to an enclosing node, and a debug node, read as `Null`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Meta<'a> {
    Null,
    Text(Name<'a>),
    /// A constant, a global or a function.
    Value(Value),
    List(&'a [Meta<'a>]),
}

impl<'a> Meta<'a> {
    /// A list's items; anything else has none.
    pub fn items(self) -> &'a [Meta<'a>] {
        if let Self::List(items) = self { items } else { &[] }
    }

    pub fn item(self, position: usize) -> Meta<'a> {
        self.items().get(position).copied().unwrap_or(Self::Null)
    }

    pub fn text(self) -> Option<Name<'a>> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn value(self) -> Option<Value> {
        if let Self::Value(value) = self { Some(value) } else { None }
    }
}

/// Metadata by name, without the `!`: a module's named nodes, or what is attached to a symbol.
#[derive(Clone, Copy, Debug, Default)]
pub struct Metadata<'a>(pub &'a [(Name<'a>, Meta<'a>)]);

impl<'a> Metadata<'a> {
    /// The node of that name, or `Null`.
    pub fn get(self, name: &str) -> Meta<'a> {
        self.0.iter().find(|entry| entry.0 == name).map_or(Meta::Null, |entry| entry.1)
    }
}
