//! Metadata as a graph of numbered nodes, and what the IR keeps of it.
//!
//! A reader enters every node, keeping of debug information only what leads to a line, a name or a type. A node
//! becomes a [`Meta`] tree when something that is kept refers to it.

use super::{ModuleBuilder, TypeNode, invalid};
use crate::diagnostic::Result;
use crate::ir::{Flags, Line, Map, Meta, Metadata, Name, Op, Unroll, Value};

/// A node's position in the table. It may be given before the node is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct NodeId(pub u32);

impl NodeId {
    pub const NULL: Self = Self(u32::MAX);
}

#[derive(Clone, Copy)]
pub enum Node<'a> {
    /// Debug information of no interest.
    Other,
    Text(Name<'a>),
    Value(Value),
    /// In bitcode, the number of a parameter or an instruction.
    Local(u32),
    List(&'a [NodeId]),
    Location {
        line: u32,
        column: u32,
        scope: NodeId,
    },
    /// A subprogram or a lexical block.
    Scope {
        file: NodeId,
        signature: NodeId,
    },
    File {
        name: NodeId,
        directory: NodeId,
    },
    Variable {
        name: NodeId,
        ty: NodeId,
    },
    GlobalVariable {
        variable: NodeId,
        expression: NodeId,
    },
    /// Says that an operand is its variable as it stands.
    EmptyExpression,
    Type(TypeNode),
}

/// What has been made of a node.
#[derive(Clone, Copy)]
enum Made<'a> {
    Nothing,
    /// A tree whose items are being made.
    Unfinished,
    /// A tree and its height.
    Tree(&'a [Meta<'a>], u32),
    /// A position among the source's files.
    File(u32),
    /// A position among the source's structs.
    Struct(usize),
}

#[derive(Default)]
pub struct Nodes<'a> {
    entries: Vec<(Node<'a>, Made<'a>)>,
    files: Map<Name<'a>, u32>,
    /// The addresses that stand in a tree.
    symbols: Vec<Value>,
}

impl<'a> Nodes<'a> {
    pub fn add(&mut self, node: Node<'a>) -> NodeId {
        if self.entries.is_empty() {
            self.entries.reserve(64);
        }
        self.entries.push((node, Made::Nothing));
        NodeId(self.entries.len() as u32 - 1)
    }

    pub fn set(&mut self, id: NodeId, node: Node<'a>) {
        self.entries[id.0 as usize].0 = node;
    }

    pub fn get(&self, id: NodeId) -> Node<'a> {
        self.entries.get(id.0 as usize).map_or(Node::Other, |entry| entry.0)
    }

    pub fn count(&self) -> usize {
        self.entries.len()
    }

    /// Forgets the nodes of one function.
    pub fn truncate(&mut self, count: usize) {
        self.entries.truncate(count);
    }

    /// A string's text, or nothing.
    pub fn text(&self, id: NodeId) -> Name<'a> {
        if let Node::Text(text) = self.get(id) { text } else { Name::default() }
    }

    pub(super) fn variable_name(&self, id: NodeId) -> Option<Name<'a>> {
        let Node::Variable { name, .. } = self.get(id) else { return None };
        Some(self.text(name)).filter(|name| !name.is_empty())
    }

    /// The position of the struct `id` among the source's, which is `next` on the first visit.
    pub(super) fn struct_position(&mut self, id: NodeId, next: usize) -> usize {
        match &mut self.entries[id.0 as usize].1 {
            Made::Struct(position) => *position,
            made => {
                *made = Made::Struct(next);
                next
            }
        }
    }

    pub(super) fn symbols_in_use(&mut self) -> Vec<Value> {
        std::mem::take(&mut self.symbols)
    }
}

/// What a kind of metadata on an instruction is read as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Attachment<'a> {
    Ignored,
    Location,
    LoopHints,
    BranchHints,
    Nontemporal,
    AliasTag,
    /// An alias tag of which only this counts: it is that of a number.
    NumberTag,
    /// Goes into [`crate::ir::Source::attachments`] under this name.
    Kept(&'a str),
}

