//! Constants, and the instructions that leave control flow alone.

use num_bigint::{BigInt, BigUint};
use rspirv::spirv::{self, BuiltIn};

use super::datum::lanewise;
use super::memory::{from_bytes, to_bytes};
use super::threads::FIRST_FUNCTION;
use super::threads::Thread;
use super::{Datum, Machine, Poison, Position, Run, Stop, functions, numbers};
use crate::ir::{Cast, Function, Op, Opcode, Rmw, Shuffle, Step, Type, Value};

impl Machine<'_, '_> {
    /// A constant, or a value of the running function.
    pub(super) fn value(&mut self, thread: &Thread, value: Value) -> Run<Datum> {
        if self.module[value].is_constant {
            return self.evaluate(thread, value);
        }
        thread.lookup(value).cloned().ok_or(Stop::Undefined("a value is used before it is defined"))
    }

    pub(super) fn evaluate(&mut self, thread: &Thread, value: Value) -> Run<Datum> {
        let module = self.module;
        let mut operands = Vec::new();
        module[value].op.for_each_operand(|operand| operands.push(operand));
        let args = operands.iter().map(|&operand| self.value(thread, operand)).collect::<Run<Vec<_>>>()?;
        let arg_types: Vec<Type> = operands.iter().map(|&operand| module.ty(operand)).collect();
        let ty = module.ty(value);
        if module.types.size(ty) > 1 << 20 {
            return Err(Stop::OutOfFuel);
        }
        let mut result = match module.op(value) {
            op if args.is_empty() && !op.has_effect() => self.leaf(thread, op, ty),
            op if op.has_effect() || matches!(op, Op::Load { .. } | Op::Alloca { .. }) => {
                self.perform(thread, op, &args, &arg_types, ty)
            }
            op => self.compute(op, args, &arg_types, ty),
        }?;
        if self.poison == Poison::IsGarbage {
            result.settle(&module.types, ty);
        }
        Ok(result)
    }

    fn leaf(&mut self, thread: &Thread, op: Op<'_>, ty: Type) -> Run<Datum> {
        let types = &self.module.types;
        Ok(match op {
            Op::Bits(bits) => bits.into(),
            Op::WideBits(words) => Datum::Bits(words.iter().rfold(BigUint::ZERO, |bits, &word| (bits << 64) + word)),
            Op::Zero | Op::Composite(_) => Datum::build(types, ty, &mut |_| 0.into()),
            Op::Undef => Datum::garbage(types, ty),
            Op::Poison => Datum::build(types, ty, &mut |_| Datum::Poison),
            Op::Data(bytes) => {
                let elements = bytes.chunks(bytes.len() / types.member_count(ty).max(1) as usize);
                Datum::List(elements.map(|bytes| Datum::Bits(BigUint::from_bytes_le(bytes))).collect())
            }
            Op::Global(global) => {
                let address = thread.globals.get(&global).or(self.globals.get(&global));
                (*address.ok_or(Stop::Undefined("a global is gone"))?).into()
            }
            Op::Function(function) => (FIRST_FUNCTION + u64::from(Function::as_u32(function))).into(),
            Op::SpecConstant { id, default } => (*self.specializations.get(&id).unwrap_or(&default)).into(),
            Op::Metadata(_) => Datum::NOTHING,
            Op::Alloca { ty, .. } => self.memory.allocate(types.size(ty))?.into(),
            Op::BuiltIn(built_in) => {
                let mut dimensions = dimensions(built_in, thread.position)?.into_iter();
                Datum::build(types, ty, &mut |_| u64::from(dimensions.next().unwrap_or(0)).into())
            }
            _ => return Err(unsupported(op)),
        })
    }

