//! The table of types.
//!
//! With typed pointers a record can refer to a struct further on, even by value. So all records are
//! saved first, each type is made when another needs it, and pointees are looked up last.

use smallvec::SmallVec;

use super::codes::ty;
use super::record::{Saved, too_short};
use super::stream::Span;
use super::{Decoder, entry, malformed, missing};
use crate::diagnostic::Result;
use crate::ir::{Declared, Float, Name, Type, TypeKind};
use crate::read::builder::{Spelled, unknown};

#[derive(Default)]
pub struct Types {
    records: Saved,
    spelled: Vec<Spelled>,
}

/// The table while it is being made.
struct Table<'a> {
    records: Saved,
    names: Vec<Name<'a>>,
    made: Vec<Option<Type>>,
}

impl<'a> Decoder<'a> {
    pub(super) fn type_table(&mut self, span: Span) -> Result<()> {
        let mut table = Table { records: Saved::default(), names: Vec::with_capacity(64), made: Vec::new() };
        let mut name = Name::default();
        self.for_each_record(span, |decoder| {
            match decoder.record.code {
                ty::COUNT => {}
                ty::NAME => name = decoder.record.text(decoder.arena),
                _ => {
                    table.records.save(&decoder.record);
                    table.names.push(std::mem::take(&mut name));
                }
            }
            Ok(())
        })?;
        let count = table.records.count();
        table.made.resize(count, None);
        let mut made = Vec::with_capacity(count);
        for number in 0..count {
            self.record.position = table.records.start_of(number);
            made.push(self.make_type(&mut table, number as u64, 0)?);
        }

        self.types.spelled.reserve(count);
        for (number, &ty) in made.iter().enumerate() {
            let pointee = match table.records.get(number) {
                (ty::TYPED_POINTER, &[pointee, ..]) if self.builder.types.is_pointer(ty) => {
                    Some(entry(&made, pointee, "type")?)
                }
                _ => None,
            };
            self.types.spelled.push(Spelled { ty, pointee });
        }
        for (number, &ty) in made.iter().enumerate() {
            let (ty::STRUCT, [_, members @ ..]) = table.records.get(number) else { continue };
            for (&field, &member) in self.builder.types.fields_of(ty).iter().zip(members) {
                let pointee = self.spelled(member)?.pointee;
                self.builder.source.declared.extend(pointee.map(|pointee| (Declared::Field(field), pointee)));
            }
        }
        self.types.records = table.records;
        Ok(())
    }

    fn make_type(&mut self, table: &mut Table<'a>, number: u64, depth: u32) -> Result<Type> {
        if let Some(ty) = entry(&table.made, number, "type")? {
            return Ok(ty);
        }
        // A type that contains itself ends here too.
        self.builder.check_nesting(depth, "a type")?;
        let (code, operands) = table.records.get(number as usize);
        let operands = SmallVec::<[u64; 16]>::from_slice(operands);
        let name = table.names[number as usize];
        let is_opaque =
            |pointee| pointee < table.made.len() as u64 && table.records.get(pointee as usize).0 == ty::OPAQUE;
        let parts: &[u64] = match (code, &operands[..]) {
            (ty::TYPED_POINTER, [pointee, ..]) if is_opaque(*pointee) => &operands[..1],
            (ty::ARRAY | ty::VECTOR, [_, _, ..]) => &operands[1..2],
            (ty::LITERAL_STRUCT | ty::STRUCT | ty::FUNCTION, [_, parts @ ..]) => parts,
            (ty::TARGET, [count, rest @ ..]) => rest.get(..*count as usize).ok_or_else(too_short)?,
            _ => &[],
        };
        let mut made = SmallVec::<[Type; 16]>::new();
        for &part in parts {
            made.push(self.make_type(table, part, depth + 1)?);
        }
        let ty = self.type_from_parts(code, name, &operands, &made)?;
        table.made[number as usize] = Some(ty);
        Ok(ty)
    }

