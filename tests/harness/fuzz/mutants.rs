//! Fixtures and generated programs with words and lines changed, which must end in a valid module or in a diagnostic.

use std::fs;

use fastrand::Rng;
use pointee::Target;
use pointee::fuzzing::{self, Program};
use regex::Regex;

use super::{Campaign, compile, inputs, programs};
use crate::Result;
use crate::fixture::extension;

/// Each round makes this many mutants of one input.
const MUTANTS: u64 = 100;

pub const WORD: &str = r"[-%@!#$.\w]+";

/// Words that may stand for one another.
const KIN: [&str; 9] = [
    "i1 i8 i16 i32 i64 i7 i128 i65536 half float double bfloat fp128 ptr void {} token label",
    "0 1 2 3 4 5 7 8 11 16 64 -1 255 65536 2147483647 4294967296 -9223372036854775808",
    "add sub mul udiv srem shl ashr and xor fadd frem",
    "trunc zext sext bitcast ptrtoint inttoptr addrspacecast fptoui sitofp fpext",
    "null undef poison zeroinitializer true false",
    "global constant alias",
    "internal external private weak common",
    "spir_kernel spir_func",
    "inbounds volatile atomic nuw",
];

pub fn run() -> Result {
    let mut campaign = Campaign::new("mutants", 2000)?;
    let inputs = inputs(&["ll", "cl", "cu", "hip", "dxasm"]);
    let words = Regex::new(WORD)?;
    while let Some(mut rng) = campaign.next_round() {
        let path = &inputs[rng.usize(..inputs.len())];
        let original = match extension(path) {
            _ if rng.u8(..16) == 0 => Program::module(&[Program::new("k", &programs::choices(&mut rng))]).into_bytes(),
            "cl" | "cu" | "hip" => compile(path, "-S", &mut rng).unwrap_or_default(),
            _ => fs::read(path)?,
        };
        for _ in 0..MUTANTS {
            let mutant = mutate(&original, &words, &mut rng);
            let options = pointee::Options::new([Target::OpenCl, Target::Vulkan, Target::WebGpu][rng.usize(..3)]);
            match fuzzing::translate(&mutant, &options) {
                Ok(outcome) => campaign.note(outcome.err()),
                Err(finding) => {
                    campaign.record(&finding, "ll", || fuzzing::text_fixture(&finding, &mutant, &options))?
                }
            }
        }
        campaign.done += MUTANTS;
    }
    campaign.finish_mutations("mutants", 15)
}

/// Keeps close to valid IR, so that mutants get past the reader.
pub fn mutate(original: &[u8], words: &Regex, rng: &mut Rng) -> Vec<u8> {
    let text = String::from_utf8_lossy(original);
    let mut lines: Vec<String> =
        text.lines().filter(|line| !line.is_empty() && !line.starts_with(';')).map(String::from).collect();
    let all: Vec<&str> = words.find_iter(&text).map(|word| word.as_str()).collect();
    for _ in 0..rng.u8(1..3) {
        let [at, other] = [(); 2].map(|()| rng.usize(..lines.len().max(1)));
        let Some(line) = lines.get(at).cloned() else { break };
        let Some(word) = rng.choice(words.find_iter(&line).collect::<Vec<_>>()) else { continue };
        let family = KIN.iter().find(|family| family.split(' ').any(|kin| kin == word.as_str()));
        let candidates: Vec<&str> = match family {
            Some(family) => family.split(' ').collect(),
            None => {
                all.iter().copied().filter(|other| other[..1] == word.as_str()[..1]).chain(KIN[4].split(' ')).collect()
            }
        };
        let new = rng.choice(candidates).unwrap_or_default();
        match rng.u8(..10) {
            0 => drop(lines.remove(at)),
            1 => lines.swap(at, other),
            // The same change everywhere often leaves the types in agreement.
            2..5 if family.is_some() => lines.iter_mut().for_each(|line| {
                let replace =
                    |found: &regex::Captures| if &found[0] == word.as_str() { new } else { &found[0] }.to_owned();
                *line = words.replace_all(line, replace).into();
            }),
            _ => lines[at].replace_range(word.range(), new),
        }
    }
    lines.join("\n").into_bytes()
}
