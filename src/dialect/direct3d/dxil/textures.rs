//! Textures and typed buffers, as Vulkan's images.
//!
//! An image has four 32-bit components whatever the overload, so 16-bit values are converted on the
//! way. One that takes 64-bit atomics has a single 64-bit component, which DXIL moves as two words.

use rspirv::spirv::{Dim, ImageOperands, Op as Core};
use smallvec::smallvec;

use super::resource::{Component, Kind};
use super::site::{Members, Site};
use crate::diagnostic::{Code, Result};
use crate::dialect::direct3d::shader::image::{self, ImageInstruction};
use crate::dialect::direct3d::shader::{self, bits};
use crate::ir::{Binary, Builder, Cast, Handle, Image, Op, Operand, Predicate, Type, Value};

/// The status of an access that touched only mapped memory.
pub const MAPPED: u32 = 1;

/// The member of a result that holds its status.
const STATUS: u32 = 4;

// Where the operands of a sampling operation start, after its texture and its sampler.
const COORDINATES: usize = 2;
const OFFSETS: usize = 6;
const AFTER_OFFSETS: usize = 9;

/// How a sampling operation chooses its level of detail.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Implicit,
    Bias,
    Given,
    Zero,
    Gradients,
}

/// The image that the first operand stands for.
#[derive(Clone, Copy)]
struct Texture {
    handle: Value,
    image: Image,
    component: Component,
}

impl Texture {
    fn of(s: &mut Site<'_, '_, '_>, suits: impl FnOnce(Image) -> bool) -> Result<Self> {
        let handle = s.descriptor(0);
        match (s.kind(), s.b.types.handle(s.b.ty(handle))) {
            (Kind::Texels { component, .. }, Some(Handle::Image(image))) if suits(image) => {
                Ok(Self { handle, image, component })
            }
            _ => Err(s.wrong_resource()),
        }
    }

    /// How many coordinates find a point in one layer.
    fn axes(self) -> usize {
        match self.image.dim {
            Dim::Dim2D => 2,
            Dim::Dim3D | Dim::DimCube => 3,
            _ => 1,
        }
    }

    /// The operands from `first` on that give a point and its layer.
    fn coordinate(self, s: &mut Site<'_, '_, '_>, first: usize) -> Value {
        vector(s, first, self.axes() + usize::from(self.image.arrayed))
    }

    fn with_sampler<'a>(self, s: &mut Site<'_, '_, 'a>) -> Result<Operand<'a>> {
        if s.resource(1).kind != Kind::Sampler {
            return Err(s.wrong_resource());
        }
        Ok(Operand::Sampled { image: self.handle, sampler: s.descriptor(1) })
    }

    /// The texel offsets from `first` on, unless they are all zero.
    fn offset(self, s: &mut Site<'_, '_, '_>, first: usize) -> Option<Value> {
        let is_zero = |position| s.optional(position).is_none_or(|offset| s.b.as_bits(offset) == Some(0));
        let has_none = self.image.dim == Dim::DimCube || (first..first + self.axes()).all(is_zero);
        (!has_none).then(|| vector(s, first, self.axes()))
    }

    fn texel_type(self, s: &mut Site<'_, '_, '_>) -> Type {
        s.b.types.vector(self.image.sampled_type, 4)
    }

    /// Emits an instruction that gives a `ty`, and gives the status of its access too.
    fn access<'a>(self, s: &mut Site<'_, '_, 'a>, mut instruction: ImageInstruction<'a>, ty: Type) -> (Value, Value) {
        // Vulkan cannot tell whether a buffer is resident, and has no sparse images of one dimension.
        if !s.wants(STATUS) || self.axes() == 1 {
            return (instruction.emit(s.b, ty), s.b.word(MAPPED));
        }
        instruction.opcode = sparse(instruction.opcode);
        let pair = s.b.types.literal_struct(&[Type::I32, ty], false);
        let result = instruction.emit(s.b, pair);
        let code = s.b.extract(result, 0);
        let is_resident = s.b.spirv(Type::BOOL, Core::ImageSparseTexelsResident, &[code]);
        (s.b.extract(result, 1), s.b.select(is_resident, i64::from(MAPPED), 0))
    }

    /// Emits an instruction that gives a texel, and makes the members of DXIL's result from it.
    fn result<'a>(self, s: &mut Site<'_, '_, 'a>, instruction: ImageInstruction<'a>) -> Members {
        let ty = self.texel_type(s);
        let (mut texel, status) = self.access(s, instruction, ty);
        let words = s.b.types.vector(word_for(s.overload), 4);
        if self.image.sampled_type == Type::I64 {
            let wide = s.b.extract(texel, 0);
            let [low, high] = bits::split(s.b, wide);
            let zero = s.b.word(0);
            let ty = s.b.types.vector(Type::I32, 4);
            texel = s.b.composite(ty, &[low, high, zero, zero]);
        }
        let texel = s.b.bitcast(texel, words);
        let component = |member| {
            if !s.wants(member) {
                return s.b.undef(s.overload);
            }
            let word = s.b.extract(texel, member);
            narrow(s, word)
        };
        let mut members: Members = (0..4).map(component).collect();
        members.push(status);
        members
    }

    /// The texel that the four operands from `first` on make.
    fn texel(self, s: &mut Site<'_, '_, '_>, first: usize) -> Value {
        let word = word_for(s.overload);
        let ty = self.texel_type(s);
        let widen = match (word, self.component) {
            (Type::F32, _) => Cast::FpExt,
            (_, Component::Signed) => Cast::SExt,
            _ => Cast::ZExt,
        };
        let words = [0, 1, 2, 3].map(|component| s.b.cast(widen, s.args[first + component], word));
        if self.image.sampled_type == Type::I64 {
            let [low, high] = [words[0], words[1]].map(|word| s.b.bitcast(word, Type::I32));
            let wide = bits::join(s.b, low, high);
            return s.b.splat(ty, wide);
        }
        let vector = s.b.types.vector(word, 4);
        let texel = s.b.composite(vector, &words);
        s.b.bitcast(texel, ty)
    }
}

