//! Blocks of metadata, and what they attach to symbols and instructions.

use std::cell::OnceCell;

use super::bits::Bits;
use super::codes::{block, metadata};
use super::outline::Outline;
use super::stream::{Skimmed, Span};
use super::{Decoder, entry, malformed, missing};
use crate::diagnostic::Result;
use crate::ir::{Function, Name};
use crate::read::builder::{Attachment, Node, NodeId, Tag, TypeNode};

/// A kind of metadata. A file lists some fifty and uses a few, so a name is decoded when it is first needed.
#[derive(Default)]
pub struct Kind<'a> {
    spelling: Skimmed,
    meaning: OnceCell<(Name<'a>, Attachment<'a>)>,
}

/// What a block says about the module, which has to wait for all nodes and kinds.
#[derive(Default)]
struct Found<'a> {
    next_name: Name<'a>,
    named: Vec<(Name<'a>, &'a [NodeId])>,
    /// A symbol's number, and then pairs of kind and node.
    attachments: Vec<Vec<u64>>,
}

impl<'a> Decoder<'a> {
    pub(super) fn module_metadata(&mut self, outline: &Outline<'a>) -> Result<()> {
        let mut found = Found::default();
        for span in outline.blocks(block::METADATA_KINDS).chain(outline.blocks(block::METADATA)) {
            let mut block = self.stream.open(span);
            loop {
                while let Some((id, spelling)) = block.skim(metadata::KIND) {
                    self.kinds.insert(id, Kind { spelling, ..Kind::default() });
                }
                if !block.next_record(&mut self.record)? {
                    break;
                }
                self.metadata_record(&mut found)?;
            }
        }
        let count = self.builder.nodes.count();
        let named: Vec<_> =
            found.named.iter().map(|&(name, items)| (name, self.builder.nodes.add(Node::List(items)))).collect();
        self.builder.source.metadata = self.builder.named_trees(&named)?;
        self.builder.nodes.truncate(count);
        for operands in &found.attachments {
            let Some((&symbol, pairs)) = operands.split_first() else { continue };
            let address = self.numbered(symbol)?;
            let named = self.named_nodes(pairs)?;
            self.symbol_at(address)?.metadata = self.builder.symbol_metadata(address, &named)?;
        }
        Ok(())
    }

    /// The nodes that only one function uses.
    pub(super) fn function_metadata(&mut self, span: Span) -> Result<()> {
        let mut found = Found::default();
        self.for_each_record(span, |decoder| decoder.metadata_record(&mut found))
    }

    fn metadata_record(&mut self, found: &mut Found<'a>) -> Result<()> {
        let record = &mut self.record;
        let arena = self.arena;
        let operand = |position| record.rest().get(position).copied().unwrap_or(0);
        let optional = |position| optional_node(operand(position));
        let node = match record.code {
            metadata::STRING => Node::Text(record.text(arena)),
            metadata::VALUE => match self.values.get(operand(1) as usize) {
                Some(&value) if self.builder[value].is_constant => Node::Value(value),
                _ => Node::Local(operand(1) as u32),
            },
            metadata::NODE | metadata::DISTINCT_NODE => {
                Node::List(arena.alloc_slice_fill_iter(record.rest().iter().copied().map(optional_node)))
            }
            metadata::LOCATION => {
                Node::Location { line: operand(1) as u32, column: operand(2) as u32, scope: node(operand(3)) }
            }
            metadata::FILE => Node::File { name: optional(1), directory: optional(2) },
            metadata::SUBPROGRAM => Node::Scope { file: optional(4), signature: optional(6) },
            metadata::LEXICAL_BLOCK | metadata::LEXICAL_BLOCK_FILE => {
                Node::Scope { file: optional(2), signature: NodeId::NULL }
            }
            metadata::LOCAL_VARIABLE => {
                // The oldest writers put a tag in front. The newer ones with as many operands set this bit.
                let has_tag = operand(0) & 2 == 0 && record.rest().len() > 8;
                Node::Variable { name: optional(2 + usize::from(has_tag)), ty: optional(5 + usize::from(has_tag)) }
            }
            metadata::STRINGS => return self.metadata_strings(),
            metadata::NAME => {
                found.next_name = record.text(arena);
                return Ok(());
            }
            metadata::NAMED_NODE => {
                found
                    .named
                    .push((found.next_name, arena.alloc_slice_fill_iter(record.rest().iter().copied().map(node))));
                return Ok(());
            }
            metadata::KIND => {
                let id = record.next()?;
                let name = record.text(arena);
                let meaning = OnceCell::from((name, self.builder.attachment_named(name.0)));
                self.kinds.insert(id, Kind { meaning, ..Kind::default() });
                return Ok(());
            }
            metadata::SYMBOL_ATTACHMENT => {
                found.attachments.push(record.rest().to_vec());
                return Ok(());
            }
            metadata::INDEX | metadata::INDEX_OFFSET => return Ok(()),
            // Each further kind of record has been a debug node.
            _ if self.builder.is_whole => self.type_record(),
            _ => Node::Other,
        };
        self.builder.nodes.add(node);
        Ok(())
    }

