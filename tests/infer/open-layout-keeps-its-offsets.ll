; Without a data layout, field 1 is at byte 4 by LLVM's default and at byte 8 on every 64-bit target.
; So no byte offset becomes that field, and the field becomes no byte offset.
; targets: opencl
; emit: typed-llvm
; check: %byte = getelementptr i32, i32* %{{.*}}, i64 1
; check: %field = getelementptr %Pair, %Pair* %{{.*}}, i32 0, i32 1
; check-not: getelementptr %recovered

%Pair = type { i32, i64 }

define i64 @f(ptr %words, ptr %loose) {
  %pair = alloca %Pair
  %byte = getelementptr i8, ptr %pair, i64 4
  store i32 0, ptr %byte
  store i32 1, ptr %words
  %field = getelementptr %Pair, ptr %words, i32 0, i32 1
  store i64 2, ptr %field
  store i32 3, ptr %loose
  %odd = getelementptr i8, ptr %loose, i64 12
  %value = load i64, ptr %odd, align 4
  ret i64 %value
}
