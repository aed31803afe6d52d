//! Image instructions, with their optional operands in SPIR-V's order and the capabilities they need.

use rspirv::spirv::{Capability, Dim, ImageOperands, Op as Core};

use crate::ir::{Builder, Image, Op, Operand, Spirv, Type, Value};

/// An image instruction that is being put together.
#[derive(Clone)]
pub struct ImageInstruction<'a> {
    pub opcode: Core,
    /// A sample's offset by axis, if it is known only at run time.
    pub varying_offset: Vec<Value>,
    operands: Vec<Operand<'a>>,
    options: Vec<(ImageOperands, Value)>,
    capabilities: Vec<Capability>,
}

impl<'a> ImageInstruction<'a> {
    pub fn new(opcode: Core, image: Operand<'a>, values: &[Value]) -> Self {
        let operands = [image].into_iter().chain(values.iter().map(|&value| value.into())).collect();
        Self { opcode, varying_offset: Vec::new(), operands, options: Vec::new(), capabilities: Vec::new() }
    }

    /// Reads one texel without a sampler.
    pub fn read(image: Image, handle: Value, coordinate: Value) -> Self {
        Self::new(if is_storage(image) { Core::ImageRead } else { Core::ImageFetch }, handle.into(), &[coordinate])
    }

    /// Adds an optional operand. `Grad` is added twice, once for each of its values.
    pub fn option(&mut self, option: ImageOperands, value: Value) {
        self.options.push((option, value));
        if option == ImageOperands::OFFSET {
            self.capabilities.push(Capability::ImageGatherExtended);
        } else if option == ImageOperands::MIN_LOD {
            self.capabilities.push(Capability::MinLod);
        }
    }

    pub fn emit(mut self, b: &mut Builder<'_, 'a>, ty: Type) -> Value {
        if let Some(axis) = self.varying_offset.iter().position(|&offset| !b[offset].is_constant) {
            return self.emit_for_each_offset(b, ty, axis);
        }
        if !self.varying_offset.is_empty() {
            let offset = super::vector_of(b, &self.varying_offset);
            self.option(ImageOperands::CONST_OFFSET, offset);
        }
        if !self.options.is_empty() {
            self.options.sort_by_key(|option| option.0.bits());
            self.operands.push(Operand::Literal(self.options.iter().fold(0, |mask, option| mask | option.0.bits())));
            self.operands.extend(self.options.iter().map(|option| Operand::from(option.1)));
        }
        instruction(b, ty, self.opcode, &self.operands, &self.capabilities)
    }

    /// Vulkan's offset is a constant, and moving the coordinate instead is wrong between two levels. Direct3D's has four bits.
    fn emit_for_each_offset(self, b: &mut Builder<'_, 'a>, ty: Type, axis: usize) -> Value {
        let nibble = b.and(self.varying_offset[axis], 15);
        let Ok(result) = b.switch(nibble, &Vec::from_iter((0..15).map(|case| vec![case])), |b, arm| {
            let mut fixed = self.clone();
            fixed.varying_offset[axis] = b.int(Type::I32, (arm as i64 ^ 8) - 8);
            Ok::<_, std::convert::Infallible>(Some(fixed.emit(b, ty)))
        });
        result.unwrap_or_else(|| b.undef(ty))
    }
}

/// An instruction that asks about an image rather than its texels.
pub fn query<'a>(b: &mut Builder<'_, 'a>, ty: Type, opcode: Core, operands: &[Operand<'a>]) -> Value {
    instruction(b, ty, opcode, operands, &[Capability::ImageQuery])
}

pub fn is_storage(image: Image) -> bool {
    image.sampled == 2
}

pub fn has_levels(image: Image) -> bool {
    !is_storage(image) && !image.multisampled && image.dim != Dim::DimBuffer
}

/// A core instruction whose operands call for `capabilities`.
fn instruction<'a>(
    b: &mut Builder<'_, 'a>,
    ty: Type,
    opcode: Core,
    operands: &[Operand<'a>],
    capabilities: &[Capability],
) -> Value {
    let spirv = Spirv {
        opcode: opcode.into(),
        operands: b.arena.alloc_slice_copy(operands),
        capabilities: b.arena.alloc_slice_copy(capabilities),
        decorations: &[],
    };
    b.push(ty, Op::Spirv(b.arena.alloc(spirv)))
}
