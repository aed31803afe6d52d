//! The operations of the vertex and the pixel stage: elements of signatures, system values and discards.

use rspirv::spirv::{BuiltIn, Capability, GlslStd450Op as Glsl};
use smallvec::smallvec;

use super::signature::{Element, is_distance};
use super::site::{Members, Site};
use super::{position, textures};
use crate::diagnostic::Result;
use crate::dialect::direct3d::shader::{self, pixel, stage};
use crate::ir::stage::Stage;
use crate::ir::{Cast, Operand, Type, Value, spirv_needing};

/// One column of one row of an element.
struct Cell {
    element: Element,
    /// They lead to the row, or to the distance.
    indices: Vec<Value>,
    /// The column, if the row is a vector.
    lane: Option<u32>,
}

impl Cell {
    /// The first three operands are the element, the row and the column. Without a `vertex`, it is the provoking one.
    fn of(s: &mut Site<'_, '_, '_>, elements: &[Element], vertex: Option<Value>) -> Result<Self> {
        let element = *elements
            .get(s.number(0) as usize)
            .ok_or_else(|| s.invalid("names an element that the signature lacks"))?;
        let (row, column) = (s.args[1], s.number(2));
        if column >= element.columns || s.b.as_bits(row).is_some_and(|row| row >= element.rows.into()) {
            return Err(s.invalid("reaches past its element"));
        }
        let zero = s.b.word(0);
        let mut indices = Vec::from_iter(element.is_per_vertex.then_some(vertex.unwrap_or(zero)));
        if is_distance(element.built_in) {
            let start = if element.rows > 1 { s.b.mul(row, i64::from(element.columns)) } else { zero };
            indices.push(s.b.add(start, i64::from(element.first_distance + column)));
        } else if element.built_in == Some(BuiltIn::SampleMask) {
            indices.push(zero);
        } else if element.rows > 1 {
            indices.push(row);
        }
        let row_type = stage::member_type(s.b, element.variable, indices.len());
        Ok(Self { element, indices, lane: s.b.types.lanes(row_type).map(|_| column) })
    }

    fn path(&self, s: &mut Site<'_, '_, '_>) -> Vec<Value> {
        self.indices.iter().copied().chain(self.lane.map(|lane| s.b.word(lane))).collect()
    }

    fn load(&self, s: &mut Site<'_, '_, '_>) -> Result<Value> {
        if let (Some(BuiltIn::FragCoord), Some(lane)) = (self.element.built_in, self.lane) {
            return position::load(s, &self.element, lane);
        }
        let path = self.path(s);
        let value = stage::load(s.b, self.element.variable, &path);
        let base = match self.element.built_in {
            // Vulkan counts from the draw's first vertex and instance.
            Some(BuiltIn::VertexIndex) => stage::read(s.b, BuiltIn::BaseVertex),
            Some(BuiltIn::InstanceIndex) => stage::read(s.b, BuiltIn::BaseInstance),
            _ => None,
        };
        Ok(base.map_or(value, |base| s.b.sub(value, base)))
    }
}

/// A number of the interface as the call's overload.
fn result(s: &mut Site<'_, '_, '_>, value: Value) -> Result<Members> {
    let is_float = s.b.types.float(s.result).is_some();
    let word = if is_float { Type::F32 } else { Type::I32 };
    let value = if s.b.ty(value) == Type::BOOL { s.b.cast(Cast::ZExt, value, Type::I32) } else { value };
    let value = s.b.bitcast(value, word);
    Ok(smallvec![s.b.cast(if is_float { Cast::FpTrunc } else { Cast::Trunc }, value, s.result)])
}

pub fn load_input(s: &mut Site<'_, '_, '_>) -> Result<Members> {
    let value = Cell::of(s, &s.signatures.inputs, None)?.load(s)?;
    result(s, value)
}

