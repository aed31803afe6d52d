//! The `__spirv_BuiltIn*` globals of SPIR-V-friendly IR, whose loads become reads of built-ins.

use rspirv::spirv::BuiltIn;

use crate::config::profile::Profile;
use crate::diagnostic::Result;
use crate::diagnostic::unsupported;
use crate::dialect::builtin::work_items;
use crate::ir::{Builder, Cast, Edit, Map, Module, Offset, Op, Type, Value};

/// An address inside a built-in variable.
#[derive(Clone, Copy)]
struct Lane {
    variable: BuiltIn,
    /// The type that the input gives to each lane.
    element: Type,
    index: Value,
}

pub fn lower(module: &mut Module<'_>, _: &Profile<'_>) -> Result<()> {
    let id_type = module.id_type;
    let mut addresses = Map::<Value, Lane>::default();
    for global in module.live_globals() {
        let data = &module[global];
        let address = data.address;
        let element = module.types.scalar(data.content);
        if let Some(name) = data.symbol.name.as_str().strip_prefix("__spirv_BuiltIn")
            && let Ok(variable) = name.parse()
            && module.types.int_bits(element).is_some_and(|bits| bits >= 8)
            && work_items::type_of(&mut module.types, variable, id_type).is_some()
        {
            addresses.insert(address, Lane { variable, element, index: module.word(0) });
            module[global].symbol.removed = true;
        }
    }
    if addresses.is_empty() {
        return Ok(());
    }
    let refusal = |b: &Builder<'_, '_>| unsupported(b, "a built-in variable can only be loaded, whole or by lanes");
    module.edit_all(|b, inst| {
        let lane = match b.op(inst) {
            Op::Cast { op: Cast::AddrSpace | Cast::Bitcast, value } if addresses.contains_key(&value) => {
                addresses[&value]
            }
            Op::Address { base, offset } if addresses.contains_key(&base) => {
                advance(b, addresses[&base], offset).ok_or_else(|| refusal(b))?
            }
            Op::Load { pointer, .. } if addresses.contains_key(&pointer) => {
                let ty = b.ty(inst);
                return load(b, addresses[&pointer], ty).map(Edit::Replace).ok_or_else(|| refusal(b));
            }
            _ => return Ok(Edit::Keep),
        };
        addresses.insert(inst, lane);
        Ok(Edit::Remove)
    })?;
    module.edit_all(|b, inst| {
        let mut escapes = false;
        b.op(inst).for_each_operand(|operand| escapes |= addresses.contains_key(&operand));
        if escapes { Err(refusal(b)) } else { Ok(Edit::Keep) }
    })
}

fn advance(b: &mut Builder<'_, '_>, from: Lane, offset: &Offset<'_>) -> Option<Lane> {
    let size = b.types.size(from.element) as i64;
    let in_lanes = |bytes: i64| (bytes % size == 0).then_some(bytes / size);
    let mut index = b.add(from.index, in_lanes(offset.bytes)?);
    for term in offset.terms {
        let count = b.sext_or_trunc(term.index, Type::I32);
        let lanes = b.mul(count, in_lanes(term.scale)?);
        index = b.add(index, lanes);
    }
    Some(Lane { index, ..from })
}

/// clang loads a vector of three as one of four, so a lane past the end is undefined and no fault.
fn load(b: &mut Builder<'_, '_>, from: Lane, ty: Type) -> Option<Value> {
    let element = b.types.scalar(ty);
    let count = b.types.lanes(ty).unwrap_or(1);
    if b.types.int_bits(element)? > b.types.int_bits(from.element)? || (count > 1 && element != from.element) {
        return None;
    }
    let vector = work_items::read(b, from.variable);
    let whole = b.ty(vector);
    let lane = |position: u32| {
        let lane = b.add(from.index, i64::from(position));
        let value = match b.as_bits(lane) {
            _ if b.types.lanes(whole).is_none() => vector,
            Some(lane) => b.extract(vector, lane as u32),
            None => b.push(b.types.scalar(whole), Op::ExtractLane { vector, lane }),
        };
        b.zext_or_trunc(value, element)
    };
    let lanes: Vec<Value> = (0..count).map(lane).collect();
    Some(if ty == element { lanes[0] } else { b.composite(ty, &lanes) })
}
