//! Runs random control flow before and after structuring, and has `spirv-val` check the result.

use std::fmt::Write;
use std::process::Command;

use bumpalo::Bump;
use fastrand::Rng;
use rspirv::spirv::{self, ExecutionMode};

use super::structure;
use crate::config::options::{Options, Target};
use crate::config::profile::Profile;
use crate::config::target::VULKAN;
use crate::ir::{self, Edit, EntryPoint, Function, Merge, Module, Op, Type};
use crate::testing::interpret::{Datum, Machine, Poison};
use crate::transform::sroa;
use crate::{emit, read};

/// The successors of each block. The first is a later block, and only the last block must have none.
type Shape = Vec<Vec<usize>>;

/// Any graph, with edges that mostly stay near.
fn tangle(random: &mut Rng) -> Shape {
    let count = random.usize(2..24);
    let reach = random.usize(1..=count);
    let backwards = random.u8(..4);
    let successors = |from: usize| {
        let degree = if from + 1 == count { 0 } else { [0, 1, 1, 1, 2, 2, 2, 2, 2, 2, 3, 5][random.usize(..12)] };
        let target = |position| match position > 0 && from > 0 && random.u8(..6) < backwards {
            true => random.usize(from.saturating_sub(reach).max(1)..=from),
            false => random.usize(from + 1..count.min(from + 1 + reach)),
        };
        (0..degree).map(target).collect()
    };
    (0..count).map(successors).collect()
}

/// A function that mixes each block's number into variables, and chooses its way by them until it has
/// made `steps` steps. Block `n` has a barrier if `has_barrier(n)`.
fn function_text(name: usize, shape: &Shape, steps: usize, mut has_barrier: impl FnMut(usize) -> bool) -> String {
    let mut text = format!("define internal i32 @f{name}(i32 %seed) {{\n");
    for variable in ["v0", "v1", "v2", "steps"] {
        _ = writeln!(text, "%{variable} = alloca i32\nstore i32 %seed, ptr %{variable}");
    }
    text += "br label %b0\n";
    for (n, successors) in shape.iter().enumerate() {
        let read = n % 3;
        let written = n / 2 % 3;
        let degree = successors.len().max(1);
        _ = writeln!(
            text,
            "b{n}:\n%x{n} = load i32, ptr %v{read}\n%s{n} = load i32, ptr %steps\n%m{n} = mul i32 %s{n}, 65536
             %y{n} = xor i32 %x{n}, %m{n}\n%z{n} = mul i32 %y{n}, {}\nstore i32 %z{n}, ptr %v{written}
             %t{n} = add i32 %s{n}, 1\nstore i32 %t{n}, ptr %steps\n%h{n} = lshr i32 %z{n}, 20
             %r{n} = urem i32 %h{n}, {degree}\n%late{n} = icmp ugt i32 %t{n}, {steps}
             %way{n} = select i1 %late{n}, i32 0, i32 %r{n}",
            2_654_435_761_u32.wrapping_mul(2 * n as u32 + 1),
        );
        if has_barrier(n) {
            text += "call void @barrier()\n";
        }
        _ = match successors[..] {
            [] => writeln!(
                text,
                "%p{n} = load i32, ptr %v0\n%q{n} = load i32, ptr %v1\n%u{n} = load i32, ptr %v2\n%pq{n} = sub i32 %p{n}, %q{n}
                 %all{n} = xor i32 %pq{n}, %u{n}\n%end{n} = add i32 %all{n}, %t{n}\nret i32 %end{n}"
            ),
            [to] => writeln!(text, "br label %b{to}"),
            [a, b] if n % 2 == 0 => writeln!(text, "%c{n} = icmp eq i32 %way{n}, 0\nbr i1 %c{n}, label %b{a}, label %b{b}"),
            [a, b] => writeln!(text, "%c{n} = icmp ne i32 %way{n}, 0\nbr i1 %c{n}, label %b{b}, label %b{a}"),
            [default, ref cases @ ..] => {
                let cases: String = (1..).zip(cases).map(|(case, to)| format!("i32 {case}, label %b{to} ")).collect();
                writeln!(text, "switch i32 %way{n}, label %b{default} [{cases}]")
            }
        };
    }
    text + "}\n"
}

fn is_barrier(module: &Module<'_>, inst: ir::Value) -> bool {
    matches!(module.op(inst), Op::Spirv(spirv) if spirv.opcode == spirv::Op::ControlBarrier.into())
}

