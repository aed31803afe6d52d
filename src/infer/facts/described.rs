//! Matches the source's types, as debug information has them, with the module's pointers.

use super::Extractor;
use crate::datalog::var::Var;
use crate::ir::{Core, Description, Function, Linkage, Map, Op, Place, Set, SourceType, Type, Value};

impl Extractor<'_, '_> {
    pub(super) fn descriptions(&mut self) {
        let module = self.module;
        let contents: Map<Value, Var> = self.facts.pointer_object.iter().map(|row| (row.0, row.2)).collect();
        // The first variable that has a parameter's value is the parameter itself.
        let mut named = Set::default();
        for &description in &module.source.descriptions {
            match description {
                Description::Signature(..) => {}
                Description::Variable(address, ty @ SourceType { stars: 0, .. }) => {
                    let address = module.resolve(address);
                    let is_own = !matches!(module.op(address), Op::Param(_)) || named.insert(address);
                    let pointer =
                        self.variables.value(address).filter(|_| is_own && matches!(module.op(address), Op::Param(_)));
                    self.describe(address, pointer, SourceType { stars: 1, ..ty });
                }
                Description::Variable(address, ty) => {
                    let address = module.resolve(address);
                    self.describe(address, contents.get(&address).copied(), ty);
                }
                Description::Value(value, ty) => {
                    let value = module.resolve(value);
                    if matches!(module.op(value), Op::Param(_)) && named.insert(value) {
                        self.describe(value, self.variables.value(value), ty);
                    } else {
                        let row = self.variables.value(value).zip(self.described_pointee(ty));
                        self.facts.described_value.extend(row.map(|(var, pointee)| (value, var, pointee)));
                    }
                }
            }
        }
        for &description in &module.source.descriptions {
            if let Description::Signature(function, parts) = description {
                self.describe_signature(function, parts, &named);
            }
        }
        for &(field, ty) in &self.records.described.fields {
            self.describe(Place::NOWHERE.0, self.variables.field(field), ty);
        }
    }

    /// An ABI or an optimiser may have changed the parameters. Those that no longer line up tell nothing.
    fn describe_signature(&mut self, function: Function, parts: &[SourceType], named: &Set<Value>) {
        let module = self.module;
        let data = &self.module[function];
        let Some((&result, stated)) = parts.split_first() else { return };
        let is_stated = |&(position, _): &(usize, &Value)| !data.attributes.param(position).has("sret");
        let params: Vec<(usize, &Value)> = data.params.iter().enumerate().filter(is_stated).collect();
        let lines_up = |(&(position, &param), ty): (&(usize, &Value), &SourceType)| {
            (ty.stars > 0)
                == (module.types.is_pointer(module.ty(param)) && !data.attributes.param(position).has("byval"))
        };
        self.describe(data.address, self.result(function), result);
        if params.len() == stated.len() && params.iter().zip(stated).all(lines_up) {
            // An internal function may be given what a parameter points at in its place, and no variable has that.
            let may_be_promoted =
                data.symbol.linkage == Linkage::Internal && data.params.iter().any(|param| named.contains(param));
            for (&(position, &param), &ty) in params.iter().zip(stated) {
                if !named.contains(&param) && (!may_be_promoted || data.attributes.param(position).has("readnone")) {
                    self.describe(param, self.variables.value(param), ty);
                }
            }
        }
    }

    /// States that `pointer` is a `ty`, star by star.
    fn describe(&mut self, site: Value, pointer: Option<Var>, mut ty: SourceType) {
        let Some(mut pointer) = pointer else { return };
        while let Some(pointee) = self.described_pointee(ty) {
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
    fn described_pointee(&self, ty: SourceType) -> Option<Type> {
        match (ty.stars, ty.core) {
            (0, _) | (1, Core::Other) => None,
            (1, Core::Plain(ty)) => Some(ty),
            (1, Core::Struct(position)) => *self.records.described.types.get(position)?,
            _ => self.records.kept.pointer,
        }
    }
}
