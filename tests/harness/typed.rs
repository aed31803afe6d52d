//! Typed LLVM and the list of types, on whole programs of C, C++ and Rust.

use std::fs;
use std::path::{Path, PathBuf};

use libtest_mimic::Trial;
use regex::Regex;

use crate::{Result, tools};

const DATA: &str = "tests/infer/data";

pub fn trials() -> Vec<Trial> {
    let mut trials = Vec::new();
    for level in ["-O0", "-O2"] {
        for (program, clang) in [("machine.c", "clang"), ("processor.c", "clang"), ("shapes.cpp", "clang++")] {
            let name = format!("typed::{program} {level} does the same when clang 14 builds it");
            trials.push(Trial::test(name, move || runs_alike(program, clang, level)));
        }
        trials.push(Trial::test(format!("typed::machine.c {level} has the same types in any order"), move || {
            shuffled(level)
        }));
    }
    for (clang, level) in [("14", "-O0"), ("19", "-O2"), ("22", "-O0"), ("22", "-O2")] {
        let name =
            format!("typed::declared.c {level} has its declared types from the debug information of clang {clang}");
        trials.push(Trial::test(name, move || has_declared_types(clang, level)));
    }
    for target in ["x86_64-pc-windows-msvc", "i686-pc-windows-msvc"] {
        trials.push(Trial::test(format!("typed::funclets.cpp keeps its handlers for {target}"), move || {
            keeps_funclets(target)
        }));
    }
    for level in ["0", "2"] {
        trials.push(Trial::test(format!("typed::tree.rs -O{level} is valid"), move || rust_is_valid(level)));
    }
    trials.push(Trial::test("typed::debug-member.c takes little memory", member_of_another_type));
    trials
}

