//! Replaces calls to builtins with the IR's own operations, for the dialects that have such functions.
//!
//! A dialect has tables from a name to a [`Builtin`]: the signatures that it may have, and what stands for a call.
//! The result is in OpenCL's terms on any target. A declaration that no table knows, or whose signature is none of
//! those, is the user's own function and stays a call. The builtins here are those that several dialects spell.

pub mod extensions;
mod handles;
pub mod library;
pub mod operands;
pub mod relationals;
pub mod samplers;
pub mod work_items;

use smallvec::SmallVec;

use crate::config::options::SpirvVersion;
use crate::config::profile::Profile;
use crate::diagnostic::{Result, unsupported};
use crate::ir::conversion::Conversion;
use crate::ir::mangling::{self, Mangled, Param};
use crate::ir::{
    Builder, Cast, Edit, Flags, Function, Handle, Map, Meta, Module, Name, Op, Opcode, Operand, Source, Symbol, Type,
    TypeKind, Value,
};

/// A table of builtins.
pub type Family = fn(&Declaration<'_>) -> Option<Builtin>;

pub fn lower(module: &mut Module<'_>, profile: &Profile<'_>, families: &[Family]) -> Result<()> {
    let mut resolved = Map::default();
    let mut declarations = module.live_functions();
    if is_cxx(module) {
        declarations.retain(|&function| is_opencls_alone(module[function].symbol.name));
    }
    for function in declarations {
        if let Some(builtin) = resolve(module, profile, function, families) {
            resolved.insert(function, builtin);
        }
    }
    if resolved.is_empty() {
        return Ok(());
    }
    samplers::retype_parameters(module, &resolved)?;
    module.edit_calls(resolved.keys().copied(), |b, inst, callee, call| {
        if call.signature != b[callee].signature {
            return Err(unsupported(b, format!("this call does not match the builtin `@{}`", b[callee].symbol.name)));
        }
        resolved[&callee].replace(b, inst, call.args)
    })?;
    refuse_loose_sampled_images(module)
}

/// Whether the module's mangled names may be those of a C++ program's own functions. OpenCL's front ends state a
/// version, and IR that is written for SPIR by other means has no other reason to mangle.
fn is_cxx(module: &Module<'_>) -> bool {
    let Source { metadata, triple, file_name, .. } = &module.source;
    let is_opencl = ["opencl.ocl.version", "opencl.spir.version", "opencl.kernels"]
        .iter()
        .any(|name| metadata.get(name) != Meta::Null);
    match file_name.as_str().rsplit_once('.').map(|split| split.1) {
        _ if is_opencl || module.source.is_from("rustc") => false,
        Some("cpp" | "cc" | "cxx" | "cu" | "hip") => true,
        Some("c" | "cl") => false,
        _ => module.source.is_from("clang") || !(triple.is_empty() || triple.0.starts_with(b"spir")),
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
    pub takes_float: bool,
    /// Whether the result or any parameter is a vector.
    pub has_vector: bool,
    /// What the first pointer among the parameters points at, if the name says.
    pub pointee: Option<Type>,
    /// Each parameter that points at a struct which C++ passes or returns by value, with that struct.
    pub by_value: SmallVec<[(usize, Type); 2]>,
    profile: &'d Profile<'d>,
}

impl Declaration<'_> {
    /// Before SPIR-V 1.4, only an image's format tells whether its texels are signed.
    pub fn can_mark_texels(&self) -> bool {
        !self.profile.target.has_kernel_capability()
            || self.profile.options.spirv.max_version.is_none_or(|most| most >= SpirvVersion::V1_4)
    }

    pub fn is_unsigned(&self, position: usize) -> bool {
        self.params.get(position).is_some_and(|param| param.is_unsigned())
    }
}

/// Appends what stands for a call, given the arguments and the result type.
type Lowering = dyn Fn(&mut Builder<'_, '_>, &[Value], Type) -> Result<Option<Value>>;

pub struct Builtin {
    /// In the notation of [`super::signature`].
    signatures: &'static str,
    lowering: Box<Lowering>,
}

pub fn builtin<R: Outcome>(
    signatures: &'static str,
    lowering: impl Fn(&mut Builder<'_, '_>, &[Value], Type) -> R + 'static,
) -> Option<Builtin> {
    Some(Builtin { signatures, lowering: Box::new(move |b, args, result| lowering(b, args, result).into_result()) })
}

impl Builtin {
    /// The same, with `change` applied to each argument and to the result.
    pub fn around(self, change: fn(&mut Builder<'_, '_>, Value) -> Value) -> Option<Self> {
        builtin(self.signatures, move |b, args, result| -> Result<Value> {
            let args = Vec::from_iter(args.iter().map(|&arg| change(b, arg)));
            let value = (self.lowering)(b, &args, result)?.unwrap_or_else(|| b.undef(result));
            Ok(change(b, value))
        })
    }
}

/// Calls a function that a later pass gives its meaning, such as an intrinsic of LLVM, and declares it if need be.
pub fn call_named(b: &mut Builder<'_, '_>, name: &str, result: Type, args: &[Value]) -> Value {
    let params = SmallVec::<[Type; 4]>::from_iter(args.iter().map(|&arg| b.ty(arg)));
    let signature = b.types.function(result, &params, false);
    // What lowering has declared is last.
    let mut declared = b.functions.iter().rev().filter(|(_, data)| data.signature == signature && !data.symbol.removed);
    let function =
        declared.find(|(_, data)| data.symbol.name == name).map(|(function, _)| function).unwrap_or_else(|| {
            let name = b.new_name(format_args!("{name}"));
            b.add_function(Symbol { name, ..Symbol::default() }, signature)
        });
    b.call(function, args)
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

fn resolve(
    module: &mut Module<'_>,
    profile: &Profile<'_>,
    function: Function,
    families: &[Family],
) -> Option<Resolved> {
    let data = &module[function];
    let symbol = data.symbol.name;
    let signature = data.signature;
    if !data.blocks.is_empty() {
        return None;
    }
    // Of the names that are not mangled, only these few belong to the implementation.
    let is_reserved = matches!(symbol.0, b"printf" | b"memcmp" | b"bcmp")
        || ["__", "llvm.nvvm.", "llvm.amdgcn."].iter().any(|prefix| symbol.0.starts_with(prefix.as_bytes()));
    let plain = || is_reserved.then(|| Mangled { name: symbol.as_str(), ..Mangled::default() });
    let Mangled { name, params } = mangling::demangle(symbol).or_else(plain)?;
    let takes_float = data.params.first().is_some_and(|&param| module.types.float(module.ty(param)).is_some());
    let (result, param_types) = module.types.signature(signature);
    let has_vector = param_types.iter().chain([&result]).any(|&ty| module.types.lanes(ty).is_some());
    let attributes = data.attributes.params.iter().enumerate();
    let by_value = attributes.filter_map(|(at, param)| Some((at, param.ty("sret").or(param.ty("byval"))?))).collect();
    let pointee = params.iter().find_map(|param| param.pointee(&mut module.types));
    let declaration = Declaration { name, params: &params, takes_float, has_vector, pointee, by_value, profile };
    let Builtin { signatures, lowering } = families.iter().find_map(|find| find(&declaration))?;
    Some(Resolved { lowering, params: handles::fit(&mut module.types, signatures, signature, &params)? })
}

impl Resolved {
    fn replace(&self, b: &mut Builder<'_, '_>, call: Value, args: &[Value]) -> Result<Edit> {
        let mut args = SmallVec::<[Value; 6]>::from_slice(args);
        for (arg, &ty) in args.iter_mut().zip(&self.params) {
            *arg = adapt(b, *arg, ty)?;
        }
        let result = b.ty(call);
        let first_new = b.values.next_key();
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

/// An argument that SPIR-V takes as a literal.
pub fn literal(b: &Builder<'_, '_>, value: Value, what: &str) -> Result<u32> {
    let word = b.as_bits(value).map(|bits| bits as u32);
    word.ok_or_else(|| unsupported(b, format!("{what} must be a constant")))
}

/// The pointer as the operand of an instruction that accesses a `pointee` there.
pub fn access<'a>(pointer: Value, pointee: Type) -> Operand<'a> {
    Operand::Pointer { pointer, pointee }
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

/// SPIR-V lets only an instruction on images use the result of `OpSampledImage`, and those name its parts by now.
fn refuse_loose_sampled_images(module: &mut Module<'_>) -> Result<()> {
    if !module.types.all().any(|ty| matches!(module.types.handle(ty), Some(Handle::SampledImage(_)))) {
        return Ok(());
    }
    module.edit_all(|b, inst| {
        let mut is_loose = false;
        b.op(inst).for_each_operand(|operand| {
            is_loose |=
                matches!(b.op(operand), Op::Spirv(spirv) if spirv.opcode == rspirv::spirv::Op::SampledImage.into());
        });
        if is_loose { Err(unsupported(b, "a sampled image must be made where it is used")) } else { Ok(Edit::Keep) }
    })
}

pub fn conversion(conversion: Conversion) -> Option<Builtin> {
    builtin("N(numbers)", move |b, args, result| conversion.apply(b, args[0], result))
}
