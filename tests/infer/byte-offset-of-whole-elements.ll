; test: infer
; A byte offset that is a whole number of elements keeps the element type.
define spir_kernel void @second(ptr addrspace(1) %buf) { ; pointee: %buf float
  %p = getelementptr i8, ptr addrspace(1) %buf, i64 4    ; pointee: %p float
  store float 1.0, ptr addrspace(1) %p
  ret void
}
