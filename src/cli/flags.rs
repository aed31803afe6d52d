//! The command line.

use std::path::PathBuf;

use crate::{
    Contraction, Feature, FloatWidth, Limits, LinkedFile, Options, PlainArguments, SpirvOptions, SpirvVersion, Target,
    VulkanVersion,
};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use crate::cli::bindings::BindingFlags;
use crate::cli::messages::Problem;
use crate::cli::{fact_files, files};
use crate::extend::RuleSet;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Emit {
    /// A SPIR-V binary
    Spirv,
    /// SPIR-V as assembly text
    SpirvText,
    /// WGSL, for WebGPU in a browser
    #[cfg(feature = "wgsl")]
    Wgsl,
    /// What a Vulkan or WebGPU host must bind and enable, as JSON
    Reflection,
    /// The same program with typed pointers, as text that LLVM 14 reads
    TypedLlvm,
    /// The recovered type of every pointer, as JSON
    Types,
    /// The recovered structs and prototypes, as C
    CHeader,
    /// The rows of the rules' relations, as tables; with `--out-dir`, a file for each
    Facts,
}

impl Emit {
    /// The extension of an output that is named after its input.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Spirv => "spv",
            Self::SpirvText => "spvasm",
            #[cfg(feature = "wgsl")]
            Self::Wgsl => "wgsl",
            Self::Reflection => "json",
            Self::TypedLlvm => "typed.ll",
            Self::Types => "types.json",
            Self::CHeader => "h",
            Self::Facts => "facts",
        }
    }
}

/// The flags that become the library's [`Options`].
#[derive(Args)]
#[command(about = None, long_about = None)]
pub struct TranslationFlags {
    /// The environment that the SPIR-V is for [default: what the input's triple implies]
    #[arg(short, long, value_parser = choice(TARGETS))]
    target: Option<Target>,

    /// Keep only these kernels or exported functions, and what they use
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    entry: Vec<String>,

    /// Print what each stage costs
    #[arg(long)]
    timings: bool,

    /// Signatures and types in LLVM's typed syntax, which outweigh all other evidence
    #[arg(long, value_name = "FILE")]
    hints: Option<PathBuf>,

    /// Take rows of `vote`, `flow`, `holds`, `suppressed` and `rejected` from the files of those names in DIR
    #[arg(long, value_name = "DIR")]
    facts: Option<PathBuf>,
    /// Let float builtins be as loose as the device's own instructions
    #[arg(long)]
    fast_math: bool,

    /// The size of a thread's stack, for recursion and arrays of a run-time size [default: 64 frames, at least 1024]
    #[arg(long, value_name = "N")]
    stack_bytes: Option<u32>,
    /// Have a trap say so through `printf`, with its place in the source
    #[arg(long)]
    report_traps: bool,
    /// Require sub-groups of N threads, and run warps that fit on those instead of through work-group memory
    #[arg(long, value_name = "N", value_parser = subgroup_size)]
    subgroup_size: Option<u32>,
    /// Take the definitions that an input lacks from FILE, of LLVM text or bitcode; may be repeated
    #[arg(long, value_name = "FILE")]
    link: Vec<PathBuf>,

    /// Suit the device that FILE describes, as `vulkaninfo --json` writes it; other flags override that
    #[arg(long, value_name = "FILE", help_heading = "Vulkan")]
    device: Option<PathBuf>,
    /// Leave these builtins to the device's own instructions; `amd`, `intel` and `nvidia` name lists, and `none` is empty
    #[arg(long, value_name = "NAME", value_parser = native_builtin, value_delimiter = ',', help_heading = "Vulkan")]
    native_builtins: Vec<String>,
    /// The version of Vulkan [default: 1.1, unless the input asks for more]
    #[arg(long, value_name = "VERSION", value_parser = choice(VULKAN_VERSIONS), help_heading = "Vulkan")]
    vulkan_version: Option<VulkanVersion>,

    /// Features that the device lacks; the module does without them
    #[arg(long, value_name = "FEATURE", value_parser = choice(FEATURES), value_delimiter = ',', help_heading = "Vulkan")]
    without: Vec<Feature>,

    /// Where arguments that are not resources go [default: push constants up to 128 bytes, then a buffer]
    #[arg(long, value_name = "PLACE", value_parser = choice(PLAIN_ARGUMENTS), help_heading = "Vulkan")]
    plain_arguments: Option<PlainArguments>,

