//! Declares types, parts before wholes.
//!
//! Pointees nest without limit and may form cycles, so the walk keeps its own stack. A cycle is
//! broken at a pointer to a struct, which `OpTypeForwardPointer` announces.

use rspirv::dr::Operand::{self, IdRef, LiteralBit32, LiteralString};
use rspirv::spirv::{AccessQualifier, Capability, Decoration, Dim, ImageFormat, Op, StorageClass, Word};
use smallvec::SmallVec;

use super::writer::{Limit, Section};
use super::{Emitter, NO_ID};
use crate::config::options::Feature;
use crate::diagnostic::{Code, Fault};
use crate::ir::{
    Float, Handle, Image, Map, Place, Space, Struct, Type, TypeKind, Types, has_explicit_layout, map_with_capacity,
};

/// An IR type, and whether it is the twin with offsets and strides that Vulkan's buffers hold.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Key {
    ty: Type,
    laid_out: bool,
}

/// The types that are being declared, each with the position of its next part.
type Stack = SmallVec<[(Key, usize); 8]>;

#[derive(Clone, Copy, Default)]
struct Entry {
    id: Word,
    /// Its parts are being declared.
    is_open: bool,
    /// Has an 8-bit scalar in it, and a 16-bit one, pointees aside.
    narrow: [bool; 2],
    /// Is a struct with the `Block` decoration.
    is_block: bool,
}

pub struct Table {
    entries: Vec<[Entry; 2]>,
    /// By IR type: the id, once some value has had that type.
    of_values: Vec<Word>,
    /// What SPIR-V forbids or discourages declaring twice: all but structs and laid-out arrays.
    interned: Map<(Op, SmallVec<[Operand; 2]>), Word>,
    /// Whether some Vulkan buffer holds 8-bit scalars, and 16-bit ones.
    narrow_storage: [bool; 2],
    /// Where an 8-bit integer, a 16-bit integer and a half were first declared.
    narrow_scalars: [Option<Place>; 3],
}

impl Table {
    pub fn new(types: &Types<'_>) -> Self {
        Self {
            entries: vec![Default::default(); types.all().len()],
            of_values: vec![NO_ID; types.all().len()],
            interned: map_with_capacity(28),
            narrow_storage: [false; 2],
            narrow_scalars: [None; 3],
        }
    }

    fn entry(&mut self, key: Key) -> &mut Entry {
        &mut self.entries[key.ty.as_u32() as usize][usize::from(key.laid_out)]
    }
}

impl Emitter<'_, '_> {
    /// The id of a type that some value has.
    #[inline]
    pub(super) fn value_type(&mut self, ty: Type) -> Word {
        match self.types.of_values[ty.as_u32() as usize] {
            NO_ID => self.new_value_type(ty),
            id => id,
        }
    }

    #[cold]
    fn new_value_type(&mut self, ty: Type) -> Word {
        if self.module.types.float(ty) == Some(Float::Half) {
            self.out.needs.capability(Capability::Float16);
        }
        let id = self.type_in(ty, Space::FUNCTION);
        self.types.of_values[ty.as_u32() as usize] = id;
        id
    }

    fn key(&self, ty: Type, laid_out: bool) -> Key {
        let has_twin = matches!(
            self.module.types[ty],
            TypeKind::Struct(_) | TypeKind::Array { .. } | TypeKind::SpecializedArray { .. }
        );
        Key { ty, laid_out: laid_out && has_twin && !self.target.has_own_layout }
    }

    /// The id of `ty` as the memory of `space` holds it.
    pub(super) fn type_in(&mut self, ty: Type, space: Space) -> Word {
        let key = self.key(ty, has_explicit_layout(space));
        if self.types.entry(key).id == NO_ID {
            let mut waiting = Vec::new();
            self.declare_with_parts(key, &mut waiting);
            while let Some(root) = waiting.pop() {
                self.declare_with_parts(root, &mut waiting);
            }
        }
        self.types.entry(key).id
    }

