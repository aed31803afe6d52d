; A byte that is not UTF-8 keeps its escape, so SPIR-V would spell both names alike.
; refuse: two entry points are named
target triple = "spir64"

define spir_kernel void @"k\FF"() {
  ret void
}

define spir_kernel void @"k\5CFF"() {
  ret void
}
