//! The bits that integer and float literals stand for, lowest word first.

use smallvec::{SmallVec, smallvec};

use crate::ir::Float;

pub type Words = SmallVec<[u64; 2]>;

/// A decimal, `u0x` or `s0x` literal, modulo 2 to the `bits`.
pub fn integer(spelling: &[u8], bits: u32) -> Words {
    let (digits, radix) = match spelling {
        [b'u' | b's', b'0', b'x', digits @ ..] => (digits, 16),
        _ => (spelling.strip_prefix(b"-").unwrap_or(spelling), 10),
    };
    let mut words: Words = smallvec![0; bits.div_ceil(64) as usize];
    // A digit further up than this only adds a multiple of the modulus.
    for &digit in &digits[digits.len().saturating_sub(bits as usize)..] {
        multiply_add(&mut words, radix, char::from(digit).to_digit(16).unwrap_or(0).into());
    }
    match spelling[0] {
        b'-' => {
            words.iter_mut().for_each(|word| *word = !*word);
            multiply_add(&mut words, 1, 1);
        }
        // The highest bit that is set is the sign.
        b's' => {
            if let Some(top) = words.iter().rposition(|&word| word != 0) {
                words[top] |= u64::MAX << words[top].ilog2();
                words[top + 1..].fill(u64::MAX);
            }
        }
        _ => {}
    }
    words
}

fn multiply_add(words: &mut [u64], factor: u64, mut carry: u64) {
    for word in words {
        (*word, carry) = word.carrying_mul(factor, carry);
    }
}

/// A literal of this format, in any of LLVM's spellings.
pub fn float(spelling: &[u8], format: Float) -> Option<Words> {
    let text = str::from_utf8(spelling).ok()?;
    let hex = |digits| u128::from_str_radix(digits, 16).ok();
    let bits = match (text.split_at_checked(3).unwrap_or_default(), format) {
        (("f0x", digits), _) | (("0xH", digits), Float::Half) | (("0xR", digits), Float::BFloat) => hex(digits)?,
        (("0xK", digits), Float::X86Fp80) => hex(digits)?,
        (("0xL", digits), Float::Fp128) | (("0xM", digits), Float::PpcFp128) => hex(digits)?.rotate_left(64),
        // Parsed at its own precision, to be rounded only once.
        _ if format == Float::Single && text.contains('.') && !text.contains('x') => {
            text.parse::<f32>().ok()?.to_bits().into()
        }
        _ if text.contains("nan") => nan(text, format)?,
        _ => from_double(double(text)?, format)?,
    };
    (bits.unbounded_shr(format.bits()) == 0).then(|| smallvec![bits as u64, (bits >> 64) as u64])
}

/// A decimal, a hexadecimal float as C has them, an infinity, or the bits of a double.
fn double(text: &str) -> Option<f64> {
    let Some((sign, digits)) = text.split_once("0x") else { return text.parse().ok() };
    let Some((mantissa, exponent)) = digits.split_once(['p', 'P']) else {
        return u64::from_str_radix(digits, 16).ok().map(f64::from_bits);
    };
    let (whole, fraction) = mantissa.split_once('.')?;
    let mantissa = u128::from_str_radix(&[whole, fraction].concat(), 16).ok()?;
    let exponent = i32::from(exponent.parse::<i16>().ok()?) - 4 * i32::try_from(fraction.len().min(64)).ok()?;
    // In two steps, since the power itself may be out of range where the product is not.
    let power = |exponent: i32| f64::from_bits(((exponent.clamp(-1022, 1023) + 1023) as u64) << 52);
    let magnitude = mantissa as f64 * power(exponent / 2) * power(exponent - exponent / 2);
    Some(if sign == "-" { -magnitude } else { magnitude })
}

/// The bits of exponent and of stored fraction.
fn field_widths(format: Float) -> (u32, u32) {
    match format {
        Float::Half => (5, 10),
        Float::BFloat => (8, 7),
        Float::Single => (8, 23),
        Float::Double | Float::PpcFp128 => (11, 52),
        Float::X86Fp80 => (15, 63),
        Float::Fp128 => (15, 112),
    }
}

fn assemble(format: Float, is_negative: bool, exponent: u128, fraction: u128) -> u128 {
    let (exponent_bits, fraction_bits) = field_widths(format);
    let exponent = exponent & ((1 << exponent_bits) - 1);
    let upper = u128::from(is_negative) << exponent_bits | exponent;
    // The x87 format stores the leading one.
    let upper = if format == Float::X86Fp80 { upper << 1 | u128::from(exponent != 0) } else { upper };
    upper << fraction_bits | fraction
}

/// `+qnan`, `-nan(0x1)` or `+snan(0x1)`.
fn nan(text: &str, format: Float) -> Option<u128> {
    let quiet = 1 << (field_widths(format).1 - 1);
    let payload = text
        .split_once("0x")
        .map_or(Ok(0), |(_, digits)| u128::from_str_radix(digits.trim_end_matches(')'), 16))
        .ok()?;
    let fraction = if text.contains("snan") { payload } else { payload | quiet };
    (payload < quiet && fraction != 0).then(|| assemble(format, text.starts_with('-'), u128::MAX, fraction))
}

fn from_double(value: f64, format: Float) -> Option<u128> {
    let exponent = u128::from(value.to_bits() >> 52 & 0x7FF);
    let fraction = u128::from(value.to_bits() & ((1 << 52) - 1));
    let width = field_widths(format).1;
    // A conversion would make a signalling NaN quiet.
    let fraction = if width < 52 { fraction >> (52 - width) } else { fraction << (width - 52) };
    let is_negative = value.is_sign_negative();
    Some(match format {
        _ if value.is_nan() && fraction == 0 => return None,
        _ if !value.is_finite() => assemble(format, is_negative, u128::MAX, fraction),
        Float::Half => half::f16::from_f64(value).to_bits().into(),
        Float::BFloat => half::bf16::from_f64(value).to_bits().into(),
        Float::Single => (value as f32).to_bits().into(),
        Float::Double | Float::PpcFp128 => value.to_bits().into(),
        _ if value == 0.0 => assemble(format, is_negative, 0, 0),
        _ if value.is_subnormal() => return None,
        Float::X86Fp80 | Float::Fp128 => assemble(format, is_negative, exponent + 16383 - 1023, fraction),
    })
}
