//! The module's own variables that are passed by address, as one block that the host fills.

use rspirv::spirv::NonsemanticClspvreflectionOp as Record;

use super::reflection::{AddressedVariable, Relocation};
use crate::backend::vulkan::initializers::{Leaf, for_each_leaf};
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Global, GlobalKind, Map, Module, Op, Opcode, Operand, Spirv};
use crate::rules::vulkan::views::MOST_DATA;

#[derive(Default)]
pub struct Block {
    pub bytes: Vec<u8>,
    pub relocations: Vec<Relocation>,
    pub variables: Vec<AddressedVariable>,
    /// Nothing changes it, not even the host's relocation.
    pub is_constant: bool,
}

/// Moves `globals` into a block. Each use becomes a request for the block's address, with the variable's offset.
pub fn move_to_block(module: &mut Module<'_>, globals: &[Global]) -> Result<Block> {
    let mut offsets = Map::<Global, u32>::default();
    let mut block = Block::default();
    let mut end = 0_u64;
    for &global in globals {
        let data = &module[global];
        let offset = end.next_multiple_of(data.symbol.align.max(module.types.align(data.content)).into());
        let size = module.types.size(data.content);
        end = offset.saturating_add(size.max(1));
        if end > MOST_DATA {
            let name = data.symbol.name;
            let message = format!("with `@{name}`, the variables that are passed by address pass {MOST_DATA} bytes");
            return Err(Fault::new(Code::Limit, message).help("pass it as an argument"));
        }
        offsets.insert(global, offset as u32);
        let named = || AddressedVariable { name: data.symbol.name.to_text(), offset: offset as u32, size: size as u32 };
        block.variables.extend(data.externally_initialized.then(named));
    }
    block.bytes.resize(end.next_multiple_of(4) as usize, 0);
    for global in module.live_globals() {
        block.fill(module, global, &offsets)?;
    }
    let is_constant = |&global: &Global| module[global].kind == GlobalKind::Constant;
    block.is_constant = globals.iter().all(is_constant) && block.relocations.is_empty() && block.variables.is_empty();
    for function in module.definitions() {
        module.compute_at_entry(function, |module, operand| {
            let Op::Global(global) = module.op(operand) else { return None };
            let operands = module.arena.alloc([Operand::Literal(*offsets.get(&global)?)]);
            let opcode = Opcode::Reflection(Record::ProgramScopeVariablePointerPushConstant);
            Some(Op::Spirv(module.arena.alloc(Spirv { opcode, operands, capabilities: &[], decorations: &[] })))
        });
    }
    globals.iter().for_each(|&global| module[global].symbol.removed = true);
    Ok(block)
}

impl Block {
    /// Writes the initializer of `global`, if it is in the block. No pointer may lead into the block or out of it.
    fn fill(&mut self, module: &Module<'_>, global: Global, offsets: &Map<Global, u32>) -> Result<()> {
        let start = offsets.get(&global).map(|&start| u64::from(start));
        let mut stray = None;
        for_each_leaf(module, global, &mut |offset, leaf| {
            let at = start.map(|start| (start + offset) as usize);
            let mut put =
                |bytes: &[u8]| at.into_iter().for_each(|at| self.bytes[at..][..bytes.len()].copy_from_slice(bytes));
            match leaf {
                Leaf::Bytes(bytes) => put(bytes),
                Leaf::Scalar(scalar, ty) => {
                    let size = module.types.store_size(ty).min(8) as usize;
                    match (scalar.base, at, scalar.base.and_then(|base| offsets.get(&base))) {
                        (None, ..) => put(&scalar.bits.to_le_bytes()[..size]),
                        (_, None, None) => {}
                        (_, Some(at), Some(&base))
                            if let Ok(target) = u32::try_from(scalar.bits.wrapping_add(base.into())) =>
                        {
                            self.relocations.push(Relocation { offset: at as u32, size: size as u32, target });
                        }
                        (base, ..) => stray = base,
                    }
                }
            }
        })?;
        let Some(stray) = stray else { return Ok(()) };
        let [holder, held] = [global, stray].map(|global| module[global].symbol.name);
        let message = format!("the host cannot put the address of `@{held}` into `@{holder}`");
        Err(Fault::new(Code::PointerInBuffer, message).help("store it from a kernel"))
    }
}