    fn compute(&self, op: Op<'_>, mut args: Vec<Datum>, arg_types: &[Type], ty: Type) -> Run<Datum> {
        let types = &self.module.types;
        let width = |ty| types.bits(types.scalar(ty));
        let bits = width(arg_types[0]);
        let lanes = types.lanes(ty);
        let poison = || Datum::build(types, ty, &mut |_| Datum::Poison);
        let position = |lane: &Datum| lane.word().map_or(usize::MAX, |lane| lane as usize);
        let replaced = |whole: &Datum, position: usize, item: &Datum| {
            let mut items = whole.items().to_vec();
            items.get_mut(position).map(|old| *old = item.clone()).map_or_else(poison, |()| Datum::List(items))
        };
        let each_lane = |operate: &dyn Fn(&[Datum]) -> Option<Datum>| {
            lanewise(lanes, &args, |args| Ok(operate(args).unwrap_or(Datum::Poison)))
        };
        Ok(match op {
            Op::Composite(_) => Datum::List(args),
            Op::Binary { op, .. } => lanewise(lanes, &args, |args| numbers::binary(op, &args[0], &args[1], bits))?,
            Op::Negate(_) => {
                each_lane(&|args| Some(Datum::Bits(args[0].bits()? ^ (BigUint::from(1u8) << (bits - 1)))))?
            }
            Op::Compare { predicate, .. } => {
                each_lane(&|args| numbers::compare(predicate, &args[0], &args[1], bits).map(Datum::from))?
            }
            Op::Cast { op: Cast::Bitcast, .. } => from_bytes(types, ty, &to_bytes(types, arg_types[0], &args[0])),
            Op::Cast { op, .. } => each_lane(&|args| numbers::cast(op, &args[0], bits, width(ty)))?,
            Op::Select { .. } if types.lanes(arg_types[0]).is_some() => {
                each_lane(&|args| Some(args[2 - args[0].word().ok()? as usize].clone()))?
            }
            Op::Select { .. } => args[0].word().map_or_else(|_| poison(), |truth| args[2 - truth as usize].clone()),
            Op::Freeze(_) => {
                args[0].settle(types, ty);
                args.swap_remove(0)
            }
            Op::Address { offset, .. } => each_lane(&|args| {
                let terms = offset.terms.iter().zip(&args[1..]).zip(&arg_types[1..]);
                let distances = terms.map(|((term, index), &ty)| Some(index.integer(width(ty), true)? * term.scale));
                Some(Datum::wrapped(
                    args[0].integer(bits, false)? + offset.bytes + distances.sum::<Option<BigInt>>()?,
                    bits,
                ))
            })?,
            Op::Chain { steps, .. } => self.chain(steps, &args, arg_types).unwrap_or(Datum::Poison),
            Op::Extract { member, .. } => args[0].items()[types.member_position(member) as usize].clone(),
            Op::Insert { member, .. } => replaced(&args[0], types.member_position(member) as usize, &args[1]),
            Op::ExtractLane { .. } => args[0].items().get(position(&args[1])).cloned().unwrap_or(Datum::Poison),
            Op::InsertLane { .. } => replaced(&args[0], position(&args[1]), &args[2]),
            Op::Shuffle(Shuffle { mask, .. }) => {
                let sources = [args[0].items(), args[1].items()].concat();
                Datum::List(
                    mask.iter().map(|&lane| sources.get(lane as usize).cloned().unwrap_or(Datum::Poison)).collect(),
                )
            }
            Op::Descriptor { global, .. } if args[0].word() == Ok(0) => self.globals[&global].into(),
            _ => return Err(unsupported(op)),
        })
    }

    fn chain(&self, steps: &[Step], args: &[Datum], arg_types: &[Type]) -> Option<Datum> {
        let types = &self.module.types;
        let bits = self.module.types.bits(arg_types[0]);
        let mut address = args[0].integer(bits, false)?;
        let mut pointee = types.pointee(arg_types[0])?;
        let mut indices = args.iter().zip(arg_types).skip(1).map(|(index, &ty)| index.integer(types.bits(ty), true));
        for step in steps {
            use crate::ir::TypeKind::{Array, SpecializedArray, Vector};
            match (*step, types[pointee]) {
                (Step::Field(field), _) => (address, pointee) = (address + types[field].offset, types[field].ty),
                (Step::Neighbour(_), _) => address += indices.next()?? * types.size(pointee),
                (_, Array { element, .. } | Vector { element, .. } | SpecializedArray { element, .. }) => {
                    address += indices.next()?? * types.size(element);
                    pointee = element;
                }
                _ => return None,
            }
        }
        Some(Datum::wrapped(address, bits))
    }

