//! What the IR holds for each of LLVM's spellings.

use std::fs;

use expect_test::{Expect, expect, expect_file};

use super::data;
use super::listing::list;

fn check(text: &str, expected: Expect) {
    expected.assert_eq(&list(text.as_bytes()));
}

#[test]
fn every_construct() {
    for name in ["opaque_pointers", "typed_pointers"] {
        let listing = list(&fs::read(data(&format!("{name}.ll"))).unwrap());
        expect_file![data(&format!("{name}.txt"))].assert_eq(&listing);
    }
}

#[test]
fn text_of_llvm_3_7() {
    check(
        r#"
        %S = type { i32, i32 }
        @g = global i32 0
        @a = alias i32* @g
        define void @f(%S* byval %s, i32) {
          call void @llvm.dbg.value(metadata i32 %0, i64 0, metadata !0, metadata !DIExpression())
          %2 = atomicrmw add i32* @a, i32 %0 singlethread seq_cst
          br label %3
        ; <label>:3
          ret void
        }
        declare void @llvm.dbg.value(metadata, i64, metadata, metadata)
        !0 = !DILocalVariable(tag: DW_TAG_arg_variable, name: "count", arg: 2)"#,
        expect![[r#"
            @g = global i32 0
            @a = alias i32 @g
            define void @f(ptr %s, i32 %0) ; param 0 byval(%S) ; %s -> %S
            :
              %2 = atomicrmw add ptr @a, i32 %0, align 4 sequential thread
              br label %3
            :
              ret void
        "#]],
    );
}

#[test]
fn text_of_llvm_23() {
    check(
        r#"
        @floats = global [6 x float] [float 0.1, float f0x3F800000, float -inf, float +qnan, float +snan(0x1), float 0x1.8p+1]
        @wide = global { fp128, x86_fp80 } { fp128 1.5, x86_fp80 -2.0 }
        define b32 @f(ptr newattribute(7) %p) prefalign(16) #0 { /* a comment with a } */
          %byte = load b32, ptr %p
          %x = bitcast b32 %byte to i32
          %y = add newpromise nuw i32 %x, 1
          %z = call i32 @llvm.umax(i32 %x, i32 %y)
          ret b32 %byte
        }
        attributes #0 = { denormal_fpenv(preservesign, float: ieee) nooutline }"#,
        expect![[r#"
            @floats = global [6 x float] c"\CD\CC\CC=\00\00\80?\00\00\80\FF\00\00\C0\7F\01\00\80\7F\00\00@@"
            @wide = global { fp128, x86_fp80 } { fp128 0x3FFF8000000000000000000000000000, x86_fp80 0x000000000000C0008000000000000000 }
            define i32 @f(ptr %p) ; function nooutline
            :
              %byte = load i32, ptr %p, align 4
              %y = add nuw i32 %byte, 1
              %z = call i32 @llvm.umax(i32 %byte, i32 %y)
              ret i32 %byte
            declare i32 @llvm.umax(i32 %0, i32 %1)
        "#]],
    );
}
