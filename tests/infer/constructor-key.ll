; test: infer
; template <class T> struct Holder { static int value; };
; template <class T> int Holder<T>::value = make();
; LLVM 14 requires the third member of a constructor's entry to be an i8*.
target triple = "x86_64-unknown-linux-gnu"

@value = linkonce_odr global i32 0 ; pointee: @value i32
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @init, ptr @value }]

declare i32 @make()

define internal void @init() {
  %made = call i32 @make()
  store i32 %made, ptr @value
  ret void
}
