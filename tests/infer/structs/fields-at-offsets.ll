; test: infer
; A list is walked in one function and filled in another. Neither sees all its fields.
define double @sum(ptr %first) { ; pointee: %first %recovered.1 (tentative)
entry:
  br label %loop
loop:
  %node = phi ptr [ %first, %entry ], [ %next, %loop ]
  %at.value = getelementptr i8, ptr %node, i64 8 ; pointee: %at.value double
  %value = load double, ptr %at.value
  %at.next = getelementptr i8, ptr %node, i64 16
  %next = load ptr, ptr %at.next ; pointee: %next %recovered.1
  %done = icmp eq ptr %next, null
  br i1 %done, label %end, label %loop
end:
  ret double %value
}

define double @touch(ptr %node, i32 %stamp) { ; pointee: %node %recovered.1
  store i32 %stamp, ptr %node
  %total = call double @sum(ptr %node)
  ret double %total
}

define i32 @text(ptr %letters) { ; pointee: %letters i8
  %second = getelementptr i8, ptr %letters, i64 1
  %letter = load i8, ptr %second
  %code = zext i8 %letter to i32
  ret i32 %code
}

define i32 @first(ptr %any) { ; pointee: %any i32 (tentative)
  %value = load i32, ptr %any
  ret i32 %value
}
