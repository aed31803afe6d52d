//! Fuzzing without libFuzzer: changed text, odd calls, damaged binaries, generated programs, and those on real drivers.
//!
//! As tests, each tries a fixed number of inputs from seed 0. `scripts/fuzz` sets `POINTEE_FUZZ_SEED`, and
//! `POINTEE_FUZZ_SECONDS` or `POINTEE_FUZZ_COUNT`, to make a campaign of them. `docs/fuzzing.md` describes the oracles.

mod addresses;
mod calls;
mod damage;
mod dialects;
mod drivers;
mod mutants;
mod programs;
mod side_files;
mod signatures;
mod warps;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, fs};

use fastrand::Rng;
use libtest_mimic::Trial;
use pointee::fuzzing::{Finding, Verdict};
use walkdir::WalkDir;

use crate::Result;
use crate::fixture::extension;
use crate::tools::{self, Target};

pub fn trials() -> Vec<Trial> {
    vec![
        Trial::test("fuzz/mutants", mutants::run),
        Trial::test("fuzz/calls", calls::run),
        Trial::test("fuzz/damage", damage::run),
        Trial::test("fuzz/side-files", side_files::run),
        Trial::test("fuzz/signatures", signatures::run),
        Trial::test("fuzz/warps", warps::run),
        Trial::test("fuzz/programs", programs::run),
        Trial::test("fuzz/drivers", drivers::run),
        Trial::test("fuzz/addresses", addresses::run),
    ]
}

/// One run, and what it finds.
struct Campaign {
    name: &'static str,
    seed: u64,
    /// The inputs that have been tried, and at how many the run ends.
    done: u64,
    count: u64,
    /// How many inputs were well formed enough to try the later stages.
    past_reader: u64,
    start: Instant,
    duration: Duration,
    /// How often each kind of finding was made, when first, and where its example is.
    findings: BTreeMap<String, (u32, Duration, PathBuf)>,
}

impl Campaign {
    fn new(name: &'static str, usual_count: u64) -> Result<Self> {
        let setting = |name| env::var(name).ok().map(|text| text.parse::<u64>()).transpose();
        // The halves are swapped so that the rounds of neighbouring seeds are far apart.
        let seed = setting("POINTEE_FUZZ_SEED")?.unwrap_or(0).rotate_left(32);
        let seconds = setting("POINTEE_FUZZ_SECONDS")?;
        let count = setting("POINTEE_FUZZ_COUNT")?.unwrap_or(if seconds.is_some() { u64::MAX } else { usual_count });
        let duration = seconds.map_or(Duration::MAX, Duration::from_secs);
        Ok(Self {
            name,
            seed,
            done: 0,
            count,
            past_reader: 0,
            start: Instant::now(),
            duration,
            findings: BTreeMap::new(),
        })
    }

    fn next_round(&mut self) -> Option<Rng> {
        self.seed += 1;
        (self.done < self.count && self.start.elapsed() < self.duration).then(|| Rng::with_seed(self.seed))
    }

    /// The value of `POINTEE_FUZZ_SEED` that makes this round the first.
    fn seed_of_round(&self) -> u64 {
        (self.seed - 1).rotate_right(32)
    }

    /// Counts a finding. For the first of its kind, saves what `example` gives.
    fn record(&mut self, finding: &Finding, extension: &str, example: impl FnOnce() -> Vec<u8>) -> Result {
        if let Some((count, ..)) = self.findings.get_mut(&finding.kind) {
            *count += 1;
            return Ok(());
        }
        let when = self.start.elapsed();
        let folder = Path::new("target/findings").join(self.name);
        self.findings.insert(finding.kind.clone(), (1, when, finding.save(&folder, extension, &example())?));
        Ok(())
    }

    /// Counts an input that has been accepted, or refused with these messages.
    fn note(&mut self, refusal: Option<String>) {
        const OF_READERS: [&str; 5] =
            ["wrong-kind-of-file", "syntax", "malformed-binary", "unknown-construct", "invalid-ir"];
        let is_unread =
            refusal.is_some_and(|said| OF_READERS.iter().any(|code| said.contains(&format!("error[{code}]"))));
        self.past_reader += u64::from(!is_unread);
    }

