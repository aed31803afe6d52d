//! The routines of `mathlib/vendor/`, embedded as bitcode: what the vendors' libraries have beyond OpenCL C.

use rspirv::grammar::{ExtInstOp, OPENCL_STD_100_INSTRUCTION_TABLE};

use crate::config::profile::Profile;
use crate::diagnostic::Result;
use crate::dialect::builtin::call_named;
use crate::ir::{Builder, Module, Opcode, Type, Value};
use crate::transform::link;

const LIBRARIES: [(Type, &[u8]); 2] = [
    (Type::F32, include_bytes!("../../../mathlib/vendor/float.bc")),
    (Type::F64, include_bytes!("../../../mathlib/vendor/double.bc")),
];

/// Keeps a routine apart from the module's own functions until it is linked.
const PREFIX: &str = "pointee.routine.";

/// Calls the routine for the format of `result`.
pub fn call(b: &mut Builder<'_, '_>, name: &str, result: Type, args: &[Value]) -> Value {
    call_named(b, &format!("{PREFIX}{name}"), result, args)
}

pub fn define(module: &mut Module<'_>, _: &Profile<'_>) -> Result<()> {
    for (format, bitcode) in LIBRARIES {
        let mut routines = Vec::new();
        for (function, data) in module.functions.iter_mut().filter(|(_, it)| it.blocks.is_empty() && !it.symbol.removed)
        {
            if let Some(name) = data.symbol.name.0.strip_prefix(PREFIX.as_bytes())
                && module.types.signature(data.signature).0 == format
            {
                data.symbol.name.0 = name;
                routines.push(function);
            }
        }
        link::embedded::define(module, &routines, bitcode, opencl_instruction)?;
    }
    Ok(())
}

fn opencl_instruction(symbol: &str) -> Option<Opcode> {
    let name = symbol.strip_prefix("opencl.")?;
    let entry = OPENCL_STD_100_INSTRUCTION_TABLE.iter().find(|entry| entry.opname == name)?;
    if let ExtInstOp::OpenclStd100(op) = entry.opcode { Some(op.into()) } else { None }
}
