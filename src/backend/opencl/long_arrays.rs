//! Cuts the arrays in initializers into rows where they have more elements than one instruction holds.
//!
//! The bytes stay where they are. Code reaches them by offsets, so only the variable's type changes.

use crate::config::profile::Profile;
use crate::diagnostic::Result;
use crate::ir::{Map, Module, Op, Type, TypeKind, Types, Value};
use crate::rules::vulkan::views::LONGEST_ROW;

/// The operands that one instruction has room for, beside its opcode, type and result.
const MOST_ELEMENTS: u64 = 65_532;
const ROW: u64 = LONGEST_ROW as u64;

pub fn cut_into_rows(module: &mut Module<'_>, _: &Profile<'_>) -> Result<()> {
    let mut rows = Rows::default();
    for global in module.live_globals() {
        let data = &module[global];
        let Some(value) = data.initializer.filter(|_| module.types.size(data.content) > MOST_ELEMENTS) else {
            continue;
        };
        if rows.is_too_long(module, value) {
            let value = rows.constant(module, value);
            module[global].symbol.align = module[global].symbol.align.max(module.types.align(module[global].content));
            module[global].content = module.ty(value);
            module[global].initializer = Some(value);
        }
    }
    Ok(())
}

/// These recurse as deeply as types nest, which the readers limit.
#[derive(Default)]
struct Rows {
    types: Map<Type, Type>,
    constants: Map<Value, Value>,
    too_long: Map<Value, bool>,
}

impl Rows {
    fn is_too_long(&mut self, module: &Module<'_>, value: Value) -> bool {
        let is_long = module.types.member_count(module.ty(value)) > MOST_ELEMENTS;
        match module.op(value) {
            Op::Data(_) => is_long,
            Op::Composite(_) if self.too_long.contains_key(&value) => self.too_long[&value],
            Op::Composite(members) => {
                let found = is_long || members.iter().any(|&member| self.is_too_long(module, member));
                *self.too_long.entry(value).or_insert(found)
            }
            _ => false,
        }
    }

    /// A long array becomes an array of rows, in a struct with what is left over if anything is.
    fn ty(&mut self, types: &mut Types<'_>, ty: Type) -> Type {
        if let Some(&known) = self.types.get(&ty) {
            return known;
        }
        let new = match types[ty] {
            _ if types.size(ty) <= MOST_ELEMENTS => ty,
            TypeKind::Array { element, length } if length > MOST_ELEMENTS => {
                let element = self.ty(types, element);
                let row = types.array(element, ROW);
                let rows = types.array(row, length / ROW);
                let rest = types.array(element, length % ROW);
                if length % ROW == 0 { rows } else { types.literal_struct(&[rows, rest], false) }
            }
            TypeKind::Array { element, length } => {
                let element = self.ty(types, element);
                types.array(element, length)
            }
            TypeKind::Struct(body) => {
                let fields: Vec<_> =
                    body.fields.iter().map(|&it| (self.ty(types, types[it].ty), types[it].offset)).collect();
                types.struct_at_offsets(body.name, &fields, body.packed, types.size(ty), types.align(ty))
            }
            _ => ty,
        };
        self.types.insert(ty, new);
        new
    }

    fn constant(&mut self, module: &mut Module<'_>, value: Value) -> Value {
        let old = module.ty(value);
        let new = self.ty(&mut module.types, old);
        if let Some(&known) = self.constants.get(&value).or((new == old).then_some(&value)) {
            return known;
        }
        let op = module.op(value).map_operands(module.arena, |member| self.constant(module, member));
        let cut = match module.types[old] {
            TypeKind::Array { element, length }
                if length > MOST_ELEMENTS && matches!(op, Op::Data(_) | Op::Composite(_)) =>
            {
                let element = self.ty(&mut module.types, element);
                let whole = (0..length / ROW).map(|row| part(module, op, element, row * ROW, ROW)).collect::<Vec<_>>();
                let ty = module.types.array(module.ty(whole[0]), length / ROW);
                let rows = module.constant(ty, Op::Composite(module.arena.alloc_slice_copy(&whole)));
                let rest = part(module, op, element, length - length % ROW, length % ROW);
                if ty == new { rows } else { module.constant(new, Op::Composite(module.arena.alloc([rows, rest]))) }
            }
            _ => module.constant(new, op),
        };
        self.constants.insert(value, cut);
        cut
    }
}

/// The array of `count` elements of `array`, from `start` on.
fn part<'a>(module: &mut Module<'a>, array: Op<'a>, element: Type, start: u64, count: u64) -> Value {
    let (start, end) = (start as usize, (start + count) as usize);
    let size = module.types.store_size(element) as usize;
    let op = match array {
        Op::Data(bytes) => Op::Data(&bytes[start * size..end * size]),
        Op::Composite(members) => Op::Composite(&members[start..end]),
        other => other,
    };
    let ty = module.types.array(element, count);
    module.constant(ty, op)
}
