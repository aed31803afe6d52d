//! SPIR-V as text that `spirv-as` assembles again, one instruction to a line, through rspirv's parser and disassembler.
//!
//! rspirv's own loader has no place for what follows the last function, and its parser stops at an
//! `OpSpecConstantOp` with a list of operands. So instructions are printed as they are parsed, and
//! such a constant is parsed as the operation inside it.

use rspirv::binary::{Assemble, Consumer, Disassemble, ParseAction, parse_words};
use rspirv::dr::{Instruction, ModuleHeader, Operand};
use rspirv::grammar::{self, ExtInstOp, INSTRUCTION_TABLE, InstructionTable, OperandKind};
use rspirv::spirv::{FPRoundingMode, Op, Word};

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
    /// The operand at `position`, where rspirv's own spelling is not that of `spirv-as`.
    fn spelling(&self, inst: &Instruction, position: usize) -> Option<String> {
        let width = || inst.result_type.and_then(|ty| self.floats.get(&ty).copied());
        match (inst.class.opcode, &inst.operands[position]) {
            (Op::ExtInst, _) => self.extended_operand(inst, position),
            (Op::Constant | Op::SpecConstant, &Operand::LiteralBit32(bits)) => Some(float(bits.into(), width()?)),
            (Op::Constant | Op::SpecConstant, &Operand::LiteralBit64(bits)) => Some(float(bits, width()?)),
            (_, Operand::LiteralString(text)) => {
                Some(format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\"")))
            }
            _ => None,
        }
    }

    /// rspirv takes every argument of an extended instruction for an id.
    fn extended_operand(&self, inst: &Instruction, position: usize) -> Option<String> {
        let [Operand::IdRef(set), Operand::LiteralExtInstInteger(number), ..] = inst.operands[..] else { return None };
        let class = self.instruction_sets.get(&set)?.lookup_opcode(number)?;
        let Operand::IdRef(word) = inst.operands[position] else { return Some(class.opname.into()) };
        match class.operands.get(position.checked_sub(2)?)?.kind {
            OperandKind::LiteralInteger => Some(word.to_string()),
            OperandKind::FPRoundingMode => FPRoundingMode::from_u32(word).map(|mode| format!("{mode:?}")),
            _ => None,
        }
    }
}

/// Infinities and NaNs are hexadecimal floats with an exponent past the largest.
fn float(bits: u64, width: u32) -> String {
    let (value, fraction_bits, exponent) = match width {
        16 => (half::f16::from_bits(bits as u16).to_f64(), 10, 16),
        32 => (f32::from_bits(bits as u32).into(), 23, 128),
        _ => (f64::from_bits(bits), 52, 1024),
    };
    if value.is_finite() {
        return if width == 64 { format!("{value:?}") } else { format!("{:?}", value as f32) };
    }
    let sign = if bits >> (width - 1) & 1 == 1 { "-" } else { "" };
    let digits = format!("1.{:016x}", bits << (64 - fraction_bits));
    format!("{sign}0x{}p+{exponent}", digits.trim_end_matches('0').trim_end_matches('.'))
}

/// Assembly has no escapes for control characters, and a terminal would obey them.
fn is_unprintable(operand: &Operand) -> bool {
    let is_hidden = |letter: char| letter.escape_debug().len() > 1 && !letter.is_ascii_graphic();
    matches!(operand, Operand::LiteralString(text) if text.contains(is_hidden))
}

/// The operand as the numbers that the binary holds. Behind one of these, `spirv-as` knows no more names but ids.
fn immediates(operand: &Operand) -> Option<String> {
    let words = operand.assemble().into_iter().map(|word| format!("!{word:#x}"));
    operand.id_ref_any().is_none().then(|| words.collect::<Vec<_>>().join(" "))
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
        self.text = format!("; SPIR-V\n; Version: {major}.{minor}\n");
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
        let unprintable = inst.operands.iter().find(|operand| is_unprintable(operand));
        for (position, operand) in inst.operands.iter().enumerate() {
            let spelling = if unprintable.is_some() { immediates(operand) } else { self.spelling(&inst, position) };
            line += " ";
            line += &spelling.unwrap_or_else(|| operand.disassemble());
        }
        line.extend(unprintable.map(|text| format!(" ; {text}")));
        self.text += &(line + "\n");
        ParseAction::Continue
    }
}
