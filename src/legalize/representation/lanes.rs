//! Vectors in pieces: working on them piece by piece, and moving lanes between them.

use super::Rewriter;
use super::plan::with_lanes;
use crate::diagnostic::Result;
use crate::ir::{Op, Predicate, Shuffle, Type, Value};

/// The operands of a lane-wise operation, cut so that each row is one legal operation.
pub struct Rows {
    /// How many lanes each row has.
    pub lanes: u32,
    pub rows: Vec<Vec<Value>>,
}

/// A scalar counts as a vector of one lane throughout.
impl Rewriter<'_, '_, '_> {
    fn piece_lanes(&self, ty: Type) -> u32 {
        self.state.plan.piece_lanes(&self.b.types, ty)
    }

    pub(super) fn piece_count(&self, ty: Type) -> u32 {
        self.b.types.lanes(ty).unwrap_or(1) / self.piece_lanes(ty)
    }

    pub(super) fn pieces(&mut self, ty: Type, carrier: Value) -> Vec<Value> {
        self.unbundle(carrier, self.piece_count(ty))
    }

    /// The carrier of each lane.
    pub(super) fn lanes(&mut self, ty: Type, carrier: Value) -> Vec<Value> {
        self.pieces(ty, carrier).into_iter().flat_map(|piece| self.b.lanes_of(piece)).collect()
    }

    fn lane(&mut self, ty: Type, carrier: Value, position: u32) -> Value {
        let lanes = self.piece_lanes(ty);
        let piece = if self.piece_count(ty) == 1 { carrier } else { self.b.extract(carrier, position / lanes) };
        if lanes == 1 { piece } else { self.b.extract(piece, position % lanes) }
    }

    /// The carrier of `ty` from `parts` of `lanes` lanes each, which are its pieces or its lanes.
    pub(super) fn join(&mut self, ty: Type, parts: &[Value], lanes: u32) -> Value {
        let piece_lanes = self.piece_lanes(ty);
        if lanes == piece_lanes {
            return self.bundle(parts);
        }
        let piece_type = self.state.plan.piece(&mut self.b.types, ty);
        let pieces: Vec<Value> =
            parts.chunks(piece_lanes as usize).map(|lanes| self.compose(piece_type, lanes)).collect();
        self.bundle(&pieces)
    }

    /// Cuts the vectors among `operands`, which have as many lanes as `shape`. Scalars stand in every row.
    pub(super) fn rows(&mut self, shape: Type, operands: &[Value]) -> Result<Rows> {
        let types = operands.iter().map(|&operand| self.b.ty(operand)).filter(|&ty| self.b.types.lanes(ty).is_some());
        let lanes = types.map(|ty| self.piece_lanes(ty)).fold(self.piece_lanes(shape), u32::min);
        let mut rows = vec![Vec::new(); (self.b.types.lanes(shape).unwrap_or(1) / lanes) as usize];
        for &operand in operands {
            let ty = self.b.ty(operand);
            let carrier = self.get(operand)?;
            let column = if self.piece_lanes(ty) == lanes { self.pieces(ty, carrier) } else { self.lanes(ty, carrier) };
            rows.iter_mut().zip(column.into_iter().cycle()).for_each(|(row, part)| row.push(part));
        }
        Ok(Rows { lanes, rows })
    }

    /// A result of type `ty`, from `operate` on each row of `operands` and its number of lanes.
    pub(super) fn lanewise(
        &mut self,
        ty: Type,
        operands: &[Value],
        mut operate: impl FnMut(&mut Self, &[Value], u32) -> Result<Value>,
    ) -> Result<Value> {
        let Rows { lanes, rows } = self.rows(ty, operands)?;
        let results: Result<Vec<Value>> = rows.iter().map(|row| operate(self, row, lanes)).collect();
        Ok(self.join(ty, &results?, lanes))
    }

    /// The type of `lanes` lanes of the vector or scalar `ty`.
    pub(super) fn row_type(&mut self, ty: Type, lanes: u32) -> Type {
        let lane = self.carrier_type(self.b.types.scalar(ty));
        with_lanes(&mut self.b.types, lane, lanes)
    }

    /// A lane's index, in an integer that can hold the position of any.
    fn lane_index(&mut self, lane: Value) -> Result<Value> {
        let carrier = self.get(lane)?;
        let index = self.index(self.b.ty(lane), carrier, false);
        Ok(if self.b.types.bits(self.b.ty(index)) < 32 { self.b.zext_or_trunc(index, Type::I32) } else { index })
    }

    pub(super) fn extract_lane(&mut self, vector: Value, lane: Value) -> Result<Value> {
        let ty = self.b.ty(vector);
        let carrier = self.get(vector)?;
        let index = self.lane_index(lane)?;
        if let Some(position) = self.b.as_bits(index) {
            // Any lane will do for the poison beyond the last.
            return Ok(self.lane(ty, carrier, position.min(self.b.types.member_count(ty) - 1) as u32));
        }
        if self.b.types.lanes(self.b.ty(carrier)).is_some() {
            let lane_type = self.row_type(ty, 1);
            return Ok(self.b.push(lane_type, Op::ExtractLane { vector: carrier, lane: index }));
        }
        let lanes = self.lanes(ty, carrier);
        Ok((1..).zip(&lanes[1..]).fold(lanes[0], |earlier, (position, &lane)| {
            let is_chosen = self.b.compare(Predicate::Eq, index, position);
            self.select(is_chosen, lane, earlier)
        }))
    }

    pub(super) fn insert_lane(&mut self, vector: Value, lane: Value, value: Value) -> Result<Value> {
        let ty = self.b.ty(vector);
        let carrier = self.get(vector)?;
        let value = self.get(value)?;
        let index = self.lane_index(lane)?;
        if let Some(position) = self.b.as_bits(index) {
            let mut pieces = self.pieces(ty, carrier);
            let lanes = u64::from(self.piece_lanes(ty));
            if let Some(piece) = pieces.get_mut((position / lanes) as usize) {
                *piece = if lanes == 1 { value } else { self.b.insert(*piece, (position % lanes) as u32, value) };
            }
            return Ok(self.bundle(&pieces));
        }
        if self.b.types.lanes(self.b.ty(carrier)).is_some() {
            return Ok(self.b.push(self.b.ty(carrier), Op::InsertLane { vector: carrier, lane: index, value }));
        }
        let mut lanes = self.lanes(ty, carrier);
        for (position, lane) in (0..).zip(&mut lanes) {
            let is_chosen = self.b.compare(Predicate::Eq, index, position);
            *lane = self.select(is_chosen, value, *lane);
        }
        Ok(self.join(ty, &lanes, 1))
    }

    /// A piece of the result is one shuffle if its lanes come from two pieces at most.
    pub(super) fn shuffle(&mut self, ty: Type, shuffle: &Shuffle<'_>) -> Result<Value> {
        let from = self.b.ty(shuffle.left);
        let mut sources = Vec::new();
        for operand in [shuffle.left, shuffle.right] {
            let carrier = self.get(operand)?;
            sources.extend(self.pieces(from, carrier));
        }
        let lanes = self.piece_lanes(from);
        let piece_type = self.state.plan.piece(&mut self.b.types, ty);
        let pieces = shuffle.mask.chunks(self.piece_lanes(ty) as usize).map(|mask| {
            // An undefined lane repeats a defined one.
            let filler = mask.iter().copied().find(|&lane| lane != Shuffle::UNDEFINED).unwrap_or(0);
            let mask = mask.iter().map(|&lane| if lane == Shuffle::UNDEFINED { filler } else { lane });
            let picks: Vec<(Value, u32)> = mask.map(|lane| (sources[(lane / lanes) as usize], lane % lanes)).collect();
            let left = picks[0].0;
            let right = picks.iter().map(|pick| pick.0).find(|&source| source != left).unwrap_or(left);
            if picks.iter().copied().eq((0..lanes).map(|lane| (left, lane))) {
                return left;
            }
            if lanes > 1 && picks.len() > 1 && picks.iter().all(|pick| pick.0 == left || pick.0 == right) {
                let mask: Vec<u32> =
                    picks.iter().map(|&(source, lane)| lane + lanes * u32::from(source != left)).collect();
                return self.b.shuffle(left, right, &mask);
            }
            let picked =
                picks.into_iter().map(|(source, lane)| if lanes == 1 { source } else { self.b.extract(source, lane) });
            let picked: Vec<Value> = picked.collect();
            if let [lane] = picked[..] { lane } else { self.compose(piece_type, &picked) }
        });
        let pieces: Vec<Value> = pieces.collect();
        Ok(self.bundle(&pieces))
    }
}
