//! Pointers of fewer bits than OpenCL's, where their bits show: in memory, in aggregates, as integers and in
//! sums that wrap.
//!
//! AMDGPU's pointers to private and work-group memory have 32 bits. There they stay the low bits of the address, with
//! [`BIAS`]. The rest comes back from an anchor in the same space: AMDGPU gives neither space more than a few megabytes.

use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Builder, Cast, Edit, Flags, Map, Module, Offset, Op, Predicate, Set, Space, Type, Types, Value};
use crate::transform::slots;

/// On a GPU these spaces start at address 0, which must not be taken for null. This keeps distances and alignment.
const BIAS: i64 = 1 << 31;

/// The integer that stands for `ty` in memory, if it is such a pointer.
pub fn stored_as(types: &Types<'_>, ty: Type) -> Option<Type> {
    let width = |space| types.layout.pointer(space).bits;
    types.space(ty).filter(|&space| width(space) == 32 && width(Space::GLOBAL) == 64).map(|_| Type::I32)
}

/// Converts such pointers wherever they enter or leave memory, an aggregate or an integer. The caller changes the types.
pub fn convert(module: &mut Module<'_>) -> Result<()> {
    if !module.types.all().any(|ty| stored_as(&module.types, ty).is_some()) {
        return Ok(());
    }
    convert_constants(module)?;
    let mut shared = None;
    for function in module.definitions() {
        let mut anchors = Anchors { shared: &mut shared, locals: Map::default() };
        module.edit(function, |b, inst| convert_instruction(b, inst, &mut anchors))?;
        let entry = module[function].blocks[0];
        module[entry].insts.splice(..0, anchors.locals.into_values());
    }
    Ok(())
}

fn convert_instruction(b: &mut Builder<'_, '_>, inst: Value, anchors: &mut Anchors<'_>) -> Result<Edit> {
    let ty = b.ty(inst);
    let is_narrow = |b: &Builder<'_, '_>, ty| stored_as(&b.types, ty).is_some();
    match b.op(inst) {
        op @ (Op::Load { .. } | Op::Extract { .. }) if is_narrow(b, ty) => {
            let bits = b.types.like(ty, Type::I32);
            let bits = b.push(bits, op);
            return Ok(Edit::Replace(anchors.widen(b, bits, ty)));
        }
        Op::Cast { op: Cast::IntToPtr, value } if is_narrow(b, ty) => {
            let bits = b.types.like(ty, Type::I32);
            let bits = b.zext_or_trunc(value, bits);
            return Ok(Edit::Replace(anchors.widen(b, bits, ty)));
        }
        Op::Cast { op: Cast::PtrToInt, value } if is_narrow(b, b.ty(value)) => {
            let bits = narrow(b, value);
            return Ok(Edit::Replace(b.zext_or_trunc(bits, ty)));
        }
        // Out of bounds, the sum wraps at 32 bits and may so come back. It may also start from null.
        Op::Address { base, offset } if is_narrow(b, ty) && !b[inst].flags.contains(Flags::IN_BOUNDS) => {
            let start = narrow(b, base);
            let bits = wrapping_sum(b, start, offset, ty);
            return Ok(Edit::Replace(anchors.widen(b, bits, ty)));
        }
        Op::Store { pointer, value, access } => b[inst].op = Op::Store { pointer, value: narrow(b, value), access },
        Op::Insert { aggregate, member, value } => {
            b[inst].op = Op::Insert { aggregate, member, value: narrow(b, value) }
        }
        op @ Op::Composite(_) if b.types.is_aggregate(ty) => b[inst].op = op.map_operands(b.arena, |it| narrow(b, it)),
        Op::AtomicRmw { value, .. } | Op::CompareExchange(&crate::ir::CompareExchange { desired: value, .. })
            if is_narrow(b, b.ty(value)) =>
        {
            let message = "a pointer of 32 bits is exchanged atomically, but OpenCL's all have one width";
            return Err(Fault::new(Code::UnsupportedType, message).at(b.place).help("exchange an index"));
        }
        _ => {}
    }
    Ok(Edit::Keep)
}

