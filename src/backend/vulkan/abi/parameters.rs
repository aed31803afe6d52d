//! Takes a kernel's parameters apart into resources and plain data, and has the rules place the data.
//!
//! A parameter that is split is bound as if the kernel had declared its pieces in that place: first the
//! ordinary part, as a C struct of the remaining fields, and then each resource by its offset.

use crate::config::options::PlainArguments;
use crate::config::profile::Profile;
use crate::diagnostic::Result;
use crate::ir::listed_handle;
use crate::ir::{Attributes, Cast, Function, Map, Module, Name, Op, Space, Type, TypeKind, Types, Value};
use crate::legalize::memory_types::{inherit, is_resource};
use crate::legalize::shapes::{Piece, Shapes};
use crate::rules::legalize::shapes::Shape;
use crate::rules::vulkan::passing::Placement;

/// No plain argument is aligned to more bytes than this.
const MOST_ALIGNED: u32 = 32;

/// What one kernel takes.
pub struct Parameters<'a> {
    pub kernel: Function,
    pub list: Vec<Parameter<'a>>,
    /// The members of the block of plain arguments, each with its offset.
    pub members: Vec<(Type, u64)>,
    /// The bytes of that block.
    pub size: u64,
    pub passing: PlainArguments,
    /// How many of the members are the addresses of buffers.
    pub addresses: u64,
    /// clvk pushes an argument as whole words from its first one on, so it must not reach into one more.
    pushes_words: bool,
}

/// What the input says of a pointer among the arguments.
#[derive(Clone, Copy)]
pub struct Promises {
    pub is_unaliased: bool,
    pub is_nonnull: bool,
    pub align: u64,
}

impl Promises {
    pub fn of(attributes: Attributes<'_>) -> Self {
        Self {
            is_unaliased: attributes.has("noalias"),
            is_nonnull: attributes.has("nonnull") || attributes.int("dereferenceable").is_some_and(|bytes| bytes > 0),
            align: attributes.int("align").unwrap_or(1),
        }
    }
}

pub struct Parameter<'a> {
    pub value: Value,
    pub name: Name<'a>,
    /// What it is, or what it delivers if it is an implicit deref.
    pub ty: Type,
    pub is_deref: bool,
    /// Its ordinary part, and where that is in the block.
    pub ordinary: Option<(Type, u64)>,
    /// Where its address is in the block, if it is a buffer that is passed so.
    pub address: Option<u64>,
    /// Its other pieces. An address is in the block too, at this offset, and so is one that only a user's rule calls a
    /// resource.
    pub resources: Vec<(Piece, Option<u64>)>,
    /// What the kernel's argument information or a hint says that it points at.
    pub pointee: Option<Type>,
    pub promises: Promises,
}

impl<'a> Parameters<'a> {
    pub fn new(
        module: &mut Module<'a>,
        kernel: Function,
        shapes: &Shapes,
        pointees: &Map<Value, Type>,
        is_address: impl Fn((Value, u64)) -> bool,
        profile: &Profile<'_>,
    ) -> Result<Self> {
        let passing = PlainArguments::PushConstants;
        let mut parameters = Self {
            kernel,
            list: Vec::new(),
            members: Vec::new(),
            size: 0,
            passing,
            addresses: 0,
            pushes_words: profile.target.has_own_sets,
        };
        let handles = handles_behind_pointers(module, kernel);
        for (position, &value) in module[kernel].params.iter().enumerate() {
            let delivered = shapes.blocks.get(&value).copied();
            let ty = delivered.or(handles.get(&value).copied()).unwrap_or(module.ty(value));
            let pieces = shapes.pieces(module, ty, value)?.into_iter().filter(|piece| piece.resource.is_some());
            let ordinary = ordinary(&mut module.types, shapes, ty).map(|it| (it, parameters.add(&module.types, it)));
            let is_address = |types: &Types<'_>, ty, offset| {
                types.space(ty).is_some_and(|space| space != Space::WORKGROUP) && is_address((value, offset))
            };
            let is_whole = delivered.is_none() && is_address(&module.types, ty, 0);
            let address = is_whole.then(|| parameters.add_address(&mut module.types));
            let place = |piece: Piece| {
                let offset = match is_resource(&module.types, piece.ty) {
                    _ if address.is_some() => None,
                    true if is_address(&module.types, piece.ty, piece.offset) => {
                        Some(parameters.add_address(&mut module.types))
                    }
                    true => None,
                    false => Some(parameters.add(&module.types, piece.ty)),
                };
                (piece, offset)
            };
            let resources = pieces.map(place).collect();
            let listed = module[kernel].symbol.metadata.get("kernel_arg_name").item(position).text();
            parameters.list.push(Parameter {
                value,
                name: listed.or(module.names.get(&value).copied()).unwrap_or_default(),
                ty,
                is_deref: delivered.is_some(),
                ordinary,
                resources,
                // Without `cl_khr_fp16`, a `half *` only stores numbers, and must not ask the device for halves.
                pointee: pointees.get(&value).copied().filter(|&ty| ty != Type::F16),
                address,
                promises: Promises::of(module[kernel].attributes.param(position)),
            });
        }
        Ok(parameters)
    }

    /// Adds a member to the block, and returns its offset.
    fn add(&mut self, types: &Types<'_>, ty: Type) -> u64 {
        let mut offset = self.size.next_multiple_of(types.align(ty).min(MOST_ALIGNED).into());
        if self.pushes_words && (offset % 4 + types.size(ty)).div_ceil(4) > types.size(ty).div_ceil(4) {
            offset = offset.next_multiple_of(4);
        }
        self.size = offset.saturating_add(types.size(ty)).min(u32::MAX.into());
        self.members.push((ty, offset));
        offset
    }

    /// An address is two words, which need no `Int64`.
    fn add_address(&mut self, types: &mut Types<'_>) -> u64 {
        self.addresses += 1;
        self.size = self.size.next_multiple_of(8);
        let words = types.vector(Type::I32, 2);
        self.add(types, words)
    }

    fn has_descriptor(&self, types: &Types<'_>) -> bool {
        let is_bound = |ty| is_resource(types, ty) && types.space(ty) != Some(Space::WORKGROUP);
        self.list.iter().any(|it| {
            it.address.is_none()
                && (is_bound(it.ty) || it.resources.iter().any(|piece| piece.1.is_none() && is_bound(piece.0.ty)))
        })
    }

    /// Where the block starts among push constants, after `taken` bytes of others.
    pub fn start(&self, types: &Types<'_>, taken: u64) -> u64 {
        let least = if self.addresses > 0 { 8 } else { 1 };
        let align = self.members.iter().map(|member| types.align(member.0)).fold(least, u32::max);
        taken.next_multiple_of(align.min(MOST_ALIGNED).into())
    }
}

