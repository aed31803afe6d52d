//! pointee in clspv's place, and OpenCL C as its input.

use std::os::unix::fs::symlink;

use super::{Ended, Folder, Tests, tests};
use crate::driver::{self, Argument, Kind, Launch};
use crate::tools::{self, Target};

pub const TESTS: Tests = tests![
    clvk_builds_source_through_a_link,
    clvk_compiles_and_links_objects,
    clvk_tells_what_the_device_lacks,
    unknown_clspv_options_are_refused_by_name,
    opencl_c_is_compiled_by_clang,
    clang_is_named_or_missed,
];

/// As clvk passes them on lavapipe.
const OPTIONS: &str = "-I . -cl-single-precision-constant -cl-kernel-arg-info -rounding-mode-rte=16,32 -rewrite-packed-structs \
    -std430-ubo-layout -decorate-nonuniform -hack-convert-to-float -arch=spir -cl-arm-integer-dot-product \
    --use-native-builtins=ceil,fma, -spv-version=1.6 -max-pushconstant-size=256 -max-ubo-size=65536 -global-offset \
    -long-vector -module-constants-in-storage-buffer -enable-printf -printf-buffer-size=4096 \
    -cl-arm-non-uniform-work-group-size";

fn clspv(folder: &Folder, arguments: &str) -> Ended {
    if !folder.path("clspv").exists() {
        symlink(tools::pointee_path(), folder.path("clspv")).unwrap();
    }
    folder.shell(&format!("./clspv {OPTIONS} {arguments}"))
}

/// What the kernel `k` of `k.spv` leaves in five words, in work-groups of two.
fn results(folder: &Folder) -> Vec<u32> {
    tools::validate(&folder.path("k.spv"), Target::Vulkan).unwrap();
    let arguments =
        [(0, Argument::buffer(vec![0; 20])), (1, Argument::new(Kind::Value, 3_u32.to_le_bytes().into()))].into();
    let launch =
        Launch { kernel: "k".into(), global_size: vec![5], local_size: vec![2], arguments, ..Launch::default() };
    let ran = driver::run(Target::Vulkan, &folder.path("k.spv"), &[launch]).unwrap();
    ran.memory[0][&0].as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
}

fn clvk_builds_source_through_a_link(folder: &Folder) {
    let body = "out[get_global_id(0)] = BASE * get_group_id(0) + dot((uchar4)(n), (uchar4)(1)) + arm_dot_acc((uchar4)(n), (uchar4)(2), 1u)";
    folder.write("k.cl", format!("kernel void k(global uint *out, uint n) {{ {body}; }}"));
    clspv(folder, "k.cl -D BASE=100 -o k.spv").quietly();
    assert_eq!(results(folder), [37, 37, 137, 137, 237]);
}

fn clvk_compiles_and_links_objects(folder: &Folder) {
    folder.write("a.cl", "uint twice(uint n) { return 2 * n; }");
    folder.write("b.cl", "uint twice(uint); uint more(uint n) { return twice(n) + 1; }");
    folder
        .write("c.cl", "uint more(uint); kernel void k(global uint *out, uint n) { out[get_global_id(0)] = more(n); }");
    for name in ["a", "b", "c"] {
        clspv(folder, &format!("{name}.cl --output-format=bc -I. -o {name}.bc")).quietly();
    }
    assert!(clspv(folder, "c.bc -x ir -o k.spv").failed(1).contains("more"));
    clspv(folder, "a.bc b.bc -x ir --output-format=bc -o library.bc").quietly();
    clspv(folder, "library.bc c.bc -x ir -o k.spv").quietly();
    assert_eq!(results(folder), [7; 5]);
}

fn clvk_tells_what_the_device_lacks(folder: &Folder) {
    folder.write("k.cl", "kernel void k(global double *out) { *out *= 3; }");
    assert!(clspv(folder, "k.cl -fp64=0 -o k.spv").failed(1).contains("cl_khr_fp64"));
    clspv(folder, "k.cl -o k.spv").quietly();
    let listing = tools::run(tools::spirv_tool("spirv-dis").arg(folder.path("k.spv"))).unwrap();
    assert!(listing.contains("Float64") && !listing.contains("RoundingModeRTE"), "{listing}");

    folder.write("k.cl", "kernel void k(global int *out, global int *bias) { *out = bias ? *bias : 0; }");
    assert!(clspv(folder, "k.cl -o k.spv").failed(1).contains("k.cl:1"));
    clspv(folder, "k.cl -arch=spir64 -physical-storage-buffers -o k.spv").quietly();
}

fn unknown_clspv_options_are_refused_by_name(folder: &Folder) {
    for option in ["-cluster-pod-kernel-args=0", "-spv-version=1.0", "-output-format=c"] {
        let said = folder.pointee(&format!("clspv -x ir good.ll {option} -o good.spv")).failed(2);
        assert!(said.contains(&format!("`{option}` is not supported")), "{said}");
    }
    assert_eq!(folder.listing(), "bad.ll good.ll");
}

fn opencl_c_is_compiled_by_clang(folder: &Folder) {
    folder.write("scale.h", "#define SCALE (FACTOR + 1)");
    folder.write(
        "-$(k).cl",
        "#include <scale.h>\nkernel void k(global uint *out, uint n) { out[get_global_id(0)] = n * SCALE; }",
    );
    folder.pointee("--target vulkan -DFACTOR=4 -I . -cl-std=CL2.0 -o k.spv -- -$(k).cl").quietly();
    assert_eq!(results(folder), [15; 5]);
    assert!(folder.pointee("--emit wgsl -DFACTOR=4 -I. -- -$(k).cl").text().contains("fn k("));

    folder.write("broken.cl", "kernel void k() { nothing; }");
    assert!(folder.pointee("broken.cl").failed(1).contains("broken.cl:1:19: error: use of undeclared identifier"));
}

fn clang_is_named_or_missed(folder: &Folder) {
    folder.write("k.cl", "kernel void k() {}");
    assert!(folder.shell("PATH=/nowhere CLANG= $POINTEE k.cl").failed(1).contains("needs a clang"));
    assert!(folder.shell("CLANG=unheard-of $POINTEE k.cl").failed(1).contains("cannot start `unheard-of`"));
    folder.shell("CLANG=unheard-of $POINTEE k.cl --clang clang-14").quietly();
    tools::validate(&folder.path("k.spv"), Target::OpenCl).unwrap();
}
