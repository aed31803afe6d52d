//! Numbers the type variables densely, so that what is no pointer costs the solver nothing.

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, SecondaryMap};

use crate::datalog::var::Var;
use crate::ir::{Field, Function, Module, Op, Type, Value};

/// Which value, field and function result has which variable.
pub struct Variables {
    values: SecondaryMap<Value, PackedOption<Var>>,
    fields: SecondaryMap<Field, PackedOption<Var>>,
    results: SecondaryMap<Function, PackedOption<Var>>,
    count: usize,
    /// The line of the hints that types each variable, for explanations.
    pub hint_lines: Vec<(Var, usize)>,
}

fn needs_variable(module: &Module<'_>, ty: Type) -> bool {
    module.types.has_pointer(ty) && module.types.is_pointer(module.types.decay(ty))
}

impl Variables {
    /// Numbers fields and results, behind so many `records`. Values are numbered as facts mention them.
    pub(super) fn new(module: &Module<'_>, records: usize) -> Self {
        let (mut values, fields, results): (SecondaryMap<_, _>, _, _) = Default::default();
        values.resize(module.values.len());
        let mut variables = Self { values, fields, results, count: records, hint_lines: Vec::new() };
        for (field, _) in module.types.fields.iter().filter(|(_, data)| needs_variable(module, data.ty)) {
            variables.fields[field] = variables.fresh().into();
        }
        for function in module.live_functions() {
            if needs_variable(module, module.types.signature(module[function].signature).0) {
                variables.results[function] = variables.fresh().into();
            }
        }
        variables
    }

    pub fn fresh(&mut self) -> Var {
        self.count += 1;
        Var::new(self.count - 1)
    }

    /// The variable of `value`. Null and undefined pointers have none, as they suit any type.
    #[inline(always)]
    pub(super) fn add(&mut self, module: &Module<'_>, value: Value) -> Option<Var> {
        if !module.types.has_pointer(module.ty(value)) {
            return None;
        }
        self.value(value).or_else(|| self.add_new(module, value))
    }

    fn add_new(&mut self, module: &Module<'_>, value: Value) -> Option<Var> {
        let data = &module[value];
        if !needs_variable(module, data.ty) || matches!(data.op, Op::Zero | Op::Undef | Op::Poison) {
            return None;
        }
        self.values[value] = self.fresh().into();
        self.value(value)
    }

    /// Gives `value` the variable of another that is the same pointer.
    pub(super) fn share(&mut self, value: Value, var: Var) {
        self.values[value] = var.into();
    }

    pub fn value(&self, value: Value) -> Option<Var> {
        self.values[value].expand()
    }

    pub fn field(&self, field: Field) -> Option<Var> {
        self.fields[field].expand()
    }

    pub fn result(&self, function: Function) -> Option<Var> {
        self.results[function].expand()
    }

    pub fn fields(&self) -> impl Iterator<Item = (Field, Var)> {
        self.fields.iter().filter_map(|(field, var)| Some((field, var.expand()?)))
    }

    pub fn values(&self) -> impl Iterator<Item = (Value, Var)> {
        self.values.iter().filter_map(|(value, var)| Some((value, var.expand()?)))
    }

    pub fn results(&self) -> impl Iterator<Item = (Function, Var)> {
        self.results.iter().filter_map(|(function, var)| Some((function, var.expand()?)))
    }

    pub fn count(&self) -> usize {
        self.count
    }
}
