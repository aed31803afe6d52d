; Unoptimised code uses a parameter only through the variable that it is kept in.
; test: infer

define float @head(ptr %list) { ; pointee: %list float
  %list.addr = alloca ptr ; pointee: %list.addr float*
  store ptr %list, ptr %list.addr
  %copy = load ptr, ptr %list.addr
  %head = load float, ptr %copy
  ret float %head
}