/// A module in SSA form with `functions`, and an entry point that calls them all.
fn module_of<'a>(arena: &'a Bump, functions: &[String], options: &Options) -> Module<'a> {
    let calls: String = (0..functions.len()).map(|name| format!("call i32 @f{name}(i32 0)\n")).collect();
    let text = format!("{}define void @main() {{\n{calls}ret void\n}}\ndeclare void @barrier()", functions.concat());
    let mut module = read::read(arena.alloc_str(&text).as_bytes(), arena, &options.limits).unwrap();
    let barrier = named(&module, "barrier");
    let lower_barrier = |builder: &mut ir::Builder<'_, 'a>, inst| {
        if !matches!(builder.op(inst), Op::Call(call) if call.callee == builder[barrier].address) {
            return Ok(Edit::Keep);
        }
        let operands =
            [spirv::Scope::Workgroup as u32, spirv::Scope::Workgroup as u32, 0].map(|word| builder.word(word));
        Ok(Edit::Replace(builder.spirv(Type::VOID, spirv::Op::ControlBarrier, &operands)))
    };
    module.edit_all(lower_barrier).unwrap();
    module[barrier].symbol.removed = true;
    let main = named(&module, "main");
    module[main].entry_point =
        Some(EntryPoint { modes: vec![(ExecutionMode::LocalSize, vec![1, 1, 1])], most_threads: None });
    module.definitions().into_iter().for_each(|function| ir::flow::tidy(&mut module, function));
    let profile = Profile::new(&VULKAN, options);
    sroa::locals(&mut module, &profile).unwrap();
    module
}

fn named(module: &Module<'_>, name: &str) -> Function {
    module.live_functions().into_iter().find(|&function| module[function].symbol.name == name).unwrap()
}

/// Structures `before`, and checks that each function computes the same with little more code.
fn structured<'a>(before: &Module<'a>, options: &Options) -> Module<'a> {
    let mut after = before.clone();
    structure(&mut after, &Profile::new(&VULKAN, options)).unwrap();
    ir::verify::input(&after).unwrap();
    let [mut old, mut new] = [before, &after].map(|module| Machine::new(module, Poison::Spreads).unwrap());
    for function in before.definitions().into_iter().filter(|&function| before[function].entry_point.is_none()) {
        let listing = || [before, &after].map(|module| ir::print::function(module, function)).concat();
        for seed in 0..4_u64 {
            let args = [Datum::from(seed)];
            assert_eq!(new.call(function, &args), Ok(old.call(function, &args).unwrap()), "{}", listing());
        }
        let barriers = |module: &Module<'_>| module.insts(function).filter(|&inst| is_barrier(module, inst)).count();
        assert_eq!(barriers(before), barriers(&after), "{}", listing());
        assert!(after.insts(function).count() <= 4 * before.insts(function).count(), "{}", listing());
    }
    after
}

fn validate(module: &Module<'_>, options: &Options) {
    let words = emit::spirv(module, &Profile::new(&VULKAN, options)).unwrap().words;
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>()).unwrap();
    let mut command = Command::new("spirv-val");
    let output =
        command.args(["--target-env", "vulkan1.3"]).arg(file.path()).output().expect("spirv-val must be on the path");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn random_flow_keeps_its_meaning_and_becomes_valid() {
    let arena = Bump::new();
    let options = Options::new(Target::Vulkan);
    let mut random = Rng::with_seed(4);
    let texts: Vec<_> =
        (0..300).map(|name| function_text(name, &tangle(&mut random), 40, |_| random.u8(..16) == 0)).collect();
    let mut before = module_of(&arena, &texts, &options);
    for data in before.blocks.values_mut() {
        data.hints.flatten = (random.u8(..8) == 0).then_some(false);
    }
    validate(&structured(&before, &options), &options);
}

#[test]
fn kill_ends_a_thread_wherever_it_stands() {
    let arena = Bump::new();
    let options = Options::new(Target::Vulkan);
    let mut random = Rng::with_seed(5);
    let texts: Vec<_> = (0..60).map(|name| function_text(name, &tangle(&mut random), 40, |_| false)).collect();
    let mut before = module_of(&arena, &texts, &options);
    for data in before.values.values_mut().filter(|data| matches!(data.op, Op::Return(Some(_)))).step_by(2) {
        data.op = Op::Kill;
    }
    let kills = |module: &Module<'_>| {
        module
            .definitions()
            .into_iter()
            .flat_map(|function| module.insts(function))
            .filter(|&inst| module.op(inst) == Op::Kill)
            .count()
    };
    assert!(kills(&before) > 10);
    assert_eq!(kills(&structured(&before, &options)), kills(&before));
}

