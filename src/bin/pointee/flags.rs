//! The command line.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, ColorChoice, Parser, ValueEnum};
use pointee::{Feature, Limits, Options, PlainArguments, Target, VulkanVersion};

use crate::job::Destination;

const EXAMPLES: &str = "\
Examples:
  pointee kernel.bc -o kernel.spv                   The target follows from the input's triple
  pointee kernel.ll --target vulkan -o kernel.spv
  pointee shader.dxil -o shader.spv
  pointee *.bc --out-dir spv/                       In parallel

Exit status: 0 on success, 1 for refused input, 2 for wrong usage.";

/// Translates LLVM IR and DXIL to SPIR-V for OpenCL and Vulkan.
#[derive(Parser)]
#[command(name = "pointee", version, after_help = EXAMPLES, arg_required_else_help = true)]
pub struct Command {
    /// LLVM text, LLVM bitcode or DXIL, recognised by content; `-` is standard input
    #[arg(required = true, value_name = "INPUT")]
    pub inputs: Vec<PathBuf>,

    /// Write to FILE; `-` is standard output [default: SPIR-V beside the input, text to standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write each output into DIR, named after its input
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    out_dir: Option<PathBuf>,

    /// What to write
    #[arg(long, value_name = "KIND", default_value = "spirv")]
    pub emit: Emit,

    /// Translate at most N inputs at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,

    /// How to write errors and warnings
    #[arg(long, value_name = "FORMAT", default_value = "human")]
    pub message_format: MessageFormat,

    /// When to colour messages; `auto` honours NO_COLOR
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,

    #[command(flatten)]
    pub translation: TranslationFlags,
}

impl Command {
    pub fn destination(&self) -> Destination<'_> {
        match (&self.output, &self.out_dir) {
            (Some(file), _) => Destination::File(file),
            (_, Some(folder)) => Destination::Folder(folder),
            _ => Destination::Default,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Emit {
    /// A SPIR-V binary
    Spirv,
    /// SPIR-V as assembly text
    SpirvText,
}

impl Emit {
    /// The extension of an output that is named after its input.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Spirv => "spv",
            Self::SpirvText => "spvasm",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum MessageFormat {
    Human,
    Json,
}

/// The flags that become the library's [`Options`].
#[derive(Args)]
#[command(about = None, long_about = None)]
pub struct TranslationFlags {
    /// The environment that the SPIR-V is for [default: what the input's triple implies]
    #[arg(short, long, value_parser = choice(TARGETS))]
    target: Option<Target>,

    /// Let float builtins be as loose as the device's own instructions
    #[arg(long)]
    fast_math: bool,

    /// The version of Vulkan [default: 1.1, unless the input asks for more]
    #[arg(long, value_name = "VERSION", value_parser = choice(VULKAN_VERSIONS), help_heading = "Vulkan")]
    vulkan_version: Option<VulkanVersion>,

    /// Features that the device lacks; the module does without them
    #[arg(long, value_name = "FEATURE", value_parser = choice(FEATURES), value_delimiter = ',', help_heading = "Vulkan")]
    without: Vec<Feature>,

    /// Where arguments that are not resources go [default: push constants up to 128 bytes, then a buffer]
    #[arg(long, value_name = "PLACE", value_parser = choice(PLAIN_ARGUMENTS), help_heading = "Vulkan")]
    plain_arguments: Option<PlainArguments>,

    /// The size of an input
    #[arg(long, value_name = "N", default_value_t = Limits::default().input_bytes, help_heading = "Limits")]
    max_input_bytes: usize,

    /// How deeply types, constants and metadata may nest
    #[arg(long, value_name = "N", default_value_t = Limits::default().nesting, help_heading = "Limits")]
    max_nesting: u32,

    /// How many values a module may have, after inlining, splitting and scalarizing too
    #[arg(long, value_name = "N", default_value_t = Limits::default().values, help_heading = "Limits")]
    max_values: usize,
}

impl TranslationFlags {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.target = self.target;
        options.fast_math = self.fast_math;
        options.vulkan.version = self.vulkan_version;
        options.vulkan.without.clone_from(&self.without);
        options.vulkan.plain_arguments = self.plain_arguments;
        options.limits.input_bytes = self.max_input_bytes;
        options.limits.nesting = self.max_nesting;
        options.limits.values = self.max_values;
        options
    }
}

type Choices<T> = &'static [(&'static str, T)];

const TARGETS: Choices<Target> = &[("opencl", Target::OpenCl), ("vulkan", Target::Vulkan)];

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
];

const PLAIN_ARGUMENTS: Choices<PlainArguments> = &[
    ("push-constants", PlainArguments::PushConstants),
    ("uniform", PlainArguments::Uniform),
    ("storage", PlainArguments::Storage),
];

/// Parses one of the library's enums, which know nothing of the command line.
fn choice<T: Copy + Send + Sync>(choices: Choices<T>) -> impl clap::builder::TypedValueParser<Value = T> {
    use clap::builder::{PossibleValuesParser, TypedValueParser};

    let find = move |name: String| choices.iter().find(|choice| choice.0 == name).map(|choice| choice.1).ok_or(name);
    PossibleValuesParser::new(choices.iter().map(|choice| choice.0)).try_map(find)
}
