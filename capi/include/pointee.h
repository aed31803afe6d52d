/* pointee: LLVM IR and DXIL to SPIR-V. Licensed MIT OR Apache-2.0.
 *
 * There is no global state. Any number of threads may translate at once, and may share options and results
 * that none of them changes. A pointer must not be null unless its function says that it may be. */

#ifndef POINTEE_H
#define POINTEE_H

/* Generated from capi/src by `UPDATE_EXPECT=1 cargo test -p pointee-capi`. */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// OpenCL, with physical addressing.
#define POINTEE_TARGET_OPENCL 0

// Vulkan compute, with logical addressing.
#define POINTEE_TARGET_VULKAN 1

// The part of Vulkan compute that wgpu takes.
#define POINTEE_TARGET_WEBGPU 2

// 8-bit integers.
#define POINTEE_FEATURE_INT8 0

// 16-bit integers.
#define POINTEE_FEATURE_INT16 1

// 64-bit integers.
#define POINTEE_FEATURE_INT64 2

// 8-bit loads and stores in buffers and push constants.
#define POINTEE_FEATURE_STORAGE8 3

// 16-bit loads and stores in buffers and push constants.
#define POINTEE_FEATURE_STORAGE16 4

// The execution modes for rounding to nearest and for infinities, NaNs and negative zeros.
#define POINTEE_FEATURE_FLOAT_CONTROLS 5

// Buffer device addresses.
#define POINTEE_FEATURE_DEVICE_ADDRESS 6

// Demotion of a pixel to a helper.
#define POINTEE_FEATURE_DEMOTE 7

// Plain kernel arguments are push constants.
#define POINTEE_ARGUMENTS_PUSH_CONSTANTS 0

// Plain kernel arguments are in one uniform buffer.
#define POINTEE_ARGUMENTS_UNIFORM 1

// Plain kernel arguments are in one storage buffer.
#define POINTEE_ARGUMENTS_STORAGE 2

// Direct3D's `b` registers.
#define POINTEE_REGISTER_B 0

// Direct3D's `t` registers.
#define POINTEE_REGISTER_T 1

// Direct3D's `u` registers.
#define POINTEE_REGISTER_U 2

// Direct3D's `s` registers.
#define POINTEE_REGISTER_S 3

// `ResourceDescriptorHeap`.
#define POINTEE_HEAP_RESOURCES 0

// `SamplerDescriptorHeap`.
#define POINTEE_HEAP_SAMPLERS 1

// The counters of the buffers in `ResourceDescriptorHeap`.
#define POINTEE_HEAP_COUNTERS 2

// How to translate. A setter that returns false has not understood its value, and has changed nothing.
typedef struct PointeeOptions PointeeOptions;

// A module with its warnings, a text, the notes of an explanation, or the errors for which the input was refused.
typedef struct PointeeResult PointeeResult;

// An error or a warning. Its strings are UTF-8, and live as long as the result.
typedef struct PointeeDiagnostic {
  // False for a warning, and for a note of an explanation.
  bool is_error;
  // The stable name, such as `pointer-from-integer`.
  const char *name;
  // What is wrong, in one line.
  const char *message;
  // The whole diagnostic with the input's lines and the next step, for a log.
  const char *rendered;
  // The whole diagnostic as one JSON object.
  const char *json;
} PointeeDiagnostic;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The defaults, with which the target follows from the input's triple.
struct PointeeOptions *pointee_options_new(void);

// `options` may be null.
void pointee_options_free(struct PointeeOptions *options);

// `target` is a `POINTEE_TARGET_*`.
bool pointee_options_set_target(struct PointeeOptions *options, uint32_t target);

// Refuses a module that needs more than SPIR-V 1.`minor`.
bool pointee_options_set_max_spirv_version(struct PointeeOptions *options, uint32_t minor);

// Translates for Vulkan 1.`minor`, from 1.1 on.
bool pointee_options_set_vulkan_version(struct PointeeOptions *options, uint32_t minor);

// Says that the Vulkan device lacks a `POINTEE_FEATURE_*`. The module does without it.
bool pointee_options_remove_feature(struct PointeeOptions *options, uint32_t feature);

// `place` is a `POINTEE_ARGUMENTS_*`.
bool pointee_options_set_plain_arguments(struct PointeeOptions *options, uint32_t place);

// Lets float builtins be as loose as the device's own instructions.
void pointee_options_set_fast_math(struct PointeeOptions *options, bool fast);

// Promises that a kernel's buffers are distinct, not null and aligned, so that no test of that needs an address.
void pointee_options_set_assume_distinct_buffers(struct PointeeOptions *options, bool assume);

// Passes every buffer of a Vulkan kernel by address, and not only those whose address is observed.
void pointee_options_set_buffers_by_address(struct PointeeOptions *options, bool by_address);

// Sets the hints: signatures and types in LLVM's typed syntax, one to a line. They must be UTF-8.
//
// # Safety
// `hints` is a C string.
bool pointee_options_set_hints(struct PointeeOptions *options, const char *hints);

// Replaces all options with those for the Vulkan device that `profile` describes, as `vulkaninfo --json` writes it.
//
// # Safety
// `profile` is a C string.
bool pointee_options_set_device(struct PointeeOptions *options, const char *profile);

