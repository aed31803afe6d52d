//! What builtins ask of the host beside a kernel's arguments.
//!
//! Each request is an instruction of `NonSemantic.ClspvReflection` in a function's body, which names
//! the record that tells the host. The push constants of every kernel start with those about the
//! launch and the addresses of the module's buffers; its plain arguments follow, and then those about its images and samplers.

use rspirv::spirv::NonsemanticClspvreflectionOp as Record;

use super::data::Block;
use super::reflection::{ArgumentProperty, LaunchProperty, ModuleResource, PropertyPushConstant, hexadecimal};
use super::{Interface, Kernel};
use crate::backend::vulkan::builtins::printf_buffer_bytes;
use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{
    Access, Builder, Cast, Edit, Flags, Function, Global, Map, Module, Op, Opcode, Operand, Predicate, Space, Symbol,
    Type, Value,
};
use crate::rules::vulkan::passing::MOST_PUSHED;

/// Three words.
pub const LAUNCH_PROPERTY_BYTES: u32 = 12;

pub const ADDRESS_BYTES: u32 = 8;

/// A push constant that every kernel has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Supplied {
    Launch(LaunchProperty),
    DataAddress,
    PrintfAddress,
}

impl Supplied {
    fn words(self) -> u32 {
        if let Self::Launch(_) = self { LAUNCH_PROPERTY_BYTES / 4 } else { ADDRESS_BYTES / 4 }
    }
}

pub const LAUNCH_RECORDS: [(Record, LaunchProperty); 5] = [
    (Record::PushConstantRegionOffset, LaunchProperty::RegionOffset),
    (Record::PushConstantRegionGroupOffset, LaunchProperty::RegionGroupOffset),
    (Record::PushConstantGlobalSize, LaunchProperty::GlobalSize),
    (Record::PushConstantNumWorkgroups, LaunchProperty::WorkGroupCount),
    (Record::PushConstantEnqueuedLocalSize, LaunchProperty::EnqueuedLocalSize),
];

pub const ARGUMENT_RECORDS: [(Record, ArgumentProperty); 3] = [
    (Record::ImageArgumentInfoChannelOrderPushConstant, ArgumentProperty::ChannelOrder),
    (Record::ImageArgumentInfoChannelDataTypePushConstant, ArgumentProperty::ChannelDataType),
    (Record::NormalizedSamplerMaskPushConstant, ArgumentProperty::SamplerMask),
];

#[derive(Clone, Copy)]
pub enum Request {
    Launch(LaunchProperty),
    Argument(ArgumentProperty, Value),
    PrintfBuffer,
    /// The variable at this offset in the block that is passed by address.
    Data(u32),
}

#[inline]
pub fn request(op: &Op<'_>) -> Option<Request> {
    let Op::Spirv(spirv) = op else { return None };
    let Opcode::Reflection(record) = spirv.opcode else { return None };
    match (record, spirv.operands) {
        (Record::PrintfBufferStorageBuffer, []) => Some(Request::PrintfBuffer),
        (Record::ProgramScopeVariablePointerPushConstant, &[Operand::Literal(offset)]) => Some(Request::Data(offset)),
        (_, []) => LAUNCH_RECORDS.iter().find(|row| row.0 == record).map(|row| Request::Launch(row.1)),
        (_, &[Operand::Value(subject)]) => {
            ARGUMENT_RECORDS.iter().find(|row| row.0 == record).map(|row| Request::Argument(row.1, subject))
        }
        _ => None,
    }
}

/// What the requests of the whole module have in common.
#[derive(Default)]
pub struct Requests {
    /// How many requests about arguments each function has, if it has any request.
    counts: Map<Function, u64>,
    /// A function has no push constants of its own, so each kernel copies these for those that it calls.
    copies: Vec<(Supplied, Value)>,
    printf_buffer: Option<Global>,
    literal_samplers: Vec<Value>,
}

