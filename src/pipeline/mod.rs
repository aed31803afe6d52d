//! The way through: read, lower, solve, rewrite, emit.

pub mod further_errors;
pub mod passes;

use bumpalo::Bump;

use crate::backend::vulkan::abi::reflection::Reflection;
use crate::backend::vulkan::pointers::Legalized;
use crate::backend::vulkan::{pointers, structurize};
use crate::config::profile::Profile;
use crate::config::timing::{Stopwatch, Timing};
use crate::datalog::tables::Tables;
use crate::diagnostic::{Code, Fault, Result};
use crate::infer::solve::Goal;
use crate::infer::{rewrite, solve};
use crate::{Options, Target, emit, ir, read};

/// The bytes that an arena starts with, which is all that a small module needs.
const FIRST_CHUNK: usize = 24 << 10;

pub struct Output {
    pub target: Target,
    pub words: Vec<u32>,
    pub reflection: Option<Reflection>,
    pub warnings: Vec<Fault>,
    pub timings: Vec<Timing>,
}

pub fn run(input: &[u8], options: &Options) -> Result<Output> {
    let (arena, stopwatch) = (Bump::with_capacity(FIRST_CHUNK), Stopwatch::start(options.timings));
    let module = read(input, &arena, options)?;
    stopwatch.lap("read", &module);
    translate(module, options, stopwatch)
}

/// Diagnostics read the input again in this same way, so that their places hold.
pub fn read<'a>(input: &'a [u8], arena: &'a Bump, options: &Options) -> Result<ir::Module<'a>> {
    // A linked file may call any of the input's functions.
    let is_root =
        |module: &ir::Module<'_>, address| crate::transform::reachability::may_be_root(module, address, options.target);
    let extent = if options.link.is_empty() { read::Extent::Reached(&is_root) } else { read::Extent::Whole };
    let mut module = read::read_extent(input, arena, &options.limits, extent)?;
    crate::transform::link::files(&mut module, options)?;
    Ok(module)
}

/// All that follows reading.
pub fn translate(module: ir::Module<'_>, options: &Options, stopwatch: Stopwatch) -> Result<Output> {
    ir::verify::input(&module)?;
    stopwatch.lap("verify", &module);
    let profile = Profile { stopwatch, ..Profile::new(&module, options)? };
    finish(module, profile)
}

/// Translates a verified module only for the rows that its rules leave in `tables`.
pub fn observe(module: ir::Module<'_>, options: &Options, tables: &Tables) -> Result<()> {
    let profile = Profile { tables: Some(tables), ..Profile::new(&module, options)? };
    finish(module, profile).map(drop)
}

fn finish(mut module: ir::Module<'_>, profile: Profile<'_>) -> Result<Output> {
    passes::run(if profile.is_vulkan() { passes::VULKAN } else { passes::OPENCL }, &mut module, &profile)?;
    let fresh = Bump::new();
    if profile.is_vulkan() { for_vulkan(module, profile, &fresh) } else { for_opencl(module, profile, &fresh) }
}

fn for_opencl<'a: 'b, 'b>(mut module: ir::Module<'a>, profile: Profile<'_>, arena: &'b Bump) -> Result<Output> {
    pointers::for_opencl(&mut module, &profile, None)?;
    let (module, warnings) = recover_types(module, &profile, arena)?;
    profile.stopwatch.lap("rewrite", &module);
    ir::verify::between_stages(&module)?;
    let words = emit::spirv(&module, &profile)?.words;
    profile.stopwatch.lap("emit", &module);
    Ok(Output { target: profile.target, words, reflection: None, warnings, timings: profile.stopwatch.finish() })
}

fn for_vulkan<'a: 'b, 'b>(module: ir::Module<'a>, profile: Profile<'_>, arena: &'b Bump) -> Result<Output> {
    let Legalized { mut module, interface, warnings } = pointers::for_vulkan(module, &profile, None, arena)?;
    profile.stopwatch.lap("rewrite", &module);
    ir::verify::between_stages(&module)?;
    crate::legalize::representation::narrow_to_device(&mut module, &profile)?;
    structurize::structure(&mut module, &profile)?;
    profile.stopwatch.lap("structure", &module);
    ir::verify::between_stages(&module)?;
    let binary = emit::spirv(&module, &profile)?;
    let reflection = Some(interface.reflect(&module, &binary));
    profile.stopwatch.lap("emit", &module);
    Ok(Output {
        target: profile.target,
        words: binary.words,
        reflection,
        warnings,
        timings: profile.stopwatch.finish(),
    })
}

fn recover_types<'a: 'b, 'b>(
    mut module: ir::Module<'a>,
    profile: &Profile<'_>,
    arena: &'b Bump,
) -> Result<(ir::Module<'b>, Vec<Fault>)> {
    let solution = match profile.tables {
        None => solve::solve::<()>(&mut module, Goal::Device, profile.options, None)?.0,
        tables => solve::solve::<&str>(&mut module, Goal::Device, profile.options, tables)?.0,
    };
    profile.stopwatch.describe_rules(|| solution.rule_costs.clone().unwrap_or_default());
    profile.stopwatch.lap("solve", &module);
    let warning = solution.is_cut_short.then(|| {
        Fault::new(Code::Limit, "type recovery ran out of its budget, so there may be more casts than are needed")
            .help("the module is correct; `--hints` can settle the pointers that are used at many types")
    });
    Ok((rewrite::rewrite(module, &solution, arena)?, Vec::from_iter(warning)))
}
