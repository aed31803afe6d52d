//! Operands: references to values, and constants spelled out.

use super::types::ALIGNER;
use super::{Label, Printer, put};
use crate::diagnostic::Code;
use crate::ir::{Binary, Float, Host, Name, Op, Type, TypeKind, Value};

impl Printer<'_, '_> {
    pub(super) fn typed(&mut self, value: Value) {
        self.ty(self.module.ty(value));
        self.out.push(' ');
        self.value(value);
    }

    pub(super) fn value(&mut self, value: Value) {
        let module = self.module;
        let label = self.values[value];
        let (sigil, name) = match module[value].op {
            Op::Global(global) => ('@', module[global].symbol.name),
            Op::Function(function) => ('@', module[function].symbol.name),
            _ if module[value].is_constant || label == Label::Inline => return self.constant(value),
            _ => ('%', self.names[value]),
        };
        self.out.push(sigil);
        self.label(label, name);
    }

    /// Whether an instruction is what a reader or the rewrite made of a constant that mentions a symbol.
    pub(super) fn is_constant_expression(&self, inst: Value) -> bool {
        let op = self.module[inst].op;
        let may_trap = matches!(op, Op::Binary { op: Binary::UDiv | Binary::SDiv | Binary::URem | Binary::SRem, .. });
        let is_pure = matches!(
            op,
            Op::Composite(_)
                | Op::Cast { .. }
                | Op::Chain { .. }
                | Op::Binary { .. }
                | Op::Compare { .. }
                | Op::Select { .. }
        );
        let mut is_fixed = is_pure && !may_trap;
        let mut has_symbol = matches!(op, Op::Composite(_));
        if is_fixed {
            op.for_each_operand(|operand| {
                let is_inline = self.values[operand] == Label::Inline;
                is_fixed &= is_inline || self.module[operand].is_constant;
                has_symbol |=
                    is_inline || matches!(self.module[operand].op, Op::Global(_) | Op::Function(_) | Op::Host(_));
            });
        }
        let mut budget = MOST_INLINE_PARTS;
        is_fixed && has_symbol && self.is_small(inst, &mut budget)
    }

    /// Spelling an expression out recurses, and repeats its shared parts.
    fn is_small(&self, value: Value, budget: &mut u32) -> bool {
        let is_list = matches!(self.module[value].op, Op::Composite(_));
        self.module[value].op.for_each_operand(|operand| {
            if self.values[operand] == Label::Inline && *budget > 0 && !is_list {
                *budget -= 1;
                self.is_small(operand, budget);
            }
        });
        *budget > 0
    }

    fn constant(&mut self, value: Value) {
        let module = self.module;
        let ty = self.module.ty(value);
        match module[value].op {
            Op::Bits(bits) => self.scalar(ty, bits),
            Op::WideBits(words) => match (module.types.float(ty), words) {
                (Some(Float::X86Fp80), &[low, high]) => put!(self, "0xK{high:04X}{low:016X}"),
                (Some(Float::Fp128), &[low, high]) => put!(self, "0xL{low:016X}{high:016X}"),
                (Some(_), &[low, high]) => put!(self, "0xM{low:016X}{high:016X}"),
                _ => {
                    self.out.push_str("u0x");
                    words.iter().rev().for_each(|word| put!(self, "{word:016X}"));
                }
            },
            Op::Zero => self.out.push_str(match module.types[ty] {
                TypeKind::Pointer { .. } | TypeKind::Target { .. } => "null",
                TypeKind::Keyword("token") => "none",
                _ => "zeroinitializer",
            }),
            Op::Undef => self.out.push_str("undef"),
            Op::Poison => self.out.push_str("poison"),
            Op::Data(bytes) => match module.types.member(ty, 0).map_or(Type::I8, |first| first.1) {
                Type::I8 => put!(self, "c{:?}", Name(bytes)),
                element => {
                    self.out.push('[');
                    self.list(bytes.chunks(module.types.store_size(element) as usize), |printer, bytes| {
                        printer.ty(element);
                        printer.out.push(' ');
                        printer.scalar(element, bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte)));
                    });
                    self.out.push(']');
                }
            },
            Op::Metadata(text) => put!(self, "!{text:?}"),
            Op::Assembly(assembly) => self.assembly(assembly),
            Op::Host(&Host { operands: &[function], targets: &[block], .. }) => {
                let is_cast = module.types.pointee(ty).is_some_and(|pointee| pointee != Type::I8);
                self.out.push_str(if is_cast { "bitcast (i8* " } else { "" });
                self.block_address(function, block);
                if is_cast {
                    self.out.extend([" to ", self.types.of(ty), ")"]);
                }
            }
            _ if !self.has_room() => {}
            Op::Composite(members) => {
                let (open, close) = match module.types[ty] {
                    TypeKind::Array { .. } => ("[", "]"),
                    TypeKind::Struct(body) if body.packed => ("<{ ", " }>"),
                    TypeKind::Struct(_) => ("{ ", " }"),
                    _ => ("<", ">"),
                };
                self.out.push_str(open);
                self.list(members.iter().enumerate(), |printer, (position, &member)| {
                    if module.types.fields_of(ty).get(position).is_some_and(|&field| printer.types.is_realigned(field))
                    {
                        put!(printer, "{ALIGNER} zeroinitializer, ");
                    }
                    printer.typed(member);
                });
                self.out.push_str(close);
            }
            Op::Sampler(_) | Op::SpecConstant { .. } => self.refuse(Code::UnsupportedInstruction, "this constant"),
            _ => self.operation(value, true),
        }
    }

    fn scalar(&mut self, ty: Type, bits: u64) {
        match self.module.types.float(ty) {
            None if ty == Type::BOOL => put!(self, "{}", bits != 0),
            None => {
                let unused = 64 - self.module.types.bits(ty).clamp(1, 64);
                self.number("", (bits << unused) as i64 >> unused);
            }
            Some(Float::Half) => put!(self, "0xH{bits:04X}"),
            Some(Float::BFloat) => put!(self, "0xR{bits:04X}"),
            Some(Float::Single) => put!(self, "0x{:016X}", widen(bits as u32)),
            Some(_) => put!(self, "0x{bits:016X}"),
        }
    }
}

/// Instructions that are made of more stay instructions.
const MOST_INLINE_PARTS: u32 = 64;

/// LLVM spells a `float` as the `double` of the same value. A NaN keeps its payload, quiet or not.
fn widen(bits: u32) -> u64 {
    match f32::from_bits(bits) {
        nan if nan.is_nan() => u64::from(bits >> 31) << 63 | 0x7FF << 52 | u64::from(bits & 0x7F_FFFF) << 29,
        number => f64::from(number).to_bits(),
    }
}