    /// The id of the struct that a Vulkan buffer holds.
    pub(super) fn block_type(&mut self, ty: Type, space: Space) -> Word {
        let id = self.type_in(ty, space);
        if !matches!(self.module.types[ty], TypeKind::Struct(_)) {
            return self.unexpected("a buffer that holds no struct");
        }
        if !std::mem::replace(&mut self.types.entry(Key { ty, laid_out: true }).is_block, true) {
            self.decorate(id, Decoration::Block, &[]);
        }
        self.narrow_storage(ty, space);
        id
    }

    /// Asks for what it takes to keep the narrow scalars of `ty` in a buffer.
    fn narrow_storage(&mut self, ty: Type, space: Space) {
        let key = self.key(ty, true);
        let narrow = self.types.entry(key).narrow;
        let capabilities = match space {
            Space::UNIFORM => {
                [Capability::UniformAndStorageBuffer8BitAccess, Capability::UniformAndStorageBuffer16BitAccess]
            }
            Space::PUSH_CONSTANT => [Capability::StoragePushConstant8, Capability::StoragePushConstant16],
            _ => [Capability::StorageBuffer8BitAccess, Capability::StorageBuffer16BitAccess],
        };
        for (width, feature) in [Feature::Storage8, Feature::Storage16].into_iter().enumerate() {
            // With `Int8` or `Int16`, SPIR-V needs no more. A host that knows no other capability enables the feature itself.
            let is_implied = self.target.known_capabilities.is_some() && self.profile.has(feature);
            if narrow[width] && !is_implied {
                self.types.narrow_storage[width] = true;
                self.device_feature(feature, capabilities[width]);
            }
        }
    }

    fn device_feature(&mut self, feature: Feature, capability: Capability) {
        self.out.needs.capability(capability);
        if !self.profile.has(feature) {
            let message = format!("the module needs the capability {capability:?}, which the device lacks");
            self.out.fail(Fault::new(Code::MissingFeature, message));
        }
    }

    /// Asks for the capabilities of narrow scalars, which depend on what the module did with them.
    pub(super) fn narrow_types(&mut self) {
        let [byte, short, half] = self.types.narrow_scalars;
        let integers = [(byte, Feature::Int8, Capability::Int8), (short, Feature::Int16, Capability::Int16)];
        for ((place, feature, capability), is_stored) in integers.into_iter().zip(self.types.narrow_storage) {
            // A device without the arithmetic may still load, convert and store.
            if let Some(place) = place.filter(|_| self.profile.has(feature) || !is_stored) {
                self.out.needs.place = place;
                self.device_feature(feature, capability);
            }
        }
        self.out.needs.place = Place::NOWHERE;
        // On OpenCL, a half that is only pointed to needs no arithmetic.
        if half.is_some() && !self.out.needs.has(Capability::Float16) {
            self.out.needs.capability(if !self.target.has_kernel_capability() {
                Capability::Float16
            } else {
                Capability::Float16Buffer
            });
        }
    }

    fn part(&self, key: Key, position: usize) -> Option<Key> {
        let types = &self.module.types;
        let (part, laid_out) = match types[key.ty] {
            TypeKind::Struct(body) => (types[*body.fields.get(position)?].ty, key.laid_out),
            TypeKind::Function { result, params, .. } => {
                (position.checked_sub(1).map_or(Some(result), |position| params.get(position).copied())?, false)
            }
            _ if position > 0 => return None,
            TypeKind::Pointer { space, pointee } => (pointee?, has_explicit_layout(space)),
            TypeKind::Vector { element, .. }
            | TypeKind::Array { element, .. }
            | TypeKind::SpecializedArray { element, .. } => (element, key.laid_out),
            _ => return None,
        };
        Some(self.key(part, laid_out))
    }

