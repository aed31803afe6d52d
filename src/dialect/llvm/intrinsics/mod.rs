//! Replaces calls to LLVM's target-independent intrinsics with what LangRef says they do.
//!
//! Each declaration is looked up in [`table`] once and checked against its signatures, so that a
//! lowering can trust its arguments. Lowerings write plain IR on any type, and leave odd widths and
//! lane counts to [`crate::legalize::representation`]. They use `OpenCL.std` on both targets.

pub mod float;
mod integer;
mod memory;
mod rounding;
mod shared;
mod table;
#[cfg(test)]
mod tests;
mod vector;

use cranelift_entity::SecondaryMap;
use rspirv::spirv::OpenclStd100Op;
use smallvec::SmallVec;

use crate::config::profile::Profile;
use crate::config::target::TargetInfo;
use crate::diagnostic::{Code, Fault, Result};
use crate::dialect::signature::{self, Widths};
use crate::ir::Types;
use crate::ir::{AttributeList, Builder, Call, Edit, Flags, Float, Function, Module, Name, Op, Type, TypeKind, Value};
use crate::legalize::report::is_trap;

/// Builds a call's result, or gives `None` where there is none.
type Lowering = fn(&mut Site<'_, '_, '_>) -> Option<Value>;

/// One call, with a builder just ahead of it.
struct Site<'s, 'm, 'a> {
    b: &'s mut Builder<'m, 'a>,
    /// Without the `metadata` arguments.
    args: SmallVec<[Value; 4]>,
    /// The text of the first `metadata` argument: a predicate or a rounding mode.
    mode: &'a str,
    ty: Type,
    flags: Flags,
    attributes: &'a AttributeList<'a>,
    target: &'static TargetInfo,
    /// Set by a lowering that finds an argument which LangRef does not allow, or which has no translation.
    complaint: Option<(Code, &'static str)>,
}

pub fn lower(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    let mut intrinsics = module.live_functions();
    intrinsics.retain(|&function| module[function].symbol.name.0.starts_with(b"llvm."));
    intrinsics.retain(|&function| !is_trap(module, function));
    intrinsics.retain(|&function| !is_imported(profile, module[function].symbol.name.as_str()));
    rounding::refuse_directed(module, &intrinsics)?;
    if profile.target.has_physical_pointers {
        shared::define_frequent(module, &mut intrinsics);
    }
    lower_these(module, profile, intrinsics)
}

pub fn lower_these(module: &mut Module<'_>, profile: &Profile<'_>, intrinsics: Vec<Function>) -> Result<()> {
    if intrinsics.is_empty() {
        return Ok(());
    }
    let mut lowerings = SecondaryMap::<Function, Option<Result<Lowering>>>::new();
    for &function in &intrinsics {
        lowerings[function] = Some(resolve(module, function));
    }
    module.edit_calls(intrinsics.iter().copied(), |b, inst, callee, call| match &lowerings[callee] {
        None => Ok(Edit::Keep),
        Some(Ok(lowering)) => lower_call(b, profile, inst, call, *lowering),
        Some(Err(fault)) => Err(fault.clone().at(b.place)),
    })?;
    for function in intrinsics {
        module[function].symbol.removed = true;
    }
    Ok(())
}

/// Whether the options leave an unknown intrinsic to the driver.
fn is_imported(profile: &Profile<'_>, name: &str) -> bool {
    let is_listed = profile.options.spirv.imported_intrinsics.iter().any(|prefix| name.starts_with(prefix));
    is_listed && profile.target.has_linkage && table::find(name).is_none()
}

fn resolve(module: &Module<'_>, function: Function) -> Result<Lowering> {
    let types = &module.types;
    let name = module[function].symbol.name;
    let Some((signatures, lowering)) = table::find(name.as_str()) else {
        return Err(Fault::new(Code::UnknownIntrinsic, format!("the intrinsic `@{name}` has no translation")));
    };
    let (result, params) = types.signature(module[function].signature);
    let is_exotic = |&ty: &Type| {
        matches!(types[ty], TypeKind::ScalableVector { .. })
            || signature::computes_in_floats(signatures)
                && types.float(ty).is_some_and(|float| !matches!(float, Float::Half | Float::Single | Float::Double))
    };
    if let Some(ty) = params.iter().copied().chain([result]).find(is_exotic) {
        let ty = crate::ir::print::ty(types, ty);
        return Err(Fault::new(Code::UnsupportedType, format!("`@{name}` computes in `{ty}`, which SPIR-V lacks")));
    }
    let params = Vec::from_iter(params.iter().copied().filter(|&ty| !is_metadata(types, ty)));
    let widths = Widths { of_numbers: |_| true, of_ints: |_| true };
    if signature::find(types, signatures, widths, result, &params, |_, _, _| None).is_none() {
        return Err(misuse(Code::InvalidIr, name, "a signature that LLVM does not give it"));
    }
    Ok(lowering)
}

fn lower_call<'a>(
    b: &mut Builder<'_, 'a>,
    profile: &Profile<'_>,
    inst: Value,
    call: &Call<'a>,
    lowering: Lowering,
) -> Result<Edit> {
    let Some(callee) = b.as_function(call.callee) else { return Ok(Edit::Keep) };
    let name = b[callee].symbol.name;
    let place = b.place;
    let ty = b.ty(inst);
    let flags = b[inst].flags;
    if call.signature != b[callee].signature {
        return Err(misuse(Code::InvalidIr, name, "other types than it is declared with").at(place));
    }
    // No lowering takes more than this for each 32 bits of a vector or a wide integer.
    let size = |ty| b.types.lanes(ty).map_or(0, u64::from) + b.types.int_bits(ty).map_or(0, u64::from) / 32;
    let mut args = SmallVec::new();
    let mut mode = None;
    let mut growth = 16 * size(ty);
    for &arg in call.args {
        growth += 16 * size(b.ty(arg));
        match b[arg].op {
            Op::Metadata(text) => _ = mode.get_or_insert(text.as_str()),
            _ if is_metadata(&b.types, b.ty(arg)) => {}
            _ => args.push(arg),
        }
    }
    b.check_growth(growth).map_err(|fault| fault.at(place))?;
    let mode = mode.unwrap_or_default();
    let first_new = b.values.next_key();
    let mut site =
        Site { b, args, mode, ty, flags, attributes: call.attributes, target: profile.target, complaint: None };
    let result = lowering(&mut site);
    if let Some((code, complaint)) = site.complaint {
        return Err(misuse(code, name, complaint).at(place));
    }
    Ok(match result {
        _ if ty == Type::VOID => Edit::Remove,
        Some(value) if value >= first_new => b.replace_in_place(inst, value),
        Some(value) => Edit::Replace(value),
        None => Edit::Replace(b.undef(ty)),
    })
}

