//! Where output goes, and that it appears whole or not at all.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use expect_test::expect;

use super::{Folder, SAXPY, Tests, tests};
use crate::tools;

pub const TESTS: Tests = tests![
    output_is_named_after_its_input,
    standard_streams_carry_the_same_bytes,
    a_refusal_leaves_an_existing_output,
    a_write_that_fails_midway_leaves_an_existing_output,
    a_full_device_is_reported,
    a_closed_pipe_ends_quietly,
    missing_paths_are_named,
    an_output_keeps_its_link_and_its_permissions,
    an_output_that_is_an_input_is_refused,
    two_inputs_with_one_output_are_refused,
    one_output_for_many_inputs_is_refused,
    a_bad_file_does_not_stop_a_batch,
    a_batch_is_the_same_on_any_number_of_threads,
    an_endless_input_meets_the_limit,
    an_open_file_is_appended_to,
    a_named_pipe_is_written_to,
    a_dangling_link_is_followed,
    an_output_that_is_otherwise_read_is_refused,
    a_closed_standard_output_is_an_error,
    a_second_module_is_refused,
    arguments_come_from_a_file,
];

fn output_is_named_after_its_input(folder: &Folder) {
    folder.pointee("good.ll").quietly();
    assert_eq!(folder.listing(), "bad.ll good.ll good.spv");
    tools::validate(&folder.path("good.spv"), tools::Target::OpenCl).unwrap();
}

fn standard_streams_carry_the_same_bytes(folder: &Folder) {
    folder.pointee("good.ll -o file").quietly();
    assert_eq!(folder.shell("$POINTEE - < good.ll").quietly(), folder.read("file"));
    assert_eq!(folder.pointee("good.ll -o /dev/stdout").quietly(), folder.read("file"));
}

fn a_refusal_leaves_an_existing_output(folder: &Folder) {
    folder.write("old.spv", "old");
    folder.pointee("bad.ll -o old.spv").failed(1);
    assert_eq!((folder.read("old.spv"), &folder.listing()[..]), (b"old".into(), "bad.ll good.ll old.spv"));
}

fn a_write_that_fails_midway_leaves_an_existing_output(folder: &Folder) {
    folder.write("old.txt", "old");
    let said = folder.shell("trap '' XFSZ; ulimit -f 1; $POINTEE good.ll --emit spirv-text -o old.txt").failed(1);
    assert_eq!(said, "error: cannot write `old.txt`: File too large (os error 27)\n");
    assert_eq!((folder.read("old.txt"), &folder.listing()[..]), (b"old".into(), "bad.ll good.ll old.txt"));
}

fn a_full_device_is_reported(folder: &Folder) {
    let said = folder.shell("$POINTEE good.ll -o - > /dev/full").failed(1);
    assert_eq!(said, "error: cannot write `-`: No space left on device (os error 28)\n");
}

fn a_closed_pipe_ends_quietly(folder: &Folder) {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(folder.run(tools::pointee().args(["good.ll", "-o", "-"]).stdout(writer)).failed(1), "");
}