    /// Declares `root`, and leaves in `waiting` the pointers that it could only announce.
    fn declare_with_parts(&mut self, root: Key, waiting: &mut Vec<Key>) {
        let mut stack = Stack::from_slice(&[(root, 0)]);
        self.types.entry(root).is_open = true;
        while let Some((key, position)) = stack.pop() {
            let Some(part) = self.part(key, position) else {
                let id = self.declare_type(key);
                let entry = self.types.entry(key);
                entry.id = id;
                entry.is_open = false;
                continue;
            };
            stack.push((key, position + 1));
            let entry = self.types.entry(part);
            if entry.id == NO_ID && !std::mem::replace(&mut entry.is_open, true) {
                stack.push((part, 0));
            } else if entry.id == NO_ID {
                waiting.extend(self.break_cycle(&mut stack, part));
            }
        }
    }

    /// Gives up on the innermost pointer to a struct in the cycle that starts at `start`, and announces it.
    fn break_cycle(&mut self, stack: &mut Stack, start: Key) -> Option<Key> {
        let types = &self.module.types;
        while let Some((key, _)) = stack.pop() {
            self.types.entry(key).is_open = false;
            if let TypeKind::Pointer { space, pointee: Some(pointee) } = types[key.ty]
                && matches!(types[pointee], TypeKind::Struct(_))
                && self.types.entry(key).id == NO_ID
            {
                let id = self.out.new_id();
                let class = Operand::StorageClass(self.storage_class(space));
                self.out.note(Section::Declarations, Op::TypeForwardPointer, [IdRef(id), class]);
                self.types.entry(key).id = id;
                return Some(key);
            }
            if key == start {
                break;
            }
        }
        let fault =
            Fault::new(Code::UnsupportedType, "SPIR-V lets a struct point at itself, but not at an array of itself");
        self.types.entry(start).id = self.out.fail(fault.help("point at the array's first element"));
        None
    }

    /// Writes a type whose parts all have ids.
    fn declare_type(&mut self, key: Key) -> Word {
        let types = &self.module.types;
        self.out.limit(Limit::NESTING, types.depth(key.ty) as usize);
        let mut parts = SmallVec::<[Word; 16]>::new();
        while let Some(part) = self.part(key, parts.len()) {
            let Entry { id, narrow, .. } = *self.types.entry(part);
            parts.push(id);
            let whole = &mut self.types.entry(key).narrow;
            *whole = [0, 1].map(|width| whole[width] || narrow[width] && !types.is_pointer(key.ty));
        }
        match types[key.ty] {
            TypeKind::Void => self.intern(Op::TypeVoid, []),
            TypeKind::Int(1) => self.intern(Op::TypeBool, []),
            TypeKind::Int(bits @ (8 | 16 | 32 | 64)) | TypeKind::SignedInt(bits @ (8 | 16 | 32 | 64)) => {
                self.types.entry(key).narrow = [bits == 8, bits == 16];
                self.int_type(bits, matches!(types[key.ty], TypeKind::SignedInt(_)))
            }
            TypeKind::Float(float @ (Float::Half | Float::Single | Float::Double)) => {
                if float == Float::Half {
                    self.types.entry(key).narrow[1] = true;
                    self.types.narrow_scalars[2] = Some(self.out.needs.place);
                } else if float == Float::Double {
                    self.out.needs.capability(Capability::Float64);
                }
                self.intern(Op::TypeFloat, [LiteralBit32(float.bits())])
            }
            TypeKind::Vector { element, lanes }
                if self.profile.target.lane_counts.contains(&lanes) && !types.is_pointer(element) =>
            {
                self.vector_type(parts[0], lanes)
            }
            TypeKind::Array { element, length: 0 } if key.laid_out => self.array_type(key, element, parts[0], None),
            TypeKind::Array { element, length: length @ 1.. } => {
                let length = self.number(if length <= i32::MAX as u64 { Type::I32 } else { Type::I64 }, length);
                self.array_type(key, element, parts[0], Some(length))
            }
            TypeKind::SpecializedArray { element, id } => {
                let length = self.specialization(Type::I32, id, 1);
                self.array_type(key, element, parts[0], Some(length))
            }
            TypeKind::Struct(body) => self.struct_type(key, body, &parts),
            TypeKind::Pointer { space, pointee: Some(pointee) }
                if !matches!(types[pointee], TypeKind::Function { .. }) =>
            {
                if space == Space::DEVICE && !self.target.has_physical_pointers {
                    self.device_feature(Feature::DeviceAddress, Capability::PhysicalStorageBufferAddresses);
                    self.narrow_storage(pointee, space);
                }
                match self.types.entry(key).id {
                    NO_ID => self.pointer_type(space, parts[0]),
                    announced => {
                        let operands = [Operand::StorageClass(self.storage_class(space)), IdRef(parts[0])];
                        self.out.write(Section::Declarations, Op::TypePointer, None, Some(announced), operands.clone());
                        self.types.interned.insert((Op::TypePointer, operands.into()), announced);
                        announced
                    }
                }
            }
            TypeKind::Pointer { pointee: None, .. } => self.unexpected("a pointer without a pointee"),
            TypeKind::Function { params, variadic: false, .. } => {
                self.out.limit(Limit::PARAMETERS, params.len());
                self.intern(Op::TypeFunction, parts.into_iter().map(IdRef))
            }
            _ => match types.handle(key.ty) {
                Some(handle) => self.handle_type(handle),
                None => {
                    let message = format!("SPIR-V has no type for {}", describe(types[key.ty]));
                    self.out.fail(Fault::new(Code::UnsupportedType, message))
                }
            },
        }
    }

