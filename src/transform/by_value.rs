//! The copy that a `byval` parameter implies.

use crate::diagnostic::Result;
use crate::ir::{Access, Attributes, Builder, Call, Edit, Function, MemoryCopy, Module, Op, Type, Value};

/// Copies the argument `from` for a parameter with these `attributes`, if they are `byval`. The result is an `alloca`
/// of type `pointer`, which the caller must put in a block.
pub fn copy(b: &mut Builder<'_, '_>, attributes: Attributes<'_>, from: Value, pointer: Type) -> Option<Value> {
    let ty = attributes.ty("byval")?;
    // A stated alignment holds for the argument and for the copy.
    let stated = attributes.int("align").and_then(|align| u32::try_from(align).ok());
    let align = stated.unwrap_or(b.types.align(ty)).max(1);
    let read = Access::aligned(stated.unwrap_or(1).max(1));
    let to = b.module.add_value(pointer, Op::Alloca { ty, count: None, align }, b.place);
    let index = b.index_type_of(to);
    let length = b.module.bits(index, &[b.module.types.size(ty)]);
    let copy = MemoryCopy { to, from, length, write: Access::aligned(align), read, may_overlap: false };
    b.effect(Op::Copy(b.arena.alloc(copy)));
    Some(to)
}

/// Gives each call its own copies, for a target whose calls make none.
pub fn copy_at_calls(module: &mut Module<'_>) -> Result<()> {
    let copies_any = |function: Function| {
        module[function].entry_point.is_none() && module[function].attributes.params.iter().any(|it| it.has("byval"))
    };
    if !module.definitions().into_iter().any(copies_any) {
        return Ok(());
    }
    module.definitions().into_iter().try_for_each(|function| copy_at_calls_in(module, function, |_| true))
}

/// The same for the calls in `function` whose callee `is_wanted`.
pub fn copy_at_calls_in(
    module: &mut Module<'_>,
    function: Function,
    is_wanted: impl Fn(Function) -> bool,
) -> Result<()> {
    let mut allocas = Vec::new();
    module.edit(function, |b, inst| {
        let Op::Call(call) = b.op(inst) else { return Ok(Edit::Keep) };
        let Some(callee) = b.as_function(call.callee).filter(|&callee| is_wanted(callee)) else {
            return Ok(Edit::Keep);
        };
        let args = b.arena.alloc_slice_copy(call.args);
        for (arg, &attributes) in args.iter_mut().zip(b[callee].attributes.params) {
            if let Some(own) = copy(b, attributes, *arg, b.ty(*arg)) {
                allocas.push(own);
                *arg = own;
            }
        }
        b.module[inst].op = Op::Call(b.module.arena.alloc(Call { args, ..*call }));
        Ok(Edit::Keep)
    })?;
    let entry = module[function].blocks[0];
    module[entry].insts.splice(..0, allocas);
    Ok(())
}
