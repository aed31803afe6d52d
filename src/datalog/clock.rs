//! A clock that only runs while timings are wanted.
//!
//! The code that ascent generates reads the clock twice for each stratum. A small kernel pays for that, and
//! `wasm32-unknown-unknown` has no clock at all. So `lib.rs` has that code find [`Instant`] in place of ascent's own.

use std::cell::Cell;
use std::time::{self, Duration};

const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

thread_local! {
    static WATCHERS: Cell<u32> = const { Cell::new(0) };
}

/// The clock runs on this thread as long as one of these lives.
pub struct Running(());

impl Running {
    pub fn start() -> Self {
        WATCHERS.set(WATCHERS.get() + 1);
        Self(())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        WATCHERS.set(WATCHERS.get().saturating_sub(1));
    }
}

#[derive(Clone, Copy)]
pub struct Instant(Option<time::Instant>);

impl Instant {
    pub fn now() -> Self {
        Self((HAS_CLOCK && WATCHERS.get() > 0).then(time::Instant::now))
    }

    pub fn elapsed(&self) -> Duration {
        self.0.map(|start| start.elapsed()).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::{Instant, Running};

    #[test]
    fn the_clock_is_read_only_while_it_runs() {
        let running = Running::start();
        assert!(Instant::now().0.is_some());
        drop(running);
        assert!(Instant::now().0.is_none());
    }
}
