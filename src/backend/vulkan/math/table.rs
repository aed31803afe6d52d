//! What each of OpenCL's float functions becomes.

use std::f64::consts::{FRAC_1_PI, LOG2_10, LOG10_2, PI};

use rspirv::spirv::{GlslStd450Op as Glsl, OpenclStd100Op as Cl};

use super::Site;
use super::formula::Formula;
use crate::ir::{Module, Type, Value};

/// A function's parameters and results. Unless said otherwise, each is a float with the result's lanes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// This many parameters.
    Plain(usize),
    /// A float and an `int`.
    WithInt,
    /// This many parameters, and a second result through a pointer.
    AndFloat(usize),
    /// The same, where the second result is an `int`.
    AndInt(usize),
    /// The result is an `int`.
    ToInt,
    /// The parameter is an integer.
    FromInt,
    /// One vector, or the difference of two, to a scalar.
    Norm(usize),
    /// One vector to another.
    Direction,
    /// Two vectors of three or four lanes to another.
    Cross,
}

pub struct Row {
    pub shape: Shape,
    /// The routines for `half`, `float` and `double`. That for `half` takes and gives floats.
    routines: [Option<&'static str>; 3],
    /// In the device's own instructions. Where there are routines, this is for fast math only.
    pub formula: Option<Formula>,
}

/// A row for each function with a routine of its own name, then a row for each with only a formula.
macro_rules! rows {
    (routines { $($name:ident: $shape:expr, $formats:expr $(, $fast:expr)?;)* } formulas { $($($op:ident)|+: $form:expr, $formula:expr;)* }) => {
        pub fn find(op: Cl) -> Option<&'static Row> {
            use {Formats::*, Formula::*, Shape::*};
            Some(match op {
                $(Cl::$name => &const {
                    let fast = [$(Some($fast),)? None];
                    Row { shape: $shape, routines: $formats.routines(stringify!($name)), formula: fast[0] }
                },)*
                $($(Cl::$op)|+ => &const { Row { shape: $form, routines: [None; 3], formula: Some($formula) } },)*
                _ => return None,
            })
        }
    };
}

