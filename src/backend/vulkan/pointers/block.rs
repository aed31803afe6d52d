//! Finds the bytes that a copy or a fill reads and writes.

use super::affine::trailing_zeros;
use super::graph::Graph;
use crate::ir::{Access, Module, Op, Type, Value};
use crate::rules::vulkan::access::Side;

/// The pointer and the side that a copy or a fill writes, and for a copy those that it reads.
pub fn sides(module: &Module<'_>, graph: &Graph<'_>, op: Op<'_>) -> [Option<(Value, Side)>; 2] {
    let (length, ends, is_zeros) = match op {
        Op::Copy(copy) => (copy.length, [Some((copy.to, copy.write)), Some((copy.from, copy.read))], false),
        Op::Fill { to, byte, length, access } => (length, [Some((to, access)), None], module.as_bits(byte) == Some(0)),
        _ => return [None; 2],
    };
    let offsets =
        |(pointer, access): (Value, Access)| graph.access_offsets(&module.types, pointer, Type::I32, access.align);
    let widest = if module.as_bits(length).is_some() { 4 } else { 1 << trailing_zeros(module, length, 4).min(2) };
    let chunk = ends.into_iter().flatten().map(|end| offsets(end).alignment()).fold(widest, u64::min);
    let side = |end: (Value, Access), is_write| {
        let length = module.as_bits(length);
        let is_copy = ends[1].is_some();
        (end.0, Side { offsets: offsets(end), length, chunk, is_write, is_copy, is_zeros, is_volatile: end.1.volatile })
    };
    [ends[0].map(|end| side(end, true)), ends[1].map(|end| side(end, false))]
}
