; What the linker and the loader read stays as it is.
; targets: opencl
; emit: typed-llvm
; check: $table = comdat largest
; check: @table = global i32 0, comdat($table)
; check: @local = thread_local(localexec) global i32 0
; check: @imported = external dllimport global i32
; check: @placed = global i32 0 #0
; check: define dllexport void @collected() gc "shadow-stack" {
; check: attributes #0 = { "bss-section"="own" }

$table = comdat largest
@table = global i32 0, comdat
@local = thread_local(localexec) global i32 0
@imported = external dllimport global i32
@placed = global i32 0 #0

define dllexport void @collected() gc "shadow-stack" {
  ret void
}

attributes #0 = { "bss-section"="own" }
