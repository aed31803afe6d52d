//! What LLVM's keywords stand for.

use crate::ir::{Binary, Cast, Flags, Linkage, Ordering, Predicate, Rmw};

/// An operation that can be an instruction or a constant expression.
#[derive(Clone, Copy)]
pub enum Pure {
    Binary(Binary),
    Cast(Cast),
    Negate,
    Compare(&'static [(&'static str, Predicate)]),
    Select,
    Address,
    Extract,
    Insert,
    ExtractLane,
    InsertLane,
    Shuffle,
}

#[inline]
pub fn pure(word: &[u8]) -> Option<Pure> {
    Some(match word {
        b"add" => Pure::Binary(Binary::Add),
        b"sub" => Pure::Binary(Binary::Sub),
        b"mul" => Pure::Binary(Binary::Mul),
        b"udiv" => Pure::Binary(Binary::UDiv),
        b"sdiv" => Pure::Binary(Binary::SDiv),
        b"urem" => Pure::Binary(Binary::URem),
        b"srem" => Pure::Binary(Binary::SRem),
        b"shl" => Pure::Binary(Binary::Shl),
        b"lshr" => Pure::Binary(Binary::LShr),
        b"ashr" => Pure::Binary(Binary::AShr),
        b"and" => Pure::Binary(Binary::And),
        b"or" => Pure::Binary(Binary::Or),
        b"xor" => Pure::Binary(Binary::Xor),
        b"fadd" => Pure::Binary(Binary::FAdd),
        b"fsub" => Pure::Binary(Binary::FSub),
        b"fmul" => Pure::Binary(Binary::FMul),
        b"fdiv" => Pure::Binary(Binary::FDiv),
        b"frem" => Pure::Binary(Binary::FRem),
        b"trunc" => Pure::Cast(Cast::Trunc),
        b"zext" => Pure::Cast(Cast::ZExt),
        b"sext" => Pure::Cast(Cast::SExt),
        b"fptoui" => Pure::Cast(Cast::FpToUi),
        b"fptosi" => Pure::Cast(Cast::FpToSi),
        b"uitofp" => Pure::Cast(Cast::UiToFp),
        b"sitofp" => Pure::Cast(Cast::SiToFp),
        b"fptrunc" => Pure::Cast(Cast::FpTrunc),
        b"fpext" => Pure::Cast(Cast::FpExt),
        b"ptrtoint" | b"ptrtoaddr" => Pure::Cast(Cast::PtrToInt),
        b"inttoptr" => Pure::Cast(Cast::IntToPtr),
        b"bitcast" => Pure::Cast(Cast::Bitcast),
        b"addrspacecast" => Pure::Cast(Cast::AddrSpace),
        b"fneg" => Pure::Negate,
        b"icmp" => Pure::Compare(INT_PREDICATES),
        b"fcmp" => Pure::Compare(FLOAT_PREDICATES),
        b"select" => Pure::Select,
        b"getelementptr" => Pure::Address,
        b"extractvalue" => Pure::Extract,
        b"insertvalue" => Pure::Insert,
        b"extractelement" => Pure::ExtractLane,
        b"insertelement" => Pure::InsertLane,
        b"shufflevector" => Pure::Shuffle,
        _ => return None,
    })
}

#[inline]
pub fn flag(word: &[u8]) -> Option<Flags> {
    Some(match word {
        b"nuw" => Flags::NO_UNSIGNED_WRAP,
        b"nsw" => Flags::NO_SIGNED_WRAP,
        b"exact" => Flags::EXACT,
        b"disjoint" => Flags::DISJOINT,
        b"nneg" => Flags::NON_NEGATIVE,
        b"inbounds" => Flags::IN_BOUNDS,
        b"fast" => Flags::FAST,
        b"nnan" => Flags::NO_NANS,
        b"ninf" => Flags::NO_INFS,
        b"nsz" => Flags::NO_SIGNED_ZEROS,
        b"arcp" => Flags::RECIPROCAL,
        b"contract" => Flags::CONTRACT,
        b"afn" => Flags::APPROXIMATE,
        b"reassoc" => Flags::REASSOCIATE,
        b"nusw" | b"samesign" => Flags::empty(),
        _ => return None,
    })
}

/// Whether a constant starts with the word.
pub fn starts_constant(word: &[u8]) -> bool {
    matches!(word, b"true" | b"false" | b"null" | b"none" | b"undef" | b"poison" | b"zeroinitializer" | b"splat")
        || matches!(word, b"asm" | b"blockaddress" | b"dso_local_equivalent" | b"no_cfi" | b"ptrauth")
        || pure(word).is_some()
}

const INT_PREDICATES: &[(&str, Predicate)] = &[
    ("eq", Predicate::Eq),
    ("ne", Predicate::Ne),
    ("ugt", Predicate::Ugt),
    ("uge", Predicate::Uge),
    ("ult", Predicate::Ult),
    ("ule", Predicate::Ule),
    ("sgt", Predicate::Sgt),
    ("sge", Predicate::Sge),
    ("slt", Predicate::Slt),
    ("sle", Predicate::Sle),
];

