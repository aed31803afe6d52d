//! What the table says of a `dx.op.*` operation, and the check of a call against that.
//!
//! | Word | Operand |
//! |---|---|
//! | `constant` | A constant integer |
//! | `handle`, `read`, `written`, `atomic`, `counted` | A handle; one that is read, written, changed atomically or counted |

use smallvec::SmallVec;

use super::resource::Usage;
use super::site::{Members, Site};
use crate::diagnostic::{Code, Fault, Result};
use crate::dialect::signature::{self, Widths};
use crate::ir::{Edit, Module, Type, TypeKind, Value};

#[derive(Clone, Copy)]
pub struct Operation {
    pub name: &'static str,
    pub signature: &'static str,
    pub lowering: Lowering,
}

#[derive(Clone, Copy)]
pub enum Lowering {
    Handle(Maker),
    Scalar(fn(&mut Site<'_, '_, '_>) -> Value),
    Members(fn(&mut Site<'_, '_, '_>) -> Result<Members>),
}

/// The ways to make a handle.
#[derive(Clone, Copy)]
pub enum Maker {
    FromRange,
    FromBinding,
    FromHeap,
    Annotation,
}

impl Operation {
    /// The overload of a call that fits the signature, and each handle's position with what is done with it.
    pub fn check(
        &self,
        module: &Module<'_>,
        result: Type,
        args: &[Value],
    ) -> Result<(Type, impl Iterator<Item = (usize, Usage)> + use<>)> {
        let types = &module.types;
        let params = SmallVec::<[Type; 16]>::from_iter(args.iter().map(|&arg| module.ty(arg)));
        let own = |word: &str, position: Option<usize>, ty: Type| match word {
            "constant" => Some(
                matches!(types[ty], TypeKind::Int(..=32)) && position.is_some_and(|it| module[args[it]].is_constant),
            ),
            _ => usage(word, Type::I32).map(|_| matches!(types[ty], TypeKind::Struct(_))),
        };
        let widths = Widths { of_numbers: |_| true, of_ints: |_| true };
        let Some(found) = signature::find(types, self.signature, widths, result, &params, own) else {
            let message = format!("the call does not have the result and the operands of DXIL's {}", self.name);
            return Err(Fault::new(Code::InvalidIr, message));
        };
        let overload = if found.generic == Type::VOID { Type::I32 } else { found.generic };
        Ok((
            overload,
            found
                .parameters()
                .take(2)
                .enumerate()
                .filter_map(move |(position, word)| Some((position, usage(word, overload)?))),
        ))
    }

    pub fn lower(&self, site: &mut Site<'_, '_, '_>) -> Result<Edit> {
        Ok(match self.lowering {
            Lowering::Handle(Maker::FromRange) => Edit::Replace(site.args[2]),
            Lowering::Handle(Maker::FromBinding) => Edit::Replace(site.args[1]),
            Lowering::Handle(Maker::FromHeap | Maker::Annotation) => Edit::Replace(site.args[0]),
            Lowering::Scalar(lower) => Edit::Replace(lower(site)),
            Lowering::Members(lower) => {
                let members = lower(site)?;
                site.give(&members)
            }
        })
    }
}

fn usage(word: &str, overload: Type) -> Option<Usage> {
    let atomic = Usage::WRITTEN | Usage::ATOMIC;
    Some(match word {
        "handle" | "read" => Usage::NAMED,
        "written" => Usage::WRITTEN,
        "atomic" if overload == Type::I64 => atomic | Usage::WIDE_ATOMIC,
        "atomic" => atomic,
        "counted" => Usage::COUNTED,
        _ => return None,
    })
}
