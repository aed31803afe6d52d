//! The members of a `cbuffer`, where HLSL's packing rules put them.
//!
//! HLSL counts a vector of three as three lanes, and LLVM's layout for this triple as four. So inside an array or a
//! struct with such a vector, the offsets that clang and the optimiser compute are not those of the buffer, and nor is
//! the padding that clang puts behind it. They do agree with one another, so they can be translated.

use crate::diagnostic::{Code, Fault, Result};
use crate::dialect::direct3d::shader::interface::ROW;
use crate::ir::{Access, Builder, Cast, Function, Map, Module, Offset, Op, Set, Term, Type, TypeKind, Types, Value};

/// Finds each type's layout in the buffer once. It recurses as deeply as types nest, which the readers limit.
pub struct Packing {
    layouts: Map<Type, Layout>,
    /// clang 22 numbers a struct's fields as if it had put no padding among them.
    misplaces_fields: bool,
}

#[derive(Clone)]
pub struct Layout {
    pub size: u64,
    /// Of a struct's fields. Padding has none.
    pub offsets: Vec<Option<u64>>,
    /// Whether some part is not where LLVM's layout has it, or follows padding.
    pub differs: bool,
    /// Whether clang has lost the `packoffset` of some field, which could be at several offsets.
    pub is_ambiguous: bool,
}

/// Where a member of `size` bytes goes if the one before it ends at `end`: a vector may not straddle two rows.
fn next_offset(types: &Types<'_>, ty: Type, size: u64, end: u64) -> u64 {
    let row = u64::from(ROW);
    let starts_row = types.is_aggregate(ty) || end % row + size > row;
    let align = if starts_row { row } else { types.store_size(types.scalar(ty)).max(1) };
    end.checked_next_multiple_of(align).unwrap_or(end)
}

fn is_padding(types: &Types<'_>, ty: Type) -> bool {
    matches!(types[ty], TypeKind::Target { name, .. } if name == "spirv.Padding")
}

/// The element, if `ty` is an array. clang spells one whose elements need padding as all but the last, and then the last.
fn element_of(types: &Types<'_>, ty: Type) -> Option<Type> {
    let is_padded = |element| types.members(element).last().is_some_and(|last| is_padding(types, last.0));
    match (types[ty], types.member(ty, 0).map(|first| types[first.1])) {
        (TypeKind::Array { element, .. }, _) => Some(element),
        (_, Some(TypeKind::Array { element, .. })) if !types.fields_of(element).is_empty() && is_padded(element) => {
            Some(element)
        }
        _ => None,
    }
}

impl Packing {
    pub fn new(module: &Module<'_>) -> Self {
        let producer = module.source.metadata.get("llvm.ident").item(0).item(0).text();
        let misplaces_fields = producer.is_some_and(|it| it.as_str().contains("clang version 22."));
        Self { layouts: Map::default(), misplaces_fields }
    }

    pub fn of(&mut self, types: &Types<'_>, ty: Type) -> &Layout {
        if !self.layouts.contains_key(&ty) {
            let layout = self.measure(types, ty);
            self.layouts.insert(ty, layout);
        }
        &self.layouts[&ty]
    }

    fn stride(&mut self, types: &Types<'_>, element: Type) -> u64 {
        self.of(types, element).size.checked_next_multiple_of(ROW.into()).unwrap_or(u64::MAX)
    }

    fn measure(&mut self, types: &Types<'_>, ty: Type) -> Layout {
        let whole = |size, differs| Layout { size, offsets: Vec::new(), differs, is_ambiguous: false };
        match types[ty] {
            TypeKind::Struct(_) => self.measure_struct(types, ty),
            TypeKind::Array { element, length } => {
                let stride = self.stride(types, element);
                let last = self.of(types, element);
                let size =
                    length.checked_sub(1).map_or(0, |before| before.saturating_mul(stride).saturating_add(last.size));
                whole(size, last.differs || stride != types.size(element))
            }
            _ => whole(types.store_size(ty), false),
        }
    }

