//! Each function that is swept, with OpenCL's bound and a reference in `f64`.

use std::f64::consts::PI;

use super::format::{Format, is_regular, is_same};
use super::inputs::Input;
use super::precise::Precise;

#[derive(Clone, Copy)]
pub enum Bound {
    /// Correctly rounded, even where arguments or results are denormal.
    Exact,
    /// Correctly rounded, but denormals may be flushed.
    Rounded,
    Ulp(f64),
}

use Bound::{Exact, Rounded, Ulp};

impl Bound {
    pub fn ulp(self) -> f64 {
        if let Ulp(bound) = self { bound } else { 0.0 }
    }

    /// lavapipe keeps the denormals of `half`.
    fn may_flush(self, format: Format, value: f64) -> bool {
        value != 0.0 && value.abs() < format.min_normal() && format != Format::Half && !matches!(self, Exact)
    }
}

pub struct Function {
    /// In OpenCL C.
    pub call: &'static str,
    /// For `float`, `half` and `double`.
    bounds: [Bound; 3],
    /// In C, for a `double` result that `reference` is not close enough to.
    pub precise: Option<&'static str>,
    pub reference: fn(Input) -> f64,
    pub domain: fn(Input) -> bool,
}

const fn bounded(call: &'static str, bounds: [Bound; 3], reference: fn(Input) -> f64) -> Function {
    Function { call, bounds, precise: None, reference, domain: |_| true }
}

/// OpenCL gives `double` the bound of `float`.
const fn within(
    call: &'static str,
    precise: &'static str,
    float: f64,
    half: f64,
    reference: fn(Input) -> f64,
) -> Function {
    Function { precise: Some(precise), ..bounded(call, [Ulp(float), Ulp(half), Ulp(float)], reference) }
}

const fn exact(call: &'static str, reference: fn(Input) -> f64) -> Function {
    bounded(call, [Exact; 3], reference)
}

const fn rounded(call: &'static str, reference: fn(Input) -> f64) -> Function {
    bounded(call, [Rounded; 3], reference)
}

