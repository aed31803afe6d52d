//! Generated programs on PoCL, on lavapipe and under `lli`, before and after `opt -O2`.
//!
//! Drivers start slowly, so a module holds many kernels. One that fails is tried again by halves.
//! A failure is excused only if a further run of that program shows the fault to be another tool's.

use std::collections::BTreeMap;
use std::slice;

use pointee::fuzzing::{self, Buffers, Finding, Program, Verdict, describe_difference};
use regex::{Captures, Regex};

use super::dialects::Dialect;
use super::programs::{self, Route};
use super::{Campaign, blame, llvm, scratch_file};
use crate::Result;
use crate::driver::{self, Argument, Launch, Settings};
use crate::tools::{self, Target};

/// The most kernels without barriers in a module.
const KERNELS: u64 = 25;
/// A driver's seconds for a module. They are few, as one that hangs costs them again for each half.
pub const PATIENCE: u32 = 30;

/// A program, and what the interpreter makes of its buffers.
pub type Case = (Program, Buffers);
/// A kernel's name, its threads and its buffers.
type Kernel<'k> = (&'k str, u32, Buffers);
type Runner = fn(Route, &[Program]) -> Verdict<Vec<Buffers>>;

/// A program that gives other values than the interpreter, or that does not run at all.
pub struct Failure<'c> {
    /// The programs of the module that failed, and which of them this is.
    pub module: &'c [Case],
    pub position: usize,
    pub found: Verdict<Buffers>,
}

/// Only programs that run on all three, and need no excuse, count as done.
pub fn run() -> Result {
    let mut campaign = Campaign::new("drivers", 16)?;
    let mut with_barriers = 0;
    let mut causes = BTreeMap::<&str, u64>::new();
    while let Some(mut rng) = campaign.next_round() {
        let is_optimized = campaign.seed.is_multiple_of(2);
        let mut all = Vec::<Case>::new();
        let mut alone = Vec::new();
        while (alone.len() as u64) < KERNELS.min(campaign.count.div_ceil(2)) {
            let program = Program::new(&format!("k{}", all.len()), &programs::choices(&mut rng));
            // Only the interpreter can tell what a driver on the CPU forgives in aliased buffers.
            if program.is_aliased || program.addresses.is_some() || program.may_trap && is_optimized {
                continue;
            }
            let Ok(Some(expected)) = program.interpret() else { continue };
            // PoCL miscompiles barriers in some loops, and `lli` has none.
            alone.extend((program.threads == 1).then(|| (program.clone(), expected.clone())));
            all.push((program, expected));
        }
        // LLVM 14 lacks this operation, so typed LLVM refuses it.
        let mut old = alone.clone();
        old.retain(|case| !Program::module(slice::from_ref(&case.0)).contains("uinc_wrap"));
        let runners: [(&str, Target, &[Case], Runner); 4] = [
            ("typed LLVM", Target::OpenCl, &old, run_typed),
            ("lli", Target::OpenCl, &alone, run_natively),
            ("PoCL", Target::OpenCl, &alone, run_on_pocl),
            ("lavapipe", Target::Vulkan, &all, |route, programs| run_on_lavapipe(route, programs, &[])),
        ];
        let mut excused = BTreeMap::new();
        for (name, target, cases, runner) in runners.into_iter().filter(|runner| !runner.2.is_empty()) {
            let mut route = Route::new(target, is_optimized, &mut rng);
            if target == Target::Vulkan {
                route.dialect = [Dialect::Spir64, Dialect::Nvptx, Dialect::Amdgpu, Dialect::Rust][rng.usize(..4)];
            }
            for failure in compare(runner, route, cases) {
                let (program, expected) = &failure.module[failure.position];
                if let Some(cause) = excuse(name, route, &failure) {
                    excused.insert(&program.name, cause);
                    continue;
                }
                let finding = match failure.found {
                    Ok(found) => Finding::new(describe_difference(expected, &found)),
                    Err(finding) => finding,
                };
                let finding = Finding::new(format!("on {name}, seed {}: {}", campaign.seed_of_round(), finding.detail));
                campaign.record(&finding, "ll", || route.fixture(program))?;
            }
        }
        for (program, _) in &all {
            match excused.get(&program.name) {
                Some(cause) => *causes.entry(cause).or_default() += 1,
                None if program.threads == 1 => campaign.done += 1,
                None => with_barriers += 1,
            }
        }
        // Otherwise a driver that always dies would keep the campaign from ending.
        if causes.values().sum::<u64>() > KERNELS + campaign.done / 20 {
            return Err(format!("too many programs are excused: {causes:?}").into());
        }
    }
    let excused: String = causes.iter().map(|(cause, count)| format!("; {count} excused as {cause}")).collect();
    let what = format!(
        "programs on PoCL, lavapipe and lli, typed too, and {with_barriers} with barriers on lavapipe{excused}"
    );
    campaign.finish(&what)
}

