; refuse: `%fresh` is new memory on each turn of a loop

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %data, i1 %again) {
entry:
  br label %loop
loop:
  %previous = phi ptr [ null, %entry ], [ %fresh, %loop ]
  %fresh = alloca ptr
  store ptr %previous, ptr %fresh
  br i1 %again, label %loop, label %done
done:
  ret void
}