fn is_metadata(types: &Types<'_>, ty: Type) -> bool {
    types[ty] == TypeKind::Keyword("metadata")
}

fn misuse(code: Code, name: Name<'_>, what: &str) -> Fault {
    Fault::new(code, format!("`@{name}` is used with {what}"))
}

impl Site<'_, '_, '_> {
    /// The `OpenCL.std` instruction on all of the call's arguments.
    fn standard(&mut self, op: OpenclStd100Op) -> Option<Value> {
        Some(standard(self.b, op, &self.args, self.flags))
    }

    /// An argument that LangRef wants constant.
    fn immediate(&mut self, position: usize) -> Option<u64> {
        self.b.as_bits(self.args[position]).or_else(|| self.reject("a variable where it takes a constant"))
    }

    fn reject<T>(&mut self, complaint: &'static str) -> Option<T> {
        self.complaint = Some((Code::InvalidIr, complaint));
        None
    }

    fn refuse<T>(&mut self, complaint: &'static str) -> Option<T> {
        self.complaint = Some((Code::UnknownIntrinsic, complaint));
        None
    }
}

/// An `OpenCL.std` instruction whose result has the type of its first operand.
fn standard(b: &mut Builder<'_, '_>, op: OpenclStd100Op, operands: &[Value], flags: Flags) -> Value {
    let result = b.spirv(b.ty(operands[0]), op, operands);
    b[result].flags = flags;
    result
}