/// `count` operands from `first` on as a vector, or the one alone.
fn vector(s: &mut Site<'_, '_, '_>, first: usize, count: usize) -> Value {
    let lanes: Members = (first..first + count).map(|position| s.or_zero(position)).collect();
    shader::vector_of(s.b, &lanes)
}

/// The 32-bit type that carries `overload` in a texel.
fn word_for(overload: Type) -> Type {
    if matches!(overload, Type::F16 | Type::F32) { Type::F32 } else { Type::I32 }
}

fn narrow(s: &mut Site<'_, '_, '_>, word: Value) -> Value {
    s.b.cast(if s.overload == Type::F16 { Cast::FpTrunc } else { Cast::Trunc }, word, s.overload)
}

/// The form of an instruction that also tells whether its texels were resident.
fn sparse(opcode: Core) -> Core {
    match opcode {
        Core::ImageSampleImplicitLod => Core::ImageSparseSampleImplicitLod,
        Core::ImageSampleExplicitLod => Core::ImageSparseSampleExplicitLod,
        Core::ImageSampleDrefImplicitLod => Core::ImageSparseSampleDrefImplicitLod,
        Core::ImageSampleDrefExplicitLod => Core::ImageSparseSampleDrefExplicitLod,
        Core::ImageGather => Core::ImageSparseGather,
        Core::ImageDrefGather => Core::ImageSparseDrefGather,
        Core::ImageFetch => Core::ImageSparseFetch,
        _ => Core::ImageSparseRead,
    }
}

pub fn is_mapped(s: &mut Site<'_, '_, '_>) -> Value {
    s.b.compare(Predicate::Eq, s.args[0], i64::from(MAPPED))
}

pub fn load_from_buffer(s: &mut Site<'_, '_, '_>) -> Result<Members> {
    let is_narrow = s.b.types.bits(s.overload) <= 32;
    let texture = Texture::of(s, |image| image.dim == Dim::DimBuffer && is_narrow)?;
    Ok(texture.result(s, ImageInstruction::read(texture.image, texture.handle, s.args[1])))
}

pub fn load(s: &mut Site<'_, '_, '_>) -> Result<Members> {
    let texture = Texture::of(s, |image| image.dim != Dim::DimCube)?;
    let moved = |axis: usize| {
        let coordinate = s.or_zero(2 + axis);
        let offset = s.or_zero(5 + axis);
        if axis < texture.axes() { s.b.add(coordinate, offset) } else { coordinate }
    };
    let lanes: Members = (0..texture.axes() + usize::from(texture.image.arrayed)).map(moved).collect();
    let coordinate = shader::vector_of(s.b, &lanes);
    let mut instruction = ImageInstruction::read(texture.image, texture.handle, coordinate);
    if texture.image.multisampled {
        instruction.option(ImageOperands::SAMPLE, s.or_zero(1));
    } else if image::has_levels(texture.image) {
        instruction.option(ImageOperands::LOD, s.or_zero(1));
    }
    Ok(texture.result(s, instruction))
}