    fn type_from_parts(&mut self, code: u32, name: Name<'a>, operands: &[u64], parts: &[Type]) -> Result<Type> {
        let builder = &mut self.builder;
        let kind = match (code, operands, parts) {
            (ty::VOID, ..) => TypeKind::Void,
            (ty::HALF, ..) => TypeKind::Float(Float::Half),
            (ty::BFLOAT, ..) => TypeKind::Float(Float::BFloat),
            (ty::FLOAT, ..) => TypeKind::Float(Float::Single),
            (ty::DOUBLE, ..) => TypeKind::Float(Float::Double),
            (ty::X86_FP80, ..) => TypeKind::Float(Float::X86Fp80),
            (ty::FP128, ..) => TypeKind::Float(Float::Fp128),
            (ty::PPC_FP128, ..) => TypeKind::Float(Float::PpcFp128),
            (ty::LABEL, ..) => TypeKind::Keyword("label"),
            (ty::METADATA, ..) => TypeKind::Keyword("metadata"),
            (ty::TOKEN, ..) => TypeKind::Keyword("token"),
            (ty::X86_MMX, ..) => TypeKind::Keyword("x86_mmx"),
            (ty::X86_AMX, ..) => TypeKind::Keyword("x86_amx"),
            (ty::INTEGER | ty::BYTE, &[bits], _) => return builder.int_type(bits),
            (ty::TYPED_POINTER, &[_, space], &[opaque]) => {
                return Ok(builder.typed_pointer(opaque, builder.space(space)?).ty);
            }
            (ty::POINTER, &[space], _) | (ty::TYPED_POINTER, &[_, space], _) => {
                return Ok(builder.pointer_type(builder.space(space)?));
            }
            (ty::ARRAY, &[length, ..], &[element]) => return builder.array_type(element, length),
            (ty::VECTOR, &[lanes, ..], &[element]) => {
                return builder.vector_type(element, lanes, operands.get(2) == Some(&1));
            }
            (ty::LITERAL_STRUCT, &[packed, ..], _) => return builder.struct_type(None, parts, packed != 0),
            (ty::STRUCT, &[packed, ..], _) => return builder.struct_type(Some(name), parts, packed != 0),
            (ty::OPAQUE, ..) => return Ok(builder.types.opaque_struct(name)),
            (ty::FUNCTION, &[variadic, ..], &[result, ref params @ ..]) => {
                return builder.function_type(result, params, variadic != 0);
            }
            (ty::TARGET, [_, rest @ ..], _) => {
                let ints: Vec<u32> = rest[parts.len()..].iter().map(|&int| int as u32).collect();
                return builder.target_type(name, parts, &ints);
            }
            (ty::INTEGER | ty::TYPED_POINTER | ty::ARRAY | ty::VECTOR | ty::LITERAL_STRUCT..=ty::TARGET, ..) => {
                return Err(malformed("a type's record has the wrong number of operands"));
            }
            _ => return Err(unknown(format_args!("type record {code}"))),
        };
        Ok(builder.types.intern(kind))
    }

    #[inline]
    pub(super) fn spelled(&self, number: u64) -> Result<Spelled> {
        entry(&self.types.spelled, number, "type")
    }

    #[inline]
    pub(super) fn ty(&self, number: u64) -> Result<Type> {
        Ok(self.spelled(number)?.ty)
    }

    /// The type that the record's next operand names.
    #[inline]
    pub(super) fn next_type(&mut self) -> Result<Type> {
        let number = self.record.next()?;
        self.ty(number)
    }

    /// What a typed pointer points at, where an older record gives that in place of the type itself.
    pub(super) fn pointee(&self, number: u64) -> Result<Type> {
        self.spelled(number)?
            .pointee
            .ok_or_else(|| malformed("a record lacks the type that an opaque pointer cannot give"))
    }

    /// A function type, or the one that a typed pointer points at, with its result and parameters as spelled.
    pub(super) fn function_spelling(&self, number: u64) -> Result<(Type, SmallVec<[Spelled; 16]>)> {
        let record = |number| self.spelled(number).map(|spelled| (spelled.ty, self.types.records.get(number as usize)));
        let (ty, record) = match record(number)? {
            (_, (ty::TYPED_POINTER, &[pointee, ..])) => record(pointee)?,
            direct => direct,
        };
        let (ty::FUNCTION, [_, parts @ ..]) = record else { return Err(missing("function type", number)) };
        let mut spelling = SmallVec::new();
        for &part in parts {
            spelling.push(self.spelled(part)?);
        }
        Ok((ty, spelling))
    }
}
