//! Runs jobs on all cores. What is written and said does not depend on how many there are.

use std::num::NonZeroUsize;

use indicatif::{ProgressBar, ProgressStyle};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use crate::cli::job::{Job, Outcome, Task};
use crate::cli::messages::{Problem, quoted};

/// Whether every job succeeded. One that fails does not stop the others.
pub fn run(task: &Task, jobs: &[Job], threads: Option<NonZeroUsize>) -> bool {
    let outcomes = match jobs {
        // A small file takes less time than a thread takes to start.
        [job] => {
            #[cfg(all(target_os = "linux", target_env = "gnu"))]
            crate::cli::heap::prepare_for(job.input.metadata().map_or(0, |file| file.len() as usize));
            Ok(vec![task.run(job)])
        }
        _ => in_parallel(task, jobs, threads),
    };
    let messages = task.messages;
    let Ok(outcomes) = outcomes.inspect_err(|problem| messages.print(&messages.problem(problem))) else { return false };
    outcomes.iter().for_each(|outcome| messages.print(&outcome.said));
    let failures = jobs.iter().zip(&outcomes).filter(|(_, outcome)| !outcome.succeeded);
    let failed: Vec<_> = failures.map(|(job, _)| quoted(&job.input)).collect();
    if jobs.len() > 1 && !failed.is_empty() {
        let summary = format!("{} of {} inputs failed: {}", failed.len(), jobs.len(), failed.join(", "));
        messages.print(&messages.problem(&Problem::new(summary)));
    }
    failed.is_empty()
}

fn in_parallel(task: &Task, jobs: &[Job], threads: Option<NonZeroUsize>) -> Result<Vec<Outcome>, Problem> {
    let pool = ThreadPoolBuilder::new().num_threads(threads.map_or(0, |threads| threads.get().min(jobs.len()))).build();
    let pool = pool.map_err(|error| Problem::new(format!("cannot start threads: {error}")))?;
    // The bar shows only on a terminal.
    let bar = if task.messages.are_for_people() { ProgressBar::new(jobs.len() as u64) } else { ProgressBar::hidden() };
    bar.set_style(ProgressStyle::default_bar().progress_chars("=> "));
    let run = |job| {
        let outcome = task.run(job);
        bar.inc(1);
        outcome
    };
    // Inputs differ in size a thousandfold, so each is a unit of work of its own.
    let outcomes = pool.install(|| jobs.par_iter().with_max_len(1).map(run).collect());
    bar.finish_and_clear();
    Ok(outcomes)
}
