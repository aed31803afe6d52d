//! Names, decorations and source lines.

use rspirv::dr::Operand::{self, IdRef, LiteralBit32, LiteralString};
use rspirv::spirv::{BuiltIn, Capability, Decoration, FPFastMathMode, LinkageType, Op, Word};

use super::Emitter;
use super::writer::{Limit, Section, literals};
use crate::ir::{self, FieldData, Flags, Line, Linkage, Name, Place, Symbol, Value};

/// A name for debuggers, which is not worth refusing a module for. A leading 1 only tells LLVM not to mangle.
fn debug_name(name: Name<'_>) -> Option<Operand> {
    let name = Name(name.0.strip_prefix(&[1]).unwrap_or(name.0));
    let text = (!name.is_empty()).then(|| name.to_text())?;
    (text.len() <= Limit::CHARACTERS.0).then_some(LiteralString(text))
}

/// Whether other modules can see a definition.
pub fn is_exported(symbol: &Symbol<'_>) -> bool {
    use Linkage::{Appending, AvailableExternally, Internal, Private};
    !symbol.name.is_empty() && !matches!(symbol.linkage, Internal | Private | AvailableExternally | Appending)
}

impl<'m, 'a> Emitter<'m, 'a> {
    pub(super) fn name(&mut self, id: Word, name: Name<'_>) {
        if let Some(name) = debug_name(name) {
            self.out.note(Section::Names, Op::Name, [IdRef(id), name]);
        }
    }

    /// A name that the host or a linker looks up.
    pub(super) fn symbol_name(&mut self, name: Name<'_>) -> Operand {
        let text = name.to_text();
        self.out.limit(Limit::CHARACTERS, text.len());
        LiteralString(text)
    }

    pub(super) fn decorate(&mut self, id: Word, kind: Decoration, words: &[u32]) {
        if let (Decoration::BuiltIn, Some(built_in)) = (kind, words.first().copied().and_then(BuiltIn::from_u32)) {
            self.out.needs.operand(&Operand::BuiltIn(built_in));
        }
        let head = [IdRef(id), Operand::Decoration(kind)];
        self.out.note(Section::Decorations, Op::Decorate, head.into_iter().chain(literals(words)));
    }

    pub(super) fn decorate_member(&mut self, id: Word, position: u32, kind: Decoration, words: &[u32]) {
        let head = [IdRef(id), LiteralBit32(position), Operand::Decoration(kind)];
        self.out.note(Section::Decorations, Op::MemberDecorate, head.into_iter().chain(literals(words)));
    }

    pub(super) fn describe_member(&mut self, id: Word, position: u32, field: &FieldData<'_>) {
        if let Some(name) = debug_name(field.name) {
            self.out.note(Section::Names, Op::MemberName, [IdRef(id), LiteralBit32(position), name]);
        }
        field.decorations.iter().for_each(|one| self.decorate_member(id, position, one.kind, one.words));
    }

