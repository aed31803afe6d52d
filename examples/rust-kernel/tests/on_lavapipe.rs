//! Runs the example on the driver that `scripts/setup` installs.

use std::env;
use std::path::PathBuf;
use std::process::Command;

#[test]
fn finds_the_length() {
    prints(env!("CARGO_BIN_EXE_pointee-rust-kernel-example"), "the path is 25.000 long\n");
}

#[test]
fn runs_cuda_and_rust_on_wgpu() {
    prints(env!("CARGO_BIN_EXE_on_wgpu"), "CUDA: the sum is 5050\nRust: the path is 25.000 long\n");
}

fn prints(program: &str, expected: &str) {
    let drivers =
        env::var_os("POINTEE_DRIVERS").map_or_else(|| env::home_dir().unwrap().join(".cache/pointee"), PathBuf::from);
    // The example looks for the system's loader, and is shown only that one of the driver's libraries.
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(drivers.join("vulkan/lib/libvulkan.so.1"), folder.path().join("libvulkan.so.1"))
        .unwrap();
    let mut example = Command::new(program);
    example.env("VK_DRIVER_FILES", drivers.join("vulkan/share/vulkan/icd.d"));
    let output =
        example.envs([("LD_LIBRARY_PATH", folder.path()), ("XDG_RUNTIME_DIR", folder.path())]).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), expected, "{output:?}");
}
