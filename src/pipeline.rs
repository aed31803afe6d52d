//! The way through: read, lower, solve, rewrite, emit.

use bumpalo::Bump;

use crate::diagnostic::{Fault, Result};
use crate::profile::Profile;
use crate::{Options, Target, emit, facts, ir, lower, read, rewrite, solve};

pub struct Output {
    pub target: Target,
    pub words: Vec<u32>,
    pub warnings: Vec<Fault>,
}

pub fn run(input: &[u8], options: &Options) -> Result<Output> {
    let arena = Bump::new();
    let mut module = read::read(input, &arena, &options.limits)?;
    ir::verify::input(&module)?;
    let profile = Profile::new(&module, options)?;
    lower::run(if profile.is_vulkan() { lower::VULKAN } else { lower::OPENCL }, &mut module, &profile)?;
    let typed_arena = Bump::new();
    let module = if profile.is_vulkan() { module } else { recover_types(module, &typed_arena)? };
    checkpoint(&module)?;
    let binary = emit::spirv(&module, &profile)?;
    Ok(Output { target: profile.target, words: binary.words, warnings: Vec::new() })
}

fn recover_types<'a: 'b, 'b>(mut module: ir::Module<'a>, arena: &'b Bump) -> Result<ir::Module<'b>> {
    let declared = facts::declarations(&mut module);
    let spellable = facts::spellable_in_opencl(&module.types);
    let solution = solve::solve::<()>(&module, &spellable, &declared);
    rewrite::rewrite(module, &solution, &spellable, arena)
}

pub fn checkpoint(module: &ir::Module<'_>) -> Result<()> {
    if cfg!(debug_assertions) && std::env::var_os("POINTEE_DUMP").is_some() {
        eprintln!("; ---\n{}", ir::print::module(module));
    }
    ir::verify::between_stages(module)
}
