//! What every pass is given beside the module: the target, the options, and whoever watches the run.

use std::cell::RefCell;

use super::options::{Contraction, Feature, Options};
use super::question::Question;
use super::target::TargetInfo;
use super::timing::Stopwatch;
use crate::datalog::program::Program;
use crate::datalog::tables::Tables;
use crate::diagnostic::Fault;
use crate::ir::{Flags, Module, Space, Type, Types};

pub struct Profile<'o> {
    pub target: &'static TargetInfo,
    pub options: &'o Options,
    pub stopwatch: Stopwatch,
    /// Where rules leave their rows, for `--emit facts`.
    pub tables: Option<&'o Tables<'o>>,
    /// What the stages warn of on their way.
    pub warnings: RefCell<Vec<Fault>>,
    /// What `explain` asks, which the stages answer on their way.
    pub question: Option<&'o Question>,
}

impl<'o> Profile<'o> {
    pub fn new(target: &'static TargetInfo, options: &'o Options) -> Self {
        Self {
            target,
            options,
            stopwatch: Stopwatch::default(),
            tables: None,
            warnings: RefCell::default(),
            question: None,
        }
    }

    /// Whether someone will read what the rules derive, so that they must keep what a translation has no use for.
    pub fn is_watched(&self) -> bool {
        self.tables.is_some() || self.question.is_some()
    }

    /// Shows a program that has run to `--emit facts` and to `--timings`.
    pub fn report(&self, module: &Module<'_>, program: &dyn Program) {
        self.stopwatch.describe_rules(|| program.costs());
        self.tables.inspect(|tables| tables.keep(module, program));
    }

    /// The same for a program that may be run again, which `--emit facts` sees only if this run `is_last`.
    pub fn report_if(&self, is_last: bool, module: &Module<'_>, program: &dyn Program) {
        if is_last { self.report(module, program) } else { self.stopwatch.describe_rules(|| program.costs()) }
    }

    /// The integer in which the target counts work-items.
    pub fn id_type(&self, types: &mut Types<'_>) -> Type {
        if self.target.has_wide_ids { types.index_type(Space::GLOBAL) } else { Type::I32 }
    }

    pub fn has(&self, feature: Feature) -> bool {
        let is_ruled_out = self.target.has_optional_features && self.options.vulkan.without.contains(&feature);
        !is_ruled_out && !self.target.missing_features.contains(&feature)
    }

    /// Whether a float operation with `flags` allows all of `wanted`. The options may overrule its `contract`.
    pub fn allows(&self, flags: Flags, wanted: Flags) -> bool {
        match self.options.spirv.contraction {
            Contraction::AsFlagged => flags,
            Contraction::Never => flags - Flags::CONTRACT,
            Contraction::Always => flags | Flags::CONTRACT,
        }
        .contains(wanted)
    }

    /// The integer widths that the device computes in, besides booleans.
    pub fn int_widths(&self) -> Vec<u32> {
        let optional = [(8, Feature::Int8), (16, Feature::Int16), (64, Feature::Int64)];
        let lacks = |width| optional.iter().any(|&(bits, feature)| bits == width && !self.has(feature));
        [8, 16, 32, 64].into_iter().filter(|&width| !lacks(width)).collect()
    }
}
