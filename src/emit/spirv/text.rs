//! SPIR-V as text, one instruction to a line, through rspirv's parser and disassembler.
//!
//! rspirv's own loader has no place for what follows the last function, and its parser stops at an
//! `OpSpecConstantOp` with a list of operands. So instructions are printed as they are parsed, and
//! such a constant is parsed as the operation inside it.

use rspirv::binary::{Consumer, Disassemble, ParseAction, parse_words};
use rspirv::dr::{Instruction, ModuleHeader, Operand};
use rspirv::grammar::{self, ExtInstOp, INSTRUCTION_TABLE, InstructionTable};
use rspirv::spirv::{Op, Word};

use crate::ir::{Map, Set};

const HEADER_WORDS: usize = 5;

#[derive(Default)]
struct Listing {
    text: String,
    /// The ids that `OpSpecConstantOp` defines.
    specialized: Set<Word>,
    instruction_sets: Map<Word, &'static InstructionTable<ExtInstOp>>,
    /// The width of each float type.
    floats: Map<Word, u32>,
}

/// The text of a module that [`super::spirv`] has written.
pub fn disassemble(words: &[u32]) -> String {
    let mut listing = Listing::default();
    let (header, mut rest) = words.split_at(HEADER_WORDS.min(words.len()));
    let mut plain = header.to_vec();
    while let Some((inst, next)) = rest.first().and_then(|first| rest.split_at_checked((first >> 16).max(1) as usize)) {
        match *inst {
            [first, ty, id, op, ref operands @ ..] if first & 0xFFFF == Op::SpecConstantOp as u32 => {
                listing.specialized.insert(id);
                plain.extend([(inst.len() as u32 - 1) << 16 | op, ty, id].iter().chain(operands));
            }
            _ => plain.extend(inst),
        }
        rest = next;
    }
    match parse_words(plain, &mut listing) {
        Ok(()) => listing.text,
        Err(error) => format!("{}; the rest cannot be disassembled: {error}\n", listing.text),
    }
}

impl Listing {
    /// What reads better than rspirv's own spelling of the operand at `position`.
    fn spelling(&self, inst: &Instruction, position: usize) -> Option<String> {
        let width = inst.result_type.and_then(|ty| self.floats.get(&ty));
        match (inst.class.opcode, &inst.operands[position]) {
            (Op::ExtInst, &Operand::LiteralExtInstInteger(number)) => {
                let set = self.instruction_sets.get(&inst.operands[0].id_ref_any()?)?;
                Some(set.lookup_opcode(number)?.opname.into())
            }
            (Op::Constant | Op::SpecConstant, &Operand::LiteralBit32(bits)) => match width? {
                16 => Some(format!("{:?}", half::f16::from_bits(bits as u16))),
                _ => Some(format!("{:?}", f32::from_bits(bits))),
            },
            (Op::Constant | Op::SpecConstant, &Operand::LiteralBit64(bits)) => {
                width.map(|_| format!("{:?}", f64::from_bits(bits)))
            }
            _ => None,
        }
    }
}

impl Consumer for Listing {
    fn initialize(&mut self) -> ParseAction {
        ParseAction::Continue
    }

    fn finalize(&mut self) -> ParseAction {
        ParseAction::Continue
    }

    fn consume_header(&mut self, header: ModuleHeader) -> ParseAction {
        let (major, minor) = header.version();
        self.text = format!("; SPIR-V {major}.{minor}\n");
        ParseAction::Continue
    }

    fn consume_instruction(&mut self, mut inst: Instruction) -> ParseAction {
        match (inst.class.opcode, inst.result_id, inst.operands.first()) {
            (Op::TypeFloat, Some(id), Some(&Operand::LiteralBit32(width))) => _ = self.floats.insert(id, width),
            (Op::ExtInstImport, Some(id), Some(Operand::LiteralString(name))) => {
                let unversioned = || grammar::ext_inst_table(name.rsplit_once('.')?.0);
                self.instruction_sets.extend(grammar::ext_inst_table(name).or_else(unversioned).map(|set| (id, set)));
            }
            (op, Some(id), _) if self.specialized.contains(&id) => {
                inst.operands.insert(0, Operand::LiteralSpecConstantOpInteger(op));
                inst.class = INSTRUCTION_TABLE.get(Op::SpecConstantOp);
            }
            _ => {}
        }
        let mut line = inst.result_id.map(|id| format!("%{id} = ")).unwrap_or_default() + "Op" + inst.class.opname;
        line.extend(inst.result_type.map(|ty| format!(" %{ty}")));
        for (position, operand) in inst.operands.iter().enumerate() {
            line += " ";
            line += &self.spelling(&inst, position).unwrap_or_else(|| operand.disassemble());
        }
        self.text += &(line + "\n");
        ParseAction::Continue
    }
}
