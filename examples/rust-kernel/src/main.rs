//! From a Rust function to a checked result on Vulkan. `build.rs` has compiled `kernels/` to bitcode.

#[path = "../../host/vulkan.rs"]
mod vulkan;

use pointee::{Options, Target};

use crate::vulkan::{Argument, Gpu, Result};

fn main() -> Result<()> {
    let translation = pointee::translate(include_bytes!(env!("KERNELS")), &Options::new(Target::Vulkan))?;
    let points = [[0.0, 0.0], [3.0, 4.0], [3.0, 0.0], [8.0, 12.0], [8.0, 10.0], [7.0, 10.0]];
    // A slice is two arguments.
    let count = (points.len() as u64).to_ne_bytes();
    let arguments = [Argument::Buffer(points.as_flattened()), Argument::Bytes(&count), Argument::Buffer(&[0.0])];
    // SAFETY: the kernel stays within the slice.
    let buffers = unsafe { Gpu::open(&translation)?.launch(&translation, &arguments, 8)? };
    let length = buffers[1][0];
    println!("the path is {length:.3} long");
    if (length - 25.0).abs() < 1e-4 { Ok(()) } else { Err("that should have been 25".into()) }
}