    pub(super) fn intern(&mut self, op: Op, operands: impl IntoIterator<Item = Operand>) -> Word {
        *self.types.interned.entry((op, operands.into_iter().collect())).or_insert_with_key(|(_, operands)| {
            self.out.declare(Section::Declarations, op, None, operands.iter().cloned())
        })
    }

    fn int_type(&mut self, bits: u32, is_signed: bool) -> Word {
        match bits {
            8 | 16 => _ = self.types.narrow_scalars[bits as usize / 16].get_or_insert(self.out.needs.place),
            64 => self.device_feature(Feature::Int64, Capability::Int64),
            _ => {}
        }
        self.intern(Op::TypeInt, [LiteralBit32(bits), LiteralBit32(is_signed.into())])
    }

    pub(super) fn vector_type(&mut self, element: Word, lanes: u32) -> Word {
        if lanes > 4 {
            self.out.needs.capability(Capability::Vector16);
        }
        self.intern(Op::TypeVector, [IdRef(element), LiteralBit32(lanes)])
    }

    pub(super) fn pointer_type(&mut self, space: Space, pointee: Word) -> Word {
        let class = self.storage_class(space);
        self.intern(Op::TypePointer, [Operand::StorageClass(class), IdRef(pointee)])
    }

    fn array_type(&mut self, key: Key, element: Type, element_id: Word, length: Option<Word>) -> Word {
        let op = if length.is_some() { Op::TypeArray } else { Op::TypeRuntimeArray };
        let operands = [element_id].into_iter().chain(length).map(IdRef);
        if !key.laid_out {
            return self.intern(op, operands);
        }
        let id = self.out.declare(Section::Declarations, op, None, operands);
        let stride = self.module.types.size(element);
        let stride = self.layout_word(stride);
        self.decorate(id, Decoration::ArrayStride, &[stride]);
        id
    }

    fn layout_word(&mut self, bytes: u64) -> u32 {
        u32::try_from(bytes).unwrap_or_else(|_| {
            self.out.fail(Fault::new(Code::Limit, format!("an offset of {bytes} bytes does not fit SPIR-V's 32 bits")))
        })
    }

