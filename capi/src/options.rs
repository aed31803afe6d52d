//! Building options.

use std::ffi::{CStr, c_char, c_void};

use pointee::{
    Feature, FloatWidth, Heap, LinkedFile, Options, PlainArguments, Register, RegisterClass, Slot, SpirvVersion,
    Target, VulkanVersion,
};

/// OpenCL, with physical addressing.
pub const POINTEE_TARGET_OPENCL: u32 = 0;
/// Vulkan compute, with logical addressing.
pub const POINTEE_TARGET_VULKAN: u32 = 1;
/// The part of Vulkan compute that wgpu takes.
pub const POINTEE_TARGET_WEBGPU: u32 = 2;

/// 8-bit integers.
pub const POINTEE_FEATURE_INT8: u32 = 0;
/// 16-bit integers.
pub const POINTEE_FEATURE_INT16: u32 = 1;
/// 64-bit integers.
pub const POINTEE_FEATURE_INT64: u32 = 2;
/// 8-bit loads and stores in buffers and push constants.
pub const POINTEE_FEATURE_STORAGE8: u32 = 3;
/// 16-bit loads and stores in buffers and push constants.
pub const POINTEE_FEATURE_STORAGE16: u32 = 4;
/// The execution modes for rounding to nearest and for infinities, NaNs and negative zeros.
pub const POINTEE_FEATURE_FLOAT_CONTROLS: u32 = 5;
/// Buffer device addresses.
pub const POINTEE_FEATURE_DEVICE_ADDRESS: u32 = 6;
/// Demotion of a pixel to a helper.
pub const POINTEE_FEATURE_DEMOTE: u32 = 7;

/// Plain kernel arguments are push constants.
pub const POINTEE_ARGUMENTS_PUSH_CONSTANTS: u32 = 0;
/// Plain kernel arguments are in one uniform buffer.
pub const POINTEE_ARGUMENTS_UNIFORM: u32 = 1;
/// Plain kernel arguments are in one storage buffer.
pub const POINTEE_ARGUMENTS_STORAGE: u32 = 2;

/// Direct3D's `b` registers.
pub const POINTEE_REGISTER_B: u32 = 0;
/// Direct3D's `t` registers.
pub const POINTEE_REGISTER_T: u32 = 1;
/// Direct3D's `u` registers.
pub const POINTEE_REGISTER_U: u32 = 2;
/// Direct3D's `s` registers.
pub const POINTEE_REGISTER_S: u32 = 3;

/// `ResourceDescriptorHeap`.
pub const POINTEE_HEAP_RESOURCES: u32 = 0;
/// `SamplerDescriptorHeap`.
pub const POINTEE_HEAP_SAMPLERS: u32 = 1;
/// The counters of the buffers in `ResourceDescriptorHeap`.
pub const POINTEE_HEAP_COUNTERS: u32 = 2;

const CLASSES: [RegisterClass; 4] = [
    RegisterClass::ConstantBuffer,
    RegisterClass::ShaderResource,
    RegisterClass::UnorderedAccess,
    RegisterClass::Sampler,
];

/// How to translate. A setter that returns false has not understood its value, and has changed nothing.
#[derive(Default)]
pub struct PointeeOptions(pub(crate) Options);

impl PointeeOptions {
    pub(crate) fn or_default(options: Option<&Self>) -> std::borrow::Cow<'_, Options> {
        options.map(|options| std::borrow::Cow::Borrowed(&options.0)).unwrap_or_default()
    }
}

/// Hands the choice at `index` to `set`, and tells whether there is one.
fn choose<T: Copy>(choices: &[T], index: u32, set: impl FnOnce(T)) -> bool {
    choices.get(index as usize).copied().map(set).is_some()
}

/// The defaults, with which the target follows from the input's triple.
#[unsafe(no_mangle)]
pub extern "C" fn pointee_options_new() -> Box<PointeeOptions> {
    Box::default()
}

/// `options` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn pointee_options_free(options: Option<Box<PointeeOptions>>) {
    drop(options);
}

/// `target` is a `POINTEE_TARGET_*`.
#[unsafe(no_mangle)]
pub extern "C" fn pointee_options_set_target(options: &mut PointeeOptions, target: u32) -> bool {
    choose(&[Target::OpenCl, Target::Vulkan, Target::WebGpu], target, |target| options.0.target = Some(target))
}

