//! The way through: read, lower, solve, rewrite, emit.

use bumpalo::Bump;

use crate::diagnostic::{Fault, Result};
use crate::profile::Profile;
use crate::{Options, Target, ir, lower, read};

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
    Ok(Output { target: profile.target, words: Vec::new(), warnings: Vec::new() })
}

pub fn checkpoint(module: &ir::Module<'_>) -> Result<()> {
    if cfg!(debug_assertions) && std::env::var_os("POINTEE_DUMP").is_some() {
        eprintln!("; ---\n{}", ir::print::module(module));
    }
    ir::verify::between_stages(module)
}
