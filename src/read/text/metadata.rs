//! Metadata: numbered and named nodes, attachments and debug records.

use super::cursor::{Id, decimal, unescape};
use super::lexer::Token;
use super::outline::{Kind, Outline};
use super::{Parser, defined_twice, undefined};
use crate::diagnostic::Result;
use crate::ir::{Map, Name, Value};
use crate::read::builder::{Attachment, Node, NodeId, Stage, Tag, TypeNode, VariableNote};

/// The fields of a debug node that lead to a line, a name or a type.
#[derive(Clone, Copy)]
struct Fields {
    line: u32,
    column: u32,
    scope: NodeId,
    file: NodeId,
    name: NodeId,
    directory: NodeId,
    tag: Tag,
    ty: NodeId,
    /// Members, or the types of a signature.
    list: NodeId,
    variable: NodeId,
    expression: NodeId,
    size: u64,
    offset: u64,
}

impl Fields {
    const ABSENT: Self = Self {
        line: 0,
        column: 0,
        scope: NodeId::NULL,
        file: NodeId::NULL,
        name: NodeId::NULL,
        directory: NodeId::NULL,
        tag: Tag::Other,
        ty: NodeId::NULL,
        list: NodeId::NULL,
        variable: NodeId::NULL,
        expression: NodeId::NULL,
        size: 0,
        offset: 0,
    };

    fn type_node(self) -> Node<'static> {
        Node::Type(TypeNode::new(self.tag, self.name, [self.ty, self.list], [self.size, self.offset]))
    }
}

impl<'a> Parser<'a> {
    /// Gives each numbered node its id, so that any can refer to any.
    pub(super) fn number_nodes(&mut self, outline: &Outline<'a>) -> Result<()> {
        for item in outline.items(Kind::Node) {
            self.begin(item.start);
            let id = Id::new(&self.input.spelling()[1..], self.arena);
            if self.node_ids.insert(id, self.builder.nodes.add(Node::Other)).is_some() {
                return Err(defined_twice('!', id, self.input.span()));
            }
        }
        Ok(())
    }

    pub(super) fn metadata_definitions(&mut self, outline: &Outline<'a>) -> Result<()> {
        for item in outline.items(Kind::Node) {
            self.within(item, |parser| {
                let id = parser.node()?;
                parser.input.expect(Token::Equals)?;
                let node = parser.node_contents()?;
                parser.builder.nodes.set(id, node);
                Ok(())
            })?;
        }
        // A name that is defined again gets more items.
        let mut lists = Vec::<(Name<'a>, Vec<NodeId>)>::new();
        let mut positions = Map::default();
        for item in outline.items(Kind::NamedMetadata) {
            self.within(item, |parser| {
                let name = parser.metadata_name()?;
                for token in [Token::Equals, Token::Exclamation, Token::OpenBrace] {
                    parser.input.expect(token)?;
                }
                let position = *positions.entry(name).or_insert_with(|| {
                    lists.push((name, Vec::new()));
                    lists.len() - 1
                });
                lists[position].1.extend(parser.list::<[NodeId; 8]>(Token::CloseBrace, Self::node)?);
                Ok(())
            })?;
        }
        let add =
            |(name, ids): (_, Vec<_>)| (name, self.builder.nodes.add(Node::List(self.arena.alloc_slice_copy(&ids))));
        let named: Vec<_> = lists.into_iter().map(add).collect();
        self.builder.source.metadata = self.builder.named_trees(&named)?;
        Ok(())
    }

    fn metadata_name(&mut self) -> Result<Name<'a>> {
        Ok(unescape(&self.input.expect(Token::MetadataName)?[1..], self.arena))
    }

    /// A node's number, or a node, a string or a constant that is spelled in place.
    pub(super) fn node(&mut self) -> Result<NodeId> {
        if self.input.token == Token::MetadataNumber {
            let at = self.input.span();
            let id = self.input.id(Token::MetadataNumber, self.arena)?;
            return self.node_ids.get(&id).copied().ok_or_else(|| undefined('!', id, at));
        }
        if self.input.eat_word("null") {
            return Ok(NodeId::NULL);
        }
        let node = self.nested("metadata", Self::node_contents)?;
        Ok(self.builder.nodes.add(node))
    }

