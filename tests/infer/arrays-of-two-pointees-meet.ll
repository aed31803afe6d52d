; An array of pointers is cast element by element.
; targets: opencl
; emit: typed-llvm
; check: extractvalue
; check: bitcast
; check: insertvalue

define void @f([2 x ptr] %floats, [2 x ptr] %words, i1 %which) {
  %float = extractvalue [2 x ptr] %floats, 0
  store float 1.0, ptr %float
  %other_float = extractvalue [2 x ptr] %floats, 1
  store float 2.0, ptr %other_float
  %word = extractvalue [2 x ptr] %words, 0
  store i32 1, ptr %word
  %other_word = extractvalue [2 x ptr] %words, 1
  store i32 2, ptr %other_word
  %either = select i1 %which, [2 x ptr] %floats, [2 x ptr] %words
  ret void
}