    pub(super) fn decorations_of(&self, value: Value) -> &'m [ir::Decoration<'a>] {
        self.module.decorations.get(&value).map_or(&[], Vec::as_slice)
    }

    /// Repeats the name and the decorations that the module has for `value`.
    #[inline(always)]
    pub(super) fn describe(&mut self, value: Value, id: Word) {
        if !(self.module.names.is_empty() && self.module.decorations.is_empty()) {
            self.annotate(value, id);
        }
    }

    fn annotate(&mut self, value: Value, id: Word) {
        if let Some(&name) = self.module.names.get(&value) {
            self.name(id, name);
        }
        for one in self.decorations_of(value) {
            // A binding or a precision means nothing to OpenCL, which forbids contraction per kernel.
            if self.target.has_kernel_capability()
                && Operand::Decoration(one.kind).required_capabilities() == [Capability::Shader]
            {
                self.summary.forbids_contraction |= one.kind == Decoration::NoContraction;
            } else {
                self.decorate(id, one.kind, one.words);
            }
        }
    }

    /// Adds a decoration that follows from the IR, unless the module spells it out.
    pub(super) fn imply(&mut self, value: Value, id: Word, kind: Decoration, words: &[u32]) {
        let may_repeat = kind == Decoration::FuncParamAttr;
        if !self.decorations_of(value).iter().any(|one| one.kind == kind && (!may_repeat || one.words == words)) {
            self.decorate(id, kind, words);
        }
    }

    /// Imports a declaration, or exports a definition that other modules can see.
    pub(super) fn link(&mut self, address: Value, id: Word, symbol: &Symbol<'_>, is_defined: bool) {
        const LINK_ONCE: &str = "SPV_KHR_linkonce_odr";
        let is_settled =
            |one: &ir::Decoration<'_>| matches!(one.kind, Decoration::LinkageAttributes | Decoration::BuiltIn);
        let linkage = match symbol.linkage {
            _ if !self.target.has_linkage || self.decorations_of(address).iter().any(is_settled) => return,
            Linkage::Internal | Linkage::Private => return,
            _ if !is_defined => LinkageType::Import,
            _ if !is_exported(symbol) => return,
            Linkage::LinkOnceOdr | Linkage::WeakOdr if self.profile.options.spirv.enables(LINK_ONCE) => {
                LinkageType::LinkOnceODR
            }
            _ => LinkageType::Export,
        };
        if linkage == LinkageType::LinkOnceODR {
            self.out.needs.extension(LINK_ONCE);
        }
        let kind = Operand::Decoration(Decoration::LinkageAttributes);
        let name = self.symbol_name(symbol.name);
        self.out.note(Section::Decorations, Op::Decorate, [IdRef(id), kind, name, Operand::LinkageType(linkage)]);
    }

    /// Keeps a Vulkan driver from rearranging a float operation. Only one decoration forbids fusing and reassociating.
    pub(super) fn keep_exact(&mut self, inst: Value, id: Word) {
        if self.target.reassociates_floats
            && !self.profile.allows(self.module[inst].flags, Flags::CONTRACT | Flags::REASSOCIATE)
        {
            self.imply(inst, id, Decoration::NoContraction, &[]);
        }
    }

    /// Notes what OpenCL may fuse, which a kernel allows or forbids as a whole.
    pub(super) fn note_contraction(&mut self, inst: Value, is_sum: bool) {
        let is_strict = !self.profile.allows(self.module[inst].flags, Flags::CONTRACT);
        self.summary.has_sum |= is_sum;
        self.summary.has_strict_product |= is_strict && !is_sum;
        self.summary.forbids_contraction |= is_strict && is_sum;
    }

    /// Passes on OpenCL's share of the fast-math flags.
    pub(super) fn fast_math(&mut self, inst: Value, id: Word) {
        let flags = self.module[inst].flags;
        let modes = [
            (Flags::NO_NANS, FPFastMathMode::NOT_NAN),
            (Flags::NO_INFS, FPFastMathMode::NOT_INF),
            (Flags::NO_SIGNED_ZEROS, FPFastMathMode::NSZ),
            (Flags::RECIPROCAL, FPFastMathMode::ALLOW_RECIP),
            (Flags::FAST, FPFastMathMode::FAST),
        ];
        let mode: FPFastMathMode = modes.into_iter().filter(|mode| flags.contains(mode.0)).map(|mode| mode.1).collect();
        if !mode.is_empty() && self.target.has_kernel_capability() {
            self.imply(inst, id, Decoration::FPFastMathMode, &[mode.bits()]);
        }
    }

    /// Passes on `nsw` and `nuw`, if the user has asked for their extension.
    pub(super) fn no_wrap(&mut self, inst: Value, id: Word) {
        let promises =
            [(Flags::NO_SIGNED_WRAP, Decoration::NoSignedWrap), (Flags::NO_UNSIGNED_WRAP, Decoration::NoUnsignedWrap)];
        for (flag, kind) in promises {
            if self.module[inst].flags.contains(flag)
                && self.profile.options.spirv.enables("SPV_KHR_no_integer_wrap_decoration")
            {
                self.imply(inst, id, kind, &[]);
            }
        }
    }

    /// Says which source line the next instructions belong to.
    pub(super) fn mark_line(&mut self, place: Place) {
        let source = &self.module.source;
        let line = source.lines[place.0];
        if line == self.line {
            return;
        }
        match source.files.get(line.file as usize) {
            Some(&file) if line.line != 0 => {
                let operands = [IdRef(self.string(file)), LiteralBit32(line.line), LiteralBit32(line.column)];
                self.out.note(Section::Body, Op::Line, operands);
                self.line = line;
            }
            _ if std::mem::take(&mut self.line) != Line::default() => self.out.note(Section::Body, Op::NoLine, []),
            _ => {}
        }
    }
}
