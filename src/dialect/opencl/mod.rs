//! Turns calls to OpenCL C's builtins, and to `__spirv_*` functions, into the IR's own operations.
//!
//! The result is in OpenCL's terms on either target; [`crate::backend::vulkan::builtins`] goes on from there.
//! Each family of builtins has a table from a name to a [`Builtin`]: the signatures that it may have,
//! and what stands for a call. A declaration that no table knows, or whose signature is none of
//! those, is the user's own function and stays a call. The next pass, [`crate::transform::devirtualize`], removes the
//! declarations that are no longer called.

pub mod atomics;
mod barriers;
pub mod conversions;
mod enqueue;
mod extensions;
pub mod groups;
pub mod images;
pub mod kernels;
mod library;
mod pipes;
mod relationals;
pub mod work_items;

use rspirv::spirv::Capability;
use smallvec::SmallVec;

use super::builtin::operands;
use super::builtin::samplers;
use super::signature;
pub use super::signature::listed_handle;
use super::spirv_friendly::instructions;
use super::spirv_friendly::variables;
use crate::SpirvVersion;
use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::mangling::{self, Mangled, Param};
use crate::ir::{
    Builder, Cast, Edit, Flags, Function, Handle, Map, Meta, Module, Name, Op, Opcode, Operand, Set, Source, Space,
    Spirv, Type, TypeKind, Value,
};

const FAMILIES: [fn(&Declaration<'_>) -> Option<Builtin>; 12] = [
    work_items::find,
    barriers::find,
    conversions::find,
    atomics::find,
    images::find,
    relationals::find,
    library::find,
    groups::find,
    pipes::find,
    enqueue::find,
    extensions::find,
    instructions::find,
];

pub fn lower(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    let id_type = if profile.is_vulkan() { Type::I32 } else { module.types.index_type(Space::GLOBAL) };
    variables::lower(module, id_type)?;
    let mut resolved = Map::default();
    let mut declarations = module.live_functions();
    if is_cxx(module) {
        declarations.retain(|&function| is_opencls_alone(module[function].symbol.name));
    }
    for function in declarations {
        if let Some(builtin) = resolve(module, profile, function, id_type) {
            resolved.insert(function, builtin);
        }
    }
    if resolved.is_empty() {
        return Ok(());
    }
    samplers::retype_parameters(module, &resolved)?;
    let callees: Set<Value> = resolved.keys().map(|&function| module[function].address).collect();
    let is_called = |op: &Op<'_>| matches!(op, Op::Call(call) if callees.contains(&call.callee));
    module.edit_where(is_called, |b, inst| {
        let Op::Call(call) = b[inst].op else { return Ok(Edit::Keep) };
        let Some(callee) = b.as_function(call.callee) else { return Ok(Edit::Keep) };
        let Some(builtin) = resolved.get(&callee) else { return Ok(Edit::Keep) };
        if call.signature != b[callee].signature {
            return Err(unsupported(b, format!("this call does not match the builtin `@{}`", b[callee].symbol.name)));
        }
        builtin.replace(b, inst, call.args)
    })?;
    instructions::refuse_loose_sampled_images(module)
}

/// Whether the module's mangled names may be those of a C++ program's own functions. OpenCL's front ends state a
/// version, and IR that is written for SPIR by other means has no other reason to mangle.
fn is_cxx(module: &Module<'_>) -> bool {
    let Source { metadata, triple, file_name, .. } = &module.source;
    let is_opencl = ["opencl.ocl.version", "opencl.spir.version", "opencl.kernels"]
        .iter()
        .any(|name| metadata.get(name) != Meta::Null);
    let is_clangs = metadata.get("llvm.ident").item(0).item(0).text().is_some_and(|it| it.as_str().contains("clang"));
    match file_name.as_str().rsplit_once('.').map(|split| split.1) {
        _ if is_opencl => false,
        Some("cpp" | "cc" | "cxx" | "cu" | "hip") => true,
        Some("c" | "cl") => false,
        _ => is_clangs || !(triple.is_empty() || triple.0.starts_with(b"spir")),
    }
}

/// Whether a symbol is reserved, or speaks of work-items, groups, images or address spaces, as `rotate` does not.
fn is_opencls_alone(symbol: Name<'_>) -> bool {
    let Some(Mangled { name, .. }) = mangling::demangle(symbol) else { return true };
    ["__", "get_", "work_group_", "sub_group_", "barrier", "mem_fence"].iter().any(|start| name.starts_with(start))
        || ["U3AS", "ocl_"].iter().any(|part| symbol.as_str().contains(part))
}

/// What a table sees of a function without a body.
pub struct Declaration<'d> {
    pub name: &'d str,
    /// Empty if the name is not mangled.
    pub params: &'d [Param<'d>],
    /// Whether the first parameter is a float or a vector of floats.
    takes_float: bool,
    /// Whether the result or any parameter is a vector.
    has_vector: bool,
    /// What the first pointer among the parameters points at, if the name says.
    pub pointee: Option<Type>,
    /// Each parameter that points at a struct which C++ passes or returns by value, with that struct.
    pub by_value: SmallVec<[(usize, Type); 2]>,
    /// The integer in which the target counts work-items.
    id_type: Type,
    profile: &'d Profile<'d>,
}

