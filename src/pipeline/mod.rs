//! The way through: read, verify, and then the target's [`passes`].

mod device;
pub mod further_errors;
pub mod passes;
pub mod target;

use bumpalo::Bump;

use self::passes::{Emitted, Run};
use crate::config::options::{Options, Target};
use crate::config::profile::Profile;
use crate::config::question::Question;
use crate::config::target::LLVM_14;
use crate::config::timing::{Stopwatch, Timing};
use crate::datalog::tables::Tables;
use crate::diagnostic::{Fault, Result};
use crate::infer::solve::Goal;
use crate::ir::{Function, Module, Value, verify};
use crate::transform::{link, merge_functions, reachability};
use crate::{dialect, infer, read};

/// The bytes that an arena starts with, which is all that a small module needs.
const FIRST_CHUNK: usize = 24 << 10;

pub struct Output {
    pub target: Target,
    pub emitted: Emitted,
    pub timings: Vec<Timing>,
}

pub fn run(input: &[u8], options: &Options) -> Result<Output> {
    let arena = Bump::with_capacity(FIRST_CHUNK);
    let stopwatch = Stopwatch::start(options.timings);
    let module = read(input, &arena, options)?;
    stopwatch.lap("read", &module);
    translate(module, options, stopwatch)
}

/// Diagnostics read the input again in this same way, so that their places hold.
pub fn read<'a>(input: &'a [u8], arena: &'a Bump, options: &Options) -> Result<Module<'a>> {
    let demand = Demand(options);
    // A linked file may call any of the input's functions.
    let extent = match (options.link.is_empty(), options.rules.is_empty()) {
        (true, true) => read::Extent::Reached(&demand),
        (true, false) => read::Extent::Annotated(&demand),
        (false, _) => read::Extent::Whole,
    };
    let mut module = read::read_extent(input, arena, &options.limits, extent)?;
    link::files(&mut module, options)?;
    Ok(module)
}

/// What a translation with these options needs of its input.
struct Demand<'o>(&'o Options);

impl read::Demand for Demand<'_> {
    fn is_root(&self, module: &Module<'_>, address: Value) -> bool {
        let keeps_exports = self.0.target.is_none_or(|target| target::info(target, self.0).has_linkage);
        reachability::may_be_root(module, address, keeps_exports, dialect::may_start)
    }

    fn forward(&self, module: &mut Module<'_>, copy: Function, original: Function) -> bool {
        let Ok(target) = target::choose(module, self.0) else { return false };
        // Older front ends list their kernels in metadata.
        let listed =
            || module.source.metadata.0.iter().flat_map(|list| list.1.items()).map(|node| node.item(0).value());
        let may_start = [copy, original].into_iter().any(|function| {
            dialect::may_start(module, function) || listed().any(|first| first == Some(module[function].address))
        });
        let is_wanted = !may_start && merge_functions::is_wanted(target::info(target, self.0), self.0);
        is_wanted && merge_functions::forward_unread(module, copy, original)
    }
}

/// All that follows reading.
pub fn translate(mut module: Module<'_>, options: &Options, stopwatch: Stopwatch) -> Result<Output> {
    verify::input(&module)?;
    stopwatch.lap("verify", &module);
    let target = target::choose(&module, options)?;
    let profile = Profile { stopwatch, ..Profile::new(target::info(target, options), options) };
    let emitted = Run::new(&mut module, &profile).translate(target)?;
    Ok(Output { target, emitted, timings: profile.stopwatch.finish() })
}

/// Takes a verified module.
pub fn typed_llvm(module: &mut Module<'_>, options: &Options) -> Result<String> {
    Run::new(module, &Profile::new(&LLVM_14, options)).typed_llvm()
}

/// Takes a verified module.
pub fn c_header(module: &mut Module<'_>, options: &Options) -> Result<String> {
    Run::new(module, &Profile::new(&LLVM_14, options)).c_header()
}

/// Translates a verified module only for what its rules leave in `tables`, say to `question` and warn of. Without a
/// target, the types of the module as it is written are all that is asked for.
pub fn watch(
    module: &mut Module<'_>,
    options: &Options,
    tables: Option<&Tables<'_>>,
    question: Option<&Question>,
) -> Result<Vec<Fault>> {
    let profile = |target| Profile { tables, question, ..Profile::new(target, options) };
    if options.target.is_none() {
        let profile = profile(&LLVM_14);
        infer::choose_types(module, if tables.is_some() { Goal::Listed } else { Goal::AsWritten }, &profile)?;
        return Ok(profile.warnings.take());
    }
    let target = target::choose(module, options)?;
    Ok(Run::new(module, &profile(target::info(target, options))).translate(target)?.warnings)
}
