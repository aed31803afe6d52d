//! CUDA, HIP and Rust as their users meet them: the manual's commands, whole libraries, and libclc.

use std::fmt::Write;
use std::path::{self, Path};
use std::{env, fs};

use libtest_mimic::Trial;
use regex::Regex;

use crate::tools::{self, Target};
use crate::{Result, driver, header::Header};

pub fn trials() -> Vec<Trial> {
    let pages =
        ["cuda", "hip", "rust"].map(|page| Trial::test(format!("front_ends::{page}.md"), move || commands_run(page)));
    let mut trials = Vec::from(pages);
    trials.push(Trial::test("front_ends::all_of_libdevice", || library_translates("cuda", "cu")));
    trials.push(Trial::test("front_ends::all_of_ocml", || library_translates("hip", "hip")));
    trials.push(Trial::test("front_ends::libclc", libclc_links_and_runs));
    trials
}

/// Runs the page's first block of commands as it stands, in a folder with the project's headers and examples.
fn commands_run(page: &str) -> Result {
    let text = fs::read_to_string(format!("docs/{page}.md"))?;
    let script =
        text.split("```sh\n").nth(1).and_then(|rest| rest.split("```").next()).ok_or("the page has no commands")?;
    let folder = tempfile::tempdir()?;
    for name in ["include", "examples"] {
        std::os::unix::fs::symlink(path::absolute(name)?, folder.path().join(name))?;
    }
    let installed = tools::pointee_path().parent().map(Path::to_path_buf);
    let path =
        env::join_paths(installed.into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap_or_default())))?;
    tools::run(tools::command("sh").args(["-ec", script]).current_dir(&folder).env("PATH", path))?;
    Target::ALL.into_iter().try_for_each(|it| tools::validate(&folder.path().join(format!("{}.spv", it.name())), it))
}

/// Calls every function that clang declares for the vendor's library.
fn library_translates(vendor: &str, extension: &str) -> Result {
    let folder = tools::run(tools::command(format!("clang-{}", tools::CLANG)).arg("-print-resource-dir"))?;
    let declarations = fs::read_to_string(format!("{}/include/__clang_{vendor}_libdevice_declares.h", folder.trim()))?;
    let mut source = format!(
        "#include \"{vendor}.h\"
        template <class T> POINTEE_INLINE T argument(T *, void *memory) {{ return *(T *)memory; }}
        template <class T> POINTEE_INLINE T *argument(T **, void *memory) {{ return (T *)((char *)memory + 8); }}
        template <class R, class... P> POINTEE_INLINE void call(R (*function)(P...), void *memory, void *own) {{
            if constexpr (__is_same(R, void)) function(argument((P *)0, __is_pointer(P) ? own : memory)...);
            else *(R *)memory = function(argument((P *)0, __is_pointer(P) ? own : memory)...);
        }}
        extern \"C\" __global__ void k(double *memory) {{ double own[4] = {{}};\n"
    );
    let names = Regex::new(r"\b(__(?:nv|ocml|ockl)_\w+)\(")?;
    let names = Vec::from_iter(names.captures_iter(&declarations).map(|found| found[1].to_owned()));
    assert!(names.len() > 200, "the declarations are not found");
    names.iter().enumerate().try_for_each(|(index, name)| writeln!(source, "call({name}, memory + {index}, own);"))?;

    let scratch = tempfile::tempdir()?;
    let [input, bitcode, module] =
        [extension, "bc", "spv"].map(|extension| scratch.path().join("k").with_extension(extension));
    fs::write(&input, source + "}")?;
    tools::compile(&input, tools::CLANG, &[], &bitcode)?;
    for target in Target::ALL {
        tools::run(tools::pointee().arg(&bitcode).args(["--target", target.name(), "-o"]).arg(&module))?;
        tools::validate(&module, target)?;
    }
    Ok(())
}

/// Debian's libclc defines every builtin that the kernel calls.
fn libclc_links_and_runs() -> Result {
    const LIBRARY: &str = "/usr/lib/clc/nvptx64--nvidiacl.bc";
    let source = Path::new("tests/dialect/gpu/data/calls-libclc.cl");
    let scratch = tempfile::tempdir()?;
    let [bitcode, module] = ["k.bc", "k.spv"].map(|name| scratch.path().join(name));
    tools::compile(source, "19", &["-target", "nvptx64--nvidiacl"], &bitcode)?;
    let tests = Header::parse(&fs::read_to_string(source)?)?.tests;
    for target in Target::ALL {
        tools::run(
            tools::pointee().arg(&bitcode).args(["--link", LIBRARY, "--target", target.name(), "-o"]).arg(&module),
        )?;
        tools::validate(&module, target)?;
        tests[0].compare(&driver::run(target, &module, &[tests[0].launch.clone()])?.memory[0])?;
    }
    Ok(())
}
