//! What shaders have beside resources: inputs, outputs and ray queries.

use rspirv::dr::Operand::{IdRef, LiteralBit32};
use rspirv::spirv::{self, ExecutionModel, Word};

use super::Emitter;
use crate::ir::stage::Stage;
use crate::ir::{Name, Value};

impl Emitter<'_, '_> {
    pub(super) fn execution_model(&self) -> ExecutionModel {
        match self.module.shader.stage {
            Stage::Compute => self.target.execution_model,
            Stage::Vertex => ExecutionModel::Vertex,
            Stage::Pixel => ExecutionModel::Fragment,
        }
    }

    pub(super) fn stage_variable(&mut self, position: u32) -> Word {
        if let Some(&id) = self.stage_variables.get(&position) {
            return id;
        }
        let variable = &self.module.shader.variables[position as usize];
        variable.capability.into_iter().for_each(|capability| self.out.needs.capability(capability));
        let content = self.type_in(variable.ty, variable.space);
        let id = self.global_variable(variable.space, content, None);
        self.name(id, Name::from(&variable.name[..]));
        variable.decorations.iter().for_each(|(kind, word)| self.decorate(id, *kind, word.as_slice()));
        self.stage_variables.insert(position, id);
        id
    }

    pub(super) fn stage_pointer(&mut self, position: u32, indices: &[Value]) -> Word {
        let id = self.stage_variable(position);
        self.summary.read_built_in(id);
        if indices.is_empty() {
            return id;
        }
        let types = &self.module.types;
        let variable = &self.module.shader.variables[position as usize];
        let member = indices.iter().fold(variable.ty, |ty, _| types.member(ty, 0).map_or(ty, |member| member.1));
        let member = self.type_in(member, variable.space);
        let ty = self.pointer_type(variable.space, member);
        let ids = Vec::from_iter([id].into_iter().chain(indices.iter().map(|&index| self.id(index))));
        self.out.temporary(spirv::Op::AccessChain, ty, &ids)
    }

    /// Writes an instruction that gives a matrix, which the IR has as an array of its columns.
    pub(super) fn matrix_result(&mut self, inst: Value, op: spirv::Op, operands: &[Word]) {
        let array = self.module.ty(inst);
        let count = self.module.types.member_count(array) as u32;
        let column = self.value_type(self.module.types.member(array, 0).map_or(array, |member| member.1));
        let ty = self.intern(spirv::Op::TypeMatrix, [IdRef(column), LiteralBit32(count)]);
        let matrix = self.out.temporary(op, ty, operands);
        let columns = Vec::from_iter(
            (0..count).map(|index| self.out.temporary(spirv::Op::CompositeExtract, column, &[matrix, index])),
        );
        self.result_of(inst, spirv::Op::CompositeConstruct, &columns);
    }
}
