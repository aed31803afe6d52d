//! Turns a kernel's parameters into bindings, and its plain ones into the members of one block.

use std::mem;

use rspirv::spirv::{AccessQualifier, Dim};

use super::launch::{required_size, take_subgroup_size};
use super::parameters::{Parameter, Parameters, Promises};
use super::reflection::{Argument, EntryPoint, Passing};
use super::supplied::{ADDRESS_BYTES, check_pushed, pointer_at};
use super::{ARGUMENT_SET, Buffer, Interface, Kernel};
use crate::config::options::PlainArguments;
use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result, SUBJECT};
use crate::ir::{
    Access, AttributeList, Attributes, Binding, Builder, Function, Global, GlobalKind, Handle, MemoryCopy, Module,
    Name, Op, Place, Space, Symbol, Type, Value,
};
use crate::legalize::shapes::Shapes;
use crate::rules::vulkan::passing::DEFAULT_LOCAL_BYTES;

struct Binder<'b, 'm, 'a> {
    b: Builder<'m, 'a>,
    interface: &'b mut Interface,
    shapes: &'b Shapes,
    profile: &'b Profile<'b>,
    arguments: Vec<Argument>,
    handles: Vec<(Value, u32)>,
    next_binding: u32,
    /// Where the plain arguments start in their block.
    start: u64,
    /// No record has an address in a storage buffer. Beside one, they are in these push constants, from this offset.
    pushed_addresses: Option<(Value, u64)>,
}

impl Interface {
    /// The properties of the kernel's images and samplers will take at most `property_bytes`.
    pub(super) fn bind_arguments<'a>(
        &mut self,
        module: &mut Module<'a>,
        parameters: &Parameters<'a>,
        shapes: &Shapes,
        property_bytes: u64,
        profile: &Profile<'_>,
    ) -> Result<()> {
        let &Parameters { kernel, ref members, size, passing, .. } = parameters;
        let launch = u64::from(self.supplied_bytes());
        let pushes_addresses = passing == PlainArguments::Storage && parameters.addresses > 0;
        let first_address = launch.next_multiple_of(ADDRESS_BYTES.into());
        let launch =
            if pushes_addresses { first_address + parameters.addresses * u64::from(ADDRESS_BYTES) } else { launch };
        check_pushed(module, kernel, launch)?;
        let mut pushed: Vec<_> = (0..launch).step_by(4).map(|offset| (Type::I32, offset)).collect();
        let is_pushed = passing == PlainArguments::PushConstants;
        let start = match is_pushed {
            true => parameters.start(&module.types, launch),
            // clvk keeps what it pushes and what goes to the buffer in one array, by offset.
            false if profile.target.has_own_sets && (property_bytes > 0 || pushes_addresses) => {
                parameters.start(&module.types, launch + property_bytes)
            }
            false => 0,
        };
        let members = Vec::from_iter(members.iter().map(|&(ty, offset)| (ty, start + offset)));
        pushed.extend(members.iter().filter(|_| is_pushed));
        let push_constants = self.add_block(
            module,
            kernel,
            Space::PUSH_CONSTANT,
            &pushed,
            if is_pushed { start + size } else { launch },
        );
        let block = match passing {
            PlainArguments::PushConstants => push_constants,
            PlainArguments::Uniform => self.add_block(module, kernel, Space::UNIFORM, &members, start + size),
            PlainArguments::Storage => self.add_block(module, kernel, Space::STORAGE_BUFFER, &members, start + size),
        };
        let push_constants = if profile.target.has_push_constants { push_constants } else { block };

        let pushed_addresses = pushes_addresses.then_some((module[push_constants].address, first_address));
        let entry = module[kernel].blocks[0];
        let body = mem::take(&mut module[entry].insts);
        let b = Builder { module, function: kernel, block: entry, place: Place::NOWHERE };
        let arguments = Default::default();
        let handles = Default::default();
        let mut binder = Binder {
            b,
            interface: self,
            shapes,
            profile,
            arguments,
            handles,
            next_binding: 0,
            start,
            pushed_addresses,
        };
        binder.bind_all(&parameters.list, block, passing)?;
        let Binder { arguments, handles, .. } = binder;

        let mut insts = mem::take(&mut module[entry].insts);
        insts.extend(body);
        insts.sort_by_key(|&inst| !matches!(module[inst].op, Op::Alloca { count: None, .. }));
        module[entry].insts = insts;
        module.update_uses(kernel);
        let attributes = AttributeList { function: module[kernel].attributes.function, ..AttributeList::default() };
        module[kernel].params = &[];
        module[kernel].attributes = module.arena.alloc(attributes);
        module[kernel].signature = module.types.function(Type::VOID, &[], false);
        let name = module[kernel].symbol.name.to_text();
        let work_group_size = required_size(module, kernel);
        let subgroup_sizes = take_subgroup_size(module, kernel).map(|size| [size; 2]);
        let max_work_group_size = module[kernel].entry_point.as_ref().and_then(|entry| entry.most_threads);
        let described = EntryPoint {
            name,
            stage: Default::default(),
            inputs: Vec::new(),
            outputs: Vec::new(),
            work_group_size,
            max_work_group_size,
            subgroup_sizes,
            arguments,
            argument_properties: Vec::new(),
            layout: Vec::new(),
        };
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
        let block = module.add_global(Symbol::internal("arguments".into()), space, content);
        self.owners.insert(block, kernel);
        self.unaliased.insert(block);
        block
    }
}

