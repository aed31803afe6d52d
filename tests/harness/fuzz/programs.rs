//! Generated programs, which must translate, validate, and compute the same after every stage.

use fastrand::Rng;
use pointee::Feature;
use pointee::fuzzing::{self, Buffers, Finding, Program};

use super::{Campaign, Verdict, guarded, llvm, options_for, shrink, validate};
use crate::Result;
use crate::tools::Target;

const FEATURES: [(Feature, &str); 5] = [
    (Feature::Int8, "int8"),
    (Feature::Int16, "int16"),
    (Feature::Int64, "int64"),
    (Feature::Storage8, "storage8"),
    (Feature::Storage16, "storage16"),
];

/// One way to take a program to SPIR-V.
#[derive(Clone, Copy)]
pub struct Route {
    pub target: Target,
    /// Whether `opt -O2` runs first.
    pub is_optimized: bool,
    /// A bit for each of [`FEATURES`] that a Vulkan device lacks.
    pub lacking: u8,
    /// Whether pointers have 32 bits.
    pub is_narrow: bool,
    /// Whether the optimiser leaves no direct calls.
    pub inlines_all: bool,
}

impl Route {
    pub fn new(target: Target, is_optimized: bool, rng: &mut Rng) -> Self {
        let lacking = if target == Target::Vulkan && rng.u8(..3) == 0 { rng.u8(..) } else { 0 };
        Self { target, is_optimized, lacking, is_narrow: false, inlines_all: false }
    }

    fn features(self) -> impl Iterator<Item = (Feature, &'static str)> {
        (0..).zip(FEATURES).filter(move |(bit, _)| self.lacking >> bit & 1 == 1).map(|(_, feature)| feature)
    }

    pub fn options(self) -> pointee::Options {
        let mut options = options_for(self.target);
        options.vulkan.without.extend(self.features().map(|feature| feature.0));
        options
    }

    pub fn text(self, programs: &[Program]) -> Verdict<String> {
        let mut text = Program::module(programs);
        if self.is_narrow {
            text = text.replacen("\"e-", "\"e-p:32:32-", 1).replacen("spir64", "spir", 1);
        }
        if !self.is_optimized {
            return Ok(text);
        }
        if self.inlines_all {
            text = text.replace(" noinline {", " {").replace(" {\nentry:", " alwaysinline {\nentry:");
        }
        Ok(String::from_utf8_lossy(&llvm("opt", &["-O2", "-S"], text.as_bytes())?).into())
    }

    pub fn translate(self, input: &[u8]) -> Verdict<Vec<u8>> {
        let input = input.to_vec();
        let outcome = guarded(move || fuzzing::translate(&input, &self.options()))?;
        outcome.map_err(|refusal| Finding::new(format!("a valid program is refused: {refusal}")))
    }

    /// A fixture that takes this route and expects what the interpreter computes.
    pub fn fixture(self, program: &Program) -> (&'static str, Vec<u8>) {
        let mut lines = vec![format!("targets: {}", self.target.name())];
        lines.extend(self.features().map(|feature| format!("flags: --without {}", feature.1)));
        lines.extend(["/*!", "[test]"].map(String::from));
        lines.push(format!("kernel_name: {}", program.name));
        lines.extend(["global_size", "local_size"].map(|key| format!("{key}: {}", program.threads)));
        let expected = program.interpret().ok().flatten();
        for (key, buffers) in [("arg_in", Some(&program.buffers)), ("arg_out", expected.as_ref())] {
            for (position, bytes) in buffers.into_iter().flatten().enumerate() {
                let words: Vec<String> =
                    bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word).to_string()).collect();
                lines.push(format!("{key}: {position} buffer uint[{}] {}", words.len(), words.join(" ")));
            }
        }
        let header: String = lines.iter().map(|line| format!("; {line}\n")).collect();
        (
            "ll",
            format!("{header}; !*/\n\n{}", self.text(std::slice::from_ref(program)).unwrap_or_default()).into_bytes(),
        )
    }
}

/// The bytes of a program of small to middling size.
pub fn choices(rng: &mut Rng) -> Vec<u8> {
    (0..rng.usize(200..1200)).map(|_| rng.u8(..)).collect()
}

pub fn run() -> Result {
    let mut campaign = Campaign::new("programs", 100)?;
    let mut compared = 0;
    while let Some(seed) = campaign.next_seed() {
        let mut rng = Rng::with_seed(seed);
        let choices = choices(&mut rng);
        for target in Target::ALL {
            let (is_narrow, with_bitcode) = (rng.u8(..4) == 0, rng.u8(..8) == 0);
            let route = Route { is_narrow, ..Route::new(target, rng.u8(..4) == 0, &mut rng) };
            match check(&choices, route, with_bitcode) {
                Ok(outcome) => compared += u32::from(outcome.is_some()),
                Err(finding) => campaign.record(&finding, || {
                    let fails = |choices: &[u8]| {
                        check(choices, route, with_bitcode).is_err_and(|other| other.kind == finding.kind)
                    };
                    route.fixture(&Program::new("k", &shrink(choices.clone(), fails)))
                })?,
            }
        }
    }
    campaign.finish(format!("{compared} translations compared with their programs"))
}

fn check(choices: &[u8], route: Route, with_bitcode: bool) -> Verdict<Option<Buffers>> {
    let program = Program::new("k", choices);
    let text = route.text(std::slice::from_ref(&program))?;
    let input = text.clone();
    let outcome = guarded(move || fuzzing::compare_stages(&input, &program, &route.options()))?;
    let module = route.translate(text.as_bytes())?;
    validate(&module, route.target)?;
    if with_bitcode && route.translate(&llvm("llvm-as", &["-o", "-"], text.as_bytes())?)? != module {
        return Err(Finding::new("text and bitcode give different modules"));
    }
    Ok(outcome)
}
