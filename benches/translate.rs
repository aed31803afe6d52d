//! The whole translation and each of its stages, in instructions a second, each dialect, type recovery and DXIL.
//!
//! The kernels are compiled by `clang-19`, which `scripts/setup` installs.

use std::fs;
use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use pointee::{Options, Target, translate};

const KERNELS: [&str; 2] = ["small", "large"];
const TARGETS: [(&str, Target); 2] = [("opencl", Target::OpenCl), ("vulkan", Target::Vulkan)];

struct Kernel {
    text: Vec<u8>,
    bitcode: Vec<u8>,
    instructions: Throughput,
}

impl Kernel {
    fn compile(name: &str) -> Self {
        let [text, bitcode] = ["-S", "-c"].map(|form| {
            let mut clang = Command::new("clang-19");
            clang.args(["-target", "spir64", "-O2", "-emit-llvm", form, "-o", "-"]);
            let output = clang.arg(format!("benches/kernels/{name}.cl")).output().expect("clang-19 is installed");
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            output.stdout
        });
        let is_instruction = |line: &&[u8]| matches!(line, [b' ', b' ', b'%' | b'a'..=b'z', ..]);
        let count = text.split(|&byte| byte == b'\n').filter(is_instruction).count();
        Self { text, bitcode, instructions: Throughput::Elements(count as u64) }
    }
}

fn whole(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("whole");
    for name in KERNELS {
        let kernel = Kernel::compile(name);
        group.throughput(kernel.instructions);
        for (target_name, target) in TARGETS {
            for (form, input) in [("bitcode", &kernel.bitcode), ("text", &kernel.text)] {
                let options = Options::new(target);
                group.bench_function(format!("{name}/{target_name}/{form}"), |bencher| {
                    bencher.iter(|| translate(black_box(input), &options).unwrap());
                });
            }
        }
    }
}

/// Runs the whole translation, and counts only what the library's own stopwatch gives to one stage.
fn stages(criterion: &mut Criterion) {
    let kernel = Kernel::compile("large");
    let mut group = criterion.benchmark_group("stage");
    group.throughput(kernel.instructions).sample_size(10).measurement_time(Duration::from_secs(2));
    for (target_name, target) in TARGETS {
        let mut options = Options::new(target);
        options.timings = true;
        let timings = || translate(&kernel.bitcode, &options).unwrap().timings().to_vec();
        // The passes count as one stage: most have nothing to do in any one module.
        let stage_of = |name: &'static str| if name.contains("::") { "lower" } else { name };
        let mut stages: Vec<_> = timings().iter().map(|timing| stage_of(timing.stage)).collect();
        stages.sort_unstable();
        stages.dedup();
        for stage in stages {
            let once =
                || timings().into_iter().filter(|timing| stage_of(timing.stage) == stage).map(|timing| timing.time);
            group.bench_function(format!("{target_name}/{stage}"), |bencher| {
                bencher.iter_custom(|rounds| (0..rounds).flat_map(|_| once()).sum());
            });
        }
    }
}

/// Each dialect on each of its targets. The unoptimised inputs are mostly the optimizer's work.
fn dialects(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("dialect");
    let sources = [
        ("opencl", "examples/planes.ll"),
        ("nvptx", "tests/dialect/gpu/nvptx/numba-shared-transpose.ll"),
        ("amdgpu", "tests/dialect/gpu/amdgpu/wave-scan.ll"),
        ("rust", "tests/dialect/rust/barrier-that-is-not-convergent.ll"),
        ("hlsl-unoptimised", "tests/dialect/direct3d/hlsl/struct-holds-buffer-unoptimised.ll"),
    ];
    for (name, path) in sources {
        let input = fs::read(path).unwrap();
        for (target_name, target) in TARGETS.into_iter().chain([("webgpu", Target::WebGpu)]) {
            let options = Options::new(target);
            if translate(&input, &options).is_ok() {
                group.bench_function(format!("{name}/{target_name}"), |bencher| {
                    bencher.iter(|| translate(black_box(&input), &options))
                });
            }
        }
    }
}

/// Optimised C, whose structs are lost.
fn recovery(criterion: &mut Criterion) {
    let mut clang = Command::new("clang-22");
    let input =
        clang.args(["-O2", "-emit-llvm", "-c", "-o", "-", "tests/infer/data/machine.c"]).output().unwrap().stdout;
    let options = Options::default();
    criterion.bench_function("recovery", |bencher| {
        bencher.iter(|| pointee::typed_llvm(black_box(&input), &options).unwrap())
    });
}

fn dxil(criterion: &mut Criterion) {
    median_shader(criterion, "compute", "dxil");
    median_shader(criterion, "graphics", "draws");
}

fn median_shader(criterion: &mut Criterion, name: &str, folder: &str) {
    let paths = fs::read_dir(format!("tests/dialect/direct3d/{folder}")).unwrap().map(|entry| entry.unwrap().path());
    let containers = paths.filter(|path| path.extension().is_some_and(|extension| extension == "dxil"));
    let shaders: Vec<_> = containers.map(|path| fs::read(path).unwrap()).collect();
    let options = Options::new(Target::Vulkan);
    criterion.bench_function(&format!("dxil/{name}"), |bencher| {
        bencher.iter_custom(|rounds| {
            let time = |shader: &Vec<u8>| {
                let start = Instant::now();
                (0..rounds).for_each(|_| drop(translate(black_box(shader), &options).unwrap()));
                start.elapsed()
            };
            let mut times: Vec<_> = shaders.iter().map(time).collect();
            *times.select_nth_unstable(shaders.len() / 2).1
        });
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default().warm_up_time(Duration::from_millis(500)).measurement_time(Duration::from_secs(3)).sample_size(20);
    targets = whole, stages, dialects, recovery, dxil
}
criterion_main!(benches);
