//! The inputs and outputs of clang's vertex and pixel shaders, which are globals in the spaces 7 and 8.
//!
//! Each becomes a local, which is filled on entry or handed on at each return.

use rspirv::spirv::{BuiltIn, Decoration, ExecutionMode};

use super::variables::{self, decoration};
use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::dialect::direct3d::shader::{entry, stage};
use crate::ir::stage::{SignatureElement, Stage};
use crate::ir::{Access, Builder, Cast, Edit, Global, Map, Module, Op, Set, Space, Type, TypeKind, Types, Value};

fn space(module: &Module<'_>, global: Global) -> Option<Space> {
    module
        .types
        .space(module.ty(module[global].address))
        .filter(|&space| space == Space::INPUT || space == Space::OUTPUT)
}

/// clang 22 counts locations on from one entry point to the next, so that two stages of one file do not meet.
/// Where a location repeats, the source has given them itself.
pub fn check_locations(module: &Module<'_>) -> Result<()> {
    let located = module
        .live_globals()
        .into_iter()
        .filter_map(|it| Some((space(module, it)?, decoration(module, it, Decoration::Location)?)));
    let located = Vec::from_iter(located);
    if located.len() < 2 || Set::from_iter(&located).len() < located.len() {
        return Ok(());
    }
    let fault = Fault::new(Code::UnsupportedShader, "clang has numbered the locations of several shaders as one");
    Err(fault
        .help("leave out `[shader(...)]` and compile each with `-E`, or give each input and output `[[vk::location]]`"))
}

pub fn localize(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    let globals = Vec::from_iter(module.live_globals().into_iter().filter(|&global| space(module, global).is_some()));
    // clang also counts the targets from 0, whatever their semantics say.
    let outputs = globals.iter().filter(|&&global| space(module, global) == Some(Space::OUTPUT));
    let mut next = 0;
    let are_counted = outputs.filter_map(|&it| Some((it, decoration(module, it, Decoration::Location)?))).all(
        |(global, location)| {
            std::mem::replace(&mut next, location + rows(&module.types, module[global].content).0) == location
        },
    );
    let addresses: Map<Value, Global> = globals.into_iter().map(|global| (module[global].address, global)).collect();
    for function in module.definitions() {
        let mut outputs = Vec::new();
        variables::substitute(module, function, &addresses, |b, address, global| {
            let ty = b[global].content;
            let position = declare(b, profile, global, are_counted);
            if space(b, global) == Some(Space::OUTPUT) {
                let undefined = b.undef(ty);
                let local = variables::local_copy(b, address, global, undefined);
                outputs.push((position?, local, ty));
                return Ok(local);
            }
            let value = match position {
                Ok(position) => read(b, position, global),
                Err(fault) => variables::input(b, global).map_err(|_| fault)?,
            };
            Ok(variables::local_copy(b, address, global, value))
        })?;
        module.edit(function, |b, inst| {
            for &(position, local, ty) in
                outputs.iter().filter(|_| matches!(b.op(inst), Op::Return(_))).collect::<Vec<_>>()
            {
                let value = b.load(ty, local, Access::aligned(b.types.align(ty)));
                let value = convert(b, value, stage::member_type(b, position, 0));
                stage::store(b, position, &[], value);
            }
            Ok(Edit::Keep)
        })?;
    }
    Ok(())
}

/// How many rows a `ty` has, and what each is.
fn rows(types: &Types<'_>, ty: Type) -> (u32, Type) {
    if let TypeKind::Array { element, length } = types[ty] {
        (length.min(u16::MAX.into()) as u32, element)
    } else {
        (1, ty)
    }
}

/// The semantic and its index, from a name such as `TEXCOORD3.1`.
fn semantic(module: &Module<'_>, global: Global) -> (String, u32) {
    let name = module[global].symbol.name.as_str().split('.').next().unwrap_or_default();
    let semantic = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    (semantic.into(), name[semantic.len()..].parse().unwrap_or(0))
}

