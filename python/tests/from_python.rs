//! Runs the Python tests on the library that Cargo has built, in the environment that `scripts/setup` makes.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

#[test]
fn the_python_tests_pass() {
    let folder = tempfile::tempdir().unwrap();
    let package = folder.path().join("pointee");
    fs::create_dir(&package).unwrap();
    fs::copy("pointee/__init__.py", package.join("__init__.py")).unwrap();
    let library = env::current_exe().unwrap().with_file_name("libpointee_native.so");
    fs::copy(library, package.join("_native.abi3.so")).unwrap();

    let default = || Path::new(&env::var_os("HOME").unwrap()).join(".cache/pointee");
    let prefix = env::var_os("POINTEE_DRIVERS").map_or_else(default, PathBuf::from).join("opencl");
    let mut python = Command::new(prefix.join("bin/python"));
    python.args(["-B", "-m", "unittest", "discover", "-s"]).arg(Path::new("tests").canonicalize().unwrap());
    python
        .current_dir(&folder)
        .env("PYTHONPATH", folder.path())
        .env("OCL_ICD_VENDORS", prefix.join("etc/OpenCL/vendors"));
    assert!(python.status().expect("scripts/setup installs Python and PyOpenCL").success());
}
