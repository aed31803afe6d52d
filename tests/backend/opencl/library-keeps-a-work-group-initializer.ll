; There is no kernel that could store it.
; targets: opencl
; check: OpVariable {{%\w+}} Workgroup %uint_7

target triple = "spir64"

@count = addrspace(3) global i32 7

define spir_func i32 @read() {
  %count = load i32, ptr addrspace(3) @count
  ret i32 %count
}
