//! Text and bitcode of one module read alike.

use std::fs;

use bumpalo::Bump;

use super::listing::list;
use super::{assemble, data, filter};
use crate::config::options::{Limits, Options, Target};
use crate::ir::{Module, Value};
use crate::read::{Extent, read_extent};
use crate::translate;

fn assert_alike(what: &str, text: &[u8], bitcode: &[u8]) {
    let from_text = list(text);
    let from_bitcode = list(bitcode);
    let difference = from_text.lines().zip(from_bitcode.lines()).find(|(text, bitcode)| text != bitcode);
    if let Some((text, bitcode)) = difference {
        panic!("{what}\n   text: {text}\nbitcode: {bitcode}");
    }
    assert_eq!(from_text.len(), from_bitcode.len(), "{what}");
}

/// Compiles a file, and gives the result as text and as bitcode.
fn compile(version: u32, source: &str, flags: &str) -> (Vec<u8>, Vec<u8>) {
    let command = format!("clang-{version} {flags} -w -c -emit-llvm -fno-discard-value-names -o - -");
    let bitcode = filter(&command, &fs::read(data(source)).unwrap());
    (filter(&format!("llvm-dis-{version}"), &bitcode), bitcode)
}

#[test]
fn every_construct() {
    for (file, version) in [("opaque_pointers.ll", 22), ("typed_pointers.ll", 14)] {
        let text = fs::read(data(file)).unwrap();
        assert_alike(file, &text, &assemble(version, &text));
    }
}

#[test]
fn programs_for_processors() {
    let builds = [
        (14, "-target x86_64-linux-gnu -O0 -g"),
        (14, "-target x86_64-linux-gnu -O2 -g"),
        (19, "-target aarch64-linux-gnu -O2 -g"),
        (19, "-target x86_64-apple-macos11 -O1"),
        (22, "-target x86_64-linux-gnu -O0 -g"),
        (22, "-target x86_64-linux-gnu -O3 -g -ffast-math"),
        (22, "-target x86_64-pc-windows-msvc -O1"),
    ];
    for (version, flags) in builds {
        let (text, bitcode) = compile(version, "program.cpp", &format!("-x c++ {flags}"));
        assert_alike(&format!("clang-{version} {flags}"), &text, &bitcode);
    }
}

#[test]
fn kernels_give_the_same_spirv() {
    for (version, flags) in [(14, "-O0"), (14, "-O2 -g"), (19, "-O2"), (22, "-O0 -g"), (22, "-O2 -g")] {
        let (text, bitcode) = compile(version, "kernel.cl", &format!("-x cl -target spir64 {flags}"));
        assert_alike(&format!("clang-{version} {flags}"), &text, &bitcode);
        for options in [Target::OpenCl, Target::Vulkan].map(Options::new) {
            let [from_text, from_bitcode] = [&text, &bitcode].map(|input| translate(input, &options).unwrap());
            assert!(from_text.words() == from_bitcode.words(), "clang-{version} {flags}, {:?}", options.target);
        }
    }
}

#[test]
fn random_instructions() {
    for (version, seed) in [(14, 1), (19, 2), (22, 3), (22, 4)] {
        let text = filter(&format!("llvm-stress-{version} -size=1000 -seed={seed}"), &[]);
        assert_alike(&format!("llvm-stress-{version}, seed {seed}"), &text, &assemble(version, &text));
    }
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    let text = fs::read_to_string(data("opaque_pointers.ll")).unwrap();
    for variant in
        [format!("\u{FEFF}{text}"), text.replace('\n', "\r\n"), text.replace('\n', "\r"), text.trim_end().into()]
    {
        assert_eq!(list(variant.as_bytes()), list(text.as_bytes()));
    }
}

#[test]
fn only_reached_bodies_are_decoded() {
    let text = "
        @table = constant [1 x ptr] [ptr @through_table]
        @unused = constant ptr @through_unused
        define void @root() { call void @called() \n ret void }
        define void @called() { %f = load ptr, ptr getelementptr (i8, ptr @table, i32 1) \n ret void }
        define void @through_table() { ret void }
        define void @through_unused() { ret void }
        define void @in_metadata() { ret void }
        define void @other() { ret void }
        !list = !{!0}
        !0 = !{ptr @in_metadata}";
    let is_root = |module: &Module<'_>, address: Value| {
        module.as_function(address).is_some_and(|f| module[f].symbol.name == "root")
    };
    let bitcode = assemble(22, text.as_bytes());
    let arena = Bump::new();
    let module = read_extent(&bitcode, &arena, &Limits::default(), Extent::Reached(&is_root)).unwrap();
    let decoded = module.functions.values().filter(|function| !function.blocks.is_empty());
    let decoded: Vec<&str> = decoded.map(|function| function.symbol.name.as_str()).collect();
    assert_eq!(decoded, ["root", "called", "through_table", "in_metadata"]);
    assert_eq!((module.live_functions().len(), module.live_globals().len()), (4, 1));
}
