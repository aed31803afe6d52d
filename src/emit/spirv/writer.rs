//! Assembles instructions into the sections of a module, and holds them to SPIR-V's limits.

use rspirv::binary::Assemble;
use rspirv::dr::{self, Operand};
use rspirv::grammar::{self, INSTRUCTION_TABLE};
use rspirv::spirv::{MAGIC_NUMBER, Op, Word};

use super::requirements::{Needs, Settled};
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::Place;

/// The sections, in the order of the module.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Capabilities,
    InstructionSets,
    MemoryModel,
    EntryPoints,
    ExecutionModes,
    Strings,
    Names,
    Decorations,
    /// Types, constants and global variables.
    Declarations,
    /// Functions without a body.
    Imports,
    Functions,
    /// The current function's code. It waits here because the function's variables must come first.
    Body,
}

/// One of SPIR-V's universal limits.
#[derive(Clone, Copy)]
pub struct Limit(pub usize, &'static str);

impl Limit {
    pub const WORDS: Self = Self(65_535, "words in an instruction");
    pub const IDS: Self = Self(4_194_303, "ids in a module");
    pub const CHARACTERS: Self = Self(65_535, "characters in a string");
    pub const GLOBALS: Self = Self(65_535, "global variables");
    pub const LOCALS: Self = Self(524_287, "local variables in a function");
    pub const MEMBERS: Self = Self(16_383, "members in a struct");
    pub const ELEMENTS: Self = Self(65_532, "elements in a constant");
    pub const NESTING: Self = Self(255, "levels of nested types");
    pub const PARAMETERS: Self = Self(255, "parameters of a function");
    pub const ARGUMENTS: Self = Self(255, "arguments of an extended instruction");
    pub const INDICES: Self = Self(255, "indices in an access chain");
    pub const CASES: Self = Self(16_383, "cases in a switch");
}

type Class = &'static grammar::Instruction<'static>;

pub struct Writer {
    pub needs: Needs,
    sections: [Vec<Word>; Section::Body as usize + 1],
    /// Reused, so that writing allocates nothing.
    instruction: dr::Instruction,
    /// A cache by the opcode's low bits, because rspirv finds a class by scanning the grammar.
    classes: [Option<Class>; 512],
    bound: Word,
    fault: Option<Fault>,
}

impl Writer {
    pub fn new() -> Self {
        Self {
            needs: Needs::new(),
            sections: Default::default(),
            instruction: dr::Instruction::new(Op::Nop, None, None, Vec::new()),
            classes: [None; _],
            bound: 1,
            fault: None,
        }
    }

    pub fn new_id(&mut self) -> Word {
        self.bound += 1;
        self.bound - 1
    }

    /// The grammar of an opcode that the module uses.
    #[inline]
    pub fn class(&mut self, op: Op) -> Class {
        let slot = &mut self.classes[op as usize % 512];
        match *slot {
            Some(class) if class.opcode == op => class,
            _ => {
                let class = slot.insert(INSTRUCTION_TABLE.get(op));
                self.needs.instruction(class);
                class
            }
        }
    }

    #[inline]
    pub fn write(
        &mut self,
        section: Section,
        op: Op,
        ty: Option<Word>,
        id: Option<Word>,
        operands: impl IntoIterator<Item = Operand>,
    ) {
        if section == Section::Body {
            return self.write_code(op, ty, id, operands);
        }
        self.instruction.operands.clear();
        self.instruction.operands.extend(operands);
        self.assemble(section, op, ty, id);
    }

    /// Nearly all of a large module is ids in function bodies, which need no look at their kind.
    #[inline]
    fn write_code(&mut self, op: Op, ty: Option<Word>, id: Option<Word>, operands: impl IntoIterator<Item = Operand>) {
        self.class(op);
        let words = &mut self.sections[Section::Body as usize];
        let start = words.len();
        words.push(op as Word);
        words.extend(ty);
        words.extend(id);
        operands.into_iter().for_each(|operand| match operand {
            Operand::IdRef(word) | Operand::LiteralBit32(word) => words.push(word),
            _ => operand.assemble_into(words),
        });
        let length = words.len() - start;
        words[start] |= (length as Word) << 16;
        self.limit(Limit::WORDS, length);
    }

    fn assemble(&mut self, section: Section, op: Op, ty: Option<Word>, id: Option<Word>) {
        self.instruction.class = self.class(op);
        (self.instruction.result_type, self.instruction.result_id) = (ty, id);
        if (Section::MemoryModel..=Section::Declarations).contains(&section) {
            self.instruction.operands.iter().for_each(|operand| self.needs.operand(operand));
        }
        let words = &mut self.sections[section as usize];
        let start = words.len();
        self.instruction.assemble_into(words);
        let length = words.len() - start;
        self.limit(Limit::WORDS, length);
    }

    /// Writes an instruction that has no result.
    #[inline]
    pub fn note(&mut self, section: Section, op: Op, operands: impl IntoIterator<Item = Operand>) {
        self.write(section, op, None, None, operands);
    }

    /// Writes an instruction under a new id.
    pub fn declare(
        &mut self,
        section: Section,
        op: Op,
        ty: Option<Word>,
        operands: impl IntoIterator<Item = Operand>,
    ) -> Word {
        let id = self.new_id();
        self.write(section, op, ty, Some(id), operands);
        id
    }

    /// Computes a value that the IR has no name for.
    pub fn temporary(&mut self, op: Op, ty: Word, operands: &[Word]) -> Word {
        self.declare(Section::Body, op, Some(ty), id_operands(operands))
    }

    pub fn end_body(&mut self) {
        let [.., functions, body] = &mut self.sections;
        functions.append(body);
    }

    #[inline]
    pub fn limit(&mut self, Limit(most, what): Limit, count: usize) {
        if count > most {
            self.exceed(most, what, count);
        }
    }

    #[cold]
    fn exceed(&mut self, most: usize, what: &str, count: usize) {
        self.fail(Fault::new(Code::Limit, format!("SPIR-V allows {most} {what}, and this needs {count}")));
    }

    /// Keeps the first fault, at the current place. The result stands in for the id that was wanted.
    #[cold]
    pub fn fail(&mut self, fault: Fault) -> Word {
        let place = self.needs.place;
        self.fault.get_or_insert(if place == Place::NOWHERE { fault } else { fault.at(place) });
        self.new_id()
    }

    pub fn check(&mut self) -> Result<()> {
        self.needs.place = Place::NOWHERE;
        self.limit(Limit::IDS, self.bound as usize);
        self.fault.take().map_or(Ok(()), Err)
    }

    pub fn finish(mut self, needs: &Settled) -> Result<Vec<Word>> {
        for &capability in &needs.capabilities {
            self.note(Section::Capabilities, Op::Capability, [Operand::Capability(capability)]);
        }
        for &extension in &needs.extensions {
            self.note(Section::Capabilities, Op::Extension, [Operand::LiteralString(extension.into())]);
        }
        self.check()?;
        // The generator is 0, as for any tool without a number in the Khronos registry.
        let header = [MAGIC_NUMBER, 1 << 16 | (needs.version as u32) << 8, 0, self.bound, 0];
        // The functions are most of the module, and stay where they are.
        let [front @ .., functions, _] = &mut self.sections;
        let mut words = std::mem::take(functions);
        words.splice(..0, [&header[..], &front.concat()].concat());
        Ok(words)
    }
}

pub fn id_operands(ids: &[Word]) -> impl Iterator<Item = Operand> {
    ids.iter().map(|&id| Operand::IdRef(id))
}

pub fn literals(words: &[u32]) -> impl Iterator<Item = Operand> {
    words.iter().map(|&word| Operand::LiteralBit32(word))
}
