//! Reading, writing and asking about images.

use rspirv::spirv::{Capability, Dim, ImageOperands, Op as Core};

use crate::diagnostic::Result;
use crate::diagnostic::unsupported;
use crate::dialect::builtin::samplers;
use crate::dialect::builtin::{Builtin, Declaration, builtin};
use crate::ir::spirv_needing;
use crate::ir::{Builder, Image, Operand, Type, Value};
use crate::ir::{FIRST_CHANNEL_ORDER, FIRST_CHANNEL_TYPE, image_of, size_lanes};

pub(super) fn find(declaration: &Declaration<'_>) -> Option<Builtin> {
    // Texels are signed unless this says otherwise.
    let is_unsigned = declaration.name.ends_with("ui") && declaration.can_mark_texels();
    let extension = if is_unsigned { ImageOperands::ZERO_EXTEND } else { ImageOperands::NONE };
    let is_sampled =
        declaration.params.get(1).is_some_and(|param| param.base == crate::ir::mangling::Base::Named("ocl_sampler"));
    match declaration.name {
        "__translate_sampler_initializer" => builtin("sampler(i32)", |b, args, _| samplers::from_bits(b, args[0])),
        "read_imagef" | "read_imageh" | "read_imagei" | "read_imageui" if is_sampled => builtin(
            "N(image, sampler, data) | N(image, sampler, data, data) | N(image, sampler, data, data, data)",
            move |b, args, result| sample(b, args, result, extension),
        ),
        "read_imagef" | "read_imageh" | "read_imagei" | "read_imageui" => {
            builtin("N(image, data) | N(image, data, i32)", move |b, args, result| -> Result<Value> {
                let image = addressed(b, args[0], args[1])?;
                let extra = if image.multisampled { ImageOperands::SAMPLE } else { ImageOperands::LOD };
                Ok(with_operands(
                    b,
                    result,
                    Core::ImageRead,
                    &[args[0].into(), args[1].into()],
                    (extra, &args[2..]),
                    extension,
                ))
            })
        }
        "write_imagef" | "write_imageh" | "write_imagei" | "write_imageui" => builtin(
            "void(written_image, data, N) | void(written_image, data, i32, N)",
            move |b, args, _| -> Result<Value> {
                addressed(b, args[0], args[1])?;
                let (level, texel) = args[2..].split_at(args.len() - 3);
                let fixed = [args[0], args[1], texel[0]].map(Operand::from);
                Ok(with_operands(b, Type::VOID, Core::ImageWrite, &fixed, (ImageOperands::LOD, level), extension))
            },
        ),
        "get_image_width" => extent(|_| 0),
        "get_image_height" => extent(|_| 1),
        "get_image_depth" => extent(|_| 2),
        "get_image_array_size" => extent(|image| size_lanes(image) - 1),
        "get_image_dim" => builtin("I(image)", dimensions),
        "get_image_channel_order" => query(Core::ImageQueryOrder, FIRST_CHANNEL_ORDER),
        "get_image_channel_data_type" => query(Core::ImageQueryFormat, FIRST_CHANNEL_TYPE),
        "get_image_num_mip_levels" => query(Core::ImageQueryLevels, 0),
        "get_image_num_samples" => query(Core::ImageQuerySamples, 0),
        _ => None,
    }
}

fn addressed(b: &Builder<'_, '_>, image: Value, coordinate: Value) -> Result<Image> {
    let image = image_of(b, image)?;
    if b.types.lanes(b.ty(coordinate)).unwrap_or(1) < size_lanes(image) {
        return Err(unsupported(b, "the coordinate has too few lanes for its image"));
    }
    Ok(image)
}

/// Takes no level, a level, or two gradients. A depth is the first lane of a whole texel.
fn sample(b: &mut Builder<'_, '_>, args: &[Value], result: Type, extension: ImageOperands) -> Result<Value> {
    let is_3d = addressed(b, args[0], args[2])?.dim == Dim::Dim3D;
    let base_level = [b.zero(Type::F32)];
    let trim =
        |&it: &Value| if is_3d && b.types.lanes(b.ty(it)) == Some(4) { b.shuffle(it, it, &[0, 1, 2]) } else { it };
    let extra: Vec<Value> = args[3..].iter().map(trim).collect();
    let level = match &extra[..] {
        [] => (ImageOperands::LOD, &base_level[..]),
        level @ [_] => (ImageOperands::LOD, level),
        gradients => (ImageOperands::GRAD, gradients),
    };
    let element = b.types.scalar(result);
    let texel = b.types.vector(element, 4);
    let fixed = [Operand::Sampled { image: args[0], sampler: args[1] }, args[2].into()];
    let texel = with_operands(b, texel, Core::ImageSampleExplicitLod, &fixed, level, extension);
    match b.types.lanes(result) {
        None => Ok(b.extract(texel, 0)),
        Some(4) => Ok(texel),
        Some(_) => Err(unsupported(b, "a texel has four lanes")),
    }
}

/// An access with one image operand, unless that has no values.
fn with_operands<'a>(
    b: &mut Builder<'_, 'a>,
    ty: Type,
    opcode: Core,
    fixed: &[Operand<'a>],
    (kind, values): (ImageOperands, &[Value]),
    extension: ImageOperands,
) -> Value {
    let mask = if values.is_empty() { extension } else { extension | kind };
    let mut operands = fixed.to_vec();
    operands.extend((!mask.is_empty()).then_some(Operand::Literal(mask.bits())));
    operands.extend(values.iter().copied().map(Operand::from));
    let has_levels = kind != ImageOperands::SAMPLE && values.iter().any(|&value| b.as_bits(value) != Some(0));
    spirv_needing(b, if has_levels { &[Capability::ImageMipmap] } else { &[] }, ty, opcode, &operands)
}

fn size(b: &mut Builder<'_, '_>, value: Value, image: Image) -> Vec<Value> {
    let ty = if size_lanes(image) == 1 { Type::I32 } else { b.types.vector(Type::I32, size_lanes(image)) };
    let size = if image.multisampled || image.dim == Dim::DimBuffer {
        b.spirv(ty, Core::ImageQuerySize, &[value])
    } else {
        let level = b.word(0);
        b.spirv(ty, Core::ImageQuerySizeLod, &[value, level])
    };
    b.lanes_of(size)
}

fn extent(lane: fn(Image) -> u32) -> Option<Builtin> {
    builtin("int(image)", move |b, args, result| -> Result<Value> {
        let image = image_of(b, args[0])?;
        let extent = size(b, args[0], image).get(lane(image) as usize).copied();
        let extent = extent.ok_or_else(|| unsupported(b, "the image lacks this dimension"))?;
        Ok(b.zext_or_trunc(extent, result))
    })
}

/// The size without the layers, and then zeros.
fn dimensions(b: &mut Builder<'_, '_>, args: &[Value], result: Type) -> Result<Value> {
    let image = image_of(b, args[0])?;
    let lanes = b.types.lanes(result).filter(|_| b.types.scalar(result) == Type::I32);
    let lanes = lanes.ok_or_else(|| unsupported(b, "an image's dimensions are a vector of `int`"))?;
    let mut extents = size(b, args[0], image);
    extents.truncate(extents.len() - usize::from(image.arrayed));
    extents.resize(lanes as usize, b.word(0));
    Ok(b.composite(result, &extents))
}

fn query(opcode: Core, first: i64) -> Option<Builtin> {
    builtin("i32(image)", move |b, args, result| {
        let number = b.spirv(result, opcode, args);
        b.add(number, first)
    })
}
