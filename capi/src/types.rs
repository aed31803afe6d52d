//! Type recovery. Each function takes what `pointee_translate` takes, for a module of any triple.

use std::ffi::{CStr, c_char, c_void};

use pointee::{Error, Options};

use crate::options::PointeeOptions;
use crate::result::PointeeResult;

/// # Safety
/// `input` points at `size` bytes, unless `size` is 0.
unsafe fn text_of(
    input: *const c_void,
    size: usize,
    options: Option<&PointeeOptions>,
    write: fn(&[u8], &Options) -> Result<String, Error>,
) -> Box<PointeeResult> {
    // SAFETY: as the caller promises.
    let input = unsafe { crate::borrow(input, size) };
    PointeeResult::of(|result| write(input, &PointeeOptions::or_default(options)).map(|text| result.set_text(text)))
}

/// The result's text is the same program with typed pointers, for LLVM 14.
///
/// # Safety
/// `input` points at `size` bytes, unless `size` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pointee_typed_llvm(
    input: *const c_void,
    size: usize,
    options: Option<&PointeeOptions>,
) -> Box<PointeeResult> {
    // SAFETY: as the caller promises.
    unsafe { text_of(input, size, options, pointee::typed_llvm) }
}

/// The result's text is the recovered structs and prototypes, as C.
///
/// # Safety
/// `input` points at `size` bytes, unless `size` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pointee_c_header(
    input: *const c_void,
    size: usize,
    options: Option<&PointeeOptions>,
) -> Box<PointeeResult> {
    // SAFETY: as the caller promises.
    unsafe { text_of(input, size, options, pointee::c_header) }
}

/// The result's text is a JSON array with the recovered type of every pointer.
///
/// # Safety
/// `input` points at `size` bytes, unless `size` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pointee_recover_types(
    input: *const c_void,
    size: usize,
    options: Option<&PointeeOptions>,
) -> Box<PointeeResult> {
    let json = |input: &[u8], options: &Options| {
        Ok(serde_json::to_string(&pointee::recover_types(input, options)?).expect("strings and numbers serialize"))
    };
    // SAFETY: as the caller promises.
    unsafe { text_of(input, size, options, json) }
}

/// The result's diagnostics are notes on why a pointer has its type. `owner` is `@function`, `@global` or `%struct`,
/// and `member` is `%value`, a field's position, or null.
///
/// # Safety
/// `input` points at `size` bytes, unless `size` is 0. `owner` is a C string, and so is `member` unless it is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pointee_explain(
    input: *const c_void,
    size: usize,
    options: Option<&PointeeOptions>,
    owner: *const c_char,
    member: *const c_char,
) -> Box<PointeeResult> {
    // SAFETY: as the caller promises.
    let input = unsafe { crate::borrow(input, size) };
    let names = [owner, member].into_iter().filter(|name| !name.is_null());
    // SAFETY: as the caller promises.
    let names = Vec::from_iter(names.map(|name| unsafe { CStr::from_ptr(name) }.to_string_lossy()));
    let path = Vec::from_iter(names.iter().map(|name| &name[..]));
    let explain = || pointee::explain(input, &PointeeOptions::or_default(options), &path);
    PointeeResult::of(|result| explain().map(|notes| result.describe_all(&notes)))
}
