//! Functions: their heads, parameters, variables, blocks and terminators.

use std::mem;

use rspirv::dr::Operand::{self, IdRef, LiteralBit32};
use rspirv::spirv::{
    self, Decoration, FunctionControl, FunctionParameterAttribute, LoopControl, SelectionControl, Word,
};

use super::annotations::is_exported;
use super::writer::{Limit, Section};
use super::{Emitter, NO_ID, loop_hints};
use crate::config::options::SpirvVersion;
use crate::diagnostic::{Code, Fault};
use crate::ir::{Attributes, Block, Function, Hints, Line, Merge, Op, Place, Type, Unroll, Value};

impl Emitter<'_, '_> {
    /// The id of a function. A declaration is imported here, so only those in use appear.
    pub(super) fn function_id(&mut self, function: Function) -> Word {
        let data = &self.module[function];
        let id = self.out.new_id();
        if data.symbol.removed {
            return self.unexpected(format_args!("a use of the removed function `@{}`", data.symbol.name));
        }
        if data.blocks.is_empty() && !self.target.has_linkage {
            let message = format!("`@{}` is declared and never defined", data.symbol.name);
            return self.out.fail(Fault::new(Code::UndefinedSymbol, message));
        }
        if data.blocks.is_empty() {
            self.head(Section::Imports, function, id);
            self.out.note(Section::Imports, spirv::Op::FunctionEnd, []);
            self.name(id, data.symbol.name);
            self.link(data.address, id, &data.symbol, false);
        }
        id
    }

    /// Opens a function, and returns the ids of its parameters. Under an id other than the function's
    /// own, it opens a wrapper with the same signature.
    pub(super) fn head(&mut self, section: Section, function: Function, id: Word) -> Vec<Word> {
        let data = &self.module[function];
        let is_wrapper = self.known_constant(data.address).is_some_and(|own| own != id);
        let result = self.module.types.signature(data.signature).0;
        let result_id = self.value_type(result);
        let signature = self.value_type(data.signature);
        let control = match data.attributes.function {
            attributes if attributes.has("alwaysinline") => FunctionControl::INLINE,
            // Drivers are least reliable on calls that they must keep, so `-O0` alone does not ask for one.
            attributes if attributes.forbid_inlining() => FunctionControl::DONT_INLINE,
            _ => FunctionControl::NONE,
        };
        let operands = [Operand::FunctionControl(control), IdRef(signature)];
        self.out.write(section, spirv::Op::Function, Some(result_id), Some(id), operands);
        self.describe(data.address, id);
        self.pass_attributes(data.address, id, result, data.attributes.result);

        let names = data.symbol.metadata.get("kernel_arg_name");
        let params = data.params.iter().enumerate().map(|(position, &param)| {
            let ty = self.module.ty(param);
            let id = if is_wrapper { self.out.new_id() } else { self.id(param) };
            let ty_id = self.value_type(ty);
            self.out.write(section, spirv::Op::FunctionParameter, Some(ty_id), Some(id), []);
            self.describe(param, id);
            if !self.module.names.contains_key(&param) && names.items().len() == data.params.len() {
                self.name(id, names.item(position).text().unwrap_or_default());
            }
            self.pass_attributes(param, id, ty, data.attributes.param(position));
            id
        });
        params.collect()
    }

    /// Repeats those attributes of a parameter or a result that OpenCL's SPIR-V has.
    fn pass_attributes(&mut self, value: Value, id: Word, ty: Type, attributes: Attributes<'_>) {
        use FunctionParameterAttribute::{ByVal, NoAlias, NoCapture, NoReadWrite, NoWrite, Sext, Sret, Zext};
        if !self.target.has_kernel_capability() {
            return;
        }
        let types = &self.module.types;
        let is_param = matches!(self.module.op(value), Op::Param(_));
        let is_int = types.int_bits(ty).is_some() && types.lanes(ty).is_none();
        let pointee = types.pointee(ty).filter(|_| is_param);
        for attribute in attributes.0 {
            let kind = match attribute.name.0 {
                b"zeroext" if is_int => Zext,
                b"signext" if is_int => Sext,
                _ if pointee.is_none() => continue,
                b"byval" => ByVal,
                b"sret" => Sret,
                b"noalias" => NoAlias,
                b"nocapture" => NoCapture,
                b"readonly" => NoWrite,
                b"readnone" => NoReadWrite,
                _ => continue,
            };
            self.imply(value, id, Decoration::FuncParamAttr, &[kind as u32]);
        }
        let Some(pointee) = pointee else { return };
        if attributes.ty("byval").is_some_and(|copied| types.size(copied) != types.size(pointee)) {
            self.unexpected("a `byval` parameter that points to a type of another size");
        }
        if let Some(align) = attributes.int("align").and_then(|align| u32::try_from(align).ok()) {
            self.imply(value, id, Decoration::Alignment, &[align]);
        }
    }

