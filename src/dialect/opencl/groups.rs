//! Work-group and sub-group functions, and the asynchronous copies.

use rspirv::spirv::{Capability, GroupOperation, Op as Core, Scope};

use crate::diagnostic::Result;
use crate::diagnostic::unsupported;
use crate::dialect::builtin::operands::async_copy;
use crate::dialect::builtin::{Builtin, Declaration, access, builtin, from_truth, truth};
use crate::ir::group_operations::{ARITHMETIC, Operands};
use crate::ir::spirv_needing;
use crate::ir::{Builder, Handle, Operand, Type, Value};

pub fn find(declaration: &Declaration<'_>) -> Option<Builtin> {
    let name = declaration.name;
    match name {
        "async_work_group_copy" | "async_work_group_strided_copy" => copy(declaration.pointee?),
        "wait_group_events" => builtin("void(i32, ptr)", |b, args, _| {
            let scope = b.word(Scope::Workgroup as u32);
            let event = b.types.handle_type(Handle::Event);
            b.spirv(Type::VOID, Core::GroupWaitEvents, &[scope.into(), args[0].into(), access(args[1], event)])
        }),
        _ => match name.strip_prefix("work_group_") {
            Some(name) => uniform(declaration, name, Scope::Workgroup),
            None => {
                let name = name.strip_prefix("sub_group_")?;
                uniform(declaration, name, Scope::Subgroup).or_else(|| non_uniform(declaration, name))
            }
        },
    }
}

fn copy(element: Type) -> Option<Builtin> {
    builtin("event(ptr, ptr, int, event) | event(ptr, ptr, int, int, event)", move |b, args, _| {
        let stride = if args.len() == 5 { args[3] } else { b.word(1) };
        let scope = b.word(Scope::Workgroup as u32);
        async_copy(b, element, &[scope, args[0], args[1], args[2], stride, args[args.len() - 1]])
    })
}

/// The functions that every work-item of the group must reach.
fn uniform(declaration: &Declaration<'_>, name: &str, scope: Scope) -> Option<Builtin> {
    match name {
        "all" => Group::new(Core::GroupAll, scope).on_truths("int(int)"),
        "any" => Group::new(Core::GroupAny, scope).on_truths("int(int)"),
        "broadcast" => builtin("N(N, int) | N(N, int, int) | N(N, int, int, int)", move |b, args, result| {
            let mut id = args[1];
            if args.len() > 2 {
                let element = b.ty(id);
                let ids: Vec<Value> = args[1..].iter().map(|&id| b.zext_or_trunc(id, element)).collect();
                let ty = b.types.vector(element, ids.len() as u32);
                id = b.composite(ty, &ids);
            }
            Group::new(Core::GroupBroadcast, scope).apply(b, result, &[args[0], id])
        }),
        _ => arithmetic(declaration, name, scope, true),
    }
}

fn non_uniform(declaration: &Declaration<'_>, name: &str) -> Option<Builtin> {
    let group = |opcode| Group::new(opcode, Scope::Subgroup);
    let bit_count = |operation| Group { operation: Some(operation), ..group(Core::GroupNonUniformBallotBitCount) };
    match name.strip_prefix("non_uniform_").unwrap_or(name) {
        "elect" => group(Core::GroupNonUniformElect).giving_truth("int()"),
        "all" => group(Core::GroupNonUniformAll).on_truths("int(int)"),
        "any" => group(Core::GroupNonUniformAny).on_truths("int(int)"),
        "all_equal" => group(Core::GroupNonUniformAllEqual).giving_truth("int(N)"),
        "broadcast" => group(Core::GroupNonUniformBroadcast).plain("N(N, i32)"),
        "broadcast_first" => group(Core::GroupNonUniformBroadcastFirst).plain("N(N)"),
        "ballot" => builtin("I(int)", move |b, args, result| {
            let vote = truth(b, args[0]);
            group(Core::GroupNonUniformBallot).apply(b, result, &[vote])
        }),
        "inverse_ballot" => group(Core::GroupNonUniformInverseBallot).giving_truth("int(I)"),
        "ballot_bit_extract" => group(Core::GroupNonUniformBallotBitExtract).giving_truth("int(I, i32)"),
        "ballot_bit_count" => bit_count(GroupOperation::Reduce).plain("i32(I)"),
        "ballot_inclusive_scan" => bit_count(GroupOperation::InclusiveScan).plain("i32(I)"),
        "ballot_exclusive_scan" => bit_count(GroupOperation::ExclusiveScan).plain("i32(I)"),
        "ballot_find_lsb" => group(Core::GroupNonUniformBallotFindLSB).plain("i32(I)"),
        "ballot_find_msb" => group(Core::GroupNonUniformBallotFindMSB).plain("i32(I)"),
        "shuffle" => group(Core::GroupNonUniformShuffle).plain("N(N, i32)"),
        "shuffle_xor" => group(Core::GroupNonUniformShuffleXor).plain("N(N, i32)"),
        "shuffle_up" => group(Core::GroupNonUniformShuffleUp).plain("N(N, i32)"),
        "shuffle_down" => group(Core::GroupNonUniformShuffleDown).plain("N(N, i32)"),
        "rotate" => group(Core::GroupNonUniformRotateKHR).plain("N(N, i32)"),
        "clustered_rotate" => group(Core::GroupNonUniformRotateKHR).plain("N(N, i32, i32)"),
        name => arithmetic(declaration, name, Scope::Subgroup, false),
    }
}

