//! Assembles instructions into the sections of a module, and holds them to SPIR-V's limits.

use rspirv::binary::Assemble;
use rspirv::dr::Operand;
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

/// The words that each section has room for from the start.
const FIRST_WORDS: [usize; Section::Body as usize + 1] = [32, 16, 4, 32, 16, 16, 128, 128, 256, 0, 0, 512];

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
    /// The classes in use, by the opcode's low bits.
    classes: [Option<Class>; 512],
    bound: Word,
    fault: Option<Fault>,
}

impl Writer {
    /// For a module of so many values.
    pub fn new(values: usize) -> Self {
        let mut sections = FIRST_WORDS.map(Vec::with_capacity);
        sections[Section::Functions as usize].reserve_exact(6 * values + 512);
        Self { needs: Needs::new(), sections, classes: [None; _], bound: 1, fault: None }
    }

    pub fn new_id(&mut self) -> Word {
        self.bound += 1;
        self.bound - 1
    }

    /// The grammar of an opcode that the module uses.
    #[inline]
    pub fn class(&mut self, op: Op) -> Class {
        match self.classes[op as usize % 512] {
            Some(class) if class.opcode == op => class,
            _ => self.new_class(op),
        }
    }

    #[cold]
    fn new_class(&mut self, op: Op) -> Class {
        let class = *self.classes[op as usize % 512].insert(find_class(op));
        self.needs.instruction(class);
        class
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
        let start = self.begin(section, op, ty, id);
        operands.into_iter().for_each(|operand| self.operand(section, &operand));
        self.end(section, start);
    }

    /// Writes an instruction of a body from plain words, which is what nearly all of a large module is.
    #[inline(always)]
    pub fn code(&mut self, op: Op, result: &[Word], operands: &[Word]) {
        self.class(op);
        let length = 1 + result.len() + operands.len();
        let words = &mut self.sections[Section::Body as usize];
        let first = (length as Word) << 16 | op as Word;
        // A copy of a fixed length is a few moves, and any other is a call.
        match (result, operands) {
            (&[], &[a]) => words.extend_from_slice(&[first, a]),
            (&[], &[a, b, c, d]) => words.extend_from_slice(&[first, a, b, c, d]),
            (&[ty, id], &[a, b]) => words.extend_from_slice(&[first, ty, id, a, b]),
            (&[ty, id], &[a, b, c]) => words.extend_from_slice(&[first, ty, id, a, b, c]),
            (&[ty, id], &[a, b, c, d]) => words.extend_from_slice(&[first, ty, id, a, b, c, d]),
            _ => self.long_code(first, result, operands),
        }
    }

    fn long_code(&mut self, first: Word, result: &[Word], operands: &[Word]) {
        let words = &mut self.sections[Section::Body as usize];
        words.push(first);
        words.extend(result.iter().chain(operands));
        self.limit(Limit::WORDS, 1 + result.len() + operands.len());
    }

    /// Returns where the instruction starts.
    fn begin(&mut self, section: Section, op: Op, ty: Option<Word>, id: Option<Word>) -> usize {
        self.class(op);
        let words = &mut self.sections[section as usize];
        let start = words.len();
        words.push(op as Word);
        words.extend(ty);
        words.extend(id);
        start
    }

    fn operand(&mut self, section: Section, operand: &Operand) {
        let words = &mut self.sections[section as usize];
        if let Operand::IdRef(word) | Operand::LiteralBit32(word) = *operand {
            return words.push(word);
        }
        operand.assemble_into(words);
        if (Section::MemoryModel..=Section::Declarations).contains(&section) {
            self.needs.operand(operand);
        }
    }

    fn end(&mut self, section: Section, start: usize) {
        let words = &mut self.sections[section as usize];
        let length = words.len() - start;
        words[start] |= (length as Word) << 16;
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
        let id = self.new_id();
        self.code(op, &[ty, id], operands);
        id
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
        let front: Vec<&[Word]> = [&header[..]].into_iter().chain(front.iter().map(Vec::as_slice)).collect();
        let front = front.concat();
        let length = words.len();
        words.resize(front.len() + length, 0);
        words.copy_within(..length, front.len());
        words[..front.len()].copy_from_slice(&front);
        Ok(words)
    }
}

/// rspirv scans its grammar for an opcode, but the grammar is in order.
fn find_class(op: Op) -> Class {
    let mut low = 0;
    let mut high = op as usize;
    while low < high {
        let middle = low.midpoint(high);
        match INSTRUCTION_TABLE.iter().nth(middle) {
            Some(class) if (class.opcode as Word) < op as Word => low = middle + 1,
            _ => high = middle,
        }
    }
    INSTRUCTION_TABLE.iter().nth(low).expect("the grammar has every opcode")
}

pub fn id_operands(ids: &[Word]) -> impl Iterator<Item = Operand> {
    ids.iter().map(|&id| Operand::IdRef(id))
}

pub fn literals(words: &[u32]) -> impl Iterator<Item = Operand> {
    words.iter().map(|&word| Operand::LiteralBit32(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_finds_every_opcode() {
        INSTRUCTION_TABLE.iter().for_each(|class| assert_eq!(find_class(class.opcode).opcode, class.opcode));
    }
}
