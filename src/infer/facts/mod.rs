//! Turns a module into the rows of `rules/schema.rs`. It states what is there, and judges nothing.

mod addresses;
mod classes;
mod declaration;
mod declared;
mod described;
pub mod details;
mod records;
mod signatures;
mod source;
mod spellable;
mod struct_names;
mod tags;
mod variables;

pub use self::addresses::used_as_addresses;
pub use self::declaration::{Declaration, Origin};
pub use self::declared::{declarations, standard_declarations};
pub use self::records::{Described, Member, Record, Records};
pub use self::signatures::Parser;
pub use self::spellable::{spellable_in_llvm, spellable_in_opencl};
pub use self::struct_names::StructNames;
pub use self::variables::Variables;
pub use crate::datalog::var::Var;
pub use crate::rules::extension::Facts;

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;

use self::declaration::{Shape, Slot, Spelling};
use crate::ir::{
    Access, Call, Cast, Declared, Function, Global, GlobalKind, Map, Module, Offset, Op, Operand, Place, Set, Type,
    TypeKind, Value,
};

/// The attributes by which a parameter is the address of an object of the function's own.
const BY_VALUE: [&str; 3] = ["byval", "byref", "sret"];

struct Extractor<'e, 'a> {
    module: &'a Module<'a>,
    variables: Variables,
    facts: &'e mut Facts<'a>,
    seen_constants: Set<Value>,
    /// The variable of the pointers that each global consists of.
    contents: Map<Global, Var>,
    records: &'e Records<'a>,
    detail: Detail,
    repeats: Option<Repeats>,
}

/// What has been stated, where repeats share a variable.
#[derive(Default)]
struct Repeats {
    addresses: Map<(Var, i64, Type, Type), Var>,
    /// Each pointer with a type, and whether that is stored.
    accesses: Set<(Var, Type, bool)>,
    /// The last type that each pointer is loaded as and stored as, which spares most look-ups.
    latest: SecondaryMap<Var, [PackedOption<Type>; 2]>,
}

impl Repeats {
    #[inline]
    fn has_access(&mut self, pointer: Var, ty: Type, stores: bool) -> bool {
        let latest = std::mem::replace(&mut self.latest[pointer][usize::from(stores)], ty.into());
        latest == ty.into() || !self.accesses.insert((pointer, ty, stores))
    }
}

/// How much is stated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// What repeats is stated once: a constant offset from one base, or an access of one type to one pointer.
    /// One cast serves all the repeats, and unrolled code has little else.
    Distinct,
    /// The same variables, but a row for each instruction, as users' rules expect. A copy or a fill loads and stores bytes.
    Complete,
    /// A variable and a row for each instruction, and alias tags and debug information too.
    Tagged,
}

/// Leaves of [`Detail::Complete`] rows the [`Detail::Distinct`] ones, so that only what users' rules derive makes a
/// difference. An access that they suppress stands for no other.
pub fn drop_repeats(module: &Module<'_>, facts: &mut Facts<'_>) {
    let suppressed: Set<Value> = facts.suppressed.iter().map(|row| row.0).collect();
    for accesses in [&mut facts.load, &mut facts.store] {
        let mut seen = Set::default();
        accesses.retain(|&(site, pointer, ty)| {
            let is_block = matches!(module.op(site), Op::Copy(_) | Op::Fill { .. });
            !is_block && (suppressed.contains(&site) || seen.insert((pointer, ty)))
        });
    }
    let mut seen = Set::default();
    facts.address.retain(|&(site, _, to, _)| seen.insert((to, suppressed.contains(&site))));
}

/// The module's structs, and all that its tags and names tell of.
pub fn source_records<'a>(module: &Module<'a>, described: Described) -> Records<'a> {
    let mut records = Records::of_types(module);
    records.described = described;
    tags::read(module, &mut records);
    classes::read(module, &mut records);
    records
}

