; Hints type functions, fields and globals, and bring their own opaque structs.
; test: infer
; flags: --hints {folder}data/runtime.hints

%struct.Job = type { i32, ptr } ; pointee: 1 float*
@current = external global ptr ; pointee: @current %struct.Device*
@job = global %struct.Job zeroinitializer

declare void @submit(ptr, ptr, ptr)

define void @done(ptr %job) { ; pointee: %job %struct.Job
  ret void
}

define void @start(ptr %device, ptr %count) { ; pointee: %device %struct.Device ; pointee: %count i32
  store i32 0, ptr %count
  call void @submit(ptr %device, ptr @done, ptr %count)
  ret void
}
