//! Finds the resources behind the handles, binds them, and lowers what is done with buffers.

use super::constant_blocks::ConstantBlock;
use super::intrinsics::{Intrinsic, Intrinsics};
use super::packing::Packing;
use super::{retype, variables};
use crate::config::bindings::Bindings;
use crate::diagnostic::{Code, Fault, Result};
use crate::dialect::direct3d::shader::interface::{self, Home, ROW, Resource};
use crate::dialect::direct3d::shader::{self, image};
use crate::ir::register::{Register, RegisterClass};
use crate::ir::{
    Access, Builder, Call, Cast, Edit, Flags, Function, Global, Handle, Map, Module, Name, Op, Set, Space,
};
use crate::ir::{Offset, Place, Term, Type, TypeKind, Value};

pub fn lower(
    module: &mut Module<'_>,
    bindings: &Bindings,
    intrinsics: &Intrinsics,
    blocks: &[ConstantBlock],
) -> Result<()> {
    let uses = Uses::find(module, intrinsics, blocks);
    let globals = declare(module, bindings, intrinsics, &uses)?;
    let mut members = Map::default();
    for block in blocks {
        let global = uses.block_handles.get(&block.handle).and_then(|call| globals.get(call));
        members.extend(global.iter().flat_map(|&&global| block.members.iter().map(move |m| (m.0, (global, m.1)))));
    }
    for function in module.definitions() {
        place_members(module, function, &members)?;
    }
    let flags = if uses.has_non_uniform_index { Flags::NON_UNIFORM } else { Flags::empty() };
    module.edit_all(|b, inst| match (intrinsics.called_by(b, inst), b.op(inst)) {
        (Some((intrinsic, call)), _) => lower_call(b, inst, intrinsic, call, globals.get(&inst).copied(), flags),
        (_, Op::Store { pointer, .. }) if uses.block_handles.contains_key(&pointer) => Ok(Edit::Remove),
        _ => Ok(Edit::Keep),
    })
}

/// Puts an address in its block, which is a global and an offset, in place of each of `members`.
fn place_members(module: &mut Module<'_>, function: Function, members: &Map<Value, (Global, u64)>) -> Result<()> {
    let mut packing = Packing::new(module);
    let content = |&address: &Value| {
        if let Op::Global(it) = module.op(address) { Some((address, module[it].content)) } else { None }
    };
    let repacked: Map<Value, Type> =
        members.keys().filter_map(content).filter(|it| packing.of(&module.types, it.1).differs).collect();
    let (loads, copied) = packing.loads(module, function, &repacked)?;
    module.edit(function, |b, inst| {
        if let (Some((member, offset)), Op::Load { access, .. }) = (loads.get(&inst), b.op(inst)) {
            let access = Access { align: access.align.min(b.types.align(b.types.scalar(b.ty(inst)))), ..access };
            b[inst].op = Op::Load { pointer: offset.address(b, *member), access };
        }
        Ok(Edit::Keep)
    })?;
    variables::substitute(module, function, members, |b, address, (global, offset)| {
        let first = b.word(0);
        let block = b.push(b.ty(b[global].address), Op::Descriptor { global, index: first });
        let mut member = b.offset_by(block, offset as i64);
        // Where addresses cannot be followed to their loads, they lead into a copy that has LLVM's layout.
        if let Some(&ty) = repacked.get(&address).filter(|_| copied.contains(&address)) {
            let pointer = b.types.pointer(Space::FUNCTION);
            let copy = b.add_value(pointer, Op::Alloca { ty, count: None, align: ROW }, Place::NOWHERE);
            let entry = b[function].blocks[0];
            b[entry].insts.insert(0, copy);
            packing.unpack(b, ty, member, copy);
            member = copy;
        }
        Ok(b.cast(Cast::AddrSpace, member, b.ty(address)))
    })
}

/// What the shader does with handles.
#[derive(Default)]
struct Uses {
    /// The calls that make a handle, but for those of counters that are never updated.
    makers: Vec<Value>,
    /// What is stored in the global of each `cbuffer`'s handle.
    block_handles: Map<Value, Value>,
    /// The mark travels with the index through any arithmetic, so one mark is taken to cover them all.
    has_non_uniform_index: bool,
}

