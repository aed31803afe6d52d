//! Fuzzing on stable Rust: mutants of the fixtures, generated programs, and those on real drivers.
//!
//! As tests, each runs a fixed number of rounds from seed 0. `scripts/fuzz` sets `POINTEE_FUZZ_SECONDS`
//! and `POINTEE_FUZZ_SEED` to make a campaign of them. `docs/fuzzing.md` describes the oracles.

mod drivers;
mod mutants;
mod programs;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{env, fs, panic, thread};

use libtest_mimic::Trial;
use pointee::fuzzing::Finding;

use crate::Result;
use crate::tools::{self, Target};

/// The stack that the library promises to work on.
const STACK: usize = 512 << 10;
/// A check that takes longer has hung. It is generous, as other tests share the machine.
const PATIENCE: Duration = Duration::from_secs(60);
const GUARDED: &str = "guarded";

type Verdict<T = ()> = std::result::Result<T, Finding>;

thread_local!(static PANIC: Cell<String> = Cell::default());

pub fn trials() -> Vec<Trial> {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| match thread::current().name() {
        Some(GUARDED) => PANIC.set(panic.to_string()),
        _ => usual(panic),
    }));
    vec![
        Trial::test("fuzz/mutants", mutants::run),
        Trial::test("fuzz/programs", programs::run),
        Trial::test("fuzz/drivers", drivers::run),
    ]
}

/// The seeds of one run, and what it finds.
struct Campaign {
    name: &'static str,
    seeds: Range<u64>,
    start: Instant,
    duration: Duration,
    /// How often each kind of finding was made, when first, and where its example is.
    findings: BTreeMap<String, (u32, Duration, PathBuf)>,
}

impl Campaign {
    fn new(name: &'static str, rounds: u64) -> Result<Self> {
        let setting = |name| env::var(name).ok().map(|text| text.parse::<u64>()).transpose();
        let (first, seconds) = (setting("POINTEE_FUZZ_SEED")?.unwrap_or(0) << 32, setting("POINTEE_FUZZ_SECONDS")?);
        let seeds = first..if seconds.is_some() { u64::MAX } else { first + rounds };
        let duration = seconds.map_or(Duration::MAX, Duration::from_secs);
        Ok(Self { name, seeds, start: Instant::now(), duration, findings: BTreeMap::new() })
    }

    fn next_seed(&mut self) -> Option<u64> {
        self.seeds.next().filter(|_| self.start.elapsed() < self.duration)
    }

    /// Counts a finding. For the first of its kind, saves the extension and the bytes that `example` gives.
    fn record(&mut self, finding: &Finding, example: impl FnOnce() -> (&'static str, Vec<u8>)) -> Result {
        if let Some((count, ..)) = self.findings.get_mut(&finding.kind) {
            *count += 1;
            return Ok(());
        }
        let (when, (extension, bytes)) = (self.start.elapsed(), example());
        let words = finding.kind.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("findings").join(self.name);
        let path = folder.join(words.collect::<Vec<_>>().join("-").to_lowercase()).with_extension(extension);
        fs::create_dir_all(folder)?;
        fs::write(&path, bytes)?;
        fs::write(path.with_extension("txt"), &finding.detail)?;
        self.findings.insert(finding.kind.clone(), (1, when, path));
        Ok(())
    }

    fn finish(self, summary: String) -> Result {
        eprintln!("fuzz/{}: {summary}, in {:.0?}", self.name, self.start.elapsed());
        let lines = self.findings.iter().map(|(kind, (count, when, path))| {
            format!("{count} times, first after {when:.1?}: {kind}\n    {}\n", path.display())
        });
        if self.findings.is_empty() { Ok(()) } else { Err(lines.collect::<String>().into()) }
    }
}

/// Runs `check` on a small stack, and makes a finding of a panic or a hang.
fn guarded<T: Send + 'static>(check: impl FnOnce() -> Verdict<T> + Send + 'static) -> Verdict<T> {
    let (sender, receiver) = mpsc::channel();
    let run = move || {
        sender
            .send(
                panic::catch_unwind(panic::AssertUnwindSafe(check)).unwrap_or_else(|_| Err(Finding::new(PANIC.take()))),
            )
            .is_ok()
    };
    thread::Builder::new().name(GUARDED.into()).stack_size(STACK).spawn(run).expect("a thread starts");
    receiver.recv_timeout(PATIENCE).unwrap_or_else(|_| Err(Finding::new("translation does not end")))
}

/// Removes ever smaller runs of `items` for as long as the rest still `fails`, for some seconds at most.
fn shrink<T: Clone>(mut items: Vec<T>, fails: impl Fn(&[T]) -> bool) -> Vec<T> {
    let (start, mut run) = (Instant::now(), items.len() / 2);
    while run > 0 {
        let mut end = items.len();
        while end >= run && start.elapsed() < Duration::from_secs(5) {
            let rest = [&items[..end - run], &items[end..]].concat();
            if fails(&rest) {
                items = rest;
            }
            end -= run;
        }
        run /= 2;
    }
    items
}

/// A file with these bytes, which goes away with the result.
fn scratch_file(bytes: &[u8]) -> Verdict<tempfile::NamedTempFile> {
    let file = tempfile::NamedTempFile::new().and_then(|file| fs::write(&file, bytes).map(|()| file));
    file.map_err(|error| Finding::new(format!("there is no scratch file: {error}")))
}

/// A finding whose first line is `what`, and then what a tool says after the line that names it.
fn blame(what: &str, failure: libtest_mimic::Failed) -> Finding {
    let message = failure.message().unwrap_or_default();
    Finding::new(format!("{what}: {}", message.split_once('\n').map_or(message, |split| split.1)))
}

fn validate(module: &[u8], target: Target) -> Verdict {
    tools::validate(scratch_file(module)?.path(), target).map_err(|failure| blame("spirv-val", failure))
}

fn options_for(target: Target) -> pointee::Options {
    pointee::Options::new(if target == Target::Vulkan { pointee::Target::Vulkan } else { pointee::Target::OpenCl })
}

/// The bytes that an LLVM tool writes for `input`.
fn llvm(tool: &str, flags: &[&str], input: &[u8]) -> Verdict<Vec<u8>> {
    let (file, mut command) = (scratch_file(input)?, tools::command(format!("{tool}-{}", tools::CLANG)));
    let output = command.args(flags).arg(file.path()).output().map_err(|error| Finding::new(error.to_string()))?;
    if output.status.success() {
        Ok(output.stdout)
    } else {
        Err(blame(tool, tools::complaint(&command, &output).into()))
    }
}