fn programs_of(cases: &[Case]) -> Vec<Program> {
    cases.iter().map(|case| case.0.clone()).collect()
}

pub fn compare(runner: Runner, route: Route, module: &[Case]) -> Vec<Failure<'_>> {
    match runner(route, &programs_of(module)) {
        Ok(found) => {
            let found = (0..module.len()).zip(found.into_iter().chain(std::iter::repeat_with(Buffers::default)));
            let wrong = found.filter(|(position, found)| module[*position].1 != *found);
            wrong.map(|(position, found)| Failure { module, position, found: Ok(found) }).collect()
        }
        Err(finding) if module.len() == 1 => vec![Failure { module, position: 0, found: Err(finding) }],
        Err(_) => module.chunks(module.len().div_ceil(2)).flat_map(|half| compare(runner, route, half)).collect(),
    }
}

/// The fault of another tool that explains a failure on the runner with this name, if a further run shows one.
fn excuse(name: &str, route: Route, failure: &Failure) -> Option<&'static str> {
    let (program, expected) = &failure.module[failure.position];
    let programs = programs_of(failure.module);
    let natively = |is_optimized| {
        run_natively(Route { is_optimized, dialect: Dialect::Spir64, ..route }, slice::from_ref(program))
    };
    let lli_gives = |is_optimized, values| natively(is_optimized).is_ok_and(|found| found.first() == Some(values));
    let optimized_differs = || natively(true).is_ok_and(|found| found.first().is_some_and(|it| it != expected));
    // The whole module again, so that the driver gets the very same SPIR-V.
    let gives = |found: Verdict<Vec<Buffers>>, values| found.is_ok_and(|it| it.get(failure.position) == Some(values));
    // PoCL's module has another shape, of which `opt` may make something else.
    let optimized_gives = |values| match name {
        "PoCL" => gives(as_one_kernel(route, &programs, |text, kernel| lli(text, &[kernel])), values),
        _ => lli_gives(true, values),
    };
    match (name, &failure.found) {
        (_, Err(_)) if route.text(&programs).is_err() => Some("`opt -O2` fails"),
        // Where `opt` has made poison, each tool may give other values.
        (_, Ok(found))
            if route.is_optimized && (optimized_gives(found) || optimized_differs()) && lli_gives(false, expected) =>
        {
            Some("`opt -O2` changes the values")
        }
        ("lli" | "typed LLVM", Err(finding))
            if finding.detail.starts_with("lli") && natively(route.is_optimized).is_err() =>
        {
            Some("`lli` fails on the program as it is written")
        }
        ("PoCL", _) if gives(run_as_pocl_reads(route, &programs), expected) => {
            Some("PoCL fails in its work-group passes")
        }
        ("lavapipe", Err(finding))
            if driver::is_death(&finding.detail)
                && gives(run_on_lavapipe(route, &programs, &[("GALLIVM_PERF", "")]), expected) =>
        {
            Some("lavapipe dies only without its optimiser")
        }
        _ => None,
    }
}

fn kernels(programs: &[Program]) -> Vec<Kernel<'_>> {
    programs.iter().map(|program| (&*program.name, program.threads, program.buffers.clone())).collect()
}