impl<'a> ModuleBuilder<'a> {
    pub fn attachment_named(&self, kind: &'a [u8]) -> Attachment<'a> {
        match kind {
            b"dbg" => Attachment::Location,
            b"tbaa" => Attachment::AliasTag,
            b"tbaa.struct" if self.is_whole => Attachment::Kept("tbaa.struct"),
            b"llvm.loop" => Attachment::LoopHints,
            b"dx.controlflow.hints" | b"hlsl.controlflow.hint" => Attachment::BranchHints,
            b"nontemporal" => Attachment::Nontemporal,
            b"fpmath" => Attachment::Kept("fpmath"),
            b"spirv.Decorations" => Attachment::Kept("spirv.Decorations"),
            b"dx.precise" => Attachment::Kept("dx.precise"),
            b"dx.nonuniform" => Attachment::Kept("dx.nonuniform"),
            // These only tie instructions to one another, or are debug information.
            b"alias.scope" | b"noalias" | b"DIAssignID" | b"llvm.access.group" | b"heapallocsite" => {
                Attachment::Ignored
            }
            _ if self.keeps_all_metadata => Attachment::Kept(Name(kind).as_str()),
            _ => Attachment::Ignored,
        }
    }

    /// The cheapest attachment that does what this one does with `node`.
    pub fn narrow_attachment(&self, attachment: Attachment<'a>, node: NodeId) -> Attachment<'a> {
        match attachment {
            Attachment::AliasTag if self.is_whole => attachment,
            Attachment::AliasTag if self.tags_number(node) => Attachment::NumberTag,
            Attachment::AliasTag => Attachment::Ignored,
            _ => attachment,
        }
    }

    /// Attaches `node` to an instruction of the body that is being read.
    #[inline(always)]
    pub fn attach(&mut self, inst: Value, attachment: Attachment<'a>, node: NodeId) -> Result<()> {
        match attachment {
            Attachment::Ignored => {}
            Attachment::NumberTag => self.mark_number(inst),
            _ => self.attach_node(inst, attachment, node)?,
        }
        Ok(())
    }

    #[inline(always)]
    fn mark_number(&mut self, inst: Value) {
        let data = &mut self.module[inst];
        if matches!(data.op, Op::Load { .. } | Op::Store { .. }) {
            data.flags |= Flags::NUMBER;
        }
    }

    fn attach_node(&mut self, inst: Value, attachment: Attachment<'a>, node: NodeId) -> Result<()> {
        match attachment {
            Attachment::Location => {
                if let Node::Location { line, column, scope } = self.nodes.get(node) {
                    self.source.lines[inst] = self.line(line, column, scope);
                }
            }
            Attachment::LoopHints if self[inst].op.is_terminator() => {
                let block = self.block_ended_by(inst);
                let properties = self.tree(node)?.items();
                self.module[block].hints.unroll = properties.iter().find_map(|&property| self.unroll_hint(property));
            }
            Attachment::BranchHints if self[inst].op.is_terminator() => {
                let block = self.block_ended_by(inst);
                let hints = self.tree(node)?.items();
                let hint = hints.iter().find_map(|&hint| self.meta_int(hint).filter(|hint| matches!(hint, 1 | 2)));
                self.module[block].hints.flatten = hint.map(|hint| hint == 2);
            }
            Attachment::Nontemporal => {
                if let Op::Load { access, .. } | Op::Store { access, .. } = &mut self.module[inst].op {
                    access.nontemporal = true;
                }
            }
            Attachment::AliasTag => {
                if self.tags_number(node) {
                    self.mark_number(inst);
                }
                if self.is_whole {
                    self.attach_node(inst, Attachment::Kept("tbaa"), node)?;
                }
            }
            Attachment::Kept(name) => {
                let place = self[inst].place;
                let tree = self.tree(node)?;
                self.source.attachments.insert((place, name), tree);
            }
            Attachment::Ignored | Attachment::NumberTag | Attachment::LoopHints | Attachment::BranchHints => {}
        }
        Ok(())
    }

    /// Whether clang's alias `tag` is that of a number. A `char` may be a part of anything.
    fn tags_number(&self, tag: NodeId) -> bool {
        let Node::List(&[_, accessed, ..]) = self.nodes.get(tag) else { return false };
        let Node::List(&[name, ..]) = self.nodes.get(accessed) else { return false };
        let Node::Text(name) = self.nodes.get(name) else { return false };
        matches!(name.0, b"float" | b"int" | b"long" | b"double" | b"short" | b"long long" | b"half" | b"bool")
    }

    fn unroll_hint(&self, property: Meta<'a>) -> Option<Unroll> {
        match property.item(0).text()?.0.strip_prefix(b"llvm.loop.unroll.")? {
            b"disable" => Some(Unroll::Never),
            b"enable" | b"full" => Some(Unroll::Always),
            b"count" => match self.meta_int(property.item(1))?.try_into().ok()? {
                0 => None,
                1 => Some(Unroll::Never),
                count => Some(Unroll::Times(count)),
            },
            _ => None,
        }
    }

    /// A line in the file of `scope`.
    pub fn line(&mut self, line: u32, column: u32, scope: NodeId) -> Line {
        let Node::Scope { file: id, .. } = self.nodes.get(scope) else { return Line::default() };
        let file = match self.nodes.entries.get(id.0 as usize) {
            _ if line == 0 => return Line::default(),
            Some(&(_, Made::File(file))) => file,
            Some(&(Node::File { name, directory }, _)) => {
                let file = self.file(self.nodes.text(directory), self.nodes.text(name));
                self.nodes.entries[id.0 as usize].1 = Made::File(file);
                file
            }
            _ => return Line::default(),
        };
        Line { file, line, column }
    }

    fn file(&mut self, directory: Name<'a>, name: Name<'a>) -> u32 {
        let is_absolute = matches!(name.0, [b'/' | b'\\', ..] | [_, b':', ..]);
        let path = match directory.0 {
            [_, ..] if !is_absolute && self.check_growth().is_ok() => {
                let directory = directory.0.strip_suffix(b"/").unwrap_or(directory.0);
                Name(self.module.arena.alloc_slice_copy(&[directory, b"/", name.0].concat()))
            }
            _ => name,
        };
        let files = &mut self.module.source.files;
        *self.nodes.files.entry(path).or_insert_with(|| {
            files.push(path);
            files.len() as u32 - 1
        })
    }

    /// What is attached to the function or the global at `address`.
    pub fn symbol_metadata(&mut self, address: Value, named: &[(Name<'a>, NodeId)]) -> Result<Metadata<'a>> {
        if self.is_whole {
            named.iter().find(|entry| entry.0 == "dbg").into_iter().for_each(|it| self.describe_symbol(address, it.1));
        }
        self.named_trees(named)
    }

    /// Named metadata, less debug information.
    pub fn named_trees(&mut self, named: &[(Name<'a>, NodeId)]) -> Result<Metadata<'a>> {
        let kept = named.iter().filter(|entry| entry.0 != "dbg" && entry.0 != "llvm.dbg.cu");
        let trees: Vec<_> = kept.map(|&(name, node)| Ok((name, self.tree(node)?))).collect::<Result<_>>()?;
        Ok(Metadata(self.module.arena.alloc_slice_copy(&trees)))
    }

    fn tree(&mut self, id: NodeId) -> Result<Meta<'a>> {
        Ok(self.subtree(id, 0)?.0)
    }

    fn subtree(&mut self, id: NodeId, depth: u32) -> Result<(Meta<'a>, u32)> {
        let (items, height) = match self.nodes.entries.get(id.0 as usize).copied() {
            None if id != NodeId::NULL => return Err(invalid("metadata refers to a node that does not exist")),
            Some((_, Made::Tree(items, height))) => (items, height),
            Some((Node::List(ids), Made::Nothing)) => {
                self.check_nesting(depth + 1, "metadata")?;
                self.nodes.entries[id.0 as usize].1 = Made::Unfinished;
                let items = self.module.arena.alloc_slice_fill_copy(ids.len(), Meta::Null);
                let mut height = 1;
                for (item, &id) in items.iter_mut().zip(ids) {
                    let (tree, below) = self.subtree(id, depth + 1)?;
                    *item = tree;
                    height = height.max(below + 1);
                }
                self.check_nesting(height, "metadata")?;
                self.nodes.entries[id.0 as usize].1 = Made::Tree(items, height);
                (&*items, height)
            }
            Some((Node::Text(text), _)) => return Ok((Meta::Text(text), 0)),
            Some((Node::Value(value), _)) if self[value].is_constant => {
                if self.mentions_symbols(value) {
                    self.nodes.symbols.push(value);
                }
                return Ok((Meta::Value(value), 0));
            }
            _ => return Ok((Meta::Null, 0)),
        };
        Ok((Meta::List(items), height))
    }
}
