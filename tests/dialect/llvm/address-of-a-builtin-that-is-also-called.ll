; The builtin's calls are lowered, and its address is still a value.

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out) {
  %local = alloca ptr
  store volatile ptr @_Z13get_global_idj, ptr %local
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  store i64 %id, ptr addrspace(1) %out
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
