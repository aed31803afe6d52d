; What two addresses of pointers hold stays apart, although both are freed.
; test: infer

declare void @free(ptr)

define void @fill(ptr %rows) { ; pointee: %rows double*
  %row = load ptr, ptr %rows
  store double 0.0, ptr %row
  ret void
}

define void @both(ptr %rows, ptr %cube) { ; pointee: %rows double* ; pointee: %cube i16**
  call void @fill(ptr %rows)
  %plane = load ptr, ptr %cube
  %line = load ptr, ptr %plane
  store i16 0, ptr %line
  call void @free(ptr %rows)
  call void @free(ptr %cube)
  ret void
}
