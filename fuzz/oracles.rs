//! What the libFuzzer targets check. Each panics on a finding, which makes libFuzzer save the input.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::{LazyLock, Mutex};

use pointee::fuzzing::{self, Finding, Program};
use pointee::{Feature, Options, Target};

/// Any bytes give a diagnostic, or a module that `spirv-val` takes.
pub fn bytes(input: &[u8], targets: &[Target]) {
    for &target in targets {
        if let Ok(module) = settle(fuzzing::translate(input, &options(target))) {
            validate(&module, target);
        }
    }
}

/// The program that the bytes spell translates, validates and computes the same at every stage.
pub fn generated(input: &[u8]) {
    let Some((&route, choices)) = input.split_first() else { return };
    let program = Program::new("k", choices);
    let text = Program::module(std::slice::from_ref(&program));
    let target = if route & 1 == 0 { Target::OpenCl } else { Target::Vulkan };
    let mut options = options(target);
    let features = [Feature::Int8, Feature::Int16, Feature::Int64, Feature::Storage8, Feature::Storage16];
    options.vulkan.without.extend((1..).zip(features).filter(|(bit, _)| route >> bit & 1 == 1).map(|pair| pair.1));
    settle(fuzzing::compare_stages(&text, &program, &options));
    validate(&settle(fuzzing::translate(text.as_bytes(), &options)).expect("the program translates"), target);
}

/// The limit on growth is low, so that no input takes long.
fn options(target: Target) -> Options {
    let mut options = Options::new(target);
    options.limits.values = 1_000_000;
    options
}

fn settle<T>(verdict: Result<T, Finding>) -> T {
    verdict.unwrap_or_else(|finding| panic!("{}", finding.detail))
}

/// Most mutants give a module that has been seen, which need not cost a process again.
fn validate(module: &[u8], target: Target) {
    static SEEN: LazyLock<Mutex<HashSet<u64>>> = LazyLock::new(Mutex::default);
    let mut hasher = DefaultHasher::new();
    module.hash(&mut hasher);
    if !SEEN.lock().unwrap().insert(hasher.finish()) {
        return;
    }
    let environment = if target == Target::Vulkan { "vulkan1.3" } else { "spv1.6" };
    let mut command = Command::new("spirv-val");
    command.args(["--target-env", environment, "-"]).stdin(Stdio::piped());
    let mut validator = command.spawn().expect("spirv-val is on PATH");
    validator.stdin.take().unwrap().write_all(module).unwrap();
    assert!(validator.wait().unwrap().success(), "spirv-val rejects the module for {target:?}");
}
