target triple = "spir64-unknown-unknown"

define spir_func i32 @from_second(i32 %n) {
  %r = mul i32 %n, 10
  ret i32 %r
}

define spir_func i32 @overridden() {
  ret i32 2
}

; exp(double), to second order.
define linkonce_odr spir_func double @_Z3expd(double %x) {
  %half = fmul double %x, 0.5
  %inner = call spir_func double @_Z3madddd(double %half, double %x, double %x)
  %r = fadd double %inner, 1.0
  ret double %r
}

declare spir_func double @_Z3madddd(double, double, double)
