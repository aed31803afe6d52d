; The C library types its callers' pointers, down to the second star, and its void* types none.
; test: infer

declare double @strtod(ptr, ptr)
declare double @frexp(double, ptr)
declare void @free(ptr)

define void @parse(ptr %text, ptr %end, ptr %exponent) { ; pointee: %text i8 (unanimous) ; pointee: %end i8* ; pointee: %exponent i32 (unanimous)
  %number = call double @strtod(ptr %text, ptr %end)
  %fraction = call double @frexp(double %number, ptr %exponent)
  call void @free(ptr %exponent)
  ret void
}
