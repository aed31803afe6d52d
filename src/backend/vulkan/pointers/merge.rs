//! Makes one variable of many that meet in a pointer, as [`crate::rules::vulkan::merging`] decides.

use cranelift_entity::EntityRef;

use super::graph::Graph;
use crate::config::profile::Profile;
use crate::datalog::var::Var;
use crate::diagnostic::{Code, Fault, Result};
use crate::infer::solve::unify::Classes;
use crate::ir::{Global, GlobalKind, Map, Module, Offset, Op, Set, Space, Symbol, Type, Value};
use crate::rules::legalize::node::{Node, Origin};
use crate::rules::vulkan::merging::Merging;
use crate::rules::vulkan::merging::{FEW_ORIGINS, FEW_PAIRS};
use crate::rules::vulkan::origin::{Kind, OriginData};
use crate::rules::vulkan::origins::Origins;
use crate::rules::vulkan::views::MOST_DATA;
use crate::rules::vulkan::views::Views;

/// Variables that become one.
pub struct Group {
    kind: Kind,
    space: Space,
    members: Vec<OriginData>,
}

/// The groups to merge, from the facts that the rules of origins and views would run on. A module that has too many
/// pairs of a pointer and an origin, and nothing to merge, is refused.
pub fn choose(
    module: &Module<'_>,
    graph: &Graph<'_>,
    origins: &Origins,
    views: &Views<'_>,
    profile: &Profile<'_>,
) -> Result<Vec<Group>> {
    let accesses = views.access.len().max(origins.dereferences.len());
    let users = graph.nodes.len() + accesses + views.block.len() + origins.stores.len();
    let is_small = graph.origins.len() <= FEW_ORIGINS || graph.origins.len().saturating_mul(users) <= FEW_PAIRS;
    if is_small && profile.tables.is_none() {
        return Ok(Vec::new());
    }
    let mut rules = classes(graph, origins, views);
    rules.kind = origins.kind.clone();
    rules.bound_global = origins.bound_global.clone();
    rules.own_global = origins.own_global.clone();
    rules.has_kernels = origins.has_kernels.clone();
    for (origin, data) in &graph.origins {
        let is_the_modules = data.global().is_none_or(|global| !module[global].externally_initialized);
        if let Some(content) = data.content(module).filter(|&it| is_the_modules && !module.types.has_handle(it)) {
            let space = module.types.space(module.ty(data.value)).unwrap_or(Space::FUNCTION);
            rules.own_variable.push((origin, space, module.types.has_pointer(content)));
        }
    }
    rules.run();
    profile.report(module, &rules);

    let key = |&(_, class, kind, space, holds_pointers): &(Origin, u32, Kind, Space, bool)| {
        (class, kind as u8, space, holds_pointers)
    };
    rules.merged_into.sort_unstable_by_key(|row| (key(row), row.0));
    let mut groups = Vec::new();
    for rows in rules.merged_into.chunk_by(|one, other| key(one) == key(other)) {
        let (_, _, kind, space, _) = rows[0];
        let mut bytes = u64::MAX;
        for data in rows.iter().map(|row| graph.origins[row.0]) {
            let (_, size, align) = extent(module, data);
            bytes = bytes.saturating_add(size + u64::from(align));
            // A program-scope variable must fit one record.
            if bytes == u64::MAX || kind == Kind::Program && bytes > MOST_DATA {
                groups.push(Group { kind, space, members: Vec::new() });
                bytes = size;
            }
            groups.last_mut().into_iter().for_each(|group| group.members.push(data));
        }
    }
    groups.retain(|group| group.members.len() > 1);

    let limit = profile.options.limits.values;
    if groups.is_empty() && rules.pair_count.iter().fold(0, |total, row| row.1.saturating_add(total)) > limit {
        let message = format!("the pairs of a pointer and a variable that it may point into pass the limit of {limit}");
        return Err(Fault::new(Code::Limit, message));
    }
    Ok(groups)
}

/// Steensgaard's analysis: joins the origins that one pointer may reach, whichever way they flow, and then what they
/// hold. Returns the root of each node's class, and then of each origin's.
fn unify(graph: &Graph<'_>, origins: &Origins) -> Vec<Var> {
    let pointer = |node: Node| Var::new(node.index());
    let place = |origin: Origin| Var::new(graph.nodes.len() + origin.index());
    let is_pointer = |node: Node| ![Node::NULL, Node::UNDEFINED].contains(&node);
    let integers = place(Origin::ANY);
    let variables = graph.nodes.len() + graph.origins.len();
    let mut classes = Classes::new(variables + origins.copies_from.len());

    for &(from, to) in origins.edge.iter().filter(|edge| is_pointer(edge.0)) {
        classes.join(pointer(from), pointer(to));
    }
    for &(node, origin) in &origins.root {
        classes.join(pointer(node), place(origin));
    }
    for &(node,) in origins.becomes_integer.iter().filter(|row| is_pointer(row.0)) {
        classes.join(pointer(node), integers);
    }
    for &(object, _, held) in &origins.initially_holds {
        classes.hold(place(object), place(held));
    }
    let moves = origins.stores.iter().chain(&origins.loads).map(|&(_, at, _, value)| (at, value));
    let moves = moves.chain(origins.loads_address.iter().map(|&(at, _, value)| (at, value)));
    for (at, value) in moves.filter(|&(_, value)| is_pointer(value)) {
        classes.hold(pointer(at), pointer(value));
    }
    for at in origins.stores_integers.iter().map(|row| row.0).chain(origins.loads_integers.iter().map(|row| row.1)) {
        classes.hold(pointer(at), integers);
    }
    let carried: Map<Value, Var> =
        origins.copies_from.iter().map(|row| row.0).zip((variables..).map(Var::new)).collect();
    for (site, at, _) in origins.copies_from.iter().chain(&origins.copies_to) {
        carried.get(site).into_iter().for_each(|&content| classes.hold(pointer(*at), content));
    }
    classes.roots()
}

