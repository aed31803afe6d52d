//! Generated programs on PoCL, on lavapipe and under `lli`, before and after `opt -O2`.
//!
//! Drivers start slowly, so a module holds many kernels. One that fails is tried again kernel by kernel.

use std::collections::BTreeMap;
use std::slice;

use fastrand::Rng;
use pointee::fuzzing::{Buffers, Finding, Program, describe_difference};

use super::programs::{self, Route};
use super::{Campaign, Verdict, blame, llvm, scratch_file, validate};
use crate::Result;
use crate::driver::{self, Argument, Launch};
use crate::tools::Target;

const KERNELS: u32 = 8;

pub fn run() -> Result {
    let mut campaign = Campaign::new("drivers", 2)?;
    let mut compared = BTreeMap::<&str, usize>::new();
    while let Some(seed) = campaign.next_seed() {
        let mut rng = Rng::with_seed(seed);
        let programs = (0..KERNELS).map(|index| Program::new(&format!("k{index}"), &programs::choices(&mut rng)));
        let programs: Vec<Program> = programs.filter(|program| matches!(program.interpret(), Ok(Some(_)))).collect();
        // PoCL miscompiles barriers in some loops, and `lli` has none.
        let alone: Vec<Program> = programs.iter().filter(|program| program.threads == 1).cloned().collect();
        let runners: [(&str, Target, &[Program], Runner); 3] = [
            ("lli", Target::OpenCl, &alone, run_natively),
            ("PoCL", Target::OpenCl, &alone, run_on_driver),
            ("lavapipe", Target::Vulkan, &programs, run_on_driver),
        ];
        for (name, target, programs, runner) in runners {
            // The optimiser makes helpers name work-group variables, which PoCL only finds in a kernel.
            let route = Route { inlines_all: name == "PoCL", ..Route::new(target, seed % 2 == 1, &mut rng) };
            *compared.entry(name).or_default() += programs.len();
            let Err(together) = compare(name, runner, route, programs) else { continue };
            let fails_alone =
                |program| compare(name, runner, route, slice::from_ref(program)).err().map(|it| (it, program));
            match programs.iter().find_map(fails_alone) {
                Some((finding, program)) => campaign.record(&finding, || route.fixture(program))?,
                None => campaign.record(&together, || ("ll", route.text(programs).unwrap_or_default().into_bytes()))?,
            }
        }
    }
    campaign.finish(format!("programs compared with the interpreter: {compared:?}"))
}

type Runner = fn(Route, &[Program]) -> Verdict<Vec<Buffers>>;

fn compare(name: &str, runner: Runner, route: Route, programs: &[Program]) -> Verdict {
    let found = if programs.is_empty() { Vec::new() } else { runner(route, programs)? };
    for (position, program) in programs.iter().enumerate() {
        let (expected, found) =
            (program.interpret()?.unwrap_or_default(), found.get(position).cloned().unwrap_or_default());
        if found != expected {
            return Err(Finding::new(format!("on {name}, {}", describe_difference(&expected, &found))));
        }
    }
    Ok(())
}

fn run_on_driver(route: Route, programs: &[Program]) -> Verdict<Vec<Buffers>> {
    let module = route.translate(route.text(programs)?.as_bytes())?;
    validate(&module, route.target)?;
    let launches = programs.iter().map(|program| Launch {
        kernel: program.name.clone(),
        global_size: vec![program.threads],
        local_size: vec![program.threads],
        arguments: (0..).zip(program.buffers.clone().map(Argument::buffer)).collect(),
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
