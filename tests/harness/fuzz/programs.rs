//! Generated programs, which must translate, validate, and compute the same after every stage.

use std::slice;

use fastrand::Rng;
use pointee::fuzzing::{self, Finding, Program, Verdict};

use super::dialects::Dialect;
use super::{Campaign, llvm, options_for};
use crate::Result;
use crate::tools::Target;

/// One way to take a program to SPIR-V.
#[derive(Clone, Copy)]
pub struct Route {
    pub target: Target,
    /// Whether `opt -O2` runs first, on programs that do not trap.
    pub is_optimized: bool,
    /// The mask of the features that a Vulkan device lacks.
    pub lacking: u8,
    pub dialect: Dialect,
    /// Whether Vulkan's buffers stay descriptors, whatever is asked of their addresses.
    pub assumes_distinct: bool,
    pub by_address: bool,
}

impl Route {
    pub fn new(target: Target, is_optimized: bool, rng: &mut Rng) -> Self {
        let lacking = if target == Target::Vulkan && rng.u8(..3) == 0 { rng.u8(..) } else { 0 };
        let way = if target == Target::Vulkan { rng.u8(..8) } else { 7 };
        Self {
            target,
            is_optimized,
            lacking,
            dialect: Dialect::Spir64,
            assumes_distinct: way < 4,
            by_address: way == 4,
        }
    }

    /// A route that `program` may take. An address does not fit in a narrow pointer.
    fn fit(self, program: &Program) -> Self {
        match program.addresses {
            Some(_) if self.dialect == Dialect::Spir => Self { dialect: Dialect::Spir64, ..self }.fit(program),
            Some(_) => Self { assumes_distinct: false, ..self },
            None if self.dialect == Dialect::Spir => {
                Self { assumes_distinct: self.target == Target::Vulkan, by_address: false, ..self }
            }
            None => self,
        }
    }

    pub fn options(self) -> pointee::Options {
        let mut options = options_for(self.target);
        options.vulkan.without = fuzzing::features(self.lacking);
        options.vulkan.assume_distinct_buffers = self.assumes_distinct;
        options.vulkan.buffers_by_address = self.by_address;
        // Four frames with a few objects each.
        options.stack_bytes = Some(1 << 13);
        options
    }

    pub fn text(self, programs: &[Program]) -> Verdict<String> {
        let is_optimized = self.is_optimized && !programs.iter().any(|program| program.may_trap);
        Self { is_optimized, ..self }.prepare(Program::module(programs))
    }

    pub fn prepare(self, text: String) -> Verdict<String> {
        let text = self.dialect.respell(text);
        if !self.is_optimized {
            return Ok(text);
        }
        Ok(String::from_utf8_lossy(&llvm("opt", &["-O2", "-S"], text.as_bytes())?).into())
    }

    /// A fixture that takes this route and expects what the interpreter computes.
    pub fn fixture(self, program: &Program) -> Vec<u8> {
        let route = self.fit(program);
        program.fixture(&route.text(slice::from_ref(program)).unwrap_or_default(), &route.options())
    }
}

/// The bytes of a program of small to middling size.
pub fn choices(rng: &mut Rng) -> Vec<u8> {
    (0..rng.usize(200..1200)).map(|_| rng.u8(..)).collect()
}

pub fn run() -> Result {
    let mut campaign = Campaign::new("programs", 120)?;
    let mut unoptimized = 0;
    while let Some(mut rng) = campaign.next_round() {
        let choices = choices(&mut rng);
        for target in Target::ALL {
            let dialect = Dialect::ALL[rng.usize(..Dialect::ALL.len())];
            let mut route = Route { dialect, ..Route::new(target, rng.u8(..4) == 0, &mut rng) };
            let mut verdict = check(&choices, route);
            // A program that crashes `opt` is checked as it is written.
            if verdict.as_ref().is_err_and(|finding| finding.detail.starts_with("opt: ")) {
                route.is_optimized = false;
                unoptimized += 1;
                verdict = check(&choices, route);
            }
            match verdict {
                Ok(is_compared) => campaign.done += u64::from(is_compared),
                Err(finding) => {
                    let smaller = || finding.shrink(&choices, |choices| check(choices, route));
                    campaign.record(&finding, "ll", || route.fixture(&Program::new("k", &smaller())))?;
                    campaign.done += 1;
                }
            }
        }
    }
    if unoptimized > 1 + campaign.done / 100 {
        return Err(format!("`opt -O2` fails on {unoptimized} programs").into());
    }
    campaign.finish(&format!("translations compared with their programs; `opt -O2` fails on {unoptimized}"))
}

/// The interpreter believes the text reader, so LLVM's own reading of the text must give the same module.
fn check(choices: &[u8], route: Route) -> Verdict<bool> {
    let program = Program::new("k", choices);
    let route = route.fit(&program);
    let text = route.text(slice::from_ref(&program))?;
    let options = route.options();
    let (module, is_compared) = program.check(&text, &options)?;
    if fuzzing::translate_valid(&llvm("llvm-as", &["-o", "-"], text.as_bytes())?, &options)? != module {
        return Err(Finding::new("text and bitcode give different modules"));
    }
    Ok(is_compared)
}
