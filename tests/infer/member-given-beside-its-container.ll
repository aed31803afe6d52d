; A parameter that is given both a container and its first member points at the member.
; test: infer

%Value = type { i64, i8 }
%Slot = type { %Value, i32 }

define i64 @first(ptr %value) { ; pointee: %value %Value
  %tag = getelementptr %Value, ptr %value, i64 0, i32 1
  %bits = load i64, ptr %value
  ret i64 %bits
}

define void @caller(ptr %slot, ptr %value) { ; pointee: %slot %Slot ; pointee: %value %Value
  %extra = getelementptr %Slot, ptr %slot, i64 0, i32 1
  %tag = getelementptr %Value, ptr %value, i64 0, i32 1
  %a = call i64 @first(ptr %slot)
  %b = call i64 @first(ptr %value)
  ret void
}