    fn perform(&mut self, thread: &Thread, op: Op<'_>, args: &[Datum], arg_types: &[Type], ty: Type) -> Run<Datum> {
        let types = &self.module.types;
        let word = |position: usize| args[position].word();
        let checks_alignment = self.checks_alignment;
        let aligned = |position: usize, align: u32| match word(position)? {
            address if address.is_multiple_of(align.into()) || !checks_alignment => Ok(address),
            _ => Err(Stop::Undefined("an access is less aligned than it says")),
        };
        match op {
            Op::Alloca { ty, .. } => {
                return self.memory.allocate(types.size(ty).saturating_mul(word(0)?)).map(Datum::from);
            }
            Op::Load { access, .. } => return self.memory.load(types, aligned(0, access.align)?, ty),
            Op::Store { access, .. } => self.memory.store(types, aligned(0, access.align)?, arg_types[1], &args[1])?,
            Op::AtomicRmw { op, .. } => return self.modify(op, word(0)?, ty, &args[1]),
            Op::CompareExchange(_) => {
                let old = self.compare_exchange(word(0)?, arg_types[1], &args[1], &args[2])?;
                let succeeded = (old == args[1]).into();
                return Ok(Datum::List(vec![old, succeeded]));
            }
            Op::Fence(_) => {}
            Op::Copy(copy) => {
                let to = aligned(0, copy.write.align)?;
                let from = aligned(1, copy.read.align)?;
                let length = word(2)?;
                if !copy.may_overlap && (1..length).contains(&to.abs_diff(from)) {
                    return Err(Stop::Undefined("a copy overlaps its source"));
                }
                self.memory.copy(to, from, length)?;
            }
            Op::Fill { access, .. } => self.memory.fill(aligned(0, access.align)?, &args[1], word(2)?)?,
            Op::Call(call) => {
                let callee = self.module.as_function(call.callee).ok_or_else(|| unsupported(op))?;
                return self.external(
                    thread,
                    self.module[callee].symbol.name.as_str(),
                    &args[1..],
                    &arg_types[1..],
                    ty,
                );
            }
            Op::Spirv(spirv) => return self.spirv(spirv.opcode, args, arg_types, ty),
            _ => return Err(unsupported(op)),
        }
        Ok(Datum::NOTHING)
    }

    fn modify(&mut self, op: Rmw, address: u64, ty: Type, value: &Datum) -> Run<Datum> {
        let types = &self.module.types;
        let old = self.memory.load(types, address, ty)?;
        let bits = types.bits(types.scalar(ty));
        let new = lanewise(types.lanes(ty), &[old.clone(), value.clone()], |args| {
            Ok(super::atomics::modify(op, &args[0], &args[1], bits).unwrap_or(Datum::Poison))
        })?;
        self.memory.store(types, address, ty, &new).map(|()| old)
    }

    fn compare_exchange(&mut self, address: u64, ty: Type, expected: &Datum, desired: &Datum) -> Run<Datum> {
        let old = self.memory.load(&self.module.types, address, ty)?;
        if old.word()? == expected.word()? {
            self.memory.store(&self.module.types, address, ty, desired)?;
        }
        Ok(old)
    }

