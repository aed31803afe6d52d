//! What a caller can choose.

pub use crate::rules::vulkan::passing::PlainArguments;
/// The environment that the SPIR-V is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// OpenCL, with physical addressing.
    OpenCl,
    /// Vulkan compute, with logical addressing.
    Vulkan,
    /// The part of Vulkan compute that wgpu takes and WGSL can say.
    WebGpu,
}

/// How to translate. The default takes the target from the input's triple.
///
/// ```
/// use pointee::{Feature, Options, Target, VulkanVersion};
///
/// let mut options = Options::new(Target::Vulkan);
/// options.vulkan.version = Some(VulkanVersion::V1_2);
/// options.vulkan.without.push(Feature::Int64);
///
/// let translation = pointee::translate(b"define spir_kernel void @k() { ret void }", &options)?;
/// assert!(!translation.to_text().contains("Int64"));
/// # Ok::<(), pointee::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// `None` follows the input's triple.
    pub target: Option<Target>,
    /// Keeps only these kernels and exported functions, with what they use. Empty keeps all.
    pub entry_points: Vec<String>,
    /// Which SPIR-V is written.
    pub spirv: SpirvOptions,
    /// What only Vulkan and WebGPU read.
    pub vulkan: VulkanOptions,
    /// What only WebGPU reads.
    pub webgpu: WebGpuOptions,
    /// Past these, input is refused.
    pub limits: Limits,
    /// Measures each stage, for [`crate::Translation::timings`].
    pub timings: bool,
    /// Lets float builtins be as loose as the device's own instructions.
    pub fast_math: bool,
    /// The bytes of each stack, for recursion and for arrays of a run-time size. `None` is enough for 64 frames of the
    /// largest cycle of calls, and at least 1 KB.
    pub stack_bytes: Option<u32>,
    /// Has a trap say so through `printf`, with its place in the source.
    pub report_traps: bool,
    /// The device's sub-groups can be required to have this many threads. Warps that fit then use its own instructions.
    pub subgroup_size: Option<u32>,
    /// Modules that define what the input only declares, builtins included.
    pub link: Vec<LinkedFile>,
    /// Signatures and types in LLVM's typed syntax, one to a line, which outweigh all other evidence.
    pub hints: String,
    /// Rules of your own, which run beside pointee's. See [`crate::api::extend`].
    pub rules: Vec<&'static dyn crate::rules::extension::RuleSet>,
    /// Rows that another tool has derived, which count as those of such rules.
    pub facts: Vec<super::fact::Fact>,
}

impl Options {
    pub(crate) fn has_own_rules(&self) -> bool {
        !(self.rules.is_empty() && self.facts.is_empty())
    }
    /// The defaults for `target`.
    pub fn new(target: Target) -> Self {
        Self { target: Some(target), ..Self::default() }
    }
}

/// A module of LLVM text or bitcode, from which the input takes the definitions that it needs.
#[derive(Clone)]
#[non_exhaustive]
pub struct LinkedFile {
    /// What diagnostics call it.
    pub name: String,
    /// Its content.
    pub bytes: Vec<u8>,
}

impl LinkedFile {
    /// A file with this name and content.
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into() }
    }
}

impl std::fmt::Debug for LinkedFile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("LinkedFile").field("name", &self.name).finish_non_exhaustive()
    }
}

/// What the consumer of the SPIR-V accepts.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SpirvOptions {
    /// A module that needs a later version is refused. `None` allows any.
    pub max_version: Option<SpirvVersion>,
    /// Extensions by name, or `all`, each switched on or off. The last entry that matches counts.
    ///
    /// One that is on is used wherever it helps, and one that is off never. Any other is declared
    /// only where the input cannot be translated without it.
    pub extensions: Vec<(String, bool)>,
    /// Whether the driver may fuse a multiplication and an addition.
    pub contraction: Contraction,
    /// Keeps the source types of kernel arguments in `OpString`s, for `clGetKernelArgInfo`.
    pub argument_type_strings: bool,
    /// On OpenCL, an unknown intrinsic whose name starts with one of these is imported instead of refused.
    pub imported_intrinsics: Vec<String>,
}

