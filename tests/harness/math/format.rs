//! The three float formats, whose numbers the sweep holds as `f64`.

use half::f16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Float,
    Half,
    Double,
}

use Format::{Double, Float, Half};

pub const FORMATS: [Format; 3] = [Float, Half, Double];

impl Format {
    pub fn name(self) -> &'static str {
        ["float", "half", "double"][self as usize]
    }

    pub fn bytes(self) -> usize {
        [4, 2, 8][self as usize]
    }

    pub fn fraction_bits(self) -> i32 {
        [23, 10, 52][self as usize]
    }

    pub fn bias(self) -> i32 {
        [127, 15, 1023][self as usize]
    }

    fn epsilon(self) -> f64 {
        [f32::EPSILON as f64, 1.0 / 1024.0, f64::EPSILON][self as usize]
    }

    pub fn min_normal(self) -> f64 {
        [f32::MIN_POSITIVE as f64, 1.0 / 16384.0, f64::MIN_POSITIVE][self as usize]
    }

    pub fn max(self) -> f64 {
        [f32::MAX as f64, 65504.0, f64::MAX][self as usize]
    }

    pub fn to_bits(self, value: f64) -> u64 {
        match self {
            Half => f16::from_f64(value).to_bits().into(),
            Float => (value as f32).to_bits().into(),
            Double => value.to_bits(),
        }
    }

    /// The number with the low bits of `bits`.
    pub fn with_bits(self, bits: u64) -> f64 {
        match self {
            Half => f16::from_bits(bits as u16).into(),
            Float => f32::from_bits(bits as u32).into(),
            Double => f64::from_bits(bits),
        }
    }

    pub fn encode(self, value: f64) -> impl Iterator<Item = u8> {
        self.to_bits(value).to_le_bytes().into_iter().take(self.bytes())
    }

    pub fn decode(self, bytes: &[u8]) -> f64 {
        self.with_bits(bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte)))
    }

    /// The number this many steps farther from zero.
    pub fn step(self, value: f64, steps: i64) -> f64 {
        self.with_bits(self.to_bits(value).wrapping_add_signed(steps))
    }

    pub fn ulp(self, value: f64) -> f64 {
        let binade = f64::from_bits(value.abs().clamp(self.min_normal(), self.max()).to_bits() >> 52 << 52);
        binade * self.epsilon()
    }

    /// To nearest, with ties to even.
    pub fn round(self, value: f64) -> f64 {
        let unit = self.ulp(value);
        let rounded = (value / unit).round_ties_even() * unit;
        if rounded.abs() > self.max() { f64::INFINITY.copysign(value) } else { rounded }
    }

    /// The distance in ulp. A zero, an infinity or a NaN must be matched exactly.
    pub fn distance(self, found: f64, expected: f64) -> f64 {
        if is_same(found, expected) || (found.is_infinite() && found == self.round(expected)) {
            return 0.0;
        }
        if !is_regular(expected) || found.is_nan() {
            return f64::INFINITY;
        }
        // An infinity stands for the number after the largest.
        let beyond = f64::from(u8::from(found.is_infinite()));
        let unit = self.ulp(expected);
        ((found.clamp(-self.max(), self.max()) - expected) / unit + beyond.copysign(found)).abs()
    }
}

pub fn is_same(a: f64, b: f64) -> bool {
    a.to_bits() == b.to_bits() || (a.is_nan() && b.is_nan())
}

pub fn is_regular(value: f64) -> bool {
    value.is_finite() && value != 0.0
}
