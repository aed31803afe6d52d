; Only a direct call is a builtin.
; refuse: this call may reach `@_Z3sinf`, which is only declared
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %which) {
  %is_sine = icmp eq i32 %which, 0
  %function = select i1 %is_sine, ptr @_Z3sinf, ptr @twice
  %result = call spir_func float %function(float 1.0)
  store float %result, ptr addrspace(1) %out
  ret void
}

define internal spir_func float @twice(float %x) {
  %sum = fadd float %x, %x
  ret float %sum
}

declare spir_func float @_Z3sinf(float)