pub fn at_vertex(s: &mut Site<'_, '_, '_>) -> Result<Members> {
    let vertex = s.b.zext_or_trunc(s.args[3], Type::I32);
    let cell = Cell::of(s, &s.signatures.inputs, Some(vertex))?;
    if !cell.element.is_per_vertex || s.b.as_bits(vertex).is_some_and(|vertex| vertex > 2) {
        return Err(s.invalid("takes a system value, or a vertex that a triangle lacks"));
    }
    let value = cell.load(s)?;
    result(s, value)
}

pub fn store_output(s: &mut Site<'_, '_, '_>) -> Result<Members> {
    let cell = Cell::of(s, &s.signatures.outputs, None)?;
    let word = match s.b.types.float(s.overload) {
        Some(_) => s.b.cast(Cast::FpExt, s.args[3], Type::F32),
        None => s.b.cast(if cell.element.is_signed { Cast::SExt } else { Cast::ZExt }, s.args[3], Type::I32),
    };
    let path = cell.path(s);
    let ty = stage::member_type(s.b, cell.element.variable, path.len());
    let value = s.b.bitcast(word, ty);
    stage::store(s.b, cell.element.variable, &path, value);
    Ok(Members::new())
}

/// Interpolates an input anew, at the place that `how` and the last operands name.
pub fn evaluate(s: &mut Site<'_, '_, '_>, how: Glsl) -> Result<Members> {
    let cell = Cell::of(s, &s.signatures.inputs, None)?;
    if cell.element.is_flat || cell.element.is_per_vertex {
        let value = cell.load(s)?;
        return result(s, value);
    }
    if let (Some(BuiltIn::FragCoord), Some(lane)) = (cell.element.built_in, cell.lane) {
        let offset = match how {
            Glsl::InterpolateAtCentroid => position::centroid(s)?,
            Glsl::InterpolateAtSample => position::sample_position(s, s.args[3]),
            _ => snapped_offset(s),
        };
        let value = position::at(s, &cell.element, lane, Some(offset));
        return result(s, value);
    }
    let mut operands = vec![stage::pointer(s.b, cell.element.variable, &cell.indices)];
    match how {
        Glsl::InterpolateAtSample => operands.push(s.args[3].into()),
        Glsl::InterpolateAtOffset => {
            let offset = snapped_offset(s);
            operands.push(Operand::Value(shader::vector_of(s.b, &offset)));
        }
        _ => {}
    }
    let ty = stage::member_type(s.b, cell.element.variable, cell.indices.len());
    let row = spirv_needing(s.b, &[Capability::InterpolationFunction], ty, how, &operands);
    let value = cell.lane.map_or(row, |lane| s.b.extract(row, lane));
    result(s, value)
}

fn snapped_offset(s: &mut Site<'_, '_, '_>) -> [Value; 2] {
    [s.args[3], s.args[4]].map(|nibble| textures::in_sixteenths(s.b, nibble))
}

/// A system value that is a call, and no element.
pub fn system_value(s: &mut Site<'_, '_, '_>, built_in: BuiltIn) -> Result<Members> {
    // Where the signature lists it, that variable is the only one.
    let listed = s.signatures.inputs.iter().find(|element| element.built_in == Some(built_in));
    let value = listed.map(|element| stage::load(s.b, element.variable, &[])).or_else(|| stage::read(s.b, built_in));
    let value = value.ok_or_else(|| s.invalid("belongs to another stage"))?;
    let value = if built_in == BuiltIn::SampleMask { s.b.extract(value, 0) } else { value };
    result(s, value)
}

pub fn discard(s: &mut Site<'_, '_, '_>) -> Members {
    let discard = |b: &mut crate::ir::Builder<'_, '_>| {
        pixel::discard(b);
        Vec::new()
    };
    match s.b.as_bits(s.args[0]) {
        Some(0) => Vec::new(),
        Some(_) => discard(s.b),
        None => s.b.if_else(s.args[0], discard, |_| Vec::new()),
    };
    Members::new()
}

pub fn is_helper(s: &mut Site<'_, '_, '_>) -> Value {
    if s.b.shader.stage == Stage::Pixel { pixel::is_helper(s.b) } else { s.b.zero(Type::BOOL) }
}
