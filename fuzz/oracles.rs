//! What the libFuzzer targets check.
//!
//! A finding panics, which makes libFuzzer save the input and stop. In a campaign, `POINTEE_FUZZ_FINDINGS`
//! names a folder instead, which gets a small example of each kind while the search goes on.

use std::path::Path;
use std::{env, fs};

use pointee::fuzzing::{self, Finding, Program, Verdict};
use pointee::{Options, Target};

/// Any bytes give a diagnostic or a valid module. They are saved under `extension`.
pub fn bytes(input: &[u8], extension: &str, targets: &[Target]) {
    remember(input);
    for &target in targets {
        let options = options(target);
        if let Err(finding) = fuzzing::translate(input, &options) {
            report(&finding, extension, || match extension {
                "ll" => fuzzing::text_fixture(&finding, input, &options),
                _ => input.to_vec(),
            });
        }
    }
}

/// The program that the bytes spell translates, validates and computes the same at every stage.
pub fn generated(input: &[u8]) {
    remember(input);
    let Some((&route, choices)) = input.split_first() else { return };
    let mut options = options(if route & 1 == 0 { Target::OpenCl } else { Target::Vulkan });
    options.vulkan.without = fuzzing::features(route >> 1);
    let spell = |choices: &[u8]| {
        let program = Program::new("k", choices);
        (Program::module(std::slice::from_ref(&program)), program)
    };
    let check = |choices: &[u8]| -> Verdict {
        let (text, program) = spell(choices);
        program.check(&text, &options).map(drop)
    };
    if let Err(finding) = check(choices) {
        report(&finding, "ll", || {
            let (text, program) = spell(&finding.shrink(choices, check));
            program.fixture(&text, &options)
        });
    }
}

/// The limit on growth is low, so that no input takes long with the verifier and the fuzzer's counters on.
fn options(target: Target) -> Options {
    let mut options = Options::new(target);
    options.limits.values = 100_000;
    options
}

/// A stack overflow ends the process before libFuzzer can save its input, so a campaign keeps that beside its folder.
fn remember(input: &[u8]) {
    if let Some(folder) = env::var_os("POINTEE_FUZZ_FINDINGS") {
        fs::write(Path::new(&folder).with_extension("last"), input).expect("the folder is writable");
    }
}

fn report(finding: &Finding, extension: &str, example: impl FnOnce() -> Vec<u8>) {
    let folder = env::var_os("POINTEE_FUZZ_FINDINGS").unwrap_or_else(|| panic!("{}", finding.detail));
    if !finding.is_saved(Path::new(&folder)) {
        finding.save(Path::new(&folder), extension, &example()).expect("the folder is writable");
    }
}