    /// Have the device keep subnormal floats of these widths, which it may otherwise flush to zero
    #[arg(long, value_name = "BITS", value_parser = choice(FLOAT_WIDTHS), value_delimiter = ',', help_heading = "Vulkan")]
    denorm_preserve: Vec<FloatWidth>,
    /// Promise that a kernel's buffers are distinct, not null and aligned, so that no test of that needs an address
    #[arg(long, help_heading = "Vulkan")]
    assume_distinct_buffers: bool,
    /// Pass every buffer by address [default: only those whose address is observed]
    #[arg(long, help_heading = "Vulkan")]
    buffers_by_address: bool,

    /// How DXIL's `min16float` and `min16int` are computed [default: relaxed, or 16 on a `--device` that has that]
    #[arg(long, value_name = "HOW", value_parser = choice(MIN_PRECISIONS), help_heading = "Vulkan")]
    min_precision: Option<bool>,

    /// Make a pixel shader's second target the second source of blending for the first
    #[arg(long, help_heading = "Vulkan")]
    dual_source_blending: bool,

    /// Write a module that clvk loads, as `pointee clspv` does
    #[arg(long, help_heading = "Vulkan")]
    clvk: bool,

    /// The size of the buffer that `printf` fills [default: 1048576]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(4..), help_heading = "Vulkan")]
    printf_buffer_bytes: Option<u32>,

    /// The size of a work-group, for each kernel that requires none [default: 64]
    #[arg(long, value_name = "X[,Y[,Z]]", value_parser = work_group_size, help_heading = "WebGPU")]
    work_group_size: Option<[u32; 3]>,

    /// The bytes of each `local` argument, or of those called NAME; may be repeated [default: 4096]
    #[arg(long, value_name = "[NAME=]N", value_parser = local_bytes, help_heading = "WebGPU")]
    local_bytes: Vec<(String, u32)>,

    /// The size of an input
    #[arg(long, value_name = "N", default_value_t = Limits::default().input_bytes, help_heading = "Limits")]
    max_input_bytes: usize,

    /// How deeply types, constants and metadata may nest
    #[arg(long, value_name = "N", default_value_t = Limits::default().nesting, help_heading = "Limits")]
    max_nesting: u32,

    /// How many values a module may have, after inlining, splitting and scalarizing too
    #[arg(long, value_name = "N", default_value_t = Limits::default().values, help_heading = "Limits")]
    max_values: usize,

    #[command(flatten)]
    spirv: SpirvFlags,

    #[command(flatten)]
    bindings: BindingFlags,
}

impl TranslationFlags {
    /// The files that the flags name.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        let facts = self.facts.iter().flat_map(|folder| fact_files::readable(folder)).map(|file| file.1);
        self.hints.iter().chain(&self.device).chain(&self.link).cloned().chain(facts.filter(|file| file.exists()))
    }

    /// Those that were given and that some target does not read, each with the targets that do.
    pub fn narrow_flags(&self) -> Vec<(&'static str, &'static [Target])> {
        const BOTH: &[Target] = &[Target::Vulkan, Target::WebGpu];
        let own: [(_, _, &[Target]); 3] = [
            ("--clvk", self.clvk, &[Target::Vulkan]),
            ("--work-group-size", self.work_group_size.is_some(), &[Target::WebGpu]),
            ("--local-bytes", !self.local_bytes.is_empty(), &[Target::WebGpu]),
        ];
        let flags = [
            ("--vulkan-version", self.vulkan_version.is_some()),
            ("--device", self.device.is_some()),
            ("--native-builtins", !self.native_builtins.is_empty()),
            ("--without", !self.without.is_empty()),
            ("--plain-arguments", self.plain_arguments.is_some()),
            ("--denorm-preserve", !self.denorm_preserve.is_empty()),
            ("--fast-math", self.fast_math),
            ("--assume-distinct-buffers", self.assume_distinct_buffers),
            ("--buffers-by-address", self.buffers_by_address),
            ("--min-precision", self.min_precision.is_some()),
            ("--dual-source-blending", self.dual_source_blending),
            ("--printf-buffer-bytes", self.printf_buffer_bytes.is_some()),
        ];
        let shared = flags.into_iter().chain(self.bindings.given()).map(|(flag, is_given)| (flag, is_given, BOTH));
        shared.chain(own).filter(|flag| flag.1).map(|flag| (flag.0, flag.2)).collect()
    }
    pub fn options(&self, rules: &[&'static dyn RuleSet]) -> Result<Options, Problem> {
        let bindings = self.bindings().unwrap_or_else(|misuse| misuse.exit());
        let mut options = Options::default();
        if let Some(path) = self.device.as_ref().filter(|_| self.target.is_none_or(|target| target == Target::Vulkan)) {
            let device = files::read_text(path).and_then(|json| Ok(crate::Device::from_profile(&json)?));
            options = device.map_err(|error| Problem::io("read", path, &error))?.options();
        }
        options.rules = rules.to_vec();
        options.target = self.target.or(options.target);
        options.entry_points.clone_from(&self.entry);
        options.timings = self.timings;
        let of_device = std::mem::replace(&mut options.spirv, self.spirv.options()).extensions;
        options.spirv.extensions.splice(..0, of_device);
        options.fast_math = self.fast_math;
        options.stack_bytes = self.stack_bytes;
        options.report_traps = self.report_traps;
        options.subgroup_size = self.subgroup_size.or(options.subgroup_size);
        if !self.native_builtins.is_empty() {
            options.vulkan.native_builtins.clone_from(&self.native_builtins);
        }
        options.vulkan.assume_distinct_buffers = self.assume_distinct_buffers;
        options.vulkan.buffers_by_address = self.buffers_by_address;
        options.vulkan.min_precision_in_16_bits = self.min_precision.unwrap_or(options.vulkan.min_precision_in_16_bits);
        options.vulkan.dual_source_blending = self.dual_source_blending;
        options.vulkan.clvk = self.clvk;
        options.vulkan.printf_buffer_bytes = self.printf_buffer_bytes;
        options.webgpu.work_group_size = self.work_group_size;
        options.webgpu.local_bytes.clone_from(&self.local_bytes);
        options.vulkan.version = self.vulkan_version.or(options.vulkan.version);
        options.vulkan.without.extend(&self.without);
        options.vulkan.plain_arguments = self.plain_arguments;
        if !self.denorm_preserve.is_empty() || self.without.contains(&Feature::FloatControls) {
            options.vulkan.denorm_preserve.clone_from(&self.denorm_preserve);
        }
        options.limits.input_bytes = self.max_input_bytes;
        options.limits.nesting = self.max_nesting;
        options.limits.values = self.max_values;
        if let Some(path) = &self.hints {
            options.hints = files::read_text(path).map_err(|error| Problem::io("read", path, &error))?;
        }
        for path in &self.link {
            let bytes = files::read(path, self.max_input_bytes).map_err(|error| Problem::io("read", path, &error))?;
            options.link.push(LinkedFile::new(path.to_string_lossy(), bytes));
        }
        if let Some(folder) = &self.facts {
            options.facts = fact_files::read(folder)?;
        }
        options.vulkan.bindings = bindings;
        Ok(options)
    }

    pub fn bindings(&self) -> Result<crate::Bindings, clap::Error> {
        self.bindings.bindings()
    }
}

