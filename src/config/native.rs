//! The builtins that a host may leave to a Vulkan device's own instructions.

/// What passes OpenCL's conformance tests on each vendor's devices, by clvk's lists, and is not left to them anyway.
/// Each has the vendor's PCI id.
pub const VENDORS: [(&str, u32, &[&str]); 3] = [
    ("amd", 0x1002, &["exp2", "fma", "log", "log10", "log2", "rsqrt", "sqrt"]),
    ("intel", 0x8086, &["exp2", "fma", "rsqrt", "sqrt"]),
    (
        "nvidia",
        0x10DE,
        &[
            "acos", "acosh", "acospi", "asin", "asinh", "asinpi", "atan", "atan2", "atan2pi", "atanh", "atanpi", "fma",
            "rsqrt", "sqrt", "tanh",
        ],
    ),
];

/// Whether `names` has the `builtin`, itself or through a vendor.
pub fn has(names: &[String], builtin: &str) -> bool {
    let vendors = || VENDORS.iter().filter(|vendor| vendor.2.contains(&builtin));
    names.iter().any(|name| name == builtin || vendors().any(|vendor| vendor.0 == name))
}
