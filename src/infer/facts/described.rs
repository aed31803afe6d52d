//! Matches the source's types, as debug information has them, with the module's pointers and structs.

use super::Extractor;
use super::records::Records;
use crate::datalog::var::Var;
use crate::ir::{Core, Description, Function, Map, Place, SourceType, Type, Value};

impl Extractor<'_, '_> {
    pub(super) fn descriptions(&mut self) {
        let module = self.module;
        if module.source.descriptions.is_empty() {
            return;
        }
        let records = Records::new(&module.types);
        let contents: Map<Value, Var> = self.facts.pointer_object.iter().map(|row| (row.0, row.2)).collect();
        for &description in &module.source.descriptions {
            match description {
                Description::Signature(function, parts) => self.describe_signature(function, parts, &records),
                Description::Variable(address, ty) => {
                    let address = module.resolve(address);
                    self.describe(address, contents.get(&address).copied(), ty, &records);
                }
                Description::Value(value, ty) => {
                    let value = module.resolve(value);
                    let row = self.variables.value(value).zip(self.pointee(ty, &records));
                    self.facts.described_value.extend(row.map(|(var, pointee)| (value, var, pointee)));
                }
                Description::Member(record, offset, ty) => {
                    let fields = records.sized(record).map_or(&[][..], |ty| module.types.fields_of(ty));
                    let last = fields[..fields.partition_point(|&it| module.types[it].offset <= offset)].last();
                    let field = last.filter(|&&field| module.types[field].offset == offset);
                    self.describe(Place::NOWHERE.0, field.and_then(|&it| self.variables.field(it)), ty, &records);
                }
            }
        }
    }

    /// An ABI or an optimiser may have changed the parameters. Those that no longer line up tell nothing.
    fn describe_signature(&mut self, function: Function, parts: &[SourceType<'_>], records: &Records<'_>) {
        let module = self.module;
        let data = &self.module[function];
        let Some((&result, stated)) = parts.split_first() else { return };
        let is_stated = |&(position, _): &(usize, &Value)| !data.attributes.param(position).has("sret");
        let params: Vec<(usize, &Value)> = data.params.iter().enumerate().filter(is_stated).collect();
        let lines_up = |(&(position, &param), ty): (&(usize, &Value), &SourceType<'_>)| {
            (ty.stars > 0)
                == (module.types.is_pointer(module.ty(param)) && !data.attributes.param(position).has("byval"))
        };
        self.describe(data.address, self.result(function), result, records);
        if params.len() == stated.len() && params.iter().zip(stated).all(lines_up) {
            for (&(_, &param), &ty) in params.iter().zip(stated) {
                self.describe(param, self.variables.value(param), ty, records);
            }
        }
    }

    /// States that `pointer` is a `ty`, star by star.
    fn describe(&mut self, site: Value, pointer: Option<Var>, mut ty: SourceType<'_>, records: &Records<'_>) {
        let Some(mut pointer) = pointer else { return };
        while let Some(pointee) = self.pointee(ty, records) {
            self.facts.described.push((site, pointer, pointee));
            ty.stars -= 1;
            if ty.stars > 0 {
                let inner = self.variables.fresh();
                self.facts.declared_content.push((site, pointer, inner));
                pointer = inner;
            }
        }
    }

    /// What a pointer of type `ty` points at, if the module has that.
    fn pointee(&self, ty: SourceType<'_>, records: &Records<'_>) -> Option<Type> {
        match (ty.stars, ty.core) {
            (0, _) | (1, Core::Other) => None,
            (1, Core::Plain(ty)) => Some(ty),
            (1, Core::Record(record)) => records.sized(record),
            _ => records.pointer,
        }
    }
}