/// The flags that llvm-spirv has too, under its names.
#[derive(Args)]
#[command(about = None, long_about = None)]
pub struct SpirvFlags {
    /// Refuse a module that needs a later version of SPIR-V
    #[arg(long, value_name = "VERSION", value_parser = choice(SPIRV_VERSIONS), help_heading = "SPIR-V")]
    spirv_max_version: Option<SpirvVersion>,

    /// Use `+NAME` wherever it helps and `-NAME` never; `all` names every extension
    #[arg(long, value_name = "EXTENSIONS", value_parser = extension, value_delimiter = ',', help_heading = "SPIR-V")]
    #[arg(allow_hyphen_values = true)]
    spirv_ext: Vec<(String, bool)>,

    /// Let the driver fuse float operations where the input allows it, nowhere, or everywhere
    #[arg(long, value_name = "MODE", value_parser = choice(CONTRACTIONS), default_value = "on", help_heading = "SPIR-V")]
    spirv_fp_contract: Contraction,

    /// Import unknown intrinsics whose names start so, or all of them, instead of refusing them
    #[arg(long, value_name = "PREFIXES", value_delimiter = ',', help_heading = "SPIR-V")]
    #[arg(num_args = 0.., require_equals = true, default_missing_value = "")]
    spirv_allow_unknown_intrinsics: Vec<String>,

    /// Keep the source types of kernel arguments, for `clGetKernelArgInfo`
    #[arg(long, alias = "preserve-ocl-kernel-arg-type-metadata-through-string", help_heading = "SPIR-V")]
    argument_type_strings: bool,
}

impl SpirvFlags {
    pub fn options(&self) -> SpirvOptions {
        SpirvOptions {
            max_version: self.spirv_max_version,
            extensions: self.spirv_ext.clone(),
            contraction: self.spirv_fp_contract,
            imported_intrinsics: self.spirv_allow_unknown_intrinsics.clone(),
            argument_type_strings: self.argument_type_strings,
        }
    }
}

/// The extensions of the SPIR-V registry, and those that only llvm-spirv has.
const EXTENSIONS: &str = include_str!("extensions.txt");