    fn measure_struct(&mut self, types: &Types<'_>, ty: Type) -> Layout {
        let stated = stated_offsets(types, ty);
        // Padding that the rules do not explain comes from `packoffset`.
        let is_explicit = element_of(types, ty).is_none() && stated.iter().flatten().any(|it| !it.is_natural);
        let mut layout = Layout { size: 0, offsets: Vec::new(), differs: false, is_ambiguous: false };
        for ((member, in_llvm), stated) in types.members(ty).zip(&stated) {
            let Some(stated) = stated else {
                layout.offsets.push(None);
                continue;
            };
            let &Layout { size, differs, .. } = self.of(types, member);
            let mut offset = next_offset(types, member, size, layout.size);
            if is_explicit && stated.follows_padding {
                offset = stated.offset;
            } else if is_explicit {
                layout.is_ambiguous |= next_offset(types, member, size, offset.saturating_add(1)) <= stated.offset;
            }
            layout.offsets.push(Some(offset));
            layout.size = offset.saturating_add(size);
            layout.differs |= differs || offset != in_llvm || stated.follows_padding;
        }
        // Only an array's element ends in padding, up to the next row.
        if matches!(stated.last(), Some(None)) {
            layout.size = layout.size.checked_next_multiple_of(ROW.into()).unwrap_or(layout.size);
        }
        layout
    }

    /// The offset in the buffer's `ty` that stands for `offset` in LLVM's, if it leads to a number or a vector.
    fn translate(&mut self, types: &Types<'_>, mut ty: Type, offset: &Sum) -> Option<Packed> {
        let mut rest = offset.clone();
        let mut packed = Sum::default();
        while types.is_aggregate(ty) {
            if let Some(element) = element_of(types, ty) {
                let from = types.size(element) as i64;
                let to = i64::try_from(self.stride(types, element)).ok()?;
                let indices = rest.terms.extract_if(.., |term| term.scale == from);
                packed.terms.extend(indices.map(|term| Term { scale: to, ..term }));
                packed.bytes = packed.bytes.checked_add(rest.bytes.checked_div_euclid(from)?.checked_mul(to)?)?;
                rest.bytes = rest.bytes.rem_euclid(from);
                ty = element;
            } else {
                let field = types.field_at(ty, rest.bytes.try_into().ok()?)?;
                let position = types.position(field) as usize;
                let first = if self.misplaces_fields { 0 } else { position };
                let offsets = &self.of(types, ty).offsets;
                let Some(offset) = offsets[position].filter(|_| !offsets[first..position].contains(&None)) else {
                    return Some(Packed::Misplaced);
                };
                packed.bytes = packed.bytes.checked_add(offset.try_into().ok()?)?;
                rest.bytes -= types[field].offset as i64;
                ty = types[field].ty;
            }
        }
        rest.terms.is_empty().then_some(Packed::At(Sum { bytes: packed.bytes.checked_add(rest.bytes)?, ..packed }))
    }

    /// Copies a `ty` from the buffer to memory that has LLVM's layout.
    pub fn unpack(&mut self, b: &mut Builder<'_, '_>, ty: Type, from: Value, to: Value) {
        let types = &b.types;
        match types[ty] {
            TypeKind::Array { element, length } => {
                let scale = self.stride(types, element) as i64;
                let count = b.word(length as u32);
                b.repeat(count, |b, index| {
                    let from = Sum { bytes: 0, terms: vec![Term { index, scale }] }.address(b, from);
                    let to = b.element_address(to, element, index);
                    self.unpack(b, element, from, to);
                });
            }
            TypeKind::Struct(_) => {
                let members: Vec<_> = types.members(ty).zip(self.of(types, ty).offsets.clone()).collect();
                for ((member, offset), packed) in members {
                    if let Some(packed) = packed {
                        let from = b.offset_by(from, packed as i64);
                        let to = b.offset_by(to, offset as i64);
                        self.unpack(b, member, from, to);
                    }
                }
            }
            _ => {
                let access = Access::aligned(types.align(types.scalar(ty)).min(4));
                let value = b.load(ty, from, access);
                b.store(to, value, access);
            }
        }
    }

