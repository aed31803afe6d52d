//! Declares constants and global variables, each after what it mentions.

use rspirv::dr::Operand::{self, IdRef, LiteralBit32, LiteralBit64};
use rspirv::spirv::{self, Capability, Decoration, SamplerAddressingMode, SamplerFilterMode, Word};
use smallvec::SmallVec;

use super::annotations::is_exported;
use super::writer::{Limit, Section, id_operands};
use super::{Emitter, NO_ID};
use crate::diagnostic::{Code, Fault};
use crate::ir::has_explicit_layout;
use crate::ir::{Global, GlobalKind, Handle, Map, Op, Set, Space, Type, TypeKind, Value, map_with_capacity};

pub struct Table {
    numbers: Map<(Type, u64), Word>,
    specializations: Map<(Type, u32, u64), Word>,
    /// The constants that are known only once the module is loaded: addresses, specialization
    /// constants, and what is made of them. Their ids are kept apart so that each use is noticed.
    late: Map<Value, Word>,
    variables: usize,
}

impl Table {
    pub fn new() -> Self {
        Self {
            numbers: map_with_capacity(28),
            specializations: Map::default(),
            late: map_with_capacity(14),
            variables: 0,
        }
    }
}

impl Emitter<'_, '_> {
    /// The id of a constant that the table of plain ids lacks.
    #[inline(never)]
    pub(super) fn constant(&mut self, value: Value) -> Word {
        let late = self.constants.late.get(&value).copied().or_else(|| {
            self.declare_with_operands(value);
            self.constants.late.get(&value).copied()
        });
        match late {
            Some(id) => {
                self.summary.mention(value);
                id
            }
            None => self.ids[value.as_u32() as usize],
        }
    }

    pub(super) fn known_constant(&self, value: Value) -> Option<Word> {
        let plain = self.ids[value.as_u32() as usize];
        if plain == NO_ID { self.constants.late.get(&value).copied() } else { Some(plain) }
    }

    /// Whether a constant has been declared and mentions no symbol.
    pub(super) fn is_plain(&self, value: Value) -> bool {
        self.ids[value.as_u32() as usize] != NO_ID
    }

    /// What must be declared ahead of a constant: its operands, or a variable's initializer.
    pub(super) fn for_each_dependency(&self, value: Value, visit: impl FnMut(Value)) {
        match self.module.op(value) {
            Op::Global(global) => {
                let initializer = self.module[global].initializer;
                initializer.filter(|&value| !self.module.is_undefined(value)).into_iter().for_each(visit);
            }
            op => op.for_each_operand(visit),
        }
    }

    /// Initializers chain without limit, so the walk keeps its own stack.
    fn declare_with_operands(&mut self, root: Value) {
        if let Op::Bits(bits) = self.module.op(root) {
            self.ids[root.as_u32() as usize] = self.number(self.module.ty(root), bits);
            return;
        }
        let mut stack = SmallVec::<[(Value, bool); 16]>::from_slice(&[(root, false)]);
        let mut open = Set::default();
        while let Some((value, is_ready)) = stack.pop() {
            if self.known_constant(value).is_some() {
                continue;
            }
            if is_ready {
                self.declare_constant(value);
            } else if open.insert(value) {
                stack.push((value, true));
                let start = stack.len();
                self.for_each_dependency(value, |operand| stack.push((operand, false)));
                stack[start..].reverse();
            } else {
                let message = "an initializer leads back to its own variable, and SPIR-V cannot refer ahead";
                let fault = Fault::new(Code::UnsupportedInstruction, message).help("store the address at run time");
                self.ids[value.as_u32() as usize] = self.out.fail(fault);
            }
        }
    }

    fn declare_constant(&mut self, value: Value) {
        let ty = self.module.ty(value);
        let op = self.module.op(value);
        let mut is_late = true;
        let id = match op {
            Op::Global(global) => self.variable(global),
            Op::Function(function) => self.function_id(function),
            Op::SpecConstant { id, default } => self.specialization(ty, id, default),
            Op::Chain { .. } | Op::Cast { .. } | Op::Binary { .. } | Op::Compare { .. } | Op::Select { .. } => {
                self.constant_expression(value)
            }
            Op::Composite(members) if members.iter().any(|member| self.constants.late.contains_key(member)) => {
                self.composite(spirv::Op::SpecConstantComposite, ty, members)
            }
            _ => {
                is_late = false;
                self.plain_constant(ty, op)
            }
        };
        if is_late {
            self.constants.late.insert(value, id);
        } else {
            self.ids[value.as_u32() as usize] = id;
        }
        if matches!(op, Op::Composite(_) | Op::SpecConstant { .. }) {
            self.describe(value, id);
        }
    }

    fn lacks_null(&self, ty: Type) -> bool {
        let handle = self.module.types.handle(self.module.types.decay(ty));
        matches!(
            handle,
            Some(Handle::Image(_) | Handle::SampledImage(_) | Handle::Sampler | Handle::Pipe(_) | Handle::PipeStorage)
        )
    }

