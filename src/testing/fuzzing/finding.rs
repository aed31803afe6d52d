//! What must never happen: how it is caught, grouped, made smaller and saved.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::sync::{Once, mpsc};
use std::time::{Duration, Instant};
use std::{fs, io, panic, thread};

/// The stack that the library promises to work on.
const STACK: usize = 512 << 10;
/// A check that takes longer has hung. It is generous, as other tests share the machine.
const PATIENCE: Duration = Duration::from_secs(60);
/// How long an example is made smaller.
const SHRINKING: Duration = Duration::from_secs(2);
const GUARDED: &str = "guarded";

/// The outcome of an oracle.
pub type Verdict<T = ()> = Result<T, Finding>;

/// Something that must never happen.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// A few words that are the same for findings with one cause, as a file's name.
    pub kind: String,
    /// All that is known.
    pub detail: String,
}

impl Finding {
    /// A finding whose kind is the first line of `detail`, less the numbers and names in it.
    pub fn new(detail: impl Into<String>) -> Self {
        let detail: String = detail.into();
        let is_general =
            |word: &&str| !word.contains(|c: char| c.is_ascii_digit() || "%@`'\"".contains(c)) || word.contains(".rs:");
        let words = detail.lines().next().unwrap_or_default().split(' ').filter(is_general);
        let words = words.flat_map(|word| word.split(|c: char| !c.is_ascii_alphanumeric()));
        let mut kind = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-").to_lowercase();
        kind.truncate(120);
        Self { kind, detail }
    }

    /// Whether `folder` has an example of this kind.
    pub fn is_saved(&self, folder: &Path) -> bool {
        folder.join(&self.kind).with_extension("txt").exists()
    }

    /// Writes an example to `folder` with the message beside it, and gives its path.
    ///
    /// # Errors
    ///
    /// Those of the file system.
    pub fn save(&self, folder: &Path, extension: &str, example: &[u8]) -> io::Result<PathBuf> {
        let path = folder.join(&self.kind).with_extension(extension);
        fs::create_dir_all(folder)?;
        fs::write(&path, example)?;
        fs::write(path.with_extension("txt"), &self.detail).and(Ok(path))
    }

    /// Removes ever smaller runs of `items` for as long as `check` makes this kind of finding of the rest.
    pub fn shrink<T: Clone, U>(&self, items: &[T], check: impl Fn(&[T]) -> Verdict<U>) -> Vec<T> {
        let (start, mut items, mut run) = (Instant::now(), items.to_vec(), items.len() / 2);
        while run > 0 {
            let mut end = items.len();
            while end >= run && start.elapsed() < SHRINKING {
                let rest = [&items[..end - run], &items[end..]].concat();
                if check(&rest).is_err_and(|other| other.kind == self.kind) {
                    items = rest;
                }
                end -= run;
            }
            run /= 2;
        }
        items
    }
}

/// Runs `check` on a small stack.
///
/// # Errors
///
/// Those of `check`, a panic or a hang.
pub fn guarded<T: Send + 'static>(check: impl FnOnce() -> Verdict<T> + Send + 'static) -> Verdict<T> {
    thread_local!(static PANIC: Cell<String> = Cell::default());
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| match thread::current().name() {
            Some(GUARDED) => PANIC.set(panic.to_string()),
            _ => usual(panic),
        }));
    });
    let (sender, receiver) = mpsc::channel();
    let run = move || {
        let outcome = panic::catch_unwind(panic::AssertUnwindSafe(check));
        sender.send(outcome.unwrap_or_else(|_| Err(Finding::new(PANIC.take())))).is_ok()
    };
    thread::Builder::new().name(GUARDED.into()).stack_size(STACK).spawn(run).expect("a thread starts");
    receiver.recv_timeout(PATIENCE).unwrap_or_else(|_| Err(Finding::new("translation does not end")))
}
