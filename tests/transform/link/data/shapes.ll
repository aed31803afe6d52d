target triple = "spir64-unknown-unknown"

%struct.Span = type { i32, i32 }

@weights = addrspace(2) constant [3 x i32] [i32 2, i32 3, i32 5]
@bias = internal addrspace(2) constant [2 x i32] [i32 100, i32 200]

declare spir_func i32 @from_input(i32)
declare spir_func i32 @from_second(i32)

define internal spir_func i32 @helper(i32 %n) {
  %at = getelementptr [2 x i32], ptr addrspace(2) @bias, i32 0, i32 %n
  %bias = load i32, ptr addrspace(2) %at
  ret i32 %bias
}

define spir_func i32 @sum(%struct.Span %span) {
entry:
  %first = extractvalue %struct.Span %span, 0
  %end = extractvalue %struct.Span %span, 1
  %start = call spir_func i32 @helper(i32 %first)
  br label %loop
loop:
  %i = phi i32 [ %first, %entry ], [ %next, %loop ]
  %total = phi i32 [ %start, %entry ], [ %more, %loop ]
  %at = getelementptr i32, ptr addrspace(2) @weights, i32 %i
  %weight = load i32, ptr addrspace(2) %at
  %more = add i32 %total, %weight
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %end
  br i1 %again, label %loop, label %done
done:
  ret i32 %more
}

define spir_func i32 @relay(i32 %n) {
  %a = call spir_func i32 @from_input(i32 %n)
  %b = call spir_func i32 @from_second(i32 %a)
  ret i32 %b
}

@other_name = alias i32 (i32), ptr @relay

define weak spir_func i32 @overridden() {
  ret i32 1
}

define spir_func i32 @assembled() {
  %n = call i32 asm "nop", "=r"()
  ret i32 %n
}

define spir_kernel void @unused_kernel() {
  ret void
}