/// Refuses a module that needs more than SPIR-V 1.`minor`.
#[unsafe(no_mangle)]
pub extern "C" fn pointee_options_set_max_spirv_version(options: &mut PointeeOptions, minor: u32) -> bool {
    use SpirvVersion::*;
    choose(&[V1_0, V1_1, V1_2, V1_3, V1_4, V1_5, V1_6], minor, |version| options.0.spirv.max_version = Some(version))
}

/// Translates for Vulkan 1.`minor`, from 1.1 on.
#[unsafe(no_mangle)]
pub extern "C" fn pointee_options_set_vulkan_version(options: &mut PointeeOptions, minor: u32) -> bool {
    use VulkanVersion::*;
    choose(&[V1_1, V1_2, V1_3, V1_4], minor.wrapping_sub(1), |version| options.0.vulkan.version = Some(version))
}

/// Says that the Vulkan device lacks a `POINTEE_FEATURE_*`. The module does without it.
#[unsafe(no_mangle)]
pub extern "C" fn pointee_options_remove_feature(options: &mut PointeeOptions, feature: u32) -> bool {
    use Feature::*;
    choose(&[Int8, Int16, Int64, Storage8, Storage16, FloatControls, DeviceAddress, Demote], feature, |feature| {
        options.0.vulkan.without.push(feature)
    })
}

/// `place` is a `POINTEE_ARGUMENTS_*`.
#[unsafe(no_mangle)]
pub extern "C" fn pointee_options_set_plain_arguments(options: &mut PointeeOptions, place: u32) -> bool {
    use PlainArguments::*;
    choose(&[PushConstants, Uniform, Storage], place, |place| options.0.vulkan.plain_arguments = Some(place))
}

/// Lets float builtins be as loose as the device's own instructions.
#[unsafe(no_mangle)]
pub extern "C" fn pointee_options_set_fast_math(options: &mut PointeeOptions, fast: bool) {
    options.0.fast_math = fast;
}

/// Promises that a kernel's buffers are distinct, not null and aligned, so that no test of that needs an address.
#[unsafe(no_mangle)]
pub extern "C" fn pointee_options_set_assume_distinct_buffers(options: &mut PointeeOptions, assume: bool) {
    options.0.vulkan.assume_distinct_buffers = assume;
}

/// Passes every buffer of a Vulkan kernel by address, and not only those whose address is observed.
#[unsafe(no_mangle)]
pub extern "C" fn pointee_options_set_buffers_by_address(options: &mut PointeeOptions, by_address: bool) {
    options.0.vulkan.buffers_by_address = by_address;
}

/// Sets the hints: signatures and types in LLVM's typed syntax, one to a line. They must be UTF-8.
///
/// # Safety
/// `hints` is a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pointee_options_set_hints(options: &mut PointeeOptions, hints: *const c_char) -> bool {
    // SAFETY: as the caller promises.
    unsafe { CStr::from_ptr(hints) }.to_str().map(|hints| options.0.hints = hints.into()).is_ok()
}

/// Replaces all options with those for the Vulkan device that `profile` describes, as `vulkaninfo --json` writes it.
///
/// # Safety
/// `profile` is a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pointee_options_set_device(options: &mut PointeeOptions, profile: *const c_char) -> bool {
    // SAFETY: as the caller promises.
    let profile = unsafe { CStr::from_ptr(profile) }.to_string_lossy();
    pointee::Device::from_profile(&profile).map(|device| options.0 = device.options()).is_ok()
}

/// Leaves a builtin to a Vulkan device's own instruction, or all that `amd`, `intel` or `nvidia` stands for.
///
/// # Safety
/// `name` is a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pointee_options_add_native_builtin(options: &mut PointeeOptions, name: *const c_char) {
    // SAFETY: as the caller promises.
    options.0.vulkan.native_builtins.push(unsafe { CStr::from_ptr(name) }.to_string_lossy().into());
}

/// Sets the size of a thread's stack, for recursion and for arrays of a run-time size.
#[unsafe(no_mangle)]
pub extern "C" fn pointee_options_set_stack_bytes(options: &mut PointeeOptions, bytes: u32) {
    options.0.stack_bytes = Some(bytes);
}

/// Has a trap say so through `printf`, with its place in the source.
#[unsafe(no_mangle)]
pub extern "C" fn pointee_options_set_report_traps(options: &mut PointeeOptions, report: bool) {
    options.0.report_traps = report;
}

/// Requires sub-groups of `size` threads, on which the warps that fit then run.
#[unsafe(no_mangle)]
pub extern "C" fn pointee_options_set_subgroup_size(options: &mut PointeeOptions, size: u32) {
    options.0.subgroup_size = Some(size);
}

