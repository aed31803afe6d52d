//! Bitcode and DXIL that is cut off or has bytes changed, through the command, with its time and memory capped.

use std::fs;
use std::path::Path;
use std::process::Command;

use fastrand::Rng;
use pointee::fuzzing::{Finding, Verdict};

use super::{Campaign, blame, compile, inputs};
use crate::Result;
use crate::fixture::extension;
use crate::tools::{self, Target};

/// Each round damages one input in this many ways.
const COPIES: u64 = 50;
/// 1 GB of address space and 5 seconds of processor time. The clock's time depends on what else runs.
const CAPS: [&str; 2] = ["--as=1000000000", "--cpu=5"];

pub fn run() -> Result {
    let mut campaign = Campaign::new("damage", 300)?;
    let inputs = inputs(&["cl", "bc", "dxil"]);
    let scratch = tempfile::tempdir()?;
    while let Some(mut rng) = campaign.next_round() {
        let path = &inputs[rng.usize(..inputs.len())];
        let (extension, original) = match extension(path) {
            "cl" => ("bc", compile(path, "-c", &mut rng)),
            other => (other, Ok(fs::read(path)?)),
        };
        let Some(original) = original.ok().filter(|bytes| !bytes.is_empty()) else { continue };
        for _ in 0..COPIES {
            let damaged = damage(&original, &mut rng);
            let input = scratch.path().join("input");
            fs::write(&input, &damaged)?;
            match check(&input, if extension == "dxil" { Target::Vulkan } else { Target::ALL[rng.usize(..2)] }) {
                Ok(refusal) => campaign.note(refusal),
                Err(finding) => campaign.record(&finding, extension, || damaged)?,
            }
        }
        campaign.done += COPIES;
    }
    campaign.finish_mutations("damaged files", 15)
}

/// The messages, if the file is refused.
fn check(input: &Path, target: Target) -> Verdict<Option<String>> {
    let module = input.with_extension("spv");
    let refusal = refusal(capped().arg(input).args(["--target", target.name(), "-o"]).arg(&module))?;
    if refusal.is_none() {
        tools::validate(&module, target).map_err(|failure| blame(target.name(), failure))?;
    }
    Ok(refusal)
}

pub fn capped() -> Command {
    let mut command = tools::command("prlimit");
    command.args(CAPS).arg(tools::pointee_path());
    command
}

/// Runs a command, which must succeed or give the messages that refuse its input.
pub fn refusal(command: &mut Command) -> Verdict<Option<String>> {
    let output = command.output().map_err(|error| Finding::new(error.to_string()))?;
    let messages = String::from_utf8_lossy(&output.stderr);
    match output.status.code() {
        Some(0) => Ok(None),
        Some(1) if messages.contains("error") && !messages.contains("error[internal]") => Ok(Some(messages.into())),
        _ => Err(Finding::new(format!("{} {}", output.status, messages.trim_start()))),
    }
}

fn damage(original: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for _ in 0..rng.u8(1..3) {
        let at = rng.usize(..bytes.len());
        match rng.u8(..12) {
            0 => bytes.truncate(at + 1),
            1..4 => bytes[at] = rng.u8(..),
            _ => bytes[at] ^= 1 << rng.u8(..8),
        }
    }
    bytes
}