fn extension(text: &str) -> Result<(String, bool), String> {
    let Some((sign @ ("+" | "-"), name)) = text.split_at_checked(1) else {
        return Err("expected `+` or `-`, and then `all` or a name such as `SPV_KHR_float_controls`".into());
    };
    let known = || EXTENSIONS.split_whitespace().chain(["all"]);
    if known().any(|known| known == name) {
        return Ok((name.into(), sign == "+"));
    }
    let nearest = crate::diagnostic::nearest(name, known().map(String::from));
    Err(format!("no extension has this name; the nearest is `{}`", nearest.unwrap_or_default()))
}

type Choices<T> = &'static [(&'static str, T)];

const TARGETS: Choices<Target> = &[("opencl", Target::OpenCl), ("vulkan", Target::Vulkan), ("webgpu", Target::WebGpu)];

const SPIRV_VERSIONS: Choices<SpirvVersion> = &[
    ("1.0", SpirvVersion::V1_0),
    ("1.1", SpirvVersion::V1_1),
    ("1.2", SpirvVersion::V1_2),
    ("1.3", SpirvVersion::V1_3),
    ("1.4", SpirvVersion::V1_4),
    ("1.5", SpirvVersion::V1_5),
    ("1.6", SpirvVersion::V1_6),
];

const CONTRACTIONS: Choices<Contraction> =
    &[("on", Contraction::AsFlagged), ("off", Contraction::Never), ("fast", Contraction::Always)];

const VULKAN_VERSIONS: Choices<VulkanVersion> = &[
    ("1.1", VulkanVersion::V1_1),
    ("1.2", VulkanVersion::V1_2),
    ("1.3", VulkanVersion::V1_3),
    ("1.4", VulkanVersion::V1_4),
];

const FEATURES: Choices<Feature> = &[
    ("int8", Feature::Int8),
    ("int16", Feature::Int16),
    ("int64", Feature::Int64),
    ("storage8", Feature::Storage8),
    ("storage16", Feature::Storage16),
    ("float-controls", Feature::FloatControls),
    ("device-address", Feature::DeviceAddress),
    ("demote", Feature::Demote),
];
const MIN_PRECISIONS: Choices<bool> = &[("relaxed", false), ("16", true)];

const FLOAT_WIDTHS: Choices<FloatWidth> =
    &[("16", FloatWidth::Half), ("32", FloatWidth::Single), ("64", FloatWidth::Double)];

const PLAIN_ARGUMENTS: Choices<PlainArguments> = &[
    ("push-constants", PlainArguments::PushConstants),
    ("uniform", PlainArguments::Uniform),
    ("storage", PlainArguments::Storage),
];

/// Parses one of the library's enums, which know nothing of the command line.
fn choice<T: Copy + Send + Sync>(choices: Choices<T>) -> impl TypedValueParser<Value = T> {
    let find = move |name: String| choices.iter().find(|choice| choice.0 == name).map(|choice| choice.1).ok_or(name);
    PossibleValuesParser::new(choices.iter().map(|choice| choice.0)).try_map(find)
}

fn subgroup_size(text: &str) -> std::result::Result<u32, &'static str> {
    text.parse()
        .ok()
        .filter(|&size: &u32| size.is_power_of_two() && size <= 128)
        .ok_or("it is a power of two up to 128")
}

fn work_group_size(text: &str) -> Result<[u32; 3], &'static str> {
    let extents: Option<Vec<u32>> = text.split(',').map(|extent| extent.parse().ok().filter(|&it| it > 0)).collect();
    let extents = extents.filter(|extents| extents.len() <= 3).ok_or("it is one to three positive numbers")?;
    Ok([0, 1, 2].map(|axis| extents.get(axis).copied().unwrap_or(1)))
}

fn local_bytes(text: &str) -> Result<(String, u32), std::num::ParseIntError> {
    let (name, bytes) = text.rsplit_once('=').unwrap_or(("", text));
    Ok((name.into(), bytes.parse()?))
}

/// Takes every name that clspv's option does, though some are left to the device anyway.
fn native_builtin(name: &str) -> Result<String, String> {
    const OTHERS: &str = "none clamp dot isequal isfinite isgreater isgreaterequal isinf isless islessequal islessgreater \
        isnan isnormal isnotequal isordered isunordered max min signbit";
    let builtins = || rspirv::grammar::OPENCL_STD_100_INSTRUCTION_TABLE.iter().map(|entry| entry.opname);
    let known = || builtins().chain(OTHERS.split(' ')).chain(crate::config::native::VENDORS.map(|vendor| vendor.0));
    if known().any(|known| known == name) {
        return Ok(name.into());
    }
    let nearest = crate::diagnostic::nearest(name, known().map(String::from));
    Err(format!("no builtin or vendor has this name; the nearest is `{}`", nearest.unwrap_or_default()))
}
