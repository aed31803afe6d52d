//! Turns a module into the rows of `rules/schema.rs`. It states what is there, and judges nothing.

mod declared;
mod spellable;
mod variables;

pub use declared::{Declaration, declarations};
pub use spellable::spellable_in_opencl;
pub use variables::{Var, Variables};

use crate::ir::{Call, Cast, Declared, Function, Member, Module, Op, Operand, Place, Set, Type, Value};
use crate::solve::{Evidence, Why};

/// The attributes by which a parameter is the address of an object of the function's own.
const BY_VALUE: [&str; 3] = ["byval", "byref", "sret"];

struct Extractor<'e, 'a, W: Why> {
    module: &'a Module<'a>,
    variables: Variables,
    facts: &'e mut Evidence<'a, W>,
    seen_constants: Set<Value>,
}

pub fn extract<'a, W: Why>(
    module: &'a Module<'a>,
    declared: &[(Value, Declaration)],
    facts: &mut Evidence<'a, W>,
) -> Variables {
    let mut extractor = Extractor { module, variables: Variables::new(module), facts, seen_constants: Set::default() };
    extractor.symbols(declared);
    for function in module.definitions() {
        module.insts(function).for_each(|inst| extractor.operation(Some(function), inst));
    }
    extractor.variables
}

impl<'a, W: Why> Extractor<'_, 'a, W> {
    fn symbols(&mut self, declared: &[(Value, Declaration)]) {
        let module = self.module;
        self.facts.field_variable = self.variables.fields().collect();
        for global in module.live_globals().into_iter().map(|global| &module[global]) {
            let content = self.object(global.address, global.content);
            if let Some(initializer) = global.initializer {
                self.constant(initializer);
                if let (Some(content), Some(value)) = (content, self.var(initializer)) {
                    self.facts.member.push((global.address, value, content));
                }
            }
        }
        for function in module.live_functions().into_iter().map(|function| &module[function]) {
            for (&param, attributes) in function.params.iter().zip(function.attributes.params) {
                if let Some(ty) = BY_VALUE.iter().find_map(|name| attributes.ty(name)) {
                    self.object(param, ty);
                }
            }
        }
        for &(site, declaration) in declared {
            let (Declaration::Mangled(ty) | Declaration::Listed(ty)) = declaration;
            let is_mangled = matches!(declaration, Declaration::Mangled(_));
            let row = self.var(site).map(|var| (site, var, ty));
            if is_mangled { self.facts.mangled.extend(row) } else { self.facts.declared.extend(row) }
        }
        for &(pointer, ty) in &module.source.declared {
            let row = match pointer {
                Declared::Param(param) => self.var(param).map(|var| (param, var, ty)),
                Declared::Result(function) => self.result(function).map(|var| (module[function].address, var, ty)),
                Declared::Field(field) => self.variables.field(field).map(|var| (Place::NOWHERE.0, var, ty)),
            };
            self.facts.declared.extend(row);
        }
    }

    /// Returns the variable of the pointers that the object consists of.
    fn object(&mut self, address: Value, ty: Type) -> Option<Var> {
        let pointer = self.var(address)?;
        self.facts.object.push((address, pointer, ty));
        let content = self.module.types.is_pointer(self.module.types.decay(ty)).then(|| self.variables.fresh())?;
        self.facts.pointer_object.push((address, pointer, content));
        Some(content)
    }

    /// Recurses no deeper than constants nest, which the readers limit.
    fn constant(&mut self, value: Value) {
        if self.module.types.has_pointer(self.module.ty(value)) && self.seen_constants.insert(value) {
            self.module[value].op.for_each_operand(|operand| self.constant(operand));
            self.operation(None, value);
        }
    }

    #[inline]
    fn operation(&mut self, function: Option<Function>, site: Value) {
        let module = self.module;
        let ty = module.ty(site);
        match module[site].op {
            Op::Alloca { ty, .. } => drop(self.object(site, ty)),
            Op::Load { pointer, .. } => {
                let row = self.access(site, pointer, site);
                self.facts.load.extend(row);
            }
            Op::Store { pointer, value, .. } => {
                let row = self.access(site, pointer, value);
                self.facts.store.extend(row);
            }
            Op::AtomicRmw { pointer, value, .. } => self.atomic(site, pointer, value),
            Op::CompareExchange(swap) => self.atomic(site, swap.pointer, swap.desired),
            Op::Address { base, offset } => {
                if let Some(to) = self.var(site) {
                    let base = self.var(base).unwrap_or_else(|| self.variables.fresh());
                    self.facts.address.push((site, base, to, *offset));
                }
            }
            Op::Compare { left, right, .. } => self.pair(site, left, right),
            Op::Copy(copy) => self.pair(site, copy.from, copy.to),
            Op::Call(call) => self.call(site, call),
            Op::Host(host) => host.call.iter().for_each(|call| self.call(site, call)),
            Op::Return(Some(value)) => {
                if let (Some(value), Some(result)) = (self.var(value), function.and_then(|it| self.result(it))) {
                    self.facts.result.push((site, value, result));
                }
            }
            Op::Spirv(spirv) => spirv.operands.iter().for_each(|operand| match *operand {
                Operand::Pointer { pointer, pointee } => {
                    let row = self.var(pointer).map(|pointer| (site, pointer, pointee));
                    self.facts.operand.extend(row);
                }
                Operand::Value(value) if module.types.is_pointer(ty) => self.pass(site, value),
                _ => {}
            }),
            Op::Cast { op: Cast::Bitcast, value } if module.types.has_handle(ty) => {
                let row = self.var(value).map(|pointer| (site, pointer, ty));
                self.facts.used_as_handle.extend(row);
            }
            _ if !module.types.has_pointer(ty) => {}
            Op::Cast { op: Cast::Bitcast, value } if module.types.has_handle(module.ty(value)) => {
                let row = self.var(site).map(|pointer| (site, pointer, module.ty(value)));
                self.facts.used_as_handle.extend(row);
            }
            Op::Cast { value, .. } | Op::Freeze(value) => self.pass(site, value),
            Op::Select { then, otherwise, .. } => [then, otherwise].into_iter().for_each(|arm| self.pass(site, arm)),
            Op::Phi(arms) => arms.iter().for_each(|arm| self.pass(site, arm.1)),
            Op::Extract { aggregate, member } => self.member(site, site, aggregate, member),
            Op::Insert { aggregate, member, value } => {
                self.pass(site, aggregate);
                self.member(site, value, site, member);
            }
            Op::Composite(values) => {
                for (position, &value) in (0..).zip(values) {
                    module.types.member(ty, position).into_iter().for_each(|it| self.member(site, value, site, it.0));
                }
            }
            _ => {}
        }
    }

    fn var(&mut self, value: Value) -> Option<Var> {
        self.variables.add(self.module, value)
    }

    fn result(&self, function: Function) -> Option<Var> {
        self.variables.result(function)
    }

    /// The row for a load or a store of `value`.
    fn access(&mut self, site: Value, pointer: Value, value: Value) -> Option<(Value, Var, Type)> {
        let pointer = self.var(pointer)?;
        if let Some(value) = self.var(value) {
            self.facts.transfer.push((site, pointer, value));
        }
        Some((site, pointer, self.module.ty(value)))
    }

    fn atomic(&mut self, site: Value, pointer: Value, value: Value) {
        let row = self.access(site, pointer, value);
        self.facts.operand.extend(row);
    }

    fn pass(&mut self, site: Value, from: Value) {
        if let (Some(from), Some(to)) = (self.var(from), self.var(site)) {
            self.facts.passes.push((site, from, to));
        }
    }

    fn pair(&mut self, site: Value, left: Value, right: Value) {
        if let (Some(left), Some(right)) = (self.var(left), self.var(right)) {
            self.facts.pairs.push((site, left, right));
        }
    }

    fn member(&mut self, site: Value, value: Value, whole: Value, member: Member) {
        let Some(value) = self.var(value) else { return };
        let place = match member {
            Member::Field(field) => self.variables.field(field),
            Member::Element(_) => self.var(whole),
        };
        self.facts.member.extend(place.map(|place| (site, value, place)));
    }

    fn call(&mut self, site: Value, call: &Call<'a>) {
        let Some(callee) = self.module.as_function(call.callee) else { return };
        for (&arg, &param) in call.args.iter().zip(self.module[callee].params) {
            if let (Some(arg), Some(param)) = (self.var(arg), self.var(param)) {
                self.facts.argument.push((site, arg, param));
            }
        }
        if let (Some(value), Some(result)) = (self.var(site), self.result(callee)) {
            self.facts.result.push((site, value, result));
        }
    }
}
