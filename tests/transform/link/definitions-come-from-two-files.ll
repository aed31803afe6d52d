; /*!
; [test]
; kernel_name: main
; arg_in: 0 buffer int[6] 1 0 0 0 0 0
; arg_out: 0 buffer int[6] 208 20 2 3 -1 20
; !*/
; flags: --link {folder}/data/shapes.ll --link {folder}/data/second.ll
; check-count: 1 OpEntryPoint
; check-not: {{ Import$}}
; check-not: "sum" Export
target triple = "spir64-unknown-unknown"

%struct.Range = type { i32, i32 }

@weights = external addrspace(2) constant [0 x i32]

declare spir_func i32 @sum(%struct.Range)
declare spir_func i32 @relay(i32)
declare spir_func i32 @other_name(i32)
declare spir_func i32 @overridden()

define spir_func i32 @from_input(i32 %n) {
  %r = add i32 %n, 1
  ret i32 %r
}

; The library has an internal function of this name too.
define internal spir_func i32 @helper(i32 %n) {
  %r = sub i32 0, %n
  ret i32 %r
}

define spir_kernel void @main(ptr addrspace(1) %out) {
  %n = load i32, ptr addrspace(1) %out
  %span = insertvalue %struct.Range { i32 poison, i32 3 }, i32 %n, 0
  %sum = call spir_func i32 @sum(%struct.Range %span)
  store i32 %sum, ptr addrspace(1) %out
  %relayed = call spir_func i32 @relay(i32 %n)
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %relayed, ptr addrspace(1) %out1
  %strong = call spir_func i32 @overridden()
  %out2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %strong, ptr addrspace(1) %out2
  %at = getelementptr i32, ptr addrspace(2) @weights, i32 %n
  %weight = load i32, ptr addrspace(2) %at
  %out3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  store i32 %weight, ptr addrspace(1) %out3
  %own = call spir_func i32 @helper(i32 %n)
  %out4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store i32 %own, ptr addrspace(1) %out4
  %aliased = call spir_func i32 @other_name(i32 %n)
  %out5 = getelementptr i32, ptr addrspace(1) %out, i64 5
  store i32 %aliased, ptr addrspace(1) %out5
  ret void
}