    pub(super) fn define(&mut self, function: Function) {
        let module = self.module;
        let data = &self.module[function];
        // A fault in the signature is the function's. One that a pass has made has no place of its own.
        let own = Some(module[data.address].place).filter(|&place| place != Place::NOWHERE);
        self.out.needs.place = own.unwrap_or(module[module[data.blocks[0]].insts[0]].place);
        let id = self.id(data.address);
        self.summary = Default::default();
        self.head(Section::Functions, function, id);
        if data.entry_point.is_none() {
            // Drivers that are built on LLVM take two functions of one name for the same.
            if is_exported(&data.symbol) || self.function_names.insert(data.symbol.name) {
                self.name(id, data.symbol.name);
            }
            self.link(data.address, id, &data.symbol, true);
        }
        let hinted = if self.target.has_structured_flow {
            Default::default()
        } else {
            loop_hints::hinted_loops(module, function)
        };
        let mut section = Section::Functions;
        let mut variables = 0;
        for &block in &data.blocks {
            let label = self.label(block);
            self.out.write(mem::replace(&mut section, Section::Body), spirv::Op::Label, None, Some(label), []);
            if let Some(&name) = module.block_names.get(&block) {
                self.name(label, name);
            }
            self.line = Line::default();
            let Some((&terminator, insts)) = module[block].insts.split_last() else { continue };
            for &inst in insts {
                self.enter(inst);
                variables += usize::from(matches!(module[inst].op, Op::Alloca { .. }));
                self.instruction(inst);
            }
            self.enter(terminator);
            let own = module[block].merge.map(|merge| (merge, module[block].hints));
            let merge = own.or_else(|| hinted.get(&block).copied());
            if let Some((merge, hints)) = merge {
                self.merge(merge, hints);
            }
            self.terminator(terminator, matches!(merge, Some((Merge::Selection { .. }, _))));
        }
        self.out.limit(Limit::LOCALS, variables);
        self.out.note(Section::Body, spirv::Op::FunctionEnd, []);
        self.out.end_body();
        self.summaries[function.as_u32() as usize] = mem::take(&mut self.summary).finish();
    }

    #[inline(always)]
    fn enter(&mut self, inst: Value) {
        let data = &self.module[inst];
        self.out.needs.place = data.place;
        if !self.module.source.files.is_empty() && !matches!(data.op, Op::Alloca { .. } | Op::Phi(_)) {
            self.mark_line(data.place);
        }
    }

    pub(super) fn label(&mut self, block: Block) -> Word {
        let label = &mut self.labels[block.as_u32() as usize];
        if *label == NO_ID {
            *label = self.out.new_id();
        }
        *label
    }

    fn merge(&mut self, merge: Merge, hints: Hints) {
        match merge {
            Merge::Selection { merge } => {
                let control = match hints.flatten {
                    Some(true) => SelectionControl::FLATTEN,
                    Some(false) => SelectionControl::DONT_FLATTEN,
                    None => SelectionControl::NONE,
                };
                let operands = [IdRef(self.label(merge)), Operand::SelectionControl(control)];
                self.out.note(Section::Body, spirv::Op::SelectionMerge, operands);
            }
            Merge::Loop { merge, continue_target } => {
                // A hint is no reason to ask for a later version than the user has named.
                let named = self.profile.options.spirv.max_version.filter(|_| self.target.has_kernel_capability());
                let has_counts = named.unwrap_or(self.least_version) >= SpirvVersion::V1_4;
                let (control, count) = match hints.unroll {
                    None => (LoopControl::NONE, None),
                    Some(Unroll::Never | Unroll::Times(0 | 1)) => (LoopControl::DONT_UNROLL, None),
                    Some(Unroll::Times(count)) if has_counts => {
                        self.out.needs.version(SpirvVersion::V1_4);
                        (LoopControl::PARTIAL_COUNT, Some(LiteralBit32(count)))
                    }
                    Some(Unroll::Always | Unroll::Times(_)) => (LoopControl::UNROLL, None),
                };
                let operands =
                    [IdRef(self.label(merge)), IdRef(self.label(continue_target)), Operand::LoopControl(control)];
                self.out.note(Section::Body, spirv::Op::LoopMerge, operands.into_iter().chain(count));
            }
        }
    }

    fn terminator(&mut self, inst: Value, opens_selection: bool) {
        let (op, ids): (_, &[Word]) = match self.module[inst].op {
            Op::Jump(target) => (spirv::Op::Branch, &[self.label(target)]),
            // SPIR-V 1.6 forbids equal targets.
            Op::Branch { then, otherwise, .. } if then == otherwise && !opens_selection => {
                (spirv::Op::Branch, &[self.label(then)])
            }
            Op::Branch { condition, then, otherwise } => {
                (spirv::Op::BranchConditional, &[self.id(condition), self.label(then), self.label(otherwise)])
            }
            Op::Switch(switch) => {
                self.out.limit(Limit::CASES, switch.cases.len());
                let mut operands = vec![IdRef(self.id(switch.value)), IdRef(self.label(switch.default))];
                for &(case, target) in switch.cases {
                    let bits = self.module.as_bits(case).unwrap_or_default();
                    operands.extend([self.literal(self.module.ty(switch.value), bits), IdRef(self.label(target))]);
                }
                return self.out.note(Section::Body, spirv::Op::Switch, operands);
            }
            Op::Return(None) => (spirv::Op::Return, &[]),
            Op::Return(Some(value)) => (spirv::Op::ReturnValue, &[self.id(value)]),
            Op::Unreachable => (spirv::Op::Unreachable, &[]),
            Op::Kill => (spirv::Op::Kill, &[]),
            _ => (spirv::Op::Unreachable, &[self.unexpected("a terminator that SPIR-V lacks")]),
        };
        self.out.code(op, &[], ids);
    }
}
