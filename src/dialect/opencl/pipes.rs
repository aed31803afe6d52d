//! Pipes. clang calls functions of its own, whose last arguments are a packet's size and alignment.

use rspirv::spirv::{Op as Core, Scope};

use crate::dialect::builtin::{Builtin, Declaration, access, builtin, from_truth, instruction};
use crate::ir::{Handle, Operand, Type};

pub(super) fn find(declaration: &Declaration<'_>) -> Option<Builtin> {
    if declaration.name == "is_valid_reserve_id" {
        return builtin("z:r", |b, args, result| {
            let valid = b.spirv(Type::BOOL, Core::IsValidReserveId, args);
            from_truth(b, valid, result)
        });
    }
    let name = declaration.name.strip_prefix("__")?;
    let (name, scope) = match (name.strip_prefix("work_group_"), name.strip_prefix("sub_group_")) {
        (Some(name), _) => (name, Some(Scope::Workgroup)),
        (_, Some(name)) => (name, Some(Scope::Subgroup)),
        _ => (name, None),
    };
    let (signatures, alone, together) = match name {
        "read_pipe_2" => return transfer("w:<pww", Core::ReadPipe),
        "write_pipe_2" => return transfer("w:>pww", Core::WritePipe),
        "read_pipe_4" => return transfer("w:<rwpww", Core::ReservedReadPipe),
        "write_pipe_4" => return transfer("w:>rwpww", Core::ReservedWritePipe),
        "get_pipe_num_packets_ro" => return instruction("w:<ww", Core::GetNumPipePackets),
        "get_pipe_num_packets_wo" => return instruction("w:>ww", Core::GetNumPipePackets),
        "get_pipe_max_packets_ro" => return instruction("w:<ww", Core::GetMaxPipePackets),
        "get_pipe_max_packets_wo" => return instruction("w:>ww", Core::GetMaxPipePackets),
        "reserve_read_pipe" => ("r:<www", Core::ReserveReadPipePackets, Core::GroupReserveReadPipePackets),
        "reserve_write_pipe" => ("r:>www", Core::ReserveWritePipePackets, Core::GroupReserveWritePipePackets),
        "commit_read_pipe" => ("v:<rww", Core::CommitReadPipe, Core::GroupCommitReadPipe),
        "commit_write_pipe" => ("v:>rww", Core::CommitWritePipe, Core::GroupCommitWritePipe),
        _ => return None,
    };
    builtin(signatures, move |b, args, result| {
        let ty = if result == Type::VOID { result } else { b.types.handle_type(Handle::ReserveId) };
        match scope {
            Some(scope) => {
                let operands = [&[b.word(scope as u32)], args].concat();
                b.spirv(ty, together, &operands)
            }
            None => b.spirv(ty, alone, args),
        }
    })
}

fn transfer(signatures: &'static str, opcode: Core) -> Option<Builtin> {
    builtin(signatures, move |b, args, result| {
        let mut operands: Vec<Operand<'_>> = args.iter().map(|&arg| arg.into()).collect();
        operands[args.len() - 3] = access(args[args.len() - 3], Type::I8);
        b.spirv(result, opcode, &operands)
    })
}
