//! Turns a kernel's parameters into bindings, and its plain ones into the members of one block.
//!
//! A parameter that is split is bound as if the kernel had declared its pieces in that place: first the
//! ordinary part, as a C struct of the remaining fields, and then each resource by its offset.

use std::mem;

use rspirv::spirv::{AccessQualifier, Dim};

use super::launch::{required_size, take_subgroup_size};
use super::{ARGUMENT_SET, Interface, Kernel};
use crate::PlainArguments;
use crate::diagnostic::{Code, Fault, Result, SUBJECT};
use crate::ir::{
    Access, AttributeList, Binding, Builder, Cast, Function, Global, Handle, Linkage, Map, MemoryCopy, Module, Name,
    Op, Place, Space, Symbol, Type, TypeKind, Types, Value,
};
use crate::legalize::layout::{inherit, is_resource};
use crate::legalize::split::Shapes;
use crate::lower::builtins::listed_handle;
use crate::profile::Profile;
use crate::reflection::{Argument, EntryPoint, Passing};
use crate::rules::shapes::Shape;

/// The bytes of push constants and of a uniform buffer that every device has.
pub const MOST_PUSHED: u64 = 128;
const MOST_UNIFORM: u64 = 16_384;

struct Binder<'b, 'm, 'a> {
    b: Builder<'m, 'a>,
    interface: &'b mut Interface,
    shapes: &'b Shapes,
    arguments: Vec<Argument>,
    handles: Vec<(Value, u32)>,
    next_binding: u32,
}

/// One parameter, and where its ordinary part is in the block of plain arguments.
#[derive(Clone, Copy)]
struct Parameter<'a> {
    value: Value,
    name: Name<'a>,
    /// What it is, or what it delivers if it is an implicit deref.
    ty: Type,
    is_deref: bool,
    ordinary: Option<(Type, u64)>,
    declared: Option<Type>,
    is_unaliased: bool,
}

/// The part of a `ty` that is not resources, laid out anew.
fn ordinary(types: &mut Types<'_>, shapes: &Shapes, ty: Type) -> Option<Type> {
    match (shapes.of(ty), types[ty]) {
        (Shape::Simple, _) => (!is_resource(types, ty)).then_some(ty),
        // A struct that only has members that hold nothing keeps its layout.
        (Shape::Pair, _) if !types.has_pointer(ty) && !types.has_handle(ty) => Some(ty),
        (Shape::Pair, TypeKind::Array { element, length }) => {
            ordinary(types, shapes, element).map(|it| types.array(it, length))
        }
        (Shape::Pair, TypeKind::Struct(body)) => {
            let kept = body.fields.iter().filter_map(|&field| Some((field, ordinary(types, shapes, types[field].ty)?)));
            let (fields, members): (Vec<_>, Vec<_>) = kept.unzip();
            let part = types.new_struct(body.name, &members, body.packed);
            inherit(types, part, &fields);
            Some(part)
        }
        _ => None,
    }
}

