//! Runs every fixture under `tests/` through the `pointee` command, and the results on real drivers.
//!
//! A new test is a new file; `docs/contributing.md` describes what a fixture can say. Tests that need
//! code are modules here, each with a `trials` function, so that there is one binary to link.

mod command;
mod directives;
mod draws;
mod driver;
mod examples;
mod extend;
#[cfg(feature = "fuzzing")]
mod fired;
mod fixture;
mod front_ends;
#[cfg(feature = "fuzzing")]
mod fuzz;
mod header;
mod inference;
mod layout;
mod limits;
mod math;
mod patterns;
mod reference;
mod schema;
mod structs;
mod tools;
mod typed;

use std::process::ExitCode;

use libtest_mimic::Arguments;

type Result<T = ()> = std::result::Result<T, libtest_mimic::Failed>;

fn main() -> ExitCode {
    if let Some(status) = driver::serve() {
        return status;
    }
    let mut trials = Vec::new();
    trials.extend(command::trials());
    trials.extend(draws::trials());
    trials.extend(examples::trials());
    trials.extend(extend::trials());
    trials.extend(fixture::trials());
    trials.extend(front_ends::trials());
    #[cfg(feature = "fuzzing")]
    trials.extend(fired::trials().into_iter().chain(fuzz::trials()));
    trials.extend(layout::trials());
    trials.extend(limits::trials());
    trials.extend(math::trials());
    trials.extend(reference::trials());
    trials.extend(schema::trials());
    trials.extend(structs::trials());
    trials.extend(typed::trials());
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