    fn plain_constant(&mut self, ty: Type, op: Op<'_>) -> Word {
        let types = &self.module.types;
        match op {
            Op::Bits(bits) => self.number(ty, bits),
            Op::Undef | Op::Poison => self.declare(spirv::Op::Undef, ty, []),
            Op::Zero if self.lacks_null(ty) => self.declare(spirv::Op::Undef, ty, []),
            Op::Zero | Op::Composite([]) => self.declare(spirv::Op::ConstantNull, ty, []),
            Op::Composite(members) => self.composite(spirv::Op::ConstantComposite, ty, members),
            Op::Data(bytes) if bytes.iter().all(|&byte| byte == 0) => self.declare(spirv::Op::ConstantNull, ty, []),
            Op::Data(bytes) => {
                let element = types.member(ty, 0).map_or(Type::I8, |member| member.1);
                let elements = bytes.chunks(types.store_size(element).max(1) as usize);
                self.out.limit(Limit::ELEMENTS, elements.len());
                let bits =
                    elements.take(Limit::ELEMENTS.0).map(|le| le.iter().rfold(0, |all, &b| all << 8 | u64::from(b)));
                let ids: Vec<Word> = bits.map(|bits| self.number(element, bits)).collect();
                self.declare(spirv::Op::ConstantComposite, ty, id_operands(&ids))
            }
            Op::Sampler(bits) => self.literal_sampler(ty, bits),
            Op::WideBits(_) => self.value_type(ty),
            _ => self.unexpected("a constant that SPIR-V lacks"),
        }
    }

    fn declare(&mut self, op: spirv::Op, ty: Type, operands: impl IntoIterator<Item = Operand>) -> Word {
        let ty = self.value_type(ty);
        self.out.declare(Section::Declarations, op, Some(ty), operands)
    }

    fn composite(&mut self, op: spirv::Op, ty: Type, members: &[Value]) -> Word {
        self.out.limit(Limit::ELEMENTS, members.len());
        let ids: Vec<Word> = members.iter().map(|&member| self.constituent(member)).collect();
        self.declare(op, ty, id_operands(&ids))
    }

    /// A variable is no constant to SPIR-V, but the address of its element 0 is one.
    fn constituent(&mut self, member: Value) -> Word {
        let id = self.known_constant(member).unwrap_or(NO_ID);
        if !matches!(self.module.op(member), Op::Global(_)) {
            return id;
        }
        let op = Operand::LiteralSpecConstantOpInteger(spirv::Op::InBoundsPtrAccessChain);
        let operands = [op, IdRef(id), IdRef(self.number(Type::I32, 0))];
        self.declare(spirv::Op::SpecConstantOp, self.module.ty(member), operands)
    }

    /// The id of a scalar constant.
    pub(super) fn number(&mut self, ty: Type, bits: u64) -> Word {
        if let Some(&id) = self.constants.numbers.get(&(ty, bits)) {
            return id;
        }
        let id = self.scalar([spirv::Op::ConstantFalse, spirv::Op::ConstantTrue, spirv::Op::Constant], ty, bits);
        self.constants.numbers.insert((ty, bits), id);
        id
    }

    /// The id of a scalar that the host may override.
    pub(super) fn specialization(&mut self, ty: Type, number: u32, default: u64) -> Word {
        use spirv::Op::{SpecConstant, SpecConstantFalse, SpecConstantTrue};
        if let Some(&id) = self.constants.specializations.get(&(ty, number, default)) {
            return id;
        }
        let id = self.scalar([SpecConstantFalse, SpecConstantTrue, SpecConstant], ty, default);
        self.decorate(id, Decoration::SpecId, &[number]);
        self.constants.specializations.insert((ty, number, default), id);
        id
    }

    fn scalar(&mut self, [no, yes, other]: [spirv::Op; 3], ty: Type, bits: u64) -> Word {
        match ty {
            Type::BOOL => self.declare(if bits == 0 { no } else { yes }, ty, []),
            _ => self.declare(other, ty, [self.literal(ty, bits)]),
        }
    }

    /// A number as an operand. One narrower than a word is extended as its type's signedness says.
    pub(super) fn literal(&self, ty: Type, bits: u64) -> Operand {
        match self.module.types[ty] {
            TypeKind::SignedInt(width @ 1..32) => LiteralBit32(((bits as i32) << (32 - width) >> (32 - width)) as u32),
            _ if self.module.types.bits(ty) > 32 => LiteralBit64(bits),
            _ => LiteralBit32(bits as u32),
        }
    }

