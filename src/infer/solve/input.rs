//! All that the facts about a module are stated from, beside the module itself.

use super::Goal;
use crate::config::options::Options;
use crate::config::profile::Profile;
use crate::datalog::type_table::TypeTable;
use crate::diagnostic::Result;
use crate::infer::facts::{self, Declaration, Detail, Facts, Records, Variables};
use crate::infer::structs::{self, Found, Recovered};
use crate::infer::{supplied, user_rules};
use crate::ir::{Map, Module, Type};

pub struct Input<'a> {
    pub goal: Goal,
    pub detail: Detail,
    declared: Vec<Declaration>,
    supplied_types: Map<String, Type>,
    records: Records<'a>,
    recovered: Recovered,
}

/// A module's facts, with what users' rules add.
pub struct Gathered<'f> {
    pub facts: Facts<'f>,
    pub variables: Variables,
    /// A supplied row may name a struct that is not made yet, so only the solver minds one that does not fit.
    pub supplied: Result<()>,
}

impl<'a> Input<'a> {
    pub fn new(module: &mut Module<'a>, goal: Goal, profile: &Profile<'_>) -> Result<Self> {
        let options = profile.options;
        let mut declared = facts::declarations(module, &options.hints, options.limits.nesting)?;
        let (detail, records) = match goal {
            Goal::Device if options.has_own_rules() => (Detail::Complete, Records::none(module)),
            Goal::Device => (Detail::Distinct, Records::none(module)),
            Goal::AsWritten | Goal::Listed => {
                let described = structs::described::make(module);
                declared.extend(facts::standard_declarations(module, options.limits.nesting));
                (Detail::Tagged, facts::source_records(module, described))
            }
        };
        let supplied_types = supplied::types(module, options);
        Ok(Self { goal, detail, declared, supplied_types, records, recovered: Recovered::default() })
    }

    /// For each type, whether the output has it as a pointee.
    pub fn spellable(&self, module: &Module<'_>) -> Vec<bool> {
        match self.goal {
            Goal::Device => facts::spellable_in_opencl(&module.types),
            Goal::AsWritten | Goal::Listed => facts::spellable_in_llvm(&module.types),
        }
    }

    /// `add` may state more before users' rules run.
    pub fn gather<'f>(
        &'f self,
        module: &'f Module<'f>,
        spellable: &'f [bool],
        options: &Options,
        add: impl FnOnce(&mut Facts<'f>, &Variables),
    ) -> Gathered<'f> {
        let mut facts = Facts::default();
        facts.types.push((TypeTable::new(&module.types, spellable),));
        let variables = facts::extract(module, &self.declared, &self.records, self.detail, &mut facts);
        let vote = |&(site, pointer, ty, weight, rule)| Some((site, variables.value(pointer)?, ty, weight, rule));
        facts.recovered.extend(self.recovered.votes.iter().filter_map(vote));
        if !self.recovered.misleading.is_empty() {
            for (.., offset) in facts.address.iter_mut().filter(|row| self.recovered.misleading.contains(&row.0)) {
                (offset.source, offset.target) = (Type::I8, Type::I8);
            }
        }
        if !options.rules.is_empty() {
            facts::details::list(module, &variables, &mut facts);
        }
        add(&mut facts, &variables);
        let supplied = supplied::add(module, options, &self.supplied_types, &variables, &mut facts);
        user_rules::apply(options, &mut facts);
        Gathered { facts, variables, supplied }
    }

    /// Gives each struct that users' rules name a record, and tells whether there is one.
    pub fn take_users_structs(&mut self, module: &Module<'a>, options: &Options) -> bool {
        if options.rules.is_empty() {
            return false;
        }
        let spellable = self.spellable(module);
        let facts = self.gather(module, &spellable, options, |_, _| {}).facts;
        let names = facts.points_at_struct.iter().map(|row| row.1).chain(facts.struct_field.iter().map(|row| row.0));
        let names: Vec<String> = names.map(String::from).collect();
        drop(facts);
        if !names.is_empty() {
            self.know_own_structs(module);
        }
        names.iter().for_each(|name| _ = self.records.named(name));
        !names.is_empty()
    }

    /// A translation that makes no struct has no use for records.
    pub fn know_own_structs(&mut self, module: &Module<'a>) {
        if self.goal == Goal::Device && self.records.all().len() == 0 {
            self.records = Records::of_types(module);
        }
    }

    pub fn find_structs(&self, module: &Module<'a>, profile: &Profile<'_>) -> Found {
        let spellable = self.spellable(module);
        let Gathered { mut facts, variables, .. } = self.gather(module, &spellable, profile.options, |_, _| {});
        if self.detail == Detail::Complete {
            facts::drop_repeats(module, &mut facts);
        }
        profile
            .tables
            .inspect(|it| it.change_names(|names| supplied::name_variables(names, module, &variables, &facts)));
        structs::find(module, facts, &variables, &self.records, profile)
    }

    pub fn make_structs(&mut self, module: &mut Module<'a>, found: Found) {
        self.recovered = found.make_types(&mut module.types, &mut self.records);
    }

    pub fn nameless_structs(&self) -> &[Type] {
        &self.recovered.nameless
    }

    pub fn forget_structs(&mut self) {
        self.recovered = Recovered::default();
    }
}
