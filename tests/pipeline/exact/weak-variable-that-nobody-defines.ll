; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer int[1] 5
; !*/

target triple = "spir64"

@setting = extern_weak addrspace(1) global i32

define spir_kernel void @k(ptr addrspace(1) %out) {
entry:
  %is_missing = icmp eq ptr addrspace(1) @setting, null
  br i1 %is_missing, label %done, label %read
read:
  %setting = load i32, ptr addrspace(1) @setting
  br label %done
done:
  %result = phi i32 [5, %entry], [%setting, %read]
  store i32 %result, ptr addrspace(1) %out
  ret void
}
