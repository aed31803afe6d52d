//! Carries a kernel that `build.rs` has translated.

const SAXPY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/saxpy.spv"));

fn main() {
    println!("saxpy is {} bytes of SPIR-V, ready for clCreateProgramWithIL", SAXPY.len());
}

#[test]
fn the_kernel_is_spirv_with_its_entry_point() {
    assert!(SAXPY.starts_with(&0x0723_0203_u32.to_le_bytes()));
    assert!(SAXPY.windows(6).any(|bytes| bytes == b"saxpy\0"));
}