impl Interface {
    pub(super) fn bind_arguments(
        &mut self,
        module: &mut Module<'_>,
        kernel: Function,
        shapes: &Shapes,
        declared: &Map<Value, Type>,
        reserved: u64,
        profile: &Profile<'_>,
    ) -> Result<()> {
        let (mut parameters, mut members, mut size) = (Vec::new(), Vec::new(), 0u64);
        let handles = handles_behind_pointers(module, kernel);
        for (position, &value) in module[kernel].params.iter().enumerate() {
            let delivered = shapes.blocks.get(&value).copied();
            let ty = delivered.or(handles.get(&value).copied()).unwrap_or(module.ty(value));
            shapes.pieces(module, ty, value)?;
            let ordinary = ordinary(&mut module.types, shapes, ty).map(|part| {
                let offset = size.next_multiple_of(module.types.align(part).min(32).into());
                size = offset.saturating_add(module.types.size(part)).min(u32::MAX.into());
                (part, offset)
            });
            members.extend(ordinary);
            let listed = module[kernel].symbol.metadata.get("kernel_arg_name").item(position).text();
            let pointee = declared.get(&value).copied();
            parameters.push(Parameter {
                value,
                name: listed.or(module.names.get(&value).copied()).unwrap_or_default(),
                ty,
                is_deref: delivered.is_some(),
                ordinary,
                // Without `cl_khr_fp16`, a `half *` only stores numbers, and must not ask the device for halves.
                declared: pointee.filter(|&ty| ty != Type::F16),
                is_unaliased: module[kernel].attributes.param(position).has("noalias"),
            });
        }
        let launch = u64::from(self.launch_bytes());
        let start = launch
            .next_multiple_of(members.iter().map(|it| module.types.align(it.0).min(32)).max().unwrap_or(1).into());
        let passing = profile.options.vulkan.plain_arguments.unwrap_or(match size {
            _ if start + size.next_multiple_of(4) + reserved <= MOST_PUSHED => PlainArguments::PushConstants,
            ..=MOST_UNIFORM => PlainArguments::Uniform,
            _ => PlainArguments::Storage,
        });
        let mut pushed: Vec<_> = (0..launch).step_by(4).map(|offset| (Type::I32, offset)).collect();
        let push_constants = if passing == PlainArguments::PushConstants {
            parameters.iter_mut().flat_map(|parameter| &mut parameter.ordinary).for_each(|part| part.1 += start);
            pushed.extend(members.iter().map(|&(ty, offset)| (ty, start + offset)));
            self.add_block(module, kernel, Space::PUSH_CONSTANT, &pushed, start + size)
        } else {
            self.add_block(module, kernel, Space::PUSH_CONSTANT, &pushed, launch)
        };
        let block = match passing {
            PlainArguments::PushConstants => push_constants,
            PlainArguments::Uniform => self.add_block(module, kernel, Space::UNIFORM, &members, size),
            PlainArguments::Storage => self.add_block(module, kernel, Space::STORAGE_BUFFER, &members, size),
        };

        let entry = module[kernel].blocks[0];
        let body = mem::take(&mut module[entry].insts);
        let b = Builder { module, function: kernel, block: entry, place: Place::NOWHERE };
        let (arguments, handles) = Default::default();
        let mut binder = Binder { b, interface: self, shapes, arguments, handles, next_binding: 0 };
        binder.bind_all(&parameters, block, passing)?;
        let Binder { arguments, handles, .. } = binder;

        let mut insts = mem::take(&mut module[entry].insts);
        insts.extend(body);
        insts.sort_by_key(|&inst| !matches!(module[inst].op, Op::Alloca { count: None, .. }));
        module[entry].insts = insts;
        module.update_uses(kernel);
        let attributes = AttributeList { function: module[kernel].attributes.function, ..AttributeList::default() };
        (module[kernel].params, module[kernel].attributes) = (&[], module.arena.alloc(attributes));
        module[kernel].signature = module.types.function(Type::VOID, &[], false);
        let name = String::from_utf8_lossy(module[kernel].symbol.name.0).into_owned();
        let work_group_size = required_size(module, kernel);
        let subgroup_sizes = take_subgroup_size(module, kernel).map(|size| [size; 2]);
        let described =
            EntryPoint { name, work_group_size, subgroup_sizes, arguments, argument_properties: Vec::new() };
        self.kernels.push(Kernel { function: kernel, described, push_constants, handles });
        Ok(())
    }

    fn add_block(
        &mut self,
        module: &mut Module<'_>,
        kernel: Function,
        space: Space,
        members: &[(Type, u64)],
        size: u64,
    ) -> Global {
        let content =
            module.types.struct_at_offsets(Some("arguments".into()), members, false, size.next_multiple_of(4), 4);
        let block = module.add_global(internal("arguments".into()), space, content);
        self.owners.insert(block, kernel);
        self.unaliased.insert(block);
        block
    }
}

