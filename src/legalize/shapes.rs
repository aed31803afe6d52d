//! Runs the rules of shapes, and lists the pieces that each split type has.

use cranelift_entity::{EntityRef, SecondaryMap};

use super::advice::Advice;
use super::memory_types::is_resource;
use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result, SUBJECT};
use crate::ir::{Field, Handle, Map, Module, Op, Set, Type, TypeKind, Types, Value};
use crate::rules::legalize::shapes::{Shape, Shaping};

/// How many pieces one value may have.
const MOST_PIECES: u64 = 4096;

/// The shape of every type.
#[derive(Default)]
pub struct Shapes {
    /// Each split type with how many pieces it has.
    split: SecondaryMap<Type, Option<(Shape, u64)>>,
    resources: Set<Type>,
    with_resources: Set<Type>,
    /// The parameters that are implicit derefs, each with what it delivers.
    pub blocks: Map<Value, Type>,
}

/// One piece of a split type.
#[derive(Clone, Debug)]
pub struct Piece {
    pub ty: Type,
    pub offset: u64,
    pub path: String,
    /// The resource that it is, or is a part of.
    pub resource: Option<Type>,
}

impl Shapes {
    pub fn new(module: &Module<'_>, advice: &Advice, profile: &Profile<'_>) -> Self {
        let types = &module.types;
        let is_logical = !profile.target.has_physical_pointers;
        let mut rules = Shaping::default();
        for function in module.definitions().into_iter().filter(|&it| is_logical && module[it].entry_point.is_some()) {
            for (&param, attributes) in module[function].params.iter().zip(module[function].attributes.params) {
                let delivered = attributes.ty("byval").or(attributes.ty("byref"));
                rules.by_value.extend(delivered.map(|ty| (function, param, ty)));
            }
        }
        let is_asked = profile.is_watched();
        let has_work = is_asked || !rules.by_value.is_empty() || !advice.resources.is_empty();
        let may_split = |ty| {
            types.is_aggregate(ty)
                && (types.has_handle(ty) || is_logical && (types.has_pointer(ty) || types.member_count(ty) == 0))
        };
        if !has_work && !types.all().any(may_split) {
            return Self::default();
        }
        // On Vulkan memory keeps its layout, so only values need shapes.
        let stated = match is_logical && !is_asked {
            true => types_of_values(module, rules.by_value.iter().map(|row| row.2)),
            false => types.all().collect(),
        };
        if !has_work && !stated.iter().copied().any(may_split) {
            return Self::default();
        }
        rules.unkept.extend(advice.resources.iter().map(|row| (row.0,)));
        for ty in stated {
            match types[ty] {
                TypeKind::Array { element, length: 1.. } => rules.has_member.push((ty, element)),
                _ => rules.has_member.extend(types.fields_of(ty).iter().map(|&field| (ty, types[field].ty))),
            }
            match types[ty] {
                TypeKind::Array { .. } | TypeKind::Struct(_) => {
                    rules.cannot_be_empty.extend(is_logical.then_some((ty,)))
                }
                TypeKind::Function { .. } => {}
                _ if is_logical && is_resource(types, ty) || is_image_or_sampler(types, ty) => rules.unkept.push((ty,)),
                _ => rules.plain.push((ty,)),
            }
        }
        rules.run();
        profile.report(module, &rules);
        let mut shapes = Self {
            split: SecondaryMap::new(),
            resources: rules.unkept.iter().map(|row| row.0).collect(),
            with_resources: rules.has_resource.iter().map(|row| row.0).collect(),
            blocks: rules.delivers.into_iter().collect(),
        };
        // Parts come before wholes.
        rules.shape.sort_unstable_by_key(|row| row.0);
        for (ty, shape) in rules.shape {
            let count = match types[ty] {
                TypeKind::Array { element, length } => shapes.count(element).saturating_mul(length),
                _ => types.members(ty).fold(0, |sum, (member, _)| shapes.count(member).saturating_add(sum)),
            };
            shapes.split[ty] = Some((shape, count));
        }
        shapes
    }

