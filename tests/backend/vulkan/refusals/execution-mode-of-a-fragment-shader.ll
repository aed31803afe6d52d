; refuse: an execution mode of `@k` is unknown or malformed
target triple = "spir64"

define spir_kernel void @k() {
  ret void
}

; PostDepthCoverage
!spirv.ExecutionMode = !{!0}
!0 = !{ptr @k, i32 4446}
