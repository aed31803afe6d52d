//! What a host must bind and enable to run a Vulkan module.

use serde::Serialize;

pub use crate::ir::register::{DescriptorType, ShaderResource};
pub use crate::ir::stage::{SignatureElement, Stage};

/// The interface of a Vulkan module. For kernels it says the same as the module's
/// `NonSemantic.ClspvReflection` records.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Reflection {
    /// The kernels, or the shader.
    pub entry_points: Vec<EntryPoint>,
    /// What the host creates once for all entry points.
    pub resources: Vec<ModuleResource>,
    /// The `externally_initialized` variables, which the host may fill before the first launch.
    pub variables: Vec<Variable>,
    /// The resources of a Direct3D shader, in the order of their sets and bindings.
    pub shader_resources: Vec<ShaderResource>,
    /// How the host describes a launch.
    pub specialization_constants: SpecializationConstants,
    /// The push constants about a launch, which every kernel has at the same offsets.
    pub launch_properties: Vec<LaunchPushConstant>,
    /// What the numbers in the buffer of `printf` stand for.
    pub printf_strings: Vec<PrintfString>,
    /// The size of a thread's stack, if the module has recursion or an array of a run-time size.
    pub stack_bytes: Option<u32>,
    /// What the host must keep to.
    pub limits: HostLimits,
    /// The device features that must be enabled, by their names in Vulkan's feature structures.
    pub features: Vec<&'static str>,
    /// What the device must report, by the names in Vulkan's property structures. A `VK_SUBGROUP_FEATURE_*_BIT` is one
    /// of `subgroupSupportedOperations`.
    pub properties: Vec<&'static str>,
    /// The SPIR-V extensions that the module declares.
    pub extensions: Vec<&'static str>,
}

/// The limits of a module's pointers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct HostLimits {
    /// A buffer that is bound to a descriptor must have fewer bytes than this.
    pub buffer_bytes: u64,
    /// No address that a kernel gets may have this top byte. It marks pointers into the module's own memory.
    pub reserved_address_byte: Option<u8>,
    /// A kernel takes only so many bits of an address as an integer. A launch's addresses must agree in the others.
    pub address_bits: Option<u32>,
}

/// A kernel or a shader.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct EntryPoint {
    /// The name by which a pipeline selects it.
    pub name: String,
    /// What it is run for.
    pub stage: Stage,
    /// What a vertex or a pixel shader takes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub inputs: Vec<SignatureElement>,
    /// What it gives.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub outputs: Vec<SignatureElement>,
    /// The only size with which it may be launched, if it has one.
    pub work_group_size: Option<[u32; 3]>,
    /// The most threads that its work-groups may have, by its launch bounds or by the memory that its warps use.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_work_group_size: Option<u32>,
    /// The least and the greatest subgroup size that `[WaveSize]` or a kernel's attribute allows. The pipeline must require one.
    pub subgroup_sizes: Option<[u32; 2]>,
    /// A kernel's arguments. A struct with resources in it counts as its pieces.
    pub arguments: Vec<Argument>,
    /// The push constants about its images and samplers. On WebGPU they are in its buffer of plain arguments.
    pub argument_properties: Vec<PropertyPushConstant>,
    /// On WebGPU, the bindings that it uses. Its bind groups must have just these.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub layout: Vec<LayoutEntry>,
}

/// An entry of a WebGPU bind group.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LayoutEntry {
    /// The group.
    pub set: u32,
    /// The binding within the group.
    pub binding: u32,
    /// What is bound.
    pub kind: DescriptorType,
    /// False for a write-only image.
    pub is_read: bool,
    /// False for a `read-only-storage` buffer, and for all that is no storage.
    pub is_written: bool,
    /// The least size in bytes of a uniform buffer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<u32>,
    /// A storage image's format, as SPIR-V names it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<String>,
}

/// One argument of a kernel.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Argument {
    /// Its position, from 0.
    pub ordinal: u32,
    /// Empty if the input has none.
    pub name: String,
    /// How the host passes it.
    #[serde(flatten)]
    pub passing: Passing,
}

/// How an argument gets to its kernel. Offsets and sizes are in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are Vulkan's own words")]
pub enum Passing {
    /// A `global` or `constant` pointer.
    StorageBuffer { set: u32, binding: u32 },
    /// A read-only image.
    SampledImage { set: u32, binding: u32 },
    /// An image that may be written.
    StorageImage { set: u32, binding: u32 },
    /// A read-only `image1d_buffer_t`.
    UniformTexelBuffer { set: u32, binding: u32 },
    /// An `image1d_buffer_t` that may be written.
    StorageTexelBuffer { set: u32, binding: u32 },
    /// A sampler.
    Sampler { set: u32, binding: u32 },
    /// A `local` pointer. The specialization constant takes the number of elements.
    Workgroup { specialization_id: u32, element_size: u32 },
    /// A `local` pointer on WebGPU, to so many bytes. The host passes nothing.
    FixedWorkgroup { size: u32 },
    /// A plain value among the push constants.
    PushConstant { offset: u32, size: u32 },
    /// A plain value in the kernel's uniform buffer.
    InUniformBuffer { set: u32, binding: u32, offset: u32, size: u32 },
    /// A plain value in the kernel's storage buffer.
    InStorageBuffer { set: u32, binding: u32, offset: u32, size: u32 },
    /// A buffer's device address, or 0 for null, among the push constants.
    AddressPushConstant { offset: u32, size: u32 },
    /// The same in the kernel's uniform buffer.
    AddressInUniformBuffer { set: u32, binding: u32, offset: u32, size: u32 },
}

