//! SPIR-V's own instructions on vectors that are cut into pieces, and on integers in limbs.

use rspirv::spirv::{self, GlslStd450Op as Glsl, OpenclStd100Op as Cl};

use super::Rewriter;
use super::lanes::Rows;
use crate::diagnostic::Result;
use crate::ir::{Binary, Op, Opcode, Operand, Spirv, Type, Value};
use crate::rules::legalize::representation::Form;

impl<'a> Rewriter<'_, '_, 'a> {
    pub(super) fn spirv(&mut self, inst: Value, spirv: &Spirv<'a>) -> Result<Value> {
        let ty = self.b.ty(inst);
        let flags = self.b[inst].flags;
        let mut values = Vec::new();
        Op::Spirv(spirv).for_each_operand(|value| values.push(value));
        if let Some(result) = self.across_threads(ty, spirv, &values) {
            return result;
        }
        let fields = self.b.types.fields_of(ty).iter().map(|&field| self.b.types[field].ty);
        let results: Vec<Type> = if self.b.types.is_aggregate(ty) { fields.collect() } else { vec![ty] };
        let pointees = spirv.operands.iter().filter_map(|operand| match *operand {
            Operand::Pointer { pointee, .. } => Some(pointee),
            _ => None,
        });
        let types: Vec<Type> = values.iter().map(|&value| self.b.ty(value)).chain(results.iter().copied()).collect();
        let mut lacking = types.iter().copied().filter(|&ty| self.form(ty).is_some());
        let pointee = pointees.clone().find(|&pointee| self.state.plan.storage(pointee).is_some());
        let shape = pointee.or(lacking.next()).unwrap_or(ty);

        let reduction = match spirv.opcode {
            Opcode::Core(spirv::Op::Any) => Some(Binary::Or),
            Opcode::Core(spirv::Op::All) => Some(Binary::And),
            Opcode::Core(spirv::Op::Dot) => Some(Binary::FAdd),
            _ => None,
        };
        let lanes = self.b.types.lanes(shape);
        let is_divisible = lanes.is_some()
            && !crosses_lanes(spirv.opcode)
            && pointees.count() == 0
            && types.iter().all(|&ty| self.form(self.b.types.scalar(ty)).is_none())
            && types.iter().all(|&ty| self.b.types.lanes(ty).is_none_or(|count| Some(count) == lanes))
            && (reduction.is_some() || results.iter().all(|&ty| self.b.types.lanes(ty) == lanes));
        if !is_divisible {
            return Err(self.refuse(shape, &format!("`{}`", spirv.opcode.name())));
        }

        let Rows { lanes, rows } = self.rows(shape, &values)?;
        let mut parts = Vec::new();
        for row in rows {
            let mut row = row.into_iter();
            let op = Op::Spirv(self.b.arena.alloc(*spirv)).map_operands(self.b.arena, |old| row.next().unwrap_or(old));
            let types: Vec<Type> = results.iter().map(|&result| self.row_type(result, lanes)).collect();
            let row_type = match types[..] {
                _ if reduction.is_some() => ty,
                [only] => only,
                _ => self.b.types.literal_struct(&types, false),
            };
            parts.push(match (reduction, op) {
                (Some(_), Op::Spirv(&Spirv { operands: &[Operand::Value(lane)], .. })) if lanes == 1 => lane,
                (Some(_), Op::Spirv(&Spirv { operands: &[Operand::Value(left), Operand::Value(right)], .. }))
                    if lanes == 1 =>
                {
                    self.b.binary(Binary::FMul, left, right)
                }
                _ => self.b.push_flagged(row_type, op, flags),
            });
        }
        if let Some(op) = reduction {
            return Ok(parts[1..].iter().fold(parts[0], |so_far, &part| self.b.binary(op, so_far, part)));
        }
        if !self.b.types.is_aggregate(ty) {
            return Ok(self.join(ty, &parts, lanes));
        }
        let members = (0..).zip(results).map(|(position, result)| {
            let column: Vec<Value> = parts.iter().map(|&part| self.b.extract(part, position)).collect();
            self.join(result, &column, lanes)
        });
        let members: Vec<Value> = members.collect();
        Ok(self.assemble(ty, &members))
    }

    /// A sub-group operation on an integer in limbs, unless it would carry from one limb to the next.
    fn across_threads(&mut self, ty: Type, spirv: &Spirv<'a>, values: &[Value]) -> Option<Result<Value>> {
        let element = self.b.types.scalar(ty);
        let name = spirv.opcode.name();
        let (Form::Limbs { width, count }, bits) = (self.form(element)?, self.b.types.int_bits(ty)?) else {
            return None;
        };
        let operation = name.strip_prefix("OpGroupNonUniform")?;
        let lacking: Vec<Value> =
            values.iter().copied().filter(|&value| self.form(self.b.ty(value)).is_some()).collect();
        let is_bitwise =
            ["Broadcast", "Shuffle", "Quad", "Bitwise", "Rotate"].iter().any(|kind| operation.starts_with(kind));
        if !is_bitwise && count > 1 || !matches!(lacking[..], [data] if self.b.ty(data) == ty) {
            return None;
        }
        // At the top of the limb, a number has the limb's sign, and an identity of a scan stays one.
        let raise = if matches!(operation, "SMin" | "SMax") { i64::from(width - bits) } else { 0 };
        let op = Op::Spirv(self.b.arena.alloc(*spirv));
        Some(self.lanewise(ty, &lacking, |this, row, _| {
            let mut integer = this.integer(element, row[0]);
            for limb in &mut integer.limbs {
                let raised = this.b.shl(*limb, raise);
                let op = op.map_operands(this.b.arena, |operand| if operand == lacking[0] { raised } else { operand });
                let result = this.b.push(this.b.ty(raised), op);
                *limb = this.b.lshr(result, raise);
            }
            let integer = integer.masked(this.b);
            Ok(this.pack(element, &integer))
        }))
    }
}

/// Whether a lane of the result depends on other lanes, or on how many there are.
fn crosses_lanes(opcode: Opcode) -> bool {
    match opcode {
        Opcode::OpenCl(op) => {
            matches!(op, Cl::cross | Cl::normalize | Cl::fast_normalize | Cl::shuffle | Cl::shuffle2 | Cl::select)
        }
        Opcode::Glsl(op) => {
            matches!(op, Glsl::Cross | Glsl::Normalize | Glsl::FaceForward | Glsl::Reflect | Glsl::Refract)
        }
        Opcode::Core(op) => {
            opcode.name().contains("Image")
                || matches!(op, spirv::Op::VectorShuffle | spirv::Op::VectorInsertDynamic | spirv::Op::CompositeInsert)
        }
        Opcode::Reflection(_) => true,
    }
}
