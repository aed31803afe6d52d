//! Runs a generated program in the interpreter, bound as a host would bind it at that stage.

use rspirv::spirv::{Decoration, NonsemanticClspvreflectionOp as Record};

use super::{Buffers, Program};
use crate::ir::{Function, Module, Op, Opcode, Operand, Space, Spirv};
use crate::testing::interpret::{Datum, Machine, Poison, Run, Stop};

/// The numbers of each record of this `kind`.
fn records(module: &Module<'_>, kind: Record) -> Vec<Vec<u64>> {
    let number =
        |operand: &Operand<'_>| if let Operand::Value(value) = *operand { module.as_bits(value) } else { None };
    let numbers = |&record| match module.op(record) {
        Op::Spirv(spirv) if spirv.opcode == Opcode::Reflection(kind) => {
            Some(spirv.operands.iter().filter_map(number).collect())
        }
        _ => None,
    };
    module.trailer.iter().filter_map(numbers).collect()
}

/// The bytes of the constants that the host passes by address.
fn constant_data(module: &Module<'_>) -> Option<Vec<u8>> {
    let text = module.trailer.iter().find_map(|&record| match module.op(record) {
        Op::Spirv(&Spirv {
            opcode: Opcode::Reflection(Record::ConstantDataPointerPushConstant),
            operands: &[.., Operand::String(text)],
            ..
        }) => Some(text.as_str()),
        _ => None,
    })?;
    (0..text.len()).step_by(2).map(|at| u8::from_str_radix(&text[at..at + 2], 16).ok()).collect()
}

/// Whether the kernel has lost its parameters, and no record says yet where they are.
pub fn is_half_bound(module: &Module<'_>) -> bool {
    let has_no_parameters =
        |function: Function| module[function].entry_point.is_some() && module[function].params.is_empty();
    records(module, Record::Kernel).is_empty() && module.definitions().into_iter().any(has_no_parameters)
}

pub fn interpret(module: &Module<'_>, program: &Program, poison: Poison, fuel: u64) -> Run<Buffers> {
    let mut machine = Machine::new(module, poison)?;
    machine.fuel = fuel;
    machine.checks_alignment = records(module, Record::Kernel).is_empty();
    machine.specializations.insert(0, program.threads.into());
    let starts = [machine.buffer(&program.buffers[0])?, machine.buffer(&program.buffers[1])?];
    let at = |(buffer, offset): (usize, u32)| starts[buffer] + u64::from(offset);
    let mut arguments = vec![starts[0], at(program.second_argument())];
    if let Some(addresses) = &program.addresses {
        let links = addresses.links.map(at).into_iter().chain([0]).flat_map(u64::to_le_bytes);
        arguments.extend([addresses.optional.map_or(0, at), machine.buffer(&Vec::from_iter(links))?]);
    }

    let mut pushed = [0; 128];
    for numbers in records(module, Record::ArgumentPointerPushConstant) {
        pushed[numbers[1] as usize..][..8].copy_from_slice(&arguments[numbers[0] as usize].to_le_bytes());
    }
    for (numbers, data) in records(module, Record::ConstantDataPointerPushConstant).iter().zip(constant_data(module)) {
        pushed[numbers[0] as usize..][..8].copy_from_slice(&machine.buffer(&data)?.to_le_bytes());
    }
    let pushed = machine.buffer(&pushed)?;
    let descriptors = records(module, Record::ArgumentStorageBuffer);
    let mut unchanging = Vec::new();
    for global in module.live_globals() {
        if module.types.space(module.ty(module[global].address)) == Some(Space::PUSH_CONSTANT) {
            machine.bind(global, pushed);
        }
        let binding = module[global].binding.map(|it| [it.set, it.binding].map(u64::from));
        let Some(numbers) = descriptors.iter().find(|numbers| binding.is_some_and(|it| numbers[1..] == it)) else {
            continue;
        };
        let address = arguments[numbers[0] as usize];
        machine.bind(global, address);
        let decorations = module.decorations.get(&module[global].address);
        if numbers[0] < 2 && decorations.is_some_and(|it| it.contains(&Decoration::NonWritable.into())) {
            unchanging.push((address, machine.read(address, program.bytes_per_argument())?));
        }
    }

    let kernel = module.definitions().into_iter().find(|&function| module[function].symbol.name == &*program.name);
    let kernel = kernel.ok_or(Stop::Undefined("the kernel is gone"))?;
    machine.dispatch(kernel, &Vec::from_iter(arguments.into_iter().map(Datum::from)), 1, program.threads)?;
    for (address, before) in unchanging {
        if machine.read(address, before.len() as u64)? != before {
            return Err(Stop::Undefined("a `NonWritable` buffer changes"));
        }
    }
    let [x, y] = starts.map(|address| {
        let bytes = machine.read(address, program.buffers[0].len() as u64)?;
        bytes.into_iter().collect::<Option<Vec<u8>>>().ok_or(Stop::Undefined("poison is stored"))
    });
    Ok([x?, y?])
}
