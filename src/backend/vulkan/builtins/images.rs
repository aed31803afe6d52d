//! Accesses to OpenCL's images, whose type says neither what their texels are nor how they are bound.
//!
//! Each use casts the image to the Vulkan type that it needs: sampled if the kernel only reads it,
//! and storage otherwise. A query takes any texel type, and says so with `void`.

use rspirv::spirv::NonsemanticClspvreflectionOp as Record;
use rspirv::spirv::{AccessQualifier, Capability, Dim, GlslStd450Op as Glsl, ImageFormat, ImageOperands, Op as Core};

use super::{Site, gather, glsl, lacking, supplied};
use crate::diagnostic::Result;
use crate::diagnostic::unsupported;
use crate::ir::spirv_needing;
use crate::ir::{Binary, Builder, Cast, Edit, Handle, Image, Module, Op, Operand, Predicate, Type, TypeKind, Value};
use crate::ir::{FIRST_CHANNEL_ORDER, FIRST_CHANNEL_TYPE, image_of, size_lanes};

/// `CLK_NORMALIZED_COORDS_TRUE` and `CLK_FILTER_LINEAR`.
pub const NORMALIZED: u32 = 0x01;
const LINEAR: u32 = 0x20;

fn subject(site: &Site<'_>) -> Option<Value> {
    match site.spirv.operands.first()? {
        Operand::Value(image) | Operand::Sampled { image, .. } => Some(*image),
        _ => None,
    }
}

pub fn is_opencl_access(b: &Builder<'_, '_>, site: &Site<'_>) -> bool {
    let handle = subject(site).and_then(|image| b.types.handle(b.ty(image)));
    matches!(handle, Some(Handle::Image(Image { access: Some(_), .. })))
}

/// Vulkan samples only plain 1D and 2D images with unnormalized coordinates.
fn needs_normalized(image: Image) -> bool {
    image.arrayed || image.dim == Dim::Dim3D
}

/// Whether a sampler that is not known at its use may meet such an image.
pub fn normalizes_samplers(module: &Module<'_>) -> bool {
    let is_such =
        |image| matches!(module.types.handle(module.ty(image)), Some(Handle::Image(it)) if needs_normalized(it));
    module.values.values().any(|value| match value.op {
        Op::Spirv(spirv) => matches!(spirv.operands.first(), Some(&Operand::Sampled { image, sampler })
            if is_such(image) && !matches!(module.op(sampler), Op::Sampler(_))),
        _ => false,
    })
}

/// An image as one instruction sees it.
#[derive(Clone, Copy)]
struct View {
    value: Value,
    image: Image,
}

impl View {
    fn new(b: &mut Builder<'_, '_>, original: Value, sampled_type: Type) -> Result<Self> {
        let image = image_of(b, original)?;
        let is_storage = image.access != Some(AccessQualifier::ReadOnly);
        let image = image.on_vulkan(sampled_type, is_storage, ImageFormat::Unknown);
        let ty = b.types.handle_type(Handle::Image(image));
        Ok(Self { value: b.bitcast(original, ty), image })
    }

    /// The view for an access whose texel has the type `texel` in OpenCL.
    fn of_texels(b: &mut Builder<'_, '_>, original: Value, texel: Type, site: &Site<'_>) -> Result<Self> {
        if !matches!(b.types.lanes(texel), None | Some(4)) || b.types.scalar(texel) == Type::I16 {
            return Err(unsupported(b, "on Vulkan, a texel is one or four floats, halves or 32-bit integers"));
        }
        let sampled_type = match b.types.float(texel) {
            Some(_) => Type::F32,
            None if stated_operands(site).contains(ImageOperands::ZERO_EXTEND) => Type::I32,
            None => b.types.intern(TypeKind::SignedInt(32)),
        };
        Self::new(b, original, sampled_type)
    }

    fn has_levels(self) -> bool {
        self.image.sampled == 1 && !self.image.multisampled && self.image.dim != Dim::DimBuffer
    }

    fn size(self, b: &mut Builder<'_, '_>, level: Option<Value>) -> Value {
        let ty = lanes_type(b, Type::I32, size_lanes(self.image) as usize);
        if self.has_levels() {
            let level = level.unwrap_or_else(|| b.word(0));
            query(b, ty, Core::ImageQuerySizeLod, &[self.value, level])
        } else {
            query(b, ty, Core::ImageQuerySize, &[self.value])
        }
    }

