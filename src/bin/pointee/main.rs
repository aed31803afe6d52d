//! The `pointee` command: flags, files and progress around the library.

mod batch;
mod files;
mod flags;
mod job;
mod messages;

use std::process::ExitCode;

use clap::Parser;

use crate::flags::Command;
use crate::job::Task;
use crate::messages::Messages;

/// The exit status for refused input, and for a file that cannot be read or written.
const FAILED: u8 = 1;
/// The exit status for wrong usage.
const MISUSED: u8 = 2;

fn main() -> ExitCode {
    let command = Command::parse();
    let messages = Messages::new(command.message_format, command.color);
    let jobs = match job::plan(&command.inputs, command.destination(), command.emit) {
        Ok(jobs) => jobs,
        Err(problem) => {
            messages.print(&messages.problem(&problem));
            return MISUSED.into();
        }
    };
    let task = Task { options: command.translation.options(), emit: command.emit, messages };
    if batch::run(&task, &jobs, command.jobs) { ExitCode::SUCCESS } else { FAILED.into() }
}