impl Uses {
    fn find(module: &Module<'_>, intrinsics: &Intrinsics, blocks: &[ConstantBlock]) -> Self {
        let block_handles: Set<Value> = blocks.iter().map(|block| block.handle).collect();
        let mut uses = Self::default();
        let mut updated = Vec::new();
        let mut put_away = Vec::new();
        for inst in module.definitions().into_iter().flat_map(|function| module.insts(function)) {
            match (intrinsics.called_by(module, inst), module.op(inst)) {
                (Some((Intrinsic::FromBinding | Intrinsic::FromImplicitBinding | Intrinsic::Counter, _)), _) => {
                    uses.makers.push(inst);
                }
                (Some((Intrinsic::UpdateCounter, call)), _) => updated.push(call.args[0]),
                (Some((Intrinsic::NonUniformIndex, _)), _) => uses.has_non_uniform_index = true,
                (_, Op::Store { pointer, value, .. }) if block_handles.contains(&pointer) => {
                    uses.block_handles.insert(pointer, value);
                }
                (_, Op::Store { value, .. } | Op::Insert { value, .. }) => put_away.push(value),
                _ => {}
            }
        }
        let counted = sources(module, updated, put_away);
        let is_counter = |maker| matches!(intrinsics.called_by(module, maker), Some((Intrinsic::Counter, _)));
        uses.makers.retain(|&maker| !is_counter(maker) || counted.contains(&maker));
        uses
    }
}

/// Every value that may flow into `handles`. One from memory or an aggregate may be any that was `put_away`.
fn sources(module: &Module<'_>, mut handles: Vec<Value>, mut put_away: Vec<Value>) -> Set<Value> {
    let mut seen = Set::default();
    while let Some(handle) = handles.pop() {
        match module.op(handle) {
            _ if !seen.insert(handle) => {}
            op @ (Op::Phi(_) | Op::Select { .. }) => op.for_each_operand(|operand| handles.push(operand)),
            Op::Load { .. } | Op::Extract { .. } => handles.append(&mut put_away),
            _ => {}
        }
    }
    seen
}

/// What tells one resource from another. Resources take free bindings in this order.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Identity<'a> {
    Explicit { set: u32, binding: u32, name: Name<'a>, handle: Type },
    Implicit { order: u32, set: u32, name: Name<'a>, handle: Type },
}

/// The global that each call in `uses` makes a handle to.
fn declare<'a>(
    module: &mut Module<'a>,
    bindings: &Bindings,
    intrinsics: &Intrinsics,
    uses: &Uses,
) -> Result<Map<Value, Global>> {
    let identify = |&maker| Ok((identity(module, intrinsics, maker).map_err(|f| f.at(module[maker].place))?, maker));
    let mut makers = uses.makers.iter().map(identify).collect::<Result<Vec<_>>>()?;
    makers.sort();
    let groups: Vec<_> = makers.chunk_by(|one, other| one.0 == other.0).collect();
    let positions: Map<Value, usize> =
        groups.iter().enumerate().flat_map(|(position, group)| group.iter().map(move |m| (m.1, position))).collect();
    let mut resources: Vec<Resource<'a>> = Vec::new();
    for (position, &(identity, maker)) in groups.iter().map(|group| &group[0]).enumerate() {
        let resource = match intrinsics.called_by(module, maker) {
            Some((Intrinsic::Counter, call)) => (positions.get(&call.args[0]))
                .filter(|&&buffer| buffer < position && resources[buffer].space == Space::STORAGE_BUFFER)
                .map(|&buffer| resources[buffer].counter(buffer))
                .ok_or_else(|| Fault::new(Code::InvalidIr, "a counter is not made from its buffer's binding")),
            Some((_, call)) => number(module, call.args[2]).and_then(|count| resource(module, identity, count)),
            None => continue,
        };
        resources.push(resource.map_err(|fault| fault.at(module[maker].place))?);
    }
    let globals = interface::declare(module, bindings, &resources)?;
    Ok(positions.into_iter().map(|(maker, position)| (maker, globals[position])).collect())
}

fn identity<'a>(module: &Module<'a>, intrinsics: &Intrinsics, maker: Value) -> Result<Identity<'a>> {
    let (intrinsic, call) = intrinsics.called_by(module, maker).ok_or_else(not_constant)?;
    let handle = module.types.signature(call.signature).0;
    let args = call.args;
    let name = args.get(4).and_then(|&address| text_at(module, address)).unwrap_or_default();
    let pair = |first: usize| Result::<_>::Ok((number(module, args[first])?, number(module, args[first + 1])?));
    match intrinsic {
        Intrinsic::FromBinding => pair(0).map(|(set, binding)| Identity::Explicit { set, binding, name, handle }),
        Intrinsic::Counter => pair(1).map(|(order, set)| Identity::Implicit { order, set, name, handle }),
        _ => pair(0).map(|(order, set)| Identity::Implicit { order, set, name, handle }),
    }
}