    /// An intrinsic, or one of OpenCL's work-item functions.
    fn external(&mut self, thread: &Thread, name: &str, args: &[Datum], arg_types: &[Type], ty: Type) -> Run<Datum> {
        let is_word =
            |part: &&str| !part.trim_start_matches(['i', 'f', 'p', 'v']).starts_with(|c: char| c.is_ascii_digit());
        let name = name.trim_start_matches("llvm.").split('.').take_while(is_word).collect::<Vec<_>>().join(".");
        let built_in = match &*name {
            "_Z13get_global_idj" => BuiltIn::GlobalInvocationId,
            "_Z12get_local_idj" => BuiltIn::LocalInvocationId,
            "_Z12get_group_idj" => BuiltIn::WorkgroupId,
            "_Z15get_global_sizej" => BuiltIn::GlobalSize,
            "_Z14get_local_sizej" => BuiltIn::WorkgroupSize,
            "_Z14get_num_groupsj" => BuiltIn::NumWorkgroups,
            "_Z7barrierj" | "lifetime.start" | "lifetime.end" | "assume" | "experimental.noalias.scope.decl" => {
                return Ok(Datum::NOTHING);
            }
            "memcpy" | "memmove" => {
                return self.memory.copy(args[0].word()?, args[1].word()?, args[2].word()?).map(|()| Datum::NOTHING);
            }
            "memset" => return self.memory.fill(args[0].word()?, &args[1], args[2].word()?).map(|()| Datum::NOTHING),
            _ => return functions::call(&self.module.types, &name, args, arg_types, ty),
        };
        Ok(u64::from(dimensions(built_in, thread.position)?[args[0].word()?.min(2) as usize]).into())
    }

    fn spirv(&mut self, opcode: Opcode, args: &[Datum], arg_types: &[Type], ty: Type) -> Run<Datum> {
        use spirv::Op as Core;
        let types = &self.module.types;
        let op = match opcode {
            Opcode::Core(Core::ControlBarrier | Core::MemoryBarrier) => return Ok(Datum::NOTHING),
            Opcode::Core(Core::Bitcast) => {
                return Ok(from_bytes(types, Type::I64, &to_bytes(types, arg_types[0], &args[0])));
            }
            Opcode::Core(Core::AtomicLoad) => return self.memory.load(types, args[0].word()?, ty),
            Opcode::Core(Core::AtomicStore) => return self.modify(Rmw::Xchg, args[0].word()?, arg_types[3], &args[3]),
            Opcode::Core(Core::AtomicCompareExchange) => {
                return self.compare_exchange(args[0].word()?, ty, &args[5], &args[4]);
            }
            Opcode::Core(Core::AtomicExchange) => Rmw::Xchg,
            Opcode::Core(Core::AtomicIAdd) => Rmw::Add,
            Opcode::Core(Core::AtomicISub) => Rmw::Sub,
            Opcode::Core(Core::AtomicAnd) => Rmw::And,
            Opcode::Core(Core::AtomicOr) => Rmw::Or,
            Opcode::Core(Core::AtomicXor) => Rmw::Xor,
            Opcode::Core(Core::AtomicSMax) => Rmw::Max,
            Opcode::Core(Core::AtomicSMin) => Rmw::Min,
            Opcode::Core(Core::AtomicUMax) => Rmw::UMax,
            Opcode::Core(Core::AtomicUMin) => Rmw::UMin,
            Opcode::Core(Core::AtomicFAddEXT) => Rmw::FAdd,
            _ => return functions::call(types, opcode.name().trim_start_matches("Op"), args, arg_types, ty),
        };
        self.modify(op, args[0].word()?, ty, &args[3])
    }
}

fn dimensions(built_in: BuiltIn, Position { local, group, group_size, groups }: Position) -> Run<[u32; 3]> {
    Ok(match built_in {
        BuiltIn::GlobalInvocationId | BuiltIn::GlobalLinearId => [group * group_size + local, 0, 0],
        BuiltIn::LocalInvocationId | BuiltIn::LocalInvocationIndex => [local, 0, 0],
        BuiltIn::WorkgroupId => [group, 0, 0],
        BuiltIn::GlobalOffset | BuiltIn::SubgroupLocalInvocationId => [0, 0, 0],
        BuiltIn::GlobalSize => [groups * group_size, 1, 1],
        BuiltIn::WorkgroupSize | BuiltIn::EnqueuedWorkgroupSize => [group_size, 1, 1],
        BuiltIn::NumWorkgroups => [groups, 1, 1],
        BuiltIn::WorkDim => [1, 1, 1],
        _ => return Err(Stop::Unsupported(format!("{built_in:?}"))),
    })
}

fn unsupported(op: Op<'_>) -> Stop {
    Stop::Unsupported(format!("{op:?}"))
}
