//! Hints, rows of facts and device profiles with words and lines changed, through the command.

use std::fs;
use std::path::Path;

use pointee::fuzzing::Verdict;
use regex::Regex;

use super::{Campaign, blame, damage, mutants};
use crate::Result;
use crate::tools::{self, Target};

const ROWS: &str = "@k:%buffer\t<4 x float>\t65536\t@k:%buffer\tquads\n@import:%0\t{ i32, float }\t4\t-\tpairs\n";

/// Each with a module that it suits, and the flags that take it.
fn originals() -> Result<[(&'static str, String, &'static str); 4]> {
    let read = |name| fs::read_to_string(Path::new("tests").join(name));
    Ok([
        ("hints", read("infer/data/kernel.hints")?, "tests/infer/hints-reach-spirv.ll --target opencl --hints"),
        ("hints", read("infer/data/runtime.hints")?, "tests/infer/hints-fix-types.ll --emit typed-llvm --hints"),
        ("facts", ROWS.into(), "tests/infer/hints-reach-spirv.ll --target opencl --facts"),
        ("json", read("harness/data/devices/lavapipe.json")?, "examples/planes.ll --target vulkan --device"),
    ])
}

pub fn run() -> Result {
    let mut campaign = Campaign::new("side-files", 200)?;
    let (originals, words) = (originals()?, Regex::new(mutants::WORD)?);
    let scratch = tempfile::tempdir()?;
    while let Some(mut rng) = campaign.next_round() {
        let (extension, original, flags) = &originals[rng.usize(..originals.len())];
        let mutant = mutants::mutate(original.as_bytes(), &words, &mut rng);
        let file = scratch.path().join("vote").with_extension(extension);
        fs::write(&file, &mutant)?;
        match check(flags, if *extension == "facts" { scratch.path() } else { &file }, &scratch.path().join("output")) {
            Ok(is_accepted) => campaign.past_reader += u64::from(is_accepted),
            Err(finding) => campaign.record(&finding, extension, || mutant)?,
        }
        campaign.done += 1;
    }
    campaign.finish_mutations("changed hints, facts and profiles", 15)
}

/// Whether the file is accepted.
fn check(flags: &str, file: &Path, output: &Path) -> Verdict<bool> {
    let refusal = damage::refusal(damage::capped().args(flags.split(' ')).arg(file).arg("-o").arg(output))?;
    let valid = match Target::ALL.into_iter().find(|target| flags.contains(target.name())) {
        _ if refusal.is_some() => return Ok(false),
        Some(target) => tools::validate(output, target),
        None => tools::validate_llvm(output),
    };
    valid.map_err(|failure| blame("the output is invalid", failure)).and(Ok(true))
}