/// Settles each kernel's `passing`. `before` bytes of push constants precede its block, and those of `after` follow.
pub fn place(
    module: &Module<'_>,
    kernels: &mut [Parameters<'_>],
    before: u64,
    after: impl Fn(Function) -> u64,
    profile: &Profile<'_>,
) {
    let mut rules = Placement::default();
    let can_push = profile.target.has_push_constants;
    let requested =
        profile.options.vulkan.plain_arguments.filter(|&it| can_push || it != PlainArguments::PushConstants);
    rules.requested.extend(requested.map(|place| (place,)));
    rules.pushes.extend(can_push.then_some((true,)));
    if profile.target.has_own_sets {
        rules.drops_empty_sets.push((true,));
        rules.has_set.extend(kernels.iter().filter(|it| it.has_descriptor(&module.types)).map(|it| (it.kernel,)));
    }
    rules.plain_arguments.extend(kernels.iter().map(|it| {
        (it.kernel, it.size, it.start(&module.types, before) + it.size.next_multiple_of(4) + after(it.kernel))
    }));
    rules.run();
    profile.report(module, &rules);
    let passed_in: Map<Function, PlainArguments> = rules.passed_in.into_iter().collect();
    kernels.iter_mut().for_each(|parameters| parameters.passing = passed_in[&parameters.kernel]);
}

/// The part of a `ty` that is not resources, laid out anew.
fn ordinary(types: &mut Types<'_>, shapes: &Shapes, ty: Type) -> Option<Type> {
    let of_member =
        |types: &mut Types<'_>, member| (!shapes.is_resource(member)).then(|| ordinary(types, shapes, member))?;
    match (shapes.of(ty), types[ty]) {
        (Shape::Simple, _) => (!is_resource(types, ty)).then_some(ty),
        // A struct that only has members that hold nothing keeps its layout.
        (Shape::Pair, _) if !shapes.has_resource(ty) => Some(ty),
        (Shape::Pair, TypeKind::Array { element, length }) => {
            of_member(types, element).map(|it| types.array(it, length))
        }
        (Shape::Pair, TypeKind::Struct(body)) => {
            let kept = body.fields.iter().filter_map(|&field| Some((field, of_member(types, types[field].ty)?)));
            let (fields, members): (Vec<_>, Vec<_>) = kept.unzip();
            let part = types.new_struct(body.name, &members, body.packed);
            inherit(types, part, &fields);
            Some(part)
        }
        _ => None,
    }
}

/// LLVM 15 and 16 have plain pointers for images and samplers. The kernel's argument information
/// tells which those are, or else its uses do.
fn handles_behind_pointers(module: &mut Module<'_>, kernel: Function) -> Map<Value, Type> {
    let mut handles = Map::default();
    let metadata = module[kernel].symbol.metadata;
    let params = module[kernel].params;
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