fn run_on_lavapipe(route: Route, programs: &[Program], settings: Settings) -> Verdict<Vec<Buffers>> {
    launch(route, &route.text(programs)?, kernels(programs), settings)
}

fn run_on_pocl(route: Route, programs: &[Program]) -> Verdict<Vec<Buffers>> {
    as_one_kernel(route, programs, |text, kernel| launch(route, text, vec![kernel], &[]))
}

/// Runs the SPIR-V without PoCL's own passes.
fn run_as_pocl_reads(route: Route, programs: &[Program]) -> Verdict<Vec<Buffers>> {
    as_one_kernel(route, programs, |text, kernel| {
        let bitcode =
            driver::as_pocl_reads(translate(route, text)?.path()).map_err(|failure| blame("PoCL", failure))?;
        lli(&String::from_utf8_lossy(&llvm("llvm-dis", &["-o", "-"], &bitcode)?), &[kernel])
    })
}

/// Joins the programs and their buffers for `run`, and parts what it gives.
fn as_one_kernel(
    route: Route,
    programs: &[Program],
    run: impl FnOnce(&str, Kernel) -> Verdict<Vec<Buffers>>,
) -> Verdict<Vec<Buffers>> {
    let text = pocl_text(route, programs)?;
    let size = programs[0].buffers[0].len();
    let buffers = [0, 1].map(|slot| programs.iter().flat_map(|program| program.buffers[slot].clone()).collect());
    let [x, y] = run(&text, ("all", 1, buffers))?.pop().unwrap_or_default();
    Ok(x.chunks(size).zip(y.chunks(size)).map(|(x, y)| [x.to_vec(), y.to_vec()]).collect())
}

/// One kernel calls all the programs, as PoCL compiles the whole module again for each kernel. Each program gets
/// its part of the buffers, and its work-group memory too, which PoCL only finds where a kernel names it.
fn pocl_text(route: Route, programs: &[Program]) -> Verdict<String> {
    let shared = Regex::new(r" @k\d+\.shared").expect("the pattern is valid");
    let text = shared.replace_all(&Program::module(programs), " %shared").replace("spir_kernel", "spir_func");
    let mut text = route.prepare(text.replace("%y) convergent", "%y, ptr addrspace(3) %shared) noinline"))?;
    let size = programs[0].buffers[0].len();
    text += &format!("@shared = internal addrspace(3) global [{size} x i8] undef, align 16\n");
    text += "define spir_kernel void @all(ptr addrspace(1) %x, ptr addrspace(1) %y) {\n";
    for (position, Program { name, .. }) in programs.iter().enumerate() {
        for buffer in ["x", "y"] {
            text +=
                &format!("%{name}{buffer} = getelementptr i8, ptr addrspace(1) %{buffer}, i64 {}\n", position * size);
        }
        let buffers = format!("ptr addrspace(1) %{name}x, ptr addrspace(1) %{name}y");
        text += &format!("call spir_func void @{name}({buffers}, ptr addrspace(3) @shared)\n");
    }
    Ok(text + "ret void\n}")
}

/// A file with the SPIR-V, which has passed the validator.
pub fn translate(route: Route, text: &str) -> Verdict<tempfile::NamedTempFile> {
    scratch_file(&fuzzing::translate_valid(text.as_bytes(), &route.options())?)
}

/// Runs one work-group of each kernel.
fn launch(route: Route, text: &str, kernels: Vec<Kernel>, settings: Settings) -> Verdict<Vec<Buffers>> {
    let module = translate(route, text)?;
    let launches = kernels.into_iter().map(|(name, threads, buffers)| Launch {
        kernel: name.into(),
        global_size: vec![threads],
        local_size: vec![threads],
        arguments: (0..).zip(buffers.map(Argument::buffer)).collect(),
        ..Launch::default()
    });
    let ran = driver::run_with(route.target, module.path(), &launches.collect::<Vec<_>>(), settings, PATIENCE);
    let memory = ran.map_err(|failure| blame(route.target.name(), failure))?.memory;
    Ok(memory.into_iter().map(|mut memory| [0, 1].map(|slot| memory.remove(&slot).unwrap_or_default())).collect())
}

