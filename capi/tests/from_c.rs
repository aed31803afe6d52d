//! Checks the header against the source, and runs a C program on both libraries under valgrind.

use std::path::Path;
use std::process::Command;

#[test]
fn the_header_is_current() {
    let config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    let mut header = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src("src/lib.rs").generate().unwrap().write(&mut header);
    expect_test::expect_file!["../include/pointee.h"].assert_eq(str::from_utf8(&header).unwrap());
}

#[test]
fn a_c_program_runs_on_the_static_library() {
    build_and_run("libpointee_c.a");
}

#[test]
fn a_c_program_runs_on_the_shared_library() {
    build_and_run("libpointee_c.so");
}

fn build_and_run(library: &str) {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(library).with_added_extension("test");
    let mut compile = Command::new("cc");
    compile.args(["-std=c99", "-Wall", "-Wextra", "-Werror", "-Iinclude", "tests/translate.c"]);
    compile.arg(std::env::current_exe().unwrap().with_file_name(library));
    assert!(compile.args(["-lm", "-lpthread", "-ldl", "-o"]).arg(&program).status().unwrap().success());

    let mut valgrind = Command::new("valgrind");
    valgrind.args(["--quiet", "--leak-check=full", "--error-exitcode=1"]).arg(program).arg("../examples/saxpy.ll");
    assert!(valgrind.status().expect("scripts/setup installs valgrind").success());
}
