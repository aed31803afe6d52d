//! Direct3D's robust access: past the end, a read gives zeros and a write does nothing.
//!
//! WebGPU only promises to stay inside the resource, and most implementations clamp the index.

use rspirv::spirv::{Capability, Op as Core};

use super::arguments;
use crate::config::profile::Profile;
use crate::diagnostic::Result;
use crate::ir::{
    Builder, Edit, Module, Op, Opcode, Operand, Predicate, Space, Spirv, Step, Type, Value, image_of, spirv_needing,
};

pub fn check(module: &mut Module<'_>, _: &Profile<'_>) -> Result<()> {
    if module.definitions().into_iter().any(|function| module.is_kernel(function)) {
        return Ok(());
    }
    module.edit_all(|b, inst| {
        let is_inside = match b.op(inst) {
            Op::Load { pointer, .. }
            | Op::Store { pointer, .. }
            | Op::Spirv(&Spirv { operands: &[Operand::Pointer { pointer, .. }, ..], .. }) => in_buffer(b, pointer),
            Op::Spirv(
                spirv @ &Spirv {
                    opcode: Opcode::Core(op @ (Core::ImageFetch | Core::ImageRead | Core::ImageWrite)),
                    ..
                },
            ) => Some(in_image(b, op, &arguments(spirv))?),
            _ => None,
        };
        Ok(is_inside.map_or(Edit::Keep, |is_inside| b.guard(inst, is_inside)))
    })
}

fn in_buffer(b: &mut Builder<'_, '_>, pointer: Value) -> Option<Value> {
    let Op::Chain { base, steps: &[_, Step::Element(index)] } = b.op(pointer) else { return None };
    (b.types.space(b.ty(base)) == Some(Space::STORAGE_BUFFER)).then(|| {
        let length = b.spirv(Type::I32, Core::ArrayLength, &[base.into(), Operand::Literal(0)]);
        b.compare(Predicate::Ult, index, length)
    })
}

/// The `args` are the image, the coordinate, and for a fetch the level or the sample.
fn in_image(b: &mut Builder<'_, '_>, op: Core, args: &[Value]) -> Result<Value> {
    let query = |b: &mut Builder<'_, '_>, ty, op, args: &[Value]| {
        spirv_needing(b, &[Capability::ImageQuery], ty, op, &Vec::from_iter(args.iter().map(|&it| Operand::Value(it))))
    };
    let ty = b.ty(args[1]);
    let (size, mut is_inside) = match args.get(2).filter(|_| op == Core::ImageFetch) {
        Some(&part) if image_of(b, args[0])?.multisampled => {
            let samples = query(b, Type::I32, Core::ImageQuerySamples, &args[..1]);
            (query(b, ty, Core::ImageQuerySize, &args[..1]), b.compare(Predicate::Ult, part, samples))
        }
        Some(&level) => {
            let levels = query(b, Type::I32, Core::ImageQueryLevels, &args[..1]);
            (query(b, ty, Core::ImageQuerySizeLod, &[args[0], level]), b.compare(Predicate::Ult, level, levels))
        }
        None if op == Core::ImageFetch => {
            let level = b.word(0);
            (query(b, ty, Core::ImageQuerySizeLod, &[args[0], level]), b.int(Type::BOOL, 1))
        }
        None => (query(b, ty, Core::ImageQuerySize, &args[..1]), b.int(Type::BOOL, 1)),
    };
    for (place, extent) in b.lanes_of(args[1]).into_iter().zip(b.lanes_of(size)) {
        let is_below = b.compare(Predicate::Ult, place, extent);
        is_inside = b.and(is_inside, is_below);
    }
    Ok(is_inside)
}
