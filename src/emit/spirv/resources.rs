//! What the IR takes from SPIR-V itself: built-in variables, descriptors and verbatim instructions.

use rspirv::dr::Operand::LiteralString;
use rspirv::grammar::OperandKind;
use rspirv::spirv::{self, BuiltIn, Capability, Decoration, Dim, GlslStd450Op, ImageFormat, Word};
use smallvec::SmallVec;

use super::Emitter;
use super::instructions::rounds;
use super::writer::{Limit, Section};
use crate::ir::{Flags, Function, Global, Handle, Image, Map, Op, Opcode, Operand, Set, Space, Spirv, Type, Value};

#[derive(Default)]
pub struct Table {
    /// The functions that some instruction calls.
    pub called: Set<Function>,
    built_ins: Map<(BuiltIn, Type), Word>,
    instruction_sets: Map<&'static str, Word>,
    /// For each image descriptor, the pointer that it was loaded from.
    image_pointers: Map<Value, Word>,
    /// Descriptors that differ between threads, and the addresses within them.
    non_uniform: Set<Value>,
}

impl<'a> Emitter<'_, 'a> {
    pub(super) fn built_in(&mut self, inst: Value, built_in: BuiltIn) {
        let ty = self.module.ty(inst);
        let variable = self.resources.built_ins.get(&(built_in, ty)).copied().unwrap_or_else(|| {
            let content = self.value_type(ty);
            let variable = self.global_variable(Space::INPUT, content, None);
            self.decorate(variable, Decoration::BuiltIn, &[built_in as u32]);
            if self.target.has_kernel_capability() {
                self.decorate(variable, Decoration::Constant, &[]);
            }
            if self.module.shader.stage == crate::ir::stage::Stage::Pixel {
                self.decorate(variable, Decoration::Flat, &[]);
            }
            self.resources.built_ins.insert((built_in, ty), variable);
            variable
        });
        self.summary.read_built_in(variable);
        self.result_of(inst, spirv::Op::Load, &[variable]);
    }

    pub(super) fn descriptor(&mut self, inst: Value, global: Global, index: Value) {
        let module = self.module;
        let data = &self.module[global];
        let space = module.types.space(module.ty(data.address)).unwrap_or(Space::CONSTANT);
        let is_buffer = module.types.is_pointer(module.ty(inst));
        let mut pointer = self.id(data.address);
        let is_array = data.binding.is_some_and(|binding| binding.count.is_some());
        let varies = is_array && !module[index].is_constant;
        let is_non_uniform = varies && module[inst].flags.contains(Flags::NON_UNIFORM);
        if varies {
            let [dynamic, non_uniform] = indexing_capabilities(space, module.types.handle(data.content));
            self.out.needs.capability(dynamic);
            if is_non_uniform {
                self.out.needs.capability(non_uniform);
                self.resources.non_uniform.insert(inst);
            }
        }
        if is_array {
            let content = self.type_in(data.content, space);
            let ty = self.pointer_type(space, content);
            let index = self.id(index);
            pointer = self.out.temporary(spirv::Op::AccessChain, ty, &[pointer, index]);
            self.mark_non_uniform(&[inst], pointer);
        }
        if is_buffer {
            self.alias(inst, pointer);
        } else {
            self.resources.image_pointers.insert(inst, pointer);
            let id = self.result_of(inst, spirv::Op::Load, &[pointer]);
            self.mark_non_uniform(&[inst], id);
        }
    }

    /// Decorates `id` if any of the values that it is made from differs between threads.
    fn mark_non_uniform(&mut self, sources: &[Value], id: Word) -> bool {
        let differs = sources.iter().any(|source| self.resources.non_uniform.contains(source));
        if differs {
            self.decorate(id, Decoration::NonUniform, &[]);
        }
        differs
    }

    pub(super) fn spread_non_uniform(&mut self, base: Value, inst: Value, id: Word) {
        if self.mark_non_uniform(&[base], id) {
            self.resources.non_uniform.insert(inst);
        }
    }

    pub(super) fn verbatim(&mut self, inst: Value, spirv: &Spirv<'a>) {
        spirv.capabilities.iter().for_each(|&capability| self.out.needs.capability(capability));
        if self.target.has_physical_pointers {
            self.check_spaces(inst, spirv);
        }
        let mut operands = SmallVec::<[Word; 8]>::new();
        let mut extended = |set, number| {
            self.out.limit(Limit::ARGUMENTS, spirv.operands.len());
            operands.extend([self.instruction_set(set), number]);
            spirv::Op::ExtInst
        };
        let op = match spirv.opcode {
            Opcode::Core(op) => op,
            Opcode::OpenCl(op) => extended("OpenCL.std", op as u32),
            Opcode::Glsl(op) => extended("GLSL.std.450", op as u32),
            Opcode::Reflection(op) => extended(REFLECTION, op as u32),
        };
        operands.extend(spirv.operands.iter().map(|&operand| match operand {
            Operand::Value(value) | Operand::Pointer { pointer: value, .. } => self.id(value),
            Operand::Sampled { image, sampler } => self.sampled_image(image, sampler),
            Operand::Texel { image, coordinate } => self.texel_pointer(image, coordinate),
            Operand::Function(function) => self.id(self.module[function].address),
            Operand::Variable { position, indices } => self.stage_pointer(position, indices),
            Operand::Literal(word) => word,
            Operand::String(text) => self.string(text),
        }));
        if let (
            spirv::Op::GroupNonUniformBroadcast | spirv::Op::GroupNonUniformQuadBroadcast,
            [.., Operand::Value(lane)],
        ) = (op, spirv.operands)
            && !self.module[*lane].is_constant
        {
            self.out.needs.version(crate::config::options::SpirvVersion::V1_5);
        }
        let class = self.out.class(op);
        if extends_texels(class, spirv.operands) {
            self.out.needs.version(crate::config::options::SpirvVersion::V1_4);
        }
        self.operand_capabilities(op, class.opname, spirv.operands.first());
        if class.operands.first().is_none_or(|first| first.kind != OperandKind::IdResultType) {
            return self.out.code(op, &[], &operands);
        }
        if matches!(
            op,
            spirv::Op::RayQueryGetIntersectionObjectToWorldKHR | spirv::Op::RayQueryGetIntersectionWorldToObjectKHR
        ) {
            return self.matrix_result(inst, op, &operands);
        }
        let id = self.result_of(inst, op, &operands);
        spirv.decorations.iter().for_each(|one| self.imply(inst, id, one.kind, one.words));
        let may_fuse = matches!(spirv.opcode, Opcode::Glsl(GlslStd450Op::Fma) | Opcode::Core(spirv::Op::Dot));
        if (may_fuse || rounds(op)) && spirv.decorations.iter().all(|one| one.kind != Decoration::NoContraction) {
            self.keep_exact(inst, id);
        }
    }

    /// Asks for what follows from the type of an atomic's target or of an image.
    fn operand_capabilities(&mut self, op: spirv::Op, name: &str, first: Option<&Operand<'_>>) {
        let is_wide = |ty| self.module.types.int_bits(ty) == Some(64) && name.starts_with("Atomic");
        let lacks_format = |image| {
            self.target.has_descriptors && self.image_of(image).is_some_and(|i| i.format == ImageFormat::Unknown)
        };
        let capability = match (op, first.copied()) {
            (_, Some(Operand::Pointer { pointee, .. })) if is_wide(pointee) => Capability::Int64Atomics,
            (_, Some(Operand::Texel { image, .. }))
                if self.image_of(image).is_some_and(|i| is_wide(i.sampled_type)) =>
            {
                Capability::Int64Atomics
            }
            (spirv::Op::ImageRead | spirv::Op::ImageSparseRead, Some(Operand::Value(image))) if lacks_format(image) => {
                Capability::StorageImageReadWithoutFormat
            }
            (spirv::Op::ImageWrite, Some(Operand::Value(image))) if lacks_format(image) => {
                Capability::StorageImageWriteWithoutFormat
            }
            _ => return,
        };
        self.out.needs.capability(capability);
    }

    fn instruction_set(&mut self, name: &'static str) -> Word {
        *self.resources.instruction_sets.entry(name).or_insert_with(|| {
            if name == REFLECTION {
                self.out.needs.extension(super::NON_SEMANTIC);
            }
            self.out.declare(Section::InstructionSets, spirv::Op::ExtInstImport, None, [LiteralString(name.into())])
        })
    }

    fn image_of(&self, value: Value) -> Option<Image> {
        if let Handle::Image(image) = self.module.types.handle(self.module.ty(value))? { Some(image) } else { None }
    }

    fn sampled_image(&mut self, image: Value, sampler: Value) -> Word {
        let Some(kind) = self.image_of(image) else { return self.unexpected("sampling of something that is no image") };
        let ty = self.handle_type(Handle::SampledImage(kind));
        let ids = [image, sampler].map(|value| self.id(value));
        let id = self.out.temporary(spirv::Op::SampledImage, ty, &ids);
        self.mark_non_uniform(&[image, sampler], id);
        id
    }

    fn texel_pointer(&mut self, mut image: Value, coordinate: Value) -> Word {
        while let Op::Cast { value, .. } = self.module.op(image) {
            image = value;
        }
        let (Some(kind), Some(&pointer)) = (self.image_of(image), self.resources.image_pointers.get(&image)) else {
            return self.unexpected("an atomic operation on an image that is no descriptor");
        };
        let texel = self.value_type(kind.sampled_type);
        let ty = self.pointer_type(Space::IMAGE, texel);
        let ids = [pointer, self.id(coordinate), self.number(Type::I32, 0)];
        let id = self.out.temporary(spirv::Op::ImageTexelPointer, ty, &ids);
        self.mark_non_uniform(&[image], id);
        id
    }
}

