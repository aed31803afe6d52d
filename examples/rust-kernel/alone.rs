//! A kernel that needs no crate: one declaration and two attributes.
#![no_std]

unsafe extern "C" {
    #[link_name = "__spirv_BuiltInGlobalInvocationId"]
    safe fn global_id(axis: u32) -> usize;
}

#[unsafe(no_mangle)]
#[unsafe(link_section = "kernel")]
pub unsafe fn scale(values: &[f32], factor: f32, out: *mut f32) {
    let i = global_id(0);
    unsafe { out.add(i).write(values[i] * factor) };
}
