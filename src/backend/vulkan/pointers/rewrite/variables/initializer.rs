//! Gives an initializer the type of its variable's view.

use super::Variables;
use crate::backend::vulkan::initializers::{Leaf, for_each_leaf, from_bytes};
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Global, Module, Op, Space, Type, Value};

/// The bytes of the largest initializer that is spelled out anew.
pub(super) const MOST_INITIALIZED: u64 = 1 << 24;

impl<'a> Variables<'_, 'a> {
    /// The initializer of `old`, as a `ty`.
    pub(super) fn initializer(
        &self,
        module: &mut Module<'a>,
        old: Global,
        space: Space,
        ty: Type,
    ) -> Result<Option<Value>> {
        let Some(value) = module[old].initializer.filter(|&it| !module.is_undefined(it)) else { return Ok(None) };
        let name = module[old].symbol.name;
        let size = module.types.size(module[old].content);
        let is_zero = matches!(module.op(value), Op::Zero | Op::Bits(0));
        match space {
            // Direct3D leaves shared memory undefined, although its compilers spell that as zeros.
            Space::WORKGROUP if is_zero && self.interface.kernels.is_empty() => Ok(None),
            _ if is_zero => Ok(Some(module.zero(ty))),
            _ if size > MOST_INITIALIZED => Err(Fault::new(
                Code::Limit,
                format!("the initializer of `@{name}` has more than {MOST_INITIALIZED} bytes"),
            )),
            _ if matches!(module.op(value), Op::Data(_)) && module.ty(value) == ty => Ok(Some(value)),
            _ => {
                let mut bytes = vec![0; size as usize];
                self.write(module, old, &mut bytes)?;
                Ok(Some(from_bytes(module, ty, &bytes)))
            }
        }
    }

    /// Writes the initializer of `global` to the start of `memory`, with its pointers encoded.
    pub(super) fn write(&self, module: &Module<'a>, global: Global, memory: &mut [u8]) -> Result<()> {
        let graph = &self.plan.graph;
        let tags = &self.plan.tags;
        for_each_leaf(module, global, &mut |offset, leaf| {
            let mut put =
                |bytes: &[u8]| memory.iter_mut().skip(offset as usize).zip(bytes).for_each(|(to, &byte)| *to = byte);
            match leaf {
                Leaf::Bytes(bytes) => put(bytes),
                Leaf::Scalar(scalar, ty) => {
                    let bits = scalar.base.map_or(scalar.bits, |base| {
                        let tag = graph.global_origins[base].expand().map_or(0, |origin| tags.of[origin]);
                        let is_wide = module.types.store_size(module.ty(module[base].address)) >= 8;
                        let start =
                            if is_wide { u64::from(tag) << 32 } else { tags.packing.start(tag & !tags.base).into() };
                        start.wrapping_add(scalar.bits)
                    });
                    put(&bits.to_le_bytes()[..module.types.store_size(ty).min(8) as usize]);
                }
            }
        })
    }
}
