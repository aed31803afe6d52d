//! Makes the structs that LLVM has lost, ahead of the solver.
//!
//! Debug information has whole layouts, so [`described`] only copies those. For the rest, `accesses` gathers what each
//! pointer touches, [`join`] puts pointers into classes, `structs` says which classes are structs, and [`types`] adds
//! those to the module. The solver then finds them as if the input had named them.

mod build;
pub mod described;
mod join;
mod seed;
mod types;

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;

use self::join::Class;
use super::facts::{Facts, Records, Variables};
use crate::config::profile::Profile;
use crate::datalog::layouts::{Certainty, FURTHEST, Layout, Standing};
use crate::datalog::program::filled;
use crate::datalog::var::Var;
use crate::ir::{Map, Module, Place, Set, Type, Value};
use crate::rules::types::accesses::Accesses;
use crate::rules::types::structs::Structs;
use crate::rules::types::weight::Weight;

/// What has been found, before it has types. Pointers go by their values, as variables are numbered anew.
pub struct Found {
    /// By the root of each class that is a struct.
    layouts: Map<Var, Layout>,
    /// By record, the root of its class.
    roots: Vec<Var>,
    votes: Vec<(Value, Value, Var, Weight, &'static str)>,
    misleading: Set<Value>,
}

/// What the solver is told of the structs.
#[derive(Default)]
pub struct Recovered {
    /// As the rows of `recovered`, with a pointer's value for its variable.
    pub votes: Vec<(Value, Value, Type, Weight, &'static str)>,
    /// The instructions that name another type than their base has.
    pub misleading: Set<Value>,
    /// The structs that are known by nothing but accesses.
    pub nameless: Vec<Type>,
}

pub fn find<'a>(
    module: &Module<'_>,
    mut facts: Facts<'a>,
    variables: &Variables,
    records: &Records<'_>,
    profile: &Profile<'_>,
) -> Found {
    let mut accesses = Accesses::default();
    crate::__swap!(accesses, facts:
        types object pointer_object load store operand underaligned transfer address passes argument result received member
        mangled standard hinted described untyped suppressed record_type tagged_record tagged_instance tagged_element
        mangled_class sets_vtable dereferenceable_bytes moves_bits
    );
    let table = accesses.types[0].0;
    for &(pointer, name, site, rule) in &facts.points_at_struct {
        accesses.instance.extend(records.find(name).map(|record| (pointer, record, Standing::Stated, site, rule)));
    }
    for &(name, offset, ty, _) in facts.struct_field.iter().filter(|row| row.1 < FURTHEST && table.is_scalar(row.2)) {
        let row = |record| (record, offset as i64, ty, Certainty::Declared, Place::NOWHERE.0);
        accesses.touches_field.extend(records.find(name).map(row));
    }
    drop(facts);
    accesses.run();
    profile.report(module, &accesses);

    let mut joiner = seed::seed(&mut accesses, records, variables.count());
    joiner.run();
    let (mut roots, mut classes) = joiner.finish();
    let Accesses {
        types, address, touches_field, instance, tagged_record, has_elements, is_shifted, allocates, ..
    } = { accesses };
    let mut class = roots.rows();
    class.retain(|row| classes[row.1].is_some());
    let mut structs =
        filled!(Structs { types, address, class, touches_field, instance, tagged_record, has_elements, is_shifted });
    for (root, class) in classes.iter_mut() {
        let Some(class) = class else { continue };
        state_class(&mut structs, root, class);
    }
    for (root, class) in classes.iter() {
        let contents = class.iter().filter(|class| class.record.is_none()).flat_map(|class| &class.contents);
        let contents = contents.map(|(&offset, &content)| (root, offset, roots.root(content)));
        structs
            .class_holds
            .extend(contents.filter(|row| classes[row.2].as_ref().is_some_and(|class| !class.is_empty())));
    }
    structs.run();
    profile.report(module, &structs);

    let mut layouts = Map::default();
    layouts.extend(structs.is_struct.iter().filter_map(|&(root,)| Some((root, classes[root].take()?.layout))));
    bound_by_allocations(&mut layouts, allocates.iter().map(|&(pointer, bytes)| (roots.root(pointer), bytes)));
    let mut values = SecondaryMap::<Var, PackedOption<Value>>::new();
    variables.values().for_each(|(value, var)| values[var] = value.into());
    let vote = |&(pointer, root, weight, site, rule): &(Var, _, _, _, _)| {
        Some((site, values[pointer].expand()?, root, weight, rule))
    };
    Found {
        layouts,
        roots: records.all().map(|record| roots.root(record)).collect(),
        votes: structs.votes_for_class.iter().filter_map(vote).collect(),
        misleading: structs.misleads.iter().map(|row| row.0).collect(),
    }
}

fn state_class(structs: &mut Structs<'_>, root: Var, class: &mut Class) {
    if class.record.is_some() {
        return structs.is_record.push((root,));
    }
    if class.stride > 0 {
        structs.class_stride.push((root, class.stride));
        class.layout.folded(class.stride).into_iter().for_each(|element| class.layout = element);
    }
    if class.layout.weight() > 0 {
        structs.class_field.extend(class.layout.fields().iter().map(|cell| (root, cell.offset, cell.ty)));
    }
}

/// A struct of unknown size ends with the least of its allocations that holds it.
fn bound_by_allocations(layouts: &mut Map<Var, Layout>, allocations: impl Iterator<Item = (Var, u64)>) {
    let mut allocations = Vec::from_iter(allocations.filter(|row| row.1 < FURTHEST));
    allocations.sort_unstable();
    for (root, bytes) in allocations {
        if let Some(layout) =
            layouts.get_mut(&root).filter(|layout| layout.cells().iter().all(|cell| cell.end() <= bytes))
        {
            layout.size.get_or_insert(bytes);
        }
    }
}