/// A buffer's store has too few coordinates for a texture.
pub fn store_to_buffer(s: &mut Site<'_, '_, '_>) -> Result<Members> {
    let Kind::Texels { dim: Dim::DimBuffer, .. } = s.kind() else { return Err(s.wrong_resource()) };
    store(s, 3, None)
}

/// Stores the texel whose components are the operands from `values` on.
pub fn store(s: &mut Site<'_, '_, '_>, values: usize, sample: Option<Value>) -> Result<Members> {
    let is_narrow = s.b.types.bits(s.overload) <= 32;
    let texture = Texture::of(s, |image| image.dim != Dim::DimCube && is_narrow)?;
    let coordinate = texture.coordinate(s, 1);
    let texel = texture.texel(s, values);
    let mut instruction = ImageInstruction::new(Core::ImageWrite, texture.handle.into(), &[coordinate, texel]);
    if texture.image.multisampled {
        instruction.option(ImageOperands::SAMPLE, sample.unwrap_or_else(|| s.b.word(0)));
    }
    instruction.emit(s.b, Type::VOID);
    Ok(Members::new())
}

pub fn atomic(s: &mut Site<'_, '_, '_>, coordinates: usize, opcode: Core, values: &[Value]) -> Result<Members> {
    let texture = Texture::of(s, |image| image.dim != Dim::DimCube && !image.multisampled)?;
    let ty = texture.image.sampled_type;
    if s.b.types.bits(ty) != s.b.types.bits(s.overload) {
        return Err(s.invalid("takes a resource that other atomic operations see at another width"));
    }
    if ty == Type::F32 && opcode != Core::AtomicExchange {
        let help = "declare the resource with `uint` texels, and convert with `asuint`";
        return Err(s.fault(Code::UnsupportedInstruction, "on `float` texels has no form in Vulkan").help(help));
    }
    let target = Operand::Texel { image: texture.handle, coordinate: texture.coordinate(s, coordinates) };
    let values: Members = values.iter().map(|&value| s.b.bitcast(value, ty)).collect();
    let old = shader::atomic(s.b, opcode, target, &values);
    Ok(smallvec![s.b.bitcast(old, s.overload)])
}

pub fn sample(s: &mut Site<'_, '_, '_>, level: Level) -> Result<Members> {
    let texture = Texture::of(s, image::has_levels)?;
    let instruction = sampling(s, texture, level, None)?;
    Ok(texture.result(s, instruction))
}

/// Samples and compares with a reference. Every component of the result is the outcome.
pub fn compare(s: &mut Site<'_, '_, '_>, level: Level) -> Result<Members> {
    let has_depths = |image: Image| image.sampled_type == Type::F32 && image.dim != Dim::Dim3D;
    let texture = Texture::of(s, |image| image::has_levels(image) && has_depths(image))?;
    let instruction = sampling(s, texture, level, Some(s.args[AFTER_OFFSETS]))?;
    let (outcome, status) = texture.access(s, instruction, Type::F32);
    let outcome = narrow(s, outcome);
    Ok(smallvec![outcome, outcome, outcome, outcome, status])
}