/// The number is the revision of the instruction set.
pub const REFLECTION: &str = "NonSemantic.ClspvReflection.7";

/// Whether the image operands, whose mask is the only literal of an access, say that texels are signed or unsigned.
fn extends_texels(class: &rspirv::grammar::Instruction<'_>, operands: &[Operand<'_>]) -> bool {
    let extensions = spirv::ImageOperands::SIGN_EXTEND | spirv::ImageOperands::ZERO_EXTEND;
    class.operands.last().is_some_and(|last| last.kind == OperandKind::ImageOperands)
        && operands.iter().any(|operand| matches!(operand, Operand::Literal(mask) if mask & extensions.bits() != 0))
}

/// What it takes to index an array of descriptors at run time, and with an index that differs between threads.
fn indexing_capabilities(space: Space, handle: Option<Handle>) -> [Capability; 2] {
    use Capability::*;
    match handle {
        Some(Handle::Image(Image { dim: Dim::DimBuffer, sampled: 2, .. })) => {
            [StorageTexelBufferArrayDynamicIndexing, StorageTexelBufferArrayNonUniformIndexing]
        }
        Some(Handle::Image(Image { dim: Dim::DimBuffer, .. })) => {
            [UniformTexelBufferArrayDynamicIndexing, UniformTexelBufferArrayNonUniformIndexing]
        }
        Some(Handle::Image(Image { sampled: 2, .. })) => {
            [StorageImageArrayDynamicIndexing, StorageImageArrayNonUniformIndexing]
        }
        Some(Handle::AccelerationStructure) => [Shader, ShaderNonUniform],
        Some(_) => [SampledImageArrayDynamicIndexing, SampledImageArrayNonUniformIndexing],
        None if space == Space::UNIFORM => [UniformBufferArrayDynamicIndexing, UniformBufferArrayNonUniformIndexing],
        None => [StorageBufferArrayDynamicIndexing, StorageBufferArrayNonUniformIndexing],
    }
}
