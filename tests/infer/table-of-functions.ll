; A table in an initializer and a call through it give functions and fields one signature.
; test: infer

%Shape = type { float, float }
%Methods = type { ptr, ptr } ; pointee: 0 i8 ; pointee: 1 float (%Shape*)

@name = constant [3 x i8] c"ab\00"
@table = constant [2 x %Methods] [%Methods { ptr @name, ptr @height }, %Methods { ptr @name, ptr @zero }]

define float @height(ptr %shape) {
  %at = getelementptr %Shape, ptr %shape, i64 0, i32 1
  %height = load float, ptr %at
  ret float %height
}

define float @zero(ptr %ignored) { ; pointee: %ignored %Shape
  ret float 0.0
}

define float @measure(i64 %kind, ptr %shape) { ; pointee: %shape %Shape
  %at = getelementptr [2 x %Methods], ptr @table, i64 0, i64 %kind, i32 1
  %method = load ptr, ptr %at ; pointee: %method float (%Shape*)
  %size = call float %method(ptr %shape)
  ret float %size
}
