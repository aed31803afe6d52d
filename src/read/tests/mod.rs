//! What the readers make of their input, that they agree, and that no input gets the better of them.

mod agreement;
mod listing;
mod meaning;
mod mutation;
mod refusals;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// A file under `tests/read/data/`.
fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/read/data").join(name)
}

/// What a command writes when it is given `input`.
fn filter(command: &str, input: &[u8]) -> Vec<u8> {
    let mut words = command.split(' ');
    let mut child = Command::new(words.next().unwrap());
    let child = child.args(words).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut child = child.unwrap_or_else(|error| panic!("`{command}`: {error}; run `scripts/setup`"));
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    assert!(output.status.success(), "`{command}` failed");
    output.stdout
}

pub fn assemble(version: u32, text: &[u8]) -> Vec<u8> {
    filter(&format!("llvm-as-{version}"), text)
}
