; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_in: 0 buffer int[4] 2 0 0 0
; arg_out: 0 buffer int[4] 2 9 2 5
; !*/
; An index of one possible value is still part of the offset, whichever member the access covers.
target triple = "spir64"

%record = type { i32, [1 x [3 x i32]] }

define spir_kernel void @k(ptr addrspace(1) %io) {
  %record = alloca %record
  %n = load i32, ptr addrspace(1) %io
  %zero = urem i32 %n, 1
  %rows = getelementptr %record, ptr %record, i32 0, i32 1
  %row = getelementptr [1 x [3 x i32]], ptr %rows, i32 0, i32 %zero
  store [3 x i32] [i32 7, i32 8, i32 9], ptr %row
  %any = and i32 %n, 2
  %element = getelementptr i32, ptr %rows, i32 %any
  %nine = load i32, ptr %element
  %out1 = getelementptr i32, ptr addrspace(1) %io, i32 1
  store i32 %nine, ptr addrspace(1) %out1

  %scalar = alloca { i32, i32 }
  %second = getelementptr { i32, i32 }, ptr %scalar, i32 0, i32 1
  %byte = getelementptr i8, ptr %second, i32 %zero
  store i32 %n, ptr %byte
  %two = load i32, ptr %second
  %out2 = getelementptr i32, ptr addrspace(1) %io, i32 2
  store i32 %two, ptr addrspace(1) %out2

  %pair = alloca { i8, <2 x i32> }
  %vector = getelementptr { i8, <2 x i32> }, ptr %pair, i32 0, i32 1
  store <2 x i32> <i32 5, i32 6>, ptr %vector
  %lane = getelementptr i32, ptr %vector, i32 %zero
  %five = load i32, ptr %lane
  %out3 = getelementptr i32, ptr addrspace(1) %io, i32 3
  store i32 %five, ptr addrspace(1) %out3
  ret void
}
