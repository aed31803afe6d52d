//! Launches kernels on PoCL and on lavapipe.
//!
//! Drivers crash, and these two bring different builds of LLVM, so each module runs in a process of its
//! own: this binary again, with a request in a file. It is short-lived, and so frees nothing.

mod launch;
mod opencl;
mod vulkan;
pub mod webgpu;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

pub use launch::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
pub use vulkan::draw::{Attribute, Draw, Drawn};
use walkdir::WalkDir;

use crate::Result;
use crate::tools::{self, Target};

/// Names the file that holds the request, which the reply then replaces.
const EXCHANGE: &str = "POINTEE_DRIVER_EXCHANGE";

#[derive(Serialize, Deserialize)]
enum Request {
    Launch(Target, PathBuf, Vec<Launch>),
    /// With pointee's input and its flags.
    WebGpu(PathBuf, Vec<String>, Vec<Launch>),
    Draw(Box<Draw>),
}

pub struct Ran {
    /// After each launch.
    pub memory: Vec<Memory>,
    /// What OpenCL's `printf` wrote.
    pub printed: String,
}

/// Runs each launch on fresh memory.
pub fn run(target: Target, module: &Path, launches: &[Launch]) -> Result<Ran> {
    run_with(target, module, launches, &[], tools::PATIENCE)
}

/// Runs each launch through wgpu. WebGPU's modules fix the launch's sizes, so this takes pointee's input.
pub fn run_on_webgpu(input: &Path, flags: &[String], launches: &[Launch]) -> Result<Ran> {
    let libraries = Target::Vulkan.prefix().join("lib");
    let settings = [("LD_LIBRARY_PATH", &*libraries.to_string_lossy())];
    let request = Request::WebGpu(input.into(), flags.into(), launches.into());
    ask(Target::Vulkan, &request, &settings, tools::PATIENCE).map(|(memory, printed)| Ran { memory, printed })
}

pub fn draw(draw: Draw) -> Result<Drawn> {
    Ok(ask(Target::Vulkan, &Request::Draw(draw.into()), &[], tools::PATIENCE)?.0)
}

/// Environment variables for the driver.
pub type Settings<'s> = &'s [(&'s str, &'s str)];

/// Like [`run`], with other settings than the usual, and for at most so many seconds.
pub fn run_with(target: Target, module: &Path, launches: &[Launch], settings: Settings, seconds: u32) -> Result<Ran> {
    let request = Request::Launch(target, module.into(), launches.into());
    ask(target, &request, settings, seconds).map(|(memory, printed)| Ran { memory, printed })
}

/// The reply, and what the driver printed.
fn ask<R: DeserializeOwned>(
    target: Target,
    request: &Request,
    settings: Settings,
    seconds: u32,
) -> Result<(R, String)> {
    let exchange = tempfile::NamedTempFile::new()?;
    fs::write(&exchange, postcard::to_stdvec(request)?)?;
    let prefix = target.prefix();
    let mut child = tools::command_within(seconds, env::current_exe()?);
    if !prefix.exists() {
        return Err(format!("there is no driver in {}; run `scripts/setup`", prefix.display()).into());
    }
    match target {
        Target::OpenCl => child
            // PoCL 7.1 may repeat a load after a store to its address, and fails on irreducible loops that it inlines.
            .envs([("POCL_PREGION_VALUE_REMAT", "0"), ("POCL_LLVM_ALWAYS_INLINE", "0")])
            .env("OPENCL_DYLIB_PATH", prefix.join("lib/libOpenCL.so.1"))
            .env("OCL_ICD_VENDORS", prefix.join("etc/OpenCL/vendors")),
        Target::Vulkan => on_lavapipe(&mut child),
    };
    let printed = tools::run(child.envs(settings.iter().copied()).env(EXCHANGE, exchange.path()))?;
    Ok((postcard::from_bytes(&fs::read(exchange)?)?, printed))
}

/// Makes lavapipe the only Vulkan driver that a command finds.
pub fn on_lavapipe(command: &mut Command) -> &mut Command {
    command
        .env("VK_DRIVER_FILES", Target::Vulkan.prefix().join("share/vulkan/icd.d"))
        // Given no folder for its memory files, it makes one, and crashes if another process has just done so.
        .env("XDG_RUNTIME_DIR", env::temp_dir())
}

/// The bitcode that PoCL makes of a module and its builtins. Its work-group passes wait for a launch.
pub fn as_pocl_reads(module: &Path) -> Result<Vec<u8>> {
    let cache = tempfile::tempdir()?;
    let settings = [("POCL_KERNEL_CACHE", "1"), ("POCL_CACHE_DIR", &cache.path().to_string_lossy())];
    run_with(Target::OpenCl, module, &[], &settings, tools::PATIENCE)?;
    let program = WalkDir::new(&cache).into_iter().flatten().find(|file| file.file_name() == "program.bc");
    Ok(fs::read(program.ok_or("PoCL has left no bitcode")?.path())?)
}

/// Whether a complaint is of a signal, rather than of a refusal or a hang.
pub fn is_death(complaint: &str) -> bool {
    complaint.lines().next().is_some_and(|line| line.contains("`: signal: "))
}

/// Answers the request, if this process was started for one.
pub fn serve() -> Option<ExitCode> {
    let Err(failure) = answer(Path::new(&env::var_os(EXCHANGE)?)) else { return Some(ExitCode::SUCCESS) };
    eprintln!("the driver failed: {}", failure.message().unwrap_or_default());
    Some(ExitCode::FAILURE)
}

fn answer(exchange: &Path) -> Result {
    let reply = match postcard::from_bytes(&fs::read(exchange)?)? {
        Request::Launch(Target::OpenCl, module, launches) => {
            postcard::to_stdvec(&opencl::run(&fs::read(module)?, &launches)?)
        }
        Request::Launch(Target::Vulkan, module, launches) => {
            postcard::to_stdvec(&vulkan::run(&fs::read(module)?, &launches)?)
        }
        Request::WebGpu(input, flags, launches) => {
            postcard::to_stdvec(&webgpu::run(&fs::read(input)?, &flags, &launches)?)
        }
        Request::Draw(draw) => postcard::to_stdvec(&vulkan::draw::run(&draw)?),
    };
    Ok(fs::write(exchange, reply?)?)
}
