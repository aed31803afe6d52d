//! Reads from a module what a host must know: its reflection records and its descriptors.

use std::collections::{BTreeMap, HashMap};

use ash::vk::DescriptorType;
use rspirv::binary::{Consumer, ParseAction};
use rspirv::dr::{Instruction, ModuleHeader, Operand};
use rspirv::spirv::{Decoration, Dim, NonsemanticClspvreflectionOp as Reflection, Op, StorageClass, Word};

use crate::Result;

pub struct Interface {
    /// `NonSemantic.ClspvReflection`.
    pub records: Vec<Record>,
    /// By set and binding: the kind, and the length of the array. `None` is unbounded.
    pub descriptors: BTreeMap<(u32, u32), (DescriptorType, Option<u32>)>,
}

pub struct Record {
    pub kind: Reflection,
    /// The name of the kernel that the record is about, if it is about one.
    pub kernel: Option<String>,
    /// The operands that are integers.
    pub numbers: Vec<u32>,
    /// The first operand that is a string.
    pub text: String,
}

impl Record {
    /// The bytes that its string spells in hexadecimal.
    pub fn data(&self) -> Result<Vec<u8>> {
        self.text.as_bytes().chunks(2).map(|hex| Ok(u8::from_str_radix(str::from_utf8(hex)?, 16)?)).collect()
    }
}

/// A module as a plain list, because rspirv's own loader refuses records that follow the last function.
struct Instructions(Vec<Instruction>);

impl Consumer for Instructions {
    fn initialize(&mut self) -> ParseAction {
        ParseAction::Continue
    }

    fn consume_header(&mut self, _: ModuleHeader) -> ParseAction {
        ParseAction::Continue
    }

    fn consume_instruction(&mut self, inst: Instruction) -> ParseAction {
        self.0.push(inst);
        ParseAction::Continue
    }

    fn finalize(&mut self) -> ParseAction {
        ParseAction::Continue
    }
}

struct Definitions<'m>(HashMap<Word, &'m Instruction>);

impl Interface {
    pub fn read(words: &[u32]) -> Result<Self> {
        let mut module = Instructions(Vec::new());
        rspirv::binary::parse_words(words, &mut module)?;
        let defined = Definitions(module.0.iter().filter_map(|inst| Some((inst.result_id?, inst))).collect());
        let decoration = |id, wanted| {
            module.0.iter().find_map(|inst| match inst.operands[..] {
                [Operand::IdRef(target), Operand::Decoration(kind), Operand::LiteralBit32(number)] => {
                    ((Some(target), kind) == (id, wanted)).then_some(number)
                }
                _ => None,
            })
        };
        let descriptor = |variable: &Instruction| {
            let set = decoration(variable.result_id, Decoration::DescriptorSet)?;
            Some(((set, decoration(variable.result_id, Decoration::Binding)?), defined.descriptor(variable)?))
        };
        Ok(Self {
            records: module.0.iter().filter_map(|inst| defined.record(inst)).collect(),
            descriptors: module
                .0
                .iter()
                .filter(|inst| inst.class.opcode == Op::Variable)
                .filter_map(descriptor)
                .collect(),
        })
    }
}

impl Definitions<'_> {
    fn get(&self, operand: &Operand) -> Option<&Instruction> {
        self.0.get(&operand.id_ref_any()?).copied()
    }

    fn number(&self, operand: &Operand) -> Option<u32> {
        let constant = self.get(operand)?;
        match constant.class.opcode {
            Op::Constant => Some(constant.operands[0].unwrap_literal_bit32()),
            opcode => (opcode == Op::ConstantNull).then_some(0),
        }
    }

    fn text(&self, operand: &Operand) -> Option<String> {
        if let [Operand::LiteralString(text)] = &self.get(operand)?.operands[..] { Some(text.clone()) } else { None }
    }

    fn record(&self, inst: &Instruction) -> Option<Record> {
        let [set, Operand::LiteralExtInstInteger(kind), operands @ ..] = &inst.operands[..] else { return None };
        self.text(set).filter(|name| name.starts_with("NonSemantic.ClspvReflection"))?;
        let owner = operands.first().and_then(|first| self.record(self.get(first)?));
        Some(Record {
            kind: Reflection::from_u32(*kind)?,
            kernel: owner.filter(|owner| owner.kind == Reflection::Kernel).map(|kernel| kernel.text),
            numbers: operands.iter().filter_map(|operand| self.number(operand)).collect(),
            text: operands.iter().find_map(|operand| self.text(operand)).unwrap_or_default(),
        })
    }

    fn descriptor(&self, variable: &Instruction) -> Option<(DescriptorType, Option<u32>)> {
        let content = self.get(&self.0[&variable.result_type?].operands[1])?;
        let (held, length) = match content.class.opcode {
            Op::TypeArray => (self.get(&content.operands[0])?, self.number(&content.operands[1])),
            Op::TypeRuntimeArray => (self.get(&content.operands[0])?, None),
            _ => (content, Some(1)),
        };
        let kind = match (held.class.opcode, variable.operands[0].unwrap_storage_class()) {
            (Op::TypeImage, _) => match (held.operands[1].unwrap_dim(), held.operands[5].unwrap_literal_bit32()) {
                (Dim::DimBuffer, 1) => DescriptorType::UNIFORM_TEXEL_BUFFER,
                (Dim::DimBuffer, _) => DescriptorType::STORAGE_TEXEL_BUFFER,
                (_, 1) => DescriptorType::SAMPLED_IMAGE,
                _ => DescriptorType::STORAGE_IMAGE,
            },
            (Op::TypeSampler, _) => DescriptorType::SAMPLER,
            (_, StorageClass::StorageBuffer) => DescriptorType::STORAGE_BUFFER,
            _ => DescriptorType::UNIFORM_BUFFER,
        };
        Some((kind, length))
    }
}
