//! Sweeps the math functions on lavapipe against a more precise reference, and checks the embedded bitcode.
//!
//! With `UPDATE_EXPECT=1` the sweep rewrites the table in `docs/math.md`.

mod format;
mod functions;
mod inputs;
mod precise;

use std::{env, fs, thread};

use libtest_mimic::Trial;

use self::format::{FORMATS, Format};
use self::functions::{Bound, FUNCTIONS, Function};
use self::inputs::Input;
use crate::Result;
use crate::driver::{self, Argument, Launch};
use crate::tools::{self, Target};

const MANUAL: &str = "docs/math.md";

/// The driver takes much longer over one large kernel than over several small ones.
const CALLS_PER_KERNEL: usize = 10;

pub fn trials() -> Vec<Trial> {
    vec![Trial::test("math/sweep", sweep), Trial::test("math/bitcode-matches-source", bitcode_matches_source)]
}

fn bitcode_matches_source() -> Result {
    let scratch = tempfile::tempdir()?;
    tools::run(tools::command("mathlib/build").arg(scratch.path()))?;
    for file in ["float.bc", "double.bc", "vendor/float.bc", "vendor/double.bc"] {
        // As text, which does not name the release of LLVM that wrote it.
        let text = |folder| tools::run(tools::command("llvm-dis-19").current_dir(folder).args([file, "-o", "-"]));
        if text(scratch.path())? != text("mathlib".as_ref())? {
            return Err(format!("mathlib/{file} is not what its source compiles to; run `mathlib/build`").into());
        }
    }
    Ok(())
}

/// A function's largest error, in ulp, and where it is.
struct Worst {
    function: &'static Function,
    bound: Bound,
    error: f64,
    input: Input,
    found: f64,
}

fn sweep() -> Result {
    let threads = FORMATS.map(|format| thread::spawn(move || measure(format)));
    let columns = threads.map(|thread| thread.join().unwrap_or(Err("the sweep panicked".into())));
    let columns = columns.into_iter().collect::<Result<Vec<_>>>()?;
    let mut failures = Vec::new();
    for Worst { function, bound, error, input, found } in columns.iter().flatten() {
        if *error > bound.ulp() {
            let call = function.call;
            let expected = (function.reference)(*input);
            failures.push(format!("`{call}` of {input:?} is {found:e}, not {expected:e}: {error:.2} ulp"));
        }
    }
    if !failures.is_empty() {
        return Err(failures.join("\n").into());
    }
    if env::var_os("UPDATE_EXPECT").is_some() {
        let manual = fs::read_to_string(MANUAL)?;
        let prose = manual.split("| Function |").next().unwrap_or_default();
        fs::write(MANUAL, [prose, &table(&columns)].concat())?;
    }
    Ok(())
}

fn measure(format: Format) -> Result<Vec<Worst>> {
    let inputs = inputs::generate(format);
    let results = run(format, &Vec::from_iter(FUNCTIONS.iter().map(|function| function.call)), &inputs)?;
    let expressions = Vec::from_iter(FUNCTIONS.iter().filter_map(|function| function.precise));
    let references = if format == Format::Double { precise::evaluate(&expressions, &inputs)? } else { Vec::new() };
    let worst = |(function, results): (&'static Function, &[f64])| {
        let bound = function.bound(format);
        let column = expressions.iter().position(|&expression| Some(expression) == function.precise);
        let cases = inputs.iter().zip(results).enumerate().filter(|(_, (input, _))| (function.domain)(**input));
        let errors = cases.map(|(row, (&input, &found))| {
            let precise = column.and_then(|column| references.get(row * expressions.len() + column).copied());
            Worst { function, bound, error: function.error(bound, input, found, precise), input, found }
        });
        errors.max_by(|a, b| a.error.total_cmp(&b.error)).ok_or("a function's domain has none of the inputs".into())
    };
    FUNCTIONS.iter().zip(results.chunks(inputs.len())).map(worst).collect()
}

/// The results of the first call on every input, then of the second, and so on.
fn run(format: Format, calls: &[&str], inputs: &[Input]) -> Result<Vec<f64>> {
    let kernels: Vec<_> = calls.chunks(CALLS_PER_KERNEL).enumerate().collect();
    let mut source =
        format!("#pragma OPENCL EXTENSION cl_khr_fp16 : enable\ntypedef {0} real; typedef {0}3 real3;", format.name());
    source.extend(kernels.iter().map(|&(number, calls)| kernel(number, calls)));
    let scratch = tempfile::tempdir()?;
    let [text, bitcode, module] = ["sweep.cl", "sweep.bc", "sweep.spv"].map(|file| scratch.path().join(file));
    fs::write(&text, source)?;
    tools::compile(&text, tools::CLANG, &[], &bitcode)?;
    tools::run(tools::pointee().arg(&bitcode).args(["--target", "vulkan", "-o"]).arg(&module))?;
    tools::validate(&module, Target::Vulkan)?;

    let reals = inputs.iter().flat_map(|input| [input.x, input.y, input.z]);
    let reals: Vec<u8> = reals.flat_map(|value| format.encode(value)).collect();
    let ints: Vec<u8> = inputs.iter().flat_map(|input| input.n.to_le_bytes()).collect();
    let launch = |&(number, calls): &(usize, &[&str])| {
        let buffers = [vec![0; calls.len() * inputs.len() * format.bytes()], reals.clone(), ints.clone()];
        Launch {
            kernel: format!("sweep{number}"),
            global_size: vec![inputs.len() as u32],
            local_size: vec![64],
            arguments: (0..).zip(buffers.map(Argument::buffer)).collect(),
            ..Launch::default()
        }
    };
    let ran = driver::run(Target::Vulkan, &module, &kernels.iter().map(launch).collect::<Vec<_>>())?;
    Ok(ran
        .memory
        .iter()
        .flat_map(|memory| memory[&0].chunks(format.bytes()))
        .map(|bytes| format.decode(bytes))
        .collect())
}

fn kernel(number: usize, calls: &[&str]) -> String {
    let stores: String = calls.iter().map(|call| format!("out[i] = ({call}); i += get_global_size(0);\n")).collect();
    format!(
        "kernel void sweep{number}(global real *out, global const real *reals, global const int *ints) {{
            uint i = get_global_id(0);
            real x = reals[3 * i], y = reals[3 * i + 1], z = reals[3 * i + 2], second;
            int n = ints[i], count;
            {stores}
        }}"
    )
}

fn table(columns: &[Vec<Worst>]) -> String {
    let mut names: Vec<_> = FUNCTIONS.iter().map(Function::name).collect();
    names.dedup();
    let mut text = String::from("| Function |");
    text.extend(FORMATS.map(|format| format!(" `{}` bound | worst |", format.name())));
    text += "\n|---|--:|--:|--:|--:|--:|--:|\n";
    for name in names {
        text += &format!("| `{name}` |");
        for column in columns {
            let rows = column.iter().filter(|worst| worst.function.name() == name);
            text += &match rows.max_by(|a, b| a.error.total_cmp(&b.error)) {
                Some(Worst { bound: Bound::Ulp(bound), error, .. }) => format!(" {bound} | {error:.2} |"),
                Some(Worst { error, .. }) => format!(" exact | {error} |"),
                None => String::new(),
            };
        }
        text += "\n";
    }
    text
}
