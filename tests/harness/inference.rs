//! Compares recovered types with the `; pointee:` comments of a fixture that says `; test: infer`.

use std::path::Path;
use std::process::Command;

use regex::Regex;
use serde_json::Value;

use crate::{Result, tools};

const MARK: &str = "; pointee:";

pub fn command(path: &Path, flags: &[String], emit: &str) -> Command {
    let mut pointee = tools::pointee();
    pointee.arg(path).args(flags).args(["--emit", emit]);
    pointee
}

pub fn check(path: &Path, flags: &[String]) -> Result {
    let emit = |kind| command(path, flags, kind);
    let typed = tempfile::NamedTempFile::new()?;
    tools::run(emit("typed-llvm").arg("-o").arg(typed.path()))?;
    tools::validate_llvm(typed.path())?;

    let pointers: Vec<Value> = serde_json::from_str(&tools::run(&mut emit("types"))?)?;
    let opens_scope = Regex::new(r"^(?:(?:define|declare) [^@]*(@[^(]+)|(%\S+) = type)")?;
    let text = std::fs::read_to_string(path)?;
    let mut owner = "";
    let mut wrong = Vec::new();
    for (line, number) in text.lines().zip(1..) {
        if let Some(name) = opens_scope.captures(line).and_then(|found| found.get(1).or(found.get(2))) {
            owner = name.as_str();
        }
        for expectation in line.split(MARK).skip(1) {
            let (subject, expected) = expectation.trim().split_once(' ').ok_or("`pointee:` takes a name and a type")?;
            let pointer = pointers.iter().find(|pointer| is_subject(pointer, owner, subject));
            let found = pointer.map_or("no pointer".into(), |pointer| describe(pointer, has_support(expected)));
            if found != expected {
                wrong.push(format!("line {number}: {subject} has `{found}`, expected `{expected}`"));
            }
        }
    }
    match (text.contains(MARK), &wrong[..]) {
        (true, []) => Ok(()),
        (true, _) => Err(wrong.join("\n").into()),
        (false, _) => Err(format!("the fixture has no `{MARK}` comment").into()),
    }
}

/// `%name` is a value, `@name` a global or a function's result, and a number the position of a parameter or a field.
fn is_subject(pointer: &Value, owner: &str, subject: &str) -> bool {
    let is_owner = pointer["owner"] == owner || pointer["owner"] == owner.replace('"', "");
    match subject.parse::<u64>() {
        Ok(position) => is_owner && pointer["position"] == position,
        _ if subject.starts_with('%') => is_owner && pointer["name"] == subject,
        _ => pointer[if pointer["kind"] == "result" { "owner" } else { "name" }] == subject,
    }
}

fn has_support(expected: &str) -> bool {
    [" (unanimous)", " (tentative)", " (contested)", " (no-evidence)"].iter().any(|support| expected.ends_with(support))
}

/// The type without its last `*` and address space, and then perhaps its support, as `float (contested)`.
fn describe(pointer: &Value, with_support: bool) -> String {
    let ty = pointer["type"].as_str().unwrap_or_default();
    let pointee = ty.strip_suffix('*').unwrap_or(ty);
    let space =
        pointee.rsplit_once(" addrspace(").filter(|(_, rest)| rest.trim_end_matches(')').parse::<u32>().is_ok());
    let pointee = space.map_or(pointee, |(pointee, _)| pointee);
    if with_support {
        format!("{pointee} ({})", pointer["support"].as_str().unwrap_or_default())
    } else {
        pointee.into()
    }
}