fn declare(b: &mut Builder<'_, '_>, profile: &Profile<'_>, global: Global, are_counted: bool) -> Result<u32> {
    let (name, content, place) = (b[global].symbol.name, b[global].content, b.place);
    let refusal =
        || Fault::new(Code::UnsupportedType, format!("this stage has no input or output like `@{name}`")).at(place);
    let space = space(b, global).ok_or_else(refusal)?;
    let (semantic, index) = semantic(b, global);
    let (count, row) = rows(&b.types, content);
    let lane = match b.types.scalar(row) {
        _ if b.types.lanes(row) > Some(4) || count == 0 => return Err(refusal()),
        Type::F16 | Type::F32 => Type::F32,
        Type::BOOL | Type::I32 => Type::I32,
        wide @ (Type::F64 | Type::I64) => wide,
        _ => return Err(refusal()),
    };
    let row = if b.types.lanes(row) > Some(1) { b.types.like(row, lane) } else { lane };
    let ty = if b.types.is_aggregate(content) { b.types.array(row, count.into()) } else { row };
    let built_in = decoration(b, global, Decoration::BuiltIn).and_then(BuiltIn::from_u32);
    let is_target = b.shader.stage == Stage::Pixel && space == Space::OUTPUT;
    let mut location = decoration(b, global, Decoration::Location)
        .map(|location| if is_target && are_counted { index } else { location });
    let variable = match (built_in, &mut location) {
        (Some(built_in), _) => {
            stage::built_in(b, built_in, space).filter(|it| it.ty == ty || (it.ty, ty) == (Type::BOOL, Type::I32))
        }
        (None, Some(location)) => {
            let mut variable = stage::variable(name.to_text(), space, ty);
            if is_target && profile.options.vulkan.dual_source_blending && *location < 2 {
                variable.decorations.push((Decoration::Index, Some(std::mem::take(location))));
                b.shader.features.push("dualSrcBlend");
            }
            variable.decorations.push((Decoration::Location, Some(*location)));
            Some(variable)
        }
        (None, None) => None,
    };
    let position = stage::declare(b, variable.ok_or_else(refusal)?);
    let function = b.function;
    match built_in {
        Some(BuiltIn::FragDepth) => entry::add_mode(b, function, ExecutionMode::DepthReplacing),
        Some(BuiltIn::FragStencilRefEXT) => entry::add_mode(b, function, ExecutionMode::StencilRefReplacingEXT),
        _ => {}
    }
    let built_in = built_in.map(|built_in| format!("{built_in:?}"));
    let element = SignatureElement {
        semantic,
        index,
        location,
        component: 0,
        rows: count,
        ty: stage::spell(&b.types, row),
        built_in,
    };
    b.shader.signatures.entry(function).or_default()[usize::from(space == Space::OUTPUT)].push(element);
    Ok(position)
}

fn read(b: &mut Builder<'_, '_>, position: u32, global: Global) -> Value {
    let mut value = stage::load(b, position, &[]);
    let is_coordinate = decoration(b, global, Decoration::BuiltIn) == Some(BuiltIn::FragCoord as u32);
    if is_coordinate && semantic(b, global).0.eq_ignore_ascii_case("SV_Position") {
        let w = b.extract(value, 3);
        let w = stage::reciprocal(b, w);
        value = b.insert(value, 3, w);
    }
    convert(b, value, b[global].content)
}

/// Between what the shader has, and the whole words of the interface.
fn convert(b: &mut Builder<'_, '_>, value: Value, to: Type) -> Value {
    let from = b.ty(value);
    if from == to {
        return value;
    }
    if b.types.is_aggregate(to) {
        let (count, row) = rows(&b.types, to);
        let members = Vec::from_iter((0..count).map(|position| {
            let member = b.extract(value, position);
            convert(b, member, row)
        }));
        return b.composite(to, &members);
    }
    let op = match (b.types.scalar(from), b.types.scalar(to)) {
        _ if b.types.lanes(from) != b.types.lanes(to) => Cast::Bitcast,
        (Type::F16, _) => Cast::FpExt,
        (_, Type::F16) => Cast::FpTrunc,
        (Type::BOOL, _) => Cast::ZExt,
        _ => return b.compare(crate::ir::Predicate::Ne, value, 0),
    };
    b.cast(op, value, to)
}
