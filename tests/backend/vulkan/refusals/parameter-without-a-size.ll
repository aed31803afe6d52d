; refuse: is not a valid type
target triple = "spir64"

%Unknown = type opaque

define spir_kernel void @k(%Unknown %x, ptr addrspace(1) %out) {
  store i32 1, ptr addrspace(1) %out
  ret void
}