fn resource<'a>(module: &mut Module<'a>, identity: Identity<'a>, registers: u32) -> Result<Resource<'a>> {
    let (Identity::Explicit { name, handle, .. } | Identity::Implicit { name, handle, .. }) = identity;
    let mut packing = Packing::new(module);
    let types = &mut module.types;
    let (class, space, content) = if let Some(buffer) = retype::buffer(types, handle) {
        match buffer.space {
            Space::UNIFORM => {
                let size = packing.of(types, buffer.content).size;
                (RegisterClass::ConstantBuffer, buffer.space, interface::rows(types, size))
            }
            _ if buffer.is_writable => (RegisterClass::UnorderedAccess, buffer.space, buffer.content),
            _ => (RegisterClass::ShaderResource, buffer.space, buffer.content),
        }
    } else if let Some((_, image)) = retype::image(types, handle).filter(|image| image.0 != Type::F64) {
        let class =
            if image::is_storage(image) { RegisterClass::UnorderedAccess } else { RegisterClass::ShaderResource };
        (class, Space::CONSTANT, types.handle_type(Handle::Image(image)))
    } else if types.handle(handle) == Some(Handle::Sampler) {
        (RegisterClass::Sampler, Space::CONSTANT, handle)
    } else {
        return Err(Fault::new(Code::UnsupportedType, format!("Vulkan has no descriptor of the type of `{name}`")));
    };
    let home = match identity {
        Identity::Explicit { set, binding, .. } => Home::Register(Register::new(class, binding, set)),
        Identity::Implicit { set, .. } => Home::Set(set),
    };
    let count = interface::array_length(registers);
    let is_writable = class == RegisterClass::UnorderedAccess;
    Ok(Resource { name, home, space, content, count, is_writable, is_coherent: false })
}

/// The C string that a global holds.
fn text_at<'a>(module: &Module<'a>, address: Value) -> Option<Name<'a>> {
    let Op::Global(global) = module.op(address) else { return None };
    let Op::Data(bytes) = module.op(module[global].initializer?) else { return None };
    bytes.split(|&byte| byte == 0).next().map(Name)
}

fn number(module: &Module<'_>, value: Value) -> Result<u32> {
    module.as_bits(value).map(|bits| bits as u32).ok_or_else(not_constant)
}

fn not_constant() -> Fault {
    Fault::new(Code::UnsupportedInstruction, "a resource's set, binding or length is not a constant")
}

/// `global` is what the call makes a handle to, if it does. Calls on images are kept for [`super::texels`].
fn lower_call<'a>(
    b: &mut Builder<'_, 'a>,
    inst: Value,
    intrinsic: Intrinsic,
    call: &Call<'a>,
    global: Option<Global>,
    flags: Flags,
) -> Result<Edit> {
    let ty = b.ty(inst);
    let args = call.args;
    let buffer = b.types.signature(call.signature).1.first().and_then(|&handle| retype::buffer(&b.types, handle));
    let element = buffer.map(|buffer| match b.types[buffer.content] {
        TypeKind::Array { element, .. } => element,
        _ => buffer.content,
    });
    Ok(Edit::Replace(match (intrinsic, global, element) {
        (Intrinsic::FromBinding | Intrinsic::FromImplicitBinding, Some(global), _) => {
            let is_array = b[global].binding.is_some_and(|binding| binding.count.is_some());
            let index = if is_array { args[3] } else { b.word(0) };
            b.push_flagged(ty, Op::Descriptor { global, index }, flags)
        }
        (Intrinsic::Counter, global, _) => match (global, b.op(args[0])) {
            (Some(global), Op::Descriptor { index, .. }) => b.push_flagged(ty, Op::Descriptor { global, index }, flags),
            _ => b.undef(ty),
        },
        (Intrinsic::NonUniformIndex, ..) => args[0],
        (Intrinsic::UpdateCounter, _, Some(Type::I32)) if b[args[1]].is_constant => {
            shader::step_counter(b, args[0], b.as_bits(args[1]) == Some(1))
        }
        (Intrinsic::Pointer, _, Some(element)) => {
            let scale = b.types.size(element);
            let index = shader::without_wrap(b, args[1], scale);
            let (bytes, terms): (_, &[Term]) = match b.as_bits(index) {
                Some(known) => ((known * scale) as i64, &[]),
                None => (0, b.arena.alloc([Term { index, scale: scale as i64 }])),
            };
            let offset = b.arena.alloc(Offset { bytes, terms, source: element, target: element });
            let address = b.push(b.ty(args[0]), Op::Address { base: args[0], offset });
            b.cast(Cast::AddrSpace, address, ty)
        }
        (Intrinsic::Length, _, Some(element)) => {
            let bytes = b.push(Type::I32, Op::BufferSize(args[0]));
            b.udiv(bytes, b.types.size(element).max(1) as i64)
        }
        _ => return Ok(Edit::Keep),
    }))
}
