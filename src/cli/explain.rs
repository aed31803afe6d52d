//! `pointee explain`: why a pointer has its type.

use std::io::Write;
use std::path::PathBuf;

use anstream::AutoStream;
use clap::{Args, ColorChoice};

use crate::cli::flags::TranslationFlags;
use crate::cli::messages::{MessageFormat, Messages, Problem};
use crate::cli::{FAILED, files};
use crate::extend::RuleSet;

const EXAMPLES: &str = "\
Examples:
  pointee explain module.ll @main %p                    As `--emit typed-llvm` types it
  pointee explain kernel.ll @k %p --target opencl       As that translation does
  pointee explain module.ll @make                       A function's result, or a global
  pointee explain module.ll %struct.Node 1              A field";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Flags {
    /// LLVM text, LLVM bitcode or DXIL; `-` is standard input
    input: PathBuf,

    /// A function, a global or a struct, with its `@` or `%`
    #[arg(value_name = "@NAME")]
    owner: String,

    /// One of the function's values, or the position of a field
    #[arg(value_name = "%VALUE")]
    member: Option<String>,

    /// How to write the notes
    #[arg(long, value_name = "FORMAT", default_value = "human")]
    message_format: MessageFormat,

    /// When to colour them; `auto` honours NO_COLOR
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,

    #[command(flatten)]
    translation: TranslationFlags,
}

impl Flags {
    pub fn run(&self, rules: &[&'static dyn RuleSet]) -> u8 {
        let messages = Messages::new(self.message_format, self.color);
        self.explain(rules, messages).unwrap_or_else(|problem| messages.fail(&problem, FAILED))
    }

    fn explain(&self, rules: &[&'static dyn RuleSet], messages: Messages) -> Result<u8, Problem> {
        let options = self.translation.options(rules)?;
        let input = files::read(&self.input, options.limits.input_bytes);
        let input = input.map_err(|error| Problem::io("read", &self.input, &error))?;
        let path: Vec<&str> = [&self.owner].into_iter().chain(&self.member).map(String::as_str).collect();
        let name = self.input.to_string_lossy();
        Ok(match crate::explain(&input, &options, &path) {
            Ok(notes) => {
                let text = messages.diagnostics(&name, &notes);
                let write = |out| AutoStream::new(out, messages.color_choice()).write_all(text.as_bytes());
                messages.printed(files::standard_output().and_then(write))
            }
            Err(error) => {
                messages.print(&messages.diagnostics(&name, error.diagnostics()));
                FAILED
            }
        })
    }
}
