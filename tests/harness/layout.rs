//! Holds the sources to the layout that `docs/architecture.md` describes.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use libtest_mimic::Trial;
use regex::Regex;
use walkdir::WalkDir;

use crate::Result;

/// A folder uses only those behind it, and those in its own line.
const LAYERS: &[&[&str]] = &[
    &["cli", "testing"],
    &["api"],
    &["pipeline"],
    &["backend"],
    &["dialect"],
    &["legalize"],
    &["transform"],
    &["infer"],
    &["read", "emit"],
    &["config"],
    &["rules"],
    &["datalog"],
    &["ir", "diagnostic"],
];

/// The folders in `dialect/` that are no dialect.
const SHARED: &str = "builtin";

pub fn trials() -> Vec<Trial> {
    vec![
        Trial::test("layout::imports_run_one_way", imports_run_one_way),
        Trial::test("layout::no_files_import_each_other", no_files_import_each_other),
        Trial::test("layout::only_the_pipeline_names_a_target", only_the_pipeline_names_a_target),
    ]
}

/// A module's path.
type Path = Vec<String>;

/// The code of each module, without comments and tests.
fn modules() -> Result<BTreeMap<Path, String>> {
    let comment = Regex::new("//.*")?;
    let mut modules = BTreeMap::new();
    for entry in WalkDir::new("src").into_iter().chain(WalkDir::new("rules")) {
        let file = entry?.into_path();
        let names = file.with_extension("");
        let names = names.iter().map(|name| name.display().to_string());
        let path = Path::from_iter(names.filter(|name| !["src", "pointee", "mod", "lib", "main"].contains(&&name[..])));
        if file.extension().is_some_and(|it| it == "rs") && !path.iter().any(|name| name == "tests") {
            let text = fs::read_to_string(file)?;
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap_or_default();
            modules.insert(path, comment.replace_all(code, "").into_owned());
        }
    }
    Ok(modules)
}

/// Each module with the others that it names.
fn imports() -> Result<BTreeMap<Path, BTreeSet<Path>>> {
    let modules = modules()?;
    let mention = Regex::new(r"\b((?:crate|super|self)(?:::\w+)*)(?:::\{([^}]*)\})?")?;
    let mut imports = BTreeMap::<Path, BTreeSet<Path>>::new();
    for (user, code) in modules.iter().filter(|(path, _)| !path.is_empty()) {
        for found in mention.captures_iter(code).filter(|found| found[0].contains("::")) {
            for last in found.get(2).map_or("", |list| list.as_str()).split(',') {
                let mut path = user.clone();
                for name in found[1].split("::").chain(last.split_whitespace().take(1).flat_map(|it| it.split("::"))) {
                    match name {
                        "crate" => path.clear(),
                        "super" => drop(path.pop()),
                        "self" => {}
                        _ => path.push(name.into()),
                    }
                }
                while !modules.contains_key(&path) {
                    path.pop();
                }
                // Exported macros stand at the root. Anything else there would hide where it is from.
                let is_macro = found[0].contains("__") || found[0].contains("extend") || found[0].contains("storage");
                if path != *user && !(path.is_empty() && is_macro) {
                    imports.entry(user.clone()).or_default().insert(path);
                }
            }
        }
    }
    assert!(imports.len() > 200, "the imports are not found");
    Ok(imports)
}

fn may_use(user: &Path, used: &Path) -> bool {
    let layer = |path: &Path| LAYERS.iter().position(|layer| layer.contains(&&path[0][..]));
    let is_folder =
        |path: &Path| path.len() > 1 && std::path::Path::new(&format!("src/{}/{}", path[0], path[1])).is_dir();
    match (&user[0][..], used.first().map(String::as_str)) {
        ("cli" | "testing", _) => true,
        (_, None) | ("backend", Some("dialect")) => false,
        ("backend", Some("backend")) | ("dialect", Some("dialect")) if is_folder(user) && is_folder(used) => {
            user[1] == used[1] || used[1] == SHARED
        }
        _ => layer(user).is_some() && layer(user) <= layer(used),
    }
}

fn report(what: &str, found: Vec<String>) -> Result {
    if found.is_empty() { Ok(()) } else { Err(format!("{what}:\n{}", found.join("\n")).into()) }
}

fn imports_run_one_way() -> Result {
    let imports = imports()?;
    let pairs = imports.iter().flat_map(|(user, all)| all.iter().map(move |used| (user, used)));
    let wrong = pairs.filter(|(user, used)| !may_use(user, used));
    report(
        "these imports run the wrong way",
        wrong.map(|(user, used)| format!("{} uses crate::{}", user.join("::"), used.join("::"))).collect(),
    )
}

/// The files of a folder may use what its `mod.rs` defines, and that uses them.
fn no_files_import_each_other() -> Result {
    let mut imports = imports()?;
    imports.iter_mut().for_each(|(user, all)| all.retain(|used| !user.starts_with(used)));
    let is_on_circle = |start: &&Path| {
        let mut reached = BTreeSet::new();
        let mut pending = vec![*start];
        while let Some(user) = pending.pop() {
            pending.extend(imports.get(user).into_iter().flatten().filter(|&used| reached.insert(used)));
        }
        reached.contains(start)
    };
    report(
        "these files are on a circle of imports",
        imports.keys().filter(is_on_circle).map(|path| path.join("::")).collect(),
    )
}

fn only_the_pipeline_names_a_target() -> Result {
    let naming = Regex::new(r"Target::(Vulkan|OpenCl)|\b(VULKAN|OPENCL)\b")?;
    let may_name = |path: &Path| {
        ["cli", "testing", "pipeline", "backend"].contains(&&path[0][..]) || *path == ["config", "target"]
    };
    let modules =
        modules()?.into_iter().filter(|(path, code)| !path.is_empty() && !may_name(path) && naming.is_match(code));
    report("these ask which target it is, and not what it has", modules.map(|(path, _)| path.join("::")).collect())
}