/// Something that the host binds for every entry point. Data is bytes as pairs of hexadecimal digits.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are Vulkan's own words")]
pub enum ModuleResource {
    /// A sampler that the source spells out. The mask has OpenCL's `CLK_*` bits.
    LiteralSampler { set: u32, binding: u32, mask: u32 },
    /// The storage buffer that `printf` fills. Its first word starts as 0, and counts the words after it.
    PrintfBuffer { set: u32, binding: u32, size: u32 },
    /// A storage buffer of constants.
    ConstantData { set: u32, binding: u32, data: String },
    /// A storage buffer of variables, filled once and kept from launch to launch.
    ProgramScopeVariables { set: u32, binding: u32, data: String },
    /// The buffer of `printf`, of `buffer_size` bytes, whose address is the push constant at `offset`.
    PrintfBufferAddress { offset: u32, size: u32, buffer_size: u32 },
    /// A buffer of constants, whose address is the push constant at `offset`.
    ConstantDataAddress { offset: u32, size: u32, data: String },
    /// The same for variables. The host makes the `relocations` when it fills the buffer.
    ProgramScopeVariablesAddress {
        offset: u32,
        size: u32,
        data: String,
        relocations: Vec<Relocation>,
        variables: Vec<AddressedVariable>,
    },
}

/// A pointer among the first values of a buffer of variables. All are in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Relocation {
    /// Where it is.
    pub offset: u32,
    /// Its size.
    pub size: u32,
    /// It is the buffer's own address plus this.
    pub target: u32,
}

/// An `externally_initialized` variable in a buffer of [`ModuleResource::ProgramScopeVariablesAddress`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct AddressedVariable {
    /// As in the input.
    pub name: String,
    /// In bytes, from the buffer's start.
    pub offset: u32,
    /// In bytes.
    pub size: u32,
}

/// A variable in a buffer of [`ModuleResource::ProgramScopeVariables`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Variable {
    /// As in the input.
    pub name: String,
    /// The buffer's descriptor set.
    pub set: u32,
    /// The buffer's binding.
    pub binding: u32,
    /// In bytes, from the buffer's start.
    pub offset: u32,
    /// In bytes.
    pub size: u32,
}

/// The ids of the specialization constants that describe a launch. One that is `None` is not used.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SpecializationConstants {
    /// The size of a work-group in x, y and z.
    pub work_group_size: Option<[u32; 3]>,
    /// The global id of the first work-item in x, y and z.
    pub global_offset: Option<[u32; 3]>,
    /// The number of dimensions.
    pub work_dimensions: Option<u32>,
    /// The number of samples of the render targets, which a pixel shader may ask for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sample_count: Option<u32>,
}

/// Three 32-bit push constants, for x, y and z.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LaunchPushConstant {
    /// What they hold.
    pub property: LaunchProperty,
    /// In bytes.
    pub offset: u32,
}

/// What a kernel must be told when its range is launched as several regions of equal work-groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum LaunchProperty {
    /// The global id of the region's first work-item, the global offset included.
    RegionOffset,
    /// The id of the region's first work-group.
    RegionGroupOffset,
    /// The size of the whole range.
    GlobalSize,
    /// The number of work-groups in the whole range.
    WorkGroupCount,
    /// The size of a work-group that is not at the range's end.
    EnqueuedLocalSize,
}

/// A 32-bit push constant about one argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PropertyPushConstant {
    /// What it holds.
    pub property: ArgumentProperty,
    /// The argument's position.
    pub ordinal: u32,
    /// In bytes.
    pub offset: u32,
}

/// What Vulkan cannot tell of an image or a sampler, as OpenCL's `CLK_*` constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ArgumentProperty {
    /// An image's channel order.
    ChannelOrder,
    /// An image's channel data type.
    ChannelDataType,
    /// A sampler's bits. The host binds the sampler with normalized coordinates, whatever they say.
    SamplerMask,
}

/// A format of `printf`, or a string that it prints.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PrintfString {
    /// The word that stands for it in the buffer.
    pub id: u32,
    /// The string, without its terminator.
    pub text: String,
    /// The bytes that each argument takes after a format's id.
    pub argument_sizes: Vec<u32>,
}

/// The `data` of a resource that starts as `bytes`.
pub(super) fn hexadecimal(bytes: &[u8]) -> String {
    let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect()
}
