//! From OpenCL C to a result on Vulkan: compiles `bias.cl`, translates it, and has `host/vulkan.rs` launch it.
//!
//! Needs `clang-19` and a Vulkan driver.
#![allow(unsafe_code, reason = "Vulkan is a C API")]

#[path = "host/vulkan.rs"]
mod vulkan;

use std::process::{Command, Stdio};

use pointee::{Options, Target};

use crate::vulkan::{Argument, Gpu, Result};

const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/bias.cl");

fn main() -> Result<()> {
    let mut clang = Command::new("clang-19");
    clang.args(["-target", "spir64", "-O2", "-c", "-emit-llvm", "-o", "-", SOURCE]).stderr(Stdio::inherit());
    let translation = pointee::translate(&clang.output()?.stdout, &Options::new(Target::Vulkan))?;

    // SAFETY: the system's Vulkan loader is sound.
    let gpu = unsafe { Gpu::open(&translation)? };
    let x = [2.0, 4.0, 6.0, 8.0];
    let a = 0.5_f32.to_ne_bytes();
    for bias in [&[10.0, 20.0, 30.0, 40.0][..], &[]] {
        let arguments = [Argument::Buffer(&x), Argument::Buffer(bias), Argument::Bytes(&a)];
        // SAFETY: the kernel touches one element of each buffer for each work-item.
        let buffers = unsafe { gpu.launch(&translation, &arguments, x.len() as u32)? };
        println!("a * x + {bias:?} = {:?}", buffers[0]);
    }
    Ok(())
}
