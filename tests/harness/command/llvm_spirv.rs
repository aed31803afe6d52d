//! pointee in llvm-spirv's place.

use std::os::unix::fs::symlink;

use expect_test::expect;

use super::{Folder, Tests, tests};
use crate::tools::{self, Target};

pub const TESTS: Tests = tests![
    clang_calls_pointee_through_a_link,
    llvm_spirv_flags_take_one_dash_or_two,
    llvm_spirv_reads_standard_input_by_default,
    reverse_translation_is_refused_by_name,
];

fn clang_calls_pointee_through_a_link(folder: &Folder) {
    symlink(tools::pointee_path(), folder.path("llvm-spirv")).unwrap();
    folder.write("k.cl", include_str!("../../../examples/saxpy.cl"));
    folder
        .shell(r#"PATH="$PWD:$PATH" && clang-19 --target=spirv64 -c k.cl && clang-19 --target=spirv64 -S k.cl"#)
        .quietly();
    tools::validate(&folder.path("k.o"), Target::OpenCl).unwrap();
    assert!(String::from_utf8(folder.read("k.s")).unwrap().contains("OpEntryPoint Kernel"));
}

fn llvm_spirv_flags_take_one_dash_or_two(folder: &Folder) {
    let flags = "-spirv-max-version=1.2 --spirv-ext -all,+SPV_KHR_float_controls --spirv-allow-unknown-intrinsics good.ll \
        -spirv-debug-info-version ocl-100 --spirv-allow-extra-diexpressions --spirv-fp-contract=off \
        --preserve-ocl-kernel-arg-type-metadata-through-string";
    folder.pointee(&format!("llvm-spirv {flags}")).quietly();
    let listing = tools::run(tools::spirv_tool("spirv-dis").arg(folder.path("good.spv"))).unwrap();
    assert!(listing.contains("ContractionOff") && listing.contains("kernel_arg_type.saxpy."), "{listing}");
    folder.pointee("llvm-spirv good.ll -o=named -spirv-tools-dis=false").quietly();
    assert_eq!(folder.listing(), "bad.ll good.ll good.spv named");
    tools::validate(&folder.path("named"), Target::OpenCl).unwrap();
    assert!(folder.pointee("llvm-spirv good.ll -o - --spirv-tools-dis=true").quietly().starts_with(b"; SPIR-V"));
}

fn llvm_spirv_reads_standard_input_by_default(folder: &Folder) {
    assert_eq!(folder.shell("$POINTEE llvm-spirv < good.ll").quietly(), folder.pointee("good.ll -o -").quietly());
}

fn reverse_translation_is_refused_by_name(folder: &Folder) {
    expect![[r#"
        error: `-r` is not supported
         |
         = help: pointee only translates to SPIR-V; keep the original llvm-spirv for this
    "#]]
    .assert_eq(&folder.pointee("llvm-spirv -r good.spv").failed(2));
    assert!(folder.pointee("llvm-spirv good.ll --spirv-unheard-of").failed(2).contains("--spirv-unheard-of"));
}
