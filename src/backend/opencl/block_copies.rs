//! Expands what OpenCL's SPIR-V has no instruction for: `memset`, and `memmove` that may overlap.
//!
//! Short ones become plain copies, which say nothing about types and so need no pointer cast. The
//! rest become loops over the widest unit that alignment and length allow.

use crate::config::profile::Profile;
use crate::diagnostic::Result;
use crate::ir::{
    Access, Binary, Builder, Cast, Edit, Global, GlobalKind, Linkage, Map, MemoryCopy, Module, Op, Predicate, Space,
    Symbol, Type, Value,
};

/// The most bytes that are set from a constant, or moved by way of a local.
const SHORT: u64 = 256;

pub fn expand(module: &mut Module<'_>, _: &Profile<'_>) -> Result<()> {
    let needs_expanding = |op: &Op<'_>| matches!(op, Op::Fill { .. } | Op::Copy(MemoryCopy { may_overlap: true, .. }));
    let mut patterns = Map::default();
    for function in module.definitions_with(needs_expanding) {
        let mut locals = Vec::new();
        module.edit(function, |b, inst| {
            match b.op(inst) {
                Op::Fill { to, byte, length, access } => fill(b, &mut patterns, to, byte, length, access),
                Op::Copy(&copy) if copy.may_overlap => move_bytes(b, &mut locals, copy),
                _ => return Ok(Edit::Keep),
            }
            Ok(Edit::Remove)
        })?;
        let entry = module[function].blocks[0];
        module[entry].insts.splice(..0, locals);
    }
    Ok(())
}

fn copy_apart(b: &mut Builder<'_, '_>, copy: MemoryCopy) {
    b.effect(Op::Copy(b.arena.alloc(MemoryCopy { may_overlap: false, ..copy })));
}

fn fill(
    b: &mut Builder<'_, '_>,
    patterns: &mut Map<(u8, u64), Global>,
    to: Value,
    byte: Value,
    length: Value,
    access: Access,
) {
    if let (Some(byte), Some(bytes @ 1..=SHORT)) = (b.as_bits(byte), b.as_bits(length)) {
        let pattern = *patterns.entry((byte as u8, bytes)).or_insert_with(|| add_pattern(b, byte as u8, bytes));
        let from = b[pattern].address;
        let read = Access::aligned(PATTERN_ALIGN.min(access.align));
        return copy_apart(b, MemoryCopy { to, from, length, write: access, read, may_overlap: false });
    }
    let (unit, count) = units(b, to, length, access.align);
    let byte = b.zext_or_trunc(byte, unit);
    let access = access.at(b.types.size(unit));
    let value = b.mul(byte, 0x0101_0101_0101_0101);
    b.repeat(count, |b, index| {
        let address = b.element_address(to, unit, index);
        b.store(address, value, access);
    });
}

const PATTERN_ALIGN: u32 = 16;

/// A constant array of `length` times `byte`.
fn add_pattern(module: &mut Module<'_>, byte: u8, length: u64) -> Global {
    let content = module.types.array(Type::I8, length);
    let symbol = Symbol { linkage: Linkage::Private, align: PATTERN_ALIGN, ..Symbol::default() };
    let global = module.add_global(symbol, Space::CONSTANT, content);
    let bytes = if byte == 0 { Op::Zero } else { Op::Data(module.arena.alloc_slice_fill_copy(length as usize, byte)) };
    module[global].initializer = Some(module.constant(content, bytes));
    module[global].kind = GlobalKind::Constant;
    global
}