fn member_of_another_type() -> Result {
    let scratch = tempfile::tempdir()?;
    let opaque = compile("debug-member.c", "clang", "-O2", scratch.path())?;
    let mut shell = tools::command("sh");
    shell.args(["-c", r#"ulimit -v 500000; exec "$0" "$1" --emit types"#]).arg(tools::pointee_path()).arg(&opaque);
    assert!(tools::run(&mut shell)?.contains("%struct.Queue*"));
    retype(&opaque).map(drop)
}

fn compile(program: &str, clang: &str, level: &str, folder: &Path) -> Result<PathBuf> {
    let text = folder.join("opaque.ll");
    let mut command = tools::command(format!("{clang}-{}", tools::CLANG));
    command.args([level, "-g", "-fno-discard-value-names", "-S", "-emit-llvm", "-o"]).arg(&text);
    tools::run(command.arg(Path::new(DATA).join(program))).map(|_| text)
}

fn retype(opaque: &Path) -> Result<PathBuf> {
    let typed = opaque.with_file_name("typed.ll");
    tools::run(tools::pointee().arg(opaque).args(["--emit", "typed-llvm", "-o"]).arg(&typed))?;
    tools::run(tools::command("llvm-as-14").arg("--disable-output").arg(&typed)).map(|_| typed)
}

fn runs_alike(program: &str, clang: &str, level: &str) -> Result {
    let scratch = tempfile::tempdir()?;
    let opaque = compile(program, clang, level, scratch.path())?;
    let typed = retype(&opaque)?;
    let output_of = |version: &str, text: &Path| {
        let binary = text.with_extension("out");
        tools::run(tools::command(format!("{clang}-{version}")).arg(text).args(["-w", "-lm", "-o"]).arg(&binary))?;
        tools::run(&mut tools::command(binary))
    };
    let expected = output_of(tools::CLANG, &opaque)?;
    assert!(expected.lines().count() > 3, "{expected}");
    assert_eq!(output_of("14", &typed)?, expected);

    let definition = Regex::new(r"(?m)^ *([%@][A-Za-z_][\w.]*) = ")?;
    let opaque = fs::read_to_string(opaque)?;
    let typed = fs::read_to_string(typed)?;
    let kept: Vec<_> = definition.captures_iter(&typed).map(|found| found[1].to_owned()).collect();
    let lost = definition.captures_iter(&opaque).map(|found| found[1].to_owned()).find(|name| !kept.contains(name));
    assert_eq!(lost, None);
    Ok(())
}

/// No use in `declared.c` tells its types.
fn has_declared_types(clang: &str, level: &str) -> Result {
    let scratch = tempfile::tempdir()?;
    for form in ["-S", "-c"] {
        let opaque = scratch.path().join("opaque");
        let mut command = tools::command(format!("clang-{clang}"));
        command.args([level, form, "-g", "-fno-strict-aliasing", "-emit-llvm", "-o"]).arg(&opaque);
        tools::run(command.arg(Path::new(DATA).join("declared.c")))?;
        let typed = fs::read_to_string(retype(&opaque)?)?;
        for expected in [
            r"%struct.Job = type \{ i32, float\*, i8\*, \[2 x %struct.Job\*\], %struct.Pair\* \}",
            r"%struct.Pair = type \{ i16\*, i64\*\* \}",
            r"@table = .*global \[3 x double\*\]",
            r"%struct.Job\* @pass\(%struct.Job\* [^,]*, i32\*\* [^,]*, i8\* ",
        ] {
            assert!(Regex::new(expected)?.is_match(&typed), "{expected} with {form}:\n{typed}");
        }
    }
    Ok(())
}

/// Each call names the pad that clang gave it, and LLVM 14 compiles the result.
fn keeps_funclets(target: &str) -> Result {
    let scratch = tempfile::tempdir()?;
    let opaque = scratch.path().join("opaque.ll");
    let mut command = tools::command(format!("clang++-{}", tools::CLANG));
    command.args(["-target", target, "-O2", "-S", "-emit-llvm", "-o"]).arg(&opaque);
    tools::run(command.arg(Path::new(DATA).join("funclets.cpp")))?;
    let typed = retype(&opaque)?;
    tools::run(tools::command("llc-14").arg("--filetype=null").arg(&typed))?;
    let bundle = Regex::new(r#"@"\?(\w+)@.*("funclet"\(token %\w+\))"#)?;
    let bundles = |path| -> Result<Vec<String>> {
        Ok(bundle.captures_iter(&fs::read_to_string(path)?).map(|found| [&found[1], &found[2]].concat()).collect())
    };
    assert!(bundles(&opaque)?.len() > 3);
    assert_eq!(bundles(&typed)?, bundles(&opaque)?);
    Ok(())
}

fn rust_is_valid(level: &str) -> Result {
    let scratch = tempfile::tempdir()?;
    let opaque = scratch.path().join("opaque.ll");
    let mut rustc = tools::command("rustc");
    rustc.args(["--crate-type=lib", "--edition=2024", "--emit=llvm-ir", "-C", &format!("opt-level={level}"), "-o"]);
    tools::run(rustc.arg(&opaque).arg(Path::new(DATA).join("tree.rs")))?;
    retype(&opaque).map(drop)
}

fn sorted_types(path: &Path) -> Result<Vec<String>> {
    let list = tools::run(tools::pointee().arg(path).args(["--emit", "types"]))?;
    let mut lines: Vec<String> = list.lines().map(|line| line.trim_end_matches(',').into()).collect();
    lines.sort();
    Ok(lines)
}

fn shuffled(level: &str) -> Result {
    let scratch = tempfile::tempdir()?;
    let path = compile("machine.c", "clang", level, scratch.path())?;
    // Numbered values and blocks would have to stay in order.
    let text = Regex::new(r"(?m)(%|^)(\d+)\b")?.replace_all(&fs::read_to_string(&path)?, "${1}n.$2").into_owned();
    fs::write(&path, &text)?;
    let expected = sorted_types(&path)?;
    assert!(expected.iter().any(|line| line.contains("i32**")));

    let function = Regex::new(r"(?ms)^(define [^\n]*\n)(.*?)\n\}$")?;
    for seed in 0..8 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut functions: Vec<String> = Vec::new();
        for found in function.captures_iter(&text) {
            let mut blocks: Vec<&str> = found[2].split("\n\n").collect();
            random.shuffle(&mut blocks[1..]);
            functions.push(format!("{}{}\n}}", &found[1], blocks.join("\n\n")));
        }
        random.shuffle(&mut functions);
        fs::write(&path, function.replace_all(&text, |_: &regex::Captures<'_>| functions.pop().unwrap()).as_bytes())?;
        assert_eq!(sorted_types(&path)?, expected, "with seed {seed}");
    }
    Ok(())
}
