; /*!
; [test]
; kernel_name: k
; global_size: 2
; arg_in: 0 buffer int[2] 1 2
; arg_out: 0 buffer int[2] 11 12
; !*/

; The blocks are out of order, one is never reached, and one branch is on a constant.

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %data) {
entry:
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %own = getelementptr i32, ptr addrspace(1) %data, i64 %id
  %x = load i32, ptr addrspace(1) %own
  br label %choose
done:
  %result = phi i32 [ %sum, %add ], [ 0, %orphan ]
  store i32 %result, ptr addrspace(1) %own
  ret void
orphan:
  %self = add i32 %self, 1
  br label %done
forever:
  store volatile i32 0, ptr addrspace(1) %own
  br label %forever
add:
  %sum = add i32 %x, 10
  br i1 true, label %done, label %never
never:
  unreachable
choose:
  switch i32 %x, label %add [ i32 100, label %forever
                              i32 101, label %never ]
}

declare spir_func i64 @_Z13get_global_idj(i32)