// Leaves a builtin to a Vulkan device's own instruction, or all that `amd`, `intel` or `nvidia` stands for.
//
// # Safety
// `name` is a C string.
void pointee_options_add_native_builtin(struct PointeeOptions *options, const char *name);

// Sets the size of a thread's stack, for recursion and for arrays of a run-time size.
void pointee_options_set_stack_bytes(struct PointeeOptions *options, uint32_t bytes);

// Has a trap say so through `printf`, with its place in the source.
void pointee_options_set_report_traps(struct PointeeOptions *options, bool report);

// Requires sub-groups of `size` threads, on which the warps that fit then run.
void pointee_options_set_subgroup_size(struct PointeeOptions *options, uint32_t size);

// Has a Vulkan device keep subnormal floats of 16, 32 or 64 bits.
bool pointee_options_preserve_denorms(struct PointeeOptions *options, uint32_t bits);

// Uses a SPIR-V extension, or `"all"`, wherever it helps, or else never.
//
// # Safety
// `name` ends in a zero byte.
bool pointee_options_set_extension(struct PointeeOptions *options, const char *name, bool on);

// Keeps only this kernel, and any others that are named so.
//
// # Safety
// `name` ends in a zero byte.
bool pointee_options_add_entry_point(struct PointeeOptions *options, const char *name);

// Resolves the input's declarations from a copy of another module, which diagnostics call `name`.
//
// # Safety
// `name` ends in a zero byte, and `bytes` points at `size` bytes unless `size` is 0.
void pointee_options_link(struct PointeeOptions *options, const char *name, const void *bytes, size_t size);

// Adds `by` to the bindings of one `POINTEE_REGISTER_*` kind, in every space.
bool pointee_options_shift_registers(struct PointeeOptions *options, uint32_t kind, uint32_t by);

// Puts one register of a `POINTEE_REGISTER_*` kind at a binding, whatever the shifts say.
bool pointee_options_bind_register(struct PointeeOptions *options,
                                   uint32_t kind,
                                   uint32_t number,
                                   uint32_t space,
                                   uint32_t set,
                                   uint32_t binding);

// Puts the counter of the buffer at a `u` register at a binding.
void pointee_options_bind_counter(struct PointeeOptions *options,
                                  uint32_t number,
                                  uint32_t space,
                                  uint32_t set,
                                  uint32_t binding);

// Puts register N of the kinds `b`, `t`, `u` and `s` at the bindings 4N to 4N + 3.
void pointee_options_part_registers(struct PointeeOptions *options);

// Makes a pixel shader's second target the second source of blending for the first.
void pointee_options_set_dual_source_blending(struct PointeeOptions *options, bool is_dual);

// Computes DXIL's minimum precisions in 16 bits, which the device must have.
void pointee_options_set_min_precision_in_16_bits(struct PointeeOptions *options, bool is_narrow);

// Puts a `POINTEE_HEAP_*` at a binding.
bool pointee_options_bind_heap(struct PointeeOptions *options, uint32_t heap, uint32_t set, uint32_t binding);

// Translates one module of LLVM text, LLVM bitcode or DXIL. `options` may be null, for the defaults.
//
// The result is never null, and does not refer to `input` or `options`.
//
// # Safety
// `input` points at `size` bytes, unless `size` is 0.
struct PointeeResult *pointee_translate(const void *input, size_t size, const struct PointeeOptions *options);

// The module's words, which live as long as the result, and their number. Null and 0 if the input was refused.
const uint32_t *pointee_result_words(const struct PointeeResult *result, size_t *count);

// What a host must bind and enable, as JSON that lives as long as the result. Null without a Vulkan module.
const char *pointee_result_reflection(const struct PointeeResult *result);

// The typed LLVM, the C header or the list of types, which lives as long as the result. Null without one.
const char *pointee_result_text(const struct PointeeResult *result);

// The diagnostic at `index`, or null past the last.
const struct PointeeDiagnostic *pointee_result_diagnostic(const struct PointeeResult *result, size_t index);

// `result` may be null.
void pointee_result_free(struct PointeeResult *result);

// The result's text is the same program with typed pointers, for LLVM 14.
//
// # Safety
// `input` points at `size` bytes, unless `size` is 0.
struct PointeeResult *pointee_typed_llvm(const void *input, size_t size, const struct PointeeOptions *options);

// The result's text is the recovered structs and prototypes, as C.
//
// # Safety
// `input` points at `size` bytes, unless `size` is 0.
struct PointeeResult *pointee_c_header(const void *input, size_t size, const struct PointeeOptions *options);

// The result's text is a JSON array with the recovered type of every pointer.
//
// # Safety
// `input` points at `size` bytes, unless `size` is 0.
struct PointeeResult *pointee_recover_types(const void *input, size_t size, const struct PointeeOptions *options);

// The result's diagnostics are notes on why a pointer has its type. `owner` is `@function`, `@global` or `%struct`,
// and `member` is `%value`, a field's position, or null.
//
// # Safety
// `input` points at `size` bytes, unless `size` is 0. `owner` is a C string, and so is `member` unless it is null.
struct PointeeResult *pointee_explain(const void *input,
                                      size_t size,
                                      const struct PointeeOptions *options,
                                      const char *owner,
                                      const char *member);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* POINTEE_H */