impl Declaration<'_> {
    /// Before SPIR-V 1.4, only an image's format tells whether its texels are signed.
    pub fn can_mark_texels(&self) -> bool {
        self.profile.is_vulkan() || self.profile.options.spirv.max_version.is_none_or(|most| most >= SpirvVersion::V1_4)
    }

    fn is_unsigned(&self, position: usize) -> bool {
        self.params.get(position).is_some_and(|param| param.is_unsigned())
    }
}

/// Appends what stands for a call, given the arguments and the result type.
type Lowering = dyn Fn(&mut Builder<'_, '_>, &[Value], Type) -> Result<Option<Value>>;

pub struct Builtin {
    /// In the notation of [`signature`].
    signatures: &'static str,
    lowering: Box<Lowering>,
}

pub fn builtin<R: Outcome>(
    signatures: &'static str,
    lowering: impl Fn(&mut Builder<'_, '_>, &[Value], Type) -> R + 'static,
) -> Option<Builtin> {
    Some(Builtin { signatures, lowering: Box::new(move |b, args, result| lowering(b, args, result).into_result()) })
}

/// A builtin that is one instruction, with the arguments as its operands.
pub fn instruction(signatures: &'static str, opcode: impl Into<Opcode>) -> Option<Builtin> {
    let opcode = opcode.into();
    builtin(signatures, move |b, args, result| b.spirv(result, opcode, args))
}

/// What a lowering may return: a value, nothing, or either unless it refuses the call.
pub trait Outcome {
    fn into_result(self) -> Result<Option<Value>>;
}

impl Outcome for () {
    fn into_result(self) -> Result<Option<Value>> {
        Ok(None)
    }
}

impl Outcome for Value {
    fn into_result(self) -> Result<Option<Value>> {
        Ok(Some(self))
    }
}

impl<T: Outcome> Outcome for Result<T> {
    fn into_result(self) -> Result<Option<Value>> {
        self?.into_result()
    }
}

/// A declaration that is a builtin.
pub struct Resolved {
    lowering: Box<Lowering>,
    /// The type in which the lowering wants each argument.
    pub params: SmallVec<[Type; 4]>,
}

fn resolve(module: &mut Module<'_>, profile: &Profile<'_>, function: Function, id_type: Type) -> Option<Resolved> {
    let data = &module[function];
    let (symbol, signature) = (data.symbol.name, data.signature);
    if !data.blocks.is_empty() {
        return None;
    }
    // Of the names that are not mangled, only these few belong to the implementation.
    let is_reserved = symbol.0.starts_with(b"__") || symbol == "printf";
    let plain = || is_reserved.then(|| Mangled { name: symbol.as_str(), ..Mangled::default() });
    let Mangled { name, params } = mangling::demangle(symbol).or_else(plain)?;
    let takes_float = data.params.first().is_some_and(|&param| module.types.float(module.ty(param)).is_some());
    let (result, param_types) = module.types.signature(signature);
    let has_vector = param_types.iter().chain([&result]).any(|&ty| module.types.lanes(ty).is_some());
    let attributes = data.attributes.params.iter().enumerate();
    let by_value = attributes.filter_map(|(at, param)| Some((at, param.ty("sret").or(param.ty("byval"))?))).collect();
    let pointee = params.iter().find_map(|param| param.pointee(&mut module.types));
    let declaration =
        Declaration { name, params: &params, takes_float, has_vector, pointee, by_value, id_type, profile };
    let Builtin { signatures, lowering } = FAMILIES.iter().find_map(|find| find(&declaration))?;
    Some(Resolved { lowering, params: signature::fit(&mut module.types, signatures, signature, &params)? })
}

