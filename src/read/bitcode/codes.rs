//! The numbers of blocks and records, and what the numbers in records stand for.

use crate::diagnostic::Result;
use crate::ir::{Binary, Cast, Flags, Linkage, Ordering, Predicate, Rmw};
use crate::read::builder::{alignment, unknown};

macro_rules! codes {
    ($($(#[$doc:meta])* mod $group:ident: $ty:ty { $($name:ident = $code:literal),* $(,)? })*) => {$(
        $(#[$doc])*
        pub mod $group {
            $(pub const $name: $ty = $code;)*
        }
    )*};
}

codes! {
    mod block: u64 {
        INFO = 0, MODULE = 8, ATTRIBUTE_LISTS = 9, ATTRIBUTE_GROUPS = 10, CONSTANTS = 11, FUNCTION = 12,
        IDENTIFICATION = 13, NAMES = 14, METADATA = 15, ATTACHMENTS = 16, TYPES = 17, USE_LISTS = 18, BUNDLE_TAGS = 21,
        METADATA_KINDS = 22, STRINGS = 23, SCOPE_NAMES = 26,
    }
    mod identification: u32 { PRODUCER = 1, EPOCH = 2 }
    mod module: u32 {
        VERSION = 1, TRIPLE = 2, DATA_LAYOUT = 3, ASSEMBLY = 4, SECTION = 5, VARIABLE = 7, FUNCTION = 8,
        OLD_ALIAS = 9, COLLECTOR = 11, COMDAT = 12, ALIAS = 14, FILE_NAME = 16, INDIRECT_FUNCTION = 18,
    }
    mod attribute: u32 { LIST = 2, GROUP = 3 }
    mod name: u32 { VALUE = 1, BLOCK = 2, FUNCTION = 3 }
    mod ty: u32 {
        COUNT = 1, VOID = 2, FLOAT = 3, DOUBLE = 4, LABEL = 5, OPAQUE = 6, INTEGER = 7, TYPED_POINTER = 8, HALF = 10,
        ARRAY = 11, VECTOR = 12, X86_FP80 = 13, FP128 = 14, PPC_FP128 = 15, METADATA = 16, X86_MMX = 17,
        LITERAL_STRUCT = 18, NAME = 19, STRUCT = 20, FUNCTION = 21, TOKEN = 22, BFLOAT = 23, X86_AMX = 24,
        POINTER = 25, TARGET = 26, BYTE = 27,
    }
    mod constant: u32 {
        SET_TYPE = 1, NULL = 2, UNDEF = 3, INTEGER = 4, WIDE_INTEGER = 5, FLOAT = 6, AGGREGATE = 7, STRING = 8,
        C_STRING = 9, BINARY = 10, CAST = 11, OLD_GEP = 12, SELECT = 13, EXTRACT_LANE = 14, INSERT_LANE = 15,
        SHUFFLE = 16, COMPARE = 17, ASSEMBLY_1 = 18, RESIZING_SHUFFLE = 19, OLD_INBOUNDS_GEP = 20, BLOCK_ADDRESS = 21,
        DATA = 22, ASSEMBLY_2 = 23, OLD_RANGED_GEP = 24, NEGATE = 25, POISON = 26, LOCAL_EQUIVALENT = 27,
        ASSEMBLY_3 = 28, NO_CFI = 29, ASSEMBLY = 30, RANGED_GEP = 31, GEP = 32,
    }
    mod metadata: u32 {
        STRING = 1, VALUE = 2, NODE = 3, NAME = 4, DISTINCT_NODE = 5, KIND = 6, LOCATION = 7, NAMED_NODE = 10,
        ATTACHMENT = 11, BASIC_TYPE = 15, FILE = 16, DERIVED_TYPE = 17, COMPOSITE_TYPE = 18, SIGNATURE = 19,
        SUBPROGRAM = 21, LEXICAL_BLOCK = 22, LEXICAL_BLOCK_FILE = 23, GLOBAL_VARIABLE = 27, LOCAL_VARIABLE = 28,
        EXPRESSION = 29, STRINGS = 35, SYMBOL_ATTACHMENT = 36, GLOBAL_EXPRESSION = 37, INDEX_OFFSET = 38, INDEX = 39,
    }
    mod function: u32 {
        BLOCK_COUNT = 1, BINARY = 2, CAST = 3, EXTRACT_LANE = 6, INSERT_LANE = 7, SHUFFLE = 8, OLD_COMPARE = 9,
        RETURN = 10, BRANCH = 11, SWITCH = 12, INVOKE = 13, UNREACHABLE = 15, PHI = 16, ALLOCA = 19, LOAD = 20,
        VA_ARG = 23, EXTRACT = 26, INSERT = 27, COMPARE = 28, SELECT = 29, INDIRECT_BRANCH = 31, SAME_LOCATION = 33,
        CALL = 34, LOCATION = 35, FENCE = 36, OLD_ATOMIC_RMW = 38, RESUME = 39, ATOMIC_LOAD = 41, GEP = 43,
        STORE = 44, ATOMIC_STORE = 45, COMPARE_EXCHANGE = 46, LANDING_PAD = 47, CLEANUP_RETURN = 48,
        CATCH_RETURN = 49, CATCH_PAD = 50, CLEANUP_PAD = 51, CATCH_SWITCH = 52, BUNDLE = 55, NEGATE = 56,
        CALL_BRANCH = 57, FREEZE = 58, ATOMIC_RMW = 59, BLOCK_ADDRESS_USERS = 60, DEBUG_VALUE = 61,
        DEBUG_DECLARE = 62, DEBUG_ASSIGN = 63, DEBUG_SIMPLE_VALUE = 64, DEBUG_LABEL = 65, DEBUG_DECLARE_VALUE = 66,
    }
}

fn pick<T: Copy>(table: &[T], code: u64, what: &str) -> Result<T> {
    usize::try_from(code)
        .ok()
        .and_then(|code| table.get(code))
        .copied()
        .ok_or_else(|| unknown(format_args!("{what} {code}")))
}

/// A number whose lowest bit is its sign.
#[inline]
pub fn signed(number: u64) -> i64 {
    match number {
        1 => i64::MIN,
        _ if number & 1 == 1 => -((number >> 1) as i64),
        _ => (number >> 1) as i64,
    }
}

/// An alignment, stored as its logarithm plus one, or as 0 for none.
#[inline]
pub fn align(code: u64) -> Result<Option<u32>> {
    match code {
        0 => Ok(None),
        1..=32 => Ok(Some(1 << (code - 1))),
        _ => alignment(1 << (code - 1).min(63)).map(Some),
    }
}

/// An operation on two values, with its flags.
#[inline]
pub fn binary(code: u64, is_float: bool, flags: u64) -> Result<(Binary, Flags)> {
    use Binary::*;
    let op = match (is_float, code) {
        (false, _) => {
            pick(&[Add, Sub, Mul, UDiv, SDiv, URem, SRem, Shl, LShr, AShr, And, Or, Xor], code, "the operation")?
        }
        (true, 4) => FDiv,
        (true, 6) => FRem,
        (true, _) => pick(&[FAdd, FSub, FMul], code, "the float operation")?,
    };
    let flags = match op {
        _ if flags == 0 => Flags::empty(),
        Add | Sub | Mul | Shl => wrap_flags(flags),
        UDiv | SDiv | LShr | AShr => flag(flags, 0, Flags::EXACT),
        Or => flag(flags, 0, Flags::DISJOINT),
        URem | SRem | And | Xor => Flags::empty(),
        FAdd | FSub | FMul | FDiv | FRem => fast_math(flags),
    };
    Ok((op, flags))
}

#[inline]
pub fn cast(code: u64, flags: u64) -> Result<(Cast, Flags)> {
    use Cast::*;
    const CASTS: &[Cast] = &[
        Trunc, ZExt, SExt, FpToUi, FpToSi, UiToFp, SiToFp, FpTrunc, FpExt, PtrToInt, IntToPtr, Bitcast, AddrSpace,
        PtrToInt,
    ];
    let op = pick(CASTS, code, "the cast")?;
    let flags = match op {
        Trunc => wrap_flags(flags),
        ZExt | UiToFp => flag(flags, 0, Flags::NON_NEGATIVE),
        FpTrunc | FpExt => fast_math(flags),
        _ => Flags::empty(),
    };
    Ok((op, flags))
}

#[inline]
pub fn flag(bits: u64, position: u32, flag: Flags) -> Flags {
    if bits >> position & 1 == 1 { flag } else { Flags::empty() }
}

fn wrap_flags(bits: u64) -> Flags {
    flag(bits, 0, Flags::NO_UNSIGNED_WRAP) | flag(bits, 1, Flags::NO_SIGNED_WRAP)
}

/// The lowest bit is the older `fast`.
#[inline]
pub fn fast_math(bits: u64) -> Flags {
    const FLAGS: [Flags; 8] = [
        Flags::FAST,
        Flags::NO_NANS,
        Flags::NO_INFS,
        Flags::NO_SIGNED_ZEROS,
        Flags::RECIPROCAL,
        Flags::CONTRACT,
        Flags::APPROXIMATE,
        Flags::REASSOCIATE,
    ];
    FLAGS.into_iter().zip(0..).map(|(meaning, position)| flag(bits, position, meaning)).collect()
}

pub fn predicate(code: u64) -> Result<Predicate> {
    use Predicate::*;
    const FLOAT: &[Predicate] =
        &[FFalse, FOeq, FOgt, FOge, FOlt, FOle, FOne, FOrd, FUno, FUeq, FUgt, FUge, FUlt, FUle, FUne, FTrue];
    match code {
        32..=41 => Ok([Eq, Ne, Ugt, Uge, Ult, Ule, Sgt, Sge, Slt, Sle][code as usize - 32]),
        _ => pick(FLOAT, code, "the predicate"),
    }
}

pub fn rmw(code: u64) -> Result<Rmw> {
    use Rmw::*;
    #[rustfmt::skip]
    const OPERATIONS: &[Rmw] = &[
        Xchg, Add, Sub, And, Nand, Or, Xor, Max, Min, UMax, UMin, FAdd, FSub, FMax, FMin, UIncWrap, UDecWrap,
        USubCond, USubSat, FMaximum, FMinimum, FMaximumNum, FMinimumNum,
    ];
    pick(OPERATIONS, code, "the atomic operation")
}

pub fn ordering(code: u64) -> Result<Ordering> {
    use Ordering::*;
    match code {
        1..=6 => Ok([Unordered, Monotonic, Acquire, Release, AcquireRelease, Sequential][code as usize - 1]),
        _ => Err(unknown(format_args!("the memory ordering {code}"))),
    }
}

pub fn linkage(code: u64) -> Result<Linkage> {
    Ok(match code {
        0 | 5 | 6 | 15 => Linkage::External,
        1 | 16 => Linkage::Weak,
        2 => Linkage::Appending,
        3 => Linkage::Internal,
        4 | 18 => Linkage::LinkOnce,
        7 => Linkage::ExternWeak,
        8 => Linkage::Common,
        9 | 13 | 14 => Linkage::Private,
        10 | 17 => Linkage::WeakOdr,
        11 | 19 => Linkage::LinkOnceOdr,
        12 => Linkage::AvailableExternally,
        _ => return Err(unknown(format_args!("the linkage {code}"))),
    })
}

/// The keyword of each attribute, by its number. Those that are left out have none.
#[rustfmt::skip]
pub const ATTRIBUTES: [&str; 106] = [
    "", "align", "alwaysinline", "byval", "inlinehint", "inreg", "minsize", "naked", "nest", "noalias",
    "nobuiltin", "nocapture", "noduplicate", "noimplicitfloat", "noinline", "nonlazybind", "noredzone", "noreturn",
    "nounwind", "optsize",
    "readnone", "readonly", "returned", "returns_twice", "signext", "alignstack", "ssp", "sspreq", "sspstrong", "sret",
    "sanitize_address", "sanitize_thread", "sanitize_memory", "uwtable", "zeroext", "builtin", "cold", "optnone",
    "inalloca", "nonnull",
    "jumptable", "dereferenceable", "dereferenceable_or_null", "convergent", "safestack", "argmemonly", "swiftself",
    "swifterror", "norecurse", "inaccessiblememonly",
    "inaccessiblemem_or_argmemonly", "", "writeonly", "speculatable", "strictfp", "sanitize_hwaddress", "nocf_check",
    "optforfuzzing", "shadowcallstack", "speculative_load_hardening",
    "immarg", "willreturn", "nofree", "nosync", "sanitize_memtag", "preallocated", "nomerge", "null_pointer_is_valid",
    "noundef", "byref",
    "mustprogress", "nocallback", "hot", "noprofile", "", "swiftasync", "nosanitize_coverage", "elementtype",
    "disable_sanitizer_instrumentation", "nosanitize_bounds",
    "allocalign", "allocptr", "", "presplitcoroutine", "fn_ret_thunk_extern", "skipprofile", "memory", "", "optdebug",
    "writable",
    "coro_only_destroy_when_complete", "dead_on_unwind", "", "sanitize_numerical_stability", "", "hybrid_patchable",
    "sanitize_realtime", "sanitize_realtime_blocking", "coro_elide_safe", "noext",
    "nodivergencesource", "sanitize_type", "captures", "dead_on_return", "sanitize_alloc_token",
    "nocreateundeforpoison",
];
