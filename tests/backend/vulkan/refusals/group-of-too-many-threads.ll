; refuse: with a 32-bit product
target triple = "spir64"

define spir_kernel void @k() !reqd_work_group_size !{i32 3, i32 65536, i32 65536} {
  ret void
}
