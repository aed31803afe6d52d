//! The command as a user meets it: files, faults of the system, messages, and llvm-spirv's command line.

mod clspv;
mod device;
mod explain;
mod facts;
mod files;
mod llvm_spirv;
mod messages;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use libtest_mimic::Trial;
use tempfile::TempDir;

use crate::tools;

const SAXPY: &str = include_str!("../../../examples/saxpy.ll");
const REFUSED: &str =
    "target triple = \"spir64\"\ndefine spir_kernel void @k() {\n  call void asm \"nop\", \"\"()\n  ret void\n}\n";

type Tests = &'static [(&'static str, fn(&Folder))];

/// Lists test functions with their names.
macro_rules! tests {
    ($($test:ident),* $(,)?) => { &[$((stringify!($test), $test)),*] };
}
use tests;

pub fn trials() -> Vec<Trial> {
    let trial = |&(name, test): &(&str, fn(&Folder))| {
        Trial::test(format!("command::{name}"), move || {
            test(&Folder::new());
            Ok(())
        })
    };
    [clspv::TESTS, device::TESTS, explain::TESTS, facts::TESTS, files::TESTS, messages::TESTS, llvm_spirv::TESTS]
        .into_iter()
        .flatten()
        .map(trial)
        .collect()
}

/// A scratch folder that starts with `good.ll` and `bad.ll`.
struct Folder(TempDir);

/// How a command ended.
#[derive(Debug)]
struct Ended {
    status: Option<i32>,
    out: Vec<u8>,
    said: String,
}

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("good.ll", SAXPY);
        folder.write("bad.ll", REFUSED);
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Every name in the folder, hidden ones too, in order.
    fn listing(&self) -> String {
        let names = fs::read_dir(&self.0).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let mut names: Vec<_> = names.collect();
        names.sort();
        names.join(" ")
    }

    fn pointee(&self, arguments: &str) -> Ended {
        self.run(tools::pointee().args(arguments.split(' ')))
    }

    /// Runs a line of shell, in which `$POINTEE` is the command.
    fn shell(&self, line: &str) -> Ended {
        self.run(tools::command("sh").args(["-c", line]).env("POINTEE", tools::pointee_path()))
    }

    fn run(&self, command: &mut Command) -> Ended {
        let output = command.current_dir(&self.0).output().unwrap();
        Ended { status: output.status.code(), out: output.stdout, said: String::from_utf8(output.stderr).unwrap() }
    }
}

impl Ended {
    /// Standard output, from a run that succeeded and had nothing to say.
    #[track_caller]
    fn quietly(self) -> Vec<u8> {
        assert_eq!((self.status, &self.said[..]), (Some(0), ""));
        self.out
    }

    #[track_caller]
    fn text(self) -> String {
        String::from_utf8(self.quietly()).unwrap()
    }

    /// Standard error, from a run that failed with `status`.
    #[track_caller]
    fn failed(self, status: i32) -> String {
        assert_eq!(self.status, Some(status), "{}", self.said);
        self.said
    }
}
