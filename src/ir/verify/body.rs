//! Checks a function's blocks, its phis, and that definitions dominate their uses.

use cranelift_entity::EntityRef;

use super::{Verifier, invalid};
use crate::diagnostic::{Fault, Result, SUBJECT};
use crate::ir::flow::{Dominators, Flow, Node};
use crate::ir::{Block, Function, Op, Value};

impl Verifier<'_, '_> {
    pub(super) fn body(&mut self, function: Function) -> Result<()> {
        let module = self.module;
        let data = &self.module[function];
        for &block in &data.blocks {
            if !module[block].insts.last().is_some_and(|&last| module[last].op.is_terminator()) {
                return Err(invalid(format!("a block of `@{}` does not end in a terminator", data.symbol.name)));
            }
        }
        data.params.iter().for_each(|param| self.homes[param.index()] = self.blocks);
        let entry = data.blocks[0];
        let is_simple = matches!(module.op(module.terminator(entry)), Op::Return(_)) && module.phis(entry).is_empty();
        if data.blocks.len() == 1 && is_simple {
            self.block(function, entry, 0, Some(|_| true))?;
        } else {
            let flow = Flow::new(module, function);
            let dominators = Dominators::new(&flow.graph);
            self.edges(&flow)?;
            // In this order, a definition that dominates a use has been seen by then.
            for &node in &dominators.order {
                self.block(function, flow.blocks[node], node, Some(|home| dominators.dominates(home, node)))?;
            }
            for node in (0..flow.blocks.len()).filter(|&node| !dominators.is_reached(node)) {
                self.block(function, flow.blocks[node], node, None::<fn(Node) -> bool>)?;
            }
            self.phis(&flow, &dominators)?;
        }
        self.blocks += data.blocks.len() as u32;
        Ok(())
    }

    fn edges(&self, flow: &Flow) -> Result<()> {
        for &block in &flow.blocks {
            let terminator = &self.module[self.module.terminator(block)];
            let mut fault = None;
            terminator.op.for_each_successor(|target| match flow.node(target) {
                None => fault = Some("this branch leads out of its function"),
                Some(0) => fault = Some("this branch leads to the entry block, which can have no predecessor"),
                Some(_) => {}
            });
            fault.map_or(Ok(()), |fault| Err(invalid(fault).at(terminator.place)))?;
        }
        Ok(())
    }

    /// `is_dominated_by` is `None` for a block that nothing reaches.
    fn block(
        &mut self,
        function: Function,
        block: Block,
        node: Node,
        is_dominated_by: Option<impl Fn(Node) -> bool>,
    ) -> Result<()> {
        let module = self.module;
        let insts = &module[block].insts;
        let phis = module.phis(block).len();
        let own = self.blocks + node as u32;
        let mut position = self.plain_run(insts, own);
        while let Some(&inst) = insts.get(position) {
            let data = &module[inst];
            let fault = match data.op {
                Op::Phi(_) if position >= phis => Some("a phi must come before all other instructions of its block"),
                _ if data.op.is_terminator() && position + 1 < insts.len() => {
                    Some("a terminator must come last in its block")
                }
                _ if data.is_constant || self.homes[inst.index()] != 0 => {
                    Some("this is a constant, or stands in two places")
                }
                _ => None,
            };
            fault.map_or(Ok(()), |fault| Err(invalid(fault).at(data.place)))?;
            self.operation(inst, Some(function)).map_err(|fault| fault.at(data.place))?;
            if let Some(is_dominated_by) = is_dominated_by.as_ref().filter(|_| position >= phis) {
                let mut result = Ok(());
                data.op.for_each_operand(|operand| {
                    let home = self.homes[operand.index()];
                    if home != own && home != u32::MAX && result.is_ok() {
                        result = self.operand(inst, operand, is_dominated_by);
                    }
                });
                result?;
            }
            self.homes[inst.index()] = own;
            position += 1;
            if position >= phis {
                position += self.plain_run(&insts[position..], own);
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn operand(&mut self, user: Value, operand: Value, is_dominated_by: impl Fn(Node) -> bool) -> Result<()> {
        if self.module[operand].is_constant {
            return self.constant(operand, self.module[user].place);
        }
        match self.homes[operand.index()].checked_sub(self.blocks) {
            Some(home) if is_dominated_by(home as Node) => Ok(()),
            _ => Err(self.undominated(user, operand)),
        }
    }

    #[cold]
    fn undominated(&self, user: Value, operand: Value) -> Fault {
        invalid(format!("{SUBJECT} is used where its definition may not have run"))
            .at(self.module[operand].place)
            .label(self.module[user].place, "the definition does not dominate this use")
    }

    fn phis(&mut self, flow: &Flow, dominators: &Dominators) -> Result<()> {
        let module = self.module;
        // The phi that is still to name each block.
        let mut awaited_by = vec![None; flow.blocks.len()];
        for (node, &block) in flow.blocks.iter().enumerate() {
            let predecessors = &flow.graph.predecessors[node];
            for &phi in module.phis(block) {
                let Op::Phi(arms) = module.op(phi) else { continue };
                let fault = |what: String| invalid(format!("{SUBJECT} {what}")).at(module[phi].place);
                predecessors.iter().for_each(|&from| awaited_by[from] = Some(phi));
                for &(block, value) in arms {
                    let Some(from) = flow.node(block).filter(|&from| awaited_by[from].take() == Some(phi)) else {
                        return Err(fault(format!("has an operand too many for {}", self.label(block))));
                    };
                    if dominators.is_reached(from) {
                        self.operand(phi, value, |home| dominators.dominates(home, from))?;
                    }
                }
                if let Some(&from) = predecessors.iter().find(|&&from| awaited_by[from].is_some()) {
                    return Err(fault(format!(
                        "has no operand for {}, which leads here",
                        self.label(flow.blocks[from])
                    )));
                }
            }
        }
        Ok(())
    }

    fn label(&self, block: Block) -> String {
        self.module.block_names.get(&block).map_or("a block".into(), |name| format!("`%{name}`"))
    }
}
