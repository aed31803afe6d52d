//! Atomic operations, which take a pointer to just their own type.

use rspirv::spirv::Op as Code;

use super::Rewriter;
use super::dispatch::{At, repeat};
use crate::diagnostic::{self, Fault, Result};
use crate::ir::{Access, Binary, Builder, Opcode, Operand, Predicate, Space, Spirv, Type, Value, print};
use crate::rules::vulkan::layout::{Cut, MemoryLayout};

impl<'a> Rewriter<'_, 'a> {
    pub(super) fn atomic(
        &mut self,
        b: &mut Builder<'_, 'a>,
        inst: Value,
        spirv: &Spirv<'a>,
        pointer: Value,
        ty: Type,
    ) -> Result<Option<Value>> {
        let location = self.locate(b, pointer, self.plan.graph.access_offsets(&b.types, pointer, ty, u32::MAX));
        self.dispatch(b, &location, &mut |this, b, at| {
            if !matches!(this.variables.space(at.origin), Space::WORKGROUP | Space::STORAGE_BUFFER | Space::DEVICE) {
                return this.unshared(b, at, spirv, ty);
            }
            let (cut, array) = this.cut(b, at, ty, true)?;
            if cut != Cut::Whole(ty) {
                return Err(this.not_whole(b, ty));
            }
            Ok(match this.chain(b, at, array, ty)? {
                Some(typed) => {
                    repeat(b, inst, b.op(inst).map_operands(b.arena, |it| if it == pointer { typed } else { it }))
                }
                None => (b.ty(inst) != Type::VOID).then(|| b.module.zero(b.module.ty(inst))),
            })
        })
    }

    /// Says why the memory has no element of type `ty`.
    fn not_whole(&self, b: &Builder<'_, 'a>, ty: Type) -> Fault {
        if MemoryLayout::new(&b.types, self.plan.widths).can_keep(ty, Space::WORKGROUP) {
            return refusal(b, "this atomic operation is on memory that others access atomically at another type");
        }
        let message = format!("the target has no atomic operations of type `{}`", print::ty(&b.types, ty));
        Fault::new(diagnostic::Code::MissingFeature, message).at(b.place)
    }

    /// Vulkan has no atomics on a thread's own memory, and nothing there needs them.
    fn unshared(&mut self, b: &mut Builder<'_, 'a>, at: &At, spirv: &Spirv<'a>, ty: Type) -> Result<Option<Value>> {
        let access = Access::aligned(b.types.align(ty));
        let old = self.load(b, at, ty, access)?;
        let operands: Vec<Value> = spirv
            .operands
            .iter()
            .filter_map(|it| if let Operand::Value(value) = *it { Some(value) } else { None })
            .collect();
        let keep_if = |b: &mut Builder<'_, 'a>, predicate, other| {
            let keeps = b.compare(predicate, old, other);
            b.select(keeps, old, other)
        };
        let Opcode::Core(code) = spirv.opcode else { return Err(refusal(b, "this builtin takes a pointer")) };
        let new = match (code, &operands[..]) {
            (Code::AtomicLoad, _) => return Ok(Some(old)),
            (Code::AtomicStore | Code::AtomicExchange, &[.., value]) => value,
            (Code::AtomicCompareExchange | Code::AtomicCompareExchangeWeak, &[.., desired, expected]) => {
                let matches = b.compare(Predicate::Eq, old, expected);
                b.select(matches, desired, old)
            }
            (Code::AtomicIIncrement, _) => b.add(old, 1),
            (Code::AtomicIDecrement, _) => b.sub(old, 1),
            (Code::AtomicIAdd, &[.., value]) => b.add(old, value),
            (Code::AtomicISub, &[.., value]) => b.sub(old, value),
            (Code::AtomicAnd, &[.., value]) => b.and(old, value),
            (Code::AtomicOr, &[.., value]) => b.or(old, value),
            (Code::AtomicXor, &[.., value]) => b.xor(old, value),
            (Code::AtomicFAddEXT, &[.., value]) => b.binary(Binary::FAdd, old, value),
            (Code::AtomicSMin, &[.., value]) => keep_if(b, Predicate::Slt, value),
            (Code::AtomicUMin, &[.., value]) => keep_if(b, Predicate::Ult, value),
            (Code::AtomicSMax, &[.., value]) => keep_if(b, Predicate::Sgt, value),
            (Code::AtomicUMax, &[.., value]) => keep_if(b, Predicate::Ugt, value),
            _ => return Err(refusal(b, "this operation is on private memory, where Vulkan does not have it")),
        };
        self.store(b, at, new, access)?;
        Ok((code != Code::AtomicStore).then_some(old))
    }
}

fn refusal(b: &Builder<'_, '_>, message: &str) -> Fault {
    Fault::new(diagnostic::Code::UnsupportedInstruction, message).at(b.place)
}
