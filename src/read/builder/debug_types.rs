//! Turns the types of debug information into [`Description`]s, when the whole module is read.
//!
//! A function's nodes are gone once its body ends, so each type is boiled down at once, and each struct
//! that it leads to has its members described then too.

use super::ModuleBuilder;
use super::metadata::{Node, NodeId};
use crate::ir::{Core, Description, Name, Op, Record, SourceType, Type, Value};

/// The most aliases, qualifiers and pointers that are followed from one type.
const LONGEST_CHAIN: usize = 32;

/// A node that describes a type or a member.
#[derive(Clone, Copy)]
pub struct TypeNode {
    pub tag: Tag,
    pub name: NodeId,
    /// The type that it is made from, or the list of a record's members or of a signature's types.
    pub inner: NodeId,
    /// A member's offset, or else the size.
    pub bytes: u32,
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
    Signature,
    Other,
}

/// Each with DWARF's name and number for it.
const TAGS: [(&str, u64, Tag); 14] = [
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
        // A static member has no size, and no offset either.
        let tag = if tag == Tag::Member && size == 0 { Tag::Other } else { tag };
        let bits = if tag == Tag::Member { offset } else { size };
        Self { tag, name, inner, bytes: u32::try_from(bits / 8).unwrap_or(u32::MAX) }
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

/// The structs whose members are still to be described, each with the list of those.
type Pending<'a> = Vec<(Record<'a>, NodeId)>;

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
        if ty.stars > 0 {
            let describe = if note.is_address { Description::Variable } else { Description::Value };
            self.source.descriptions.push(describe(value, ty));
        }
    }

    /// Also describes the members of the structs that the type leads to, once for each.
    fn source_type(&mut self, id: NodeId) -> SourceType<'a> {
        let mut pending = Pending::new();
        let found = self.follow(id, &mut pending);
        while let Some((record, members)) = pending.pop() {
            let Node::List(members) = self.nodes.get(members) else { continue };
            for &member in members {
                let Node::Type(TypeNode { tag: Tag::Member, inner, bytes, .. }) = self.nodes.get(member) else {
                    continue;
                };
                let ty = self.follow(inner, &mut pending);
                if ty.stars > 0 && !record.name.is_empty() {
                    self.source.descriptions.push(Description::Member(record, bytes.into(), ty));
                }
            }
        }
        found
    }

    fn follow(&mut self, mut id: NodeId, pending: &mut Pending<'a>) -> SourceType<'a> {
        let mut stars = 0;
        let mut alias = Name::default();
        for _ in 0..LONGEST_CHAIN {
            let node = match self.nodes.get(id) {
                _ if id == NodeId::NULL => return SourceType { stars, core: Core::Plain(Type::VOID) },
                Node::Type(node) => node,
                _ => break,
            };
            let plain = |ty| SourceType { stars, core: Core::Plain(ty) };
            match (node.tag, node.bytes) {
                (Tag::Integer | Tag::Enum, 1) => return plain(Type::I8),
                (Tag::Integer | Tag::Enum, 2) => return plain(Type::I16),
                (Tag::Integer | Tag::Enum, 4) => return plain(Type::I32),
                (Tag::Integer | Tag::Enum, 8) => return plain(Type::I64),
                (Tag::Float, 4) => return plain(Type::F32),
                (Tag::Float, 8) => return plain(Type::F64),
                (Tag::Struct | Tag::Union, bytes) => {
                    let name = Some(self.nodes.text(node.name)).filter(|name| !name.is_empty()).unwrap_or(alias);
                    let record = Record { name, bytes: bytes.into() };
                    if self.nodes.visit(node.inner) {
                        // A union's members share their place, so none of them types it.
                        let name = if node.tag == Tag::Struct { name } else { Name::default() };
                        pending.push((Record { name, ..record }, node.inner));
                    }
                    return SourceType { stars, core: Core::Record(record) };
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
}
