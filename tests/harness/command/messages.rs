//! The forms that messages take. Their text is pinned by the fixtures' `.stderr` files.

use serde_json::{Value, json};

use super::{Folder, REFUSED, Tests, tests};
use crate::tools;

pub const TESTS: Tests = tests![
    json_is_one_object_a_line,
    colour_follows_the_flag_and_the_environment,
    names_are_inert_on_a_terminal,
    reflection_is_refused_for_opencl,
    flags_that_would_be_ignored_are_refused,
    an_unknown_extension_is_refused_with_the_nearest,
    a_vulkan_flag_for_opencl_gets_a_warning,
    timings_name_each_stage,
    a_diagnostic_has_a_page,
    completions_know_the_flags,
    the_manual_names_every_flag,
];

fn json_is_one_object_a_line(folder: &Folder) {
    let said = folder.pointee("bad.ll absent.ll --message-format json").failed(1);
    let lines: Vec<Value> = said.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let [refusal, unread, _summary] = &lines[..] else { panic!("{said}") };
    assert_eq!([&refusal["file"], &refusal["severity"], &refusal["code"]], ["bad.ll", "error", "inline-assembly"]);
    assert_eq!(refusal["labels"][0]["position"], json!({ "line": 3, "column": 3 }));
    assert_eq!(refusal["labels"][0]["function"], "@k");
    assert_eq!(refusal["rendered"], folder.pointee("bad.ll").failed(1).trim_end());
    assert_eq!(unread["severity"], "error");
}

fn colour_follows_the_flag_and_the_environment(folder: &Folder) {
    let is_coloured = |line| folder.shell(&format!("unset NO_COLOR; {line}")).failed(1).contains('\x1B');
    assert!(!is_coloured("$POINTEE bad.ll"));
    assert!(is_coloured("$POINTEE bad.ll --color always"));
    assert!(is_coloured("CLICOLOR_FORCE=1 $POINTEE bad.ll"));
    assert!(!is_coloured("CLICOLOR_FORCE=1 NO_COLOR=1 $POINTEE bad.ll"));
}

fn names_are_inert_on_a_terminal(folder: &Folder) {
    let name = "clear\x1B[2J.ll";
    folder.write(name, REFUSED.replace("@k", "@\"k\x1B[2J\u{9B}\"").replace("nop", "\x07\x1B[2J"));
    let said = folder.run(tools::pointee().args([name, "absent\x1B[2J", "--color", "always"])).failed(1);
    assert!(said.contains(r#"@"k\1B[2J\C2\9B""#), "{said}");
    assert!(!said.contains("\x1B[2J") && !said.contains(['\x07', '\u{9B}']), "{said:?}");
}

fn reflection_is_refused_for_opencl(folder: &Folder) {
    assert!(folder.pointee("good.ll --emit reflection").text().contains("storage-buffer"));
    assert!(folder.pointee("good.ll --emit reflection --target opencl").failed(2).contains("has no reflection"));
}

fn flags_that_would_be_ignored_are_refused(folder: &Folder) {
    assert!(folder.pointee("good.ll --relation vote").failed(2).contains("add `--emit facts`"));
    assert!(folder.pointee("good.ll --emit typed-llvm --entry saxpy").failed(2).contains("`--entry` does not apply"));
}

fn timings_name_each_stage(folder: &Folder) {
    let said = folder.pointee("good.ll --timings --message-format json").said;
    let report: Value = serde_json::from_str(&said).unwrap();
    let stages: Vec<_> = report["timings"].as_array().unwrap().iter().map(|timing| &timing["stage"]).collect();
    assert!(["read", "solve", "emit"].iter().all(|wanted| stages.iter().any(|stage| stage == wanted)), "{said}");
    for target in ["opencl", "vulkan"] {
        let table = folder.pointee(&format!("good.ll --timings --target {target}")).said;
        assert!(table.contains("\ntotal ") && table.contains(" <-- "), "{table}");
    }
}

fn a_diagnostic_has_a_page(folder: &Folder) {
    assert!(folder.pointee("diagnostic recursion").text().starts_with("A function calls itself"));
    assert!(folder.pointee("diagnostic").text().contains("\npointer-from-integer "));
    assert!(folder.pointee("diagnostic recursoin").failed(2).contains("recursion"));
}

fn completions_know_the_flags(folder: &Folder) {
    for shell in ["bash", "zsh", "fish"] {
        assert!(folder.pointee(&format!("completions {shell}")).text().contains("vulkan-version"));
    }
}

fn the_manual_names_every_flag(folder: &Folder) {
    let manual = std::fs::read_to_string("docs/command.md").unwrap();
    let help = folder.pointee("-h").text();
    let flags = help.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-');
    let missing: Vec<_> = flags.filter(|flag| flag.starts_with("--") && !manual.contains(flag)).collect();
    assert!(missing.is_empty(), "docs/command.md lacks {missing:?}");
}

fn an_unknown_extension_is_refused_with_the_nearest(folder: &Folder) {
    let said = folder.pointee("good.ll --spirv-ext=+SPV_KHR_float_control").failed(2);
    assert!(said.contains("the nearest is `SPV_KHR_float_controls`"), "{said}");
}

fn a_vulkan_flag_for_opencl_gets_a_warning(folder: &Folder) {
    let ended = folder.pointee("good.ll --denorm-preserve 32");
    assert_eq!(ended.status, Some(0));
    assert!(ended.said.starts_with("warning: `--denorm-preserve` is for Vulkan"), "{}", ended.said);
    folder.pointee("good.ll --denorm-preserve 32 --target vulkan").quietly();
}
