; An access to a first member keeps the container, unless callers pass the member too.
; test: infer

%Value = type { i64, i8 }
%Slot = type { %Value, i32 }

define i64 @first(ptr %only_slots) { ; pointee: %only_slots %Slot
  %bits = load i64, ptr %only_slots
  ret i64 %bits
}

define i8 @tag(ptr %value) { ; pointee: %value %Value
  %at = getelementptr %Value, ptr %value, i64 0, i32 1
  %tag = load i8, ptr %at
  ret i8 %tag
}

define void @caller(ptr %slot) { ; pointee: %slot %Slot
  %extra = getelementptr %Slot, ptr %slot, i64 0, i32 1
  %a = call i64 @first(ptr %slot)
  %b = call i8 @tag(ptr %slot)
  %c = call i8 @tag(ptr %slot)
  %d = call i8 @tag(ptr %slot)
  ret void
}
