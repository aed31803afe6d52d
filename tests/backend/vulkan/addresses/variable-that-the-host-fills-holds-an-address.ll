; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer int[2] 0 0
; !*/
; The host may put any address into `@link`, and may know that of `@value`.
; targets: vulkan
; check: ArgumentPointerPushConstant
; check: ProgramScopeVariablePointerPushConstant
target triple = "spir64"

@link = addrspace(1) externally_initialized global ptr addrspace(1) null
@value = addrspace(1) externally_initialized global i32 0

define spir_kernel void @k(ptr addrspace(1) %out) {
  %held = load ptr addrspace(1), ptr addrspace(1) @link
  %is.held = icmp eq ptr addrspace(1) %held, @value
  %is.passed = icmp eq ptr addrspace(1) %out, @value
  %first = zext i1 %is.held to i32
  %second = zext i1 %is.passed to i32
  store i32 %first, ptr addrspace(1) %out
  %next = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %second, ptr addrspace(1) %next
  ret void
}
