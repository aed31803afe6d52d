//! What a caller can choose.

/// The environment that the SPIR-V is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// OpenCL, with physical addressing.
    OpenCl,
    /// Vulkan compute, with logical addressing.
    Vulkan,
}

/// How to translate. The default takes the target from the input's triple.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// `None` follows the input's triple.
    pub target: Option<Target>,
    /// What only Vulkan reads.
    pub vulkan: VulkanOptions,
    /// Past these, input is refused.
    pub limits: Limits,
    /// Lets float builtins be as loose as the device's own instructions.
    pub fast_math: bool,
}

impl Options {
    /// The defaults for `target`.
    pub fn new(target: Target) -> Self {
        Self { target: Some(target), ..Self::default() }
    }
}

/// The Vulkan device and the host's side of the interface.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct VulkanOptions {
    /// `None` is Vulkan 1.1, unless the input's triple or its operations ask for more.
    pub version: Option<VulkanVersion>,
    /// What the device lacks. The module does without it.
    pub without: Vec<Feature>,
    /// How a kernel's plain arguments are passed. `None` is push constants up to 128 bytes, then a buffer.
    pub plain_arguments: Option<PlainArguments>,
    /// Where the resources of Direct3D shaders are bound.
    pub bindings: crate::Bindings,
}

/// A version of Vulkan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum VulkanVersion {
    /// Vulkan 1.1, with SPIR-V 1.3.
    V1_1,
    /// Vulkan 1.2, with SPIR-V 1.5.
    V1_2,
    /// Vulkan 1.3, with SPIR-V 1.6.
    V1_3,
    /// Vulkan 1.4, with SPIR-V 1.6.
    V1_4,
}

/// An optional feature of a Vulkan device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Feature {
    /// 8-bit integers.
    Int8,
    /// 16-bit integers.
    Int16,
    /// 64-bit integers.
    Int64,
    /// 8-bit loads and stores in buffers and push constants.
    Storage8,
    /// 16-bit loads and stores in buffers and push constants.
    Storage16,
}

/// Where a kernel's arguments that are not resources go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlainArguments {
    /// Push constants.
    PushConstants,
    /// One uniform buffer.
    Uniform,
    /// One storage buffer.
    Storage,
}

/// Bounds on the input, set well above real use.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// The size of the input in bytes.
    pub input_bytes: usize,
    /// How deeply types, constants and metadata may nest.
    pub nesting: u32,
    /// How many values a module may have, after inlining, splitting and scalarizing too.
    pub values: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { input_bytes: 1 << 30, nesting: 128, values: 20_000_000 }
    }
}
