//! Turns the types of debug information into [`Description`]s, when the whole module is read.
//!
//! A function's nodes are gone once its body ends, so each type is boiled down at once, and each struct
//! that it leads to is entered among the source's then too.

use super::ModuleBuilder;
use super::metadata::{Node, NodeId};
use crate::ir::{Core, Description, Name, Op, SourceMember, SourceStruct, SourceType, Space, Type, Value};

/// The most aliases, qualifiers and pointers that are followed from one type.
const LONGEST_CHAIN: usize = 32;

/// A node that describes a type or a member.
#[derive(Clone, Copy)]
pub struct TypeNode {
    pub tag: Tag,
    pub name: NodeId,
    /// The type that it is made from, or the list of a record's members or of a signature's types.
    pub inner: NodeId,
    pub bytes: u32,
    pub offset: u32,
}

/// DWARF's tags and encodings, as far as they differ here.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tag {
    Integer,
    Float,
    Pointer,
    Typedef,
    Qualifier,
    Array,
    Enum,
    Struct,
    Union,
    Member,
    Base,
    Signature,
    Other,
}

/// Each with DWARF's name and number for it.
const TAGS: [(&str, u64, Tag); 16] = [
    ("DW_TAG_inheritance", 0x1C, Tag::Base),
    ("DW_TAG_variant_part", 0x33, Tag::Union),
    ("DW_TAG_member", 0x0D, Tag::Member),
    ("DW_TAG_pointer_type", 0x0F, Tag::Pointer),
    ("DW_TAG_typedef", 0x16, Tag::Typedef),
    ("DW_TAG_const_type", 0x26, Tag::Qualifier),
    ("DW_TAG_structure_type", 0x13, Tag::Struct),
    ("DW_TAG_array_type", 0x01, Tag::Array),
    ("DW_TAG_class_type", 0x02, Tag::Struct),
    ("DW_TAG_enumeration_type", 0x04, Tag::Enum),
    ("DW_TAG_reference_type", 0x10, Tag::Pointer),
    ("DW_TAG_union_type", 0x17, Tag::Union),
    ("DW_TAG_volatile_type", 0x35, Tag::Qualifier),
    ("DW_TAG_restrict_type", 0x37, Tag::Qualifier),
    ("DW_TAG_rvalue_reference_type", 0x42, Tag::Pointer),
    ("DW_TAG_atomic_type", 0x47, Tag::Qualifier),
];

const ENCODINGS: [(&str, u64, Tag); 7] = [
    ("DW_ATE_boolean", 0x02, Tag::Integer),
    ("DW_ATE_float", 0x04, Tag::Float),
    ("DW_ATE_signed", 0x05, Tag::Integer),
    ("DW_ATE_signed_char", 0x06, Tag::Integer),
    ("DW_ATE_unsigned", 0x07, Tag::Integer),
    ("DW_ATE_unsigned_char", 0x08, Tag::Integer),
    ("DW_ATE_UTF", 0x10, Tag::Integer),
];

impl Tag {
    /// The tag or the encoding that text spells so.
    pub fn named(word: &[u8]) -> Self {
        TAGS.iter().chain(&ENCODINGS).find(|entry| entry.0.as_bytes() == word).map_or(Self::Other, |entry| entry.2)
    }

    pub fn numbered(tag: u64) -> Self {
        TAGS.iter().find(|entry| entry.1 == tag).map_or(Self::Other, |entry| entry.2)
    }

    pub fn encoded(encoding: u64) -> Self {
        ENCODINGS.iter().find(|entry| entry.1 == encoding).map_or(Self::Other, |entry| entry.2)
    }
}

impl TypeNode {
    /// From the fields that the formats share. Sizes and offsets are in bits.
    pub fn new(tag: Tag, name: NodeId, [base, list]: [NodeId; 2], [size, offset]: [u64; 2]) -> Self {
        let inner = if matches!(tag, Tag::Struct | Tag::Union | Tag::Signature) { list } else { base };
        // A static member has no size, and no offset either. A bit-field and a virtual base have no whole bytes.
        let is_static = tag == Tag::Member && size == 0 && offset == 0;
        let tag = if is_static || (size | offset) % 8 != 0 { Tag::Other } else { tag };
        let [bytes, offset] = [size, offset].map(|bits| u32::try_from(bits / 8).unwrap_or(u32::MAX));
        Self { tag, name, inner, bytes, offset }
    }
}

/// What a debug record or intrinsic says about its operand.
#[derive(Clone, Copy)]
pub struct VariableNote {
    pub variable: NodeId,
    pub expression: NodeId,
    /// The operand is the variable's address, and not its value.
    pub is_address: bool,
}

/// The positions of the structs whose members are still to be read, each with the list of those.
type Pending = Vec<(usize, NodeId)>;