/// A second result is read through `second` or `count`.
pub const FUNCTIONS: &[Function] = &[
    bounded("x / y", [Ulp(2.5), Exact, Exact], |a| a.x / a.y),
    within("acos(x)", "acosl(x)", 4.0, 2.0, |a| a.x.acos()),
    within("acosh(x)", "acoshl(x)", 4.0, 2.0, |a| if a.x < 1.0 { f64::NAN } else { libm::acosh(a.x) }),
    within("acospi(x)", "acosl(x) / M_PIl", 5.0, 2.0, |a| a.x.acos() / PI),
    within("asin(x)", "asinl(x)", 4.0, 2.0, |a| a.x.asin()),
    within("asinh(x)", "asinhl(x)", 4.0, 2.0, |a| libm::asinh(a.x)),
    within("asinpi(x)", "asinl(x) / M_PIl", 5.0, 2.0, |a| a.x.asin() / PI),
    within("atan(x)", "atanl(x)", 5.0, 2.0, |a| a.x.atan()),
    within("atan2(x, y)", "atan2l(x, y)", 6.0, 2.0, |a| a.x.atan2(a.y)),
    within("atan2pi(x, y)", "atan2l(x, y) / M_PIl", 6.0, 2.0, |a| a.x.atan2(a.y) / PI),
    within("atanh(x)", "atanhl(x)", 5.0, 2.0, |a| libm::atanh(a.x)),
    within("atanpi(x)", "atanl(x) / M_PIl", 5.0, 2.0, |a| a.x.atan() / PI),
    within("cbrt(x)", "cbrtl(x)", 2.0, 2.0, |a| a.x.cbrt()),
    rounded("ceil(x)", |a| a.x.ceil()),
    within("cos(x)", "cosl(x)", 4.0, 2.0, |a| a.x.cos()),
    within("cosh(x)", "coshl(x)", 4.0, 2.0, |a| a.x.cosh()),
    within("cospi(x)", "cos_pi(x)", 4.0, 2.0, |a| cospi(a.x)),
    bounded("degrees(x)", [Ulp(2.0); 3], |a| a.x.to_degrees()),
    bounded("distance((real3)(x, y, 1), (real3)(z, 0, 1))", [Ulp(8.5), Ulp(6.0), Ulp(11.5)], |a| {
        length([a.x - a.z, a.y, 0.0])
    }),
    within("erf(x)", "erfl(x)", 16.0, 4.0, |a| libm::erf(a.x)),
    within("erfc(x)", "erfcl(x)", 16.0, 4.0, |a| libm::erfc(a.x)),
    within("exp(x)", "expl(x)", 3.0, 2.0, |a| a.x.exp()),
    within("exp10(x)", "exp10l(x)", 3.0, 2.0, |a| 10_f64.powf(a.x)),
    within("exp2(x)", "exp2l(x)", 3.0, 2.0, |a| a.x.exp2()),
    within("expm1(x)", "expm1l(x)", 3.0, 2.0, |a| a.x.exp_m1()),
    rounded("fdim(x, y)", |a| libm::fdim(a.x, a.y)),
    rounded("floor(x)", |a| a.x.floor()),
    exact("fma(x, y, z)", |a| match a.format {
        Format::Float => (a.x as f32).mul_add(a.y as f32, a.z as f32).into(),
        _ => a.x.mul_add(a.y, a.z),
    }),
    exact("fmod(x, y)", |a| a.x % a.y),
    rounded("fract(x, &second)", |a| match a.x {
        x if is_regular(x) => (x - x.floor()).min(a.format.step(1.0, -1)),
        x => x.signum() * 0.0,
    }),
    rounded("fract(x, &second), second", |a| a.x.floor()),
    exact("frexp(x, &count)", |a| libm::frexp(a.x).0),
    exact("frexp(x, &count), count", |a| libm::frexp(a.x).1.into()),
    bounded("hypot(x, y)", [Ulp(4.0), Ulp(2.0), Ulp(4.0)], |a| a.x.hypot(a.y)),
    exact("ilogb(x)", |a| if a.x.is_nan() { i32::MAX } else { libm::ilogb(a.x) }.into()),
    exact("ldexp(x, n)", |a| libm::ldexp(a.x, a.n)),
    bounded("length((real3)(x, y, z))", [Ulp(4.25), Ulp(1.75), Ulp(8.5)], |a| length([a.x, a.y, a.z])),
    // OpenCL sets no bound. Near its zeros on the negative axis, only the absolute error is small.
    Function {
        domain: |a| !(a.x < 0.0 && libm::lgamma(a.x).abs() < 2.0),
        ..within("lgamma(x)", "lgammal(x)", 16.0, 4.0, |a| libm::lgamma(a.x))
    },
    rounded("lgamma_r(x, &count), count", |a| match a.x {
        x if x <= 0.0 && x.floor() == x => 0.0,
        x => libm::lgamma_r(x).1.into(),
    }),
    within("log(x)", "logl(x)", 3.0, 2.0, |a| a.x.ln()),
    within("log10(x)", "log10l(x)", 3.0, 2.0, |a| a.x.log10()),
    within("log1p(x)", "log1pl(x)", 2.0, 2.0, |a| a.x.ln_1p()),
    within("log2(x)", "log2l(x)", 3.0, 2.0, |a| a.x.log2()),
    exact("logb(x)", |a| if is_regular(a.x) { libm::ilogb(a.x).into() } else { a.x.abs().ln() }),
    exact("maxmag(x, y)", |a| by_magnitude(a.x, a.y, true)),
    exact("minmag(x, y)", |a| by_magnitude(a.x, a.y, false)),
    rounded("modf(x, &second)", |a| libm::modf(a.x).0),
    rounded("modf(x, &second), second", |a| a.x.trunc()),
    exact("nextafter(x, y)", nextafter),
    bounded("normalize((real3)(x, y, z)).y", [Ulp(5.0), Ulp(4.0), Ulp(7.5)], normalized_y),
    within("pow(x, y)", "powl(x, y)", 16.0, 4.0, |a| a.x.powf(a.y)),
    within("pown(x, n)", "powl(x, n)", 16.0, 4.0, |a| a.x.powf(a.n.into())),
    within("powr(x, y)", "powl(x, y)", 16.0, 4.0, |a| {
        if (a.y * a.x.ln()).is_nan() { f64::NAN } else { a.x.abs().powf(a.y) }
    }),
    bounded("radians(x)", [Ulp(2.0); 3], |a| a.x.to_radians()),
    exact("remainder(x, y)", |a| libm::remainder(a.x, a.y)),
    exact("remquo(x, y, &count)", |a| libm::remainder(a.x, a.y)),
    exact("remquo(x, y, &count), count", |a| (libm::remquo(a.x, a.y).1 % 128).into()),
    rounded("rint(x)", |a| a.x.round_ties_even()),
    within("rootn(x, n)", "root_n(x, n)", 16.0, 4.0, rootn),
    exact("round(x)", |a| a.x.round()),
    bounded("rsqrt(x)", [Ulp(2.0), Ulp(1.0), Ulp(2.0)], |a| 1.0 / a.x.sqrt()),
    exact("sign(x)", |a| if a.x.is_nan() { 0.0 } else { f64::from(u8::from(a.x != 0.0)).copysign(a.x) }),
    within("sin(x)", "sinl(x)", 4.0, 2.0, |a| a.x.sin()),
    within("sincos(x, &second)", "sinl(x)", 4.0, 2.0, |a| a.x.sin()),
    within("sincos(x, &second), second", "cosl(x)", 4.0, 2.0, |a| a.x.cos()),
    within("sinh(x)", "sinhl(x)", 4.0, 2.0, |a| a.x.sinh()),
    within("sinpi(x)", "sin_pi(x)", 4.0, 2.0, |a| sinpi(a.x)),
    bounded("sqrt(x)", [Ulp(3.0), Exact, Exact], |a| a.x.sqrt()),
    within("tan(x)", "tanl(x)", 5.0, 2.0, |a| a.x.tan()),
    within("tanh(x)", "tanhl(x)", 5.0, 2.0, |a| a.x.tanh()),
    within("tanpi(x)", "sin_pi(x) / cos_pi(x)", 6.0, 2.0, |a| sinpi(a.x) / cospi(a.x)),
    within("tgamma(x)", "tgammal(x)", 16.0, 4.0, |a| libm::tgamma(a.x)),
    rounded("trunc(x)", |a| a.x.trunc()),
];

