//! The calls that CUDA's driver serves: `vprintf` and `__assertfail`.

use crate::config::profile::Profile;
use crate::diagnostic::Result;
use crate::dialect::builtin::call_named;
use crate::dialect::gpu::declarations;
use crate::dialect::gpu::printf::{self, Argument};
use crate::ir::{Access, Edit, Module, Type};

/// Runs before locals are promoted, so that the buffer of arguments goes.
pub fn lower(module: &mut Module<'_>, _: &Profile<'_>) -> Result<()> {
    module.edit_calls(declarations(module, &["vprintf", "__assertfail"]), |b, inst, callee, call| {
        match (b[callee].symbol.name.0, call.args, b.ty(inst)) {
            (b"__assertfail", _, Type::VOID) => {
                call_named(b, "llvm.trap", Type::VOID, &[]);
                Ok(Edit::Remove)
            }
            (b"vprintf", &[format, buffer], Type::I32) if b.types.is_pointer(b.ty(buffer)) => {
                let (mut end, mut count) = (0_u64, 0);
                let status = printf::print(b, format, |b, argument| {
                    let ty = if let Argument::Number(ty) = argument { ty } else { b.ty(format) };
                    let size = b.types.size(ty);
                    let address = b.offset_by(buffer, end.next_multiple_of(size) as i64);
                    (end, count) = (end.next_multiple_of(size) + size, count + 1);
                    Ok(b.load(ty, address, Access::aligned(size as u32)))
                })?;
                // CUDA's result is the number of arguments, where OpenCL's is 0. Both fail with -1.
                Ok(Edit::Replace(b.or(status, count)))
            }
            _ => Ok(Edit::Keep),
        }
    })
}