    pub fn of(&self, ty: Type) -> Shape {
        self.split[ty].map_or(Shape::Simple, |found| found.0)
    }

    pub fn is_split(&self, ty: Type) -> bool {
        self.split[ty].is_some()
    }

    pub fn are_all_simple(&self) -> bool {
        self.split.is_empty()
    }

    /// Whether a `ty` leaves the aggregates that it is in.
    pub fn is_resource(&self, ty: Type) -> bool {
        self.resources.contains(&ty)
    }

    pub fn has_resource(&self, aggregate: Type) -> bool {
        self.with_resources.contains(&aggregate)
    }

    /// Whether any aggregate has a resource in it.
    pub fn hides_resources(&self) -> bool {
        !self.with_resources.is_empty()
    }

    /// How many pieces a `ty` has.
    pub fn count(&self, ty: Type) -> u64 {
        self.split[ty].map_or(1, |found| found.1)
    }

    /// The pieces of a `ty`, which is the type of `value`.
    pub fn pieces(&self, module: &Module<'_>, ty: Type, value: Value) -> Result<Vec<Piece>> {
        if self.count(ty) > MOST_PIECES {
            let message = format!("{SUBJECT} would split into more than {MOST_PIECES} pieces");
            return Err(Fault::new(Code::Limit, message).at(module[value].place));
        }
        let mut pieces = Vec::new();
        let resource = is_resource(&module.types, ty).then_some(ty);
        self.collect(&module.types, Piece { ty, offset: 0, path: String::new(), resource }, &mut pieces);
        Ok(pieces)
    }

    fn collect(&self, types: &Types<'_>, whole: Piece, pieces: &mut Vec<Piece>) {
        match self.of(whole.ty) {
            Shape::Simple => pieces.push(whole),
            _ if self.count(whole.ty) == 0 => {}
            _ => {
                for (position, (ty, offset)) in types.members(whole.ty).enumerate() {
                    let name = types.fields_of(whole.ty).get(position).map(|&field: &Field| types[field].name);
                    let path = match name.filter(|name| !name.is_empty()) {
                        Some(name) => format!("{}.{name}", whole.path),
                        None => format!("{}.{position}", whole.path),
                    };
                    let resource = whole.resource.or(self.is_resource(ty).then_some(ty));
                    self.collect(types, Piece { ty, offset: whole.offset + offset, path, resource }, pieces);
                }
            }
        }
    }

    /// Where the pieces of the member at `position` start among those of `whole`.
    pub fn start(&self, types: &Types<'_>, whole: Type, position: u32) -> usize {
        match types[whole] {
            TypeKind::Array { element, .. } => self.count(element) as usize * position as usize,
            _ => types.members(whole).take(position as usize).map(|(member, _)| self.count(member) as usize).sum(),
        }
    }
}

/// The types that values have, the `others`, and all their parts.
fn types_of_values(module: &Module<'_>, others: impl Iterator<Item = Type>) -> Vec<Type> {
    let types = &module.types;
    let mut is_used = vec![false; types.all().len()];
    let mut note = |ty: Type| is_used[ty.index()] = true;
    others.for_each(&mut note);
    for function in module.definitions() {
        let (result, params) = types.signature(module[function].signature);
        params.iter().copied().chain([result]).for_each(&mut note);
        module.insts(function).for_each(|inst| {
            note(module.ty(inst));
            if let Op::Store { value, .. } | Op::Extract { aggregate: value, .. } = module[inst].op {
                note(module.ty(value));
            }
        });
    }
    // Parts come before wholes.
    for ty in (0..is_used.len()).rev().map(Type::new) {
        if is_used[ty.index()] {
            let distinct = types.members(ty).take(types.fields_of(ty).len().max(1));
            distinct.for_each(|(member, _)| is_used[member.index()] = true);
        }
    }
    types.all().filter(|ty| is_used[ty.index()]).collect()
}

fn is_image_or_sampler(types: &Types<'_>, ty: Type) -> bool {
    matches!(types.handle(ty), Some(Handle::Image(_) | Handle::Sampler))
}
