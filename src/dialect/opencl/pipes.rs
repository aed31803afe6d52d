//! Pipes. clang calls functions of its own, whose last arguments are a packet's size and alignment.

use rspirv::spirv::{Op as Core, Scope};

use crate::dialect::builtin::{Builtin, Declaration, access, builtin, from_truth, instruction};
use crate::ir::{Handle, Operand, Type};

pub(super) fn find(declaration: &Declaration<'_>) -> Option<Builtin> {
    if declaration.name == "is_valid_reserve_id" {
        return builtin("int(reservation)", |b, args, result| {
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
        "read_pipe_2" => return transfer("i32(read_pipe, ptr, i32, i32)", Core::ReadPipe),
        "write_pipe_2" => return transfer("i32(write_pipe, ptr, i32, i32)", Core::WritePipe),
        "read_pipe_4" => return transfer("i32(read_pipe, reservation, i32, ptr, i32, i32)", Core::ReservedReadPipe),
        "write_pipe_4" => return transfer("i32(write_pipe, reservation, i32, ptr, i32, i32)", Core::ReservedWritePipe),
        "get_pipe_num_packets_ro" => return instruction("i32(read_pipe, i32, i32)", Core::GetNumPipePackets),
        "get_pipe_num_packets_wo" => return instruction("i32(write_pipe, i32, i32)", Core::GetNumPipePackets),
        "get_pipe_max_packets_ro" => return instruction("i32(read_pipe, i32, i32)", Core::GetMaxPipePackets),
        "get_pipe_max_packets_wo" => return instruction("i32(write_pipe, i32, i32)", Core::GetMaxPipePackets),
        "reserve_read_pipe" => {
            ("reservation(read_pipe, i32, i32, i32)", Core::ReserveReadPipePackets, Core::GroupReserveReadPipePackets)
        }
        "reserve_write_pipe" => (
            "reservation(write_pipe, i32, i32, i32)",
            Core::ReserveWritePipePackets,
            Core::GroupReserveWritePipePackets,
        ),
        "commit_read_pipe" => {
            ("void(read_pipe, reservation, i32, i32)", Core::CommitReadPipe, Core::GroupCommitReadPipe)
        }
        "commit_write_pipe" => {
            ("void(write_pipe, reservation, i32, i32)", Core::CommitWritePipe, Core::GroupCommitWritePipe)
        }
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