impl Requests {
    /// At most how many bytes the kernel's requests about its arguments will take.
    pub fn argument_bytes(&self, kernel: Function) -> u64 {
        4 * self.counts.get(&kernel).copied().unwrap_or(0)
    }
}

impl Interface {
    /// Gives each request that is not about an argument its place.
    pub(super) fn gather_requests(
        &mut self,
        module: &mut Module<'_>,
        data: Option<Block>,
        profile: &Profile<'_>,
    ) -> Requests {
        let buffer_size = printf_buffer_bytes(profile);
        let mut requests = Requests::default();
        if let Some(Block { bytes, relocations, variables, is_constant }) = data {
            let (offset, size, data) = (self.supply(Supplied::DataAddress), ADDRESS_BYTES, hexadecimal(&bytes));
            self.resources.push(match is_constant {
                true => ModuleResource::ConstantDataAddress { offset, size, data },
                false => ModuleResource::ProgramScopeVariablesAddress { offset, size, data, relocations, variables },
            });
        }
        for function in module.definitions_with(|op| request(op).is_some()) {
            let made: Vec<Request> = module.insts(function).filter_map(|inst| request(&module[inst].op)).collect();
            for request in made {
                *requests.counts.entry(function).or_default() += u64::from(matches!(request, Request::Argument(..)));
                match request {
                    Request::Launch(property) => {
                        self.place(module, &mut requests, function, Supplied::Launch(property))
                    }
                    Request::Data(_) => self.place(module, &mut requests, function, Supplied::DataAddress),
                    Request::PrintfBuffer if profile.options.vulkan.buffers_by_address => {
                        if self.supplied.iter().all(|row| row.0 != Supplied::PrintfAddress) {
                            let offset = self.supply(Supplied::PrintfAddress);
                            let size = ADDRESS_BYTES;
                            self.resources.push(ModuleResource::PrintfBufferAddress { offset, size, buffer_size });
                        }
                        self.place(module, &mut requests, function, Supplied::PrintfAddress);
                    }
                    Request::Argument(property, _) => {
                        self.normalizes_samplers |= property == ArgumentProperty::SamplerMask;
                    }
                    Request::PrintfBuffer => {
                        requests.printf_buffer.get_or_insert_with(|| self.add_printf_buffer(module, buffer_size));
                    }
                }
            }
        }
        if self.normalizes_samplers {
            let literals = module.values.iter().filter(|(_, data)| matches!(data.op, Op::Sampler(_)));
            requests.literal_samplers = literals.map(|(value, _)| value).collect();
        }
        requests
    }

    /// Returns the offset of the push constant.
    fn supply(&mut self, what: Supplied) -> u32 {
        let known = self.supplied.iter().find(|row| row.0 == what).map(|row| row.1);
        known.unwrap_or_else(|| self.supplied.push_mut((what, self.supplied_bytes())).1)
    }

    fn place(&mut self, module: &mut Module<'_>, requests: &mut Requests, user: Function, what: Supplied) {
        self.supply(what);
        if module[user].entry_point.is_none() && requests.copies.iter().all(|copy| copy.0 != what) {
            let ty = module.types.vector(Type::I32, what.words());
            let name = match what {
                Supplied::Launch(property) => module.new_name(format_args!("{property:?}")),
                address => module.new_name(format_args!("{address:?}")),
            };
            let copy = module.add_global(Symbol::internal(name), Space::PRIVATE, ty);
            module[copy].initializer = Some(module.undef(ty));
            requests.copies.push((what, module[copy].address));
        }
    }

    pub(super) fn supplied_bytes(&self) -> u32 {
        self.supplied.last().map_or(0, |&(what, offset)| offset + 4 * what.words())
    }

