//! Replaces what only OpenCL has by what means exactly the same on Vulkan.
//!
//! That is what remains of `OpenCL.std` after the math library has taken the inexact functions, the
//! core instructions of kernels, and OpenCL's built-in variables, scopes and image types. Whatever
//! has no equivalent is refused by name. Vectors keep their lanes, and are split later.

mod conversions;
mod floats;
mod formats;
mod groups;
mod images;
mod integers;
mod memory;
mod printf;
mod synchronization;
mod vectors;
mod work_items;

use rspirv::spirv::{GlslStd450Op, NonsemanticClspvreflectionOp, Op as Core, OpenclStd100Op as Std, Scope};
use smallvec::SmallVec;

pub use self::images::NORMALIZED;
pub use self::printf::buffer_bytes as printf_buffer_bytes;
use crate::config::options::FloatWidth;
use crate::config::profile::Profile;
use crate::diagnostic::unsupported;
use crate::diagnostic::{Fault, Result};
use crate::ir::conversion::Conversion;
use crate::ir::{Builder, Edit, Handle, Module, Op, Opcode, Operand, Spirv, Type, Value};
use crate::transform::dead_code;

pub fn lower(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    let functions = module.definitions();
    let mut lowering = Lowering {
        has_kernels: functions.iter().any(|&function| module.is_kernel(function)),
        has_regions: profile
            .target
            .splits_launches
            .unwrap_or_else(|| functions.iter().any(|&function| work_items::may_be_non_uniform(module, function))),
        printf_bytes: printf_buffer_bytes(profile),
        event: module.types.all().find(|&ty| module.types.handle(ty) == Some(Handle::Event)),
        scratch: groups::Scratch::default(),
        keeps_subnormal_halves: profile.options.vulkan.denorm_preserve.contains(&FloatWidth::Half),
        normalizes_samplers: (!profile.target.has_unnormalized_samplers).then_some(true),
        leaves_dead_code: false,
    };
    for function in functions {
        module.edit(function, |b, inst| lowering.instruction(b, inst))?;
        if std::mem::take(&mut lowering.leaves_dead_code) {
            dead_code::remove(module, function);
        }
    }
    Ok(())
}

struct Lowering {
    /// A shader's built-in variables are Vulkan's own already.
    has_kernels: bool,
    /// Whether work-groups may differ in size, so that the host launches a range as several regions.
    has_regions: bool,
    printf_bytes: u32,
    /// The type of events, if the module has it.
    event: Option<Type>,
    scratch: groups::Scratch,
    keeps_subnormal_halves: bool,
    /// Known from the first access to an image on.
    normalizes_samplers: Option<bool>,
    leaves_dead_code: bool,
}

/// An instruction that is being replaced.
struct Site<'a> {
    spirv: &'a Spirv<'a>,
    /// The operands that are values or pointers.
    args: SmallVec<[Value; 4]>,
    ty: Type,
}

impl Site<'_> {
    fn literal(&self) -> Option<u32> {
        self.spirv
            .operands
            .iter()
            .find_map(|operand| if let Operand::Literal(word) = *operand { Some(word) } else { None })
    }

    fn pointee(&self) -> Type {
        let pointee =
            |operand: &Operand<'_>| if let Operand::Pointer { pointee, .. } = *operand { Some(pointee) } else { None };
        self.spirv.operands.iter().find_map(pointee).unwrap_or(Type::I8)
    }
}

