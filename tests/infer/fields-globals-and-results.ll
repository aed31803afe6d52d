; test: infer
; A type travels from a use, through a result and a field, to a global.
%Node = type { ptr, ptr } ; pointee: 0 %Node ; pointee: 1 double

@head = global ptr null ; pointee: @head %Node*

define ptr @second_payload() { ; pointee: @second_payload double
  %first = load ptr, ptr @head
  %link = getelementptr %Node, ptr %first, i64 0, i32 0
  %second = load ptr, ptr %link ; pointee: %second %Node
  %slot = getelementptr %Node, ptr %second, i64 0, i32 1
  %payload = load ptr, ptr %slot
  ret ptr %payload
}

define double @read(ptr %unused) { ; pointee: %unused i8 (no-evidence)
  %payload = call ptr @second_payload() ; pointee: %payload double (tentative)
  %value = load double, ptr %payload
  ret double %value
}
