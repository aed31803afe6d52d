//! Splits aggregate values by their shapes, until no aggregate holds a resource or nothing.
//!
//! A split value is a list of pieces, each a simple type, in order of offset. A piece is named by its
//! path, as in `taps.1`, which stays the same however the rest of the module changes.

use super::shapes::Shapes;
use crate::diagnostic::{Code, Fault, Result, SUBJECT};
use crate::ir::{Builder, Edit, Function, Map, Module, Op, Value};
use crate::rules::legalize::shapes::Shape;

struct Splitter<'s> {
    shapes: &'s Shapes,
    pieces: Map<Value, Vec<Value>>,
}

/// Returns whether it split anything.
pub fn split_values(module: &mut Module<'_>, shapes: &Shapes) -> Result<bool> {
    let mut any = false;
    if shapes.are_all_simple() {
        return Ok(any);
    }
    for function in module.definitions() {
        let involves_split = |inst: Value| match module[inst].op {
            Op::Store { value, .. } | Op::Extract { aggregate: value, .. } => shapes.is_split(module.ty(value)),
            _ => shapes.is_split(module.ty(inst)),
        };
        if module.insts(function).any(involves_split) {
            Splitter { shapes, pieces: Map::default() }.function(module, function)?;
            any = true;
        }
    }
    Ok(any)
}

impl Splitter<'_> {
    fn function(mut self, module: &mut Module<'_>, function: Function) -> Result<()> {
        let mut phis = Vec::new();
        module.edit(function, |b, inst| {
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
        let shapes = self.shapes;
        let ty = b.ty(inst);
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
            _ if !shapes.is_split(ty) => return self.keep(b, inst),
            Op::Insert { aggregate, member, value } => {
                let mut pieces = self.pieces_of(b, aggregate)?;
                let new = self.pieces_of(b, value)?;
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

    /// An instruction that needs its operands whole, such as a call to an import. Only an empty one can stay so.
    fn keep(&self, b: &mut Builder<'_, '_>, inst: Value) -> Result<Edit> {
        let mut split = Vec::new();
        b[inst].op.for_each_operand(|operand| split.extend(self.pieces.get(&operand).map(|it| (operand, it.len()))));
        if let Some(&(whole, _)) = split.iter().find(|it| it.1 > 0) {
            let message = format!("{SUBJECT} holds a resource, so it cannot leave the module as one value");
            let fault = Fault::new(Code::UnsupportedInstruction, message).help("pass its members one by one");
            return Err(fault.at(b[whole].place).label(b.place, "it leaves here"));
        }
        if !split.is_empty() {
            let op = b.op(inst);
            let arena = b.arena;
            let whole = |operand| {
                if self.pieces.contains_key(&operand) { b.module.undef(b.module.ty(operand)) } else { operand }
            };
            b.module[inst].op = op.map_operands(arena, whole);
        }
        Ok(Edit::Keep)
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