impl Lowering {
    fn instruction(&mut self, b: &mut Builder<'_, '_>, inst: Value) -> Result<Edit> {
        let ty = b.ty(inst);
        match b.op(inst) {
            Op::Spirv(spirv) => {
                let value = |operand: &Operand<'_>| match *operand {
                    Operand::Value(value) | Operand::Pointer { pointer: value, .. } => Some(value),
                    _ => None,
                };
                let site = Site { spirv, args: spirv.operands.iter().filter_map(value).collect(), ty };
                match spirv.opcode {
                    Opcode::OpenCl(op) => self.extended(b, op, &site),
                    Opcode::Core(op) => self.core(b, op, inst, &site),
                    Opcode::Glsl(_) | Opcode::Reflection(_) => Ok(Edit::Keep),
                }
            }
            Op::BuiltIn(variable) if self.has_kernels => {
                Ok(work_items::lower(b, variable, self.has_regions).map_or(Edit::Keep, Edit::Replace))
            }
            // A copy is over once its group has met at a barrier, so an event has nothing to say.
            Op::Store { value, .. } if Some(b.ty(value)) == self.event => {
                self.leaves_dead_code = true;
                Ok(Edit::Remove)
            }
            Op::Call(_) => Ok(Edit::Keep),
            _ if Some(ty) == self.event => Ok(Edit::Replace(b.zero(ty))),
            _ => Ok(Edit::Keep),
        }
    }

    fn extended(&mut self, b: &mut Builder<'_, '_>, op: Std, site: &Site<'_>) -> Result<Edit> {
        match op {
            Std::prefetch => return Ok(Edit::Remove),
            Std::printf => {
                self.leaves_dead_code = true;
                return printf::lower(b, &site.args, self.printf_bytes).map(Edit::Replace);
            }
            _ => {}
        }
        let value = floats::lower(b, op, &site.args)
            .or_else(|| integers::lower(b, op, &site.args, site.ty))
            .or_else(|| vectors::lower(b, op, &site.args, site.ty));
        value
            .map(Edit::Replace)
            .or_else(|| memory::lower(b, op, site, self.keeps_subnormal_halves))
            .ok_or_else(|| lacking(b, format_args!("{op:?}")))
    }

    fn core<'a>(&mut self, b: &mut Builder<'_, 'a>, op: Core, inst: Value, site: &Site<'a>) -> Result<Edit> {
        use Core::*;
        let args = &site.args[..];
        let is_wide = |b: &Builder<'_, '_>| b.types.lanes(b.ty(args[0])).is_some_and(|lanes| lanes > 4);
        let value = match op {
            IsFinite | IsNormal | SignBitSet => floats::classify(b, op, args[0]),
            Any | All | Dot if is_wide(b) => vectors::fold(b, op, args),
            BitCount | BitReverse if b.types.int_bits(b.ty(args[0])) != Some(32) => {
                integers::bits(b, op, args[0], site.ty)
            }
            ControlBarrier | MemoryBarrier => return synchronization::barrier(b, op, args),
            _ if site.spirv.opcode.is_atomic() => return Ok(synchronization::atomic(b, op, inst, site)),
            GroupAsyncCopy if synchronization::scope(b, args[0]) != Scope::Workgroup => {
                return Err(unsupported(b, "on Vulkan, only a whole work-group copies asynchronously"));
            }
            GroupAsyncCopy => memory::copy_together(b, site),
            GroupWaitEvents => {
                self.leaves_dead_code = true;
                synchronization::meet(b, synchronization::BUFFERS_AND_LOCALS);
                return Ok(Edit::Remove);
            }
            // Vulkan has no clock for a work-group, and the device's serves as one.
            ReadClockKHR if synchronization::scope(b, args[0]) != Scope::Subgroup => {
                let scope = b.word(Scope::Device as u32);
                b.spirv(site.ty, op, &[scope])
            }
            GenericCastToPtrExplicit => memory::cast_if_in_space(b, args[0], site.ty),
            // Its uses name the image and the sampler themselves.
            SampledImage => b.undef(site.ty),
            _ if args.iter().any(|&arg| matches!(b.types.handle(b.ty(arg)), Some(Handle::SampledImage(_)))) => {
                return Err(unsupported(b, "on Vulkan, a sampled image must be made where it is used"));
            }
            _ if images::is_opencl_access(b, site) => {
                let normalizes = *self.normalizes_samplers.get_or_insert_with(|| images::normalizes_samplers(b));
                return images::lower(b, op, site, normalizes);
            }
            _ if is_opencl_only(op) => return Err(lacking(b, format_args!("Op{op:?}"))),
            _ => match Conversion::of(op) {
                Some(conversion) if self.has_kernels || !site.spirv.decorations.is_empty() => {
                    conversions::lower(b, conversion, site)
                }
                _ => return groups::lower(b, op, site, &mut self.scratch),
            },
        };
        Ok(Edit::Replace(value))
    }
}

/// Pipes, device-side enqueue, and Intel's extensions.
fn is_opencl_only(op: Core) -> bool {
    use Core::*;
    let ranges = [
        (ReadPipe, BuildNDRange),
        (SubgroupShuffleINTEL, SubgroupImageBlockWriteINTEL),
        (ConvertFToBF16INTEL, ControlBarrierWaitINTEL),
        (RoundFToTF32INTEL, RoundFToTF32INTEL),
    ];
    ranges.iter().any(|&(first, last)| (first as u32..=last as u32).contains(&(op as u32)))
}

fn lacking(b: &Builder<'_, '_>, name: std::fmt::Arguments<'_>) -> Fault {
    unsupported(b, format!("Vulkan has nothing like OpenCL's `{name}`")).help("translate with `--target opencl`")
}

fn glsl(b: &mut Builder<'_, '_>, op: GlslStd450Op, args: &[Value]) -> Value {
    b.spirv(b.ty(args[0]), op, args)
}

/// A value that the host supplies, as the reflection record tells it to. The interface replaces it.
fn supplied(b: &mut Builder<'_, '_>, ty: Type, record: NonsemanticClspvreflectionOp, subject: &[Value]) -> Value {
    b.spirv(ty, Opcode::Reflection(record), subject)
}

/// The width of each lane.
fn width(b: &Builder<'_, '_>, ty: Type) -> i64 {
    b.types.bits(b.types.scalar(ty)) as i64
}

/// A float's bits, as integers in as many lanes.
fn bits_of(b: &mut Builder<'_, '_>, value: Value) -> Value {
    let ty = b.ty(value);
    let width = width(b, ty) as u32;
    let int = b.types.int(width);
    let ints = b.types.like(ty, int);
    b.bitcast(value, ints)
}

/// A vector of `lanes`, or the only one if `ty` is a scalar.
fn gather(b: &mut Builder<'_, '_>, ty: Type, lanes: &[Value]) -> Value {
    if b.types.lanes(ty).is_some() { b.composite(ty, lanes) } else { lanes[0] }
}