/// The formats that a function has routines for.
enum Formats {
    All,
    /// All, with a routine of this name for `half`.
    OwnHalf(&'static str),
}

impl Formats {
    const fn routines(self, name: &'static str) -> [Option<&'static str>; 3] {
        match self {
            Self::All => [Some(name); 3],
            Self::OwnHalf(half) => [Some(half), Some(name), Some(name)],
        }
    }
}

rows! {
    routines {
        acos: Plain(1), All, Same(Glsl::Acos);
        acosh: Plain(1), All, Same(Glsl::Acosh);
        acospi: Plain(1), All, Scaled(Glsl::Acos, FRAC_1_PI);
        asin: Plain(1), All, Same(Glsl::Asin);
        asinh: Plain(1), All, Same(Glsl::Asinh);
        asinpi: Plain(1), All, Scaled(Glsl::Asin, FRAC_1_PI);
        atan: Plain(1), All, Same(Glsl::Atan);
        atan2: Plain(2), All, Same(Glsl::Atan2);
        atan2pi: Plain(2), All, Scaled(Glsl::Atan2, FRAC_1_PI);
        atanh: Plain(1), All, Same(Glsl::Atanh);
        atanpi: Plain(1), All, Scaled(Glsl::Atan, FRAC_1_PI);
        cbrt: Plain(1), All;
        cos: Plain(1), All, Same(Glsl::Cos);
        cosh: Plain(1), All, Same(Glsl::Cosh);
        cospi: Plain(1), All, OfScaled(Glsl::Cos, PI);
        distance: Norm(2), All, Same(Glsl::Distance);
        erf: Plain(1), All;
        erfc: Plain(1), All;
        exp: Plain(1), All, Same(Glsl::Exp);
        exp10: Plain(1), All, OfScaled(Glsl::Exp2, LOG2_10);
        exp2: Plain(1), All, Same(Glsl::Exp2);
        expm1: Plain(1), All;
        fdim: Plain(2), All;
        fma: Plain(3), OwnHalf("fma_of_halves"), Same(Glsl::Fma);
        fmod: Plain(2), All;
        fract: AndFloat(1), OwnHalf("fract_of_half");
        frexp: AndInt(1), All;
        hypot: Plain(2), All, Hypotenuse;
        ilogb: ToInt, All;
        ldexp: WithInt, All;
        length: Norm(1), All, Same(Glsl::Length);
        lgamma: Plain(1), All;
        lgamma_r: AndInt(1), All;
        log: Plain(1), All, Same(Glsl::Log);
        log10: Plain(1), All, Scaled(Glsl::Log2, LOG10_2);
        log1p: Plain(1), All;
        log2: Plain(1), All, Same(Glsl::Log2);
        logb: Plain(1), All;
        maxmag: Plain(2), All;
        minmag: Plain(2), All;
        modf: AndFloat(1), All;
        nextafter: Plain(2), OwnHalf("nextafter_of_halves");
        normalize: Direction, All, Normalized;
        pow: Plain(2), All, Power;
        pown: WithInt, All, Power;
        powr: Plain(2), All, Same(Glsl::Pow);
        remainder: Plain(2), All;
        remquo: AndInt(2), All;
        rootn: WithInt, All;
        round: Plain(1), All;
        rsqrt: Plain(1), All, Same(Glsl::InverseSqrt);
        sign: Plain(1), All, Same(Glsl::FSign);
        sin: Plain(1), All, Same(Glsl::Sin);
        sincos: AndFloat(1), All, SineAndCosine;
        sinh: Plain(1), All, Same(Glsl::Sinh);
        sinpi: Plain(1), All, OfScaled(Glsl::Sin, PI);
        smoothstep: Plain(3), All, Same(Glsl::SmoothStep);
        sqrt: Plain(1), OwnHalf("sqrt_rounded"), Same(Glsl::Sqrt);
        tan: Plain(1), All, Same(Glsl::Tan);
        tanh: Plain(1), All, Same(Glsl::Tanh);
        tanpi: Plain(1), All, OfScaled(Glsl::Tan, PI);
        tgamma: Plain(1), All;
    }
    formulas {
        cross: Cross, CrossProduct;
        degrees: Plain(1), Times(180.0 / PI);
        mad: Plain(3), Same(Glsl::Fma);
        mix: Plain(3), Mix;
        nan: FromInt, QuietNan;
        radians: Plain(1), Times(PI / 180.0);
        step: Plain(2), Step;
        fast_distance: Norm(2), Same(Glsl::Distance);
        fast_length: Norm(1), Same(Glsl::Length);
        fast_normalize: Direction, Normalized;
        half_cos | native_cos: Plain(1), Same(Glsl::Cos);
        half_divide | native_divide: Plain(2), Quotient;
        half_exp | native_exp: Plain(1), Same(Glsl::Exp);
        half_exp10 | native_exp10: Plain(1), OfScaled(Glsl::Exp2, LOG2_10);
        half_exp2 | native_exp2: Plain(1), Same(Glsl::Exp2);
        half_log | native_log: Plain(1), Same(Glsl::Log);
        half_log10 | native_log10: Plain(1), Scaled(Glsl::Log2, LOG10_2);
        half_log2 | native_log2: Plain(1), Same(Glsl::Log2);
        half_powr | native_powr: Plain(2), Same(Glsl::Pow);
        half_recip | native_recip: Plain(1), Reciprocal;
        half_rsqrt | native_rsqrt: Plain(1), Same(Glsl::InverseSqrt);
        half_sin | native_sin: Plain(1), Same(Glsl::Sin);
        half_sqrt | native_sqrt: Plain(1), Same(Glsl::Sqrt);
        half_tan | native_tan: Plain(1), Same(Glsl::Tan);
    }
}

const FORMATS: [Type; 3] = [Type::F16, Type::F32, Type::F64];

impl Row {
    pub fn routine(&self, format: Type) -> Option<&'static str> {
        self.routines[FORMATS.iter().position(|&listed| listed == format)?]
    }

    /// The scalar float type that `site` computes in, if it has this row's shape.
    pub fn format_of(&self, module: &Module<'_>, site: &Site<'_>) -> Option<Type> {
        let types = &module.types;
        let float = if self.shape == Shape::FromInt { site.ty } else { module.ty(*site.args.first()?) };
        let format = types.scalar(float);
        let lanes = types.lanes(float).unwrap_or(1);
        let is_int = |ty| types.scalar(ty) == Type::I32 && types.lanes(ty) == types.lanes(float);
        let are_floats = |args: &[Value], count| args.len() == count && args.iter().all(|&arg| module.ty(arg) == float);
        let maps = |count| are_floats(site.args, count) && site.ty == float;
        let fits = match (self.shape, site.second) {
            (Shape::Plain(count), None) => maps(count),
            (Shape::WithInt, None) => matches!(*site.args, [_, int] if is_int(module.ty(int))) && site.ty == float,
            (Shape::AndFloat(count), Some((_, second))) => maps(count) && second == float,
            (Shape::AndInt(count), Some((_, second))) => maps(count) && is_int(second),
            (Shape::ToInt, None) => are_floats(site.args, 1) && is_int(site.ty),
            (Shape::FromInt, None) => true,
            (Shape::Norm(count), None) => are_floats(site.args, count) && site.ty == format && lanes <= 4,
            (Shape::Direction, None) => maps(1) && lanes <= 4,
            (Shape::Cross, None) => maps(2) && matches!(lanes, 3 | 4),
            _ => false,
        };
        (fits && FORMATS.contains(&format)).then_some(format)
    }
}
