//! Finds each `cbuffer` and the offsets of its members.

use super::packing::Packing;
use super::retype;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Meta, Module, Op, Value};

/// A `cbuffer`. Its members are globals, which only metadata ties to the global that holds its handle.
pub struct ConstantBlock {
    pub handle: Value,
    /// The address of each member, with its offset.
    pub members: Vec<(Value, u64)>,
}

pub fn find<'a>(module: &Module<'a>) -> Result<Vec<ConstantBlock>> {
    let types = &module.types;
    let mismatch = || Fault::new(Code::InvalidIr, "an entry of `!hlsl.cbs` does not match its block's handle");
    let parts = |node: &Meta<'a>| {
        let handle = node.item(0).value()?;
        let Op::Global(global) = module.op(handle) else { return None };
        Some((global, retype::buffer(types, module[global].content)?.content, node.items().get(1..)?))
    };
    let mut packing = Packing::new(module);
    let mut blocks = Vec::new();
    for node in module.source.metadata.get("hlsl.cbs").items() {
        let (global, content, members) = parts(node).ok_or_else(mismatch)?;
        let layout = packing.of(types, content);
        if layout.is_ambiguous {
            let message = format!("clang has lost a `packoffset` of `@{}`", module[global].symbol.name);
            let help = "leave a row free behind each array or struct that has vectors of three lanes";
            return Err(Fault::new(Code::UnsupportedShader, message).help(help));
        }
        let offsets = Vec::from_iter(layout.offsets.iter().copied().flatten());
        if members.len() != offsets.len() {
            return Err(mismatch());
        }
        let placed = members.iter().zip(offsets).filter_map(|(member, offset)| Some((member.value()?, offset)));
        blocks.push(ConstantBlock { handle: module[global].address, members: placed.collect() });
    }
    Ok(blocks)
}
