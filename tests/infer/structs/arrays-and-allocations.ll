; test: infer
%Item = type { ptr, i64 }

declare ptr @malloc(i64)

; An index in steps of 12 bytes gives the struct its size.
define float @stepped(ptr %all, i64 %i) { ; pointee: %all %recovered.2
  %one = getelementptr [12 x i8], ptr %all, i64 %i
  %id = load i32, ptr %one
  %at.weight = getelementptr i8, ptr %one, i64 4
  %weight = load float, ptr %at.weight
  %at.next = getelementptr i8, ptr %all, i64 16 ; pointee: %at.next float
  store float %weight, ptr %at.next
  ret float %weight
}

define ptr @make(double %x) { ; pointee: @make %recovered.4
  %new = call dereferenceable_or_null(40) ptr @malloc(i64 40)
  %at.x = getelementptr i8, ptr %new, i64 8
  store double %x, ptr %at.x
  store ptr null, ptr %new
  ret ptr %new
}

; The offset of the array of items has moved behind the index.
define i64 @shifted(ptr %list, i64 %i, i32 %count) { ; pointee: %list %recovered.1
  %at.count = getelementptr i8, ptr %list, i64 4
  store i32 %count, ptr %at.count
  %moved = getelementptr %Item, ptr %list, i64 %i
  %at.size = getelementptr i8, ptr %moved, i64 16
  %size = load i64, ptr %at.size
  ret i64 %size
}
