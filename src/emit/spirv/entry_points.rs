//! Entry points: their wrappers, execution modes and interfaces.

use rspirv::dr::Operand::{self, IdRef, LiteralString};
use rspirv::spirv::{self, ExecutionMode, Word};

use super::Emitter;
use super::writer::{Section, id_operands, literals};
use crate::config::options::{Contraction, SpirvVersion};
use crate::diagnostic::{Code, Fault};
use crate::ir::{Function, Name, Op, Place, Set, Space, Type, Value};

/// What the entry points that reach some code must know about it.
#[derive(Clone, Default)]
pub struct Summary {
    /// Functions, globals, and constants that are made of them.
    mentioned: Vec<Value>,
    built_ins: Vec<Word>,
    pub forbids_contraction: bool,
    pub has_sum: bool,
    /// A product that no sum may take in.
    pub has_strict_product: bool,
}

impl Summary {
    pub fn mention(&mut self, value: Value) {
        if self.mentioned.last() != Some(&value) {
            self.mentioned.push(value);
        }
    }

    pub fn read_built_in(&mut self, variable: Word) {
        if !self.built_ins.contains(&variable) {
            self.built_ins.push(variable);
        }
    }

    pub fn finish(mut self) -> Self {
        self.mentioned.sort_unstable();
        self.mentioned.dedup();
        self
    }
}

pub struct Entry {
    function: Function,
    /// That of the function, or of its wrapper.
    id: Word,
    /// Of everything that the entry point reaches.
    summary: Summary,
}

impl Emitter<'_, '_> {
    /// Finds what each entry point reaches. SPIR-V forbids calling one, so a called one gets a wrapper.
    pub(super) fn entry_functions(&mut self) -> Vec<Entry> {
        let mut functions = self.module.definitions();
        functions.retain(|&function| self.module[function].entry_point.is_some());
        let mut names = Set::default();
        let entries = functions.into_iter().map(|function| {
            let data = &self.module[function];
            self.out.needs.place = self.module[self.module.terminator(data.blocks[0])].place;
            if self.module.types.signature(data.signature).0 != Type::VOID {
                let message = format!("the entry point `@{}` returns a value", data.symbol.name);
                self.out.fail(Fault::new(Code::InvalidIr, message));
            }
            if !names.insert(data.symbol.name.to_text()) {
                let message = format!("two entry points are named `@{}`", data.symbol.name);
                self.out.fail(Fault::new(Code::InvalidIr, message));
            }
            let own = self.id(data.address);
            let id = if self.resources.called.contains(&function) { self.wrapper(function, own) } else { own };
            self.name(id, data.symbol.name);
            let mut summary = self.reach(data.address);
            for (position, _) in (0..).zip(&self.module.shader.variables).filter(|it| it.1.is_required) {
                summary.read_built_in(self.stage_variable(position));
            }
            Entry { function, id, summary }
        });
        let entries = entries.collect();
        self.out.needs.place = Place::NOWHERE;
        entries
    }

    fn wrapper(&mut self, function: Function, callee: Word) -> Word {
        self.name(callee, Name(&[self.module[function].symbol.name.0, b".body"].concat()));
        let id = self.out.new_id();
        let void = self.value_type(Type::VOID);
        let mut operands = self.head(Section::Body, function, id);
        operands.insert(0, callee);
        self.out.declare(Section::Body, spirv::Op::Label, None, []);
        self.out.temporary(spirv::Op::FunctionCall, void, &operands);
        self.out.note(Section::Body, spirv::Op::Return, []);
        self.out.note(Section::Body, spirv::Op::FunctionEnd, []);
        id
    }

    fn reach(&self, root: Value) -> Summary {
        let mut all = Summary::default();
        let mut seen = Set::default();
        let mut stack = vec![root];
        while let Some(value) = stack.pop() {
            if !seen.insert(value) {
                continue;
            }
            match self.module.op(value) {
                Op::Function(function) => {
                    let summary = &self.summaries[function.as_u32() as usize];
                    stack.extend(&summary.mentioned);
                    summary.built_ins.iter().for_each(|&variable| all.read_built_in(variable));
                    all.forbids_contraction |= summary.forbids_contraction;
                    all.has_sum |= summary.has_sum;
                    all.has_strict_product |= summary.has_strict_product;
                    continue;
                }
                Op::Global(_) => all.mention(value),
                _ => {}
            }
            self.for_each_dependency(value, |part| stack.extend((!self.is_plain(part)).then_some(part)));
        }
        all
    }

    pub(super) fn execution_modes(&mut self, entry: &Entry) {
        let data = &self.module[entry.function];
        let modes = data.entry_point.as_ref().map_or(&[][..], |entry_point| &entry_point.modes);
        let is_off = entry.summary.forbids_contraction
            || entry.summary.has_sum && entry.summary.has_strict_product
            || self.profile.options.spirv.contraction == Contraction::Never;
        let is_stated = modes.iter().any(|mode| mode.0 == ExecutionMode::ContractionOff);
        let contraction = (is_off && !is_stated && self.target.has_kernel_capability())
            .then_some((ExecutionMode::ContractionOff, Vec::new()));
        for (mode, words) in modes.iter().chain(&contraction) {
            let head = [IdRef(entry.id), Operand::ExecutionMode(*mode)];
            self.out.note(Section::ExecutionModes, spirv::Op::ExecutionMode, head.into_iter().chain(literals(words)));
        }
        if self.profile.options.spirv.argument_type_strings {
            self.argument_strings(entry.function);
        }
    }

    /// Keeps what `clGetKernelArgInfo` reports, in the strings that drivers look for.
    fn argument_strings(&mut self, function: Function) {
        let symbol = &self.module[function].symbol;
        for key in ["kernel_arg_type", "kernel_arg_type_qual"] {
            let items = symbol.metadata.get(key).items();
            if !items.is_empty() {
                let list = items.iter().map(|item| item.text().unwrap_or_default().to_text() + ",");
                let text = format!("{key}.{}.{}", symbol.name.to_text(), list.collect::<String>());
                self.out.declare(Section::Strings, spirv::Op::String, None, [LiteralString(text)]);
            }
        }
    }

    /// The interface is the input and output variables, and from SPIR-V 1.4 all global variables.
    pub(super) fn entry_point(&mut self, entry: &Entry, version: SpirvVersion) {
        let module = self.module;
        let listed = entry.summary.mentioned.iter().filter(|&&address| {
            version >= SpirvVersion::V1_4
                || matches!(module.types.space(module.ty(address)), Some(Space::INPUT | Space::OUTPUT))
        });
        let mut interface: Vec<Word> = listed.filter_map(|&address| self.known_constant(address)).collect();
        interface.extend(&entry.summary.built_ins);
        interface.sort_unstable();
        let model = self.execution_model();
        let head =
            [Operand::ExecutionModel(model), IdRef(entry.id), self.symbol_name(module[entry.function].symbol.name)];
        self.out.note(Section::EntryPoints, spirv::Op::EntryPoint, head.into_iter().chain(id_operands(&interface)));
    }
}
