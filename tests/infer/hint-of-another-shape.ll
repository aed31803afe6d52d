; A hint that does not fit the module is refused, with its line.
; targets: opencl
; emit: types
; flags: --hints {folder}data/runtime.hints
; refuse: line 5 of the hints: the module has `i64` where the hint has `ptr`

%struct.Job = type { i32, ptr }

declare void @submit(ptr, ptr, i64)
