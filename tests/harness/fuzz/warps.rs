//! Generated CUDA and HIP kernels whose warps meet under divergent branches, on lavapipe, beside a model of a warp.

use std::fs;

use fastrand::Rng;
use pointee::fuzzing::{self, Finding, Verdict};

use super::{Campaign, blame, drivers, options_for, scratch_file};
use crate::Result;
use crate::driver::{self, Argument, Launch};
use crate::tools::{self, Target};

const WIDTH: usize = 32;
const THREADS: usize = 2 * WIDTH;
/// Drivers and compilers start slowly, so a module has this many.
const KERNELS: usize = 4;

/// HIP's operations are among the lanes that happen to be active, which CUDA's `mask` names.
const CUDA: &str = "#include \"cuda.h\"
#define BALLOT(vote) __ballot_sync(mask, vote)
#define READ(lane) __shfl_sync(mask, v, lane)
";
const HIP: &str = "#include \"hip.h\"
#define BALLOT(vote) __builtin_amdgcn_ballot_w32(vote)
#define READ(lane) __builtin_amdgcn_ds_bpermute(4 * (lane), v)
";

/// Each changes a thread's number `v`.
enum Statement {
    Mix(u32),
    Ballot(Test),
    /// Adds the number of the last active lane.
    ReadLast,
    If(Test, Vec<Statement>, Vec<Statement>),
    /// Runs while the test holds, three times at most.
    While(Test, Vec<Statement>),
    /// These two stand only at the top.
    Return(Test),
    Exchange,
}

/// Whether two bits are not both zero: of the thread's index, or else of its number.
#[derive(Clone, Copy)]
struct Test {
    is_of_index: bool,
    shift: u32,
}

impl Test {
    fn new(rng: &mut Rng) -> Self {
        Self { is_of_index: rng.bool(), shift: rng.u32(..6) }
    }

    fn spell(self) -> String {
        format!("({} >> {} & 3) != 0", if self.is_of_index { "t" } else { "v" }, self.shift)
    }

    /// Those of the `active` threads for which it holds.
    fn among(self, active: u64, numbers: &[u32]) -> u64 {
        let holds = |&t: &usize| (if self.is_of_index { t as u32 } else { numbers[t] }) >> self.shift & 3 != 0;
        threads(active).filter(holds).map(|t| 1 << t).sum()
    }
}

fn threads(active: u64) -> impl Iterator<Item = usize> {
    (0..THREADS).filter(move |t| active >> t & 1 == 1)
}

/// The part of a set of threads that is in the warp of `t`.
fn in_warp(set: u64, t: usize) -> u32 {
    (set >> (t / WIDTH * WIDTH)) as u32
}

fn generate(rng: &mut Rng, depth: u32) -> Vec<Statement> {
    let statement = |rng: &mut Rng| match rng.u8(..if depth == 0 { 8 } else { 6 }) {
        0 if depth < 2 => Statement::While(Test::new(rng), generate(rng, depth + 1)),
        1 | 2 if depth < 3 => Statement::If(Test::new(rng), generate(rng, depth + 1), generate(rng, depth + 1)),
        0..=2 => Statement::Mix(rng.u32(..)),
        3 => Statement::Ballot(Test::new(rng)),
        4 | 5 => Statement::ReadLast,
        6 => Statement::Return(Test::new(rng)),
        _ => Statement::Exchange,
    };
    (0..rng.u8(if depth == 0 { 2..5 } else { 0..3 })).map(|_| statement(rng)).collect()
}

fn spell(statements: &[Statement]) -> String {
    let one = |statement: &Statement| match statement {
        Statement::Mix(number) => format!("v = v * 5 + {number}u + t;\n"),
        Statement::Ballot(test) => format!("v = v * 3 + BALLOT({});\n", test.spell()),
        Statement::ReadLast => "v = v * 7 + READ(31 - __builtin_clz(BALLOT(true)));\n".into(),
        Statement::If(test, then, otherwise) => format!(
            "{{ bool holds = {}; unsigned taken = BALLOT(holds), others = mask & ~taken;
if (holds) {{ unsigned mask = taken;\n{}}} else {{ unsigned mask = others;\n{}}} }}\n",
            test.spell(),
            spell(then),
            spell(otherwise)
        ),
        Statement::While(test, body) => format!(
            "{{ unsigned outer = mask; {{ unsigned mask = outer; for (int turn = 0; turn < 3; turn++) {{
bool holds = {}; mask = BALLOT(holds); if (!holds) break;\n{}}} }} }}\n",
            test.spell(),
            spell(body)
        ),
        Statement::Return(test) => format!("mask = BALLOT({0}); if (!({0})) {{ out[t] = v; return; }}\n", test.spell()),
        Statement::Exchange => "mail[t] = v; __syncthreads(); v += mail[63 - t]; __syncthreads();\n".into(),
    };
    statements.iter().map(one).collect()
}