#[test]
fn structured_flow_needs_no_selector() {
    let shapes: [&[&[usize]]; 6] = [
        // if (a) { if (b) x; else y; } z
        &[&[1, 4], &[2, 3], &[4], &[4], &[]],
        // while (a) { if (b) { x; break; } if (c) { if (d) continue; y; } z; step; }
        &[&[1], &[9, 2], &[3, 4], &[9], &[5, 7], &[8, 6], &[7], &[8], &[9, 1], &[]],
        // for (;;) { while (a) { if (b) return; } if (c) break; } x
        &[&[1], &[2], &[5, 3], &[4, 2], &[], &[6, 1], &[]],
        // switch (a) { case 1: x; case 2: y; default: z; break; case 3: w; }
        &[&[3, 1, 2, 4], &[2], &[3], &[5], &[5], &[]],
        // switch (a) { case 1: if (b) { if (c) break; x; } y; break; case 2: z; }
        &[&[6, 1, 5], &[2, 4], &[6, 3], &[4], &[6], &[6], &[]],
        // do { switch (a) { case 1: continue; case 2: x; } y; } while (b);
        &[&[1], &[3, 4, 2], &[3], &[4], &[5, 1], &[]],
    ];
    let arena = Bump::new();
    let options = Options::new(Target::Vulkan);
    let text = |(name, shape): (usize, &[&[usize]])| {
        function_text(name, &shape.iter().map(|to| to.to_vec()).collect(), 40, |_| false)
    };
    let before = module_of(&arena, &Vec::from_iter(shapes.into_iter().enumerate().map(text)), &options);
    let after = structured(&before, &options);
    for function in before.definitions() {
        let work = |module: &Module<'_>| {
            Vec::from_iter(
                module
                    .insts(function)
                    .filter(|&inst| !matches!(module.op(inst), Op::Phi(_) | Op::Jump(_) | Op::Unreachable)),
            )
            .len()
        };
        assert_eq!(work(&after), work(&before), "{}", ir::print::function(&after, function));
    }
    validate(&after, &options);
}

/// How deeply the constructs of a function nest, whose blocks are in structured order.
fn depth(module: &Module<'_>, function: Function) -> usize {
    let mut open = Vec::new();
    let depth = |&block: &ir::Block| {
        open.pop_if(|merge| *merge == block);
        open.extend(module[block].merge.map(|(Merge::Selection { merge } | Merge::Loop { merge, .. })| merge));
        open.len()
    };
    module[function].blocks.iter().map(depth).max().unwrap()
}

#[test]
fn long_chains_stay_within_the_limit_on_nesting() {
    const LINKS: usize = 1100;
    type Link = fn(usize) -> Vec<Vec<usize>>;
    let chains: [Link; 4] = [
        // Else-if.
        |at| vec![vec![at + 2, at + 1], vec![3 * LINKS], vec![at + 3]],
        // Exits to a common end, between joins.
        |at| vec![vec![at + 2, at + 1], vec![at + 2, 3 * LINKS], vec![at + 3]],
        // A switch in each default.
        |at| vec![vec![at + 3, at + 1, at + 2], vec![3 * LINKS], vec![3 * LINKS]],
        // Loops in a row, each with an exit to the end.
        |at| vec![vec![at + 1, 3 * LINKS], vec![at + 2, at.max(1)], vec![at + 3]],
    ];
    let arena = Bump::new();
    let options = Options::new(Target::Vulkan);
    let shape = |link: fn(usize) -> Shape| (0..LINKS).flat_map(|position| link(3 * position)).chain([vec![]]).collect();
    let texts: Vec<_> =
        chains.into_iter().enumerate().map(|(name, link)| function_text(name, &shape(link), 2, |_| false)).collect();
    let before = module_of(&arena, &texts, &options);
    let after = structured(&before, &options);
    assert!(after.definitions().into_iter().all(|function| depth(&after, function) < 600));
}