fn missing_paths_are_named(folder: &Folder) {
    let said = folder.pointee("absent.ll").failed(1) + &folder.pointee("good.ll -o absent/good.spv").failed(1);
    expect![[r#"
        error: cannot read `absent.ll`: No such file or directory (os error 2)
        error: cannot write `absent/good.spv`: No such file or directory (os error 2)
    "#]]
    .assert_eq(&said);
}

fn an_output_keeps_its_link_and_its_permissions(folder: &Folder) {
    folder.write("real.spv", "old");
    fs::set_permissions(folder.path("real.spv"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real.spv", folder.path("link.spv")).unwrap();
    folder.pointee("good.ll -o link.spv").quietly();
    assert!(folder.path("link.spv").is_symlink());
    assert_eq!(folder.read("real.spv"), folder.pointee("good.ll -o -").quietly());
    assert_eq!(folder.path("real.spv").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

fn an_output_that_is_an_input_is_refused(folder: &Folder) {
    symlink("good.ll", folder.path("link")).unwrap();
    expect![[r#"
        error: the output `./link` is also an input
         |
         = help: name another with `-o` or `--out-dir`
    "#]]
    .assert_eq(&folder.pointee("good.ll -o ./link").failed(2));
    folder.pointee("bad.ll --link good.ll -o good.ll").failed(2);
    assert_eq!(folder.read("good.ll"), SAXPY.as_bytes());
}

fn two_inputs_with_one_output_are_refused(folder: &Folder) {
    folder.write("good.bc", SAXPY);
    expect![[r#"
        error: `good.ll` and `good.bc` would both be written to `out/good.spv`
         |
         = help: rename one, or translate them in separate runs
    "#]]
    .assert_eq(&folder.pointee("good.ll good.bc --out-dir out").failed(2));
    assert_eq!(folder.listing(), "bad.ll good.bc good.ll");
}

fn one_output_for_many_inputs_is_refused(folder: &Folder) {
    assert!(folder.pointee("good.ll bad.ll -o out.spv").failed(2).contains("name a folder with `--out-dir`"));
}

fn a_bad_file_does_not_stop_a_batch(folder: &Folder) {
    let said = folder.pointee("bad.ll good.ll --out-dir out").failed(1);
    assert!(said.starts_with("error[inline-assembly]") && said.ends_with("error: 1 of 2 inputs failed: `bad.ll`\n"));
    assert!(folder.path("out/good.spv").exists() && !folder.path("out/bad.spv").exists());
}

fn a_batch_is_the_same_on_any_number_of_threads(folder: &Folder) {
    for number in 0..12 {
        let text = if number % 4 == 0 { super::REFUSED } else { SAXPY };
        folder.write(&format!("{number}.ll"), text.replace("saxpy", &format!("kernel{number}")));
    }
    let run = |threads| folder.shell(&format!("$POINTEE *.ll -j {threads} --out-dir {threads}")).failed(1);
    assert_eq!(run(1), run(5));
    folder.shell("diff -r 1 5 && test -s 5/11.spv").quietly();
}

fn an_endless_input_meets_the_limit(folder: &Folder) {
    assert!(folder.pointee("/dev/zero --max-input-bytes 1000 -o -").failed(1).starts_with("error[limit]"));
}

fn an_open_file_is_appended_to(folder: &Folder) {
    let module = folder.pointee("good.ll -o -").quietly();
    for output in ["/dev/stdout >>", "/dev/stderr 2>>", "/dev/fd/3 3>>"] {
        folder.write("log", "old");
        folder.shell(&format!("$POINTEE good.ll -o {output} log")).quietly();
        assert_eq!(folder.read("log"), [b"old", &module[..]].concat(), "{output}");
    }
}

fn a_named_pipe_is_written_to(folder: &Folder) {
    let piped = folder.shell("mkfifo pipe; $POINTEE good.ll -o pipe & cat pipe; wait; test -p pipe").quietly();
    assert_eq!(piped, folder.pointee("good.ll -o -").quietly());
}

fn a_dangling_link_is_followed(folder: &Folder) {
    symlink("real.spv", folder.path("link.spv")).unwrap();
    folder.pointee("good.ll -o link.spv").quietly();
    assert!(folder.path("link.spv").is_symlink());
    assert_eq!(folder.read("real.spv"), folder.pointee("good.ll -o -").quietly());
}

fn an_output_that_is_otherwise_read_is_refused(folder: &Folder) {
    let hints = r#"{"version": 1}"#;
    folder.write("hints.json", hints);
    folder.write("arguments", "good.ll");
    let lines = [
        "good.ll --hints hints.json -o hints.json",
        "- -o good.ll < good.ll",
        "good.ll -o - >> good.ll",
        "@arguments -o arguments",
    ];
    for line in lines {
        assert!(folder.shell(&format!("$POINTEE {line}")).failed(2).contains("is also an input"), "{line}");
    }
    assert_eq!([folder.read("hints.json"), folder.read("good.ll")], [hints.as_bytes(), SAXPY.as_bytes()]);
}

fn a_closed_standard_output_is_an_error(folder: &Folder) {
    for arguments in ["good.ll -o -", "good.ll --emit types", "explain good.ll @saxpy %x", "--version"] {
        let said = folder.shell(&format!("$POINTEE {arguments} >&-")).failed(1);
        assert!(said.starts_with("error: cannot write `-`"), "{arguments}: {said}");
    }
}

fn a_second_module_is_refused(folder: &Folder) {
    let clang = format!("clang-{} -target spir64 -c -emit-llvm -x cl -", tools::CLANG);
    let compile = |name: &str| format!("echo 'kernel void {name}() {{}}' | {clang} -o {name}.bc");
    folder.shell(&format!("{}; {}; cat a.bc b.bc > both.bc", compile("a"), compile("b"))).quietly();
    assert!(folder.pointee("both.bc").failed(1).contains("module"));
    // Archives and object files pad their members.
    folder.shell("(cat a.bc; head -c 12 /dev/zero) | $POINTEE - -o padded.spv").quietly();
    assert!(!folder.path("both.spv").exists() && folder.path("padded.spv").exists());
}

fn arguments_come_from_a_file(folder: &Folder) {
    folder.write("outer", "\u{feff}good.ll\r\n@inner\r\n");
    folder.write("inner", "--target vulkan -o 'with space.spv'");
    folder.pointee("@outer").quietly();
    assert_eq!(folder.read("with space.spv"), folder.pointee("good.ll --target vulkan -o -").quietly());
    folder.write("inner", "@outer");
    assert!(folder.pointee("@outer").failed(2).contains("leads back to itself"));
}
