//! Finds and runs the programs that tests use. One that is missing fails the test.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use crate::Result;

/// No program may take longer, in seconds.
pub const PATIENCE: u32 = 120;

/// The version of clang that compiles a fixture which names none.
pub const CLANG: &str = "22";

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Target {
    OpenCl,
    Vulkan,
}

impl Target {
    pub const ALL: [Self; 2] = [Self::OpenCl, Self::Vulkan];

    pub fn name(self) -> &'static str {
        match self {
            Self::OpenCl => "opencl",
            Self::Vulkan => "vulkan",
        }
    }

    /// Where `scripts/setup` installs this target's driver.
    pub fn prefix(self) -> PathBuf {
        let default = || env::home_dir().unwrap_or_default().join(".cache/pointee");
        env::var_os("POINTEE_DRIVERS").map_or_else(default, PathBuf::from).join(self.name())
    }
}

/// A command that is stopped if it hangs.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    command_within(PATIENCE, program)
}

pub fn command_within(seconds: u32, program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new("timeout");
    command.arg(seconds.to_string()).arg(program);
    command
}

/// The command under test: the one that Cargo built, unless `POINTEE` names another.
pub fn pointee_path() -> PathBuf {
    let path = env::var_os("POINTEE").unwrap_or(env!("CARGO_BIN_EXE_pointee").into());
    std::path::absolute(path).expect("POINTEE is a path")
}

pub fn pointee() -> Command {
    let mut command = command(pointee_path());
    command.env("NO_COLOR", "1");
    command
}

/// One of SPIRV-Tools' programs.
pub fn spirv_tool(name: &str) -> Command {
    command(Target::Vulkan.prefix().join("bin").join(name))
}

/// The standard output of a command that must succeed.
pub fn run(command: &mut Command) -> Result<String> {
    let output = command.output()?;
    if !output.status.success() {
        return Err(complaint(command, &output).into());
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

pub fn complaint(command: &Command, output: &Output) -> String {
    let words: Vec<_> = command.get_args().skip(1).map(OsStr::to_string_lossy).collect();
    let hint = match output.status.code() {
        Some(124) => "it did not end in time",
        Some(127) => "run `scripts/setup` to install it",
        _ => "",
    };
    format!("`{}`: {}\n{}{hint}", words.join(" "), output.status, String::from_utf8_lossy(&output.stderr))
}

/// Compiles source to LLVM IR, by its extension. Later options override the defaults.
pub fn compile(source: &Path, clang: &str, options: &[&str], bitcode: &Path) -> Result {
    let extension = source.extension().and_then(OsStr::to_str).unwrap_or_default();
    let mut command = command(if extension == "rs" { "rustc".into() } else { format!("clang-{clang}") });
    let (defaults, output) = match extension {
        "hlsl" => {
            ("--driver-mode=dxc -hlsl-no-stdinc -T cs_6_6 -spirv -fspv-target-env=vulkan1.3 -Xclang -emit-llvm", "-Fc")
        }
        "cu" => (
            "--cuda-device-only --cuda-gpu-arch=sm_80 --cuda-feature=+ptx70 -nocudainc -nocudalib -Iinclude -O2 -w -c -emit-llvm",
            "-o",
        ),
        "hip" => ("--cuda-device-only --offload-arch=gfx1100 -nogpuinc -nogpulib -Iinclude -O2 -w -c -emit-llvm", "-o"),
        "rs" => (
            "--edition 2024 --crate-type lib --crate-name kernels --emit llvm-bc -C opt-level=3 -C panic=abort \
             -C llvm-args=-force-attribute=__spirv_ControlBarrier:convergent",
            "-o",
        ),
        _ => ("-target spir64 -O2 -w -c -emit-llvm", "-o"),
    };
    run(command.args(defaults.split(' ')).args(options).arg(source).arg(output).arg(bitcode)).map(drop)
}

/// Checks text with the last LLVM that has typed pointers by default.
pub fn validate_llvm(text: &Path) -> Result {
    run(command("llvm-as-14").arg("--disable-output").arg(text)).map(drop)
}

/// Validates a module, on Vulkan for the oldest version that takes its version of SPIR-V.
pub fn validate(module: &Path, target: Target) -> Result {
    let mut command = spirv_tool("spirv-val");
    if target == Target::Vulkan {
        let environment = match std::fs::read(module)?.get(5) {
            Some(0..=3) => "vulkan1.1",
            Some(4..=5) => "vulkan1.2",
            _ => "vulkan1.3",
        };
        command.args(["--target-env", environment]);
    }
    run(command.arg(module)).map(drop)
}
