//! Generated programs on PoCL, on lavapipe and under `lli`, before and after `opt -O2`.
//!
//! Drivers start slowly, so a module holds many kernels. One that fails is tried again by halves.

use pointee::fuzzing::{self, Buffers, Finding, Program, Verdict, describe_difference};
use regex::Regex;

use super::programs::{self, Route};
use super::{Campaign, blame, llvm, scratch_file};
use crate::Result;
use crate::driver::{self, Argument, Launch};
use crate::tools::Target;

/// The most kernels without barriers in a module.
const KERNELS: u64 = 25;

/// A program, and what the interpreter makes of its buffers.
type Case = (Program, Buffers);
type Runner = fn(Route, &[Program]) -> Verdict<Vec<Buffers>>;

/// Only programs that run on all three count as done.
pub fn run() -> Result {
    let mut campaign = Campaign::new("drivers", 16)?;
    let (mut rounds, mut with_barriers) = (0, 0);
    while let Some(mut rng) = campaign.next_round() {
        let (mut all, mut alone) = (Vec::<Case>::new(), Vec::new());
        while (alone.len() as u64) < KERNELS.min(campaign.count.div_ceil(2)) {
            let program = Program::new(&format!("k{}", all.len()), &programs::choices(&mut rng));
            let Ok(Some(expected)) = program.interpret() else { continue };
            // PoCL miscompiles barriers in some loops, and `lli` has none.
            alone.extend((program.threads == 1).then(|| (program.clone(), expected.clone())));
            all.push((program, expected));
        }
        let runners: [(&str, Target, &[Case], Runner); 3] = [
            ("lli", Target::OpenCl, &alone, run_natively),
            ("PoCL", Target::OpenCl, &alone, run_on_pocl),
            ("lavapipe", Target::Vulkan, &all, run_on_lavapipe),
        ];
        for (name, target, cases, runner) in runners {
            let route = Route::new(target, rounds % 2 == 1, &mut rng);
            for (finding, program) in compare(runner, route, cases) {
                let finding = Finding::new(format!("on {name}, seed {}: {}", campaign.seed, finding.detail));
                campaign.record(&finding, "ll", || route.fixture(program))?;
            }
        }
        rounds += 1;
        campaign.done += alone.len() as u64;
        with_barriers += all.len() - alone.len();
    }
    campaign.finish(&format!("programs on PoCL, lavapipe and lli, and {with_barriers} with barriers on lavapipe"))
}

/// The programs that give other values, or that do not run at all.
fn compare(runner: Runner, route: Route, cases: &[Case]) -> Vec<(Finding, &Program)> {
    let programs: Vec<Program> = cases.iter().map(|case| case.0.clone()).collect();
    match (runner(route, &programs), cases) {
        (Ok(found), _) => {
            let found = found.into_iter().chain(std::iter::repeat_with(Buffers::default));
            let wrong = cases.iter().zip(found).filter(|(case, found)| case.1 != *found);
            wrong.map(|(case, found)| (Finding::new(describe_difference(&case.1, &found)), &case.0)).collect()
        }
        (Err(finding), [case]) => vec![(finding, &case.0)],
        (Err(_), _) => cases.chunks(cases.len().div_ceil(2)).flat_map(|half| compare(runner, route, half)).collect(),
    }
}

fn run_on_lavapipe(route: Route, programs: &[Program]) -> Verdict<Vec<Buffers>> {
    let kernels = programs.iter().map(|program| (&*program.name, program.threads, program.buffers.clone()));
    launch(route, &route.text(programs)?, kernels)
}

/// One kernel calls all the programs, as PoCL compiles the whole module again for each kernel. Each program gets
/// its part of the buffers, and its work-group memory too, which PoCL only finds where a kernel names it.
fn run_on_pocl(route: Route, programs: &[Program]) -> Verdict<Vec<Buffers>> {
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
    let buffers = [0, 1].map(|slot| programs.iter().flat_map(|program| program.buffers[slot].clone()).collect());
    let [x, y] = launch(route, &(text + "ret void\n}"), [("all", 1, buffers)].into_iter())?.pop().unwrap_or_default();
    Ok(x.chunks(size).zip(y.chunks(size)).map(|(x, y)| [x.to_vec(), y.to_vec()]).collect())
}

/// Runs one work-group of each kernel, which is given by its name, its threads and its buffers.
fn launch<'k>(
    route: Route,
    text: &str,
    kernels: impl Iterator<Item = (&'k str, u32, Buffers)>,
) -> Verdict<Vec<Buffers>> {
    let module = fuzzing::translate_valid(text.as_bytes(), &route.options())?;
    let launches = kernels.map(|(name, threads, buffers)| Launch {
        kernel: name.into(),
        global_size: vec![threads],
        local_size: vec![threads],
        arguments: (0..).zip(buffers.map(Argument::buffer)).collect(),
        ..Launch::default()
    });
    let ran = driver::run(route.target, scratch_file(&module)?.path(), &launches.collect::<Vec<_>>());
    let memory = ran.map_err(|failure| blame(route.target.name(), failure))?.memory;
    Ok(memory.into_iter().map(|mut memory| [0, 1].map(|slot| memory.remove(&slot).unwrap_or_default())).collect())
}

/// Gives the module a `main` that calls each kernel and writes its buffers out.
fn run_natively(route: Route, programs: &[Program]) -> Verdict<Vec<Buffers>> {
    let text = route.text(programs)?.replace("spir_kernel ", "").replace("spir_func ", "");
    let mut lines: Vec<String> = text.lines().filter(|line| !line.starts_with("target ")).map(String::from).collect();
    let mut main = vec!["declare i64 @write(i32, ptr addrspace(1), i64)".to_owned(), "define i32 @main() {".to_owned()];
    let size = programs[0].buffers[0].len();
    for Program { name, buffers, .. } in programs {
        let pointers = [0, 1].map(|position| format!("ptr addrspace(1) @{name}.buffer{position}"));
        for (position, bytes) in buffers.iter().enumerate() {
            let bytes: String = bytes.iter().map(|byte| format!("\\{byte:02X}")).collect();
            lines.push(format!("@{name}.buffer{position} = addrspace(1) global [{size} x i8] c\"{bytes}\", align 16"));
        }
        main.push(format!("call void @{name}({})", pointers.join(", ")));
        main.extend(pointers.map(|pointer| format!("call i64 @write(i32 1, {pointer}, i64 {size})")));
    }
    let output = llvm("lli", &["-O0"], format!("{}\n{}\nret i32 0\n}}", lines.join("\n"), main.join("\n")).as_bytes())?;
    Ok(output.chunks_exact(2 * size).map(|both| [both[..size].to_vec(), both[size..].to_vec()]).collect())
}
