//! Functions written out in the device's own instructions, on whole vectors.

use rspirv::spirv::GlslStd450Op as Glsl;

use super::Site;
use crate::ir::{Access, Binary, Builder, Cast, Op, Predicate, Value};

#[derive(Clone, Copy)]
pub enum Formula {
    Same(Glsl),
    /// The instruction's result times a constant.
    Scaled(Glsl, f64),
    /// The instruction, of the argument times a constant.
    OfScaled(Glsl, f64),
    Times(f64),
    Quotient,
    Reciprocal,
    Power,
    Hypotenuse,
    SineAndCosine,
    Normalized,
    CrossProduct,
    Mix,
    Step,
    QuietNan,
}

impl Formula {
    /// `GLSL.std.450` has its transcendental functions for 16 and 32 bits only.
    pub fn takes_double(self) -> bool {
        use Glsl::{Distance, FSign, Fma, InverseSqrt, Length, SmoothStep, Sqrt};
        match self {
            Self::Same(op) => matches!(op, Distance | Fma | FSign | InverseSqrt | Length | SmoothStep | Sqrt),
            Self::Scaled(..) | Self::OfScaled(..) | Self::Power | Self::SineAndCosine => false,
            _ => true,
        }
    }

    pub fn build(self, b: &mut Builder<'_, '_>, site: &Site<'_>) -> Value {
        let args = site.args;
        let mut w = Writer { b, site };
        match self {
            Self::Same(op) => w.glsl(op, args),
            Self::Scaled(op, factor) => {
                let result = w.glsl(op, args);
                w.times(result, factor)
            }
            Self::OfScaled(op, factor) => {
                let scaled = w.times(args[0], factor);
                w.glsl(op, &[scaled])
            }
            Self::Times(factor) => w.times(args[0], factor),
            Self::Quotient => w.binary(Binary::FDiv, args[0], args[1]),
            Self::Reciprocal => {
                let one = w.number(1.0);
                w.binary(Binary::FDiv, one, args[0])
            }
            Self::Power => w.power(args[0], args[1]),
            Self::Hypotenuse => {
                let square = w.binary(Binary::FMul, args[0], args[0]);
                let sum = w.glsl(Glsl::Fma, &[args[1], args[1], square]);
                w.glsl(Glsl::Sqrt, &[sum])
            }
            Self::SineAndCosine => {
                let cosine = w.glsl(Glsl::Cos, args);
                store_second(w.b, site, cosine);
                w.glsl(Glsl::Sin, args)
            }
            Self::Normalized => w.normalized(args[0]),
            Self::CrossProduct => w.cross_product(args[0], args[1]),
            Self::Mix => {
                let span = w.binary(Binary::FSub, args[1], args[0]);
                w.glsl(Glsl::Fma, &[span, args[2], args[0]])
            }
            Self::Step => {
                let is_below = w.b.compare(Predicate::FOlt, args[1], args[0]);
                let one = w.number(1.0);
                w.b.select(is_below, 0, one)
            }
            Self::QuietNan => w.number(f64::NAN),
        }
    }
}

/// Stores a function's second result. The pointer is only sure to be aligned for one lane.
pub fn store_second(b: &mut Builder<'_, '_>, site: &Site<'_>, value: Value) {
    if let Some((pointer, pointee)) = site.second {
        b.store(pointer, value, Access::aligned(b.types.align(b.types.scalar(pointee))));
    }
}

/// Writes instructions that have the site's type and flags.
struct Writer<'w, 'm, 'a> {
    b: &'w mut Builder<'m, 'a>,
    site: &'w Site<'w>,
}

impl Writer<'_, '_, '_> {
    fn number(&mut self, number: f64) -> Value {
        self.b.float(self.site.ty, number)
    }

    fn glsl(&mut self, op: Glsl, args: &[Value]) -> Value {
        let result = self.b.spirv(self.site.ty, op, args);
        self.b[result].flags = self.site.flags;
        result
    }

    fn binary(&mut self, op: Binary, left: Value, right: Value) -> Value {
        self.b.push_flagged(self.site.ty, Op::Binary { op, left, right }, self.site.flags)
    }

    fn times(&mut self, value: Value, factor: f64) -> Value {
        let factor = self.number(factor);
        self.binary(Binary::FMul, value, factor)
    }

    /// `Pow` is undefined for a negative base, and for 0 to the power 0. The exponent may be an integer.
    fn power(&mut self, base: Value, exponent: Value) -> Value {
        let exponent = self.b.cast(Cast::SiToFp, exponent, self.site.ty);
        let size = self.glsl(Glsl::FAbs, &[base]);
        let power = self.glsl(Glsl::Pow, &[size, exponent]);
        let halved = self.times(exponent, 0.5);
        let half = self.number(0.5);
        let one = self.number(1.0);
        let fraction = self.glsl(Glsl::Fract, &[halved]);
        let is_odd = self.b.compare(Predicate::FOeq, fraction, half);
        let is_negative = self.b.compare(Predicate::FOlt, base, 0);
        let flips = self.b.and(is_odd, is_negative);
        let negated = self.b.push(self.site.ty, Op::Negate(power));
        let is_zeroth = self.b.compare(Predicate::FOeq, exponent, 0);
        let signed = self.b.select(flips, negated, power);
        self.b.select(is_zeroth, one, signed)
    }

    /// A vector of zeros stays as it is, where `Normalize` would divide by zero.
    fn normalized(&mut self, vector: Value) -> Value {
        let length = self.b.spirv(self.b.types.scalar(self.site.ty), Glsl::Length, &[vector]);
        let is_zero = self.b.compare(Predicate::FOeq, length, 0);
        let unit = self.glsl(Glsl::Normalize, &[vector]);
        self.b.select(is_zero, vector, unit)
    }

    /// A fourth lane is ignored in the arguments, and 0 in the result.
    fn cross_product(&mut self, left: Value, right: Value) -> Value {
        if self.b.types.lanes(self.site.ty) == Some(3) {
            return self.glsl(Glsl::Cross, &[left, right]);
        }
        let args = [left, right].map(|vector| self.b.shuffle(vector, vector, &[0, 1, 2]));
        let ty = self.b.ty(args[0]);
        let product = self.b.spirv(ty, Glsl::Cross, &args);
        let zeros = self.b.zero(ty);
        self.b.shuffle(product, zeros, &[0, 1, 2, 3])
    }
}