impl Function {
    pub fn name(&self) -> &'static str {
        self.call.split('(').next().unwrap_or_default()
    }

    pub fn bound(&self, format: Format) -> Bound {
        self.bounds[format as usize]
    }

    /// In ulp, from the closest of the results that OpenCL allows.
    pub fn error(&self, bound: Bound, input: Input, found: f64, precise: Option<Precise>) -> f64 {
        let Input { format, x, y, z, .. } = input;
        if let Some(Precise { rounded, rest }) = precise
            && [found, rounded, (self.reference)(input)].into_iter().all(is_regular)
            && !self.is_edge(input)
        {
            return ((found - rounded) / format.ulp(rounded) - rest).abs();
        }
        if !(bound.may_flush(format, x) || bound.may_flush(format, y) || bound.may_flush(format, z)) {
            return self.error_as_read(bound, input, found);
        }
        let readings = |value| [value, 0.0, -0.0].into_iter().take(if bound.may_flush(format, value) { 3 } else { 1 });
        let inputs = readings(x)
            .flat_map(|x| readings(y).flat_map(move |y| readings(z).map(move |z| Input { x, y, z, ..input })));
        inputs.map(|input| self.error_as_read(bound, input, found)).fold(f64::INFINITY, f64::min)
    }

    fn error_as_read(&self, bound: Bound, input: Input, found: f64) -> f64 {
        let format = input.format;
        let expected = (self.reference)(input);
        if is_same(found, expected) || (found == 0.0 && bound.may_flush(format, expected)) {
            return 0.0;
        }
        let rounded = format.round(expected);
        match bound {
            Ulp(_) if is_same(rounded, expected) && self.is_edge(input) => f64::INFINITY,
            Ulp(_) => format.distance(found, expected),
            Exact | Rounded if is_same(found, rounded) => 0.0,
            Exact | Rounded => format.distance(found, rounded).max(1.0),
        }
    }

    /// Whether an argument is zero, infinite or NaN, where a result that can be exact must be.
    fn is_edge(&self, input: Input) -> bool {
        let is_edge = !is_regular(input.x) || (self.call.ends_with("(x, y)") && !is_regular(input.y));
        is_edge && !self.call.contains("real3")
    }
}

fn sinpi(x: f64) -> f64 {
    let nearest = x.round();
    let sine = ((x - nearest) * PI).sin() * if nearest % 2.0 == 0.0 { 1.0 } else { -1.0 };
    if sine == 0.0 { 0_f64.copysign(x) } else { sine }
}

fn cospi(x: f64) -> f64 {
    sinpi(0.5 - x.abs() % 2.0) + 0.0
}

fn rootn(Input { x, n, .. }: Input) -> f64 {
    let root = x.abs().powf(1.0 / f64::from(n));
    match n % 2 {
        0 if n == 0 || x < 0.0 => f64::NAN,
        0 => root,
        _ => root.copysign(x),
    }
}

fn by_magnitude(x: f64, y: f64, wants_larger: bool) -> f64 {
    let is_larger = x.abs().total_cmp(&y.abs()).then(x.total_cmp(&y)).is_gt();
    if y.is_nan() || (!x.is_nan() && is_larger == wants_larger) { x } else { y }
}

fn nextafter(Input { format, x, y, .. }: Input) -> f64 {
    match x.partial_cmp(&y) {
        None => f64::NAN,
        Some(_) if x == y => y,
        Some(_) if x == 0.0 => format.with_bits(1).copysign(y),
        Some(order) => format.step(x, if order.is_lt() == (x > 0.0) { 1 } else { -1 }),
    }
}

fn length(lanes: [f64; 3]) -> f64 {
    if lanes.iter().any(|lane| lane.is_nan()) { f64::NAN } else { lanes.into_iter().fold(0.0, f64::hypot) }
}

fn normalized_y(Input { x, y, z, .. }: Input) -> f64 {
    let scaled = match x.abs().max(y.abs()).max(z.abs()) {
        0.0 if !(x + y + z).is_nan() => return y,
        f64::INFINITY => [x, y, z].map(|lane| if lane.is_infinite() { lane.signum() } else { 0.0 * lane }),
        largest => [x, y, z].map(|lane| libm::ldexp(lane, libm::ilogb(largest).saturating_neg())),
    };
    scaled[1] / length(scaled)
}
