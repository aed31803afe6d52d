//! The `pointee` command: flags, files and progress around the library.

mod batch;
mod bindings;
#[cfg(target_os = "linux")]
mod closed_output;
mod command;
mod explain;
mod files;
mod flags;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod heap;
mod job;
mod llvm_spirv;
mod messages;
mod response_files;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::{CommandFactory, Parser};
use pointee::Code;

use crate::command::{Command, Other};
use crate::job::{Destination, Task};
use crate::messages::Messages;
use crate::response_files::Expanded;

const SUCCEEDED: u8 = 0;
/// The exit status for refused input, and for a file that cannot be read or written.
const FAILED: u8 = 1;
/// The exit status for wrong usage.
const MISUSED: u8 = 2;

fn main() -> std::process::ExitCode {
    run().into()
}

/// Returns the exit status.
fn run() -> u8 {
    let respell = |Expanded { arguments, files }| {
        Ok((llvm_spirv::respell(arguments.into_iter().map(bindings::respell).collect())?, files))
    };
    let (arguments, mut other_inputs) = match response_files::expand(std::env::args_os()).and_then(respell) {
        Ok(expanded) => expanded,
        Err(problem) => return Messages::default().fail(&problem, MISUSED),
    };
    let command = match Command::try_parse_from(arguments) {
        Ok(command) => command,
        Err(misuse) if misuse.use_stderr() => misuse.exit(),
        Err(help) => return Messages::default().printed(files::standard_output().and_then(|_| help.print())),
    };
    other_inputs.extend(command.translation.files());
    let messages = Messages::new(command.message_format, command.color);
    match &command.other {
        None => match command.translation.options() {
            Ok(options) => match Task::new(options, command.emit, &command.relation, messages) {
                Ok(task) => {
                    let task = Task { vulkan_flags: command.translation.vulkan_flags(), ..task };
                    translate(&task, &command.inputs, &other_inputs, command.destination(), command.jobs)
                }
                Err(problem) => messages.fail(&problem, MISUSED),
            },
            Err(problem) => messages.fail(&problem, FAILED),
        },
        Some(Other::LlvmSpirv(flags)) => {
            let task = Task {
                options: flags.options(),
                emit: flags.emit(),
                relations: Vec::new(),
                vulkan_flags: Vec::new(),
                messages,
            };
            translate(
                &task,
                std::slice::from_ref(&flags.input),
                &other_inputs,
                Destination::File(&flags.output()),
                None,
            )
        }
        Some(Other::Explain(flags)) => flags.run(),
        Some(Other::Diagnostic { code: Some(code) }) => print(code.page().as_bytes(), messages),
        Some(Other::Diagnostic { code: None }) => {
            let line = |code: &Code| format!("{:<26}{}\n", code.name(), code.page().lines().next().unwrap_or_default());
            print(Code::ALL.iter().map(line).collect::<String>().as_bytes(), messages)
        }
        Some(Other::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Command::command(), "pointee", &mut script);
            print(&script, messages)
        }
    }
}

fn translate(
    task: &Task,
    inputs: &[PathBuf],
    other_inputs: &[PathBuf],
    destination: Destination<'_>,
    threads: Option<NonZeroUsize>,
) -> u8 {
    match job::plan(inputs, other_inputs, destination, task.emit) {
        Ok(jobs) if batch::run(task, &jobs, threads) => SUCCEEDED,
        Ok(_) => FAILED,
        Err(problem) => task.messages.fail(&problem, MISUSED),
    }
}

fn print(text: &[u8], messages: Messages) -> u8 {
    messages.printed(files::write(Path::new(files::STANDARD), text))
}
