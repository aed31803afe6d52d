; Each pointer is unanimous, tentative, contested or without evidence.
; test: infer

define void @f(ptr %agreed, ptr %punned, ptr %unused) { ; pointee: %agreed float (tentative) ; pointee: %punned i32 (contested) ; pointee: %unused i8 (no-evidence)
  %x = load float, ptr %agreed
  %a = load i32, ptr %punned
  store i32 %a, ptr %punned
  %b = load i32, ptr %punned
  store i32 %b, ptr %punned
  %c = load i32, ptr %punned
  store float %x, ptr %punned
  ret void
}

; An index leaves no doubt, where one load may be of a struct's first member.
define float @indexed(ptr %values, i64 %i) { ; pointee: %values float (unanimous)
  %at = getelementptr float, ptr %values, i64 %i
  %x = load float, ptr %at
  ret float %x
}

; One cast is cheaper than three, so punning does not make a pointer generic.
define void @twice_and_once(ptr %values) { ; pointee: %values float (contested)
  %x = load float, ptr %values
  store float %x, ptr %values
  %bits = load i32, ptr %values
  ret void
}
