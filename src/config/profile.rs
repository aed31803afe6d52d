//! A target as data: what it has, for rules and passes to read.

use super::timing::Stopwatch;
use crate::datalog::tables::Tables;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Flags, Module};
use crate::{Contraction, Feature, Options, Target};

pub struct Profile<'o> {
    pub target: Target,
    pub options: &'o Options,
    pub stopwatch: Stopwatch,
    /// Where rules leave their rows, for `--emit facts`.
    pub tables: Option<&'o Tables>,
}

impl<'o> Profile<'o> {
    /// The target that the options name, or else the one that the module's triple implies.
    pub fn new(module: &Module<'_>, options: &'o Options) -> Result<Self> {
        let triple = module.source.triple;
        let target = match (options.target, triple.as_str()) {
            (Some(target), _) => target,
            (None, text) if text.contains("vulkan") || text.starts_with("dxil") => Target::Vulkan,
            (None, text) if text.starts_with("spir") => Target::OpenCl,
            (None, _) => {
                return Err(Fault::new(Code::UnsupportedTarget, format!("the triple \"{triple}\" implies no target"))
                    .help("choose one with `--target opencl` or `--target vulkan`"));
            }
        };
        if target == Target::OpenCl && (triple.as_str().starts_with("dxil") || triple.as_str().contains("vulkan")) {
            let message = format!("the triple \"{triple}\" is that of a shader, which OpenCL cannot run");
            return Err(Fault::new(Code::UnsupportedTarget, message).help("translate it with `--target vulkan`"));
        }
        if module.types.layout.big_endian {
            return Err(Fault::new(Code::UnsupportedTarget, "the module's data layout is big-endian")
                .help("compile for a little-endian triple, such as `spir64`"));
        }
        Ok(Self { target, options, stopwatch: Stopwatch::default(), tables: None })
    }

    pub fn is_vulkan(&self) -> bool {
        self.target == Target::Vulkan
    }

    pub fn has(&self, feature: Feature) -> bool {
        !(self.is_vulkan() && self.options.vulkan.without.contains(&feature))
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

    /// Refuses a module that `more` values would take past the limit.
    pub fn check_growth(&self, module: &Module<'_>, more: u64) -> Result<()> {
        let limit = self.options.limits.values;
        if more.saturating_add(module.values.len() as u64) > limit as u64 {
            return Err(Fault::new(Code::Limit, format!("lowering this passes the limit of {limit} values")));
        }
        Ok(())
    }

    pub fn lane_counts(&self) -> &'static [u32] {
        if self.is_vulkan() { &[2, 3, 4] } else { &[2, 3, 4, 8, 16] }
    }
}
