//! What each stage of a translation costs.

use std::cell::RefCell;
use std::time::Duration;

use crate::datalog::clock::{Instant, Running};
use crate::ir::Module;

/// The cost of one stage. Stages and their names may change between versions.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Timing {
    /// Such as `read`, `solve`, or the name of a pass.
    pub stage: &'static str,
    /// By the wall clock, and zero on a system without one.
    pub time: Duration,
    /// How many values the module has made by the end of the stage.
    pub values: usize,
    /// The bytes in the module's arena and its table of values, at the end of the stage.
    pub module_bytes: usize,
    /// What the stage's rules did, as lines of text. Empty for a stage without rules.
    pub rules: String,
}

/// By default it does nothing, and never reads the clock.
#[derive(Default)]
pub struct Stopwatch(Option<RefCell<Laps>>);

struct Laps {
    _clock: Running,
    start: Instant,
    rules: String,
    done: Vec<Timing>,
    #[cfg(feature = "fuzzing")]
    observer: Option<Observer>,
}

/// Is shown each stage's name and result.
#[cfg(feature = "fuzzing")]
type Observer = Box<dyn Fn(&str, &Module<'_>)>;

impl Stopwatch {
    pub fn start(wanted: bool) -> Self {
        let laps = || Laps {
            _clock: Running::start(),
            start: Instant::now(),
            rules: String::new(),
            done: Vec::new(),
            #[cfg(feature = "fuzzing")]
            observer: None,
        };
        Self(wanted.then(|| RefCell::new(laps())))
    }

    #[cfg(feature = "fuzzing")]
    pub fn observing(observer: impl Fn(&str, &Module<'_>) + 'static) -> Self {
        let stopwatch = Self::start(true);
        Self(stopwatch.0.map(|laps| RefCell::new(Laps { observer: Some(Box::new(observer)), ..laps.into_inner() })))
    }

    /// Ends a stage, and starts the next.
    pub fn lap(&self, stage: &'static str, module: &Module<'_>) {
        let Some(mut laps) = self.0.as_ref().map(RefCell::borrow_mut) else { return };
        let time = laps.start.elapsed();
        let rules = std::mem::take(&mut laps.rules);
        let module_bytes = module.arena.allocated_bytes() + size_of_val(module.values.as_values_slice());
        laps.done.push(Timing { stage, time, values: module.values.len(), module_bytes, rules });
        #[cfg(feature = "fuzzing")]
        laps.observer.iter().for_each(|observe| observe(stage, module));
        laps.start = Instant::now();
    }

    /// Adds to what the running stage says about its rules.
    pub fn describe_rules(&self, summary: impl FnOnce() -> String) {
        if let Some(laps) = &self.0 {
            laps.borrow_mut().rules += &summary();
        }
    }

    pub fn finish(self) -> Vec<Timing> {
        self.0.map(|laps| laps.into_inner().done).unwrap_or_default()
    }
}
