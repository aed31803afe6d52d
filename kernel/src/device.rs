//! The functions that pointee gives a meaning, under the names of SPIR-V-friendly IR.

unsafe extern "C" {
    #[link_name = "__spirv_BuiltInLocalInvocationId"]
    pub safe fn local_id(axis: u32) -> usize;
    #[link_name = "__spirv_BuiltInWorkgroupSize"]
    pub safe fn local_size(axis: u32) -> usize;
    #[link_name = "__spirv_BuiltInWorkgroupId"]
    pub safe fn group_id(axis: u32) -> usize;
    #[link_name = "__spirv_BuiltInNumWorkgroups"]
    pub safe fn group_count(axis: u32) -> usize;
    #[link_name = "__spirv_BuiltInGlobalInvocationId"]
    pub safe fn global_id(axis: u32) -> usize;
    safe fn __spirv_ControlBarrier(execution: u32, memory: u32, semantics: u32);
}

#[inline(always)]
pub fn barrier() {
    const WORKGROUP: u32 = 2;
    const ACQUIRE_RELEASE: u32 = 0x8;
    const SHARED_AND_GLOBAL_MEMORY: u32 = 0x300;
    __spirv_ControlBarrier(WORKGROUP, WORKGROUP, ACQUIRE_RELEASE | SHARED_AND_GLOBAL_MEMORY);
}

/// A call that never returns, of a function without a body, ends the thread.
#[cfg(pointee)]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    unsafe extern "C" {
        safe fn pointee_trap() -> !;
    }
    pointee_trap()
}
