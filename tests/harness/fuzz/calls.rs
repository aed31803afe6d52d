//! Kernels of one call to a builtin or an intrinsic, whose name and types are mixed from those that fixtures declare.
//!
//! A changed word seldom leaves a call and its declaration in agreement, so `mutants` makes few of these.

use std::collections::BTreeSet;
use std::fs;

use fastrand::Rng;
use pointee::fuzzing;
use regex::Regex;
use rspirv::grammar::{INSTRUCTION_TABLE, OPENCL_STD_100_INSTRUCTION_TABLE};

use super::{Campaign, compile, inputs, options_for};
use crate::Result;
use crate::fixture::extension;
use crate::tools::Target;

/// Each round reads one more fixture, and makes this many kernels.
const CALLS: u64 = 1000;

const TYPE: &str = r"target\(.*?\)|\{.*?\}|<\d+ x \w+>|ptr addrspace\(\d+\)|\b(?:ptr|i\d+|half|float|double|void)\b";
/// Types that few declarations have.
const ODD_TYPES: [&str; 12] = [
    "token",
    "%opaque",
    "{}",
    "[2 x i32]",
    "i1",
    "i7",
    "i128",
    "bfloat",
    "<1 x i32>",
    "<5 x float>",
    "<2 x ptr>",
    "<4 x i1>",
];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Declaration {
    name: String,
    /// The parameters as a mangled symbol spells them, if it is one.
    mangling: Option<String>,
    /// The result, and then the parameters.
    types: Vec<String>,
}

pub fn run() -> Result {
    let mut campaign = Campaign::new("calls", 10_000)?;
    let inputs = inputs(&["ll", "cl", "cu", "hip"]);
    let types = Regex::new(TYPE)?;
    let declaration = Regex::new(r"(?m)^declare (.*)@(?:_Z(\d+))?([\w.]+)\((.*)")?;
    let core = INSTRUCTION_TABLE.iter().map(|class| format!("__spirv_{}", class.opname));
    let extended = OPENCL_STD_100_INSTRUCTION_TABLE.iter().map(|class| format!("__spirv_ocl_{}", class.opname));
    let instructions = Vec::from_iter(core.chain(extended));
    let mut known = BTreeSet::new();
    while let Some(mut rng) = campaign.next_round() {
        let path = &inputs[rng.usize(..inputs.len())];
        let text =
            if extension(path) != "ll" { compile(path, "-S", &mut rng).unwrap_or_default() } else { fs::read(path)? };
        for found in declaration.captures_iter(&String::from_utf8_lossy(&text)) {
            let split = found.get(2).and_then(|length| found[3].split_at_checked(length.as_str().parse().ok()?));
            let (name, mangling) = split.map_or((&found[3], None), |(name, rest)| (name, Some(rest.into())));
            let types =
                Vec::from_iter([1, 4].iter().flat_map(|&at| types.find_iter(&found[at])).map(|it| it.as_str().into()));
            known.extend((!types.is_empty()).then(|| Declaration { name: name.into(), mangling, types }));
        }
        let known = Vec::from_iter(&known);
        for _ in 0..if known.is_empty() { 0 } else { CALLS } {
            let text = kernel(&mix(&known, &instructions, &mut rng), &mut rng).into_bytes();
            let options = options_for(Target::ALL[rng.usize(..2)]);
            match fuzzing::translate(&text, &options) {
                Ok(outcome) => campaign.note(outcome.err()),
                Err(finding) => campaign.record(&finding, "ll", || fuzzing::text_fixture(&finding, &text, &options))?,
            }
            campaign.done += 1;
        }
    }
    campaign.finish_mutations("calls", 50)
}

/// One of the declarations, with parts of others.
fn mix(known: &[&Declaration], instructions: &[String], rng: &mut Rng) -> Declaration {
    let mut mixed = known[rng.usize(..known.len())].clone();
    for _ in 0..rng.u8(..3) {
        let other = known[rng.usize(..known.len())];
        let at = rng.usize(..mixed.types.len());
        let usual = &other.types[rng.usize(..other.types.len())];
        let old = mixed.types[at].clone();
        let new = rng.choice(ODD_TYPES).filter(|_| rng.u8(..4) == 0).unwrap_or(usual);
        let instruction = &instructions[rng.usize(..instructions.len())];
        match rng.u8(..10) {
            0 => mixed.name.clone_from(&other.name),
            1 => mixed.name.clone_from(instruction),
            2 => mixed.mangling.clone_from(&other.mangling),
            3 => mixed.types.insert(at + 1, new.into()),
            4 => mixed.types[at] = new.into(),
            // Most instructions repeat one type, between scopes and literals.
            5 | 6 => {
                let palette = [&old, &old, new, "i32"];
                mixed.name.clone_from(instruction);
                mixed.types = (0..rng.u8(1..6)).map(|_| palette[rng.usize(..palette.len())].into()).collect();
            }
            _ => mixed.types.iter_mut().filter(|ty| **ty == old).for_each(|ty| *ty = new.into()),
        }
    }
    mixed
}

/// Each argument is a constant or a parameter of the kernel, and the result is kept.
fn kernel(Declaration { name, mangling, types }: &Declaration, rng: &mut Rng) -> String {
    let symbol = mangling.as_ref().map_or(name.clone(), |mangling| format!("_Z{}{name}{mangling}", name.len()));
    let mut params = vec!["ptr addrspace(1) %out".to_owned()];
    let mut args = Vec::new();
    for (position, ty) in types[1..].iter().enumerate() {
        args.push(match rng.u8(..8) {
            0..4 if ty.starts_with('i') => format!("{ty} {}", [0, 1, 2, 3, 4, 16, 272, -1][rng.usize(..8)]),
            0 => format!("{ty} zeroinitializer"),
            _ => {
                params.push(format!("{ty} %p{position}"));
                format!("{ty} %p{position}")
            }
        });
    }
    let result = &types[0];
    let params = params.join(", ");
    let args = args.join(", ");
    let call = format!("call {result} @{symbol}({args})");
    let body = if result == "void" { call } else { format!("%r = {call}\nstore {result} %r, ptr addrspace(1) %out") };
    let declaration = format!("declare {result} @{symbol}({})", types[1..].join(", "));
    let triple = match name {
        _ if name.contains("nvvm") || name.starts_with("__nv_") => "nvptx64-nvidia-cuda",
        _ if name.contains("amdgcn") || name.starts_with("__oc") => "amdgcn-amd-amdhsa",
        _ => "spir64",
    };
    format!(
        "target triple = \"{triple}\"\n%opaque = type opaque\n{declaration}\ndefine spir_kernel void @k({params}) {{\n{body}\nret void\n}}\n"
    )
}
