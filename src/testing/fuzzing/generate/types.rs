//! The types of generated programs.

use std::fmt;

use super::Choices;

#[derive(Clone, PartialEq, Eq)]
pub enum Ty {
    Int(u32),
    /// Moved as data and never computed with, as devices differ on NaNs and subnormal numbers.
    Float(u32),
    /// With its address space.
    Pointer(u32),
    Vector(Box<Ty>, u32),
    Array(Box<Ty>, u32),
    Struct(Vec<Ty>),
}

pub const BOOL: Ty = Ty::Int(1);
pub const WORD: Ty = Ty::Int(32);

impl Ty {
    /// An integer, or a vector of them.
    pub fn number(choices: &mut Choices<'_>) -> Self {
        let scalar = Self::Int(choices.pick(&[32, 8, 16, 64, 1, 3, 24, 48, 32, 64, 65, 128]));
        // LLVM's own code generator fails on one wide lane.
        let lanes: &[u32] = if scalar.bits() > 64 { &[2] } else { &[4, 2, 3, 1, 5, 6, 8, 16] };
        if choices.one_in(3) { Self::Vector(scalar.into(), choices.pick(lanes)) } else { scalar }
    }

    /// A type of at most 64 bytes with no padding, so that any bytes are one of its values.
    pub fn for_memory(choices: &mut Choices<'_>) -> Self {
        let scalar =
            choices.pick(&[WORD, Self::Float(32), Self::Int(8), Self::Int(16), Self::Int(64), Self::Float(64)]);
        match choices.below(8) {
            0..4 => scalar,
            4 | 5 => Self::Vector(scalar.into(), choices.pick(&[4, 2, 3, 8, 5])),
            6 => Self::Int(choices.pick(&[24, 48, 128])),
            _ => Self::Struct(vec![scalar.clone(), Self::Array(scalar.into(), 3)]),
        }
    }

    pub fn scalar(&self) -> &Self {
        if let Self::Vector(element, _) = self { element } else { self }
    }

    /// `scalar` in as many lanes as this has.
    pub fn with(&self, scalar: Self) -> Self {
        if let Self::Vector(_, lanes) = self { Self::Vector(scalar.into(), *lanes) } else { scalar }
    }

    pub fn members(&self) -> Vec<Self> {
        match self {
            Self::Vector(element, count) | Self::Array(element, count) => vec![(**element).clone(); *count as usize],
            Self::Struct(fields) => fields.clone(),
            _ => Vec::new(),
        }
    }

    pub fn bits(&self) -> u32 {
        match self {
            Self::Int(bits) | Self::Float(bits) => *bits,
            Self::Pointer(_) => 64,
            _ => self.members().iter().map(Self::bits).sum(),
        }
    }

    pub fn bytes(&self) -> u32 {
        self.bits() / 8
    }

    pub fn is_integer(&self) -> bool {
        matches!(self.scalar(), Self::Int(_))
    }

    pub fn is_aggregate(&self) -> bool {
        matches!(self, Self::Array(..) | Self::Struct(_))
    }

    pub fn has_pointer(&self) -> bool {
        matches!(self, Self::Pointer(_)) || self.members().iter().any(Self::has_pointer)
    }

    /// As it stands in an intrinsic's name.
    pub fn mangled(&self) -> String {
        match self {
            Self::Vector(element, lanes) => format!("v{lanes}{}", element.mangled()),
            Self::Float(bits) => format!("f{bits}"),
            Self::Pointer(space) => format!("p{space}"),
            _ => self.to_string(),
        }
    }
}

impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(bits) => write!(f, "i{bits}"),
            Self::Float(bits) => f.write_str(if *bits == 32 { "float" } else { "double" }),
            Self::Pointer(0) => f.write_str("ptr"),
            Self::Pointer(space) => write!(f, "ptr addrspace({space})"),
            Self::Vector(element, lanes) => write!(f, "<{lanes} x {element}>"),
            Self::Array(element, length) => write!(f, "[{length} x {element}]"),
            Self::Struct(fields) => write!(f, "{{ {} }}", list(fields)),
        }
    }
}

/// A value, which displays as an operand with its type.
#[derive(Clone)]
pub struct Typed {
    pub ty: Ty,
    pub name: String,
}

impl Typed {
    pub fn new(ty: Ty, name: impl ToString) -> Self {
        Self { ty, name: name.to_string() }
    }

    /// The integer in every lane. It is cut to the width, and so must be small.
    pub fn int(ty: &Ty, number: i128) -> Self {
        let spare = 128u32.saturating_sub(ty.scalar().bits());
        let number = number << spare >> spare;
        let is_scalar = ty.scalar() == ty;
        Self::new(ty.clone(), if is_scalar { number.to_string() } else { format!("splat ({} {number})", ty.scalar()) })
    }
}

impl fmt::Display for Typed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.ty, self.name)
    }
}

pub fn list<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// The result of a call that has none.
pub const VOID: Ty = Ty::Struct(Vec::new());
