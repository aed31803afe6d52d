//! The address spaces that the pointers of OpenCL's builtins may have.
//!
//! Their other operands are checked where the calls are lowered, but only now is each space settled.

use rspirv::spirv::{Op as Core, OpenclStd100Op as Std, StorageClass};
use smallvec::SmallVec;

use super::Emitter;
use crate::diagnostic::{Code, Fault};
use crate::ir::{Opcode, Operand, Space, Spirv, Value};

impl Emitter<'_, '_> {
    pub(super) fn check_spaces(&mut self, inst: Value, spirv: &Spirv<'_>) {
        let space = |value| self.module.types.space(self.module.ty(value));
        let spaces = spirv.operands.iter().filter_map(|operand| match *operand {
            Operand::Value(pointer) | Operand::Pointer { pointer, .. } => space(pointer),
            _ => None,
        });
        let spaces: SmallVec<[Space; 4]> = spaces.collect();
        let is_allowed = match (spirv.opcode, &spaces[..]) {
            (_, []) | (Opcode::Core(Core::ConvertPtrToU), _) => true,
            (Opcode::OpenCl(Std::vloadn | Std::vload_half | Std::vload_halfn | Std::vloada_halfn), &[from]) => {
                from != Space::INPUT
            }
            (Opcode::OpenCl(Std::printf), &[format, ..]) => format == Space::CONSTANT,
            (Opcode::OpenCl(Std::prefetch), &[from]) => from == Space::GLOBAL,
            (Opcode::Core(Core::GroupAsyncCopy), _) => {
                spaces.contains(&Space::GLOBAL) && spaces.contains(&Space::WORKGROUP)
            }
            (Opcode::Core(Core::GenericCastToPtrExplicit), &[from]) => {
                let class = match space(inst) {
                    Some(Space::GLOBAL) => Some(StorageClass::CrossWorkgroup),
                    Some(Space::WORKGROUP) => Some(StorageClass::Workgroup),
                    Some(Space::FUNCTION) => Some(StorageClass::Function),
                    _ => None,
                };
                from == Space::GENERIC && class.is_some_and(|it| spirv.operands[1] == Operand::Literal(it as u32))
            }
            (Opcode::Core(Core::GenericPtrMemSemantics), &[from]) => from == Space::GENERIC,
            (Opcode::Core(Core::ReadPipe | Core::WritePipe | Core::ReservedReadPipe | Core::ReservedWritePipe), _) => {
                spaces[..] == [Space::GENERIC]
            }
            _ => !spaces.iter().any(|space| matches!(*space, Space::CONSTANT | Space::INPUT)),
        };
        if !is_allowed {
            let message = format!("`{}` does not take a pointer into this address space", spirv.opcode.name());
            self.out.fail(Fault::new(Code::UnsupportedBuiltin, message));
        }
    }
}
