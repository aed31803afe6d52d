//! OpenCL C's scalar and vector types, as a header spells them and as memory holds them.

use half::f16;
use serde::{Deserialize, Serialize};

use crate::Result;

/// With its size in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scalar {
    Signed(usize),
    Unsigned(usize),
    Float(usize),
}

const SCALARS: [(&str, Scalar); 11] = [
    ("char", Scalar::Signed(1)),
    ("short", Scalar::Signed(2)),
    ("int", Scalar::Signed(4)),
    ("long", Scalar::Signed(8)),
    ("uchar", Scalar::Unsigned(1)),
    ("ushort", Scalar::Unsigned(2)),
    ("uint", Scalar::Unsigned(4)),
    ("ulong", Scalar::Unsigned(8)),
    ("half", Scalar::Float(2)),
    ("float", Scalar::Float(4)),
    ("double", Scalar::Float(8)),
];

impl Scalar {
    fn size(self) -> usize {
        let (Self::Signed(size) | Self::Unsigned(size) | Self::Float(size)) = self;
        size
    }

    /// OpenCL's name for an image channel of this type.
    pub fn channel_type(self) -> String {
        match self {
            Self::Signed(size) => format!("SIGNED_INT{}", 8 * size),
            Self::Unsigned(size) => format!("UNSIGNED_INT{}", 8 * size),
            Self::Float(2) => "HALF_FLOAT".into(),
            Self::Float(_) => "FLOAT".into(),
        }
    }

    fn parse(self, word: &str) -> Result<u64> {
        let (sign, digits) = word.strip_prefix('-').map_or((1, word), |digits| (-1, digits));
        let Self::Float(size) = self else {
            let magnitude =
                digits.strip_prefix("0x").map_or_else(|| digits.parse(), |hex| i128::from_str_radix(hex, 16));
            return Ok((i128::from(sign) * magnitude?) as u64 & (u64::MAX >> (64 - 8 * self.size())));
        };
        let value = digits.strip_prefix("0x").map_or_else(|| Ok(digits.parse()?), hexadecimal_float)?;
        let value = value.copysign(sign.into());
        Ok(match size {
            2 => f16::from_f64(value).to_bits().into(),
            4 => (value as f32).to_bits().into(),
            _ => value.to_bits(),
        })
    }

    fn float(self, bits: u64) -> f64 {
        match self.size() {
            2 => f16::from_bits(bits as u16).into(),
            4 => f32::from_bits(bits as u32).into(),
            _ => f64::from_bits(bits),
        }
    }

    fn integer(self, bits: u64) -> i128 {
        let unused = 64 - 8 * self.size();
        if let Self::Signed(_) = self { ((bits << unused) as i64 >> unused).into() } else { bits.into() }
    }

    pub fn show(self, bits: u64) -> String {
        match self {
            Self::Float(8) => format!("{:?}", self.float(bits)),
            Self::Float(_) => format!("{:?}", self.float(bits) as f32),
            _ => self.integer(bits).to_string(),
        }
    }

    /// Floats agree as numbers: any NaN matches any other, and the zeros are equal.
    pub fn agrees(self, found: u64, expected: u64, tolerance: f64, in_ulp: bool) -> bool {
        let Self::Float(_) = self else {
            return self.integer(found).abs_diff(self.integer(expected)) <= tolerance as u128;
        };
        let unit = if in_ulp { (self.float(expected.wrapping_add(1)) - self.float(expected)).abs() } else { 1.0 };
        let found = self.float(found);
        let expected = self.float(expected);
        let is_near = unit.is_finite() && (found - expected).abs() <= tolerance * unit;
        found == expected || is_near || (found.is_nan() && expected.is_nan())
    }
}

/// What follows `0x` in C's `0x1.8p3`.
fn hexadecimal_float(text: &str) -> Result<f64> {
    let (digits, exponent) = text.split_once('p').unwrap_or((text, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let exponent = exponent.parse::<i32>()? - 4 * fraction.len() as i32;
    let mantissa = u64::from_str_radix(&format!("{whole}{fraction}"), 16)? as f64;
    // In two steps, because the power alone may underflow.
    Ok(mantissa * 2f64.powi(exponent / 2) * 2f64.powi(exponent - exponent / 2))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Element {
    pub scalar: Scalar,
    pub lanes: usize,
}

impl Element {
    pub const BYTE: Self = Self { scalar: Scalar::Unsigned(1), lanes: 1 };

    /// `float4[16]` is 16 elements of four lanes.
    pub fn parse(text: &str) -> Result<(Self, usize)> {
        let (ty, count) = text.trim_end_matches(']').split_once('[').unwrap_or((text, "1"));
        let (name, lanes) = ty.split_at(ty.find(|letter: char| letter.is_ascii_digit()).unwrap_or(ty.len()));
        let scalar = SCALARS.iter().find(|scalar| scalar.0 == name).ok_or(format!("`{name}` is not a type"))?.1;
        Ok((Self { scalar, lanes: if lanes.is_empty() { 1 } else { lanes.parse()? } }, count.parse()?))
    }

    /// Three lanes take the room of four.
    pub fn size(self) -> usize {
        self.lanes.next_power_of_two() * self.scalar.size()
    }

    /// OpenCL's name for the channels of a texel of this type.
    pub fn channel_order(self) -> &'static str {
        &"RGBA"[..self.lanes.min(4)]
    }

    /// The lanes of `count` elements. `*` is any value, and `repeat` repeats the rest.
    pub fn values(self, words: &[&str], count: usize) -> Result<Vec<Option<u64>>> {
        let total = count * self.lanes;
        let words = match words {
            ["repeat", pattern @ ..] => pattern,
            _ if words.len() == total => words,
            _ => return Err(format!("{} values where the type needs {total}", words.len()).into()),
        };
        let value = |&word| if word == "*" { Ok(None) } else { self.scalar.parse(word).map(Some) };
        words.iter().cycle().take(total).map(value).collect()
    }

    pub fn pack(self, values: &[Option<u64>]) -> Vec<u8> {
        let mut bytes = Vec::new();
        for element in values.chunks(self.lanes) {
            let end = bytes.len() + self.size();
            element.iter().for_each(|lane| bytes.extend(&lane.unwrap_or(0).to_le_bytes()[..self.scalar.size()]));
            bytes.resize(end, 0);
        }
        bytes
    }

    pub fn unpack(self, bytes: &[u8]) -> Vec<u64> {
        let lanes = bytes.chunks(self.size()).flat_map(|element| element.chunks(self.scalar.size()).take(self.lanes));
        lanes.map(|lane| lane.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte))).collect()
    }
}