/// LLVM 15 and 16 have plain pointers for images and samplers. The kernel's argument information
/// tells which those are, or else its uses do.
fn handles_behind_pointers(module: &mut Module<'_>, kernel: Function) -> Map<Value, Type> {
    let mut handles = Map::default();
    let (metadata, params) = (module[kernel].symbol.metadata, module[kernel].params);
    for (position, &param) in params.iter().enumerate() {
        let listed = |list| metadata.get(list).item(position).text().unwrap_or_default().as_str();
        let handle = listed_handle(listed("kernel_arg_base_type"), listed("kernel_arg_access_qual"));
        if let Some(handle) = handle.filter(|_| module.types.is_pointer(module.ty(param))) {
            handles.insert(param, module.types.handle_type(handle));
        }
    }
    for inst in module.insts(kernel) {
        if let Op::Cast { op: Cast::Bitcast, value } = module[inst].op
            && matches!(module[value].op, Op::Param(_))
            && module.types.is_pointer(module.ty(value))
            && module.types.has_handle(module.ty(inst))
        {
            handles.entry(value).or_insert(module.ty(inst));
        }
    }
    handles
}

impl<'a> Binder<'_, '_, 'a> {
    /// `global` is the block of plain arguments.
    fn bind_all(&mut self, parameters: &[Parameter<'a>], global: Global, passing: PlainArguments) -> Result<()> {
        let is_pushed = passing == PlainArguments::PushConstants;
        let block = if is_pushed { self.b[global].address } else { self.descriptor(global, None) };
        for &parameter in parameters {
            self.b.place = self.b[parameter.value].place;
            let value = self.bind(parameter, block)?;
            let is_handle = self.b.types.handle(parameter.ty).is_some();
            let value = if is_handle { self.b.bitcast(value, self.b.ty(parameter.value)) } else { value };
            self.b.replace(parameter.value, value);
        }
        let (set, binding) = (ARGUMENT_SET, self.next_binding);
        self.b[global].binding = (!is_pushed).then_some(Binding { set, binding, count: None });
        for argument in &mut self.arguments {
            argument.passing = match (argument.passing, passing) {
                (Passing::PushConstant { offset, size }, PlainArguments::Uniform) => {
                    Passing::InUniformBuffer { set, binding, offset, size }
                }
                (Passing::PushConstant { offset, size }, PlainArguments::Storage) => {
                    Passing::InStorageBuffer { set, binding, offset, size }
                }
                (other, _) => other,
            };
        }
        Ok(())
    }

    /// Returns what stands for the parameter in the body.
    fn bind(&mut self, parameter: Parameter<'a>, block: Value) -> Result<Value> {
        let Parameter { value, name, ty, .. } = parameter;
        let source = parameter.ordinary.map(|(part, offset)| {
            self.describe(name, Passing::PushConstant { offset: offset as u32, size: self.b.types.size(part) as u32 });
            (part, self.b.offset_by(block, offset as i64))
        });
        let access = Access::aligned(self.b.types.align(ty));
        match source {
            _ if parameter.is_deref || self.shapes.is_split(ty) => {}
            Some((_, address)) => return Ok(self.b.load(ty, address, access)),
            None => return self.resource(ty, name, parameter.declared, parameter.is_unaliased),
        }
        // The body may write to it, or index it differently in each thread, and a block allows neither.
        let pointer = if parameter.is_deref { self.b.ty(value) } else { self.b.types.pointer(Space::FUNCTION) };
        let copy = self.b.push(pointer, Op::Alloca { ty, count: None, align: access.align });
        self.interface.has_copied_arguments = true;
        if let Some((part, address)) = source {
            self.copy_ordinary(copy, ty, address, part);
        }
        for piece in self.shapes.pieces(&self.b, ty, value)? {
            if is_resource(&self.b.types, piece.ty) {
                let resource =
                    self.resource(piece.ty, self.b.new_name(format_args!("{name}{}", piece.path)), None, false)?;
                let address = self.b.offset_by(copy, piece.offset as i64);
                self.b.store(address, resource, access.at(piece.offset));
            }
        }
        Ok(if parameter.is_deref { copy } else { self.b.load(ty, copy, access) })
    }

    /// Copies each field of `part`, which is at `from`, to its place in the `ty` at `to`.
    fn copy_ordinary(&mut self, to: Value, ty: Type, from: Value, part: Type) {
        let b = &mut self.b;
        if ty == part {
            let (length, access) = (b.module.word(b.module.types.size(ty) as u32), Access::aligned(1));
            return b.effect(Op::Copy(b.arena.alloc(MemoryCopy {
                to,
                from,
                length,
                write: access,
                read: access,
                may_overlap: false,
            })));
        }
        for (position, (member, offset)) in (0..).zip(b.types.members(part).collect::<Vec<_>>()) {
            let types = &self.b.types;
            let source = types.fields_of(part).get(position as usize).and_then(|&field| types[field].source);
            let Some((_, whole, at)) = types.member(ty, source.map_or(position, |field| types.position(field))) else {
                continue;
            };
            let (to, from) = (self.b.offset_by(to, at as i64), self.b.offset_by(from, offset as i64));
            self.copy_ordinary(to, whole, from, member);
        }
    }

    fn describe(&mut self, name: Name<'_>, passing: Passing) {
        let name = String::from_utf8_lossy(name.0).into_owned();
        self.arguments.push(Argument { ordinal: self.arguments.len() as u32, name, passing });
    }

    /// Binds the next argument, which is a resource of type `ty`.
    fn resource(&mut self, ty: Type, name: Name<'a>, pointee: Option<Type>, is_unaliased: bool) -> Result<Value> {
        let (set, binding) = (ARGUMENT_SET, self.next_binding);
        let memory = self.b.types.array(pointee.unwrap_or(Type::I8), 0);
        let (space, content, passing) = match (self.b.types.handle(ty), self.b.types.space(ty)) {
            (_, Some(Space::WORKGROUP)) => {
                let specialization_id = self.interface.new_specialization_id();
                (Space::WORKGROUP, memory, Passing::Workgroup { specialization_id, element_size: 4 })
            }
            (_, Some(_)) => (Space::STORAGE_BUFFER, memory, Passing::StorageBuffer { set, binding }),
            (Some(Handle::Sampler), _) => (Space::CONSTANT, ty, Passing::Sampler { set, binding }),
            (Some(Handle::Image(image)), _) => {
                let is_read_only = image.access.is_none_or(|access| access == AccessQualifier::ReadOnly);
                let passing = match (image.dim == Dim::DimBuffer, is_read_only) {
                    (true, true) => Passing::UniformTexelBuffer { set, binding },
                    (true, false) => Passing::StorageTexelBuffer { set, binding },
                    (false, true) => Passing::SampledImage { set, binding },
                    (false, false) => Passing::StorageImage { set, binding },
                };
                (Space::CONSTANT, ty, passing)
            }
            _ => {
                return Err(Fault::new(
                    Code::UnsupportedType,
                    format!("Vulkan has no way to pass {SUBJECT} to a kernel"),
                )
                .at(self.b.place));
            }
        };
        let global = self.b.add_global(internal(name), space, content);
        self.interface.owners.insert(global, self.b.function);
        self.interface.unaliased.extend(is_unaliased.then_some(global));
        self.describe(name, passing);
        if space == Space::WORKGROUP {
            self.interface.local_arguments.insert(global, (self.interface.kernels.len(), self.arguments.len() - 1));
            return Ok(self.b[global].address);
        }
        self.b[global].binding = Some(Binding { set, binding, count: None });
        self.next_binding += 1;
        let resource = self.descriptor(global, Some(ty));
        self.handles.extend((space == Space::CONSTANT).then_some((resource, self.arguments.len() as u32 - 1)));
        Ok(resource)
    }

    fn descriptor(&mut self, global: Global, ty: Option<Type>) -> Value {
        let index = self.b.word(0);
        self.b.push(ty.unwrap_or(self.b.ty(self.b[global].address)), Op::Descriptor { global, index })
    }
}

pub fn internal(name: Name<'_>) -> Symbol<'_> {
    Symbol { name, linkage: Linkage::Internal, ..Symbol::default() }
}
