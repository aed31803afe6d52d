//! Links routines from the bitcode that this crate embeds, which suits any data layout.

use super::copy::Library;
use crate::config::options::Limits;
use crate::diagnostic::Result;
use crate::ir::{Edit, Function, Module, Op, Opcode};
use crate::read::{self, Extent};

/// Gives the declared `routines` their bodies. Those of others are not decoded. `instruction` knows the functions that
/// the library itself only declares.
pub fn define(
    module: &mut Module<'_>,
    routines: &[Function],
    bitcode: &'static [u8],
    instruction: fn(&str) -> Option<Opcode>,
) -> Result<()> {
    if routines.is_empty() {
        return Ok(());
    }
    let is_called = |library: &Module<'_>, address| {
        let name = library.as_function(address).map(|routine| library[routine].symbol.name);
        routines.iter().any(|&routine| Some(module[routine].symbol.name) == name)
    };
    let mut library = read::read_extent(bitcode, module.arena, &Limits::default(), Extent::Reached(&is_called))?;
    library.edit_all(|b, inst| {
        if let Op::Call(call) = b.op(inst)
            && let Some(opcode) =
                b.as_function(call.callee).and_then(|callee| instruction(b[callee].symbol.name.as_str()))
        {
            return Ok(Edit::Replace(b.spirv(b.ty(inst), opcode, call.args)));
        }
        Ok(Edit::Keep)
    })?;
    let addresses = Vec::from_iter(routines.iter().map(|&routine| module[routine].address));
    super::resolve(module, &addresses, vec![Library::new(("mathlib".into(), library)).for_any_layout()])
}
