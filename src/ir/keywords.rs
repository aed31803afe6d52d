//! How LLVM's text form spells operations and their flags.

use super::{Binary, Cast, Flags, Ordering, Predicate};

impl Flags {
    /// The words for the flags that are set, in the order in which LLVM writes them.
    pub fn keywords(mut self) -> impl Iterator<Item = &'static str> {
        const WORDS: [(Flags, &str); 15] = [
            (Flags::NO_UNSIGNED_WRAP, "nuw"),
            (Flags::NO_SIGNED_WRAP, "nsw"),
            (Flags::EXACT, "exact"),
            (Flags::DISJOINT, "disjoint"),
            (Flags::NON_NEGATIVE, "nneg"),
            (Flags::IN_BOUNDS, "inbounds"),
            (Flags::FAST, "fast"),
            (Flags::REASSOCIATE, "reassoc"),
            (Flags::NO_NANS, "nnan"),
            (Flags::NO_INFS, "ninf"),
            (Flags::NO_SIGNED_ZEROS, "nsz"),
            (Flags::RECIPROCAL, "arcp"),
            (Flags::CONTRACT, "contract"),
            (Flags::APPROXIMATE, "afn"),
            (Flags::NON_UNIFORM, "nonuniform"),
        ];
        WORDS.iter().filter_map(move |&(flag, word)| self.contains(flag).then(|| self.remove(flag)).map(|()| word))
    }
}

/// Gives an enum the method `keyword`, from the words of its variants in their order.
macro_rules! keywords {
    ($($name:ident: $($word:literal)*;)*) => {$(
        impl $name {
            pub fn keyword(self) -> &'static str {
                [$($word),*][self as usize]
            }
        }
    )*};
}

keywords! {
    Binary: "add" "sub" "mul" "udiv" "sdiv" "urem" "srem" "shl" "lshr" "ashr" "and" "or" "xor"
        "fadd" "fsub" "fmul" "fdiv" "frem";
    Cast: "trunc" "zext" "sext" "fptoui" "fptosi" "uitofp" "sitofp" "fptrunc" "fpext" "ptrtoint" "inttoptr" "bitcast"
        "addrspacecast";
    Predicate: "eq" "ne" "ugt" "uge" "ult" "ule" "sgt" "sge" "slt" "sle"
        "false" "oeq" "ogt" "oge" "olt" "ole" "one" "ord" "uno" "ueq" "ugt" "uge" "ult" "ule" "une" "true";
    Ordering: "unordered" "monotonic" "acquire" "release" "acq_rel" "seq_cst";
}

impl Predicate {
    /// The instruction that takes this predicate.
    pub fn instruction(self) -> &'static str {
        if self as u8 >= Self::FFalse as u8 { "fcmp" } else { "icmp" }
    }
}