    fn node_contents(&mut self) -> Result<Node<'a>> {
        self.input.eat_word("distinct");
        match self.input.token {
            Token::MetadataName => self.debug_node(),
            Token::String => self.input.string(self.arena).map(Node::Text),
            Token::Exclamation => {
                self.input.advance();
                if !self.input.eat(Token::OpenBrace) {
                    return self.input.string(self.arena).map(Node::Text);
                }
                let items = self.list::<[NodeId; 8]>(Token::CloseBrace, Self::node)?;
                Ok(Node::List(self.arena.alloc_slice_copy(&items)))
            }
            _ => self.typed(Stage::Constant).map(Node::Value),
        }
    }

    fn debug_node(&mut self) -> Result<Node<'a>> {
        let reads_types = self.builder.is_whole;
        let make: fn(Fields) -> Node<'a> = match self.input.take() {
            b"!DILocation" => |Fields { line, column, scope, .. }| Node::Location { line, column, scope },
            b"!DISubprogram" | b"!DILexicalBlock" | b"!DILexicalBlockFile" => {
                |Fields { file, ty, .. }| Node::Scope { file, signature: ty }
            }
            b"!DIFile" => |Fields { name, directory, .. }| Node::File { name, directory },
            b"!DILocalVariable" => |Fields { name, ty, .. }| Node::Variable { name, ty },
            _ if !reads_types => return self.input.skip_group().map(|()| Node::Other),
            b"!DIGlobalVariable" => |Fields { name, ty, .. }| Node::Variable { name, ty },
            b"!DIGlobalVariableExpression" => {
                |Fields { variable, expression, .. }| Node::GlobalVariable { variable, expression }
            }
            b"!DIExpression" if self.input.peek() == Token::CloseParen => |_| Node::EmptyExpression,
            b"!DIBasicType" | b"!DIDerivedType" | b"!DICompositeType" => |fields| fields.type_node(),
            b"!DISubroutineType" => |fields| Fields { tag: Tag::Signature, ..fields }.type_node(),
            _ => return self.input.skip_group().map(|()| Node::Other),
        };
        let mut fields = Fields::ABSENT;
        self.input.expect(Token::OpenParen)?;
        while !self.input.eat(Token::CloseParen) {
            let number = |parser: &mut Self| decimal(parser.input.take()).unwrap_or(0);
            match self.input.token {
                Token::OpenParen => self.input.skip_group()?,
                Token::End | Token::Invalid => return Err(self.input.expected("`)`")),
                _ => match self.input.take() {
                    b"line:" => fields.line = number(self) as u32,
                    b"column:" => fields.column = number(self) as u32,
                    b"scope:" => fields.scope = self.node()?,
                    b"file:" => fields.file = self.node()?,
                    b"name:" | b"filename:" => fields.name = self.node()?,
                    b"directory:" => fields.directory = self.node()?,
                    _ if !reads_types => {}
                    b"tag:" | b"encoding:" => fields.tag = Tag::named(self.input.spelling()),
                    b"type:" | b"baseType:" => fields.ty = self.node()?,
                    b"elements:" | b"types:" => fields.list = self.node()?,
                    b"var:" => fields.variable = self.node()?,
                    b"expr:" => fields.expression = self.node()?,
                    b"size:" => fields.size = number(self),
                    b"offset:" => fields.offset = number(self),
                    _ => {}
                },
            }
        }
        Ok(make(fields))
    }

    /// `!kind !node` on a symbol.
    pub(super) fn symbol_attachment(&mut self) -> Result<(Name<'a>, NodeId)> {
        Ok((self.metadata_name()?, self.node()?))
    }

    /// What follows an instruction's operands, whose last comma may have been passed.
    #[inline]
    pub(super) fn attachments(&mut self, inst: Option<Value>) -> Result<()> {
        while self.input.token == Token::MetadataName || self.input.eat(Token::Comma) {
            let attachment = self.builder.attachment_named(&self.input.expect(Token::MetadataName)?[1..]);
            if attachment == Attachment::Ignored && self.input.eat(Token::MetadataNumber) {
                continue;
            }
            let node = self.node()?;
            if let Some(inst) = inst {
                self.builder.attach(inst, attachment, node)?;
            }
        }
        Ok(())
    }

    /// An argument of type `metadata`.
    pub(super) fn metadata_argument(&mut self) -> Result<Value> {
        let text = match self.input.token {
            Token::Exclamation | Token::MetadataName | Token::MetadataNumber => self.node()?,
            _ => self.typed(Stage::Instruction).map(|_| NodeId::NULL)?,
        };
        Ok(self.builder.metadata_argument(self.builder.nodes.text(text)))
    }

    /// The operands of a debug record or intrinsic, of which a value and its variable give a name and a type.
    pub(super) fn debug_operands(&mut self, is_address: bool) -> Result<()> {
        let start = self.input.clone();
        self.input.expect(Token::OpenParen)?;
        self.input.eat_word("metadata");
        if !matches!(self.input.token, Token::Exclamation | Token::MetadataName | Token::MetadataNumber) {
            self.ty()?;
            if self.input.token == Token::Local {
                let value = self.input.id(Token::Local, self.arena)?;
                // Up to LLVM 5, an offset comes before the variable.
                while matches!(self.input.token, Token::Comma | Token::SimpleType | Token::IntType | Token::Integer) {
                    self.input.advance();
                }
                let variable = self.node()?;
                let has_expression = self.builder.is_whole && self.input.eat(Token::Comma);
                self.input.eat_word("metadata");
                let expression = if has_expression { self.node()? } else { NodeId::NULL };
                self.locals.variables.push((value, VariableNote { variable, expression, is_address }));
            }
        }
        self.input = start;
        self.input.skip_group()
    }
}
