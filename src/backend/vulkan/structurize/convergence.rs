//! Finds the instructions whose result depends on which threads run them together.

use cranelift_entity::{EntityRef, EntitySet};
use rspirv::spirv::Op as Core;

use crate::ir::flow::Graph;
use crate::ir::{Function, Module, Op, Opcode, Value};

/// The functions that hold such an instruction, or call one that does.
pub struct Convergence(EntitySet<Function>);

impl Convergence {
    pub fn new(module: &Module<'_>) -> Self {
        let (mut holders, mut called_by) = (Vec::new(), Vec::new());
        for function in module.definitions() {
            for inst in module.insts(function) {
                match module[inst].op {
                    Op::Spirv(spirv) if is_convergent(spirv.opcode) => holders.push(function.index()),
                    Op::Call(call) => {
                        called_by
                            .extend(module.as_function(call.callee).map(|callee| (callee.index(), function.index())));
                    }
                    _ => {}
                }
            }
        }
        if holders.is_empty() || called_by.is_empty() {
            return Self(EntitySet::new());
        }
        let reached = Graph::new(module.functions.len(), &called_by).reverse_post_order(holders);
        let mut functions = EntitySet::new();
        functions.extend(reached.into_iter().map(Function::new));
        Self(functions)
    }

    pub fn applies_to(&self, module: &Module<'_>, inst: Value) -> bool {
        match module[inst].op {
            Op::Spirv(spirv) => is_convergent(spirv.opcode),
            Op::Call(call) => module.as_function(call.callee).is_some_and(|callee| self.0.contains(callee)),
            _ => false,
        }
    }
}

fn is_convergent(opcode: Opcode) -> bool {
    const RANGES: &[(Core, Core)] = &[
        (Core::ImageSampleProjImplicitLod, Core::ImageSampleProjImplicitLod),
        (Core::ImageSampleProjDrefImplicitLod, Core::ImageSampleProjDrefImplicitLod),
        (Core::ImageSparseSampleImplicitLod, Core::ImageSparseSampleImplicitLod),
        (Core::ImageSparseSampleDrefImplicitLod, Core::ImageSparseSampleDrefImplicitLod),
        (Core::GroupNonUniformRotateKHR, Core::GroupNonUniformRotateKHR),
        (Core::ImageSampleImplicitLod, Core::ImageSampleImplicitLod),
        (Core::ImageSampleDrefImplicitLod, Core::ImageSampleDrefImplicitLod),
        (Core::ImageQueryLod, Core::ImageQueryLod),
        (Core::DPdx, Core::FwidthCoarse),
        (Core::ControlBarrier, Core::ControlBarrier),
        (Core::GroupAsyncCopy, Core::GroupSMax),
        (Core::GroupNonUniformElect, Core::GroupNonUniformQuadSwap),
        (Core::SubgroupBallotKHR, Core::SubgroupReadInvocationKHR),
        (Core::GroupNonUniformQuadAllKHR, Core::GroupNonUniformQuadAnyKHR),
    ];
    matches!(opcode, Opcode::Core(op) if RANGES.iter().any(|&(first, last)| (first..=last).contains(&op)))
}
