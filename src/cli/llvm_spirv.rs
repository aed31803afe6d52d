//! The forward command line of llvm-spirv, so that clang, PoCL and build scripts can call pointee in its place.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::{Options, Target};
use clap::Args;

use crate::cli::files::{STANDARD, is_standard};
use crate::cli::flags::{Emit, SpirvFlags};
use crate::cli::messages::Problem;

const NAME: &str = "llvm-spirv";

const FORWARD_ONLY: &str = "pointee only translates to SPIR-V; keep the original llvm-spirv for this";

/// Flags that would change the result, each with the next step.
const REFUSED: [(&str, &str); 10] = [
    ("r", FORWARD_ONLY),
    ("s", FORWARD_ONLY),
    ("to-text", FORWARD_ONLY),
    ("to-binary", FORWARD_ONLY),
    ("spec-const", FORWARD_ONLY),
    ("spec-const-info", FORWARD_ONLY),
    ("spirv-print-report", FORWARD_ONLY),
    ("spirv-text", "ask for assembly text with `--spirv-tools-dis`"),
    ("spirv-preserve-auxdata", "leave it out if the consumer does not need LLVM's attributes and metadata"),
    ("spirv-ext-inst", "leave it out; intrinsics use `OpenCL.std`"),
];

/// Flags that choose a form of debug information, that only reverse translation reads, or that ask for what
/// is always done.
const WITHOUT_EFFECT: [&str; 9] = [
    "spirv-debug-info-version",
    "spirv-allow-extra-diexpressions",
    "spirv-target-env",
    "spirv-builtin-format",
    "spirv-gen-kernel-arg-name-md",
    "spirv-mem2reg",
    "spirv-lower-const-expr",
    "spirv-verify-regularize-passes",
    "opaque-pointers",
];

/// Those of [`WITHOUT_EFFECT`] whose value may be the next argument.
const WITH_VALUE: [&str; 3] = ["spirv-debug-info-version", "spirv-target-env", "spirv-builtin-format"];

/// The honoured flags that have no value, which LLVM's tools also take as `=true` and `=false`.
const SWITCHES: [&str; 2] = ["preserve-ocl-kernel-arg-type-metadata-through-string", "spirv-tools-dis"];

#[derive(Args)]
pub struct Flags {
    /// LLVM bitcode or text; `-` is standard input
    #[arg(default_value = STANDARD)]
    pub input: PathBuf,

    /// Write to FILE [default: the input's name with `.spv`]
    #[arg(short, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write assembly text
    #[arg(long)]
    spirv_tools_dis: bool,

    #[command(flatten)]
    spirv: SpirvFlags,
}

impl Flags {
    pub fn emit(&self) -> Emit {
        if self.spirv_tools_dis { Emit::SpirvText } else { Emit::Spirv }
    }

    pub fn output(&self) -> PathBuf {
        let default = || if is_standard(&self.input) { STANDARD.into() } else { self.input.with_extension("spv") };
        self.output.clone().unwrap_or_else(default)
    }

    pub fn options(&self) -> Options {
        let mut options = Options::new(Target::OpenCl);
        options.spirv = self.spirv.options();
        options
    }
}

/// If `arguments` call llvm-spirv, by the program's name or as a subcommand, spells them as [`Flags`] takes them.
pub fn respell(mut arguments: Vec<OsString>) -> Result<Vec<OsString>, Problem> {
    let program = arguments.first().and_then(|program| Path::new(program).file_name());
    if program.is_some_and(|program| program.as_encoded_bytes().starts_with(NAME.as_bytes())) {
        arguments.splice(..1, ["pointee".into(), NAME.into()]);
    } else if arguments.get(1).is_none_or(|first| first != NAME) {
        return Ok(arguments);
    }
    let mut respelled = Vec::new();
    let mut rest = arguments.into_iter();
    while let Some(argument) = rest.next() {
        // LLVM's tools take one dash or two.
        let flag = argument.to_str().filter(|text| text.starts_with('-')).map(|text| text.trim_start_matches('-'));
        let name = flag.and_then(|flag| flag.split('=').next()).unwrap_or_default();
        if let Some((_, help)) = REFUSED.iter().find(|refused| refused.0 == name) {
            let dashes = if name.len() == 1 { "-" } else { "--" };
            return Err(Problem::new(format!("`{dashes}{name}` is not supported")).help(help));
        }
        match flag {
            Some(flag) if WITH_VALUE.contains(&flag) => drop(rest.next()),
            Some(_) if WITHOUT_EFFECT.contains(&name) => {}
            Some(flag) if SWITCHES.contains(&name) => match flag[name.len()..].to_ascii_lowercase().as_str() {
                "=false" | "=0" => {}
                "=true" | "=1" => respelled.push(format!("--{name}").into()),
                _ => respelled.push(format!("--{flag}").into()),
            },
            // The value of these two may start with a dash.
            Some("o") => respelled.extend(["-o".into()].into_iter().chain(rest.next())),
            Some("spirv-ext") => respelled.extend(["--spirv-ext".into()].into_iter().chain(rest.next())),
            Some(flag) if name.len() > 1 => respelled.push(format!("--{flag}").into()),
            _ => respelled.push(argument),
        }
    }
    Ok(respelled)
}