/// How many origins and how many users each class has.
fn classes(graph: &Graph<'_>, origins: &Origins, views: &Views<'_>) -> Merging {
    let roots = unify(graph, origins);
    let mut rules = Merging::default();
    let mut sizes = vec![(0, 0); roots.len()];
    for origin in graph.origins.keys() {
        let class = roots[graph.nodes.len() + origin.index()];
        rules.in_class.push((origin, class.as_u32()));
        sizes[class.index()].0 += 1;
    }
    // The start of an origin has no other, so it makes no further pair.
    let starts: Set<Node> = origins.root.iter().filter(|row| row.1 != Origin::ANY).map(|row| row.0).collect();
    let followed: Set<Node> = origins.edge.iter().map(|edge| edge.1).collect();
    let moved = origins.stores.iter().chain(&origins.loads).map(|row| row.3);
    let moved = moved.chain(origins.loads_address.iter().map(|row| row.2));
    let moved = moved.chain(origins.becomes_integer.iter().map(|row| row.0));
    let accessed = views.access.iter().map(|row| row.2).chain(views.block.iter().map(|row| row.2));
    for node in followed.into_iter().chain(moved).chain(accessed).filter(|node| !starts.contains(node)) {
        sizes[roots[node.index()].index()].1 += 1;
    }
    let sizes = (0..).zip(sizes).filter(|(_, size)| size.0 > 1);
    rules.class_size = sizes.map(|(class, (origins, users))| (class, origins, users)).collect();
    rules
}

/// The type of a variable, the bytes that keep its address apart from the next one's, and its alignment.
fn extent(module: &Module<'_>, data: OriginData) -> (Type, u64, u32) {
    let content = data.content(module).unwrap_or(Type::I8);
    let stated = match module.op(data.value) {
        Op::Alloca { align, .. } => align,
        _ => data.global().map_or(1, |global| module[global].symbol.align),
    };
    (content, module.types.size(content).max(1), stated.max(module.types.align(content)))
}

/// Turns the address of each member into an offset from its group's variable. Adds each global to `parts`, after the
/// address of the variable that it is now a part of.
pub fn merge(module: &mut Module<'_>, groups: &[Group], parts: &mut Vec<(Value, Global)>) -> Result<()> {
    for group in groups {
        let mut fields = Vec::new();
        let mut end = 0_u64;
        let mut greatest_align = 4;
        for &member in &group.members {
            let (content, size, align) = extent(module, member);
            let offset = end.next_multiple_of(align.into());
            fields.push((content, offset));
            end = offset.saturating_add(size);
            greatest_align = greatest_align.max(align);
            if end > i32::MAX as u64 {
                return Err(Fault::new(Code::Limit, "the variables that meet in one pointer have more than 2 GB"));
            }
        }
        let base = add_variable(module, group, &fields, end.next_multiple_of(greatest_align.into()), greatest_align);
        for (member, &(_, bytes)) in group.members.iter().zip(&fields) {
            let offset = Offset { bytes: bytes as i64, terms: &[], source: Type::I8, target: Type::I8 };
            module[member.value].op = Op::Address { base, offset: module.arena.alloc(offset) };
            member.global().into_iter().for_each(|global| module[global].symbol.removed = true);
            parts.extend(member.global().map(|global| (base, global)));
        }
    }
    module.intern_constants_again();
    for function in module.definitions() {
        module.compute_at_entry(function, |module, operand| {
            Some(module.op(operand)).filter(|op| module[operand].is_constant && matches!(op, Op::Address { .. }))
        });
    }
    Ok(())
}

/// Returns the address of the group's variable. Without recursion, that of locals can be the thread's own.
fn add_variable(module: &mut Module<'_>, group: &Group, fields: &[(Type, u64)], size: u64, align: u32) -> Value {
    let initializers = group.members.iter().map(|member| module[member.global()?].initializer);
    let (content, initializer) = match initializers.collect::<Option<Vec<Value>>>() {
        Some(members) => {
            let content = module.types.struct_at_offsets(None, fields, false, size, align);
            (content, module.constant(content, Op::Composite(module.arena.alloc_slice_copy(&members))))
        }
        None => {
            let content = module.types.array(Type::I32, size / 4);
            (content, module.undef(content))
        }
    };
    let global = module.add_global(Symbol { align, ..Symbol::internal("merged".into()) }, group.space, content);
    module[global].initializer = Some(initializer);
    match group.kind {
        Kind::Constant => module[global].kind = GlobalKind::Constant,
        Kind::Local | Kind::Private => module[global].thread_local = "thread_local",
        _ => {}
    }
    module[global].address
}