impl<'a> Binder<'_, '_, 'a> {
    /// `global` is the block of plain arguments.
    fn bind_all(&mut self, parameters: &[Parameter<'a>], global: Global, passing: PlainArguments) -> Result<()> {
        let is_pushed = passing == PlainArguments::PushConstants;
        let block = if is_pushed { self.b[global].address } else { self.descriptor(global, None) };
        for parameter in parameters {
            self.b.place = self.b[parameter.value].place;
            let value = self.bind(parameter, block)?;
            let is_handle = self.b.types.handle(parameter.ty).is_some();
            let value = if is_handle { self.b.bitcast(value, self.b.ty(parameter.value)) } else { value };
            self.b.replace(parameter.value, value);
        }
        let set = ARGUMENT_SET;
        let binding = self.next_binding;
        self.b[global].binding = (!is_pushed).then_some(Binding { set, binding, count: None });
        for argument in &mut self.arguments {
            argument.passing = match (argument.passing, passing) {
                (Passing::PushConstant { offset, size }, PlainArguments::Uniform) => {
                    Passing::InUniformBuffer { set, binding, offset, size }
                }
                (Passing::PushConstant { offset, size }, PlainArguments::Storage) => {
                    Passing::InStorageBuffer { set, binding, offset, size }
                }
                (Passing::AddressPushConstant { offset, size }, PlainArguments::Uniform) => {
                    Passing::AddressInUniformBuffer { set, binding, offset, size }
                }
                (other, _) => other,
            };
        }
        Ok(())
    }

    /// Returns what stands for the parameter in the body.
    fn bind(&mut self, parameter: &Parameter<'a>, block: Value) -> Result<Value> {
        let &Parameter { value, name, ty, .. } = parameter;
        let source = parameter.ordinary.map(|(part, offset)| (part, self.plain(part, name, block, offset)));
        let access = Access::aligned(self.b.types.align(ty));
        match source {
            _ if parameter.is_deref || self.shapes.is_split(ty) => {}
            Some((_, address)) => return Ok(self.b.load(ty, address, access)),
            None if let Some(offset) = parameter.address => return Ok(self.address(ty, name, block, offset)),
            None => {
                return self.resource(
                    ty,
                    name,
                    parameter.pointee,
                    Buffer { source: (value, 0), promises: parameter.promises },
                );
            }
        }
        // The body may write to it, or index it differently in each thread, and a block allows neither.
        let pointer = if parameter.is_deref { self.b.ty(value) } else { self.b.types.pointer(Space::FUNCTION) };
        let copy = self.b.push(pointer, Op::Alloca { ty, count: None, align: access.align });
        self.interface.has_copied_arguments = true;
        if let Some((part, address)) = source {
            self.copy_ordinary(copy, ty, address, part);
        }
        for (piece, offset) in &parameter.resources {
            let name = self.b.new_name(format_args!("{name}{}", piece.path));
            let resource = match *offset {
                Some(offset) if self.b.types.is_pointer(piece.ty) => self.address(piece.ty, name, block, offset),
                Some(offset) => {
                    let address = self.plain(piece.ty, name, block, offset);
                    self.b.load(piece.ty, address, Access::aligned(self.b.types.align(piece.ty)))
                }
                None => {
                    let promises = Promises::of(Attributes::default());
                    self.resource(piece.ty, name, None, Buffer { source: (value, piece.offset), promises })?
                }
            };
            let address = self.b.offset_by(copy, piece.offset as i64);
            self.b.store(address, resource, access.at(piece.offset));
        }
        Ok(if parameter.is_deref { copy } else { self.b.load(ty, copy, access) })
    }

    /// Describes the next argument, which is a `ty` among the plain ones, and returns its address.
    fn plain(&mut self, ty: Type, name: Name<'_>, block: Value, offset: u64) -> Value {
        let offset = self.start + offset;
        self.describe(name, Passing::PushConstant { offset: offset as u32, size: self.b.types.size(ty) as u32 });
        self.b.offset_by(block, offset as i64)
    }

    /// Describes the next argument, which is a buffer's address among the plain ones, and returns it as a `ty`.
    fn address(&mut self, ty: Type, name: Name<'_>, block: Value, offset: u64) -> Value {
        let (block, offset) = self.pushed_addresses.unwrap_or((block, self.start + offset));
        self.pushed_addresses.iter_mut().for_each(|next| next.1 += u64::from(ADDRESS_BYTES));
        self.describe(name, Passing::AddressPushConstant { offset: offset as u32, size: ADDRESS_BYTES });
        self.interface.buffer_spaces.extend(self.b.types.space(ty));
        let at = self.b.offset_by(block, offset as i64);
        let pair = self.b.types.vector(Type::I32, 2);
        let words = self.b.load(pair, at, Access::aligned(ADDRESS_BYTES));
        pointer_at(&mut self.b, words, 0, ty)
    }

    /// Copies each field of `part`, which is at `from`, to its place in the `ty` at `to`.
    fn copy_ordinary(&mut self, to: Value, ty: Type, from: Value, part: Type) {
        let b = &mut self.b;
        if ty == part {
            let length = b.module.word(b.module.types.size(ty) as u32);
            let access = Access::aligned(1);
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
            let to = self.b.offset_by(to, at as i64);
            let from = self.b.offset_by(from, offset as i64);
            self.copy_ordinary(to, whole, from, member);
        }
    }

    fn describe(&mut self, name: Name<'_>, passing: Passing) {
        let name = name.to_text();
        self.arguments.push(Argument { ordinal: self.arguments.len() as u32, name, passing });
    }

    /// Binds the next argument, which is a resource of type `ty`.
    fn resource(&mut self, ty: Type, name: Name<'a>, pointee: Option<Type>, mut buffer: Buffer) -> Result<Value> {
        buffer.promises.is_nonnull |= !self.profile.target.has_loose_bindings;
        buffer.promises.is_unaliased |= !self.profile.target.has_loose_bindings;
        let set = ARGUMENT_SET;
        let binding = self.next_binding;
        let memory = self.b.types.array(pointee.unwrap_or(Type::I8), 0);
        let (space, content, passing) = match (self.b.types.handle(ty), self.b.types.space(ty)) {
            (_, Some(Space::WORKGROUP)) if !self.profile.target.has_specialization => {
                return Ok(self.fixed_workgroup(name));
            }
            (_, Some(Space::WORKGROUP)) => {
                let specialization_id = self.interface.new_specialization_id(&self.b);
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
        let global = self.b.add_global(Symbol::internal(name), space, content);
        // Only OpenCL's numbering has constant memory here, and OpenCL lets nothing change it during a launch.
        if self.b.types.space(ty) == Some(Space::CONSTANT) && self.b.source.triple.0.starts_with(b"spir") {
            self.b[global].kind = GlobalKind::Constant;
        }
        self.interface.owners.insert(global, self.b.function);
        self.interface.unaliased.extend(buffer.promises.is_unaliased.then_some(global));
        if space == Space::STORAGE_BUFFER {
            self.interface.buffers.insert(global, buffer);
            self.interface.buffer_spaces.extend(self.b.types.space(ty));
        }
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

    fn fixed_workgroup(&mut self, name: Name<'a>) -> Value {
        let given =
            self.profile.options.webgpu.local_bytes.iter().rfind(|it| it.0.is_empty() || it.0.as_bytes() == name.0);
        let size = given.map_or(DEFAULT_LOCAL_BYTES, |it| it.1);
        self.describe(name, Passing::FixedWorkgroup { size });
        let content = self.b.types.array(Type::I32, size.div_ceil(4).max(1).into());
        let global = self.b.add_global(Symbol::internal(name), Space::WORKGROUP, content);
        self.interface.owners.insert(global, self.b.function);
        self.b[global].address
    }

    fn descriptor(&mut self, global: Global, ty: Option<Type>) -> Value {
        let index = self.b.word(0);
        self.b.push(ty.unwrap_or(self.b.ty(self.b[global].address)), Op::Descriptor { global, index })
    }
}