/// `start` plus `offset` in 32 bits, in as many lanes as `shape` has.
fn wrapping_sum(b: &mut Builder<'_, '_>, start: Value, offset: &Offset<'_>, shape: Type) -> Value {
    let ty = b.types.like(shape, Type::I32);
    let as_words = |b: &mut Builder<'_, '_>, value: Value| {
        let own = b.module.types.like(b.module.ty(value), Type::I32);
        let words = b.sext_or_trunc(value, own);
        if own == ty { words } else { b.splat(ty, words) }
    };
    let mut sum = as_words(b, start);
    for term in offset.terms {
        let index = as_words(b, term.index);
        let bytes = b.mul(index, term.scale);
        sum = b.add(sum, bytes);
    }
    b.add(sum, offset.bytes)
}

fn narrow(b: &mut Builder<'_, '_>, value: Value) -> Value {
    if stored_as(&b.types, b.ty(value)).is_none() {
        return value;
    }
    let bits = b.module.types.like(b.module.ty(value), Type::I32);
    let low = b.cast(Cast::PtrToInt, value, bits);
    let biased = b.xor(low, BIAS);
    let null = b.module.zero(b.module.ty(value));
    let is_null = b.compare(Predicate::Eq, value, null);
    b.select(is_null, 0, biased)
}

struct Anchors<'s> {
    shared: &'s mut Option<Value>,
    locals: Map<Type, Value>,
}

impl Anchors<'_> {
    fn widen(&mut self, b: &mut Builder<'_, '_>, bits: Value, ty: Type) -> Value {
        let pointer = b.types.scalar(ty);
        let anchor = if b.types.space(ty) == Some(Space::WORKGROUP) {
            *self.shared.get_or_insert_with(|| b.shared_variable("anchor", Type::I32))
        } else {
            *self.locals.entry(pointer).or_insert_with(|| slots::new(b.module, Type::I32))
        };
        let wide = b.types.like(ty, Type::I64);
        let start = b.cast(Cast::PtrToInt, anchor, Type::I64);
        let start = b.splat(wide, start);
        let low = b.zext_or_trunc(start, b.ty(bits));
        let low = b.xor(low, BIAS);
        let distance = b.sub(bits, low);
        let distance = b.sext_or_trunc(distance, wide);
        let (address, is_null) = (b.add(start, distance), b.compare(Predicate::Eq, bits, 0));
        let (address, null) = (b.cast(Cast::IntToPtr, address, ty), b.zero(ty));
        b.select(is_null, null, address)
    }
}

/// No variable's address is a constant in these spaces. So an initializer can only hold null, and an aggregate with
/// more is put together at run time.
fn convert_constants(module: &mut Module<'_>) -> Result<()> {
    let convert = |module: &mut Module<'_>, constant: Value| {
        let Some(bits) = stored_as(&module.types, module.ty(constant)) else { return Some(constant) };
        let bits = module.types.like(module.ty(constant), bits);
        match module.op(constant) {
            Op::Zero | Op::Undef | Op::Poison => Some(module.zero(bits)),
            Op::Cast { op: Cast::AddrSpace, value } if module.op(value) == Op::Zero => Some(module.zero(bits)),
            _ => None,
        }
    };
    let refusal =
        || Fault::new(Code::UnsupportedType, "a constant holds an address of 32 bits, but OpenCL's all have one width");
    let mut with_addresses = Set::default();
    for constant in module.values.keys() {
        if let (Op::Composite(members), true) = (module.op(constant), module[constant].is_constant)
            && module.types.is_aggregate(module.ty(constant))
        {
            let converted = |&member: &Value| convert(module, member).filter(|_| !with_addresses.contains(&member));
            match members.iter().map(converted).collect::<Option<Vec<Value>>>() {
                Some(members) => module[constant].op = Op::Composite(module.arena.alloc_slice_copy(&members)),
                None => _ = with_addresses.insert(constant),
            }
        }
    }
    for global in module.live_globals() {
        if let Some(initializer) = module[global].initializer {
            let converted = convert(module, initializer).filter(|_| !with_addresses.contains(&initializer));
            module[global].initializer = Some(converted.ok_or_else(refusal)?);
        }
    }
    let uses_one = |op: &Op<'_>| {
        let mut found = false;
        op.for_each_operand(|operand| found |= with_addresses.contains(&operand));
        found
    };
    // Each round takes one level of nesting apart.
    while !with_addresses.is_empty()
        && let functions @ [_, ..] = &module.definitions_with(uses_one)[..]
    {
        for &function in functions {
            module.compute_at_entry(function, |module, operand| {
                with_addresses.contains(&operand).then(|| module.op(operand))
            });
        }
    }
    Ok(())
}