fn move_bytes(b: &mut Builder<'_, '_>, locals: &mut Vec<Value>, copy: MemoryCopy) {
    let spaces = [copy.to, copy.from].map(|pointer| b.types.space(b.ty(pointer)));
    let [to_is_generic, from_is_generic] = spaces.map(|space| space == Some(Space::GENERIC));
    if spaces[0] != spaces[1] && !to_is_generic && !from_is_generic || spaces[1] == Some(Space::CONSTANT) {
        return copy_apart(b, copy);
    }
    let align = copy.write.align.min(copy.read.align);
    if let Some(bytes @ 1..=SHORT) = b.as_bits(copy.length) {
        let ty = b.types.array(Type::I8, bytes);
        let pointer = b.types.pointer(Space::FUNCTION);
        let place = b.place;
        let local = b.add_value(pointer, Op::Alloca { ty, count: None, align }, place);
        let access = Access::aligned(align);
        locals.push(local);
        copy_apart(b, MemoryCopy { to: local, write: access, ..copy });
        return copy_apart(b, MemoryCopy { from: local, read: access, ..copy });
    }

    let (unit, count) = units(b, copy.to, copy.length, align);
    let common = b.ty(if to_is_generic { copy.to } else { copy.from });
    let size = b.types.size(unit);
    let [to, from] = [copy.to, copy.from].map(|pointer| b.cast(Cast::AddrSpace, pointer, common));
    let is_forward = b.compare(Predicate::Ult, to, from);
    let last = b.sub(count, 1);
    b.repeat(count, |b, step| {
        let from_end = b.sub(last, step);
        let index = b.select(is_forward, step, from_end);
        let [to, from] = [copy.to, copy.from].map(|pointer| b.element_address(pointer, unit, index));
        let value = b.load(unit, from, copy.read.at(size));
        b.store(to, value, copy.write.at(size));
    });
}

/// The widest integer that `length` bytes at `align` are a whole number of, and that number.
fn units(b: &mut Builder<'_, '_>, pointer: Value, length: Value, align: u32) -> (Type, Value) {
    let zeros = |value| b.as_bits(value).map_or(0, u64::trailing_zeros);
    let known_zeros = match b.op(length) {
        Op::Binary { op: Binary::Shl, right, .. } => b.as_bits(right).map_or(0, |shift| shift.min(3) as u32),
        Op::Binary { op: Binary::Mul | Binary::And, left, right } => zeros(left).max(zeros(right)),
        _ => zeros(length),
    };
    let index_type = b.index_type_of(pointer);
    let log = known_zeros.min(align.ilog2()).min(b.types.store_size(index_type).ilog2());
    let length = b.zext_or_trunc(length, index_type);
    (b.types.int(8 << log), b.lshr(length, i64::from(log)))
}

#[cfg(test)]
mod tests {
    use crate::testing::interpret::testing::check_function;

    #[test]
    fn moves_and_fills_touch_exactly_their_bytes() {
        let declarations = "declare void @llvm.memmove.p1.p1.i32(ptr addrspace(1), ptr addrspace(1), i32, i1)
            declare void @llvm.memset.p1.i32(ptr addrspace(1), i8, i32, i1)";
        for align in [1, 4, 8] {
            let places = format!(
                "%i = and i8 %a, 7\n%j = and i8 %b, 7\n%n = and i32 %c, 15\n%words = shl i32 %n, 2\n%r = add i8 %a, 1
                %to = getelementptr [{align} x i8], ptr addrspace(1) %memory, i8 %i
                %from = getelementptr [{align} x i8], ptr addrspace(1) %memory, i8 %j"
            );
            let to = format!("ptr addrspace(1) align {align} %to");
            let from = format!("ptr addrspace(1) align {align} %from");
            for length in ["0", "13", "264", "%n", "%words"] {
                for call in [
                    format!("memmove.p1.p1.i32({to}, {from}"),
                    format!("memset.p1.i32({to}, i8 %b"),
                    format!("memset.p1.i32({to}, i8 -3"),
                ] {
                    let body = format!("{places}\ncall void @llvm.{call}, i32 {length}, i1 false)");
                    check_function(&["i8", "i8", "i32"], "i8", &body, declarations);
                }
            }
        }
    }
}