    fn struct_type(&mut self, key: Key, body: Struct<'_>, members: &[Word]) -> Word {
        let name = body.name.unwrap_or_default();
        if body.opaque {
            return self.intern(Op::TypeOpaque, [LiteralString(name.to_text())]);
        }
        self.out.limit(Limit::MEMBERS, members.len());
        let id = self.out.declare(Section::Declarations, Op::TypeStruct, None, members.iter().copied().map(IdRef));
        self.name(id, name);
        if body.packed && self.target.has_own_layout {
            self.decorate(id, Decoration::CPacked, &[]);
        }
        for (position, &field) in (0..).zip(body.fields) {
            let field = &self.module.types[field];
            self.describe_member(id, position, field);
            if key.laid_out {
                let offset = self.layout_word(field.offset);
                self.decorate_member(id, position, Decoration::Offset, &[offset]);
            }
        }
        id
    }

    pub(super) fn handle_type(&mut self, handle: Handle) -> Word {
        match handle {
            Handle::Image(image) => self.image_type(image),
            Handle::SampledImage(image) if image.sampled == 2 || image.dim == Dim::DimBuffer => {
                self.out.fail(Fault::new(Code::UnsupportedType, "a storage image or a buffer cannot have a sampler"))
            }
            Handle::SampledImage(image) => {
                let image = self.image_type(image);
                self.intern(Op::TypeSampledImage, [IdRef(image)])
            }
            Handle::Sampler => self.intern(Op::TypeSampler, []),
            Handle::Event => self.intern(Op::TypeEvent, []),
            Handle::DeviceEvent => self.intern(Op::TypeDeviceEvent, []),
            Handle::Queue => self.intern(Op::TypeQueue, []),
            Handle::ReserveId => self.intern(Op::TypeReserveId, []),
            Handle::Pipe(access) => self.intern(Op::TypePipe, [Operand::AccessQualifier(access)]),
            Handle::PipeStorage => self.intern(Op::TypePipeStorage, []),
            Handle::AccelerationStructure | Handle::RayQuery => {
                self.out.needs.capability(Capability::RayQueryKHR);
                self.out.needs.version(crate::config::options::SpirvVersion::V1_4);
                self.intern(
                    if handle == Handle::RayQuery { Op::TypeRayQueryKHR } else { Op::TypeAccelerationStructureKHR },
                    [],
                )
            }
        }
    }

    fn image_type(&mut self, image: Image) -> Word {
        let Image { sampled_type, dim, depth, arrayed, multisampled, sampled, format, access } = image;
        let is_storage = sampled == 2;
        let needs = [
            (self.target.has_kernel_capability(), Capability::ImageBasic),
            (
                access == Some(AccessQualifier::ReadWrite) && self.target.has_kernel_capability(),
                Capability::ImageReadWrite,
            ),
            (is_storage && dim == Dim::Dim1D, Capability::Image1D),
            (is_storage && dim == Dim::DimBuffer, Capability::ImageBuffer),
            (is_storage && dim == Dim::DimCube && arrayed, Capability::ImageCubeArray),
            (!is_storage && dim == Dim::DimCube && arrayed, Capability::SampledCubeArray),
            (is_storage && multisampled, Capability::StorageImageMultisample),
            (is_storage && multisampled && arrayed, Capability::ImageMSArray),
            (
                !self.target.has_kernel_capability() && self.module.types.int_bits(sampled_type) == Some(64),
                Capability::Int64ImageEXT,
            ),
        ];
        needs.into_iter().filter(|need| need.0).for_each(|need| self.out.needs.capability(need.1));
        let has_texels = match self.module.types[sampled_type] {
            TypeKind::Int(32 | 64) | TypeKind::SignedInt(32 | 64) | TypeKind::Float(Float::Single) => true,
            TypeKind::Void | TypeKind::Int(2..) | TypeKind::SignedInt(_) | TypeKind::Float(_) => {
                self.target.has_kernel_capability()
            }
            _ => false,
        };
        let is_of_format = match format {
            ImageFormat::Unknown => true,
            ImageFormat::R64i | ImageFormat::R64ui => self.module.types.int_bits(sampled_type) == Some(64),
            _ if format >= ImageFormat::Rgba32i => self.module.types.int_bits(sampled_type) == Some(32),
            _ => sampled_type == Type::F32,
        };
        if !has_texels || !self.target.has_kernel_capability() && !is_of_format {
            return self.out.fail(Fault::new(Code::UnsupportedType, "the target has no image with this sampled type"));
        }
        let has_shape = matches!(dim, Dim::Dim1D | Dim::Dim2D | Dim::Dim3D | Dim::DimCube | Dim::DimBuffer);
        let is_usable = sampled <= 2 && (sampled != 0 || self.target.has_kernel_capability());
        if !has_shape || depth > 2 || !is_usable || multisampled && dim != Dim::Dim2D {
            return self.out.fail(Fault::new(Code::UnsupportedType, "the target has no image of this kind"));
        }
        let head = [IdRef(self.value_type(sampled_type)), Operand::Dim(dim)];
        let numbers = [depth, arrayed.into(), multisampled.into(), sampled].map(LiteralBit32);
        let access = (self.target.has_kernel_capability())
            .then(|| Operand::AccessQualifier(access.unwrap_or(AccessQualifier::ReadOnly)));
        self.intern(Op::TypeImage, head.into_iter().chain(numbers).chain([Operand::ImageFormat(format)]).chain(access))
    }