    /// The bits are `CLK_NORMALIZED_COORDS_TRUE`, three of addressing mode, and one for each filter.
    fn literal_sampler(&mut self, ty: Type, bits: u32) -> Word {
        let Some(addressing) = SamplerAddressingMode::from_u32(bits >> 1 & 7) else {
            let message = format!("the sampler {bits:#x} has no valid addressing mode");
            return self.out.fail(Fault::new(Code::UnsupportedBuiltin, message));
        };
        let filter = if bits & 0x20 == 0 { SamplerFilterMode::Nearest } else { SamplerFilterMode::Linear };
        let operands =
            [Operand::SamplerAddressingMode(addressing), LiteralBit32(bits & 1), Operand::SamplerFilterMode(filter)];
        self.declare(spirv::Op::ConstantSampler, ty, operands)
    }

    fn variable(&mut self, global: Global) -> Word {
        let data = &self.module[global];
        let space = self.module.types.space(self.module.ty(data.address)).unwrap_or(Space::FUNCTION);
        if matches!(space, Space::FUNCTION | Space::GENERIC)
            || matches!(data.kind, GlobalKind::Alias | GlobalKind::IndirectFunction)
        {
            return self.unexpected(format_args!("`@{}`, which cannot be a global variable,", data.symbol.name));
        }
        let mut content = match !self.target.has_own_layout && has_explicit_layout(space) {
            true => self.block_type(data.content, space),
            false => self.type_in(data.content, space),
        };
        match data.binding.and_then(|binding| binding.count) {
            Some(0) => {
                self.out.needs.capability(Capability::RuntimeDescriptorArray);
                content = self.intern(spirv::Op::TypeRuntimeArray, [IdRef(content)]);
            }
            Some(count) => {
                let count = self.number(Type::I32, count.into());
                content = self.intern(spirv::Op::TypeArray, [IdRef(content), IdRef(count)]);
            }
            None => {}
        }
        let initializer = match data.initializer {
            _ if data.binding.is_some() || has_explicit_layout(space) => None,
            Some(value) if space == Space::INPUT && !self.module.is_undefined(value) => {
                let message = format!("`@{}` is an input, and cannot have an initializer", data.symbol.name);
                Some(self.out.fail(Fault::new(Code::UnsupportedInstruction, message)))
            }
            Some(value)
                if self.lacks_null(data.content)
                    && matches!(self.module.op(value), Op::Zero | Op::Undef | Op::Poison) =>
            {
                None
            }
            // Vulkan takes no other spelling of zero there.
            Some(value) if space == Space::WORKGROUP && self.module.as_bits(value) == Some(0) => {
                Some(self.declare(spirv::Op::ConstantNull, data.content, []))
            }
            Some(value) if !self.module.is_undefined(value) => self.known_constant(value),
            // Drivers take a variable without an initializer in these spaces for a declaration.
            Some(_) if self.target.has_linkage && matches!(space, Space::GLOBAL | Space::CONSTANT) => {
                Some(self.declare(spirv::Op::ConstantNull, data.content, []))
            }
            _ => None,
        };
        let id = self.global_variable(space, content, initializer);
        self.name(id, data.symbol.name);
        self.describe(data.address, id);
        self.link(data.address, id, &data.symbol, data.initializer.is_some());
        if let Some(binding) = data.binding {
            self.imply(data.address, id, Decoration::DescriptorSet, &[binding.set]);
            self.imply(data.address, id, Decoration::Binding, &[binding.binding]);
        }
        if self.target.has_kernel_capability() && data.kind == GlobalKind::Constant {
            self.imply(data.address, id, Decoration::Constant, &[]);
        }
        if self.target.has_physical_pointers && data.symbol.align != 0 {
            self.imply(data.address, id, Decoration::Alignment, &[data.symbol.align]);
        }
        id
    }

    pub(super) fn global_variable(&mut self, space: Space, content: Word, initializer: Option<Word>) -> Word {
        self.constants.variables += 1;
        self.out.limit(Limit::GLOBALS, self.constants.variables);
        let pointer = self.pointer_type(space, content);
        let class = Operand::StorageClass(self.storage_class(space));
        let operands = [class].into_iter().chain(initializer.map(IdRef));
        self.out.declare(Section::Declarations, spirv::Op::Variable, Some(pointer), operands)
    }

    /// Declares what matters although no code uses it: exported variables and decorated constants.
    pub(super) fn unused_constants(&mut self) {
        let module = self.module;
        let globals = module.live_globals().into_iter().map(|global| &module[global]);
        let exports =
            globals.filter(|data| self.target.has_linkage && data.initializer.is_some() && is_exported(&data.symbol));
        let mut values: Vec<Value> = exports.map(|data| data.address).collect();
        let start = values.len();
        values.extend(module.decorations.keys().filter(|&&value| {
            module[value].is_constant && matches!(module.op(value), Op::Composite(_) | Op::SpecConstant { .. })
        }));
        values[start..].sort_unstable();
        for value in values {
            self.out.needs.place = module[value].place;
            self.id(value);
        }
    }
}
