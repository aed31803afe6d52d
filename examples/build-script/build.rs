//! Translates a kernel at build time, so that the program needs no compiler when it runs.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use pointee::{Options, Target};

const KERNEL: &str = "../saxpy.ll";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={KERNEL}");
    let translation = pointee::translate(&fs::read(KERNEL)?, &Options::new(Target::OpenCl))?;
    for warning in translation.warnings() {
        println!("cargo::warning={KERNEL}: {}", warning.message);
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("saxpy.spv"), translation.to_bytes())?)
}