impl SpirvOptions {
    fn setting(&self, extension: &str) -> Option<bool> {
        self.extensions.iter().rfind(|(name, _)| name == extension || name == "all").map(|entry| entry.1)
    }

    pub(crate) fn enables(&self, extension: &str) -> bool {
        self.setting(extension) == Some(true)
    }

    pub(crate) fn allows(&self, extension: &str) -> bool {
        self.setting(extension) != Some(false)
    }
}

/// A version of SPIR-V.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum SpirvVersion {
    /// SPIR-V 1.0.
    V1_0,
    /// SPIR-V 1.1.
    V1_1,
    /// SPIR-V 1.2.
    V1_2,
    /// SPIR-V 1.3.
    V1_3,
    /// SPIR-V 1.4.
    V1_4,
    /// SPIR-V 1.5.
    V1_5,
    /// SPIR-V 1.6.
    V1_6,
}

impl std::fmt::Display for SpirvVersion {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "1.{}", *self as u32)
    }
}

/// When a driver may fuse float operations, and so round once instead of twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Contraction {
    /// Where the input's `contract` flags allow it.
    #[default]
    AsFlagged,
    /// Nowhere.
    Never,
    /// Everywhere.
    Always,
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
    pub bindings: crate::config::bindings::Bindings,
    /// The floats whose subnormals the device must keep. It may flush the others to zero.
    pub denorm_preserve: Vec<FloatWidth>,
    /// Your promise that a kernel's buffers are distinct, not null and aligned, so that no test of that needs an address.
    pub assume_distinct_buffers: bool,
    /// Passes every buffer of a kernel by address, and not only those whose address is observed.
    pub buffers_by_address: bool,
    /// The builtins of OpenCL C for which you vouch that the device's own instruction is precise enough in `float`, and
    /// for `fma` in every width. `amd`, `intel` and `nvidia` stand for the lists of those vendors.
    pub native_builtins: Vec<String>,
    /// A module that needs what this device lacks is refused. [`crate::Device::options`] also sets all else to suit it.
    pub device: Option<super::device::Device>,
    /// Computes DXIL's minimum precisions in 16 bits, which the device must have. Otherwise they are `RelaxedPrecision`.
    pub min_precision_in_16_bits: bool,
    /// A pixel shader's second target is the second source of blending for the first.
    pub dual_source_blending: bool,
    /// The host is clvk: descriptor sets are numbered as it numbers them, and what it would not load is refused.
    pub clvk: bool,
    /// The floats for which the device cannot be asked to round to nearest.
    pub without_rounding_mode: Vec<FloatWidth>,
    /// The size of the buffer that `printf` fills. `None` is 1 MB, as OpenCL's full profile promises.
    pub printf_buffer_bytes: Option<u32>,
}

/// What a WebGPU module must fix, where OpenCL leaves it to each launch.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct WebGpuOptions {
    /// For each kernel that requires no size. `None` is 64 × 1 × 1.
    pub work_group_size: Option<[u32; 3]>,
    /// The bytes of the `local` arguments of a name, or of all for an empty name. The last match counts; the default is 4096.
    pub local_bytes: Vec<(String, u32)>,
}

/// One of the float formats that a device computes in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FloatWidth {
    /// 16 bits.
    Half,
    /// 32 bits.
    Single,
    /// 64 bits.
    Double,
}

impl FloatWidth {
    pub(crate) fn bits(self) -> u32 {
        16 << self as u32
    }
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
    /// The execution modes by which a kernel asks for rounding to nearest and for infinities, NaNs and negative zeros.
    FloatControls,
    /// Buffer device addresses. Without them, a kernel that observes an address is refused.
    DeviceAddress,
    /// Demotion to a helper. Without it, a pixel that is discarded runs on without its stores, and is killed at the end.
    Demote,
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
        Self { input_bytes: 1 << 30, nesting: 128, values: 4_000_000 }
    }
}
