//! Pairs each input with its output, and takes one through the library.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use crate::{Error, Options, Target, Translation};
use zerocopy::IntoBytes;

use crate::cli::clang::{self, Clang, Compiled};
use crate::cli::fact_files;
use crate::cli::files::{self, STANDARD, is_standard};
use crate::cli::flags::Emit;
use crate::cli::messages::{Messages, Problem, quoted};

pub struct Job {
    pub input: PathBuf,
    pub output: PathBuf,
    /// The output is a folder, with a file for each relation.
    pub is_folder: bool,
}

#[derive(Clone, Copy)]
pub enum Destination<'p> {
    File(&'p Path),
    Folder(&'p Path),
    /// Beside the input, except that the text of a single input goes to standard output.
    Default,
}

/// Names every output, and refuses before any work a plan that would overwrite an input or one of the `other_inputs`.
pub fn plan(
    inputs: &[PathBuf],
    other_inputs: &[PathBuf],
    destination: Destination<'_>,
    emit: Emit,
) -> Result<Vec<Job>, Problem> {
    let single = inputs.len() == 1;
    let output =
        |input: &Path| match destination {
            Destination::File(file) if single => Ok(file.into()),
            Destination::File(_) => {
                Err(Problem::new(format!("`-o` names one output, but there are {} inputs", inputs.len()))
                    .help("name a folder with `--out-dir`"))
            }
            Destination::Folder(folder) if single && emit == Emit::Facts => Ok(folder.into()),
            Destination::Default if single && (is_standard(input) || emit != Emit::Spirv) => Ok(STANDARD.into()),
            _ if is_standard(input) => Err(Problem::new("standard input has no name to give its output".into())
                .help("translate it alone, with `-o`")),
            Destination::Default => Ok(input.with_extension(emit.extension())),
            Destination::Folder(folder) => {
                Ok(folder.join(input.with_extension(emit.extension()).file_name().unwrap_or_default()))
            }
        };
    let is_folder = emit == Emit::Facts && matches!(destination, Destination::Folder(_));
    let job = |input: &PathBuf| Ok(Job { input: input.clone(), output: output(input)?, is_folder });
    let jobs = inputs.iter().map(job).collect::<Result<Vec<_>, _>>()?;
    check(&jobs, other_inputs, emit)?;
    if let Destination::Folder(folder) = destination {
        fs::create_dir_all(folder).map_err(|error| Problem::io("create", folder, &error))?;
    }
    Ok(jobs)
}

fn check(jobs: &[Job], other_inputs: &[PathBuf], emit: Emit) -> Result<(), Problem> {
    /// A standard stream may have been redirected to a file.
    fn file<'p>(path: &'p Path, stream: &'static str) -> &'p Path {
        if is_standard(path) { Path::new(stream) } else { path }
    }
    let folders = jobs.iter().filter(|job| job.is_folder).flat_map(|job| fact_files::readable(&job.output));
    if let Some((_, file)) =
        folders.into_iter().find(|it| other_inputs.iter().any(|input| files::identity(input) == files::identity(&it.1)))
    {
        return Err(
            Problem::new(format!("the output {} is also an input", quoted(&file))).help("name another `--out-dir`")
        );
    }
    if let [job] = jobs {
        if is_standard(&job.output) && emit == Emit::Spirv && io::stdout().is_terminal() {
            return Err(Problem::new("SPIR-V is binary, and standard output is a terminal".into())
                .help("name a file with `-o`, or ask for `--emit spirv-text`"));
        }
        if !file(&job.output, "/dev/stdout").is_file() {
            return Ok(());
        }
    }
    let inputs = jobs.iter().map(|job| &job.input).chain(other_inputs);
    let inputs: HashSet<_> = inputs.map(|input| files::identity(file(input, "/dev/stdin"))).collect();
    let mut writers = HashMap::new();
    for Job { input, output, .. } in jobs {
        let identity = files::identity(file(output, "/dev/stdout"));
        if inputs.contains(&identity) {
            return Err(Problem::new(format!("the output {} is also an input", quoted(output)))
                .help("name another with `-o` or `--out-dir`"));
        }
        if let Some(first) = writers.insert(identity, input) {
            let message =
                format!("{} and {} would both be written to {}", quoted(first), quoted(input), quoted(output));
            return Err(Problem::new(message).help("rename one, or translate them in separate runs"));
        }
    }
    Ok(())
}

/// What is done to every input.
pub struct Task {
    pub options: Options,
    pub emit: Emit,
    /// What `--emit facts` lists.
    pub relations: Vec<String>,
    /// The flags that were given and that only some targets read.
    pub narrow_flags: Vec<(&'static str, &'static [Target])>,
    /// For inputs that are OpenCL C.
    pub clang: Clang,
    pub messages: Messages,
}

pub struct Outcome {
    pub succeeded: bool,
    /// For standard error.
    pub said: String,
}

enum Product {
    Module(Translation),
    /// With the translation that it tells of, if there is one.
    Text(String, Option<Translation>),
}

impl Product {
    fn bytes(&self) -> &[u8] {
        match self {
            // SPIR-V may have either byte order, so the words need no copy.
            Self::Module(translation) => translation.words().as_bytes(),
            Self::Text(text, _) => text.as_bytes(),
        }
    }

    fn translation(&self) -> Option<&Translation> {
        match self {
            Self::Module(translation) => Some(translation),
            Self::Text(_, translation) => translation.as_ref(),
        }
    }
}

impl Task {
    pub fn new(mut options: Options, emit: Emit, relations: &[String], messages: Messages) -> Result<Self, Problem> {
        if emit != Emit::Facts && !relations.is_empty() {
            return Err(Problem::new("`--relation` selects among facts".into()).help("add `--emit facts`"));
        }
        if matches!(emit, Emit::TypedLlvm | Emit::Types | Emit::CHeader) && !options.entry_points.is_empty() {
            let problem = Problem::new("typed output is of the whole module, so `--entry` does not apply".into());
            return Err(problem.help("take functions out first, with `llvm-extract`"));
        }
        if emit == Emit::Reflection && *options.target.get_or_insert(Target::Vulkan) == Target::OpenCl {
            let problem = Problem::new("an OpenCL module has no reflection".into());
            return Err(problem.help("ask an OpenCL driver with `clGetKernelArgInfo`, or pass `--target vulkan`"));
        }
        #[cfg(feature = "wgsl")]
        if emit == Emit::Wgsl && *options.target.get_or_insert(Target::WebGpu) != Target::WebGpu {
            return Err(Problem::new("only a module for WebGPU can be WGSL".into()).help("pass `--target webgpu`"));
        }
        Ok(Self {
            options,
            emit,
            relations: relations.to_vec(),
            narrow_flags: Vec::new(),
            clang: Clang::default(),
            messages,
        })
    }

    pub fn run(&self, job: &Job) -> Outcome {
        if !clang::is_source(&job.input) {
            return match files::read(&job.input, self.options.limits.input_bytes) {
                Ok(input) => self.run_on(&input, job),
                Err(error) => {
                    Outcome { succeeded: false, said: self.messages.problem(&Problem::io("read", &job.input, &error)) }
                }
            };
        }
        self.run_compiled(job, |more| self.clang.compile(&job.input, more))
    }

    /// Translates what `compile` makes, which takes more options for clang.
    pub fn run_compiled(&self, job: &Job, compile: impl Fn(&[&str]) -> Result<Compiled, Problem>) -> Outcome {
        let (bitcode, said) = match compile(&[]) {
            Ok(Compiled { bitcode, said }) => (bitcode, self.messages.of_clang(&said)),
            Err(problem) => return Outcome { succeeded: false, said: self.messages.problem(&problem) },
        };
        let mut outcome = self.run_on(&bitcode, job);
        // Line tables would make every module larger, and only a refusal needs them.
        if !outcome.succeeded
            && self.emit != Emit::Facts
            && let Ok(again) = compile(&["-gline-tables-only"])
            && let Err(error) = self.produce(&again.bitcode)
        {
            outcome.said = self.messages.diagnostics(&job.input.to_string_lossy(), error.diagnostics());
        }
        Outcome { said: said + &outcome.said, ..outcome }
    }

    fn run_on(&self, input: &[u8], job: &Job) -> Outcome {
        let failed = |said| Outcome { succeeded: false, said };
        let name = if is_standard(&job.input) { "<stdin>".into() } else { job.input.to_string_lossy() };
        if self.emit == Emit::Facts {
            return match self.list_facts(input, job) {
                Err(error) => failed(self.messages.diagnostics(&name, error.diagnostics())),
                Ok(Err(problem)) => failed(problem.map(|problem| self.messages.problem(&problem)).unwrap_or_default()),
                Ok(Ok(())) => Outcome { succeeded: true, said: String::new() },
            };
        }
        let product = match self.produce(input) {
            Ok(product) => product,
            Err(error) => return failed(self.messages.diagnostics(&name, error.diagnostics())),
        };
        let warned = || {
            let warnings = self.options.has_own_rules().then(|| crate::rule_warnings(input, &self.options));
            self.messages.diagnostics(&name, &warnings.and_then(Result::ok).unwrap_or_default())
        };
        let said = product.translation().map_or_else(warned, |translation| {
            self.unread_flags(&job.input, translation.target())
                + &self.messages.diagnostics(&name, translation.warnings())
                + &self.messages.timings(&name, translation.timings())
        });
        match files::write(&job.output, product.bytes()) {
            Ok(()) => Outcome { succeeded: true, said },
            // The reader has seen enough, as `head` does, and needs no telling.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => failed(said),
            Err(error) => failed(said + &self.messages.problem(&Problem::io("write", &job.output, &error))),
        }
    }

    /// Writes each table as it comes. A reader that has seen enough is no problem to tell of.
    fn list_facts(&self, input: &[u8], job: &Job) -> Result<Result<(), Option<Problem>>, Error> {
        if job.is_folder {
            let mut writer = fact_files::Writer::new(&job.output);
            crate::for_each_table(input, &self.options, &self.relations, |table| writer.add(table))?;
            return Ok(writer.finish().map_err(Some));
        }
        let mut refusal = None;
        let written = files::write_with(&job.output, &mut |out| {
            let mut outcome = Ok(());
            let mut is_first = true;
            let listed = crate::for_each_table(input, &self.options, &self.relations, |table| {
                if outcome.is_ok() {
                    table.write_titled(std::mem::take(&mut is_first), &mut |text| {
                        outcome = std::mem::replace(&mut outcome, Ok(())).and_then(|()| out.write_all(text.as_bytes()));
                    });
                }
            });
            refusal = listed.err();
            if refusal.is_some() { Err(io::ErrorKind::InvalidInput.into()) } else { outcome }
        });
        let problem = |error: io::Error| {
            (error.kind() != io::ErrorKind::BrokenPipe).then(|| Problem::io("write", &job.output, &error))
        };
        refusal.map_or(Ok(written.map_err(problem)), Err)
    }

    fn unread_flags(&self, input: &Path, target: Target) -> String {
        let warning = |&(flag, readers): &(&str, &[Target])| {
            let [own, other] =
                [readers[0], target].map(|target| crate::pipeline::target::info(target, &Options::default()).name);
            let message = format!("`{flag}` is for {own}, and {} is translated for {other}", quoted(input));
            let help = if readers[0] == Target::Vulkan {
                "pass `--target vulkan`, or leave the flag out"
            } else {
                "pass `--target webgpu`, or leave the flag out"
            };
            self.messages.warning(&Problem::new(message).help(help))
        };
        self.narrow_flags.iter().filter(|flag| !flag.1.contains(&target)).map(warning).collect()
    }

    fn produce(&self, input: &[u8]) -> Result<Product, Error> {
        let text = |text: String| Product::Text(text, None);
        match self.emit {
            Emit::TypedLlvm => crate::typed_llvm(input, &self.options).map(text),
            Emit::Types => crate::recover_types(input, &self.options).map(|pointers| text(json_lines(&pointers))),
            Emit::CHeader => crate::c_header(input, &self.options).map(text),
            _ => self.translate(input),
        }
    }

    fn translate(&self, input: &[u8]) -> Result<Product, Error> {
        let translation = crate::translate(input, &self.options)?;
        Ok(match self.emit {
            Emit::SpirvText => Product::Text(translation.to_text(), Some(translation)),
            #[cfg(feature = "wgsl")]
            Emit::Wgsl => Product::Text(translation.to_wgsl()?, Some(translation)),
            Emit::Reflection => Product::Text(pretty_json(&translation.reflection()), Some(translation)),
            _ => Product::Module(translation),
        })
    }
}

fn pretty_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(value).expect("the library's results serialize") + "\n"
}

/// A JSON array with one pointer to a line, which suits `grep` and `diff` too.
fn json_lines(pointers: &[crate::Pointer]) -> String {
    let line = |pointer| format!("\n  {}", serde_json::to_string(pointer).expect("strings and numbers serialize"));
    format!("[{}\n]\n", pointers.iter().map(line).collect::<Vec<_>>().join(","))
}
