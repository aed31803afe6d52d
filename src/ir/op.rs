//! What a value is: the operations.

use rspirv::spirv::BuiltIn;

use super::{AttributeList, Block, Field, Function, Global, Name, Spirv, Type, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op<'a> {
    // Constants.
    /// The bits of an integer or float scalar of at most 64 bits, zero-extended.
    Bits(u64),
    /// The bits of a wider scalar, lowest word first, in as many words as its width needs.
    WideBits(&'a [u64]),
    /// The null pointer, or all zeros in a vector, aggregate or handle. A scalar's zero is `Bits`.
    Zero,
    Undef,
    Poison,
    /// An array of integers or floats of 8, 16, 32 or 64 bits, as little-endian bytes.
    Data(&'a [u8]),
    /// The address of a global.
    Global(Global),
    /// The address of a function.
    Function(Function),
    /// A scalar that the host may override under `id`.
    SpecConstant {
        id: u32,
        default: u64,
    },
    /// An OpenCL sampler, from its `CLK_*` bits.
    Sampler(u32),
    /// A `metadata` argument: its text if it is a string, such as a rounding mode.
    Metadata(Name<'a>),
    Assembly(&'a Assembly<'a>),

    /// The parameter at this position.
    Param(u32),

    // Operations without effects. In an initializer they are constant expressions.
    /// A struct, an array or a vector, from one operand per member or lane.
    Composite(&'a [Value]),
    Binary {
        op: Binary,
        left: Value,
        right: Value,
    },
    Negate(Value),
    Compare {
        predicate: Predicate,
        left: Value,
        right: Value,
    },
    Cast {
        op: Cast,
        value: Value,
    },
    Select {
        condition: Value,
        then: Value,
        otherwise: Value,
    },
    Freeze(Value),
    /// `getelementptr`, as plain arithmetic.
    Address {
        base: Value,
        offset: &'a Offset<'a>,
    },
    /// A typed address, which only the rewrite makes.
    Chain {
        base: Value,
        steps: &'a [Step],
    },
    /// `extractvalue`, one level deep.
    Extract {
        aggregate: Value,
        member: Member,
    },
    /// `insertvalue`, one level deep.
    Insert {
        aggregate: Value,
        member: Member,
        value: Value,
    },
    ExtractLane {
        vector: Value,
        lane: Value,
    },
    InsertLane {
        vector: Value,
        lane: Value,
        value: Value,
    },
    Shuffle(&'a Shuffle<'a>),
    Phi(&'a [(Block, Value)]),
    /// The value of a built-in input variable.
    BuiltIn(BuiltIn),
    /// The resource bound at a global that has a [`super::Binding`]: a pointer to the buffer's first
    /// byte, or the image or sampler. `index` picks from an array, and is 0 otherwise.
    Descriptor {
        global: Global,
        index: Value,
    },
    /// The size in bytes, as an `i32`, of the storage buffer that the pointer points into.
    BufferSize(Value),

    // Memory.
    /// `count` is `None` for one element.
    Alloca {
        ty: Type,
        count: Option<Value>,
        align: u32,
    },
    Load {
        pointer: Value,
        access: Access,
    },
    Store {
        pointer: Value,
        value: Value,
        access: Access,
    },
    AtomicRmw {
        op: Rmw,
        pointer: Value,
        value: Value,
        access: Access,
    },
    CompareExchange(&'a CompareExchange),
    Fence(Atomic),
    /// `memcpy` and `memmove`, after intrinsics are lowered.
    Copy(&'a MemoryCopy),
    /// `memset`, after intrinsics are lowered.
    Fill {
        to: Value,
        byte: Value,
        length: Value,
        access: Access,
    },

    Call(&'a Call<'a>),
    Spirv(&'a Spirv<'a>),
    Host(&'a Host<'a>),

    // Terminators.
    Jump(Block),
    Branch {
        condition: Value,
        then: Block,
        otherwise: Block,
    },
    Switch(&'a Switch<'a>),
    Return(Option<Value>),
    Unreachable,
    /// Ends a fragment shader's invocation.
    Kill,

    /// Stands for another value until its uses have been updated; see [`super::Module::edit`].
    Replaced(Value),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    Add,
    Sub,
    Mul,
    UDiv,
    SDiv,
    URem,
    SRem,
    Shl,
    LShr,
    AShr,
    And,
    Or,
    Xor,
    FAdd,
    FSub,
    FMul,
    FDiv,
    FRem,
}

/// Integer predicates, which compare pointers too, and then float predicates in LLVM's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Predicate {
    Eq,
    Ne,
    Ugt,
    Uge,
    Ult,
    Ule,
    Sgt,
    Sge,
    Slt,
    Sle,
    FFalse,
    FOeq,
    FOgt,
    FOge,
    FOlt,
    FOle,
    FOne,
    FOrd,
    FUno,
    FUeq,
    FUgt,
    FUge,
    FUlt,
    FUle,
    FUne,
    FTrue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cast {
    Trunc,
    ZExt,
    SExt,
    FpToUi,
    FpToSi,
    UiToFp,
    SiToFp,
    FpTrunc,
    FpExt,
    /// `ptrtoint` and `ptrtoaddr`.
    PtrToInt,
    IntToPtr,
    /// Also says that a pointer or a handle is really another kind of handle, or the reverse.
    Bitcast,
    AddrSpace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rmw {
    Xchg,
    Add,
    Sub,
    And,
    Nand,
    Or,
    Xor,
    Max,
    Min,
    UMax,
    UMin,
    FAdd,
    FSub,
    FMax,
    FMin,
    UIncWrap,
    UDecWrap,
    USubCond,
    USubSat,
    FMaximum,
    FMinimum,
    FMaximumNum,
    FMinimumNum,
}

bitflags::bitflags! {
    /// What an instruction promises. Dropping any flag but `NON_UNIFORM` is always correct.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u16 {
        const NO_UNSIGNED_WRAP = 1 << 0;
        const NO_SIGNED_WRAP = 1 << 1;
        /// On `inttoptr`: the integer is a device address, and keeps its 64 bits whatever the pointer's width.
        const EXACT = 1 << 2;
        const DISJOINT = 1 << 3;
        const NON_NEGATIVE = 1 << 4;
        /// On an address, `inbounds`. On a conversion to an integer, the float is in range.
        const IN_BOUNDS = 1 << 5;
        const NO_NANS = 1 << 6;
        const NO_INFS = 1 << 7;
        const NO_SIGNED_ZEROS = 1 << 8;
        const RECIPROCAL = 1 << 9;
        const CONTRACT = 1 << 10;
        /// On `ptrtoint`: only the place within a word is used, and only to access that word.
        const APPROXIMATE = 1 << 11;
        const REASSOCIATE = 1 << 12;
        const FAST = 0x7F << 6;
        /// On [`Op::Descriptor`]: the index may differ between threads.
        const NON_UNIFORM = 1 << 13;
        /// Set only while dead code is being removed.
        const USED = 1 << 14;
        /// On a load or a store: its alias tag says that the memory holds a number, and no part of a pointer.
        const NUMBER = 1 << 15;
    }
}

/// The distance that an address adds to its base: `bytes`, plus each term's index times its scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Offset<'a> {
    /// The constant part.
    pub bytes: i64,
    /// The parts that are known only at run time.
    pub terms: &'a [Term],
    /// What the input took the base to point at. Evidence only; `i8` says nothing.
    pub source: Type,
    /// What the input's indices lead to inside `source`. Evidence only.
    pub target: Type,
}

/// The index is signed and of any width. It is a vector where the address is a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Term {
    pub index: Value,
    pub scale: i64,
}

/// One step of a typed address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// Moves by whole pointees. It can only come first.
    Neighbour(Value),
    Field(Field),
    /// Enters an array or a vector.
    Element(Value),
}

/// A part of an aggregate value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Member {
    Field(Field),
    Element(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shuffle<'a> {
    pub left: Value,
    pub right: Value,
    /// Lanes of `left` and then `right`, or [`Self::UNDEFINED`].
    pub mask: &'a [u32],
}

impl Shuffle<'_> {
    pub const UNDEFINED: u32 = u32::MAX;
}

/// How memory is touched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Access {
    /// In bytes, and never 0.
    pub align: u32,
    pub volatile: bool,
    pub nontemporal: bool,
    pub atomic: Option<Atomic>,
}

impl Access {
    pub fn aligned(align: u32) -> Self {
        Self { align, volatile: false, nontemporal: false, atomic: None }
    }

    /// The same access, `bytes` further on.
    pub fn at(self, bytes: u64) -> Self {
        Self { align: 1 << (bytes | u64::from(self.align)).trailing_zeros(), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Atomic {
    pub ordering: Ordering,
    pub scope: Scope,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ordering {
    Unordered,
    Monotonic,
    Acquire,
    Release,
    AcquireRelease,
    Sequential,
}

/// A `syncscope`. One of unknown name is read as the widest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scope {
    Thread,
    Subgroup,
    Workgroup,
    Device,
    System,
}

/// `cmpxchg`, whose result is `{ old value, i1 }`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CompareExchange {
    pub pointer: Value,
    pub expected: Value,
    pub desired: Value,
    /// With the ordering on success.
    pub access: Access,
    pub failure: Ordering,
    pub weak: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MemoryCopy {
    pub to: Value,
    pub from: Value,
    /// In bytes.
    pub length: Value,
    pub write: Access,
    pub read: Access,
    pub may_overlap: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Call<'a> {
    pub callee: Value,
    pub args: &'a [Value],
    /// The function type of this call, which need not be the callee's.
    pub signature: Type,
    pub attributes: &'a AttributeList<'a>,
    pub convention: Convention,
    /// `tail`, `musttail`, `notail` or nothing.
    pub tail: &'static str,
}

/// A calling convention, by LLVM's number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Convention(pub u16);

impl Convention {
    pub const PTX_KERNEL: Self = Self(71);
    pub const SPIR_FUNCTION: Self = Self(75);
    pub const SPIR_KERNEL: Self = Self(76);
    pub const AMDGPU_KERNEL: Self = Self(91);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Switch<'a> {
    pub value: Value,
    pub default: Block,
    /// Distinct integer constants, each with its target.
    pub cases: &'a [(Value, Block)],
}

/// Inline assembly, as the callee of a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Assembly<'a> {
    pub text: Name<'a>,
    pub constraints: Name<'a>,
    pub side_effects: bool,
    pub align_stack: bool,
    pub intel_dialect: bool,
    pub may_unwind: bool,
}

/// An operation that only a CPU has. Typed LLVM output repeats it, and the SPIR-V targets refuse it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Host<'a> {
    /// LLVM's keyword: `invoke`, `landingpad`, `resume`, `va_arg`, `indirectbr`, `blockaddress`…
    pub keyword: &'static str,
    /// What an `invoke` or a `callbr` calls.
    pub call: Option<Call<'a>>,
    /// In the order of the text form. A `landingpad` has its clauses, of which arrays are filters.
    pub operands: &'a [Value],
    pub targets: &'a [Block],
    pub is_terminator: bool,
    /// A `landingpad`'s `cleanup`.
    pub cleanup: bool,
}

impl Op<'_> {
    pub fn is_terminator(&self) -> bool {
        match self {
            Self::Jump(_)
            | Self::Branch { .. }
            | Self::Switch(_)
            | Self::Return(_)
            | Self::Unreachable
            | Self::Kill => true,
            Self::Host(host) => host.is_terminator,
            _ => false,
        }
    }
}
