//! Attributes and calling conventions: LLVM 14's stay, newer hints go, and any other is refused.

use super::{Printer, put};
use crate::diagnostic::Code;
use crate::ir::{Argument, Attribute, Attributes, Convention, Map, Type};

/// LLVM 14's own, but for those whose arguments the readers do not keep.
const KEPT: &[&str] = &[
    "align",
    "alignstack",
    "alwaysinline",
    "argmemonly",
    "builtin",
    "byref",
    "byval",
    "cold",
    "convergent",
    "dereferenceable",
    "dereferenceable_or_null",
    "disable_sanitizer_instrumentation",
    "elementtype",
    "hot",
    "immarg",
    "inaccessiblemem_or_argmemonly",
    "inaccessiblememonly",
    "inalloca",
    "inlinehint",
    "inreg",
    "jumptable",
    "minsize",
    "mustprogress",
    "naked",
    "nest",
    "noalias",
    "nobuiltin",
    "nocallback",
    "nocapture",
    "nocf_check",
    "noduplicate",
    "nofree",
    "noimplicitfloat",
    "noinline",
    "nomerge",
    "nonlazybind",
    "nonnull",
    "noprofile",
    "norecurse",
    "noredzone",
    "noreturn",
    "nosanitize_coverage",
    "nosync",
    "noundef",
    "nounwind",
    "null_pointer_is_valid",
    "optforfuzzing",
    "optnone",
    "optsize",
    "readnone",
    "readonly",
    "returned",
    "returns_twice",
    "safestack",
    "sanitize_address",
    "sanitize_hwaddress",
    "sanitize_memory",
    "sanitize_memtag",
    "sanitize_thread",
    "shadowcallstack",
    "signext",
    "speculatable",
    "speculative_load_hardening",
    "sret",
    "ssp",
    "sspreq",
    "sspstrong",
    "strictfp",
    "swiftasync",
    "swifterror",
    "swiftself",
    "uwtable",
    "willreturn",
    "writeonly",
    "zeroext",
];

/// Newer ones that only promise something, or only steer an optimiser or a sanitizer.
const DROPPED: &[&str] = &[
    "allocalign",
    "allockind",
    "allocptr",
    "allocsize",
    "dead_on_return",
    "dead_on_unwind",
    "flatten",
    "nocreateundeforpoison",
    "nodivergencesource",
    "noext",
    "nofpclass",
    "nooutline",
    "nosanitize_bounds",
    "optdebug",
    "sanitize_alloc_token",
    "sanitize_numerical_stability",
    "sanitize_realtime",
    "sanitize_realtime_blocking",
    "sanitize_type",
    "skipprofile",
    "vscale_range",
    "writable",
];

/// The number of each group of function attributes.
#[derive(Default)]
pub struct Groups<'a> {
    numbers: Map<Attributes<'a>, usize>,
    text: String,
}

impl<'a> Printer<'_, 'a> {
    pub(super) fn convention(&mut self, convention: Convention) {
        match convention {
            Convention(0) => {}
            Convention(8) => self.word("fastcc"),
            Convention(9) => self.word("coldcc"),
            Convention::SPIR_FUNCTION => self.word("spir_func"),
            Convention::SPIR_KERNEL => self.word("spir_kernel"),
            Convention(number @ (..=20 | 64..=101)) => put!(self, "cc {number} "),
            Convention(number) => self.refuse(Code::UnknownConstruct, format_args!("calling convention {number}")),
        }
    }

    /// The attributes of a parameter, an argument or a result of type `ty`, each with a space after it.
    pub(super) fn value_attributes(&mut self, attributes: Attributes<'_>, ty: Type) {
        attributes.0.iter().for_each(|attribute| self.attribute(attribute, Some(ty)));
    }

    pub(super) fn function_attributes(&mut self, attributes: Attributes<'a>) {
        if attributes.0.is_empty() {
            return;
        }
        let next = self.attribute_groups.numbers.len();
        let number = *self.attribute_groups.numbers.entry(attributes).or_insert(next);
        if number == next {
            let start = self.out.len();
            put!(self, "attributes #{number} = {{ ");
            attributes.0.iter().for_each(|attribute| self.attribute(attribute, None));
            // LLVM 14 wants some attribute in each group, and ignores a string that it does not know.
            self.word_if(self.out.ends_with("{ "), "\"none\"");
            self.attribute_groups.text.extend([self.out.drain(start..).as_str(), "}\n"]);
        }
        put!(self, " #{number}");
    }

    pub(super) fn attribute_groups(&mut self) {
        if !self.attribute_groups.text.is_empty() {
            self.out.extend(["\n", &self.attribute_groups.text]);
        }
    }

    /// `ty` is that of the value which has the attribute, unless a function has it.
    fn attribute(&mut self, &Attribute { name, argument }: &Attribute<'_>, ty: Option<Type>) {
        let word = name.as_str();
        match argument {
            // LLVM 14 checks this one's value, and has no way to keep the register without keeping the frame.
            Argument::Text(text) if word == "frame-pointer" => {
                let kept = ["none", "non-leaf"].into_iter().find(|kind| text.as_str().starts_with(kind));
                put!(self, "{name:?}=\"{}\" ", kept.unwrap_or("all"));
            }
            Argument::Text(text) if text.is_empty() => put!(self, "{name:?} "),
            Argument::Text(text) => put!(self, "{name:?}={text:?} "),
            _ if KEPT.binary_search(&word).is_err() => {
                if !DROPPED.contains(&word) {
                    self.refuse(Code::UnknownConstruct, format_args!("the attribute `{name}`"));
                }
            }
            Argument::None => self.word(word),
            Argument::Int(_) if word == "uwtable" => self.word(word),
            Argument::Int(number) if ty.is_none() => put!(self, "{word}={number} "),
            Argument::Int(number) if word == "align" => put!(self, "align {number} "),
            Argument::Int(number) => put!(self, "{word}({number}) "),
            // The rewrite has given the pointer this very type, with the pointers in it typed.
            Argument::Type(stated) => {
                let pointee = ty.and_then(|ty| self.module.types.pointee(ty)).unwrap_or(stated);
                self.out.extend([word, "(", self.types.of(pointee), ") "]);
            }
        }
    }
}
