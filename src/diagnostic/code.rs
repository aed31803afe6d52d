//! The stable names of diagnostics, each with its page of the manual and its usual next step.

use std::fmt;

macro_rules! codes {
    ($($(#[doc = $page:literal])* $variant:ident $name:literal $help:literal;)*) => {
        /// The kind of a diagnostic.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $($(#[doc = $page])* $variant,)*
        }

        impl Code {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The stable name, such as `pointer-from-integer`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// What the diagnostic means and what to do about it, in Markdown.
            pub fn page(self) -> String {
                let lines: &[&str] = match self {
                    $(Self::$variant => &[$($page),*],)*
                };
                lines.iter().flat_map(|line| [line.strip_prefix(' ').unwrap_or(line), "\n"]).collect()
            }

            /// The next step, where a fault has no better one.
            pub(super) fn help(self) -> &'static str {
                match self {
                    $(Self::$variant => $help,)*
                }
            }
        }
    };
}

codes! {
    /// The file is not LLVM IR or DXIL.
    ///
    /// pointee recognises its input by content, not by name. Source code, SPIR-V, object files and archives are named
    /// for what they are. Compile OpenCL C with `clang -c -emit-llvm -target spir64`, and HLSL with `dxc -T cs_6_0`.
    WrongKindOfFile "wrong-kind-of-file"
        "give LLVM text, LLVM bitcode or DXIL, as `clang -c -emit-llvm` or `dxc` writes";

    /// LLVM text that does not parse.
    ///
    /// The message marks the first token that does not fit. Text must be UTF-8 or ASCII, as LLVM writes it. If
    /// `llvm-as` accepts the file, please report it.
    Syntax "syntax"
        "check the file with `llvm-as`";

    /// Bitcode or a container that is truncated or damaged.
    ///
    /// The message gives the byte at which reading stopped. The usual causes are an interrupted build, and a copy
    /// that changed line endings.
    MalformedBinary "malformed-binary"
        "build the file again, and copy it as binary data";

    /// A record or keyword from an LLVM that pointee does not know.
    ///
    /// pointee reads what LLVM 3.7 to 23 write. It passes over a newer construct where that cannot change the
    /// program's meaning, and refuses it otherwise. Compile with an older LLVM, or update pointee.
    UnknownConstruct "unknown-construct"
        "compile with LLVM 23 or older";

    /// The module breaks a rule of LLVM IR.
    ///
    /// Examples are a use that its definition does not dominate, a `phi` that misses a predecessor, and operands of
    /// mismatched types. LLVM's verifier, `opt -passes=verify`, refuses the same module. The fault is in the tool
    /// that wrote it.
    InvalidIr "invalid-ir"
        "check the module with `opt -passes=verify`, and fix the tool that wrote it";

    /// A stated limit is exceeded.
    ///
    /// Limits keep time and memory bounded on any input. `--max-input-bytes`, `--max-nesting` and `--max-values`
    /// raise pointee's own. Those of SPIR-V, such as 255 parameters, 16,383 members of a struct and 65,535 words in
    /// an instruction, are fixed.
    Limit "limit"
        "split the module, or raise the limit if it is one of the `--max-*` flags";

    /// The triple or the data layout does not tell or does not suit the target.
    ///
    /// A `spir` or `spirv` triple implies OpenCL, and a `vulkan` or `dxil` one implies Vulkan. For any other, name
    /// the target with `--target`. A big-endian module cannot be translated, and nor can one without a data layout
    /// whose triple is not among the common ones.
    UnsupportedTarget "unsupported-target"
        "compile for `spir64`, or choose another target with `--target`";

    /// A shader of a stage or a model that is not translated.
    ///
    /// pointee translates compute, vertex and pixel shaders of shader model 6.0 to 6.8. Shader model 5 bytecode from
/// `fxc`, libraries, and the geometry, tessellation, mesh and ray-tracing stages are refused.
UnsupportedShader "unsupported-shader"
    "compile a compute, vertex or pixel shader with DXC, for shader model 6.0 to 6.8";

    /// A type that SPIR-V lacks.
    ///
    /// Examples are `x86_fp80`, `fp128` and scalable vectors. Odd integer widths and lane counts are not among them:
    /// pointee lowers those. Only code that a kernel or an export reaches counts, so `--entry` may be a way around
    /// it.
    UnsupportedType "unsupported-type"
        "use another type in the code that kernels reach";

    /// An instruction that SPIR-V lacks.
    ///
    /// Examples are `va_arg` and `indirectbr`. Only code that a kernel or an export reaches counts, so `--entry` may
    /// be a way around it.
    UnsupportedInstruction "unsupported-instruction"
        "do without it in the code that kernels reach";

    /// Inline assembly.
    ///
    /// SPIR-V has no instructions of any one processor. Assembly usually comes from a header that was written for the
    /// host; guard it with `#ifndef __SPIR__`.
    InlineAssembly "inline-assembly"
        "replace the assembly with plain code or a builtin";

    /// Exception handling.
    ///
    /// A kernel cannot unwind, so `invoke`, `landingpad` and `resume` have no meaning on a device. Compile C++ with
    /// `-fno-exceptions`, and Rust with `-C panic=abort`.
    Exceptions "exceptions"
        "compile with `-fno-exceptions`";

    /// An `llvm.*` or `dx.op.*` function that is not translated.
    ///
    /// Intrinsics of one processor, such as `llvm.x86.*` or `llvm.nvvm.*`, have no counterpart in SPIR-V. On OpenCL,
    /// `--spirv-allow-unknown-intrinsics` imports them as ordinary functions, for a consumer that knows them.
    UnknownIntrinsic "unknown-intrinsic"
        "replace the call with plain code or a builtin";

    /// A builtin that the target lacks, or one with arguments that it does not take.
    ///
    /// Vulkan has no pipes and no device-side enqueue, for example. Where the function can be written in OpenCL C,
    /// compile it to a file of its own and pass that with `--link`.
    UnsupportedBuiltin "unsupported-builtin"
        "define the function in another IR file, and pass that with `--link`";

    /// A call through a pointer whose targets are not all in the module.
    ///
    /// SPIR-V has no function pointers. pointee turns an indirect call into a switch over the functions that the
    /// pointer may hold, so it must see them all. A pointer that comes from the host or from another module cannot be
    /// called.
    IndirectCall "indirect-call"
        "call the function by name, or define every function that the pointer may hold";

    /// A function or a variable that is declared, used and never defined.
    ///
    /// An OpenCL module may import it, but Vulkan has no linker. Pass the file that defines it with `--link`.
    UndefinedSymbol "undefined-symbol"
        "define it in the module, or pass a file that does with `--link`";

    /// Two linked modules define one symbol.
    ///
    /// Both definitions have external linkage, so neither may be dropped. Rename one, make it `static`, or link only
    /// one of the two files.
    DuplicateSymbol "duplicate-symbol"
        "rename one of the two, or give it internal linkage";

    /// Two linked modules disagree about a symbol's type or about the data layout.
    ///
    /// Compile every file for the same triple, and take the declaration from a header that both include.
    LinkMismatch "link-mismatch"
        "declare it with the type that it is defined with";

    /// A Vulkan module has no entry point, or none of the name that was asked for.
    ///
    /// Vulkan does not link modules, so a module of plain functions has no use there. The same name is given when
    /// `--entry` names a function that the module lacks.
    NoEntryPoint "no-entry-point"
        "mark a function as a kernel, with `kernel` in OpenCL C or `spir_kernel` in LLVM IR";

    /// A function calls itself where no stack can stand for that.
    ///
    /// The cycle may lead through other functions. It cannot have a barrier or another operation that threads run
    /// together, and it cannot be in a shader, which has no way to report an overflow.
    Recursion "recursion"
        "rewrite the recursion as a loop";

    /// A pointer is made from an integer of unknown origin.
    ///
    /// On Vulkan, such a pointer is a device address. A shader has none, nor has a kernel with 32-bit pointers or with
    /// `--without device-address`, and a pointer to private or work-group memory is none. Pass the buffer as an
    /// argument, and let the number be an offset into it.
    PointerFromInteger "pointer-from-integer"
        "pass the buffer as a kernel argument, and keep an offset in the integer";

    /// A pointer is stored into a buffer or loaded from one.
    ///
    /// On Vulkan, that takes a device address. A shader has none, nor has a kernel with 32-bit pointers or with
    /// `--without device-address`, and no image has one. Keep an index in the buffer instead.
    PointerInBuffer "pointer-in-buffer"
        "keep an index or an offset in the buffer, in place of the pointer";

    /// Two resources land on one binding.
    ///
    /// Direct3D has four kinds of register, `b`, `t`, `u` and `s`, and Vulkan has one kind of binding, so `t0` and
    /// `u0` collide. Move a kind out of the way, as with `-fvk-u-shift 16 all`.
    BindingConflict "binding-conflict"
        "move one kind of register with `-fvk-b-shift`, `-fvk-t-shift`, `-fvk-u-shift` or `-fvk-s-shift`";

    /// The module needs a version, an extension or a device feature that the options rule out.
    ///
    /// The message names what is needed. Relax `--spirv-max-version`, `--spirv-ext`, `--vulkan-version` or
    /// `--without` if the device has it.
    MissingFeature "missing-feature"
        "allow it in the options if the device has it, or do without it in the source";


    /// A line of the hints does not parse, or does not fit the module.
    ///
    /// Each line declares one function, global or struct, as LLVM 14 writes it with typed pointers. It must
    /// have as many parameters or fields as the module's own, with pointers in the same places.
    InvalidHint "invalid-hint" "write a hint as in `declare void @f(float*, i32)` or `%struct.S = type { i32, i8** }`";
    /// One of the user's own rules has derived `rejected`.
    ///
    /// The message is the rule's. Rules come from `Options::rules`, and rows from `--facts`.
    Rejected "rejected" "change what the rule objects to";
    /// A warning: one of the user's own rules has derived `warned`.
    ///
    /// The message is the rule's, and so is the name under which it is shown. In JSON, that is `name`.
    Warned "warned" "change what the rule warns of";
    /// A warning: a module from rustc calls a barrier that is not `convergent`.
    ///
    /// LLVM may then copy the call into both arms of a branch, where a group's threads no longer meet. rustc has no
    /// attribute for this, so it takes a flag. `pointee-build` passes it.
    BarrierNotConvergent "barrier-not-convergent"
        "compile with `-C llvm-args=-force-attribute=__spirv_ControlBarrier:convergent`";
    /// A row of `--facts` does not fit its relation or the module.
    ///
    /// Its cells name pointers, types and sites as `--emit facts` does for the same input and target.
    InvalidFact "invalid-fact" "spell each cell as `--emit facts` does, with the same `--target`";
    /// The value or the relation that was asked about is not there.
    ///
    /// `pointee explain` takes names as the input spells them, with their `@` or `%`.
    NotFound "not-found" "name a pointer as `@function %value`, `@function`, `@global` or `%struct 2`";
    /// A note from `pointee explain`: why a pointer has its type.
    ///
    /// The numbered labels lead from the pointer to the evidence, and each starts with the name of a rule.
    Explanation "explanation" "each step names its rule, which the rule reference describes";
    /// A bug in pointee.
    ///
    /// One stage has left another something that it cannot take. No output is written, because it might be wrong.
    /// Please report it, with the input and the command line.
    Internal "internal"
        "this is a bug in pointee; please report it with the input";
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl serde::Serialize for Code {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const INTRODUCTION: &str = "\
# Diagnostics

Every error and warning has a stable name, which its first line gives in brackets. `pointee diagnostic NAME` prints
that name's section of this page, which is generated from `src/diagnostic/code.rs`.
[The command](command.md#messages) describes the layout and the JSON form.
";

    #[test]
    fn the_manual_has_every_page() {
        let sections: String = Code::ALL.iter().map(|code| format!("\n## {code}\n\n{}", code.page())).collect();
        expect_test::expect_file!["../../docs/diagnostics.md"].assert_eq(&format!("{INTRODUCTION}{sections}"));
    }
}
