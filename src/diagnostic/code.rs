//! The stable names of diagnostics.

/// The kind of a diagnostic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Code {
    /// The file is not LLVM IR or DXIL.
    WrongKindOfFile,
    /// LLVM text that does not parse.
    Syntax,
    /// Bitcode or a container that is truncated or damaged.
    MalformedBinary,
    /// A record or keyword from an LLVM that pointee does not know.
    UnknownConstruct,
    /// The module breaks a rule of LLVM IR.
    InvalidIr,
    /// A stated limit is exceeded.
    Limit,
    /// The triple or the data layout does not tell or does not suit the target.
    UnsupportedTarget,
    /// A shader of a stage or a model that is not translated.
    UnsupportedShader,
    /// A type that SPIR-V lacks.
    UnsupportedType,
    /// An instruction that SPIR-V lacks.
    UnsupportedInstruction,
    /// Inline assembly.
    InlineAssembly,
    /// Exception handling.
    Exceptions,
    /// An `llvm.*` or `dx.op.*` function that is not translated.
    UnknownIntrinsic,
    /// A builtin that the target lacks, or one with arguments that it does not take.
    UnsupportedBuiltin,
    /// A call through a pointer whose targets are not all in the module.
    IndirectCall,
    /// A function or a variable that is declared, used and never defined.
    UndefinedSymbol,
    /// Two linked modules define one symbol.
    DuplicateSymbol,
    /// A Vulkan module has no entry point.
    NoEntryPoint,
    /// A function calls itself, which Vulkan forbids.
    Recursion,
    /// A pointer is made from an integer of unknown origin.
    PointerFromInteger,
    /// A pointer is stored into a buffer or loaded from one.
    PointerInBuffer,
    /// Two resources land on one binding.
    BindingConflict,
    /// The module needs a version, an extension or a device feature that the options rule out.
    MissingFeature,
    /// A warning: the result assumes that two arguments are different buffers, and not null.
    AssumedDistinct,
    /// A bug in pointee.
    Internal,
}
