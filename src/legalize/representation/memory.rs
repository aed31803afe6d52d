//! Between carriers and storage: loads, stores and initializers.

use super::Rewriter;
use super::bits::Bits;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Access, Global, Op, Type, Value, print};
use crate::rules::legalize::representation::Storage;

impl Rewriter<'_, '_, '_> {
    pub(super) fn stored_type(&mut self, ty: Type) -> Result<Type> {
        self.state.plan.stored(&mut self.b.types, ty)
    }

    pub(super) fn global(&mut self, global: Global) -> Result<()> {
        let ty = self.b[global].content;
        self.b.module[global].content = self.stored_type(ty)?;
        if self.b[global].symbol.align == 0 {
            self.b.module[global].symbol.align = self.b.types.align(ty);
        }
        let Some(initializer) = self.b[global].initializer else { return Ok(()) };
        let stored = match self.b.op(initializer) {
            op @ (Op::Zero | Op::Undef | Op::Poison) => Ok(self.filled(self.b[global].content, op)),
            _ => self.get(initializer).and_then(|carrier| self.pack_for_memory(ty, carrier)),
        };
        match stored {
            Ok(stored) if self.b[stored].is_constant => self.b.module[global].initializer = Some(stored),
            Err(fault) if fault.0.code != Code::UnsupportedType => return Err(fault),
            _ => {
                let name = self.b[global].symbol.name;
                let ty = print::ty(&self.b.types, ty);
                let message = format!("the initializer of `@{name}` puts an address into a type that the target lacks");
                return Err(Fault::new(Code::UnsupportedType, message)
                    .help(format!("keep addresses in pointers, not in `{ty}`")));
            }
        }
        Ok(())
    }

    /// The constant of type `ty` that is all zeros or all undefined, as `op` is.
    fn filled(&mut self, ty: Type, op: Op<'_>) -> Value {
        if op == Op::Zero { self.b.zero(ty) } else { self.b.undef(ty) }
    }

    /// The offset and type of each access to a scalar or a vector. Together they cover exactly its bytes.
    fn accesses(&mut self, ty: Type, storage: Storage) -> Vec<(u64, Type)> {
        let size = self.b.types.store_size(ty);
        let mut accesses = Vec::new();
        let mut offset = 0;
        while offset < size {
            let part = match storage {
                Storage::Units(bytes) => self.b.types.int(8 * bytes.min(1 << (size - offset).ilog2().min(3))),
                _ => self.state.plan.piece(&mut self.b.types, ty),
            };
            accesses.push((offset, part));
            offset += self.b.types.store_size(part);
        }
        accesses
    }

    pub(super) fn load(&mut self, ty: Type, pointer: Value, access: Access) -> Result<Value> {
        let Some(storage @ (Storage::Units(_) | Storage::Pieces)) = self.state.plan.storage(ty) else {
            let stored_type = self.stored_type(ty)?;
            let stored = self.b.load(stored_type, pointer, access);
            return self.unpack_from_memory(ty, stored);
        };
        let parts = self.accesses(ty, storage).into_iter().map(|(offset, part)| {
            let address = self.b.offset_by(pointer, offset as i64);
            self.b.load(part, address, access.at(offset))
        });
        let parts: Vec<Value> = parts.collect();
        Ok(self.unpack_parts(ty, storage, &parts))
    }

    pub(super) fn store(&mut self, pointer: Value, value: Value, access: Access) -> Result<()> {
        let ty = self.b.ty(value);
        let carrier = self.get(value)?;
        let Some(storage @ (Storage::Units(_) | Storage::Pieces)) = self.state.plan.storage(ty) else {
            let stored = self.pack_for_memory(ty, carrier)?;
            self.b.store(pointer, stored, access);
            return Ok(());
        };
        let (offsets, types): (Vec<u64>, Vec<Type>) = self.accesses(ty, storage).into_iter().unzip();
        for (offset, part) in offsets.into_iter().zip(self.pack_parts(ty, storage, carrier, &types)) {
            let address = self.b.offset_by(pointer, offset as i64);
            self.b.store(address, part, access.at(offset));
        }
        Ok(())
    }

    /// A scalar or a vector as consecutive units or pieces of `types`, with zeros beyond its end.
    fn pack_parts(&mut self, ty: Type, storage: Storage, carrier: Value, types: &[Type]) -> Vec<Value> {
        if storage == Storage::Pieces {
            let mut pieces = self.pieces(ty, carrier);
            pieces.resize_with(types.len(), || self.b.zero(types[0]));
            return pieces;
        }
        if ty == Type::BOOL {
            let one = self.b.int(types[0], 1);
            return vec![self.b.select(carrier, one, 0)];
        }
        let mut bits = self.bits_of(ty, carrier);
        types.iter().map(|&unit| bits.take(self.b, self.b.types.bits(unit) as u32, unit)).collect()
    }

    fn unpack_parts(&mut self, ty: Type, storage: Storage, parts: &[Value]) -> Value {
        if storage == Storage::Pieces {
            return self.bundle(&parts[..self.piece_count(ty) as usize]);
        }
        let mut bits = Bits::default();
        parts.iter().for_each(|&unit| bits.push(unit, self.b.types.bits(self.b.ty(unit)) as u32));
        self.take(&mut bits, ty)
    }

    /// The types of the units or pieces in the storage of a scalar or a vector.
    fn part_types(&self, stored_type: Type) -> Vec<Type> {
        match self.b.types.member(stored_type, 0).filter(|_| self.b.types.is_aggregate(stored_type)) {
            Some((_, part, _)) => vec![part; self.b.types.member_count(stored_type) as usize],
            None => vec![stored_type],
        }
    }

    /// The whole storage of a value of type `ty`, padding included.
    pub(super) fn pack_for_memory(&mut self, ty: Type, carrier: Value) -> Result<Value> {
        let Some(storage) = self.state.plan.storage(ty) else { return Ok(carrier) };
        if let Some(&stored) = self.state.stored_constants.get(&(ty, carrier)) {
            return Ok(stored);
        }
        let stored_type = self.stored_type(ty)?;
        let stored = match (storage, self.b.op(carrier)) {
            (_, op @ (Op::Zero | Op::Undef | Op::Poison)) => self.filled(stored_type, op),
            (Storage::Empty, _) => self.b.zero(stored_type),
            (Storage::Members, _) => {
                let mut members = Vec::new();
                for position in 0..self.b.types.member_count(ty) as u32 {
                    self.pad(
                        stored_type,
                        &mut members,
                        self.state.plan.stored_position(&self.b.types, ty, position).into(),
                    );
                    let member = self.b.extract(carrier, position);
                    members.push(self.pack_for_memory(self.member_type(ty, position), member)?);
                }
                self.pad(stored_type, &mut members, self.b.types.member_count(stored_type));
                self.compose(stored_type, &members)
            }
            _ => {
                let parts = self.pack_parts(ty, storage, carrier, &self.part_types(stored_type));
                self.bundle(&parts)
            }
        };
        if self.b[carrier].is_constant && self.b[stored].is_constant {
            self.state.stored_constants.insert((ty, carrier), stored);
        }
        Ok(stored)
    }

    /// Appends zeros for the members of `ty` up to `count`.
    fn pad(&mut self, ty: Type, members: &mut Vec<Value>, count: u64) {
        for position in members.len() as u32..count as u32 {
            let padding = self.member_type(ty, position);
            members.push(self.b.zero(padding));
        }
    }

    fn member_type(&self, ty: Type, position: u32) -> Type {
        self.b.types.member(ty, position).map_or(ty, |member| member.1)
    }

    /// The reverse of [`Self::pack_for_memory`].
    pub(super) fn unpack_from_memory(&mut self, ty: Type, stored: Value) -> Result<Value> {
        Ok(match self.state.plan.storage(ty) {
            None => stored,
            Some(Storage::Members | Storage::Empty) => {
                let members = (0..self.b.types.member_count(ty) as u32).map(|position| {
                    let stored_position = self.state.plan.stored_position(&self.b.types, ty, position);
                    let member = self.b.extract(stored, stored_position);
                    self.unpack_from_memory(self.member_type(ty, position), member)
                });
                let members: Vec<Value> = members.collect::<Result<_>>()?;
                self.assemble(ty, &members)
            }
            Some(storage) => {
                let parts = self.unbundle(stored, self.part_types(self.b.ty(stored)).len() as u32);
                self.unpack_parts(ty, storage, &parts)
            }
        })
    }
}
