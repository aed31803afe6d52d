//! The three float formats, whose numbers the sweep holds as `f64`.

use half::f16;

#[derive(Clone, Copy, PartialEq)]
pub struct Format {
    pub name: &'static str,
    pub bytes: usize,
    pub fraction_bits: i32,
    pub bias: i32,
}

pub const HALF: Format = Format { name: "half", bytes: 2, fraction_bits: 10, bias: 15 };
pub const FLOAT: Format = Format { name: "float", bytes: 4, fraction_bits: 23, bias: 127 };
pub const DOUBLE: Format = Format { name: "double", bytes: 8, fraction_bits: 52, bias: 1023 };
pub const FORMATS: [Format; 3] = [FLOAT, HALF, DOUBLE];

impl std::fmt::Debug for Format {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name)
    }
}

impl Format {
    pub fn to_bits(self, value: f64) -> u64 {
        match self {
            HALF => f16::from_f64(value).to_bits().into(),
            FLOAT => (value as f32).to_bits().into(),
            _ => value.to_bits(),
        }
    }

    /// The number with the low bits of `bits`.
    pub fn with_bits(self, bits: u64) -> f64 {
        match self {
            HALF => f16::from_bits(bits as u16).into(),
            FLOAT => f32::from_bits(bits as u32).into(),
            _ => f64::from_bits(bits),
        }
    }

    pub fn encode(self, value: f64) -> impl Iterator<Item = u8> {
        self.to_bits(value).to_le_bytes().into_iter().take(self.bytes)
    }

    pub fn decode(self, bytes: &[u8]) -> f64 {
        self.with_bits(bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte)))
    }

    pub fn min_normal(self) -> f64 {
        libm::ldexp(1.0, 1 - self.bias)
    }

    pub fn max(self) -> f64 {
        self.step(f64::INFINITY, -1)
    }

    /// The number this many steps farther from zero.
    pub fn step(self, value: f64, steps: i64) -> f64 {
        self.with_bits(self.to_bits(value).wrapping_add_signed(steps))
    }

    pub fn ulp(self, value: f64) -> f64 {
        libm::ldexp(1.0, libm::ilogb(value).clamp(1 - self.bias, self.bias) - self.fraction_bits)
    }

    /// To nearest, with ties to even.
    pub fn round(self, value: f64) -> f64 {
        let rounded = (value / self.ulp(value)).round_ties_even() * self.ulp(value);
        if rounded.abs() > self.max() { f64::INFINITY.copysign(value) } else { rounded }
    }

    /// The distance in ulp. A zero, an infinity or a NaN must be matched exactly.
    pub fn distance(self, found: f64, expected: f64) -> f64 {
        if found.to_bits() == self.round(expected).to_bits() && found.is_infinite() || is_same(found, expected) {
            return 0.0;
        }
        if !is_regular(expected) || found.is_nan() {
            return f64::INFINITY;
        }
        // An infinity stands for the number after the largest.
        let (beyond, unit) = (f64::from(u8::from(found.is_infinite())), self.ulp(expected));
        ((found.clamp(-self.max(), self.max()) - expected) / unit + beyond.copysign(found)).abs()
    }
}

pub fn is_same(a: f64, b: f64) -> bool {
    a.to_bits() == b.to_bits() || (a.is_nan() && b.is_nan())
}

pub fn is_regular(value: f64) -> bool {
    value.is_finite() && value != 0.0
}