    /// Each load in `function` from one of `members`, with that member and the offset in it. A member that is used in
    /// any other way is left out, and is in the set.
    pub fn loads(
        &mut self,
        module: &Module<'_>,
        function: Function,
        members: &Map<Value, Type>,
    ) -> Result<(Loads, Set<Value>)> {
        let mut addresses: Map<Value, (Value, Sum)> = members.keys().map(|&it| (it, (it, Sum::default()))).collect();
        let mut loads = Map::default();
        let mut others = Set::default();
        for inst in module.insts(function) {
            match module.op(inst) {
                Op::Address { base, offset } if let Some((member, sum)) = addresses.get(&base) => {
                    let terms = [&sum.terms[..], offset.terms].concat();
                    let moved = (*member, Sum { bytes: sum.bytes.wrapping_add(offset.bytes), terms });
                    addresses.insert(inst, moved);
                }
                Op::Cast { op: Cast::AddrSpace, value } if let Some(same) = addresses.get(&value) => {
                    addresses.insert(inst, same.clone());
                }
                Op::Load { pointer, .. } if let Some((member, sum)) = addresses.get(&pointer) => {
                    let is_number = !module.types.is_aggregate(module.ty(inst));
                    match self.translate(&module.types, members[member], sum).filter(|_| is_number) {
                        Some(Packed::At(packed)) => drop(loads.insert(inst, (*member, packed))),
                        Some(Packed::Misplaced) => return Err(misplaced().at(module[inst].place)),
                        None => drop(others.insert(*member)),
                    }
                }
                _ => {}
            }
        }
        for inst in module.insts(function).filter(|inst| !addresses.contains_key(inst) && !loads.contains_key(inst)) {
            module[inst].op.for_each_operand(|operand| others.extend(addresses.get(&operand).map(|it| it.0)));
        }
        loads.retain(|_, load| !others.contains(&load.0));
        Ok((loads, others))
    }
}

/// The member that each load reads, and the offset in it.
type Loads = Map<Value, (Value, Sum)>;

enum Packed {
    At(Sum),
    Misplaced,
}

fn misplaced() -> Fault {
    Fault::new(Code::UnsupportedShader, "clang has misplaced a field that follows a gap in a struct of a `cbuffer`")
        .help("fill the gap with a field")
}

/// Where clang has put a field. It takes LLVM's size for an aggregate, and records no offset below the end of one.
struct Stated {
    offset: u64,
    follows_padding: bool,
    is_natural: bool,
}

/// One entry for each member of `ty`, which is `None` for padding.
fn stated_offsets(types: &Types<'_>, ty: Type) -> Vec<Option<Stated>> {
    let mut end = 0_u64;
    let mut padding = 0_u64;
    let place = |(member, _)| {
        if is_padding(types, member) {
            padding = padding.saturating_add(types.size(member));
            return None;
        }
        let size = types.store_size(member);
        let offset = end.saturating_add(std::mem::take(&mut padding));
        let stated = Stated {
            offset,
            follows_padding: offset > end,
            is_natural: offset == next_offset(types, member, size, end),
        };
        end = offset.saturating_add(size);
        Some(stated)
    };
    types.members(ty).map(place).collect()
}

/// An offset in bytes.
#[derive(Clone, Default)]
pub struct Sum {
    bytes: i64,
    terms: Vec<Term>,
}

impl Sum {
    pub fn address(&self, b: &mut Builder<'_, '_>, base: Value) -> Value {
        let terms = b.arena.alloc_slice_copy(&self.terms);
        let offset = b.arena.alloc(Offset { bytes: self.bytes, terms, source: Type::I8, target: Type::I8 });
        b.push(b.ty(base), Op::Address { base, offset })
    }
}
