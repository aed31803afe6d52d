; targets: vulkan
; check: OpSelectionMerge
; check: OpSwitch
; check: OpIEqual %bool %next
; check: OpControlBarrier

; Threads that fall into a case need not meet those that start there, so this one follows the switch.

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %data) {
entry:
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %own = getelementptr i32, ptr addrspace(1) %data, i64 %id
  %x = load i32, ptr addrspace(1) %own
  switch i32 %x, label %other [ i32 0, label %first
                                i32 1, label %second ]
first:
  store i32 5, ptr addrspace(1) %own
  br label %second
second:
  call spir_func void @_Z7barrierj(i32 2)
  br label %done
other:
  store i32 6, ptr addrspace(1) %own
  br label %done
done:
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func void @_Z7barrierj(i32)
