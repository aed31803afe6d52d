//! Gives a body to a shift or a swap that unrolled code calls thousands of times.
//!
//! Written out at each call, these make a hash function's module half as large again. The driver inlines the body.

use cranelift_entity::SecondaryMap;

use crate::ir::{Argument, Attribute, AttributeList, Attributes, Builder, Function, Module, Name, Op, Place, Symbol};

/// They take several instructions, and no argument has to be constant.
const LONG: [&str; 4] = ["llvm.fshl.", "llvm.fshr.", "llvm.bswap.", "llvm.bitreverse."];
const MANY_CALLS: usize = 2000;

const INLINED: AttributeList<'static> = AttributeList {
    function: Attributes(&[Attribute { name: Name(b"alwaysinline"), argument: Argument::None }]),
    ..*AttributeList::EMPTY
};

/// Each that gets a body calls a new declaration of itself, which takes its place among `intrinsics`.
pub fn define_frequent(module: &mut Module<'_>, intrinsics: &mut [Function]) {
    let is_long = |module: &Module<'_>, function: Function| {
        LONG.iter().any(|name| module[function].symbol.name.0.starts_with(name.as_bytes()))
    };
    if module.values.len() < MANY_CALLS || !intrinsics.iter().any(|&function| is_long(module, function)) {
        return;
    }
    let mut calls = SecondaryMap::<Function, (usize, Option<Place>)>::new();
    for inst in module.definitions().into_iter().flat_map(|function| module.insts(function)) {
        if let Op::Call(call) = module[inst].op
            && let Some(callee) = module.as_function(call.callee)
        {
            calls[callee] = (calls[callee].0 + 1, Some(module[inst].place));
        }
    }
    for intrinsic in intrinsics {
        let function = *intrinsic;
        let symbol = module[*intrinsic].symbol;
        if let (MANY_CALLS.., Some(place)) = calls[function]
            && is_long(module, function)
        {
            *intrinsic = module.add_function(symbol, module[function].signature);
            module[function].symbol = Symbol::internal(Name(&symbol.name.0["llvm.".len()..]));
            module[function].attributes = &INLINED;
            let params = module[function].params;
            let mut b = Builder::new(module, function, place);
            let result = b.call(*intrinsic, params);
            b.effect(Op::Return(Some(result)));
        }
    }
}