fn run_natively(route: Route, programs: &[Program]) -> Verdict<Vec<Buffers>> {
    let text = route.text(programs)?;
    lli(&if route.is_optimized { text } else { casting_through_scalars(&text) }, &kernels(programs))
}

/// LLVM 14 checks the typed pointers, and the same `lli` runs them.
fn run_typed(route: Route, programs: &[Program]) -> Verdict<Vec<Buffers>> {
    let (text, kernels) = (route.text(programs)?, kernels(programs));
    let opaque = scratch_file(
        with_main(&if route.is_optimized { text } else { casting_through_scalars(&text) }, &kernels).as_bytes(),
    )?;
    let typed = tools::run(tools::pointee().arg(opaque.path()).args(["--emit", "typed-llvm"]));
    let typed = typed.map_err(|failure| blame("pointee", failure))?;
    tools::validate_llvm(scratch_file(typed.as_bytes())?.path()).map_err(|failure| blame("LLVM 14", failure))?;
    run_main(&typed, &kernels)
}

fn lli(text: &str, kernels: &[Kernel]) -> Verdict<Vec<Buffers>> {
    run_main(&with_main(text, kernels), kernels)
}

/// Gives the module a `main` that calls each kernel and writes its buffers out.
fn with_main(text: &str, kernels: &[Kernel]) -> String {
    let text = text.replace("spir_kernel ", "").replace("spir_func ", "");
    let mut lines: Vec<String> = text.lines().filter(|line| !line.starts_with("target ")).map(String::from).collect();
    let mut main = vec!["declare i64 @write(i32, ptr addrspace(1), i64)".to_owned(), "define i32 @main() {".to_owned()];
    let size = kernels[0].2[0].len();
    for (name, _, buffers) in kernels {
        let pointers = [0, 1].map(|position| format!("ptr addrspace(1) @{name}.buffer{position}"));
        for (position, bytes) in buffers.iter().enumerate() {
            let bytes: String = bytes.iter().map(|byte| format!("\\{byte:02X}")).collect();
            lines.push(format!("@{name}.buffer{position} = addrspace(1) global [{size} x i8] c\"{bytes}\", align 16"));
        }
        main.push(format!("call void @{name}({})", pointers.join(", ")));
        main.extend(pointers.map(|pointer| format!("call i64 @write(i32 1, {pointer}, i64 {size})")));
    }
    format!("{}\n{}\nret i32 0\n}}", lines.join("\n"), main.join("\n"))
}

fn run_main(module: &str, kernels: &[Kernel]) -> Verdict<Vec<Buffers>> {
    let size = kernels[0].2[0].len();
    // LLVM 22 crashes on some programs if it may use AVX-512, and miscompiles some with AVX2. In the small code
    // model, it folds an offset of gigabytes into a relocation that cannot hold it.
    let output = llvm("lli", &["-O0", "-mcpu=generic", "-code-model=large"], module.as_bytes())?;
    Ok(output.chunks_exact(2 * size).map(|both| [both[..size].to_vec(), both[size..].to_vec()]).collect())
}

/// LLVM 22 folds a `bitcast` between vectors wrongly if neither's lanes divide the other's, and `lli` folds too.
/// It sees through `freeze`, but not through volatile memory.
fn casting_through_scalars(text: &str) -> String {
    let cast = Regex::new(r"(%\w+) = bitcast (<(\d+) x i(\d+)> .+) to <").expect("the pattern is valid");
    let in_two_steps = |found: &Captures| {
        let (_, [name, operand, lanes, width]) = found.extract();
        let bits: u32 = [lanes, width].iter().flat_map(|number| number.parse::<u32>()).product();
        format!(
            "{name}.bits = bitcast {operand} to i{bits}\n{name}.slot = alloca i{bits}\n\
             store volatile i{bits} {name}.bits, ptr {name}.slot\n\
             {name}.hidden = load volatile i{bits}, ptr {name}.slot\n\
             {name} = bitcast i{bits} {name}.hidden to <"
        )
    };
    cast.replace_all(text, in_two_steps).into()
}
