//! Splits aggregate values by their shapes, until no aggregate holds a resource or nothing.
//!
//! A split value is a list of pieces, each a simple type, in order of offset. A piece is named by its
//! path, as in `taps.1`, which stays the same however the rest of the module changes.

use cranelift_entity::SecondaryMap;

use crate::Limits;
use crate::diagnostic::{Code, Fault, Result, SUBJECT};
use crate::ir::{Builder, Edit, Field, Function, Map, Module, Op, Type, TypeKind, Types, Value};
use crate::profile::Profile;
use crate::rules::shapes::{self, Shape};
use crate::solve::tables::record;

/// How many pieces one value may have.
const MOST_PIECES: u64 = 4096;

/// The shape of every type.
#[derive(Default)]
pub struct Shapes {
    shapes: SecondaryMap<Type, Option<Shape>>,
    /// How many pieces each split type has.
    counts: SecondaryMap<Type, u64>,
    /// The parameters that are implicit derefs, each with what it delivers.
    pub blocks: Map<Value, Type>,
}

/// One piece of a split type.
#[derive(Clone, Debug)]
pub struct Piece {
    pub ty: Type,
    pub offset: u64,
    pub path: String,
}

impl Shapes {
    pub fn new(module: &Module<'_>, is_resource: impl Fn(&Types<'_>, Type) -> bool, profile: &Profile<'_>) -> Self {
        let (types, mut rules) = (&module.types, shapes::Shapes::default());
        for ty in types.all() {
            match types[ty] {
                TypeKind::Array { element, length: 1.. } => rules.has_member.push((ty, element)),
                _ => rules.has_member.extend(types.fields_of(ty).iter().map(|&field| (ty, types[field].ty))),
            }
            match types.is_aggregate(ty) {
                true => rules.aggregate.push((ty,)),
                false if is_resource(types, ty) => rules.resource.push((ty,)),
                false => rules.plain.push((ty,)),
            }
        }
        for function in module.definitions().into_iter().filter(|&it| module[it].entry_point.is_some()) {
            for (&param, attributes) in module[function].params.iter().zip(module[function].attributes.params) {
                rules
                    .by_value
                    .extend(attributes.ty("byval").or(attributes.ty("byref")).map(|ty| (function, param, ty)));
            }
        }
        rules.run();
        record!(profile.tables, module, "shapes", rules:
            aggregate has_member resource plain by_value has_data has_resource is_mixed shape block
        );
        let shapes = rules.shape.iter().map(|&(ty, shape)| (ty, Some(shape))).collect();
        let mut found = Self { shapes, counts: SecondaryMap::new(), blocks: rules.block.into_iter().collect() };
        for ty in types.all().filter(|&ty| types.is_aggregate(ty)) {
            found.counts[ty] = match types[ty] {
                TypeKind::Array { element, length } => found.count(element).saturating_mul(length),
                _ => types.members(ty).fold(0, |sum, (member, _)| found.count(member).saturating_add(sum)),
            };
        }
        profile.inquiry.inspect(|inquiry| inquiry.split(module, &found));
        found
    }

    pub fn of(&self, ty: Type) -> Shape {
        self.shapes[ty].unwrap_or(Shape::Simple)
    }

    pub fn is_split(&self, ty: Type) -> bool {
        self.of(ty) != Shape::Simple
    }

    fn count(&self, ty: Type) -> u64 {
        if self.is_split(ty) { self.counts[ty] } else { 1 }
    }

    /// The pieces of a `ty`, which is the type of `value`.
    pub fn pieces(&self, module: &Module<'_>, ty: Type, value: Value) -> Result<Vec<Piece>> {
        if self.count(ty) > MOST_PIECES {
            let message = format!("{SUBJECT} would split into more than {MOST_PIECES} pieces");
            return Err(Fault::new(Code::Limit, message).at(module[value].place));
        }
        let mut pieces = Vec::new();
        self.collect(&module.types, Piece { ty, offset: 0, path: String::new() }, &mut pieces);
        Ok(pieces)
    }

    fn collect(&self, types: &Types<'_>, whole: Piece, pieces: &mut Vec<Piece>) {
        match self.of(whole.ty) {
            Shape::None => {}
            Shape::Simple => pieces.push(whole),
            Shape::Tuple | Shape::Pair => {
                for (position, (ty, offset)) in types.members(whole.ty).enumerate() {
                    let name = types.fields_of(whole.ty).get(position).map(|&field: &Field| types[field].name);
                    let step =
                        name.filter(|name| !name.is_empty()).map_or(position.to_string(), |name| name.to_string());
                    self.collect(
                        types,
                        Piece { ty, offset: whole.offset + offset, path: format!("{}.{step}", whole.path) },
                        pieces,
                    );
                }
            }
        }
    }

    /// Where the pieces of the member at `position` start among those of `whole`.
    fn start(&self, types: &Types<'_>, whole: Type, position: u32) -> usize {
        match types[whole] {
            TypeKind::Array { element, .. } => self.count(element) as usize * position as usize,
            _ => types.members(whole).take(position as usize).map(|(member, _)| self.count(member) as usize).sum(),
        }
    }
}

struct Splitter<'s> {
    shapes: &'s Shapes,
    pieces: Map<Value, Vec<Value>>,
}

