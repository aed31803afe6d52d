; Each function keeps 64 bytes across its call, and a frame has 4 more: 64 frames of 68 bytes.
; targets: vulkan
; emit: reflection
; check: "stack_bytes": 4352

target triple = "spir64"

define internal <16 x i32> @even(<16 x i32> %kept, i32 %n) {
  %done = icmp eq i32 %n, 0
  br i1 %done, label %end, label %deeper
deeper:
  %less = sub i32 %n, 1
  %twice = add <16 x i32> %kept, %kept
  %rest = call <16 x i32> @odd(<16 x i32> %twice, i32 %less)
  %sum = add <16 x i32> %rest, %twice
  ret <16 x i32> %sum
end:
  ret <16 x i32> %kept
}

define internal <16 x i32> @odd(<16 x i32> %kept, i32 %n) {
  %square = mul <16 x i32> %kept, %kept
  %rest = call <16 x i32> @even(<16 x i32> %square, i32 %n)
  %sum = xor <16 x i32> %rest, %square
  ret <16 x i32> %sum
}

define spir_kernel void @k(ptr addrspace(1) %numbers, i32 %n) {
  %start = load <16 x i32>, ptr addrspace(1) %numbers
  %result = call <16 x i32> @even(<16 x i32> %start, i32 %n)
  store <16 x i32> %result, ptr addrspace(1) %numbers
  ret void
}
