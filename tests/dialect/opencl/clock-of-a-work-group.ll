; Vulkan has a clock for a sub-group and one for the device.
; check(opencl): OpReadClockKHR %ulong %uint_2
; check(vulkan): OpReadClockKHR %ulong %uint_1
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out) {
  %now = call i64 @_Z21clock_read_work_groupv()
  store i64 %now, ptr addrspace(1) %out
  ret void
}

declare i64 @_Z21clock_read_work_groupv()
