//! Spells types as LLVM 14 does, each once.
//!
//! A literal struct may have come to point at itself, which only a named struct can. Such a one gets
//! a name, and so does one that lies too deep or is too long to spell out. An image or a sampler is
//! a pointer to an opaque struct, as SPIR-V's tools spelled it then.
//!
//! LLVM 18 began to align `i128` to 16 bytes on x86 and elsewhere, and clang 14 puts its own data layout in
//! place of a module's. There, an empty member ahead of each such field keeps the offsets as they were.

use super::identifier;
use crate::diagnostic::{Code, Fault};
use crate::ir::{Field, Handle, Map, Name, Set, Space, Struct, Type, TypeKind, Types, print};

const DEEPEST_LITERAL: u32 = 32;
const LONGEST_LITERAL: usize = 1 << 16;

/// Takes no room, and is aligned to 16 bytes.
pub const ALIGNER: &str = "[0 x <4 x i32>]";

pub struct Spellings<'m, 'a> {
    types: &'m Types<'a>,
    /// Empty until it is known.
    known: Vec<String>,
    /// The literal structs that are being spelled, each within the one before.
    open: Vec<Type>,
    /// The structs and handles that have names, in the order of their definitions.
    named: Vec<Type>,
    names: Set<Name<'a>>,
    made_up: u32,
    /// For the fields of structs with aligners: the position in the output, and whether an aligner is just ahead.
    moved: Map<Field, (u32, bool)>,
    pub(super) fault: Option<Fault>,
}

impl<'m, 'a> Spellings<'m, 'a> {
    pub fn new(types: &'m Types<'a>) -> Self {
        let open = Default::default();
        let named = Default::default();
        let names = Default::default();
        let mut spellings = Self {
            types,
            known: vec![String::new(); types.all().len()],
            open,
            named,
            names,
            made_up: 0,
            moved: Map::default(),
            fault: None,
        };
        let mut numbers = 0..;
        for ty in types.all() {
            if let TypeKind::Struct(Struct { name: Some(name), .. }) = types[ty] {
                let is_own = !name.is_empty() && spellings.names.insert(name);
                let name =
                    if is_own { identifier(name).to_string() } else { numbers.next().unwrap_or(0u32).to_string() };
                spellings.known[ty.as_u32() as usize] = format!("%{name}");
                spellings.named.push(ty);
            }
        }
        spellings
    }

    /// Puts aligners in, if LLVM 14 would lay the structs out otherwise for this triple.
    pub(super) fn keep_offsets(mut self, triple: Name<'_>) -> Self {
        let types = self.types;
        let always_did =
            ["aarch64", "arm64", "bpf", "nvptx", "riscv64"].iter().any(|it| triple.as_str().starts_with(it));
        if always_did || types.layout.int_align(128) != 16 {
            return self;
        }
        let is_wide = |&field: &Field| {
            let mut ty = types[field].ty;
            while let TypeKind::Array { element, .. } = types[ty] {
                ty = element;
            }
            matches!(types[ty], TypeKind::Int(65..))
        };
        for ty in types.all() {
            let TypeKind::Struct(Struct { fields, packed: false, name, .. }) = types[ty] else { continue };
            // The result of `cmpxchg` and of arithmetic with overflow must stay as it is.
            let is_result = name.is_none() && matches!(fields, &[_, flag] if types[flag].ty == Type::BOOL);
            if !is_result && fields.iter().any(is_wide) {
                let mut position = 0;
                for field in fields {
                    position += u32::from(is_wide(field));
                    self.moved.insert(*field, (position, is_wide(field)));
                    position += 1;
                }
            }
        }
        self
    }

    pub(super) fn position(&self, field: Field) -> u32 {
        self.moved.get(&field).map_or_else(|| self.types.position(field), |moved| moved.0)
    }

    pub(super) fn is_realigned(&self, field: Field) -> bool {
        self.moved.get(&field).is_some_and(|moved| moved.1)
    }

    #[inline]
    pub fn of(&mut self, ty: Type) -> &str {
        if self.known[ty.as_u32() as usize].is_empty() {
            self.spell(ty, 0);
        }
        &self.known[ty.as_u32() as usize]
    }

    /// Recurses no deeper than types nest, past the deepest literal struct.
    fn spell(&mut self, ty: Type, depth: u32) -> String {
        if self.known[ty.as_u32() as usize].is_empty() {
            let text = self.spell_anew(ty, depth + 1);
            // A literal struct may have got a name on the way.
            if self.known[ty.as_u32() as usize].is_empty() {
                self.known[ty.as_u32() as usize] = text;
            }
        }
        self.known[ty.as_u32() as usize].clone()
    }

