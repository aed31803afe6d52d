//! Structs that are made for real compilers' output, and the C header.

use std::fs;
use std::path::Path;

use libtest_mimic::Trial;
use regex::Regex;

use crate::{Result, tools};

/// A program, its compiler's flags, and patterns for its typed LLVM.
const CASES: &[(&str, &str, &[&str])] = &[
    (
        "lost-struct.c",
        "",
        &[r"%struct.Job = type \{ float\*, i32\*, double\* \}", r"getelementptr inbounds %struct.Job, .* i32 2"],
    ),
    ("lost-struct.c", "-fno-strict-aliasing", &[r"%recovered.1 = type \{ float\*, i32\*, double\* \}"]),
    ("false-unanimous.c", "", &[r"%struct.Account = type \{ i32, float, double \}"]),
    ("sibling-classes.cpp", "", &[r"@_ZNK3Box5labelEv\(%struct.Box\* ", r"@_Z5id_ofRK5Shape\(%struct.Shape\* "]),
    ("sibling-classes.cpp", "-fno-strict-aliasing", &[r"@_ZNK3Box5labelEv\(%struct.Box\* "]),
    (
        "records.c",
        "",
        &[
            r"%struct.Node = type \{ %struct.Node\*, %struct.Point, \[4 x i32\], i32, double \(%struct.Node\*\)\* \}",
            r"@last\(%struct.Node\* ",
            r"%struct.Node\* @make\(",
        ],
    ),
    (
        "records.c",
        "-g -fno-strict-aliasing",
        &[r"%struct.Node = type \{ %struct.Node\*, %struct.Point, \[4 x i32\], i32, double \(%struct.Node\*\)\* \}"],
    ),
    ("tree.rs", "-Copt-level=2", &[r#"define .*drop_in_place.*\(%"struct.tree::Tree"\* "#]),
    (
        "tree.rs",
        "-Copt-level=2 -Csymbol-mangling-version=v0",
        &[r#"define .*drop_in_place.*\(%"struct.tree::Tree"\* "#],
    ),
    ("tree.rs", "-Copt-level=2 -g", &[r"define .*drop_in_place.*\(%struct.Tree\* "]),
];

pub fn trials() -> Vec<Trial> {
    let case = |&(program, flags, patterns): &'static (_, _, _)| {
        Trial::test(format!("structs::{program} {flags}"), move || has_structs(program, flags, patterns))
    };
    let header = |(program, flags): (&'static str, &'static str)| {
        Trial::test(format!("structs::the header of {program} {flags} has the offsets"), move || {
            header_holds(program, flags)
        })
    };
    let headers = [("records.c", "-g"), ("machine.c", ""), ("processor.c", ""), ("shapes.cpp", ""), ("tree.rs", "-g")];
    CASES.iter().map(case).chain(headers.map(header)).collect()
}

fn emit(program: &str, flags: &str, kind: &str, folder: &Path) -> Result<String> {
    let opaque = folder.join("opaque.ll");
    let (compiler, fixed) = match program.ends_with(".rs") {
        true => ("rustc".into(), ["--crate-type=lib", "--edition=2024", "--emit=llvm-ir"]),
        false => (format!("clang-{}", tools::CLANG), ["-O2", "-S", "-emit-llvm"]),
    };
    let mut compile = tools::command(compiler);
    compile.args(fixed).args(flags.split_whitespace()).arg("-o").arg(&opaque);
    tools::run(compile.arg(Path::new("tests/infer/data").join(program)))?;
    tools::run(tools::pointee().arg(opaque).args(["--emit", kind]))
}

fn has_structs(program: &str, flags: &str, patterns: &[&str]) -> Result {
    let scratch = tempfile::tempdir()?;
    let typed = emit(program, flags, "typed-llvm", scratch.path())?;
    fs::write(scratch.path().join("typed.ll"), &typed)?;
    tools::validate_llvm(&scratch.path().join("typed.ll"))?;
    for pattern in patterns {
        assert!(Regex::new(pattern)?.is_match(&typed), "{pattern}:\n{typed}");
    }
    Ok(())
}

/// A field without a name is called after its offset, and so is padding.
fn header_holds(program: &str, flags: &str) -> Result {
    let scratch = tempfile::tempdir()?;
    let header = emit(program, flags, "c-header", scratch.path())?;
    let field = Regex::new(r"\b(?:field|padding)_(\d+)\b")?;
    let mut checks = String::from("#include \"module.h\"\n");
    for found in Regex::new(r"(?ms)^(struct \w+) \{(.*?)^\};")?.captures_iter(&header) {
        for field in field.captures_iter(&found[2]) {
            checks +=
                &format!("_Static_assert(__builtin_offsetof({}, {}) == {}, \"\");\n", &found[1], &field[0], &field[1]);
        }
    }
    if program == "records.c" {
        assert!(header.contains("    double (*weigh)(struct Node *);\n"), "{header}");
        checks += "_Static_assert(__builtin_offsetof(struct Node, weigh) == 48 && sizeof(struct Node) == 56, \"\");\n";
    }
    assert!(checks.contains("_Static_assert"), "{header}");
    fs::write(scratch.path().join("module.h"), &header)?;
    fs::write(scratch.path().join("checks.c"), checks)?;
    let mut clang = tools::command(format!("clang-{}", tools::CLANG));
    tools::run(clang.args(["-fsyntax-only", "-fno-builtin", "-Werror"]).arg(scratch.path().join("checks.c"))).map(drop)
}
