; refuse: SPIR-V has no exceptions, which `invoke` handles

target triple = "spir64"

declare void @may_throw()
declare i32 @personality(...)

define spir_kernel void @k() personality ptr @personality {
  invoke void @may_throw() to label %done unwind label %caught
caught:
  %exception = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %exception
done:
  ret void
}
