//! The command line as a whole: inputs, outputs and subcommands.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::Code;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ColorChoice, Parser, Subcommand};

use crate::cli::flags::{Emit, TranslationFlags};
use crate::cli::job::Destination;
use crate::cli::messages::MessageFormat;
use crate::cli::{explain, llvm_spirv};

const EXAMPLES: &str = "\
Examples:
  pointee kernel.bc -o kernel.spv                   The target follows from the input's triple
  pointee kernel.ll --target vulkan -o kernel.spv
  pointee kernel.cl --emit wgsl -DTILE=16           OpenCL C through clang, for a browser
  pointee shader.dxil -o shader.spv
  pointee *.bc --out-dir spv/                       In parallel
  pointee kernel.bc --emit spirv-text               To standard output
  pointee module.ll --emit typed-llvm -o typed.ll   Any triple, with typed pointers
  pointee explain module.ll @main %p                Why this type, and why this cast
  pointee diagnostic pointer-from-integer           What an error means
  pointee @arguments.txt                            The arguments in a file

Exit status: 0 on success, 1 for refused input, 2 for wrong usage.";

/// Translates LLVM IR and DXIL to SPIR-V for OpenCL, Vulkan and WebGPU.
#[derive(Parser)]
#[command(name = "pointee", version, after_help = EXAMPLES, arg_required_else_help = true)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
pub struct Command {
    #[command(subcommand)]
    pub other: Option<Other>,

    /// LLVM text, LLVM bitcode or DXIL, recognised by content, or OpenCL C in a `.cl` file; `-` is standard input
    #[arg(required = true, value_name = "INPUT")]
    pub inputs: Vec<PathBuf>,

    /// Write to FILE; `-` is standard output [default: SPIR-V beside the input, text to standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write each output into DIR, named after its input
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    out_dir: Option<PathBuf>,

    /// The clang for OpenCL C, which gets `-D`, `-I` and `-cl-*` [default: `CLANG`, or one on `PATH`]
    #[arg(long, value_name = "PROGRAM")]
    pub clang: Option<PathBuf>,

    /// What to write
    #[arg(long, value_name = "KIND", default_value = "spirv")]
    pub emit: Emit,

    /// With `--emit facts`: only this relation, or this program's [default: all]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub relation: Vec<String>,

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

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Other {
    /// Take llvm-spirv's command line, as pointee also does when it is called by that name
    #[command(version)]
    LlvmSpirv(llvm_spirv::Flags),
    /// Take clspv's command line from clvk, as pointee also does when it is called by that name
    Clspv,
    /// Say why a pointer has its type, and why it is cast
    Explain(Box<explain::Flags>),
    /// Print the page about a diagnostic, or list them all
    Diagnostic {
        #[arg(value_name = "NAME", value_parser = code_name(), hide_possible_values = true)]
        code: Option<Code>,
    },
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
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

fn code_name() -> impl TypedValueParser<Value = Code> {
    let find = |name: String| Code::ALL.iter().copied().find(|code| code.name() == name).ok_or(name);
    PossibleValuesParser::new(Code::ALL.iter().map(|code| code.name())).try_map(find)
}
