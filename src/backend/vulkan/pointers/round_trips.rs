//! Keeps a pointer that is made straight from another's address a pointer all the way.
//!
//! HIP passes every buffer to its kernel's body through an integer. On Vulkan, an address that has become an integer
//! may turn up in any other, so that detour would blur where all the pointers in memory come from.

use crate::config::profile::Profile;
use crate::diagnostic::Result;
use crate::ir::{Cast, Edit, Module, Op};

pub fn skip(module: &mut Module<'_>, _: &Profile<'_>) -> Result<()> {
    let makes_pointer = |op: &Op<'_>| matches!(op, Op::Cast { op: Cast::IntToPtr, .. });
    module.edit_where(makes_pointer, |b, inst| {
        if let Op::Cast { value: address, .. } = b.op(inst)
            && let Op::Cast { op: Cast::PtrToInt, value: pointer } = b.op(address)
            && [address, pointer].iter().all(|&value| b.types.bits(b.ty(value)) == b.types.bits(b.ty(inst)))
        {
            return Ok(Edit::Replace(b.cast(Cast::AddrSpace, pointer, b.ty(inst))));
        }
        Ok(Edit::Keep)
    })
}
