//! The launch's sizes, as kernels read them from HSA's dispatch packet and from the implicit arguments.
//!
//! No memory stands for either. A pointer into one becomes its offset, and a load becomes a choice among the fields.

use std::ops::Range;

use rspirv::spirv::BuiltIn;

use crate::config::profile::Profile;
use crate::diagnostic::{Result, unsupported};
use crate::dialect::builtin::work_items;
use crate::dialect::gpu::declares;
use crate::ir::{Builder, Cast, Edit, Map, Module, Op, Predicate, Type, Value};

/// Where each starts, in one range of offsets.
const DISPATCH: i64 = 0;
const IMPLICIT: i64 = 1 << 16;
const POINTERS: [(&str, i64); 2] = [("llvm.amdgcn.dispatch.ptr", DISPATCH), ("llvm.amdgcn.implicitarg.ptr", IMPLICIT)];

/// The sizes and remainders, and the global offsets.
const KNOWN: [Range<i64>; 3] = [DISPATCH + 4..DISPATCH + 24, IMPLICIT..IMPLICIT + 24, IMPLICIT + 40..IMPLICIT + 64];

/// Each field that is not zero: its start, the bytes of each of its three axes, and the variable that it holds.
const FIELDS: [(i64, i64, BuiltIn); 4] = [
    (DISPATCH + 4, 2, BuiltIn::WorkgroupSize),
    (DISPATCH + 12, 4, BuiltIn::GlobalSize),
    (IMPLICIT, 4, BuiltIn::NumWorkgroups),
    (IMPLICIT + 12, 2, BuiltIn::WorkgroupSize),
];

pub fn lower(module: &mut Module<'_>, _: &Profile<'_>) -> Result<()> {
    if !declares(module, &POINTERS.map(|row| row.0)) {
        return Ok(());
    }
    let mut offsets = Map::<Value, Value>::default();
    module.edit_all(|b, inst| {
        let at = |pointer| offsets.get(&pointer).copied();
        let offset = match b.op(inst) {
            Op::Call(call) if let Some(start) = start_of(b, call.callee)? => b.int(Type::I32, start),
            Op::Address { base, offset } if let Some(base) = at(base) => {
                offset.terms.iter().fold(b.add(base, offset.bytes), |sum, term| {
                    let index = b.sext_or_trunc(term.index, Type::I32);
                    let scaled = b.mul(index, term.scale);
                    b.add(sum, scaled)
                })
            }
            Op::Cast { op: Cast::AddrSpace | Cast::Bitcast, value } if let Some(offset) = at(value) => offset,
            Op::Select { condition, then, otherwise }
                if let (Some(then), Some(otherwise)) = (at(then), at(otherwise)) =>
            {
                b.select(condition, then, otherwise)
            }
            Op::Load { pointer, .. } if let Some(offset) = at(pointer) => {
                return load(b, b.ty(inst), offset).map(Edit::Replace);
            }
            _ => return Ok(Edit::Keep),
        };
        offsets.insert(inst, offset);
        Ok(Edit::Keep)
    })?;
    module.edit_all(|b, inst| {
        if offsets.contains_key(&inst) {
            return Ok(Edit::Remove);
        }
        let mut escapes = false;
        b.op(inst).for_each_operand(|operand| escapes |= offsets.contains_key(&operand));
        if escapes {
            Err(unsupported(b, "a pointer to the launch's packet can only be read from"))
        } else {
            Ok(Edit::Keep)
        }
    })
}

fn start_of(b: &Builder<'_, '_>, callee: Value) -> Result<Option<i64>> {
    let name = b.as_function(callee).map(|callee| b[callee].symbol.name.as_str());
    let start = POINTERS.iter().find(|row| Some(row.0) == name).map(|row| row.1);
    let flags = b.source.metadata.get("llvm.module.flags");
    let is_old = |flag: &crate::ir::Meta<'_>| {
        flag.item(1).text().is_some_and(|name| name.as_str().ends_with("_code_object_version"))
            && flag.item(2).value().and_then(|version| b.as_bits(version)).is_some_and(|version| version < 500)
    };
    if start == Some(IMPLICIT) && flags.items().iter().any(is_old) {
        return Err(unsupported(b, "the implicit arguments are known only from version 5 of the code object on"));
    }
    Ok(start)
}

fn load(b: &mut Builder<'_, '_>, ty: Type, offset: Value) -> Result<Value> {
    let size = b.types.store_size(ty) as i64;
    let known = b.as_signed(offset);
    let is_known = |start| KNOWN.iter().any(|range| range.contains(&start) && start + size <= range.end);
    if b.types.int_bits(ty).is_none() || b.types.bits(ty) != 8 * size as u64 || !known.is_none_or(is_known) {
        return Err(unsupported(
            b,
            "of the launch's packet and the implicit arguments, only the grid's sizes can be read",
        ));
    }
    let whole = b.types.int(8 * size as u32);
    let mut result = b.zero(whole);
    for (start, bytes, variable) in FIELDS {
        for axis in 0..3 {
            // Each aligned place from which the load overlaps this axis.
            let own = start + bytes * axis;
            let places =
                (own - size + 1..own + bytes).filter(|place| known.map_or(place % size.min(4) == 0, |it| it == *place));
            for place in places {
                let all = work_items::read(b, variable);
                let value = b.extract(all, axis as u32);
                let value = b.lshr(value, 8 * (place - own).max(0));
                let value = b.zext_or_trunc(value, whole);
                let mut value = b.shl(value, 8 * (own - place).max(0));
                if known.is_none() {
                    let is_here = b.compare(Predicate::Eq, offset, place);
                    value = b.select(is_here, value, 0);
                }
                result = b.or(result, value);
            }
        }
    }
    Ok(b.bitcast(result, ty))
}