    /// The lanes of a coordinate that the image has.
    fn place(self, b: &mut Builder<'_, '_>, coordinate: Value) -> Vec<Value> {
        let mut lanes = b.lanes_of(coordinate);
        lanes.truncate(size_lanes(self.image) as usize);
        lanes
    }

    fn texel_type(self, b: &mut Builder<'_, '_>) -> Type {
        b.types.vector(self.image.sampled_type, 4)
    }
}

fn lanes_type(b: &mut Builder<'_, '_>, element: Type, lanes: usize) -> Type {
    if lanes == 1 { element } else { b.types.vector(element, lanes as u32) }
}

fn query(b: &mut Builder<'_, '_>, ty: Type, op: Core, args: &[Value]) -> Value {
    let operands: Vec<Operand<'_>> = args.iter().map(|&arg| arg.into()).collect();
    spirv_needing(b, &[Capability::ImageQuery], ty, op, &operands)
}

fn stated_operands(site: &Site<'_>) -> ImageOperands {
    ImageOperands::from_bits_truncate(site.literal().unwrap_or(0))
}

/// The image operands that follow `fixed` values, without those that the image's type now tells.
fn image_operands<'a>(site: &Site<'_>, fixed: usize) -> Vec<Operand<'a>> {
    let mask = stated_operands(site) - ImageOperands::ZERO_EXTEND - ImageOperands::SIGN_EXTEND;
    let mask = (!mask.is_empty()).then_some(Operand::Literal(mask.bits()));
    mask.into_iter().chain(site.args.iter().skip(fixed).map(|&value| value.into())).collect()
}

pub fn lower(b: &mut Builder<'_, '_>, op: Core, site: &Site<'_>, normalizes: bool) -> Result<Edit> {
    let channel = |b: &mut Builder<'_, '_>, record, first| {
        let value = supplied(b, Type::I32, record, &site.args);
        b.sub(value, first)
    };
    Ok(Edit::Replace(match (op, site.spirv.operands[0]) {
        (Core::ImageSampleExplicitLod, Operand::Sampled { image, sampler }) => {
            sample(b, image, sampler, site, normalizes)?
        }
        (Core::ImageRead | Core::ImageFetch, Operand::Value(image)) => read(b, image, site)?,
        (Core::ImageWrite, Operand::Value(image)) => return write(b, image, site),
        (Core::ImageQuerySize | Core::ImageQuerySizeLod, Operand::Value(image)) => {
            let size = View::new(b, image, Type::VOID)?.size(b, site.args.get(1).copied());
            b.zext_or_trunc(size, site.ty)
        }
        (Core::ImageQueryLevels | Core::ImageQuerySamples, Operand::Value(image)) => {
            let view = View::new(b, image, Type::VOID)?;
            if op == Core::ImageQueryLevels && !view.has_levels() {
                return Err(unsupported(b, "on Vulkan, only a read-only image has mipmap levels"));
            }
            query(b, site.ty, op, &[view.value])
        }
        (Core::ImageQueryOrder, _) => {
            channel(b, Record::ImageArgumentInfoChannelOrderPushConstant, FIRST_CHANNEL_ORDER)
        }
        (Core::ImageQueryFormat, _) => {
            channel(b, Record::ImageArgumentInfoChannelDataTypePushConstant, FIRST_CHANNEL_TYPE)
        }
        _ => return Err(lacking(b, format_args!("Op{op:?}"))),
    }))
}

/// A whole texel as OpenCL's result: a depth is its first lane, and halves are narrowed.
fn from_texel(b: &mut Builder<'_, '_>, texel: Value, ty: Type) -> Value {
    let texel = if b.types.lanes(ty).is_none() { b.extract(texel, 0) } else { texel };
    b.cast(if b.types.scalar(ty) == Type::F16 { Cast::FpTrunc } else { Cast::Bitcast }, texel, ty)
}

fn int_place(b: &mut Builder<'_, '_>, view: View, site: &Site<'_>) -> Result<Value> {
    if !view.has_levels() && stated_operands(site).contains(ImageOperands::LOD) {
        return Err(unsupported(b, "on Vulkan, only a read-only image has mipmap levels"));
    }
    let coordinate = site.args[1];
    if b.types.lanes(b.ty(coordinate)).unwrap_or(1) == size_lanes(view.image) {
        return Ok(coordinate);
    }
    let lanes = view.place(b, coordinate);
    let ty = lanes_type(b, b.ty(lanes[0]), lanes.len());
    Ok(gather(b, ty, &lanes))
}