    /// The debug nodes that only lead to types.
    fn type_record(&self) -> Node<'a> {
        let operand = |position| self.record.rest().get(position).copied().unwrap_or(0);
        let optional = |position| optional_node(operand(position));
        // From LLVM 21 on, a bit of the first operand says that sizes and offsets are nodes.
        let bits = |position, marker: u64| match self.builder.nodes.get(optional(position)) {
            _ if operand(0) & marker == 0 => operand(position),
            Node::Value(value) => self.builder.as_bits(value).unwrap_or(0),
            _ => 0,
        };
        let (tag, inner, extent) = match self.record.code {
            metadata::GLOBAL_VARIABLE => return Node::Variable { name: optional(2), ty: optional(6) },
            metadata::GLOBAL_EXPRESSION => {
                return Node::GlobalVariable { variable: optional(1), expression: optional(2) };
            }
            metadata::EXPRESSION if self.record.rest().len() == 1 => return Node::EmptyExpression,
            metadata::BASIC_TYPE => (Tag::encoded(operand(5)), [NodeId::NULL; 2], [bits(3, 2), 0]),
            metadata::DERIVED_TYPE => {
                (Tag::numbered(operand(1)), [optional(6), NodeId::NULL], [bits(7, 2), bits(9, 2)])
            }
            metadata::COMPOSITE_TYPE => (Tag::numbered(operand(1)), [optional(6), optional(11)], [bits(7, 4), 0]),
            metadata::SIGNATURE => (Tag::Signature, [NodeId::NULL, optional(2)], [0; 2]),
            _ => return Node::Other,
        };
        Node::Type(TypeNode::new(tag, optional(2), inner, extent))
    }

    /// One blob holds the lengths of all strings, and then their bytes.
    fn metadata_strings(&mut self) -> Result<()> {
        let damaged = || malformed("the table of metadata strings is damaged");
        let [count, offset] = self.record.take()?;
        let (lengths, mut bytes) = self.record.blob.split_at_checked(offset as usize).ok_or_else(damaged)?;
        let mut lengths = Bits::new(lengths, 0);
        for _ in 0..count {
            let text =
                bytes.split_off(..lengths.variable(6) as usize).filter(|_| lengths.position <= 8 * lengths.bytes.len());
            self.builder.nodes.add(Node::Text(Name(text.ok_or_else(damaged)?)));
        }
        Ok(())
    }

    fn kind(&self, id: u64) -> Result<(Name<'a>, Attachment<'a>)> {
        let kind = self.kinds.get(&id).ok_or_else(|| missing("metadata kind", id))?;
        Ok(*kind.meaning.get_or_init(|| {
            let name = self.stream.text(kind.spelling);
            (name, self.builder.attachment_named(name.0))
        }))
    }

    fn named_nodes(&self, pairs: &[u64]) -> Result<Vec<(Name<'a>, NodeId)>> {
        pairs.as_chunks().0.iter().map(|&[kind, id]| Ok((self.kind(kind)?.0, node(id)))).collect()
    }

    /// The block that attaches metadata to a function and to its instructions.
    pub(super) fn attachments(&mut self, function: Function, span: Span) -> Result<()> {
        let mut block = self.stream.open(span);
        let mut positions = Vec::new();
        loop {
            // Nearly every record gives an access the alias tag that the one before has.
            while let Some([kind, id]) = block.triples(metadata::ATTACHMENT, &mut positions) {
                let attachment = self.attachment(kind, id)?;
                for &position in &positions {
                    if let Some(inst) = entry(&self.body.insts, position, "instruction")?.expand() {
                        self.builder.attach(inst, attachment, node(id))?;
                    }
                }
            }
            if !block.next_record(&mut self.record)? {
                return Ok(());
            }
            if self.record.code == metadata::ATTACHMENT {
                self.attachment_record(function)?;
            }
        }
    }

    fn attachment(&self, kind: u64, id: u64) -> Result<Attachment<'a>> {
        Ok(self.builder.narrow_attachment(self.kind(kind)?.1, node(id)))
    }

    fn attachment_record(&mut self, function: Function) -> Result<()> {
        if self.record.rest().len().is_multiple_of(2) {
            let named = self.named_nodes(self.record.rest())?;
            self.builder[function].symbol.metadata =
                self.builder.symbol_metadata(self.builder[function].address, &named)?;
        } else if let Some(inst) = entry(&self.body.insts, self.record.next()?, "instruction")?.expand() {
            for &[kind, id] in self.record.rest().as_chunks().0 {
                self.builder.attach(inst, self.attachment(kind, id)?, node(id))?;
            }
        }
        Ok(())
    }
}

pub fn node(id: u64) -> NodeId {
    NodeId(id as u32)
}

/// An id plus one, or 0 for none.
pub fn optional_node(id: u64) -> NodeId {
    NodeId((id as u32).wrapping_sub(1))
}
