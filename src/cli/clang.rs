//! Has a clang compile OpenCL C. It is started without a shell, and writes to a pipe.

use std::ffi::{OsStr, OsString};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::cli::messages::{Problem, quoted};

/// The versions whose bitcode is read, as distributions put them in clang's name.
const VERSIONS: std::ops::RangeInclusive<u32> = 14..=22;

#[derive(Clone, Default)]
pub struct Clang {
    /// Ahead of `CLANG` and `PATH`.
    pub program: Option<PathBuf>,
    pub options: Vec<OsString>,
}

pub struct Compiled {
    pub bitcode: Vec<u8>,
    /// Its warnings.
    pub said: String,
}

pub fn is_source(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "cl")
}

/// Takes `-D`, `-U`, `-I`, `-w`, `-Werror` and `-cl-*` out of `arguments`, as OpenCL's `clBuildProgram` has them.
pub fn take_options(arguments: &mut Vec<OsString>) -> Vec<OsString> {
    let mut options = Vec::new();
    let mut rest = std::mem::take(arguments).into_iter();
    while let Some(argument) = rest.next() {
        match argument.as_encoded_bytes() {
            b"--" => arguments.extend([argument].into_iter().chain(rest.by_ref())),
            b"-o" | b"--output" => arguments.extend([argument].into_iter().chain(rest.next())),
            b"-D" | b"-U" | b"-I" => options.extend([argument].into_iter().chain(rest.next())),
            b"-w" | b"-Werror" | [b'-', b'D' | b'U' | b'I', ..] | [b'-', b'c', b'l', b'-', ..] => {
                options.push(argument)
            }
            _ => arguments.push(argument),
        }
    }
    options
}

/// A name that starts with `-` or `@` must not be read as an option.
pub fn as_operand(path: &Path) -> PathBuf {
    let is_ambiguous = matches!(path.as_os_str().as_encoded_bytes(), [b'-' | b'@', ..]);
    if is_ambiguous { Path::new(".").join(path) } else { path.into() }
}

impl Clang {
    pub fn compile(&self, source: &Path, more: &[&str]) -> Result<Compiled, Problem> {
        let source = as_operand(source);
        self.run(&Vec::from_iter(more.iter().map(OsStr::new).chain([source.as_os_str()])))
    }

    /// Makes one module of several, by compiling nothing beside them.
    pub fn link(&self, modules: &[PathBuf]) -> Result<Compiled, Problem> {
        let linked = modules.iter().flat_map(|module| {
            ["-Xclang".as_ref(), "-mlink-bitcode-file".as_ref(), "-Xclang".as_ref(), module.as_os_str()]
        });
        self.run(&Vec::from_iter(linked.chain(["-".as_ref()])))
    }

    fn run(&self, arguments: &[&OsStr]) -> Result<Compiled, Problem> {
        let named =
            self.program.clone().or_else(|| std::env::var_os("CLANG").filter(|it| !it.is_empty()).map(PathBuf::from));
        let usual = ["clang".into()].into_iter().chain(VERSIONS.rev().map(|version| format!("clang-{version}").into()));
        for program in named.clone().map_or_else(|| usual.collect(), |named| vec![named]) {
            let mut command = Command::new(&program);
            command.args(["-x", "cl", "-O2", "-c", "-emit-llvm", "-o", "-"]).args(&self.options).args(arguments);
            let output = match command.stdin(Stdio::null()).output() {
                Err(error) if error.kind() == ErrorKind::NotFound && named.is_none() => continue,
                output => output.map_err(|error| Problem::io("start", &program, &error))?,
            };
            let said = String::from_utf8_lossy(&output.stderr).into_owned();
            if !output.status.success() {
                return Err(Problem::new(format!("{} has failed:\n{}", quoted(&program), said.trim_end())));
            }
            return Ok(Compiled { bitcode: output.stdout, said });
        }
        Err(Problem::new("OpenCL C needs a clang, and there is none on `PATH`".into())
            .help("install one, or name it with `--clang` or `CLANG`"))
    }
}
