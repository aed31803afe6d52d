//! Tells the rules about variables, casts and what is done with pointers.

use cranelift_entity::EntitySet;
use rspirv::spirv::OpenclStd100Op;

use crate::ir::{Cast, Function, GlobalKind, MemoryCopy, Module, Op, Opcode, Operand, Space, Value};
use crate::rules::legalize::spaces::{Numbering, Spaces};
use crate::transform::reachability::is_exported;

pub fn gather(module: &Module<'_>) -> Spaces {
    let mut facts = Facts { module, numbering: super::numbering(module), rules: Spaces::default() };
    facts.rules.numbering.push((facts.numbering,));
    facts.variables();
    for function in module.definitions() {
        facts.parameters(function);
        module.insts(function).for_each(|inst| facts.instruction(inst));
    }
    facts.rules
}

struct Facts<'m, 'a> {
    module: &'m Module<'a>,
    numbering: Numbering,
    rules: Spaces,
}

impl Facts<'_, '_> {
    fn space(&self, value: Value) -> Option<Space> {
        self.module.types.space(self.module.ty(value))
    }

    fn variables(&mut self) {
        let mut pending = Vec::new();
        for global in self.module.live_globals() {
            let data = &self.module[global];
            self.rules.variable.extend(self.space(data.address).map(|space| (global, data.address, space)));
            if data.kind == GlobalKind::Constant && data.initializer.is_some() && !is_exported(&data.symbol) {
                self.rules.own_constant.push((global,));
            }
            pending.extend(data.initializer);
        }
        let mut seen = EntitySet::new();
        while let Some(constant) = pending.pop() {
            match self.module.op(constant) {
                _ if !seen.insert(constant) => {}
                Op::Global(_) => self.rules.passed_on.push((constant,)),
                op => {
                    self.cast(constant);
                    op.for_each_operand(|part| pending.push(part));
                }
            }
        }
    }

    fn parameters(&mut self, function: Function) {
        let data = &self.module[function];
        for (position, &param) in data.params.iter().enumerate() {
            let Some(space) = self.space(param).filter(|_| self.module.types.is_pointer(self.module.ty(param))) else {
                continue;
            };
            if data.attributes.param(position).has("byval") {
                self.rules.copied_parameter.push((param, space));
            } else if data.entry_point.is_some() {
                self.rules.buffer_parameter.push((param, space));
            }
        }
    }

    fn cast(&mut self, cast: Value) {
        if let Op::Cast { op: Cast::AddrSpace, value } = self.module.op(cast)
            && !matches!(self.module.op(value), Op::Zero | Op::Undef | Op::Poison)
        {
            self.rules.cast.extend(self.space(value).zip(self.space(cast)));
        }
    }

    fn instruction(&mut self, inst: Value) {
        let module = self.module;
        self.cast(inst);
        let generic = if self.numbering == Numbering::Spir { Space::GENERIC } else { Space(0) };
        match module.op(inst) {
            Op::Address { base, .. } if module.types.is_pointer(module.ty(inst)) => {
                self.rules.offset_from.push((base, inst))
            }
            Op::Alloca { .. } => self.rules.allocated_in.extend(self.space(inst).map(|space| (space,))),
            Op::Load { .. } => {}
            Op::Store { pointer, value, .. } => {
                self.rules.needs_global.push((pointer,));
                self.pass_on(value);
            }
            Op::Copy(&MemoryCopy { to, .. }) | Op::Fill { to, .. } => self.rules.needs_global.push((to,)),
            Op::Cast { op: Cast::AddrSpace, value } if self.space(inst) == Some(generic) => {
                self.rules.needs_global.push((value,));
            }
            Op::Spirv(spirv) if spirv.opcode == Opcode::OpenCl(OpenclStd100Op::printf) => {
                module[inst].op.for_each_operand(|operand| self.rules.printed.push((operand,)));
            }
            Op::Spirv(spirv) => {
                for &operand in spirv.operands {
                    match operand {
                        Operand::Pointer { pointer, .. } => self.rules.needs_global.push((pointer,)),
                        Operand::Value(value) => self.pass_on(value),
                        _ => {}
                    }
                }
            }
            op => op.for_each_operand(|operand| self.pass_on(operand)),
        }
    }

    fn pass_on(&mut self, value: Value) {
        if self.space(value).is_some() {
            self.rules.passed_on.push((value,));
        }
    }
}
