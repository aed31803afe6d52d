//! How time and memory grow with the size of the input, for each generated family on both targets.
//!
//! `cargo bench --bench scale -- [FAMILY]` prints a Markdown table. Each translation runs in a process
//! of its own, so that no size inherits a warm heap, and on a thread with a stack of 512 KB.

mod families;

use std::process::Command;
use std::time::Instant;
use std::{env, fs, thread};

use families::FAMILIES;
use pointee::{Options, Target, translate};

const SCALES: [usize; 3] = [1, 10, 100];
const ROUNDS: usize = 15;
const STACK_BYTES: usize = 512 << 10;

fn main() {
    let args: Vec<String> = env::args().skip(1).filter(|arg| arg != "--bench").collect();
    if let [flag, path, target] = &args[..]
        && flag == "--measure"
    {
        return measure(path, if target == "vulkan" { Target::Vulkan } else { Target::OpenCl });
    }
    println!("| Family | Target | 1x | 10x | 100x | Time, 100x / 10x | Memory at 100x | Memory, 100x / 10x |");
    println!("|---|---|--:|--:|--:|--:|--:|--:|");
    for family in FAMILIES.iter().filter(|family| args.first().is_none_or(|filter| family.name.contains(filter))) {
        let paths = SCALES.map(|scale| {
            let path = format!("{}/{}-{scale}x.ll", env!("CARGO_TARGET_TMPDIR"), family.name);
            fs::write(&path, family.text(scale)).unwrap();
            path
        });
        for target in ["opencl", "vulkan"] {
            // The sizes take turns, so that a slow spell of the machine falls on all of them.
            let rounds = [(); ROUNDS].map(|()| paths.each_ref().map(|path| measure_apart(path, target)));
            let [(small, _), (medium, less), (large, more)] = [0, 1, 2].map(|size| median(rounds.map(|it| it[size])));
            let name = family.name;
            let slower = large / medium;
            let larger = more / less;
            let times = format!("{small:.1} ms | {medium:.1} ms | {large:.0} ms");
            println!("| {name} | {target} | {times} | {slower:.1} | {more:.0} MB | {larger:.1} |");
        }
    }
}

/// The best run would favour the small sizes, as only a short run fits into a quiet moment.
fn median(mut runs: [(f64, f64); ROUNDS]) -> (f64, f64) {
    *runs.select_nth_unstable_by(ROUNDS / 2, |a, b| a.0.total_cmp(&b.0)).1
}

/// Milliseconds and megabytes.
fn measure_apart(path: &str, target: &str) -> (f64, f64) {
    let output = Command::new(env::current_exe().unwrap()).args(["--measure", path, target]).output().unwrap();
    assert!(output.status.success(), "{path}: {}", String::from_utf8_lossy(&output.stderr));
    let report = String::from_utf8(output.stdout).unwrap();
    let (time, memory) = report.trim().split_once(' ').unwrap();
    (time.parse().unwrap(), memory.parse().unwrap())
}

/// Prints the time of one translation, and how far it raised the process's memory.
fn measure(path: &str, target: Target) {
    let input = fs::read(path).unwrap();
    let options = Options::new(target);
    let once = || {
        let before = megabytes("VmRSS:");
        let start = Instant::now();
        translate(&input, &options).unwrap_or_else(|error| panic!("{error}"));
        println!("{} {}", start.elapsed().as_secs_f64() * 1e3, megabytes("VmHWM:") - before);
    };
    thread::scope(|scope| {
        thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, once).unwrap().join().unwrap()
    });
}

fn megabytes(field: &str) -> f64 {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let kilobytes = status.lines().find_map(|line| line.strip_prefix(field)?.split_whitespace().next()).unwrap();
    kilobytes.parse::<f64>().unwrap() / 1024.0
}
