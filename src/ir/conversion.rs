//! Conversions between numbers that may saturate or name their rounding.

use rspirv::spirv::{self, FPRoundingMode, Op as Core};

use super::{Builder, Cast, Decoration, Op, Operand, Predicate, Spirv, Type, Value};

#[derive(Clone, Copy, Debug, Default)]
pub struct Conversion {
    pub from_signed: bool,
    pub to_signed: bool,
    pub saturate: bool,
    pub rounding: Option<FPRoundingMode>,
}

pub fn rounding_mode(suffix: &str) -> Option<FPRoundingMode> {
    use FPRoundingMode::{RTE, RTN, RTP, RTZ};
    [("rte", RTE), ("rtz", RTZ), ("rtp", RTP), ("rtn", RTN)].iter().find(|mode| mode.0 == suffix).map(|mode| mode.1)
}

impl Conversion {
    /// What an instruction does without decorations, if it converts numbers.
    pub fn of(opcode: Core) -> Option<Self> {
        let (from_signed, to_signed, saturate) = match opcode {
            Core::SConvert | Core::ConvertFToS | Core::ConvertSToF | Core::FConvert => (true, true, false),
            Core::UConvert | Core::ConvertFToU | Core::ConvertUToF => (false, false, false),
            Core::SatConvertSToU => (true, false, true),
            Core::SatConvertUToS => (false, true, true),
            _ => return None,
        };
        Some(Self { from_signed, to_signed, saturate, rounding: None })
    }

    pub fn with_suffixes<'s>(self, suffixes: impl IntoIterator<Item = &'s str>) -> Option<Self> {
        suffixes.into_iter().try_fold(self, |conversion, suffix| match suffix {
            "sat" => Some(Self { saturate: true, ..conversion }),
            _ => Some(Self { rounding: Some(rounding_mode(suffix)?), ..conversion }),
        })
    }

    /// A plain cast where that does it, and else SPIR-V's decorated instruction.
    pub fn apply(self, b: &mut Builder<'_, '_>, value: Value, to: Type) -> Value {
        use FPRoundingMode::{RTE, RTZ};
        let from = b.ty(value);
        let (cast, opcode, usual) = match (b.types.float(from), b.types.float(to)) {
            (None, None) => return self.between_ints(b, value, to),
            (Some(from), Some(to_float)) if from.bits() <= to_float.bits() => return b.cast(Cast::FpExt, value, to),
            (Some(_), Some(_)) => (Cast::FpTrunc, Core::FConvert, RTE),
            (Some(_), None) if self.to_signed => (Cast::FpToSi, Core::ConvertFToS, RTZ),
            (Some(_), None) => (Cast::FpToUi, Core::ConvertFToU, RTZ),
            (None, Some(_)) if self.from_signed => (Cast::SiToFp, Core::ConvertSToF, RTE),
            (None, Some(_)) => (Cast::UiToFp, Core::ConvertUToF, RTE),
        };
        let mut decorations = Vec::new();
        if self.saturate && b.types.float(to).is_none() {
            decorations.push(spirv::Decoration::SaturatedConversion.into());
        }
        if let Some(mode) = self.rounding.filter(|&mode| mode != usual) {
            decorations
                .push(Decoration { kind: spirv::Decoration::FPRoundingMode, words: b.arena.alloc([mode as u32]) });
        }
        if decorations.is_empty() {
            return b.cast(cast, value, to);
        }
        let operands = b.arena.alloc([Operand::Value(value)]);
        let decorations = b.arena.alloc_slice_copy(&decorations);
        b.push(to, Op::Spirv(b.arena.alloc(Spirv { opcode: opcode.into(), operands, capabilities: &[], decorations })))
    }

    fn between_ints(self, b: &mut Builder<'_, '_>, mut value: Value, to: Type) -> Value {
        let from = b.ty(value);
        if self.saturate {
            let range = |ty, signed| int_range(b.types.int_bits(ty).unwrap_or(64), signed);
            let (from_least, from_most) = range(from, self.from_signed);
            let (least, most) = range(to, self.to_signed);
            if least > from_least {
                let is_below = b.compare(Predicate::Slt, value, least as i64);
                value = b.select(is_below, least as i64, value);
            }
            if most < from_most {
                let is_above =
                    b.compare(if self.from_signed { Predicate::Sgt } else { Predicate::Ugt }, value, most as i64);
                value = b.select(is_above, most as i64, value);
            }
        }
        if self.from_signed { b.sext_or_trunc(value, to) } else { b.zext_or_trunc(value, to) }
    }
}

/// The least and the greatest integer of at most 64 bits.
pub fn int_range(bits: u32, signed: bool) -> (i128, i128) {
    let count = 1 << bits.min(64);
    if signed { (-count / 2, count / 2 - 1) } else { (0, count - 1) }
}