    fn add_printf_buffer(&mut self, module: &mut Module<'_>, size: u32) -> Global {
        let words = module.types.array(Type::I32, 0);
        let bound = self.next_module_binding();
        let buffer = module.add_global(Symbol::internal("printf".into()), Space::STORAGE_BUFFER, words);
        module[buffer].binding = Some(bound);
        self.unaliased.insert(buffer);
        self.resources.push(ModuleResource::PrintfBuffer { set: bound.set, binding: bound.binding, size });
        buffer
    }

    /// Replaces every request, once the kernels' arguments are bound.
    pub(super) fn answer_requests(&mut self, module: &mut Module<'_>, requests: &Requests) -> Result<()> {
        if requests.counts.is_empty() {
            return Ok(());
        }
        let positions: Map<Function, usize> = self.kernels.iter().map(|kernel| kernel.function).zip(0..).collect();
        for function in module.definitions() {
            let mut kernel = positions.get(&function).map(|&position| &mut self.kernels[position]);
            let mut copies = if kernel.is_some() { &requests.copies[..] } else { &[] };
            if copies.is_empty() && !requests.counts.contains_key(&function) {
                continue;
            }
            let supplied = &self.supplied;
            module.edit(function, |b, inst| {
                if let Some(kernel) = kernel.as_deref().filter(|_| !matches!(b.op(inst), Op::Alloca { .. })) {
                    for &(what, copy) in std::mem::take(&mut copies) {
                        let value = load_supplied(b, supplied, kernel, what);
                        b.store(copy, value, Access::aligned(16));
                    }
                }
                let Some(request) = request(&b[inst].op) else { return Ok(Edit::Keep) };
                answer(b, b.ty(inst), request, supplied, requests, kernel.as_deref_mut()).map(Edit::Replace)
            })?;
        }
        self.kernels.iter().try_for_each(|kernel| extend_push_constants(module, kernel))
    }
}

fn answer(
    b: &mut Builder<'_, '_>,
    ty: Type,
    request: Request,
    supplied: &[(Supplied, u32)],
    requests: &Requests,
    kernel: Option<&mut Kernel>,
) -> Result<Value> {
    let load = |b: &mut Builder<'_, '_>, what: Supplied| match kernel.as_deref() {
        Some(kernel) => Some(load_supplied(b, supplied, kernel, what)),
        None => {
            let ty = b.types.vector(Type::I32, what.words());
            requests.copies.iter().find(|copy| copy.0 == what).map(|copy| b.load(ty, copy.1, Access::aligned(16)))
        }
    };
    let value = match request {
        Request::Launch(property) => load(b, Supplied::Launch(property)),
        Request::Data(offset) => load(b, Supplied::DataAddress).map(|words| pointer_at(b, words, offset, ty)),
        Request::PrintfBuffer if requests.printf_buffer.is_none() => {
            load(b, Supplied::PrintfAddress).map(|words| pointer_at(b, words, 0, ty))
        }
        Request::Argument(property, subject) => {
            kernel.map(|kernel| argument_property(b, kernel, &requests.literal_samplers, property, subject))
        }
        Request::PrintfBuffer => requests.printf_buffer.map(|global| {
            let index = b.word(0);
            b.push(ty, Op::Descriptor { global, index })
        }),
    };
    value.ok_or_else(|| Fault::new(Code::UnsupportedBuiltin, "only a kernel can ask this about an image").at(b.place))
}

fn push_constant(b: &mut Builder<'_, '_>, kernel: &Kernel, offset: u32) -> Value {
    let global = kernel.push_constants;
    let mut block = b[global].address;
    if b[global].binding.is_some() {
        let index = b.word(0);
        block = b.push(b.ty(block), Op::Descriptor { global, index });
    }
    let address = b.offset_by(block, offset.into());
    b.load(Type::I32, address, Access::aligned(4))
}

fn load_supplied(b: &mut Builder<'_, '_>, supplied: &[(Supplied, u32)], kernel: &Kernel, what: Supplied) -> Value {
    let start = supplied.iter().find(|row| row.0 == what).map_or(0, |row| row.1);
    let lanes = Vec::from_iter((0..what.words()).map(|lane| push_constant(b, kernel, start + 4 * lane)));
    let ty = b.types.vector(Type::I32, what.words());
    b.composite(ty, &lanes)
}

