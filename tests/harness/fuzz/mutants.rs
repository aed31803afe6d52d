//! Damaged and rearranged fixtures, which must end in a valid module or in a diagnostic.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use fastrand::Rng;
use pointee::fuzzing::{self, Program};
use regex::Regex;

use super::{Campaign, Verdict, guarded, llvm, options_for, programs, shrink, validate};
use crate::Result;
use crate::tools::{self, Target};

/// Each round takes one seed input, and this many mutants of each of its forms.
const MUTANTS: u32 = 40;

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
    let mut campaign = Campaign::new("mutants", 40)?;
    let is_seed =
        |path: &PathBuf| path.extension().is_some_and(|it| ["ll", "cl", "dxil"].iter().any(|known| it == *known));
    let files = walkdir::WalkDir::new("tests").sort_by_file_name().into_iter().flatten();
    let fixtures: Vec<PathBuf> = files.map(|entry| entry.into_path()).filter(is_seed).collect();
    let words = Regex::new(r#"[-%@!#$.\w]+"#)?;
    let (mut tried, mut validated) = ([0; 2], HashSet::new());
    while let Some(seed) = campaign.next_seed() {
        let mut rng = Rng::with_seed(seed);
        for (extension, original) in forms(&fixtures, &mut rng) {
            for _ in 0..MUTANTS {
                let is_text = extension == "ll";
                let mutant =
                    if is_text { mutate_text(&original, &words, &mut rng) } else { mutate_bytes(&original, &mut rng) };
                let target = if extension == "dxil" { Target::Vulkan } else { Target::ALL[rng.usize(..2)] };
                tried[usize::from(is_text)] += 1;
                let Err(finding) = check(&mutant, target, &mut validated) else { continue };
                campaign.record(&finding, || {
                    let fails = |lines: &[&[u8]]| {
                        check(&lines.concat(), target, &mut HashSet::new())
                            .is_err_and(|other| other.kind == finding.kind)
                    };
                    if !is_text {
                        return (extension, mutant.clone());
                    }
                    let lines = shrink(mutant.split_inclusive(|&byte| byte == b'\n').collect(), fails);
                    (extension, [format!("; targets: {}\n", target.name()).into_bytes(), lines.concat()].concat())
                })?;
            }
        }
    }
    campaign.finish(format!(
        "{} binary and {} text mutants, {} different modules validated",
        tried[0],
        tried[1],
        validated.len()
    ))
}

fn check(input: &[u8], target: Target, validated: &mut HashSet<u64>) -> Verdict {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    let input = input.to_vec();
    match guarded(move || fuzzing::translate(&input, &options_for(target)))? {
        Ok(module) if validated.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(&module)) => {
            validate(&module, target)
        }
        _ => Ok(()),
    }
}

/// A fixture or a generated program, as text and as bitcode, or as a DXIL container. A fixture that
/// is meant not to compile has fewer forms.
fn forms(fixtures: &[PathBuf], rng: &mut Rng) -> Vec<(&'static str, Vec<u8>)> {
    let path = &fixtures[rng.usize(..fixtures.len())];
    let text = match path.extension().and_then(|extension| extension.to_str()) {
        _ if rng.u8(..8) == 0 => Some(Program::module(&[Program::new("k", &programs::choices(rng))]).into_bytes()),
        Some("dxil") => return fs::read(path).into_iter().map(|bytes| ("dxil", bytes)).collect(),
        Some("cl") => compile(path, rng).ok(),
        _ => fs::read(path).ok(),
    };
    let bitcode = text.as_ref().and_then(|text| llvm("llvm-as", &["-o", "-"], text).ok());
    text.map(|text| ("ll", text)).into_iter().chain(bitcode.map(|bitcode| ("bc", bitcode))).collect()
}

fn compile(source: &Path, rng: &mut Rng) -> Result<Vec<u8>> {
    let (clang, level) = (["14", tools::CLANG][rng.usize(..2)], ["-O0", "-O2", "-g"][rng.usize(..3)]);
    let output = tempfile::NamedTempFile::new()?;
    // Without the checkout's path in the debug information, a seed gives the same mutants everywhere.
    tools::compile(source, clang, &["-S", "-cl-std=CL2.0", "-fdebug-compilation-dir=.", level], output.path())?;
    Ok(fs::read(output)?)
}

fn mutate_bytes(original: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for _ in 0..rng.u8(1..3) {
        let at = rng.usize(..bytes.len());
        match rng.u8(..12) {
            0 => bytes.truncate(at + 1),
            1..4 => bytes[at] = rng.u8(..),
            _ => bytes[at] ^= 1 << rng.u8(..8),
        }
    }
    bytes
}

/// Keeps close to valid IR, so that mutants get past the reader.
fn mutate_text(original: &[u8], words: &Regex, rng: &mut Rng) -> Vec<u8> {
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
