//! `--device`, with what `vulkaninfo --json` says of two drivers, less their formats and the structs for graphics.

use super::{Folder, Tests, tests};

pub const TESTS: Tests = tests![a_device_sets_the_options, what_a_device_lacks_is_refused, a_bad_profile_is_named];

const LAVAPIPE: &str = include_str!("../data/devices/lavapipe.json");
const SWIFTSHADER: &str = include_str!("../data/devices/swiftshader.json");

fn kernel(ty: &str, operation: &str) -> String {
    format!(
        "declare float @llvm.sqrt.f32(float)
        define spir_kernel void @k(ptr addrspace(1) %p) {{
            %x = load {ty}, ptr addrspace(1) %p
            %y = {operation}
            store {ty} %y, ptr addrspace(1) %p
            ret void
        }}"
    )
}

fn a_device_sets_the_options(folder: &Folder) {
    folder.write("lavapipe.json", LAVAPIPE);
    folder.write("swiftshader.json", format!("\u{FEFF}{SWIFTSHADER}\r\n"));
    folder.write("m.ll", kernel("i64", "mul i64 %x, %x"));
    let text = |flags: &str| folder.pointee(&format!("m.ll --emit spirv-text {flags}")).text();
    assert!(
        text("--device lavapipe.json").contains("Int64") && text("--device lavapipe.json").contains("Version: 1.6")
    );
    assert!(!text("--device swiftshader.json").contains("Int64"));
    let overridden = text("--device lavapipe.json --without int64 --vulkan-version 1.2");
    assert!(!overridden.contains("Int64") && overridden.contains("Version: 1.5"));

    folder.write("amd.json", LAVAPIPE.replace("\"vendorID\":65541", "\"vendorID\":4098"));
    folder.write("m.ll", kernel("float", "call float @llvm.sqrt.f32(float %x)"));
    for (flags, is_native) in [("amd.json", true), ("lavapipe.json", false), ("amd.json --native-builtins none", false)]
    {
        assert_eq!(!text(&format!("--device {flags}")).contains("OpFunctionCall"), is_native, "{flags}");
    }
    folder.write("m.ll", kernel("float", "call float @llvm.fma.f32(float %x, float %x, float 1.0)"));
    assert!(text("--device amd.json --spirv-ext=-SPV_KHR_fma").contains("OpFunctionCall"));
}

fn what_a_device_lacks_is_refused(folder: &Folder) {
    folder.write("device.json", SWIFTSHADER);
    folder.write("m.ll", kernel("double", "fadd double %x, %x"));
    assert!(
        folder.pointee("m.ll --device device.json").failed(1).contains("needs `shaderFloat64`, which the device lacks")
    );
}

fn a_bad_profile_is_named(folder: &Folder) {
    for (json, cause) in
        [("{\n[", "line 2"), ("[]", "no `capabilities`"), (r#"{"capabilities":{"device":1}}"#, "no `apiVersion`")]
    {
        folder.write("device.json", json);
        let said = folder.pointee("good.ll --device device.json").failed(1);
        assert!(said.contains("cannot read `device.json`") && said.contains(cause), "{said}");
    }
    assert!(folder.pointee("good.ll --native-builtins sqtr").failed(2).contains("the nearest is `sqrt`"));
}
