//! A quick proof for the accesses and the calls that most of a large module is. What it cannot prove gets the full
//! check, which alone words the faults.

use cranelift_entity::EntityRef;

use super::Verifier;
use crate::ir::{Access, Op, Type, TypeKind, Value};

impl Verifier<'_, '_> {
    /// Checks the first of `insts`, in the block numbered `own`, and tells how many.
    #[inline(never)]
    pub(super) fn plain_run(&mut self, insts: &[Value], own: u32) -> usize {
        let values = self.module.values.as_values_slice();
        let types = &self.module.types;
        let homes = &mut self.homes[..values.len()];
        let entry = self.blocks;
        // What the latest instruction has shown to be right, and the next is likely to have again.
        let mut address_type = None;
        let mut sized_type = None;
        let mut callee = None;
        let mut params: &[Type] = &[];

        for (position, &inst) in insts.iter().enumerate() {
            let data = &values[inst.index()];
            let defined = |operand: Value| {
                let home = homes[operand.index()];
                (home == own || home == entry || home == u32::MAX).then(|| values[operand.index()].ty)
            };
            let mut is_address = |pointer: Value| match defined(pointer) {
                Some(ty) if Some(ty) == address_type => true,
                Some(ty) if matches!(types[ty], TypeKind::Pointer { pointee: None, .. }) => {
                    address_type = Some(ty);
                    true
                }
                _ => false,
            };
            let mut is_sized = |ty: Type| {
                if Some(ty) != sized_type && self.sizes.has(ty) {
                    sized_type = Some(ty);
                }
                Some(ty) == sized_type
            };
            let holds = match data.op {
                Op::Load { pointer, access: Access { atomic: None, .. } } => is_address(pointer) && is_sized(data.ty),
                Op::Store { pointer, value, access: Access { atomic: None, .. } } => {
                    is_address(pointer) && defined(value).is_some_and(is_sized)
                }
                Op::Call(call) => {
                    let shape = Some((call.callee, call.signature, data.ty));
                    if shape != callee
                        && let TypeKind::Function { result, params: listed, .. } = types[call.signature]
                        && result == data.ty
                        && is_address(call.callee)
                    {
                        callee = shape;
                        params = listed;
                    }
                    let fits = |(&arg, &param): (&Value, &Type)| defined(arg) == Some(param);
                    shape == callee && params.len() == call.args.len() && call.args.iter().zip(params).all(fits)
                }
                _ => false,
            };
            if !holds || data.is_constant || homes[inst.index()] != 0 {
                return position;
            }
            homes[inst.index()] = own;
        }
        insts.len()
    }
}
