//! A pixel's `SV_Position`, and the places of its samples.
//!
//! `FragCoord` cannot be interpolated anew: it is at the sample in a shader that runs for each, and otherwise at the
//! pixel's centre. But all four lanes are linear on the screen, so their slopes lead to any other place.

use rspirv::spirv::{BuiltIn, GlslStd450Op as Glsl, Op as Core};

use super::signature::{Element, Signatures};
use super::site::{Site, Slopes};
use super::textures;
use crate::diagnostic::{Code, Result};
use crate::dialect::direct3d::shader::{pixel, stage};
use crate::ir::{Binary, Edit, Module, Op, Predicate, Type, Value};

/// Takes the slopes on entry, where the quad is whole, if the position may be wanted elsewhere than Vulkan has it.
pub fn take_slopes(module: &mut Module<'_>, signatures: &Signatures, evaluates: bool) -> Result<Slopes> {
    let mut slopes = Slopes::default();
    let position = signatures.inputs.iter().find(|element| element.built_in == Some(BuiltIn::FragCoord));
    let Some(position) = position.filter(|it| is_displaced(module, it) || evaluates) else { return Ok(slopes) };
    module.edit_all(|b, inst| {
        if !matches!(b.op(inst), Op::Alloca { .. }) {
            slopes.entry(b.function).or_insert_with(|| {
                let whole = stage::load(b, position.variable, &[]);
                [Core::DPdx, Core::DPdy].map(|axis| b.spirv(b.ty(whole), axis, &[whole]))
            });
        }
        Ok(Edit::Keep)
    })?;
    Ok(slopes)
}

fn is_displaced(module: &Module<'_>, position: &Element) -> bool {
    position.is_centroid || !position.is_per_sample && pixel::is_per_sample(module)
}

/// One lane of the position, at the place that its declaration names.
pub fn load(s: &mut Site<'_, '_, '_>, position: &Element, lane: u32) -> Result<Value> {
    let offset = match is_displaced(s.b, position) {
        true if position.is_centroid => Some(centroid(s)?),
        true => Some([s.b.zero(Type::F32); 2]),
        false => None,
    };
    Ok(at(s, position, lane, offset))
}

/// One lane of the position, at an `offset` from the pixel's centre or else where Vulkan has it.
pub fn at(s: &mut Site<'_, '_, '_>, position: &Element, lane: u32, offset: Option<[Value; 2]>) -> Value {
    let given = |s: &mut Site<'_, '_, '_>, lane: u32| {
        let lane = s.b.word(lane);
        stage::load(s.b, position.variable, &[lane])
    };
    let wanted = |s: &mut Site<'_, '_, '_>, given: Value, offset: Value| {
        let edge = s.glsl(Glsl::Floor, &[given]);
        let half = s.b.float(Type::F32, 0.5);
        let within = s.b.binary(Binary::FAdd, half, offset);
        s.b.binary(Binary::FAdd, edge, within)
    };
    let mut value = given(s, lane);
    match offset {
        Some(offset) if lane < 2 => return wanted(s, value, offset[lane as usize]),
        Some(offset) => {
            for ((axis, offset), slope) in (0..).zip(offset).zip(s.slopes[&s.b.function]) {
                let from = given(s, axis);
                let to = wanted(s, from, offset);
                let distance = s.b.binary(Binary::FSub, to, from);
                let slope = s.b.extract(slope, lane);
                let change = s.b.binary(Binary::FMul, slope, distance);
                value = s.b.binary(Binary::FAdd, value, change);
            }
        }
        None => {}
    }
    if lane == 3 { stage::reciprocal(s.b, value) } else { value }
}

/// Direct3D's centroid is the first sample that is covered, or the pixel's centre if all are or none is.
pub fn centroid(s: &mut Site<'_, '_, '_>) -> Result<[Value; 2]> {
    if pixel::is_per_sample(s.b) {
        let fault = s.fault(
            Code::UnsupportedShader,
            "takes `SV_Position` at the centroid, in a shader that runs for each sample",
        );
        return Err(fault.help("Vulkan does not tell which other samples are covered: declare the position `sample`"));
    }
    let mask = stage::read(s.b, BuiltIn::SampleMask).ok_or_else(|| s.invalid("belongs to another stage"))?;
    let covered = s.b.extract(mask, 0);
    let samples = sample_count(s);
    let one = s.b.word(1);
    let past_all = s.b.shl(one, samples);
    let all = s.b.sub(past_all, 1);
    let is_whole = s.b.compare(Predicate::Eq, covered, all);
    let partly = s.b.select(is_whole, 0, covered);
    // No bit gives -1, and a sample that does not exist is at the centre.
    let first = s.glsl(Glsl::FindILsb, &[partly]);
    Ok(textures::standard_position(s.b, samples, first))
}

/// Only the host knows it.
pub fn sample_count(s: &mut Site<'_, '_, '_>) -> Value {
    let id = *s.b.shader.sample_count_id.get_or_insert(0);
    s.b.constant(Type::I32, Op::SpecConstant { id, default: 1 })
}

/// The offset of `sample` from the pixel's centre.
pub fn sample_position(s: &mut Site<'_, '_, '_>, sample: Value) -> [Value; 2] {
    let samples = sample_count(s);
    textures::standard_position(s.b, samples, sample)
}