/// The pointer of type `ty` that is `offset` bytes past the device address in `words`.
pub fn pointer_at(b: &mut Builder<'_, '_>, words: Value, offset: u32, ty: Type) -> Value {
    let address = b.bitcast(words, Type::I64);
    let value = b.add(address, i64::from(offset));
    b.push_flagged(ty, Op::Cast { op: Cast::IntToPtr, value }, Flags::EXACT)
}

/// Refuses a kernel that needs more than every device has.
pub fn check_pushed(module: &Module<'_>, kernel: Function, size: u64) -> Result<()> {
    if size <= MOST_PUSHED {
        return Ok(());
    }
    let name = module[kernel].symbol.name;
    let message = format!("`@{name}` needs {size} bytes of push constants, and Vulkan promises {MOST_PUSHED}");
    Err(Fault::new(Code::Limit, message).help("pass plain arguments in a uniform buffer, or query fewer images"))
}

/// Where it is not plain which image or sampler `subject` is, it is compared with each that it could be.
fn argument_property(
    b: &mut Builder<'_, '_>,
    kernel: &mut Kernel,
    literals: &[Value],
    property: ArgumentProperty,
    subject: Value,
) -> Value {
    let mut source = subject;
    while let Op::Cast { op: Cast::Bitcast, value } = b.op(source) {
        source = value;
    }
    let arguments = kernel.handles.iter().map(|&(handle, ordinal)| (handle, Some(ordinal)));
    let mut candidates: Vec<_> = arguments.chain(literals.iter().map(|&literal| (literal, None))).collect();
    let is_plain = candidates.iter().any(|candidate| candidate.0 == source);
    candidates.retain(|&(handle, _)| if is_plain { handle == source } else { b.ty(handle) == b.ty(subject) });
    let mut chosen = None;
    for (handle, ordinal) in candidates {
        let value = match (ordinal, b.op(handle)) {
            (Some(ordinal), _) => {
                let offset = property_offset(b, kernel, property, ordinal);
                push_constant(b, kernel, offset)
            }
            (None, Op::Sampler(bits)) => b.word(bits),
            _ => continue,
        };
        chosen = Some(chosen.map_or(value, |other: Value| {
            let is_it = b.compare(Predicate::Eq, subject, handle);
            b.select(is_it, value, other)
        }));
    }
    chosen.unwrap_or_else(|| b.word(0))
}

fn property_offset(module: &Module<'_>, kernel: &mut Kernel, property: ArgumentProperty, ordinal: u32) -> u32 {
    let known = &mut kernel.described.argument_properties;
    if let Some(constant) = known.iter().find(|constant| (constant.property, constant.ordinal) == (property, ordinal)) {
        return constant.offset;
    }
    let offset = module.types.size(module[kernel.push_constants].content) as u32 + 4 * known.len() as u32;
    known.push(PropertyPushConstant { property, ordinal, offset });
    offset
}

/// Adds a member to the kernel's block for each property of an argument.
fn extend_push_constants(module: &mut Module<'_>, kernel: &Kernel) -> Result<()> {
    let properties = &kernel.described.argument_properties;
    let Some(last) = properties.last() else { return Ok(()) };
    let size = u64::from(last.offset) + 4;
    let block = module[kernel.push_constants].content;
    if module[kernel.push_constants].binding.is_none() {
        check_pushed(module, kernel.function, size)?;
    }
    let added = properties.iter().map(|constant| (Type::I32, constant.offset.into()));
    let members: Vec<_> = module.types.members(block).chain(added).collect();
    module[kernel.push_constants].content =
        module.types.struct_at_offsets(Some("arguments".into()), &members, false, size, 4);
    Ok(())
}
