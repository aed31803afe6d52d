//! Reads the name and the parameter types out of an Itanium-mangled symbol.
//!
//! IR types do not say whether an integer is signed, what a pointer points at, or which image a
//! pointer stands for. Only so much of a type is kept as answers these questions.

use smallvec::SmallVec;

use super::{Float, Function, Module, Name, Space, Type, Types};

/// Types in real symbols nest a few levels deep. Reading stops at one that nests deeper than this.
const NESTING: u32 = 32;

#[derive(Clone, Debug, Default)]
pub struct Mangled<'a> {
    pub name: &'a str,
    /// The parameters ahead of the first that could not be read, or ahead of `...`.
    pub params: SmallVec<[Param<'a>; 4]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Param<'a> {
    /// What is left without pointers, lanes and qualifiers.
    pub base: Base<'a>,
    pub lanes: Option<u32>,
    /// How many pointers or references lead to the base.
    pub indirections: u32,
    /// The address spaces of the type itself, of its pointee, and of its pointee's pointee.
    spaces: [Space; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base<'a> {
    Void,
    Bool,
    Signed(u32),
    Unsigned(u32),
    Float(Float),
    /// A struct, an enum, or one of OpenCL's own types such as `ocl_image2d_ro`.
    Named(&'a str),
    /// A function, an array, or a template's argument that is no type.
    Other,
}

impl<'a> From<Base<'a>> for Param<'a> {
    fn from(base: Base<'a>) -> Self {
        Self { base, lanes: None, indirections: 0, spaces: [Space::FUNCTION; 3] }
    }
}

impl Param<'_> {
    /// Whether the integers in or behind the parameter are unsigned.
    pub fn is_unsigned(self) -> bool {
        matches!(self.base, Base::Unsigned(_) | Base::Bool)
    }

    /// What a pointer to numbers or to pointers points at. `void` counts as `i8`.
    pub fn pointee(self, types: &mut Types<'_>) -> Option<Type> {
        let scalar = match (self.indirections, self.base) {
            (0, _) | (1, Base::Named(_) | Base::Other) => return None,
            (2.., _) => return Some(types.pointer(self.spaces[2])),
            (_, Base::Void | Base::Bool) => Type::I8,
            (_, Base::Signed(bits) | Base::Unsigned(bits)) => types.int(bits),
            (_, Base::Float(float)) => types.intern(crate::ir::TypeKind::Float(float)),
        };
        Some(self.lanes.map_or(scalar, |lanes| types.vector(scalar, lanes)))
    }
}

/// Takes apart the symbol of a function at global scope.
pub fn demangle(symbol: Name<'_>) -> Option<Mangled<'_>> {
    let mut reader = Reader { rest: symbol.as_str().strip_prefix("_Z")?, ..Reader::default() };
    reader.eat("L");
    let mut mangled = Mangled { name: reader.source_name()?, ..Mangled::default() };
    if reader.template_head().is_some() && reader.rest != "v" {
        mangled.params.extend(std::iter::from_fn(|| reader.ty(0)));
    }
    Some(mangled)
}

/// Each parameter of `function` that its mangled name gives a pointee, by position.
pub fn parameter_pointees(module: &mut Module<'_>, function: Function) -> Vec<(usize, Type)> {
    let data = &module[function];
    let hidden = usize::from(data.attributes.param(0).has("sret"));
    let params = data.params.get(hidden..).unwrap_or_default();
    // Where the counts differ, the calling convention has split or dropped a parameter.
    let Some(mangled) = demangle(data.symbol.name).filter(|mangled| mangled.params.len() == params.len()) else {
        return Vec::new();
    };
    let pointee = |(position, (param, &value)): (usize, (&Param<'_>, _))| {
        let pointee = module.types.is_pointer(module.ty(value)).then(|| param.pointee(&mut module.types))??;
        Some((hidden + position, pointee))
    };
    mangled.params.iter().zip(params).enumerate().filter_map(pointee).collect()
}

#[derive(Default)]
struct Reader<'a> {
    rest: &'a str,
    /// What `S_`, `S0_`… stand for.
    substitutions: SmallVec<[Param<'a>; 8]>,
    /// What `T_`, `T0_`… stand for.
    template_arguments: Vec<Param<'a>>,
}

impl<'a> Reader<'a> {
    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    /// The text up to `end`, which is passed over too.
    fn until(&mut self, end: char) -> Option<&'a str> {
        let (text, rest) = self.rest.split_once(end)?;
        self.rest = rest;
        Some(text)
    }

    fn source_name(&mut self) -> Option<&'a str> {
        let (length, rest) = self.rest.split_at(self.rest.bytes().take_while(u8::is_ascii_digit).count());
        let (name, rest) = rest.split_at_checked(length.parse().ok()?)?;
        self.rest = rest;
        Some(name)
    }

    /// The number in `S_`, `S0_`… or `T_`, `T0_`…, counted from 0.
    fn sequence(&mut self, radix: u32) -> Option<usize> {
        match self.until('_')? {
            "" => Some(0),
            digits => usize::from_str_radix(digits, radix).ok()?.checked_add(1),
        }
    }

    /// A function template's arguments and its result type, which come ahead of the parameters.
    fn template_head(&mut self) -> Option<()> {
        if self.eat("I") {
            self.substitutions.push(Base::Other.into());
            self.template_arguments = self.list(0)?;
            self.ty(0)?;
        }
        Some(())
    }

    /// Types or template arguments, up to `E`.
    fn list(&mut self, depth: u32) -> Option<Vec<Param<'a>>> {
        let mut items = Vec::new();
        while !self.eat("E") {
            items.push(self.ty(depth + 1)?);
        }
        Some(items)
    }

    fn ty(&mut self, depth: u32) -> Option<Param<'a>> {
        if depth > NESTING {
            return None;
        }
        if let Some(base) = self.fundamental() {
            return Some(base.into());
        }
        let ty = if self.eat("P") || self.eat("R") || self.eat("O") {
            let to = self.ty(depth + 1)?;
            Param { indirections: to.indirections + 1, spaces: [Space::FUNCTION, to.spaces[0], to.spaces[1]], ..to }
        } else if self.eat("Dv") {
            let lanes = self.until('_')?.parse().ok().filter(|lanes| (1..=1 << 16).contains(lanes))?;
            Param { lanes: Some(lanes), ..self.ty(depth + 1)? }
        } else if self.eat("U7_Atomic") || self.eat("U13block_pointer") {
            self.ty(depth + 1)?
        } else if self.rest.starts_with(['U', 'r', 'V', 'K']) {
            self.qualified(depth)?
        } else if self.eat("F") {
            self.list(depth).map(|_| Base::Other.into())?
        } else if self.eat("A") {
            self.until('_')?;
            self.ty(depth + 1).map(|_| Base::Other.into())?
        } else if self.eat("L") {
            self.ty(depth + 1)?;
            return self.until('E').map(|_| Base::Other.into());
        } else if self.eat("T") {
            let position = self.sequence(10)?;
            *self.template_arguments.get(position)?
        } else {
            return self.named(depth);
        };
        self.substitutions.push(ty);
        Some(ty)
    }

    fn fundamental(&mut self) -> Option<Base<'a>> {
        let (length, base) = match self.rest.as_bytes() {
            [b'v', ..] => (1, Base::Void),
            [b'b', ..] => (1, Base::Bool),
            [b'c' | b'a', ..] => (1, Base::Signed(8)),
            [b'h', ..] => (1, Base::Unsigned(8)),
            [b's', ..] => (1, Base::Signed(16)),
            [b't', ..] => (1, Base::Unsigned(16)),
            [b'i', ..] => (1, Base::Signed(32)),
            [b'j', ..] => (1, Base::Unsigned(32)),
            [b'l' | b'x', ..] => (1, Base::Signed(64)),
            [b'm' | b'y', ..] => (1, Base::Unsigned(64)),
            [b'n', ..] => (1, Base::Signed(128)),
            [b'o', ..] => (1, Base::Unsigned(128)),
            [b'f', ..] => (1, Base::Float(Float::Single)),
            [b'd', ..] => (1, Base::Float(Float::Double)),
            [b'e' | b'g' | b'w', ..] => (1, Base::Other),
            [b'D', b'h', ..] => (2, Base::Float(Float::Half)),
            [b'D', b'F', b'1', b'6', b'_', ..] => (5, Base::Float(Float::Half)),
            [b'D', b'F', b'1', b'6', b'b', ..] => (5, Base::Float(Float::BFloat)),
            _ => return None,
        };
        self.rest = &self.rest[length..];
        Some(base)
    }

    /// All the qualifiers of a type together make one substitution.
    fn qualified(&mut self, depth: u32) -> Option<Param<'a>> {
        let mut space = Space::FUNCTION;
        while !self.rest.starts_with("U7_Atomic") && self.eat("U") {
            space = match self.source_name()? {
                "CLglobal" | "SYglobal" => Space::GLOBAL,
                "CLconstant" => Space::CONSTANT,
                "CLlocal" | "SYlocal" => Space::WORKGROUP,
                "CLgeneric" => Space::GENERIC,
                name => name.strip_prefix("AS").and_then(|number| number.parse().ok()).map_or(space, Space),
            };
        }
        self.rest = self.rest.trim_start_matches(['r', 'V', 'K']);
        let mut ty = self.ty(depth + 1)?;
        ty.spaces[0] = space;
        Some(ty)
    }

    /// A name, perhaps in namespaces and with template arguments. Each prefix is a substitution.
    fn named(&mut self, depth: u32) -> Option<Param<'a>> {
        let nested = self.eat("N");
        let mut ty = if !self.eat("St") && self.eat("S") {
            let position = self.sequence(36)?;
            *self.substitutions.get(position)?
        } else {
            self.name_part()?
        };
        loop {
            if self.eat("I") {
                self.list(depth)?;
                self.substitutions.push(ty);
            } else if !nested || self.eat("E") {
                return Some(ty);
            } else {
                ty = self.name_part()?;
            }
        }
    }

    fn name_part(&mut self) -> Option<Param<'a>> {
        let ty = Base::Named(self.source_name()?).into();
        self.substitutions.push(ty);
        Some(ty)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(symbol: &str, expected: &str) {
        let mangled = demangle(symbol.into()).unwrap();
        let show = |param: &Param<'_>| {
            let lanes = param.lanes.map_or(String::new(), |lanes| format!("x{lanes}"));
            let spaces = param.spaces[1..=param.indirections as usize].iter().rev();
            format!("{:?}{lanes}{}", param.base, spaces.map(|space| format!("*{}", space.0)).collect::<String>())
        };
        let params: Vec<_> = mangled.params.iter().map(show).collect();
        assert_eq!(format!("{} {}", mangled.name, params.join(" ")).trim_end(), expected);
    }

    #[test]
    fn reads_vectors_and_address_spaces() {
        check("_Z12get_work_dimv", "get_work_dim");
        check("_Z5fractDv2_DhPU3AS1S_", "fract Float(Half)x2 Float(Half)x2*1");
        check("_Z1fPU3AS3PU3AS1Kj", "f Unsigned(32)*1*3");
        check("_Z6printfPU3AS2cz", "printf Signed(8)*2");
    }

    #[test]
    fn numbers_substitutions_as_clang_does() {
        check(
            "_Z1fPU3AS4VU7_AtomicmPU3AS4m12memory_orderS4_S3_",
            r#"f Unsigned(64)*4 Unsigned(64)*4 Named("memory_order") Named("memory_order") Unsigned(64)*4"#,
        );
        check("_Z1fU13block_pointerFvvEDv4_hS1_", "f Other Unsigned(8)x4 Unsigned(8)x4");
        check("_Z1fN1a1b1cENS0_1dEPiS3_", r#"f Named("c") Named("d") Signed(32)*0 Signed(32)*0"#);
    }

    #[test]
    fn reads_templates() {
        check("_Z1fIDv4_aLi3EjET_T1_S0_", "f Unsigned(32) Signed(8)x4");
    }

    #[test]
    fn keeps_what_comes_ahead_of_damage() {
        check("_Z1fiS7_j", "f Signed(32)");
        check(&format!("_Z1fi{}i", "P".repeat(100_000)), "f Signed(32)");
        assert!(demangle("_Z99short".into()).is_none());
    }
}
