//! `spirv-val` as a library, as starting the program takes longer than most translations.
#![allow(unsafe_code, reason = "SPIRV-Tools has a C API")]

use std::ffi::{CStr, c_char, c_int, c_void};
use std::path::PathBuf;
use std::sync::LazyLock;
use std::{env, ptr};

use libloading::Library;

use super::{Finding, Verdict};
use crate::config::options::Target;

/// Values of `spv_target_env`.
const VULKAN_1_1: c_int = 18;
const VULKAN_1_2: c_int = 23;
const UNIVERSAL_1_6: c_int = 24;
const VULKAN_1_3: c_int = 25;

/// The validator does not know that OpenCL's environment allows a level in a write.
const MIPMAP_WRITE: &str = "Image Operand Lod can only be used with ExplicitLod opcodes";

/// The start of `spv_diagnostic_t`.
#[repr(C)]
struct Diagnostic {
    position: [usize; 3],
    message: *const c_char,
}

/// From where `scripts/setup` installs it.
static TOOLS: LazyLock<Library> = LazyLock::new(|| {
    let default = || env::home_dir().unwrap_or_default().join(".cache/pointee");
    let drivers = env::var_os("POINTEE_DRIVERS").map_or_else(default, PathBuf::from);
    // SAFETY: the library's initializers only set up its own tables.
    unsafe { Library::new(drivers.join("vulkan/lib/libSPIRV-Tools-shared.so")) }.expect("`scripts/setup` has run")
});

/// Validates a module, on Vulkan for the oldest version that takes its version of SPIR-V.
pub fn validate(words: &[u32], target: Target) -> Verdict {
    type Create = unsafe extern "C" fn(c_int) -> *mut c_void;
    type Validate = unsafe extern "C" fn(*mut c_void, *const u32, usize, *mut *mut Diagnostic) -> c_int;
    type Destroy = unsafe extern "C" fn(*mut c_void);
    let environment = match (target, words[1] >> 8 & 0xff) {
        (Target::OpenCl, _) => UNIVERSAL_1_6,
        (Target::Vulkan | Target::WebGpu, ..=3) => VULKAN_1_1,
        (Target::Vulkan | Target::WebGpu, 4 | 5) => VULKAN_1_2,
        (Target::Vulkan | Target::WebGpu, _) => VULKAN_1_3,
    };
    // SAFETY: the types are those of `libspirv.h`, and each object is read before it is destroyed.
    unsafe {
        let context = function::<Create>("spvContextCreate")(environment);
        let mut diagnostic = ptr::null_mut();
        let status = function::<Validate>("spvValidateBinary")(context, words.as_ptr(), words.len(), &mut diagnostic);
        let message = diagnostic.as_ref().map(|it| CStr::from_ptr(it.message).to_string_lossy().into_owned());
        function::<Destroy>("spvDiagnosticDestroy")(diagnostic.cast());
        function::<Destroy>("spvContextDestroy")(context);
        match message.unwrap_or_default() {
            message if status == 0 || target == Target::OpenCl && message.starts_with(MIPMAP_WRITE) => Ok(()),
            message => Err(Finding::new(format!("{target:?}: {message}"))),
        }
    }
}

/// # Safety
///
/// `F` must be the function's type.
unsafe fn function<F: Copy>(name: &str) -> F {
    *unsafe { TOOLS.get::<F>(name.as_bytes()) }.expect("SPIRV-Tools has its C API")
}
