//! The way through: read, lower, solve, rewrite, emit.

use bumpalo::Bump;

use crate::diagnostic::{Fault, Result};
use crate::profile::Profile;
use crate::timing::{Stopwatch, Timing};
use crate::{Options, Target, emit, facts, ir, lower, read, rewrite, solve};

pub struct Output {
    pub target: Target,
    pub words: Vec<u32>,
    pub warnings: Vec<Fault>,
    pub timings: Vec<Timing>,
}

pub fn run(input: &[u8], options: &Options) -> Result<Output> {
    let (arena, stopwatch) = (Bump::new(), Stopwatch::start(options.timings));
    let module = read(input, &arena, options)?;
    stopwatch.lap("read", &module);
    translate(module, options, stopwatch)
}

/// Diagnostics read the input again in this same way, so that their places hold.
pub fn read<'a>(input: &'a [u8], arena: &'a Bump, options: &Options) -> Result<ir::Module<'a>> {
    // A linked file may call any of the input's functions, so none is left unread then.
    let mut module = read::read(input, arena, &options.limits)?;
    lower::link::files(&mut module, options)?;
    Ok(module)
}

/// All that follows reading.
pub fn translate(mut module: ir::Module<'_>, options: &Options, stopwatch: Stopwatch) -> Result<Output> {
    ir::verify::input(&module)?;
    stopwatch.lap("verify", &module);
    let profile = Profile { stopwatch, ..Profile::new(&module, options)? };
    lower::run(if profile.is_vulkan() { lower::VULKAN } else { lower::OPENCL }, &mut module, &profile)?;
    let typed_arena = Bump::new();
    let module = if profile.is_vulkan() { module } else { recover_types(module, &profile, &typed_arena)? };
    profile.stopwatch.lap("rewrite", &module);
    checkpoint(&module)?;
    let binary = emit::spirv(&module, &profile)?;
    profile.stopwatch.lap("emit", &module);
    Ok(Output {
        target: profile.target,
        words: binary.words,
        warnings: Vec::new(),
        timings: profile.stopwatch.finish(),
    })
}

fn recover_types<'a: 'b, 'b>(
    mut module: ir::Module<'a>,
    profile: &Profile<'_>,
    arena: &'b Bump,
) -> Result<ir::Module<'b>> {
    let declared = facts::declarations(&mut module);
    let spellable = facts::spellable_in_opencl(&module.types);
    let solution = solve::solve::<()>(&module, &spellable, &declared);
    profile.stopwatch.lap("solve", &module);
    rewrite::rewrite(module, &solution, &spellable, arena)
}

pub fn checkpoint(module: &ir::Module<'_>) -> Result<()> {
    if cfg!(debug_assertions) && std::env::var_os("POINTEE_DUMP").is_some() {
        eprintln!("; ---\n{}", ir::print::module(module));
    }
    ir::verify::between_stages(module)
}