struct Model {
    numbers: Vec<u32>,
    mail: Vec<u32>,
}

impl Model {
    fn change(&mut self, active: u64, factor: u32, addend: impl Fn(&Self, usize) -> u32) {
        let changed = threads(active).map(|t| (t, self.numbers[t].wrapping_mul(factor).wrapping_add(addend(self, t))));
        Vec::from_iter(changed).into_iter().for_each(|(t, number)| self.numbers[t] = number);
    }

    fn run(&mut self, statements: &[Statement], mut active: u64) {
        for statement in statements {
            match statement {
                Statement::Mix(number) => self.change(active, 5, |_, t| number.wrapping_add(t as u32)),
                Statement::Ballot(test) => self.change(active, 3, |it, t| in_warp(test.among(active, &it.numbers), t)),
                Statement::ReadLast => {
                    self.change(active, 7, |it, t| it.numbers[t / WIDTH * WIDTH + in_warp(active, t).ilog2() as usize])
                }
                Statement::If(test, then, otherwise) => {
                    let taken = test.among(active, &self.numbers);
                    self.run(then, taken);
                    self.run(otherwise, active & !taken);
                }
                Statement::While(test, body) => {
                    let mut looping = active;
                    for _ in 0..3 {
                        looping = test.among(looping, &self.numbers);
                        self.run(body, looping);
                    }
                }
                Statement::Return(test) => active = test.among(active, &self.numbers),
                Statement::Exchange => {
                    threads(active).for_each(|t| self.mail[t] = self.numbers[t]);
                    self.change(active, 1, |it, t| it.mail[THREADS - 1 - t]);
                }
            }
        }
    }
}

pub fn run() -> Result {
    let mut campaign = Campaign::new("warps", 2 * KERNELS as u64)?;
    while let Some(mut rng) = campaign.next_round() {
        let (extension, mut source) =
            if campaign.seed.is_multiple_of(2) { ("cu", CUDA.to_owned()) } else { ("hip", HIP.to_owned()) };
        let start = Vec::from_iter((0..THREADS).map(|_| rng.u32(..)));
        let mut expected = Vec::new();
        for number in 0..KERNELS {
            let statements = generate(&mut rng, 0);
            source += &format!(
                "extern \"C\" __global__ void k{number}(unsigned *out) {{
__shared__ unsigned mail[64]; unsigned t = threadIdx.x, v = out[t], mask = ~0u; mail[t] = 0;\n{}out[t] = v;\n}}\n",
                spell(&statements)
            );
            let mut model = Model { numbers: start.clone(), mail: vec![0; THREADS] };
            model.run(&statements, u64::MAX);
            expected.push(model.numbers);
        }
        let level = ["-O0", "-O2"][rng.usize(..2)];
        if let Err(finding) = check(&source, extension, level, &start, &expected) {
            campaign.record(&finding, extension, || format!("// build_options: {level}\n{source}").into())?;
        }
        campaign.done += KERNELS as u64;
    }
    campaign.finish("kernels with warps on lavapipe")
}

fn check(source: &str, extension: &str, level: &str, start: &[u32], expected: &[Vec<u32>]) -> Verdict {
    let compile = || -> Result<Vec<u8>> {
        let scratch = tempfile::tempdir()?;
        let [input, output] = [extension, "bc"].map(|extension| scratch.path().join("k").with_extension(extension));
        fs::write(&input, source)?;
        tools::compile(&input, tools::CLANG, &[level], &output)?;
        Ok(fs::read(output)?)
    };
    let bitcode = compile().map_err(|failure| blame("clang", failure))?;
    fuzzing::translate_valid(&bitcode, &options_for(Target::OpenCl))?;
    let module = scratch_file(&fuzzing::translate_valid(&bitcode, &options_for(Target::Vulkan))?)?;

    let bytes = |numbers: &[u32]| Vec::from_iter(numbers.iter().flat_map(|number| number.to_le_bytes()));
    let launches = Vec::from_iter((0..KERNELS).map(|number| Launch {
        kernel: format!("k{number}"),
        global_size: vec![THREADS as u32],
        local_size: vec![THREADS as u32],
        arguments: [(0, Argument::buffer(bytes(start)))].into(),
        ..Launch::default()
    }));
    let ran = driver::run_with(Target::Vulkan, module.path(), &launches, &[], drivers::PATIENCE);
    let memory = ran.map_err(|failure| blame("lavapipe", failure))?.memory;
    match memory.iter().zip(expected).position(|(memory, expected)| memory[&0] != bytes(expected)) {
        Some(number) => {
            Err(Finding::new(format!("a .{extension} kernel at {level} differs from the model\nit is k{number}")))
        }
        None => Ok(()),
    }
}