    pub(super) fn storage_class(&mut self, space: Space) -> StorageClass {
        match (space, !self.target.has_kernel_capability()) {
            (Space::FUNCTION, _) => StorageClass::Function,
            (Space::CONSTANT, _) => StorageClass::UniformConstant,
            (Space::WORKGROUP, _) => StorageClass::Workgroup,
            (Space::INPUT, _) => StorageClass::Input,
            // SYCL's spaces 5 and 6 are the parts of global memory on the device and on the host.
            (Space::GLOBAL | Space(5 | 6), false) => StorageClass::CrossWorkgroup,
            (Space::GENERIC, false) => StorageClass::Generic,
            (Space::OUTPUT, true) => StorageClass::Output,
            (Space::PRIVATE, true) => StorageClass::Private,
            (Space::STORAGE_BUFFER, true) => StorageClass::StorageBuffer,
            (Space::UNIFORM, true) => StorageClass::Uniform,
            (Space::PUSH_CONSTANT, true) => StorageClass::PushConstant,
            (Space::IMAGE, true) => StorageClass::Image,
            (Space::DEVICE, true) => StorageClass::PhysicalStorageBuffer,
            (Space(number), _) => {
                let message = format!("the target has no storage class for address space {number}");
                self.out.fail(Fault::new(Code::UnsupportedType, message));
                StorageClass::Function
            }
        }
    }
}

fn describe(kind: TypeKind<'_>) -> String {
    match kind {
        TypeKind::Int(bits) | TypeKind::SignedInt(bits) => format!("`i{bits}`"),
        TypeKind::Float(Float::BFloat) => "`bfloat`".into(),
        TypeKind::Float(float) => format!("a float of {} bits", float.bits()),
        TypeKind::Vector { lanes, .. } => format!("this vector of {lanes} lanes"),
        TypeKind::ScalableVector { .. } => "a scalable vector".into(),
        TypeKind::Array { .. } => "an array of length 0".into(),
        TypeKind::Pointer { .. } => "a pointer to a function".into(),
        TypeKind::Function { .. } => "a variadic function".into(),
        TypeKind::Target { name, .. } => format!("`target(\"{name}\")`"),
        TypeKind::Keyword(keyword) => format!("`{keyword}`"),
        TypeKind::Void | TypeKind::SpecializedArray { .. } | TypeKind::Struct(_) => "this value".into(),
    }
}
