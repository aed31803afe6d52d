//! The arguments that every function is given: edge values, then seeded random ones.

use std::f64::consts::{FRAC_PI_2, LN_2};

use fastrand::Rng;

use super::format::Format;

#[derive(Clone, Copy, Debug)]
pub struct Input {
    pub format: Format,
    pub x: f64,
    pub y: f64,
    pub z: f64,
    pub n: i32,
}

const RANDOM: usize = 30_000;

pub fn generate(format: Format) -> Vec<Input> {
    let rng = &mut Rng::with_seed(7);
    let edges = edges(format);
    let mut firsts: Vec<(f64, f64)> = edges.iter().flat_map(|&x| edges.iter().map(move |&y| (x, y))).collect();
    // `half` has few enough values to try them all.
    let count = if format == Format::Half { 1 << 16 } else { RANDOM };
    for index in 0..(firsts.len() + count).next_multiple_of(64) - firsts.len() {
        let x = if format == Format::Half { format.with_bits(index as u64) } else { number(format, rng, &edges) };
        // A power that is in range, however close to 1 its base is.
        let exponent = (2.0 * rng.f64() - 1.0) * f64::from(format.bias()) / x.abs().log2();
        firsts.push((x, if rng.u8(..4) == 0 { format.round(exponent) } else { number(format, rng, &edges) }));
    }
    let complete = |(x, y): (f64, f64)| {
        // An addend that cancels the product.
        let z = if rng.u8(..4) == 0 { format.round(-x * y) } else { number(format, rng, &edges) };
        Input { format, x, y, z, n: rng.i32(..) >> rng.u32(..32).max(rng.u32(..32)) }
    };
    firsts.into_iter().map(complete).collect()
}

fn edges(format: Format) -> Vec<f64> {
    let mut edges = vec![0.0, format.with_bits(1), format.max(), f64::INFINITY, f64::NAN, 0.25, 1.5, 2.5, 3.0];
    let whole = libm::ldexp(1.0, format.fraction_bits());
    let overflow = f64::from(format.bias() + 1);
    for value in [format.min_normal(), 0.5, 1.0, 2.0, FRAC_PI_2, whole, overflow, overflow * LN_2] {
        edges.extend([-1, 0, 1].map(|steps| format.step(format.round(value), steps)));
    }
    edges.iter().flat_map(|&edge| [edge, -edge]).collect()
}

fn number(format: Format, rng: &mut Rng, edges: &[f64]) -> f64 {
    let unit = 2.0 * rng.f64() - 1.0;
    format.round(match rng.u8(..16) {
        0 => edges[rng.usize(..edges.len())],
        1..=4 => format.with_bits(rng.u64(..)),
        // Short mantissas make exact results and ties.
        5 => format.with_bits(rng.u64(..) << rng.i32(0..format.fraction_bits())),
        6 => (unit * 80.0).round() / 2.0,
        7 => f64::from(rng.u32(..) >> rng.u32(..32)) * FRAC_PI_2,
        8 if format == Format::Double => unit * 1080.0,
        8 | 9 => unit * 130.0,
        10 | 11 => unit * 1.5,
        12 => 1.0 + libm::ldexp(unit, -rng.i32(0..format.fraction_bits())),
        _ => libm::ldexp(unit, rng.i32(-12..6)),
    })
}