fn read(b: &mut Builder<'_, '_>, image: Value, site: &Site<'_>) -> Result<Value> {
    let view = View::of_texels(b, image, site.ty, site)?;
    let operands = [vec![view.value.into(), int_place(b, view, site)?.into()], image_operands(site, 2)].concat();
    let ty = view.texel_type(b);
    let texel = b.spirv(ty, if view.image.sampled == 1 { Core::ImageFetch } else { Core::ImageRead }, &operands);
    Ok(from_texel(b, texel, site.ty))
}

fn write(b: &mut Builder<'_, '_>, image: Value, site: &Site<'_>) -> Result<Edit> {
    let mut texel = site.args[2];
    let view = View::of_texels(b, image, b.ty(texel), site)?;
    let ty = view.texel_type(b);
    if b.types.lanes(b.ty(texel)).is_none() {
        texel = b.splat(ty, texel);
    }
    let texel = b.cast(if b.types.scalar(b.ty(texel)) == Type::F16 { Cast::FpExt } else { Cast::Bitcast }, texel, ty);
    let fixed = [view.value, int_place(b, view, site)?, texel].map(Operand::from);
    b.spirv(Type::VOID, Core::ImageWrite, &[&fixed[..], &image_operands(site, 3)].concat());
    Ok(Edit::Remove)
}

fn sample(
    b: &mut Builder<'_, '_>,
    image: Value,
    mut sampler: Value,
    site: &Site<'_>,
    normalizes: bool,
) -> Result<Value> {
    let view = View::of_texels(b, image, site.ty, site)?;
    if !view.has_levels() {
        return Err(unsupported(
            b,
            "on Vulkan, a sampler needs a read-only image that is no buffer and has one sample",
        ));
    }
    let mut place = view.place(b, site.args[0]);
    let dimensions = place.len().min(size_lanes(view.image) as usize - usize::from(view.image.arrayed));
    if b.types.float(b.ty(site.args[0])).is_none() {
        place.iter_mut().for_each(|lane| *lane = b.cast(Cast::SiToFp, *lane, Type::F32));
    }
    // A sampler whose bits are asked for is bound with normalized coordinates, whatever they say.
    let bits = match b.op(sampler) {
        Op::Sampler(bits) if (normalizes || needs_normalized(view.image)) && bits & NORMALIZED == 0 => {
            let ty = b.ty(sampler);
            sampler = b.constant(ty, Op::Sampler(bits | NORMALIZED));
            Some(b.word(bits))
        }
        Op::Sampler(_) => None,
        _ => normalizes.then(|| supplied(b, Type::I32, Record::NormalizedSamplerMaskPushConstant, &[sampler])),
    };
    if let Some(bits) = bits {
        normalize(b, view, bits, &mut place[..dimensions]);
    }
    let ty = view.texel_type(b);
    let coordinate = lanes_type(b, Type::F32, place.len());
    let is_unchanged = bits.is_none() && b.ty(site.args[0]) == coordinate;
    let coordinate = if is_unchanged { site.args[0] } else { gather(b, coordinate, &place) };
    let fixed = vec![Operand::Sampled { image: view.value, sampler }, coordinate.into()];
    let texel = b.spirv(ty, Core::ImageSampleExplicitLod, &[fixed, image_operands(site, 1)].concat());
    Ok(from_texel(b, texel, site.ty))
}

/// The middle of the texel that starts at `edge`.
fn centre(b: &mut Builder<'_, '_>, edge: Value) -> Value {
    let half = b.float(Type::F32, 0.5);
    b.binary(Binary::FAdd, edge, half)
}

/// Divides by the size if the sampler's `bits` say unnormalized. The nearest texel is found first,
/// so that the division's rounding cannot cross an edge.
fn normalize(b: &mut Builder<'_, '_>, view: View, bits: Value, place: &mut [Value]) {
    let [is_unnormalized, is_nearest] = [NORMALIZED, LINEAR].map(|bit| {
        let bit = b.and(bits, i64::from(bit));
        b.compare(Predicate::Eq, bit, 0)
    });
    let size = view.size(b, None);
    for (lane, extent) in place.iter_mut().zip(b.lanes_of(size)) {
        let edge = glsl(b, Glsl::Floor, &[*lane]);
        let extent = b.cast(Cast::UiToFp, extent, Type::F32);
        let nearest = centre(b, edge);
        let position = b.select(is_nearest, nearest, *lane);
        let scaled = b.binary(Binary::FDiv, position, extent);
        *lane = b.select(is_unnormalized, scaled, *lane);
    }
}
