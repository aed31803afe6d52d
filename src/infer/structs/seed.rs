//! Hands the rows of `accesses` to the joiner: what each record declares, what each pointer touches, and which records
//! are claimed for it.

use std::cmp::Reverse;

use super::join::Joiner;
use crate::datalog::layouts::{Cell, Certainty, FURTHEST, Layout, Standing};
use crate::datalog::type_table::TypeTable;
use crate::datalog::var::Var;
use crate::infer::facts::{Member, Records};
use crate::ir::{Map, Set, Type, TypeKind};
use crate::rules::types::accesses::Accesses;

/// So many elements stand for an array.
const ELEMENTS: u64 = 4;
/// The most cells that one struct's declaration gives.
const MOST_DECLARED: usize = 1024;

pub fn cell(types: TypeTable<'_>, offset: u64, ty: Type, certainty: Certainty) -> Cell {
    Cell { offset, size: types.size(ty), ty, is_integer: types.int_bits(ty).is_some(), certainty, count: 1 }
}

pub fn seed(accesses: &mut Accesses<'_>, records: &Records<'_>, variables: usize) -> Joiner {
    let types = accesses.types[0].0;
    let mut joiner = Joiner::new(variables, std::mem::take(&mut accesses.goes_to));
    for &(pointer, offset, ty, certainty, _) in accesses.touches_field.iter().filter(|row| (row.1 as u64) < FURTHEST) {
        joiner.class(pointer).layout.add(cell(types, offset as u64, ty, certainty));
    }
    declare(&mut joiner, accesses, records);
    for &(pointer, offset, element) in accesses.has_array.iter().filter(|row| (row.1 as u64) < FURTHEST) {
        joiner.class(pointer).layout.add_array(offset as u64, element);
    }
    accesses.strides.iter().for_each(|&(pointer, bytes)| joiner.class(pointer).add_stride(bytes));
    accesses
        .exchanges
        .iter()
        .for_each(|&(holder, offset, value, is_load)| joiner.exchange(holder, offset, value, is_load));
    accesses.interior.iter().for_each(|&(base, offset, inner)| joiner.add_interior(base, offset, inner));
    settle_claims(&mut joiner, accesses, records);
    joiner
}

/// Gives each record its declared cells, and its size where that is known.
fn declare(joiner: &mut Joiner, accesses: &Accesses<'_>, records: &Records<'_>) {
    let types = accesses.types[0].0;
    let mut sizes = Map::<Var, u64>::default();
    for &(record, bytes) in accesses.record_size.iter().filter(|row| row.1 < FURTHEST) {
        sizes.entry(record).and_modify(|size| *size = bytes.max(*size)).or_insert(bytes);
    }
    for var in records.inner_first() {
        let record = &records[var];
        let mut layout = std::mem::take(&mut joiner.class(var).layout);
        let mut end = None;
        if let Some(ty) = record.ty {
            layout = Layout::default();
            end = flatten(types, ty, 0, &mut layout).then(|| types.size(ty));
        }
        for &(offset, member) in record.members.iter().filter(|_| record.ty.is_none()) {
            let size = match member {
                Member::Scalar(ty) => {
                    layout.add(cell(types, offset, ty, Certainty::Declared));
                    Some(types.size(ty))
                }
                Member::Record(inner) => {
                    let inner = &joiner.class(inner).layout;
                    let declared = inner.cells().iter().filter(|cell| cell.certainty == Certainty::Declared);
                    declared
                        .take(MOST_DECLARED)
                        .for_each(|cell| layout.add(Cell { offset: offset + cell.offset, ..*cell }));
                    inner.size
                }
                // No tag leads to an array's element or a union's member, so what one leads to is a plain field.
                Member::Gap => layout.cells().last().filter(|last| last.offset == offset).map(|last| last.size),
            };
            end = size.map(|size| offset + size);
        }
        let align = layout.cells().iter().map(|cell| types.align(cell.ty)).max().unwrap_or(1);
        let rounded = |end: u64| if record.ty.is_some() { end } else { end.next_multiple_of(align.into()) };
        layout.size = end.max(sizes.get(&var).copied()).filter(|&end| end > 0).map(rounded);
        let class = joiner.class(var);
        class.layout = layout;
        class.record = Some(var);
    }
}

/// Adds the scalars of a `ty` at `offset`, less those in unions. Returns whether its size is where it ends.
fn flatten(types: TypeTable<'_>, ty: Type, offset: u64, layout: &mut Layout) -> bool {
    match types[ty] {
        _ if layout.cells().len() >= MOST_DECLARED || offset >= FURTHEST || types.size(ty) == 0 => types.size(ty) > 0,
        TypeKind::Struct(body) if body.name.is_some_and(|name| name.0.starts_with(b"union.")) => true,
        TypeKind::Struct(body) => {
            let is_padding = |ty| types.is_bytes(ty) && types.size(ty) > 1;
            body.fields.iter().map(|&field| types[field]).fold(true, |is_closed, field| {
                let ends = flatten(types, field.ty, offset + field.offset.min(FURTHEST), layout);
                if is_padding(field.ty) { is_closed } else { ends }
            })
        }
        // Bytes may be padding or bit-fields.
        TypeKind::Array { element, length } => {
            for position in 0..if element == Type::I8 { 0 } else { length.min(ELEMENTS) } {
                let before = layout.cells().len();
                flatten(types, element, offset + position * types.size(element).min(FURTHEST), layout);
                if layout.cells().len() == before {
                    break;
                }
            }
            length > 1
        }
        _ => {
            types
                .scalars(ty)
                .for_each(|(lane, ty)| layout.add(cell(types, offset + lane as u64, ty, Certainty::Declared)));
            true
        }
    }
}

/// Joins each pointer with the record that has the best claim to it: of those that stand highest, the one that starts
/// with all the others. One that is used as unrelated records joins none.
fn settle_claims(joiner: &mut Joiner, accesses: &Accesses<'_>, records: &Records<'_>) {
    let types = accesses.types[0].0;
    let mut claims: Vec<_> = accesses.instance.iter().map(|row| (row.0, Reverse(row.2), row.1)).collect();
    claims.sort_unstable();
    claims.dedup();
    let mut cast = Set::default();
    for claims in claims.chunk_by(|a, b| a.0 == b.0) {
        let (pointer, Reverse(standing), _) = claims[0];
        let rivals = claims.iter().take_while(|claim| claim.1.0 == standing).map(|claim| claim.2);
        let outer = |a, b| if records.starts_with(types, b, a) { b } else { a };
        let Some(record) = rivals.clone().reduce(outer) else { continue };
        if standing >= Standing::Declared {
            joiner.join(record, pointer);
        } else if !rivals.clone().all(|rival| records.starts_with(types, record, rival)) {
            cast.insert(pointer);
        } else if standing == Standing::Passed {
            joiner.try_join(record, pointer);
        } else {
            joiner.try_claim(record, pointer);
        }
    }
    joiner.isolate(&cast);
}
