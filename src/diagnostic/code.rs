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
    WrongKindOfFile "wrong-kind-of-file" "give LLVM text, LLVM bitcode or DXIL, as `clang -c -emit-llvm` or `dxc` writes";
    /// LLVM text that does not parse.
    Syntax "syntax" "check the file with `llvm-as`";
    /// Bitcode or a container that is truncated or damaged.
    MalformedBinary "malformed-binary" "build the file again, and copy it as binary data";
    /// A record or keyword from an LLVM that pointee does not know.
    UnknownConstruct "unknown-construct" "compile with LLVM 23 or older";
    /// The module breaks a rule of LLVM IR.
    InvalidIr "invalid-ir" "check the module with `opt -passes=verify`, and fix the tool that wrote it";
    /// A stated limit is exceeded.
    Limit "limit" "split the module, or raise the limit if it is one of the `--max-*` flags";
    /// The triple or the data layout does not tell or does not suit the target.
    UnsupportedTarget "unsupported-target" "compile for `spir64`, or choose another target with `--target`";
    /// A shader of a stage or a model that is not translated.
    UnsupportedShader "unsupported-shader" "compile a compute shader, with `dxc -T cs_6_0` to `cs_6_8`";
    /// A type that SPIR-V lacks.
    UnsupportedType "unsupported-type" "use another type in the code that kernels reach";
    /// An instruction that SPIR-V lacks.
    UnsupportedInstruction "unsupported-instruction" "do without it in the code that kernels reach";
    /// Inline assembly.
    InlineAssembly "inline-assembly" "replace the assembly with plain code or a builtin";
    /// Exception handling.
    Exceptions "exceptions" "compile with `-fno-exceptions`";
    /// An `llvm.*` or `dx.op.*` function that is not translated.
    UnknownIntrinsic "unknown-intrinsic" "replace the call with plain code or a builtin";
    /// A builtin that the target lacks, or one with arguments that it does not take.
    UnsupportedBuiltin "unsupported-builtin" "define the function in another IR file, and pass that with `--link`";
    /// A call through a pointer whose targets are not all in the module.
    IndirectCall "indirect-call" "call the function by name, or define every function that the pointer may hold";
    /// A function or a variable that is declared, used and never defined.
    UndefinedSymbol "undefined-symbol" "define it in the module, or pass a file that does with `--link`";
    /// Two linked modules define one symbol.
    DuplicateSymbol "duplicate-symbol" "rename one of the two, or give it internal linkage";
    /// Two linked modules disagree about a symbol's type or about the data layout.
    LinkMismatch "link-mismatch" "declare it with the type that it is defined with";
    /// A Vulkan module has no entry point.
    NoEntryPoint "no-entry-point" "mark a function as a kernel, with `kernel` in OpenCL C or `spir_kernel` in LLVM IR";
    /// A function calls itself, which Vulkan forbids.
    Recursion "recursion" "rewrite the recursion as a loop";
    /// A pointer is made from an integer of unknown origin.
    PointerFromInteger "pointer-from-integer" "pass the buffer as a kernel argument, and keep an offset in the integer";
    /// A pointer is stored into a buffer or loaded from one.
    PointerInBuffer "pointer-in-buffer" "keep an index or an offset in the buffer, in place of the pointer";
    /// Two resources land on one binding.
    BindingConflict "binding-conflict" "move one kind of register with `-fvk-b-shift`, `-fvk-t-shift`, `-fvk-u-shift` or `-fvk-s-shift`";
    /// The module needs a version, an extension or a device feature that the options rule out.
    MissingFeature "missing-feature" "allow it in the options if the device has it, or do without it in the source";
    /// A warning: the result assumes that two arguments are different buffers, and not null.
    AssumedDistinct "assumed-distinct" "bind a different buffer to each argument, or compare offsets into one buffer";
    /// A bug in pointee.
    Internal "internal" "this is a bug in pointee; please report it with the input";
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