    fn spell_anew(&mut self, ty: Type, depth: u32) -> String {
        match self.types[ty] {
            TypeKind::Pointer { space, pointee } => star(self.spell(pointee.unwrap_or(Type::I8), depth), space),
            TypeKind::Vector { element, lanes } => format!("<{lanes} x {}>", self.spell(element, depth)),
            TypeKind::ScalableVector { element, lanes } => {
                format!("<vscale x {lanes} x {}>", self.spell(element, depth))
            }
            TypeKind::Array { element, length } => format!("[{length} x {}]", self.spell(element, depth)),
            TypeKind::Function { result, params, variadic } => {
                let mut params: Vec<String> = params.iter().map(|&param| self.spell(param, depth)).collect();
                params.extend(variadic.then(|| "...".into()));
                format!("{} ({})", self.spell(result, depth), params.join(", "))
            }
            TypeKind::Struct(body)
                if body.fields.is_empty() || depth <= DEEPEST_LITERAL && !self.open.contains(&ty) =>
            {
                self.open.push(ty);
                let text = self.body(body, depth);
                self.open.pop();
                let needs_name = text.len() > LONGEST_LITERAL && self.known[ty.as_u32() as usize].is_empty();
                if needs_name { self.make_up_name(ty, "literal") } else { text }
            }
            TypeKind::Struct(_) => self.make_up_name(ty, "literal"),
            TypeKind::Target { name, types, ints } => {
                let Some(handle) = self.types.handle(ty) else {
                    let fault =
                        Fault::new(Code::UnsupportedType, format!("LLVM 14 lacks the type `target(\"{name}\")`"));
                    self.fault.get_or_insert(fault);
                    return print::ty(self.types, ty);
                };
                let sampled = types.iter().map(|&ty| print::ty(self.types, ty).replace("i32", "int"));
                let suffix: String =
                    sampled.chain(ints.iter().map(u32::to_string)).map(|part| format!("_{part}")).collect();
                let stem = format!("{name}{}{suffix}", if suffix.is_empty() { "" } else { "." });
                let space = match handle {
                    Handle::Sampler => Space::CONSTANT,
                    Handle::Image(_) | Handle::SampledImage(_) | Handle::Pipe(_) | Handle::PipeStorage => Space::GLOBAL,
                    _ => Space::FUNCTION,
                };
                star(self.make_up_name(ty, &stem), space)
            }
            _ => print::ty(self.types, ty),
        }
    }

    fn make_up_name(&mut self, ty: Type, stem: &str) -> String {
        self.named.push(ty);
        let is_handle = !matches!(self.types[ty], TypeKind::Struct(_));
        let mut name = stem.to_owned();
        while !is_handle && name == stem || self.names.contains(&Name(name.as_bytes())) {
            self.made_up += 1;
            name = format!("{stem}.{}", self.made_up);
        }
        format!("%{}", identifier(Name(name.as_bytes())))
    }

    fn body(&mut self, body: Struct<'_>, depth: u32) -> String {
        let mut fields = Vec::new();
        for &field in body.fields {
            fields.extend(self.is_realigned(field).then(|| ALIGNER.to_owned()));
            fields.push(self.spell(self.types[field].ty, depth));
        }
        let (open, close) = if body.packed { ("<", ">") } else { ("", "") };
        if fields.is_empty() {
            format!("{open}{{}}{close}")
        } else {
            format!("{open}{{ {} }}{close}", fields.join(", "))
        }
    }

    /// A line for each struct that has a name.
    pub(super) fn definitions(&mut self) -> String {
        let mut text = String::new();
        let mut done = 0;
        while let Some(&ty) = self.named.get(done) {
            done += 1;
            let name = self.of(ty).to_owned();
            text += &match self.types[ty] {
                TypeKind::Struct(body) if !body.opaque => format!("{name} = type {}\n", self.body(body, 0)),
                TypeKind::Struct(_) => format!("{name} = type opaque\n"),
                _ => format!("{} = type opaque\n", name.split([' ', '*']).next().unwrap_or_default()),
            };
        }
        if text.is_empty() { text } else { text + "\n" }
    }
}

fn star(pointee: String, space: Space) -> String {
    if space == Space::FUNCTION { pointee + "*" } else { format!("{pointee} addrspace({})*", space.0) }
}
