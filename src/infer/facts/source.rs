//! The rows about the source's structs, which only a module as it is written has.

use cranelift_entity::SecondaryMap;

use super::Extractor;
use super::records::{Member, Pointee};
use crate::datalog::var::Var;
use crate::ir::{Attributes, Op, Set, Type, Value};

impl Extractor<'_, '_> {
    /// What the alias tag of the access `site` says of its address `pointer`, and of the `value` that it moves.
    pub(super) fn tag(&mut self, site: Value, pointer: Var, value: Value) {
        let Some(tag) = self.records.tags.get(&self.module[site].place.0) else { return };
        if let Some((record, offset)) = tag.within {
            self.facts.tagged_record.push((site, pointer, record, offset));
            self.facts.tagged_member.extend(self.records[record].ty.map(|ty| (site, pointer, ty, offset)));
        }
        self.facts.tagged_element.extend(tag.is_element.then_some((site,)));
        if let Some((moved, pointee)) = self.variables.value(value).zip(tag.pointee) {
            if let Pointee { stars: 0, core: Member::Record(record) } = pointee {
                self.facts.tagged_instance.push((site, moved, record));
            }
            let rows = self.spell_out(site, moved, pointee);
            self.facts.tagged_pointer.extend(rows);
        }
    }

    /// What `pointer`, and each pointer behind it, points at, as far as the module has those types.
    fn spell_out(
        &mut self,
        site: Value,
        mut pointer: Var,
        pointee: Pointee,
    ) -> smallvec::SmallVec<[(Value, Var, Type); 2]> {
        let mut rows = smallvec::SmallVec::new();
        for _ in 0..pointee.stars {
            let Some(ty) = self.records.kept.pointer else { return rows };
            let inner = self.variables.fresh();
            rows.push((site, pointer, ty));
            self.facts.declared_content.push((site, pointer, inner));
            pointer = inner;
        }
        rows.extend(self.records.type_of(pointee.core).map(|ty| (site, pointer, ty)));
        rows
    }

    pub(super) fn source(&mut self) {
        self.descriptions();
        self.mangled_names();
        let module = self.module;
        let mut is_examined = SecondaryMap::<Value, bool>::new();
        for function in module.live_functions() {
            let data = &module[function];
            for (position, &param) in data.params.iter().enumerate() {
                self.dereferenceable(param, data.attributes.param(position));
            }
            for inst in module.insts(function) {
                match module.op(inst) {
                    Op::Store { pointer, value, .. } => self.vtable_store(inst, pointer, value),
                    Op::Call(call) => self.dereferenceable(inst, call.attributes.result),
                    _ => {}
                }
                if !matches!(module.op(inst), Op::Store { .. }) {
                    module[inst].op.for_each_operand(|operand| is_examined[operand] = true);
                }
            }
        }
        let is_bits = |value: Value| {
            let is_copy = matches!(module.op(value), Op::Load { .. }) && !is_examined[value];
            module.types.int_bits(module.ty(value)).is_some() && (is_copy || module[value].is_constant)
        };
        let accesses = self.facts.load.iter().chain(&self.facts.store).map(|row| row.0);
        let moves = |&site: &Value| is_bits(if let Op::Store { value, .. } = module.op(site) { value } else { site });
        self.facts.moves_bits.extend(accesses.filter(moves).map(|site| (site,)));
    }

    /// Debug information is the more exact, where there is both.
    fn mangled_names(&mut self) {
        let described: Set<Var> = self.facts.described.iter().map(|row| row.1).collect();
        for stated in &self.records.stated {
            let site = stated.param;
            let Some(pointer) = self.variables.value(site).filter(|pointer| !described.contains(pointer)) else {
                continue;
            };
            if let Pointee { stars: 0, core: Member::Record(record) } = stated.pointee {
                self.facts.mangled_class.push((site, pointer, record));
            }
            for row in self.spell_out(site, pointer, stated.pointee) {
                if row.2 == Type::VOID { self.facts.untyped.push((site, row.1)) } else { self.facts.mangled.push(row) }
            }
        }
        // A virtual table has offsets, type information and functions of all kinds, so its slots are `void *`.
        for (&global, &content) in &self.contents {
            let is_table = self.module[global].symbol.name.0.starts_with(b"_ZT");
            self.facts.untyped.extend(is_table.then_some((self.module[global].address, content)));
        }
        for global in
            self.module.live_globals().into_iter().filter(|&it| self.module[it].symbol.name.0.starts_with(b"_ZT"))
        {
            let slots = self
                .module
                .types
                .fields_of(self.module[global].content)
                .iter()
                .filter_map(|&it| self.variables.field(it));
            let is_vtable = self.records.vtables.contains_key(&global);
            self.facts.untyped.extend(slots.filter(|_| is_vtable).map(|slot| (self.module[global].address, slot)));
        }
    }

    fn dereferenceable(&mut self, site: Value, attributes: Attributes<'_>) {
        let bytes = attributes.int("dereferenceable").or_else(|| attributes.int("dereferenceable_or_null"));
        self.facts
            .dereferenceable_bytes
            .extend(self.variables.value(site).zip(bytes).map(|(var, bytes)| (site, var, bytes)));
    }

    /// The first table of a class starts two slots into its global. The others are those of its later bases.
    fn vtable_store(&mut self, site: Value, pointer: Value, value: Value) {
        if let Op::Address { base, offset } = self.module.op(value)
            && let Op::Global(global) = self.module.op(base)
            && let Some(&record) = self.records.vtables.get(&global)
            && offset.bytes as u64 == 2 * self.module.types.size(self.module.ty(value))
        {
            self.facts.sets_vtable.extend(self.variables.value(pointer).map(|pointer| (site, pointer, record)));
        }
    }
}