/// Returns whether it split anything.
pub fn split_values(module: &mut Module<'_>, shapes: &Shapes, limits: &Limits) -> Result<bool> {
    let mut any = false;
    if shapes.shapes.values().all(Option::is_none) {
        return Ok(any);
    }
    for function in module.definitions() {
        let involves_split = |inst: Value| match module[inst].op {
            Op::Store { value, .. } | Op::Extract { aggregate: value, .. } => shapes.is_split(module.ty(value)),
            _ => shapes.is_split(module.ty(inst)),
        };
        if module.insts(function).any(involves_split) {
            Splitter { shapes, pieces: Map::default() }.function(module, function, limits)?;
            any = true;
        }
    }
    Ok(any)
}

impl Splitter<'_> {
    fn function(mut self, module: &mut Module<'_>, function: Function, limits: &Limits) -> Result<()> {
        let mut phis = Vec::new();
        module.edit(function, |b, inst| {
            super::check_growth(b, limits, "splitting aggregates")?;
            if let (Op::Phi(arms), true) = (b.op(inst), self.shapes.is_split(b.ty(inst))) {
                phis.push((inst, arms));
            }
            self.instruction(b, inst)
        })?;
        for (phi, arms) in phis {
            let incoming = arms.iter().map(|arm| self.pieces_of(module, arm.1)).collect::<Result<Vec<_>>>()?;
            for (position, &piece) in self.pieces[&phi].iter().enumerate() {
                let arms = arms.iter().zip(&incoming).map(|(arm, values)| (arm.0, values[position]));
                module[piece].op = Op::Phi(module.arena.alloc_slice_fill_iter(arms));
            }
        }
        module.update_uses(function);
        Ok(())
    }

    /// A simple value is its own piece.
    fn pieces_of(&self, module: &mut Module<'_>, value: Value) -> Result<Vec<Value>> {
        let ty = module.ty(value);
        match self.shapes.of(ty) {
            Shape::Simple => Ok(vec![value]),
            Shape::None => Ok(Vec::new()),
            _ if let Some(pieces) = self.pieces.get(&value) => Ok(pieces.clone()),
            _ => {
                self.shapes.pieces(module, ty, value)?;
                let mut pieces = Vec::new();
                for position in 0..module.types.member_count(ty) as u32 {
                    let member = module.known_member(value, position).ok_or_else(|| cannot_split(module, value))?;
                    pieces.extend(self.pieces_of(module, member)?);
                }
                Ok(pieces)
            }
        }
    }

    fn instruction(&mut self, b: &mut Builder<'_, '_>, inst: Value) -> Result<Edit> {
        let (shapes, ty) = (self.shapes, b.ty(inst));
        let pieces = match b.op(inst) {
            Op::Store { pointer, value, access } if shapes.is_split(b.ty(value)) => {
                for (piece, value) in shapes.pieces(b, b.ty(value), value)?.into_iter().zip(self.pieces_of(b, value)?) {
                    let address = b.offset_by(pointer, piece.offset as i64);
                    b.store(address, value, access.at(piece.offset));
                }
                return Ok(Edit::Remove);
            }
            Op::Extract { aggregate, member } if shapes.is_split(b.ty(aggregate)) => {
                let pieces = self.pieces_of(b, aggregate)?;
                let start = shapes.start(&b.types, b.ty(aggregate), b.types.member_position(member));
                if !shapes.is_split(ty) {
                    return Ok(Edit::Replace(pieces[start]));
                }
                pieces[start..][..shapes.count(ty) as usize].to_vec()
            }
            _ if !shapes.is_split(ty) => return Ok(Edit::Keep),
            Op::Insert { aggregate, member, value } => {
                let (mut pieces, new) = (self.pieces_of(b, aggregate)?, self.pieces_of(b, value)?);
                let start = shapes.start(&b.types, ty, b.types.member_position(member));
                pieces[start..][..new.len()].copy_from_slice(&new);
                pieces
            }
            Op::Composite(_) => self.pieces_of(b, inst)?,
            op => self.each_piece(b, inst, op)?,
        };
        self.pieces.insert(inst, pieces);
        Ok(Edit::Remove)
    }

    /// One load, phi or select for each piece.
    fn each_piece(&mut self, b: &mut Builder<'_, '_>, inst: Value, op: Op<'_>) -> Result<Vec<Value>> {
        let arms = match op {
            Op::Select { then, otherwise, .. } => [self.pieces_of(b, then)?, self.pieces_of(b, otherwise)?],
            _ => Default::default(),
        };
        let mut values = Vec::new();
        for (position, piece) in self.shapes.pieces(b, b.ty(inst), inst)?.into_iter().enumerate() {
            let value = match op {
                Op::Phi(_) => b.phi(piece.ty, &[]),
                Op::Select { condition, .. } => b.select(condition, arms[0][position], arms[1][position]),
                Op::Load { pointer, access } => {
                    let address = b.offset_by(pointer, piece.offset as i64);
                    b.load(piece.ty, address, access.at(piece.offset))
                }
                _ => return Err(cannot_split(b, inst)),
            };
            if let Some(name) = b.names.get(&inst).filter(|_| !b[value].is_constant) {
                let name = b.new_name(format_args!("{name}{}", piece.path));
                b.names.entry(value).or_insert(name);
            }
            values.push(value);
        }
        Ok(values)
    }
}

fn cannot_split(module: &Module<'_>, value: Value) -> Fault {
    Fault::new(
        Code::UnsupportedInstruction,
        format!("{SUBJECT} is an aggregate that must be split, made in a way that cannot be"),
    )
    .at(module[value].place)
}