const FLOAT_PREDICATES: &[(&str, Predicate)] = &[
    ("false", Predicate::FFalse),
    ("oeq", Predicate::FOeq),
    ("ogt", Predicate::FOgt),
    ("oge", Predicate::FOge),
    ("olt", Predicate::FOlt),
    ("ole", Predicate::FOle),
    ("one", Predicate::FOne),
    ("ord", Predicate::FOrd),
    ("uno", Predicate::FUno),
    ("ueq", Predicate::FUeq),
    ("ugt", Predicate::FUgt),
    ("uge", Predicate::FUge),
    ("ult", Predicate::FUlt),
    ("ule", Predicate::FUle),
    ("une", Predicate::FUne),
    ("true", Predicate::FTrue),
];

pub const ORDERINGS: &[(&str, Ordering)] = &[
    ("unordered", Ordering::Unordered),
    ("monotonic", Ordering::Monotonic),
    ("acquire", Ordering::Acquire),
    ("release", Ordering::Release),
    ("acq_rel", Ordering::AcquireRelease),
    ("seq_cst", Ordering::Sequential),
];

pub const RMW_OPERATIONS: &[(&str, Rmw)] = &[
    ("xchg", Rmw::Xchg),
    ("add", Rmw::Add),
    ("sub", Rmw::Sub),
    ("and", Rmw::And),
    ("nand", Rmw::Nand),
    ("or", Rmw::Or),
    ("xor", Rmw::Xor),
    ("max", Rmw::Max),
    ("min", Rmw::Min),
    ("umax", Rmw::UMax),
    ("umin", Rmw::UMin),
    ("fadd", Rmw::FAdd),
    ("fsub", Rmw::FSub),
    ("fmax", Rmw::FMax),
    ("fmin", Rmw::FMin),
    ("uinc_wrap", Rmw::UIncWrap),
    ("udec_wrap", Rmw::UDecWrap),
    ("usub_cond", Rmw::USubCond),
    ("usub_sat", Rmw::USubSat),
    ("fmaximum", Rmw::FMaximum),
    ("fminimum", Rmw::FMinimum),
    ("fmaximumnum", Rmw::FMaximumNum),
    ("fminimumnum", Rmw::FMinimumNum),
];

pub const LINKAGES: &[(&str, Linkage)] = &[
    ("external", Linkage::External),
    ("extern_weak", Linkage::ExternWeak),
    ("available_externally", Linkage::AvailableExternally),
    ("linkonce", Linkage::LinkOnce),
    ("linkonce_odr", Linkage::LinkOnceOdr),
    ("weak", Linkage::Weak),
    ("weak_odr", Linkage::WeakOdr),
    ("common", Linkage::Common),
    ("appending", Linkage::Appending),
    ("internal", Linkage::Internal),
    ("private", Linkage::Private),
];

/// The calling conventions that have names, the commonest first.
pub const CONVENTIONS: &[(&str, u16)] = &[
    ("spir_func", 75),
    ("spir_kernel", 76),
    ("fastcc", 8),
    ("ccc", 0),
    ("coldcc", 9),
    ("ghccc", 10),
    ("webkit_jscc", 12),
    ("anyregcc", 13),
    ("preserve_mostcc", 14),
    ("preserve_allcc", 15),
    ("swiftcc", 16),
    ("cxx_fast_tlscc", 17),
    ("tailcc", 18),
    ("cfguard_checkcc", 19),
    ("swifttailcc", 20),
    ("preserve_nonecc", 21),
    ("x86_stdcallcc", 64),
    ("x86_fastcallcc", 65),
    ("arm_apcscc", 66),
    ("arm_aapcscc", 67),
    ("arm_aapcs_vfpcc", 68),
    ("msp430_intrcc", 69),
    ("x86_thiscallcc", 70),
    ("ptx_kernel", 71),
    ("ptx_device", 72),
    ("intel_ocl_bicc", 77),
    ("x86_64_sysvcc", 78),
    ("win64cc", 79),
    ("x86_vectorcallcc", 80),
    ("x86_intrcc", 83),
    ("avr_intrcc", 84),
    ("avr_signalcc", 85),
    ("amdgpu_vs", 87),
    ("amdgpu_gs", 88),
    ("amdgpu_ps", 89),
    ("amdgpu_cs", 90),
    ("amdgpu_kernel", 91),
    ("x86_regcallcc", 92),
    ("amdgpu_hs", 93),
    ("amdgpu_ls", 95),
    ("amdgpu_es", 96),
    ("aarch64_vector_pcs", 97),
    ("aarch64_sve_vector_pcs", 98),
    ("amdgpu_gfx", 100),
    ("riscv_vector_cc", 110),
];