    /// Changes that the readers refuse try nothing else, so at least `floor` in a hundred must get past them.
    fn finish_mutations(self, what: &str, floor: u64) -> Result {
        let share = 100 * self.past_reader / self.done.max(1);
        self.finish(&format!("{what}, of which {share}% got past the reader"))?;
        if share >= floor {
            Ok(())
        } else {
            Err(format!("{share}% got past the reader, and the floor is {floor}%").into())
        }
    }

    /// `what` says what has been done so many times.
    fn finish(self, what: &str) -> Result {
        eprintln!("fuzz/{}: {} {what}, in {:.0?}", self.name, self.done, self.start.elapsed());
        let line = |(count, when, path): &(_, _, PathBuf)| {
            format!("{count} times, first after {when:.1?}: {}\n", path.display())
        };
        if self.findings.is_empty() { Ok(()) } else { Err(self.findings.values().map(line).collect::<String>().into()) }
    }
}

/// The files with these extensions among the fixtures, and in the folders that `POINTEE_FUZZ_INPUTS` lists.
fn inputs(extensions: &[&str]) -> Vec<PathBuf> {
    let more = env::var_os("POINTEE_FUZZ_INPUTS").unwrap_or_default();
    let folders = [PathBuf::from("tests")].into_iter().chain(env::split_paths(&more));
    let paths = folders.flat_map(|folder| WalkDir::new(folder).sort_by_file_name()).flatten().map(|it| it.into_path());
    paths.filter(|path| extensions.contains(&extension(path))).collect()
}

/// OpenCL C, CUDA or HIP as text (`-S`) or as bitcode (`-c`), by some version of clang. Some fixtures need options, and fail.
fn compile(source: &Path, form: &str, rng: &mut Rng) -> Result<Vec<u8>> {
    let clang = ["14", "19", tools::CLANG][rng.usize(..3)];
    let level = ["-O0", "-O2", "-g"][rng.usize(..3)];
    let output = tempfile::NamedTempFile::new()?;
    if extension(source) != "cl" {
        tools::compile(source, tools::CLANG, &[form, "-fdebug-compilation-dir=.", level], output.path())?;
        return Ok(fs::read(output)?);
    }
    // Without the checkout's path in the debug information, a seed gives the same mutants everywhere.
    tools::compile(source, clang, &[form, "-cl-std=CL2.0", "-fdebug-compilation-dir=.", level], output.path())?;
    Ok(fs::read(output)?)
}

/// A file with these bytes, which goes away with the result.
fn scratch_file(bytes: &[u8]) -> Verdict<tempfile::NamedTempFile> {
    let file = tempfile::NamedTempFile::new().and_then(|file| fs::write(&file, bytes).map(|()| file));
    file.map_err(|error| Finding::new(format!("there is no scratch file: {error}")))
}

/// A finding whose first line is `what`, and then what a tool says after the line that names it.
fn blame(what: &str, failure: libtest_mimic::Failed) -> Finding {
    let message = failure.message().unwrap_or_default();
    let said = message.split_once('\n').map(|split| split.1).filter(|said| !said.is_empty());
    Finding::new(format!("{what}: {}", said.unwrap_or(message)))
}

fn options_for(target: Target) -> pointee::Options {
    pointee::Options::new(if target == Target::Vulkan { pointee::Target::Vulkan } else { pointee::Target::OpenCl })
}

/// The bytes that an LLVM tool writes for `input`.
fn llvm(tool: &str, flags: &[&str], input: &[u8]) -> Verdict<Vec<u8>> {
    let file = scratch_file(input)?;
    let mut command = tools::command(format!("{tool}-{}", tools::CLANG));
    let output = command.args(flags).arg(file.path()).output().map_err(|error| Finding::new(error.to_string()))?;
    if output.status.success() {
        Ok(output.stdout)
    } else {
        Err(blame(tool, tools::complaint(&command, &output).into()))
    }
}
