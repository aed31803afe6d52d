//! Runs the examples that need a driver or a command line. `cargo test` builds them, unless it is told to build one test only.

use libtest_mimic::Trial;

use crate::tools::{self, Target};
use crate::{Result, driver};

pub fn trials() -> Vec<Trial> {
    vec![
        Trial::test("examples::run_on_vulkan", run_on_vulkan),
        Trial::test("examples::own_command", own_command),
        Trial::test("examples::draw_triangle", draw_triangle),
    ]
}

fn draw_triangle() -> Result {
    let picture = tempfile::NamedTempFile::new()?;
    let mut command =
        tools::command(std::path::Path::new(env!("CARGO_BIN_EXE_pointee")).with_file_name("examples/draw_triangle"));
    driver::on_lavapipe(&mut command).env("LD_LIBRARY_PATH", Target::Vulkan.prefix().join("lib"));
    tools::run(command.arg(picture.path()))?;

    let mut pixels = vec![0; 4 * 256 * 256];
    png::Decoder::new(std::io::BufReader::new(picture)).read_info()?.next_frame(&mut pixels)?;
    let at = |x: usize, y: usize| &pixels[4 * (256 * y + x)..][..4];
    assert_eq!([at(10, 10), at(25, 235), at(55, 235)], [[0, 0, 0, 0], [0, 80, 160, 255], [255, 160, 0, 255]]);
    Ok(())
}

fn own_command() -> Result {
    let example = std::path::Path::new(env!("CARGO_BIN_EXE_pointee")).with_file_name("examples/own_command");
    let output = tools::command(&example).args(["examples/saxpy.ll", "--emit", "types"]).output()?;
    assert!(String::from_utf8(output.stderr)?.contains("warning[writes-argument]: `@saxpy` writes to its argument 0"));
    let listed = tools::run(tools::command(example).args(["examples/saxpy.ll", "--emit=facts", "--relation=warned"]))?;
    assert!(listed.contains("writes-argument"));
    Ok(())
}

fn run_on_vulkan() -> Result {
    let example = tools::pointee_path().with_file_name("examples/run_on_vulkan");
    if !example.exists() {
        return Err("the example is not built; run `cargo build --examples`".into());
    }
    // The example looks for the system's loader, and is shown only that one of the driver's libraries.
    let prefix = Target::Vulkan.prefix();
    let libraries = tempfile::tempdir()?;
    std::os::unix::fs::symlink(prefix.join("lib/libvulkan.so.1"), libraries.path().join("libvulkan.so.1"))?;
    let mut command = tools::command(example);
    driver::on_lavapipe(&mut command).env("LD_LIBRARY_PATH", libraries.path());
    let expected = "a * x + [10.0, 20.0, 30.0, 40.0] = [11.0, 22.0, 33.0, 44.0]\na * x + [] = [1.0, 2.0, 3.0, 4.0]\n";
    assert_eq!(tools::run(&mut command)?, expected);
    Ok(())
}
