//! References for `double`, from the C library's `long double`, which has at least eleven bits more.

use std::fs;

use super::inputs::Input;
use crate::Result;
use crate::tools;

const PROLOGUE: &str = r#"
#define _GNU_SOURCE
#include <float.h>
#include <math.h>
#include <stdio.h>
_Static_assert(LDBL_MANT_DIG >= 64, "long double is too short for a reference");
typedef long double wide;
static wide sin_pi(wide x) { return sinl((x - roundl(x)) * M_PIl) * (fmodl(roundl(x), 2) == 0 ? 1 : -1); }
static wide cos_pi(wide x) { return sin_pi(0.5L - fmodl(fabsl(x), 2)); }
static wide root_n(wide x, wide n) { return copysignl(powl(fabsl(x), 1 / n), x); }
static FILE *out;
static void put(wide exact) {
    double rounded = exact, unit = fmax(ldexp(DBL_EPSILON, ilogb(rounded)), DBL_TRUE_MIN);
    fwrite((double[]){rounded, (exact - rounded) / unit}, sizeof(double), 2, out);
}
int main(int count, char **files) {
    FILE *in = fopen(files[1], "rb");
    out = fopen(files[2], "wb");
    for (double given[3]; fread(given, sizeof given, 1, in);) {
        wide x = given[0], y = given[1], n = given[2];
"#;

/// A result, as the nearest `double` and how many of its ulp are left over.
#[derive(Clone, Copy)]
pub struct Precise {
    pub rounded: f64,
    pub rest: f64,
}

/// For each input in turn, the value of each of the C `expressions`.
pub fn evaluate(expressions: &[&str], inputs: &[Input]) -> Result<Vec<Precise>> {
    let scratch = tempfile::tempdir()?;
    let [source, program, given, found] = ["sweep.c", "sweep", "in", "out"].map(|file| scratch.path().join(file));
    let calls: String = expressions.iter().map(|expression| format!("put({expression});\n")).collect();
    fs::write(&source, format!("{PROLOGUE}{calls}}}\nreturn fclose(out);\n}}"))?;
    let numbers = inputs.iter().flat_map(|input| [input.x, input.y, input.n.into()]);
    fs::write(&given, Vec::from_iter(numbers.flat_map(f64::to_ne_bytes)))?;
    tools::run(tools::command("clang-19").arg(&source).args(["-lm", "-o"]).arg(&program))?;
    tools::run(tools::command(&program).arg(&given).arg(&found))?;
    let numbers = Vec::from_iter(fs::read(found)?.as_chunks().0.iter().map(|&bytes| f64::from_ne_bytes(bytes)));
    Ok(numbers.chunks(2).map(|pair| Precise { rounded: pair[0], rest: pair[1] }).collect())
}