/// Has a Vulkan device keep subnormal floats of 16, 32 or 64 bits.
#[unsafe(no_mangle)]
pub extern "C" fn pointee_options_preserve_denorms(options: &mut PointeeOptions, bits: u32) -> bool {
    let widths = [(16, FloatWidth::Half), (32, FloatWidth::Single), (64, FloatWidth::Double)];
    widths.iter().find(|width| width.0 == bits).map(|width| options.0.vulkan.denorm_preserve.push(width.1)).is_some()
}

/// Uses a SPIR-V extension, or `"all"`, wherever it helps, or else never.
///
/// # Safety
/// `name` ends in a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pointee_options_set_extension(
    options: &mut PointeeOptions,
    name: *const c_char,
    on: bool,
) -> bool {
    // SAFETY: as the caller promises.
    let name = unsafe { CStr::from_ptr(name) }.to_str();
    name.map(|name| options.0.spirv.extensions.push((name.into(), on))).is_ok()
}

/// Keeps only this kernel, and any others that are named so.
///
/// # Safety
/// `name` ends in a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pointee_options_add_entry_point(options: &mut PointeeOptions, name: *const c_char) -> bool {
    // SAFETY: as the caller promises.
    let name = unsafe { CStr::from_ptr(name) }.to_str();
    name.map(|name| options.0.entry_points.push(name.into())).is_ok()
}

/// Resolves the input's declarations from a copy of another module, which diagnostics call `name`.
///
/// # Safety
/// `name` ends in a zero byte, and `bytes` points at `size` bytes unless `size` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pointee_options_link(
    options: &mut PointeeOptions,
    name: *const c_char,
    bytes: *const c_void,
    size: usize,
) {
    // SAFETY: as the caller promises.
    let (name, bytes) = unsafe { (CStr::from_ptr(name), crate::borrow(bytes, size)) };
    options.0.link.push(LinkedFile::new(name.to_string_lossy(), bytes));
}

/// Adds `by` to the bindings of one `POINTEE_REGISTER_*` kind, in every space.
#[unsafe(no_mangle)]
pub extern "C" fn pointee_options_shift_registers(options: &mut PointeeOptions, kind: u32, by: u32) -> bool {
    choose(&CLASSES, kind, |class| {
        options.0.vulkan.bindings.shift(class, by, None);
    })
}

/// Puts one register of a `POINTEE_REGISTER_*` kind at a binding, whatever the shifts say.
#[unsafe(no_mangle)]
pub extern "C" fn pointee_options_bind_register(
    options: &mut PointeeOptions,
    kind: u32,
    number: u32,
    space: u32,
    set: u32,
    binding: u32,
) -> bool {
    choose(&CLASSES, kind, |class| {
        options.0.vulkan.bindings.bind(Register::new(class, number, space), Slot::new(set, binding));
    })
}

/// Puts the counter of the buffer at a `u` register at a binding.
#[unsafe(no_mangle)]
pub extern "C" fn pointee_options_bind_counter(
    options: &mut PointeeOptions,
    number: u32,
    space: u32,
    set: u32,
    binding: u32,
) {
    let register = Register::new(RegisterClass::UnorderedAccess, number, space);
    options.0.vulkan.bindings.bind_counter(register, Slot::new(set, binding));
}

/// Puts register N of the kinds `b`, `t`, `u` and `s` at the bindings 4N to 4N + 3.
#[unsafe(no_mangle)]
pub extern "C" fn pointee_options_part_registers(options: &mut PointeeOptions) {
    options.0.vulkan.bindings.part_registers();
}

/// Makes a pixel shader's second target the second source of blending for the first.
#[unsafe(no_mangle)]
pub extern "C" fn pointee_options_set_dual_source_blending(options: &mut PointeeOptions, is_dual: bool) {
    options.0.vulkan.dual_source_blending = is_dual;
}

/// Computes DXIL's minimum precisions in 16 bits, which the device must have.
#[unsafe(no_mangle)]
pub extern "C" fn pointee_options_set_min_precision_in_16_bits(options: &mut PointeeOptions, is_narrow: bool) {
    options.0.vulkan.min_precision_in_16_bits = is_narrow;
}

/// Puts a `POINTEE_HEAP_*` at a binding.
#[unsafe(no_mangle)]
pub extern "C" fn pointee_options_bind_heap(options: &mut PointeeOptions, heap: u32, set: u32, binding: u32) -> bool {
    choose(&[Heap::Resources, Heap::Samplers, Heap::Counters], heap, |heap| {
        options.0.vulkan.bindings.bind_heap(heap, Slot::new(set, binding));
    })
}