impl<'a> ModuleBuilder<'a> {
    /// Notes the type of the function or the global at `address`, from its `!dbg` attachment.
    pub(super) fn describe_symbol(&mut self, address: Value, attached: NodeId) {
        match (self.nodes.get(attached), self.op(address)) {
            (Node::Scope { signature, .. }, Op::Function(function)) => {
                let Node::Type(TypeNode { tag: Tag::Signature, inner, .. }) = self.nodes.get(signature) else { return };
                let Node::List(mut parts) = self.nodes.get(inner) else { return };
                // A last part without a type stands for `...`.
                if let [_, .., NodeId::NULL] = parts {
                    parts = &parts[..parts.len() - 1];
                }
                if parts.len() <= self[function].params.len() + 1 {
                    let parts: Vec<_> = parts.iter().map(|&part| self.source_type(part)).collect();
                    let description = Description::Signature(function, self.module.arena.alloc_slice_copy(&parts));
                    self.source.descriptions.push(description);
                }
            }
            (Node::GlobalVariable { variable, expression }, Op::Global(_)) => {
                self.describe_variable(address, VariableNote { variable, expression, is_address: true });
            }
            _ => {}
        }
    }

    pub(super) fn describe_variable(&mut self, value: Value, note: VariableNote) {
        let (Node::Variable { ty, .. }, Node::EmptyExpression) =
            (self.nodes.get(note.variable), self.nodes.get(note.expression))
        else {
            return;
        };
        let ty = self.source_type(ty);
        if ty.stars > 0 || note.is_address && matches!(ty.core, Core::Struct(_)) {
            let describe = if note.is_address { Description::Variable } else { Description::Value };
            self.source.descriptions.push(describe(value, ty));
        }
    }

    /// Also reads the members of the structs that the type leads to, once for each.
    fn source_type(&mut self, id: NodeId) -> SourceType {
        let mut pending = Pending::new();
        let found = self.follow(id, Some(&mut pending));
        while let Some((position, list)) = pending.pop() {
            let Node::List(members) = self.nodes.get(list) else { continue };
            for &id in members {
                let Node::Type(node) = self.nodes.get(id) else { continue };
                let (ty, bytes) = match node.tag {
                    Tag::Member => (node.inner, Some(node.bytes.into())),
                    Tag::Base => (node.inner, None),
                    // The variants of Rust's enums.
                    Tag::Union if node.name == NodeId::NULL => (id, None),
                    _ => continue,
                };
                let ty = self.follow(ty, Some(&mut pending));
                let member = SourceMember { name: self.nodes.text(node.name), offset: node.offset.into(), bytes, ty };
                self.source.structs[position].members.push(member);
            }
        }
        found
    }

    /// Without `pending`, it stops at a struct and at a function.
    fn follow(&mut self, mut id: NodeId, pending: Option<&mut Pending>) -> SourceType {
        let mut stars = 0;
        let mut alias = Name::default();
        for _ in 0..LONGEST_CHAIN {
            let plain = move |ty| SourceType { stars, core: Core::Plain(ty) };
            let node = match self.nodes.get(id) {
                _ if id == NodeId::NULL => return plain(Type::VOID),
                Node::Type(node) => node,
                _ => break,
            };
            match (node.tag, node.bytes) {
                (Tag::Integer | Tag::Enum, 1) => return plain(Type::I8),
                (Tag::Integer | Tag::Enum, 2) => return plain(Type::I16),
                (Tag::Integer | Tag::Enum, 4) => return plain(Type::I32),
                (Tag::Integer | Tag::Enum, 8) => return plain(Type::I64),
                (Tag::Float, 4) => return plain(Type::F32),
                (Tag::Float, 8) => return plain(Type::F64),
                (Tag::Signature, _) if pending.is_some() => {
                    return SourceType {
                        stars,
                        core: self.described_function(node.inner).map_or(Core::Other, Core::Plain),
                    };
                }
                (Tag::Struct | Tag::Union, bytes) => {
                    let Some(pending) = pending else { break };
                    let next = self.source.structs.len();
                    let position = self.nodes.struct_position(id, next);
                    if position == next {
                        let name = self.nodes.text(node.name);
                        let is_union = node.tag == Tag::Union;
                        self.source.structs.push(SourceStruct {
                            name,
                            bytes: bytes.into(),
                            is_union,
                            members: Vec::new(),
                        });
                        pending.push((position, node.inner));
                    }
                    let name = &mut self.source.structs[position].name;
                    *name = if name.is_empty() { alias } else { *name };
                    return SourceType { stars, core: Core::Struct(position) };
                }
                (Tag::Pointer, _) => (stars, alias) = (stars + 1, Name::default()),
                (Tag::Typedef, _) => alias = self.nodes.text(node.name),
                (Tag::Qualifier, _) => {}
                (Tag::Array, _) if stars == 0 => alias = Name::default(),
                _ => break,
            }
            id = node.inner;
        }
        SourceType { stars, core: Core::Other }
    }

    /// The function type with the parts in `list`. How a struct is passed by value is up to an ABI, so that has none.
    fn described_function(&mut self, list: NodeId) -> Option<Type> {
        let Node::List(parts) = self.nodes.get(list) else { return None };
        let is_variadic = matches!(parts, [_, .., NodeId::NULL]);
        let erase = |&part| match self.follow(part, None) {
            SourceType { stars: 1.., .. } => Some(self.module.types.pointer(Space::FUNCTION)),
            SourceType { core: Core::Plain(ty), .. } => Some(ty),
            _ => None,
        };
        let parts: Vec<Type> =
            parts[..parts.len() - usize::from(is_variadic)].iter().map(erase).collect::<Option<_>>()?;
        let (&result, params) = parts.split_first().filter(|(_, params)| !params.contains(&Type::VOID))?;
        Some(self.module.types.function(result, params, is_variadic))
    }
}