fn sampling<'a>(
    s: &mut Site<'_, '_, 'a>,
    texture: Texture,
    level: Level,
    reference: Option<Value>,
) -> Result<ImageInstruction<'a>> {
    let offset = texture.offset(s, OFFSETS);
    // Lanes with different offsets part, so their derivatives are taken first.
    let takes_gradients =
        matches!(level, Level::Implicit | Level::Bias) && offset.is_some_and(|it| !s.b[it].is_constant);
    let opcode = match (if takes_gradients { Level::Gradients } else { level }, reference) {
        (Level::Implicit | Level::Bias, None) => Core::ImageSampleImplicitLod,
        (Level::Implicit | Level::Bias, Some(_)) => Core::ImageSampleDrefImplicitLod,
        (_, None) => Core::ImageSampleExplicitLod,
        (_, Some(_)) => Core::ImageSampleDrefExplicitLod,
    };
    let values: Members = [texture.coordinate(s, COORDINATES)].into_iter().chain(reference).collect();
    let mut instruction = ImageInstruction::new(opcode, texture.with_sampler(s)?, &values);
    let rest = AFTER_OFFSETS + usize::from(reference.is_some());
    match level {
        _ if takes_gradients => {
            let point = vector(s, COORDINATES, texture.axes());
            let scale = if level == Level::Bias {
                s.glsl(rspirv::spirv::GlslStd450Op::Exp2, &[s.args[rest]])
            } else {
                s.b.float(Type::F32, 1.0)
            };
            let scale = s.b.splat(s.b.ty(point), scale);
            for axis in [Core::DPdxCoarse, Core::DPdyCoarse] {
                let slope = shader::derivative(s.b, axis, point);
                instruction.option(ImageOperands::GRAD, s.b.binary(Binary::FMul, slope, scale));
            }
        }
        Level::Implicit => {}
        Level::Bias => instruction.option(ImageOperands::BIAS, s.args[rest]),
        Level::Given => instruction.option(ImageOperands::LOD, s.args[rest]),
        Level::Zero => instruction.option(ImageOperands::LOD, s.b.zero(Type::F32)),
        Level::Gradients => {
            instruction.option(ImageOperands::GRAD, vector(s, rest, texture.axes()));
            instruction.option(ImageOperands::GRAD, vector(s, rest + 3, texture.axes()));
        }
    }
    if !matches!(level, Level::Given | Level::Zero)
        && let Some(clamp) = s.optional(s.args.len() - 1).filter(|&clamp| s.b.as_bits(clamp) != Some(0))
    {
        instruction.option(ImageOperands::MIN_LOD, clamp);
    }
    match offset {
        Some(offset) if s.b[offset].is_constant => instruction.option(ImageOperands::CONST_OFFSET, offset),
        Some(_) => {
            instruction.varying_offset =
                (OFFSETS..OFFSETS + texture.axes()).map(|position| s.or_zero(position)).collect()
        }
        None => {}
    }
    Ok(instruction)
}

pub fn gather(s: &mut Site<'_, '_, '_>, compares: bool) -> Result<Members> {
    let texture = Texture::of(s, |image| can_gather(image) && (!compares || image.sampled_type == Type::F32))?;
    let channel = s.choice(8, &[0, 1, 2, 3])?;
    let instruction = match (compares, channel) {
        (false, _) => gathering(s, texture, Core::ImageGather, s.args[8])?,
        (true, 0) => gathering(s, texture, Core::ImageDrefGather, s.args[9])?,
        (true, _) => {
            return Err(s.fault(Code::UnsupportedInstruction, "compares a channel other than red, which Vulkan cannot"));
        }
    };
    Ok(texture.result(s, instruction))
}

/// Gathers whole texels, from a view with one unsigned channel, or two for 64 bits.
pub fn gather_raw(s: &mut Site<'_, '_, '_>) -> Result<Members> {
    let texture = Texture::of(s, can_gather)?;
    let channel = |s: &mut Site<'_, '_, '_>, channel| {
        let channel = s.b.word(channel);
        let ty = texture.texel_type(s);
        let words = s.b.types.vector(Type::I32, 4);
        let instruction = gathering(s, texture, Core::ImageGather, channel)?;
        let (texels, status) = texture.access(s, instruction, ty);
        Result::<_>::Ok((s.b.bitcast(texels, words), status))
    };
    let (low, status) = channel(s, 0)?;
    let texels = if s.overload == Type::I64 {
        let high = channel(s, 1)?.0;
        bits::join(s.b, low, high)
    } else {
        let ty = s.b.types.vector(s.overload, 4);
        s.b.zext_or_trunc(low, ty)
    };
    Ok(s.b.lanes_of(texels).into_iter().chain([status]).collect())
}

fn can_gather(image: Image) -> bool {
    image::has_levels(image) && matches!(image.dim, Dim::Dim2D | Dim::DimCube)
}

fn gathering<'a>(
    s: &mut Site<'_, '_, 'a>,
    texture: Texture,
    opcode: Core,
    last: Value,
) -> Result<ImageInstruction<'a>> {
    let values = [texture.coordinate(s, COORDINATES), last];
    let mut instruction = ImageInstruction::new(opcode, texture.with_sampler(s)?, &values);
    match texture.offset(s, OFFSETS) {
        None => {}
        Some(offset) if s.b[offset].is_constant => instruction.option(ImageOperands::CONST_OFFSET, offset),
        Some(offset) => {
            // Only the low six bits count, as a signed number.
            let raised = s.b.shl(offset, 26);
            instruction.option(ImageOperands::OFFSET, s.b.ashr(raised, 26));
        }
    }
    Ok(instruction)
}

pub fn level_of_detail(s: &mut Site<'_, '_, '_>) -> Result<Members> {
    let texture = Texture::of(s, image::has_levels)?;
    let operands = [texture.with_sampler(s)?, vector(s, COORDINATES, texture.axes()).into()];
    let ty = s.b.types.vector(Type::F32, 2);
    let is_unclamped = s.number(5) == 0;
    let levels = image::query(s.b, ty, Core::ImageQueryLod, &operands);
    Ok(smallvec![s.b.extract(levels, is_unclamped.into())])
}

