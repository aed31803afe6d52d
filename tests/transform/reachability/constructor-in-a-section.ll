; Rust and Zig register a constructor in this way.
; refuse: nothing would run the global constructor `@start`

target triple = "spir64"

@count = addrspace(1) global i32 0
@entry = internal addrspace(1) constant ptr @start, section ".init_array"

define internal void @start() {
  store i32 1, ptr addrspace(1) @count
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %out) {
  %count = load i32, ptr addrspace(1) @count
  store i32 %count, ptr addrspace(1) %out
  ret void
}
