; Without a data layout, the triple's own puts the second field at byte 8.
; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_in: 0 buffer uint[4] 1 2 3 4
; arg_out: 0 buffer uint[4] 1 2 7 0
; !*/

target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %pair) {
  %second = getelementptr { i32, i64 }, ptr %pair, i32 0, i32 1
  store i64 7, ptr %second
  ret void
}