impl Resolved {
    fn replace(&self, b: &mut Builder<'_, '_>, call: Value, args: &[Value]) -> Result<Edit> {
        let mut args = SmallVec::<[Value; 6]>::from_slice(args);
        for (arg, &ty) in args.iter_mut().zip(&self.params) {
            *arg = adapt(b, *arg, ty)?;
        }
        let (result, first_new) = (b.ty(call), b.values.next_key());
        let value = (self.lowering)(b, &args, result)?;
        (first_new.as_u32()..b.values.len() as u32).try_for_each(|new| operands::check(b, Value::from_u32(new)))?;
        let value = match value {
            Some(value) if result != Type::VOID => value,
            _ => return Ok(Edit::Remove),
        };
        if value >= first_new && !b[value].is_constant {
            let allowed = b[call].flags & Flags::FAST;
            b[value].flags |= allowed;
        }
        // A sampled image never is a value of its own: each use names the image and the sampler.
        let is_sampled_image = matches!(b.types.handle(b.ty(value)), Some(Handle::SampledImage(_)));
        Ok(Edit::Replace(if is_sampled_image { value } else { b.bitcast(value, result) }))
    }
}

/// Spreads a scalar over a vector's lanes, or makes a handle of what stands for one.
fn adapt(b: &mut Builder<'_, '_>, value: Value, ty: Type) -> Result<Value> {
    Ok(match (b.types[b.ty(value)], b.op(value)) {
        _ if b.ty(value) == ty => value,
        _ if b.types.lanes(ty).is_some() => b.splat(ty, value),
        (TypeKind::Pointer { .. }, Op::Cast { op: Cast::Bitcast, value }) if b.ty(value) == ty => value,
        (TypeKind::Pointer { .. }, Op::Zero) => b.zero(ty),
        (TypeKind::Pointer { .. }, _) if b.types.handle(ty).is_some() => b.bitcast(value, ty),
        (TypeKind::Int(_), _) => samplers::from_bits(b, value)?,
        _ => value,
    })
}

/// Refuses the call at hand.
pub fn unsupported(b: &Builder<'_, '_>, message: impl Into<String>) -> Fault {
    Fault::new(Code::UnsupportedBuiltin, message).at(b.place)
}

/// An argument that SPIR-V takes as a literal.
pub fn literal(b: &Builder<'_, '_>, value: Value, what: &str) -> Result<u32> {
    let word = b.as_bits(value).map(|bits| bits as u32);
    word.ok_or_else(|| unsupported(b, format!("{what} must be a constant")))
}

/// The pointer as the operand of an instruction that accesses a `pointee` there.
pub fn access<'a>(pointer: Value, pointee: Type) -> Operand<'a> {
    Operand::Pointer { pointer, pointee }
}

/// Like [`Builder::spirv`], for an instruction whose operands call for capabilities.
pub fn spirv_needing<'a>(
    b: &mut Builder<'_, 'a>,
    capabilities: &'a [Capability],
    ty: Type,
    opcode: impl Into<Opcode>,
    operands: &[Operand<'a>],
) -> Value {
    let operands = b.arena.alloc_slice_copy(operands);
    let spirv = b.arena.alloc(Spirv { opcode: opcode.into(), operands, capabilities, decorations: &[] });
    b.push(ty, Op::Spirv(spirv))
}

/// Whether an integer that stands for a truth value is true.
pub fn truth(b: &mut Builder<'_, '_>, value: Value) -> Value {
    if b.types.int_bits(b.ty(value)) == Some(1) { value } else { b.compare(crate::ir::Predicate::Ne, value, 0) }
}

/// A condition as OpenCL C gives it: 1 in a scalar, and all ones in a vector's lane.
pub fn from_truth(b: &mut Builder<'_, '_>, condition: Value, ty: Type) -> Value {
    if b.ty(condition) == ty {
        return condition;
    }
    let yes = if b.types.lanes(ty).is_some() { -1 } else { 1 };
    let yes = b.int(ty, yes);
    b.select(condition, yes, 0)
}
