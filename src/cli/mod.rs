//! The `pointee` command: flags, files and progress around the library. Only this module does I/O.

mod batch;
mod bindings;
mod clang;
#[cfg(target_os = "linux")]
mod closed_output;
mod clspv;
mod command;
mod explain;
mod fact_files;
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

use crate::extend::RuleSet;
use crate::{Code, Options};
use clap::{CommandFactory, Parser};

use crate::cli::command::{Command, Other};
use crate::cli::job::{Destination, Task};
use crate::cli::messages::Messages;
use crate::cli::response_files::Expanded;

const SUCCEEDED: u8 = 0;
/// The exit status for refused input, and for a file that cannot be read or written.
const FAILED: u8 = 1;
/// The exit status for wrong usage.
const MISUSED: u8 = 2;

/// Runs the whole command on the process's arguments, with `rules` of your own beside the stock ones.
///
/// ```no_run
/// pointee::rule_set! {
///     Runtime:
///     vote(ptr, Type::F32, FIXED, site, "floats") <-- parameter(site, name, _, ptr), if *name == "submit";
/// }
///
/// fn main() -> std::process::ExitCode {
///     pointee::cli::main(&[&Runtime])
/// }
/// ```
pub fn main(rules: &[&'static dyn RuleSet]) -> std::process::ExitCode {
    run(rules).into()
}

/// The options that the command's `flags` stand for, such as `--target=vulkan`.
///
/// # Errors
///
/// The message for a flag that is unknown or misused, or for a file that cannot be read.
pub fn options(flags: &[String]) -> Result<Options, String> {
    #[derive(Parser)]
    #[command(no_binary_name = true, disable_help_flag = true)]
    struct Flags {
        #[command(flatten)]
        translation: flags::TranslationFlags,
    }
    let message =
        |misuse: clap::Error| misuse.to_string().split("\n\nUsage").next().unwrap_or_default().trim().to_owned();
    let flags =
        Flags::try_parse_from(flags.iter().map(|flag| bindings::respell(flag.into()))).map_err(message)?.translation;
    flags.bindings().map_err(message)?;
    flags.options(&[]).map_err(|problem| problem.message)
}

/// Returns the exit status.
fn run(rules: &[&'static dyn RuleSet]) -> u8 {
    let messages = Messages::default();
    let Expanded { arguments, files: mut other_inputs } = match response_files::expand(std::env::args_os()) {
        Ok(expanded) => expanded,
        Err(problem) => return messages.fail(&problem, MISUSED),
    };
    if let Some(arguments) = clspv::arguments(&arguments) {
        return clspv::run(arguments, rules);
    }
    let mut arguments = match llvm_spirv::respell(arguments.into_iter().map(bindings::respell).collect()) {
        Ok(arguments) => arguments,
        Err(problem) => return messages.fail(&problem, MISUSED),
    };
    let has_source = arguments.iter().any(|argument| clang::is_source(argument.as_ref()));
    let clang_options = if has_source { clang::take_options(&mut arguments) } else { Vec::new() };
    let command = match Command::try_parse_from(arguments) {
        Ok(command) => command,
        Err(misuse) if misuse.use_stderr() => misuse.exit(),
        Err(help) => return Messages::default().printed(files::standard_output().and_then(|_| help.print())),
    };
    other_inputs.extend(command.translation.files());
    let messages = Messages::new(command.message_format, command.color);
    match &command.other {
        None => match command.translation.options(rules) {
            Ok(options) => match Task::new(options, command.emit, &command.relation, messages) {
                Ok(task) => {
                    // WebGPU would have to emulate a `size_t` of 64 bits.
                    let triple = if task.options.target == Some(crate::Target::WebGpu) { "spir" } else { "spir64" };
                    let options = ["-target", triple, "-cl-kernel-arg-info"]
                        .map(Into::into)
                        .into_iter()
                        .chain(clang_options)
                        .collect();
                    let clang = clang::Clang { program: command.clang.clone(), options };
                    let task = Task { narrow_flags: command.translation.narrow_flags(), clang, ..task };
                    translate(&task, &command.inputs, &other_inputs, command.destination(), command.jobs)
                }
                Err(problem) => messages.fail(&problem, MISUSED),
            },
            Err(problem) => messages.fail(&problem, FAILED),
        },
        Some(Other::LlvmSpirv(flags)) => {
            let task = Task {
                options: Options { rules: rules.to_vec(), ..flags.options() },
                emit: flags.emit(),
                relations: Vec::new(),
                narrow_flags: Vec::new(),
                clang: Default::default(),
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
        Some(Other::Clspv) => clspv::run(&[], rules),
        Some(Other::Explain(flags)) => flags.run(rules),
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