fn arithmetic(declaration: &Declaration<'_>, name: &str, scope: Scope, is_uniform: bool) -> Option<Builtin> {
    const OPERATIONS: [(&str, GroupOperation); 4] = [
        ("reduce_", GroupOperation::Reduce),
        ("scan_inclusive_", GroupOperation::InclusiveScan),
        ("scan_exclusive_", GroupOperation::ExclusiveScan),
        ("clustered_reduce_", GroupOperation::ClusteredReduce),
    ];
    let (name, operation) = OPERATIONS.iter().find_map(|&(prefix, kind)| Some((name.strip_prefix(prefix)?, kind)))?;
    let is_clustered = operation == GroupOperation::ClusteredReduce;
    let takes = |operands| match operands {
        Operands::Unsigned => declaration.is_unsigned(0),
        _ => declaration.takes_float == (operands == Operands::Floats),
    };
    let &(_, operands, uniform, non_uniform) = ARITHMETIC.iter().find(|row| row.0 == name && takes(row.1))?;
    let opcode = if is_uniform && !is_clustered { uniform } else { non_uniform };
    let group = Group { opcode, scope, operation: Some(operation) };
    match (operands, is_clustered) {
        (Operands::Truths, false) => group.on_truths("int(int)"),
        (Operands::Truths, true) => group.on_truths("int(int, i32)"),
        (_, false) => group.plain("N(N)"),
        (_, true) => group.plain("N(N, i32)"),
    }
}

/// An instruction whose operands are a scope, perhaps a group operation, and then the arguments.
#[derive(Clone, Copy)]
struct Group {
    opcode: Core,
    scope: Scope,
    operation: Option<GroupOperation>,
}

impl Group {
    fn new(opcode: Core, scope: Scope) -> Self {
        Self { opcode, scope, operation: None }
    }

    fn apply(self, b: &mut Builder<'_, '_>, ty: Type, args: &[Value]) -> Result<Value> {
        let mut operands = vec![b.word(self.scope as u32).into()];
        operands.extend(self.operation.map(|operation| Operand::Literal(operation as u32)));
        operands.extend(args.iter().copied().map(Operand::from));
        let is_clustered = self.operation == Some(GroupOperation::ClusteredReduce);
        let has_size = is_clustered || (self.opcode == Core::GroupNonUniformRotateKHR && args.len() == 3);
        if has_size && !b.as_bits(args[args.len() - 1]).is_some_and(u64::is_power_of_two) {
            return Err(unsupported(b, "a cluster's size must be a constant power of two"));
        }
        let capabilities: &[_] = if is_clustered { &[Capability::GroupNonUniformClustered] } else { &[] };
        Ok(spirv_needing(b, capabilities, ty, self.opcode, &operands))
    }

    fn plain(self, signatures: &'static str) -> Option<Builtin> {
        builtin(signatures, move |b, args, result| self.apply(b, result, args))
    }

    fn giving_truth(self, signatures: &'static str) -> Option<Builtin> {
        builtin(signatures, move |b, args, result| {
            self.apply(b, Type::BOOL, args).map(|holds| from_truth(b, holds, result))
        })
    }

    fn on_truths(self, signatures: &'static str) -> Option<Builtin> {
        builtin(signatures, move |b, args, result| {
            let args = [&[truth(b, args[0])], &args[1..]].concat();
            self.apply(b, Type::BOOL, &args).map(|holds| from_truth(b, holds, result))
        })
    }
}