pub fn extract<'a>(
    module: &'a Module<'a>,
    declared: &[Declaration],
    records: &Records<'a>,
    detail: Detail,
    facts: &mut Facts<'a>,
) -> Variables {
    records.state(facts);
    let variables = Variables::new(module, records.all().len());
    let repeats = (detail != Detail::Tagged).then(Repeats::default);
    let seen_constants = Default::default();
    let contents = Default::default();
    let mut extractor = Extractor { module, variables, facts, seen_constants, contents, records, detail, repeats };
    extractor.globals();
    module.live_functions().into_iter().for_each(|function| extractor.head(function));
    extractor.declarations(declared);
    for function in module.definitions() {
        for inst in module.insts(function) {
            if detail != Detail::Distinct || !extractor.says_nothing_new(inst) {
                extractor.operation(Some(function), inst);
            }
        }
    }
    module.live_functions().into_iter().for_each(|function| extractor.function_address(function));
    if detail == Detail::Tagged {
        extractor.source();
    }
    extractor.variables
}

impl<'a> Extractor<'_, 'a> {
    fn globals(&mut self) {
        let module = self.module;
        self.facts.field_variable = self.variables.fields().collect();
        self.facts.named_type.extend(module.types.all().filter_map(|ty| match module.types[ty] {
            TypeKind::Struct(body) => Some((ty, body.name?.as_str())),
            TypeKind::Target { name, .. } => Some((ty, name.as_str())),
            _ => None,
        }));
        for id in module.live_globals() {
            let global = &module[id];
            let content = self.object(global.address, global.content);
            self.contents.extend(content.map(|content| (id, content)));
            let Some(initializer) = global.initializer else { continue };
            self.constant(initializer);
            if global.kind == GlobalKind::Alias {
                self.pass(global.address, initializer);
            } else if let (Some(content), Some(value)) = (content, self.var(initializer)) {
                self.facts.member.push((global.address, value, content));
            }
        }
    }

    fn head(&mut self, function: Function) {
        let data = &self.module[function];
        let name = data.symbol.name.as_str();
        self.facts.returns.extend(self.result(function).map(|result| (data.address, name, result)));
        for (position, &param) in (0..).zip(data.params) {
            let row = self.var(param).map(|var| (param, name, position, var));
            self.facts.parameter.extend(row);
            if let Some(ty) = BY_VALUE.iter().find_map(|name| data.attributes.param(position as usize).ty(name)) {
                self.object(param, ty);
            }
        }
    }

    /// A function is an object only where its address is more than called.
    fn function_address(&mut self, function: Function) {
        let data = &self.module[function];
        let Some(pointer) = self.variables.value(data.address) else { return };
        self.facts.object.push((data.address, pointer, data.signature));
        let parts = [self.result(function)].into_iter().chain(data.params.iter().map(|&it| self.variables.value(it)));
        let row = |(position, part): (u32, Option<Var>)| Some((data.address, pointer, data.signature, position, part?));
        self.facts.signature.extend((0..).zip(parts).filter_map(row));
    }

    /// The site and the variable of a pointer that can be declared.
    fn slot(&mut self, slot: Slot) -> Option<(Value, Var)> {
        Some(match slot {
            Slot::Declared(Declared::Param(param)) => (param, self.var(param)?),
            Slot::Declared(Declared::Result(function)) => (self.module[function].address, self.result(function)?),
            Slot::Declared(Declared::Field(field)) => (Place::NOWHERE.0, self.variables.field(field)?),
            Slot::Content(global) => (self.module[global].address, *self.contents.get(&global)?),
        })
    }

    fn declarations(&mut self, declared: &[Declaration]) {
        for declaration in declared {
            if let Some((site, var)) = self.slot(declaration.slot) {
                self.spell(site, var, declaration.origin, &declaration.pointee);
            }
        }
        for &(pointer, ty) in &self.module.source.declared {
            let row = self.slot(Slot::Declared(pointer)).map(|(site, var)| (site, var, ty));
            self.facts.declared.extend(row);
        }
    }

    /// States that `pointer` points at `pointee`. Recurses no deeper than a spelling may nest.
    fn spell(&mut self, site: Value, pointer: Var, origin: Origin, pointee: &Spelling) {
        let row = (site, pointer, pointee.erased);
        if let Origin::Hint { line } = origin {
            self.variables.hint_lines.push((pointer, line));
        }
        match origin {
            _ if pointee.erased == Type::VOID => self.facts.untyped.push((site, pointer)),
            Origin::Mangled => self.facts.mangled.push(row),
            Origin::Listed => self.facts.declared.push(row),
            Origin::Standard => self.facts.standard.push(row),
            Origin::Hint { .. } => self.facts.hinted.push(row),
        }
        match &pointee.shape {
            Shape::Plain => {}
            Shape::Pointer(next) => {
                let inner = self.variables.fresh();
                self.facts.declared_content.push((site, pointer, inner));
                self.spell(site, inner, origin, next);
            }
            Shape::Function(parts) => {
                for (position, part) in (0..).zip(parts) {
                    if let Shape::Pointer(next) = &part.shape {
                        let inner = self.variables.fresh();
                        self.facts.signature.push((site, pointer, pointee.erased, position, inner));
                        self.spell(site, inner, origin, next);
                    }
                }
            }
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

    /// A quick test for an access of a number that is like the pointer's last, and for a call that passes no pointer.
    /// Only users' rules care for those.
    #[inline(always)]
    fn says_nothing_new(&self, site: Value) -> bool {
        let module = self.module;
        let (pointer, ty, stores) = match module[site].op {
            Op::Load { pointer, .. } => (pointer, module.ty(site), false),
            Op::Store { pointer, value, .. } => (pointer, module.ty(value), true),
            Op::Call(call) => return !module.types.has_pointer(call.signature),
            _ => return false,
        };
        let latest = self
            .variables
            .value(pointer)
            .zip(self.repeats.as_ref())
            .map(|(var, it)| it.latest[var][usize::from(stores)]);
        latest == Some(ty.into()) && !module.types.has_pointer(ty)
    }

    fn operation(&mut self, function: Option<Function>, site: Value) {
        let module = self.module;
        let ty = module.ty(site);
        match module[site].op {
            Op::Alloca { ty, count, .. } => {
                let holds_pointers = self.object(site, ty).is_some();
                if holds_pointers && count.is_none() && module.types.is_pointer(ty) {
                    self.facts.local_pointer.extend(self.variables.value(site).map(|address| (site, address)));
                }
            }
            Op::Load { pointer, access } => {
                let row = self.plain_access(site, pointer, site, access);
                self.facts.load.extend(row);
            }
            Op::Store { pointer, value, access } => {
                let row = self.plain_access(site, pointer, value, access);
                self.facts.store.extend(row);
            }
            Op::AtomicRmw { pointer, value, .. } => self.atomic(site, pointer, value),
            Op::CompareExchange(swap) => {
                self.atomic(site, swap.pointer, swap.desired);
                if let Some((old, ..)) = module.types.member(ty, 0) {
                    [swap.expected, swap.desired].into_iter().for_each(|value| self.member(site, value, site, old));
                }
            }
            Op::Address { base, offset } => self.address(site, base, offset),
            Op::Compare { left, right, .. } => self.pair(site, left, right),
            Op::Copy(copy) => {
                self.pair(site, copy.from, copy.to);
                self.block(site, copy.to, Some(copy.from));
            }
            Op::Fill { to, .. } => self.block(site, to, None),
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

    #[inline(always)]
    fn var(&mut self, value: Value) -> Option<Var> {
        self.variables.add(self.module, value)
    }

    fn result(&self, function: Function) -> Option<Var> {
        self.variables.result(function)
    }

    fn address(&mut self, site: Value, base: Value, offset: &Offset<'a>) {
        let base = self.var(base).unwrap_or_else(|| self.variables.fresh());
        let key = (base, offset.bytes, offset.source, offset.target);
        let is_constant = offset.terms.is_empty() && self.variables.value(site).is_none();
        let known = self.repeats.as_mut().filter(|_| is_constant).map(|repeats| &mut repeats.addresses);
        if let Some(&var) = known.as_ref().and_then(|known| known.get(&key)) {
            self.facts.address.extend((self.detail == Detail::Complete).then_some((site, base, var, *offset)));
            return self.variables.share(site, var);
        }
        let Some(to) = self.variables.add(self.module, site) else { return };
        known.into_iter().for_each(|known| _ = known.insert(key, to));
        self.facts.address.push((site, base, to, *offset));
    }

    /// The row for a load or a store of `value`.
    fn access(&mut self, site: Value, pointer: Value, value: Value) -> Option<(Value, Var, Type)> {
        let pointer = self.var(pointer)?;
        if let Some(value) = self.var(value) {
            self.facts.transfer.push((site, pointer, value));
        }
        Some((site, pointer, self.module.ty(value)))
    }

    fn plain_access(&mut self, site: Value, pointer: Value, value: Value, how: Access) -> Option<(Value, Var, Type)> {
        let module = self.module;
        let row = self.access(site, pointer, value)?;
        let repeats = self.repeats.as_mut().filter(|_| self.detail == Detail::Distinct);
        if repeats.is_some_and(|repeats| repeats.has_access(row.1, row.2, site != value)) {
            return None;
        }
        if how.align < module.types.align(row.2) {
            self.facts.underaligned.push(row);
        }
        if self.detail == Detail::Tagged {
            self.tag(site, row.1, value);
        }
        Some(row)
    }

    /// A copy or a fill, which says nothing of types. Only users' rules care that it touches memory.
    fn block(&mut self, site: Value, to: Value, from: Option<Value>) {
        let [to, from] = [Some(to), from].map(|pointer| Some((site, self.var(pointer?)?, Type::I8)));
        if self.detail == Detail::Complete {
            self.facts.store.extend(to);
            self.facts.load.extend(from);
        }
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

    fn member(&mut self, site: Value, value: Value, whole: Value, member: crate::ir::Member) {
        let Some(value) = self.var(value) else { return };
        let place = match member {
            crate::ir::Member::Field(field) => self.variables.field(field),
            crate::ir::Member::Element(_) => self.var(whole),
        };
        self.facts.member.extend(place.map(|place| (site, value, place)));
    }

    fn call(&mut self, site: Value, call: &Call<'a>) {
        let module = self.module;
        let Some(callee) = module.as_function(call.callee) else { return self.indirect_call(site, call) };
        self.facts.call.push((site, module[callee].symbol.name.as_str()));
        for (&arg, &param) in call.args.iter().zip(module[callee].params) {
            if let (Some(arg), Some(param)) = (self.var(arg), self.var(param)) {
                self.facts.argument.push((site, arg, param));
            }
        }
        if let (Some(value), Some(result)) = (self.var(site), self.result(callee)) {
            self.facts.received.push((site, result, value));
        }
    }

    /// A call through a pointer is the call of a function without a name, whose parameters get variables here.
    fn indirect_call(&mut self, site: Value, call: &Call<'a>) {
        let is_assembly = matches!(self.module.op(call.callee), Op::Assembly(_));
        let Some(pointer) = self.var(call.callee).filter(|_| !is_assembly) else { return };
        self.facts.indirect_call.push((site, pointer, call.signature));
        let fixed = self.module.types.signature(call.signature).1.len();
        for (position, &actual) in (0..).zip([site].iter().chain(call.args.iter().take(fixed))) {
            let Some(actual) = self.var(actual) else { continue };
            let formal = self.variables.fresh();
            self.facts.signature.push((site, pointer, call.signature, position, formal));
            match position {
                0 => self.facts.received.push((site, formal, actual)),
                _ => self.facts.argument.push((site, actual, formal)),
            }
        }
    }
}