/// The sizes and the layers, and last the number of levels or samples. A level that is not there has size 0.
pub fn dimensions(s: &mut Site<'_, '_, '_>) -> Result<Members> {
    let Texture { handle, image, .. } = Texture::of(s, |_| true)?;
    let axes = match image.dim {
        Dim::Dim2D | Dim::DimCube => 2,
        Dim::Dim3D => 3,
        _ => 1,
    };
    let count = axes + u32::from(image.arrayed);
    let ty = if count == 1 { Type::I32 } else { s.b.types.vector(Type::I32, count) };
    let zero = s.b.word(0);
    let level = if image::has_levels(image) { s.or_zero(1) } else { zero };
    let (sizes, last) = if image::has_levels(image) {
        (image::query(s.b, ty, Core::ImageQuerySizeLod, &[handle.into(), level.into()]), Some(Core::ImageQueryLevels))
    } else {
        let last = image.multisampled.then_some(Core::ImageQuerySamples);
        (image::query(s.b, ty, Core::ImageQuerySize, &[handle.into()]), last)
    };
    let last = match last.filter(|_| s.wants(3) || level != zero) {
        Some(opcode) => image::query(s.b, Type::I32, opcode, &[handle.into()]),
        None => s.b.word(1),
    };
    let mut members: Members = s.b.lanes_of(sizes).into();
    if level != zero {
        let exists = s.b.compare(Predicate::Ult, level, last);
        members.iter_mut().for_each(|size| *size = s.b.select(exists, *size, zero));
    }
    members.resize(3, zero);
    members.push(last);
    Ok(members)
}

/// The standard sample patterns, in sixteenths of a pixel from its centre. That of `n` samples starts at `n`.
#[rustfmt::skip]
const SAMPLE_POSITIONS: [[i8; 2]; 32] = [
    [0, 0],
    [0, 0],
    [4, 4], [-4, -4],
    [-2, -6], [6, -2], [-6, 2], [2, 6],
    [1, -3], [-1, 3], [5, 1], [-3, -5], [-5, 5], [-7, -1], [3, 7], [7, -7],
    [1, 1], [-1, -3], [-3, 2], [4, -1], [-5, -2], [2, 5], [5, 3], [3, -5],
    [-2, 6], [0, -7], [-4, -6], [-6, 4], [-8, 0], [7, -4], [6, 7], [-7, -8],
];

pub fn sample_position(s: &mut Site<'_, '_, '_>) -> Result<Members> {
    let texture = Texture::of(s, |image| image.multisampled)?;
    let samples = image::query(s.b, Type::I32, Core::ImageQuerySamples, &[texture.handle.into()]);
    Ok(standard_position(s.b, samples, s.args[1])[..].into())
}

/// Vulkan has no such query, so the answer comes from the standard patterns, packed as nibbles.
pub fn standard_position(b: &mut Builder<'_, '_>, samples: Value, sample: Value) -> [Value; 2] {
    let exists = b.compare(Predicate::Ult, sample, samples);
    let entry = b.add(samples, sample);
    let entry = b.select(exists, entry, 0);
    let lane = b.lshr(entry, 3);
    let lane = b.and(lane, 3);
    let nibble = b.and(entry, 7);
    let offset = b.shl(nibble, 2);
    let axis = |axis: usize| {
        let pack = |eight: &[[i8; 2]]| eight.iter().rfold(0, |word, at| word << 4 | (at[axis] as u32 & 0xF));
        let words: Members = SAMPLE_POSITIONS.chunks(8).map(|eight| b.word(pack(eight))).collect();
        let vector = shader::vector_of(b, &words);
        let word = b.push(Type::I32, Op::ExtractLane { vector, lane });
        let nibble = b.lshr(word, offset);
        in_sixteenths(b, nibble)
    };
    [0, 1].map(axis)
}

/// The distance in pixels that the low four bits of `nibble` stand for, as a signed number.
pub fn in_sixteenths(b: &mut Builder<'_, '_>, nibble: Value) -> Value {
    let raised = b.shl(nibble, 28);
    let sixteenths = b.ashr(raised, 28);
    let sixteenths = b.cast(Cast::SiToFp, sixteenths, Type::F32);
    let unit = b.float(Type::F32, 1.0 / 16.0);
    b.binary(Binary::FMul, sixteenths, unit)
}
