//! Compiles a `no_std` crate of kernels from a build script, with the toolchain that is building the host.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

/// For every crate that the kernels use.
const RUSTFLAGS: [&str; 4] = [
    "--cfg=pointee",
    // Or LLVM copies barriers into branches.
    "-Cllvm-args=-force-attribute=__spirv_ControlBarrier:convergent",
    // A GPU's lanes are its threads, and the vectorizer's tests for overlap would need the buffers' addresses.
    "-Cno-vectorize-loops",
    "-Cno-vectorize-slp",
];

/// Link-time optimisation brings in what the kernels call, from `core` too.
const PROFILE: [(&str, &str); 3] = [
    ("CARGO_PROFILE_RELEASE_LTO", "fat"),
    ("CARGO_PROFILE_RELEASE_PANIC", "abort"),
    ("CARGO_PROFILE_RELEASE_CODEGEN_UNITS", "1"),
];

/// Compiles the crate in `folder` to one module of bitcode in `OUT_DIR`, and returns its path. Cargo runs the build
/// script again when a source changes.
///
/// # Errors
///
/// Outside a build script, or if the crate does not compile. rustc's messages are then on standard error.
pub fn compile(folder: impl AsRef<Path>) -> io::Result<PathBuf> {
    let folder = fs::canonicalize(folder)?;
    let variable =
        |name| env::var_os(name).ok_or_else(|| io::Error::other(format!("{name} is set only for build scripts")));
    let host = variable("HOST")?;
    let out = Path::new(&variable("OUT_DIR")?).join(folder.file_name().unwrap_or_default());
    let mut cargo = Command::new(variable("CARGO")?);
    cargo
        .args(["rustc", "--release", "--lib", "--crate-type", "staticlib", "--manifest-path"])
        .arg(folder.join("Cargo.toml"));
    // With a target, the flags spare the crate's own build scripts and macros.
    cargo.arg("--target").arg(&host).arg("--target-dir").arg(&out).args(["--", "--emit=llvm-bc"]);
    cargo.envs(PROFILE).env("CARGO_ENCODED_RUSTFLAGS", RUSTFLAGS.join("\x1f")).env_remove("RUSTC_WORKSPACE_WRAPPER");
    if !cargo.status()?.success() {
        return Err(io::Error::other(format!("the kernels in {} do not compile", folder.display())));
    }

    let built = out.join(host).join("release");
    println!("cargo::rerun-if-changed={}", folder.join("Cargo.toml").display());
    // Cargo lists the sources as `make` does, with a backslash ahead of a space in a name.
    let rule = fs::read_to_string(newest(&built, "d")?)?.replace("\\ ", "\0");
    rule.split_whitespace()
        .skip(1)
        .for_each(|source| println!("cargo::rerun-if-changed={}", source.replace('\0', " ")));
    newest(&built.join("deps"), "bc")
}

fn newest(folder: &Path, extension: &str) -> io::Result<PathBuf> {
    let files = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
    let files = files.filter(|file| file.extension().is_some_and(|it| it == extension));
    let newest = files.max_by_key(|file| file.metadata().and_then(|data| data.modified()).ok());
    newest.ok_or_else(|| io::Error::other(format!("rustc has left no `.{extension}` file in {}", folder.display())))
}
