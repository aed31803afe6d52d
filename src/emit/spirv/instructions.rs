//! The IR's own operations, as instructions or, in an initializer, as `OpSpecConstantOp`.

use rspirv::dr::Operand;
use rspirv::spirv::{self, Decoration, MemoryAccess, StorageClass, Word};
use smallvec::SmallVec;

use super::writer::{Limit, Section, id_operands, literals};
use super::{Emitter, NO_ID};
use crate::diagnostic::{Code, Fault};
use crate::ir::{Access, Binary, Call, Cast, Flags, MemoryCopy, Op, Predicate, Space, Step, Type, Value};

type Ids = SmallVec<[Word; 16]>;

/// Whether the instruction converts to or from a float. A driver takes two of them for none, unless it is told not to.
pub fn rounds(opcode: spirv::Op) -> bool {
    use spirv::Op::{ConvertFToS, ConvertFToU, ConvertSToF, ConvertUToF, FConvert};
    matches!(opcode, ConvertFToU | ConvertFToS | ConvertUToF | ConvertSToF | FConvert)
}

impl Emitter<'_, '_> {
    /// Writes any instruction but a terminator.
    #[inline(always)]
    pub(super) fn instruction(&mut self, inst: Value) {
        match self.module[inst].op {
            Op::Alloca { count: None, align, .. } => self.local_variable(inst, align),
            Op::Load { pointer, access } if access.atomic.is_none() => {
                let ([mask, align], count) = self.memory_operands(pointer, access);
                let words = [self.id(pointer), mask, align];
                self.define_as(inst, spirv::Op::Load, &words[..1 + count]);
            }
            Op::Store { pointer, .. } if self.is_read_only(pointer) => {
                self.out
                    .fail(Fault::new(Code::UnsupportedInstruction, "SPIR-V cannot store to constant or input memory"));
            }
            Op::Store { pointer, value, access } if access.atomic.is_none() => {
                let ([mask, align], count) = self.memory_operands(pointer, access);
                let words = [self.id(pointer), self.id(value), mask, align];
                self.out.code(spirv::Op::Store, &[], &words[..2 + count]);
            }
            Op::Binary { op, left, right } => _ = self.binary(inst, op, left, right),
            Op::Chain { base, steps } => _ = self.chain(inst, base, steps),
            Op::Copy(copy) if !copy.may_overlap && self.target.has_physical_pointers => self.copy(copy),
            Op::Call(call) => self.call(inst, call),
            Op::Phi(arms) => {
                let mut ids = Ids::new();
                for &(block, value) in arms {
                    ids.push(self.id(value));
                    ids.push(self.label(block));
                }
                self.result_of(inst, spirv::Op::Phi, &ids);
            }
            Op::Spirv(spirv) => self.verbatim(inst, spirv),
            Op::BuiltIn(built_in) => self.built_in(inst, built_in),
            Op::Descriptor { global, index } => self.descriptor(inst, global, index),
            _ => _ = self.pure(inst),
        }
    }

    pub(super) fn constant_expression(&mut self, value: Value) -> Word {
        // The code in hand mentions the whole expression, and that stands for its parts.
        let summary = std::mem::take(&mut self.summary);
        let id = self.pure(value);
        self.summary = summary;
        id
    }

    /// Writes an operation without effects.
    fn pure(&mut self, inst: Value) -> Word {
        let module = self.module;
        match module[inst].op {
            Op::Binary { op, left, right } => self.binary(inst, op, left, right),
            Op::Compare { predicate, left, right } => self.compare(inst, predicate, left, right),
            Op::Cast { op, value } => self.cast(inst, op, value),
            Op::Chain { base, steps } => self.chain(inst, base, steps),
            Op::Negate(value) => self.apply(inst, spirv::Op::FNegate, [value]),
            Op::Select { .. } if module.types.has_handle(module.ty(inst)) => {
                let fault =
                    Fault::new(Code::UnsupportedInstruction, "SPIR-V cannot `select` a handle, such as an image");
                self.out.fail(fault.help("choose it with a branch"))
            }
            Op::Select { condition, then, otherwise } => {
                let mut ids = [condition, then, otherwise].map(|value| self.id(value));
                if let Some(lanes) = module.types.lanes(module.ty(inst))
                    && module.ty(condition) == Type::BOOL
                {
                    let bool = self.value_type(Type::BOOL);
                    let mask = self.vector_type(bool, lanes);
                    let lanes = Ids::from_elem(ids[0], lanes as usize);
                    ids[0] = self.helper(inst, spirv::Op::CompositeConstruct, mask, &lanes);
                }
                self.result_of(inst, spirv::Op::Select, &ids)
            }
            Op::Composite(members) => {
                let ids: Ids = members.iter().map(|&member| self.id(member)).collect();
                self.result_of(inst, spirv::Op::CompositeConstruct, &ids)
            }
            Op::Extract { aggregate, member } => {
                self.indexed(inst, spirv::Op::CompositeExtract, [aggregate], &[module.types.member_position(member)])
            }
            Op::Insert { aggregate, member, value } => {
                let position = module.types.member_position(member);
                self.indexed(inst, spirv::Op::CompositeInsert, [value, aggregate], &[position])
            }
            Op::ExtractLane { vector, lane } => match self.fixed_lane(vector, lane) {
                Some(lane) => self.indexed(inst, spirv::Op::CompositeExtract, [vector], &[lane]),
                None => self.apply(inst, spirv::Op::VectorExtractDynamic, [vector, lane]),
            },
            Op::InsertLane { vector, lane, value } => match self.fixed_lane(vector, lane) {
                Some(lane) => self.indexed(inst, spirv::Op::CompositeInsert, [value, vector], &[lane]),
                None => self.apply(inst, spirv::Op::VectorInsertDynamic, [vector, value, lane]),
            },
            Op::Shuffle(shuffle) => {
                self.indexed(inst, spirv::Op::VectorShuffle, [shuffle.left, shuffle.right], shuffle.mask)
            }
            op => {
                let text = format!("{op:?}");
                let name = text.split(|letter: char| !letter.is_alphanumeric()).next().unwrap_or_default();
                self.unexpected(format_args!("an operation that was not lowered, `{name}`,"))
            }
        }
    }

    /// Defines `inst`, with its name and decorations.
    #[inline]
    pub(super) fn result(&mut self, inst: Value, op: spirv::Op, operands: impl IntoIterator<Item = Operand>) -> Word {
        let data = &self.module[inst];
        let ty = self.value_type(data.ty);
        if data.is_constant {
            return self.specialized(op, ty, operands.into_iter().collect());
        }
        let id = self.id(inst);
        self.out.write(Section::Body, op, Some(ty), Some(id), operands);
        self.describe(inst, id);
        id
    }

    #[cold]
    fn specialized(&mut self, op: spirv::Op, ty: Word, mut operands: Vec<Operand>) -> Word {
        let op = match op {
            spirv::Op::CompositeConstruct => spirv::Op::SpecConstantComposite,
            _ => {
                operands.insert(0, Operand::LiteralSpecConstantOpInteger(self.out.class(op).opcode));
                spirv::Op::SpecConstantOp
            }
        };
        self.out.declare(Section::Declarations, op, Some(ty), operands)
    }

    /// The same from plain words, which in a constant must be ids.
    pub(super) fn result_of(&mut self, inst: Value, op: spirv::Op, words: &[Word]) -> Word {
        if !self.module[inst].is_constant {
            return self.define_as(inst, op, words);
        }
        let ty = self.value_type(self.module.ty(inst));
        self.specialized(op, ty, id_operands(words).collect())
    }

    /// The same for what is no constant.
    #[inline(always)]
    fn define_as(&mut self, inst: Value, op: spirv::Op, words: &[Word]) -> Word {
        let ty = self.value_type(self.module.ty(inst));
        let id = self.id(inst);
        self.out.code(op, &[ty, id], words);
        self.describe(inst, id);
        id
    }

    #[inline]
    fn apply<const N: usize>(&mut self, inst: Value, op: spirv::Op, operands: [Value; N]) -> Word {
        let mut ids = [NO_ID; N];
        ids.iter_mut().zip(operands).for_each(|(id, value)| *id = self.id(value));
        self.result_of(inst, op, &ids)
    }

    fn indexed<const N: usize>(&mut self, inst: Value, op: spirv::Op, operands: [Value; N], indices: &[u32]) -> Word {
        let ids = operands.map(|value| self.id(value));
        self.result(inst, op, id_operands(&ids).chain(literals(indices)))
    }

    /// A step on the way to `inst`, which is a constant if `inst` is one.
    fn helper(&mut self, inst: Value, op: spirv::Op, ty: Word, ids: &[Word]) -> Word {
        match self.module[inst].is_constant {
            true => self.specialized(op, ty, id_operands(ids).collect()),
            false => self.out.temporary(op, ty, ids),
        }
    }

    /// Makes `inst` another name for `id`. That takes a copy if a phi has already named `inst`.
    pub(super) fn alias(&mut self, inst: Value, id: Word) -> Word {
        match self.ids[inst.as_u32() as usize] {
            NO_ID if self.module[inst].is_constant => {}
            NO_ID => self.ids[inst.as_u32() as usize] = id,
            _ => return self.result_of(inst, spirv::Op::CopyObject, &[id]),
        }
        id
    }

    fn fixed_lane(&self, vector: Value, lane: Value) -> Option<u32> {
        let lanes = self.module.types.member_count(self.module.ty(vector));
        self.module.as_bits(lane).filter(|&lane| lane < lanes).map(|lane| lane as u32)
    }

    fn is_read_only(&self, pointer: Value) -> bool {
        matches!(self.module.types.space(self.module.ty(pointer)), Some(Space::CONSTANT | Space::INPUT))
    }

    fn is_boolean(&self, value: Value) -> bool {
        self.module.types.scalar(self.module.ty(value)) == Type::BOOL
    }

    fn binary(&mut self, inst: Value, op: Binary, left: Value, right: Value) -> Word {
        use spirv::Op as S;
        let opcode = match op {
            _ if self.is_boolean(inst) => match op {
                Binary::And | Binary::Mul => S::LogicalAnd,
                Binary::Or => S::LogicalOr,
                Binary::Xor | Binary::Add | Binary::Sub => S::LogicalNotEqual,
                _ => return self.unexpected("arithmetic on `i1`"),
            },
            // Vulkan leaves `OpSRem` undefined on negative operands.
            Binary::SRem if !self.target.has_signed_remainder => {
                let ty = self.value_type(self.module.ty(inst));
                let [left, right] = [left, right].map(|v| self.id(v));
                let quotient = self.helper(inst, S::SDiv, ty, &[left, right]);
                let multiple = self.helper(inst, S::IMul, ty, &[quotient, right]);
                return self.result_of(inst, S::ISub, &[left, multiple]);
            }
            Binary::Add => S::IAdd,
            Binary::Sub => S::ISub,
            Binary::Mul => S::IMul,
            Binary::UDiv => S::UDiv,
            Binary::SDiv => S::SDiv,
            Binary::URem => S::UMod,
            Binary::SRem => S::SRem,
            Binary::Shl => S::ShiftLeftLogical,
            Binary::LShr => S::ShiftRightLogical,
            Binary::AShr => S::ShiftRightArithmetic,
            Binary::And => S::BitwiseAnd,
            Binary::Or => S::BitwiseOr,
            Binary::Xor => S::BitwiseXor,
            Binary::FAdd => S::FAdd,
            Binary::FSub => S::FSub,
            Binary::FMul => S::FMul,
            Binary::FDiv => S::FDiv,
            Binary::FRem => S::FRem,
        };
        let id = self.apply(inst, opcode, [left, right]);
        match opcode {
            _ if self.module[inst].is_constant => {}
            S::IAdd | S::ISub | S::IMul | S::ShiftLeftLogical => self.no_wrap(inst, id),
            S::FAdd | S::FSub | S::FMul | S::FDiv | S::FRem => {
                self.fast_math(inst, id);
                self.keep_exact(inst, id);
                if matches!(opcode, S::FAdd | S::FSub | S::FMul) {
                    self.note_contraction(inst, opcode != S::FMul);
                }
            }
            _ => {}
        }
        id
    }

    fn compare(&mut self, inst: Value, predicate: Predicate, left: Value, right: Value) -> Word {
        use spirv::Op as S;
        let types = &self.module.types;
        let ty = self.module.ty(left);
        let mut ids = [left, right].map(|value| self.id(value));
        if types.is_pointer(ty) {
            let int = self.value_type(if types.bits(ty) == 32 { Type::I32 } else { Type::I64 });
            ids = ids.map(|pointer| self.helper(inst, S::ConvertPtrToU, int, &[pointer]));
        }
        let opcode = match predicate {
            Predicate::Eq if self.is_boolean(left) => S::LogicalEqual,
            Predicate::Ne if self.is_boolean(left) => S::LogicalNotEqual,
            _ if self.is_boolean(left) => return self.unexpected("an ordering of `i1`"),
            Predicate::FUno | Predicate::FOrd if !self.target.has_kernel_capability() => {
                let bool = self.value_type(self.module.ty(inst));
                let nans = ids.map(|float| self.out.temporary(S::IsNan, bool, &[float]));
                if predicate == Predicate::FUno {
                    return self.result_of(inst, S::LogicalOr, &nans);
                }
                let unordered = self.out.temporary(S::LogicalOr, bool, &nans);
                return self.result_of(inst, S::LogicalNot, &[unordered]);
            }
            Predicate::Eq => S::IEqual,
            Predicate::Ne => S::INotEqual,
            Predicate::Ugt => S::UGreaterThan,
            Predicate::Uge => S::UGreaterThanEqual,
            Predicate::Ult => S::ULessThan,
            Predicate::Ule => S::ULessThanEqual,
            Predicate::Sgt => S::SGreaterThan,
            Predicate::Sge => S::SGreaterThanEqual,
            Predicate::Slt => S::SLessThan,
            Predicate::Sle => S::SLessThanEqual,
            Predicate::FOeq => S::FOrdEqual,
            Predicate::FOgt => S::FOrdGreaterThan,
            Predicate::FOge => S::FOrdGreaterThanEqual,
            Predicate::FOlt => S::FOrdLessThan,
            Predicate::FOle => S::FOrdLessThanEqual,
            Predicate::FOne => S::FOrdNotEqual,
            Predicate::FOrd => S::Ordered,
            Predicate::FUno => S::Unordered,
            Predicate::FUeq => S::FUnordEqual,
            Predicate::FUgt => S::FUnordGreaterThan,
            Predicate::FUge => S::FUnordGreaterThanEqual,
            Predicate::FUlt => S::FUnordLessThan,
            Predicate::FUle => S::FUnordLessThanEqual,
            Predicate::FUne => S::FUnordNotEqual,
            Predicate::FFalse | Predicate::FTrue => return self.unexpected("a comparison with a constant result"),
        };
        self.result_of(inst, opcode, &ids)
    }

    fn cast(&mut self, inst: Value, op: Cast, value: Value) -> Word {
        use spirv::Op as S;
        let types = &self.module.types;
        let from = self.module.ty(value);
        let to = self.module.ty(inst);
        let id = self.id(value);
        let opcode = match op {
            _ if self.value_type(from) == self.value_type(to) => return self.alias(inst, id),
            _ if self.is_boolean(value) || self.is_boolean(inst) => return self.unexpected("a cast of `i1`"),
            _ if types.handle(from).is_some() || types.handle(to).is_some() => {
                let message = "SPIR-V cannot convert between a handle, such as an image, and another type";
                return self.out.fail(Fault::new(Code::UnsupportedInstruction, message));
            }
            Cast::Trunc | Cast::ZExt => S::UConvert,
            Cast::SExt => S::SConvert,
            Cast::FpToUi => S::ConvertFToU,
            Cast::FpToSi => S::ConvertFToS,
            Cast::UiToFp => S::ConvertUToF,
            Cast::SiToFp => S::ConvertSToF,
            Cast::FpTrunc | Cast::FpExt => S::FConvert,
            Cast::PtrToInt => S::ConvertPtrToU,
            Cast::IntToPtr => S::ConvertUToPtr,
            Cast::Bitcast => S::Bitcast,
            Cast::AddrSpace => match [from, to].map(|ty| types.space(ty)) {
                [Some(Space::CONSTANT | Space::INPUT), _] | [_, Some(Space::CONSTANT | Space::INPUT)] => {
                    let message = "SPIR-V cannot cast between constant or input memory and another address space";
                    return self.out.fail(Fault::new(Code::UnsupportedInstruction, message));
                }
                [_, Some(Space::GENERIC)] => S::PtrCastToGeneric,
                [Some(Space::GENERIC), _] => S::GenericCastToPtr,
                _ => return self.unexpected("a cast between two named address spaces"),
            },
        };
        let result = self.result_of(inst, opcode, &[id]);
        if rounds(opcode) && !self.module[inst].is_constant {
            self.keep_exact(inst, result);
        }
        result
    }

    #[inline(never)]
    fn chain(&mut self, inst: Value, base: Value, steps: &[Step]) -> Word {
        let mut ids = Ids::new();
        ids.push(self.id(base));
        if steps.is_empty() {
            return self.alias(inst, ids[0]);
        }
        self.out.limit(Limit::INDICES, steps.len());
        for &step in steps {
            ids.push(match step {
                Step::Neighbour(index) | Step::Element(index) => self.id(index),
                Step::Field(field) => self.number(Type::I32, self.module.types.position(field).into()),
            });
        }
        let is_in_bounds = self.module[inst].flags.contains(Flags::IN_BOUNDS) && self.target.has_physical_pointers;
        // OpenCL drivers that are built on LLVM take only the pointer forms in a constant.
        let has_neighbour = matches!(steps[0], Step::Neighbour(_));
        let needs_neighbour = self.module[inst].is_constant && !has_neighbour;
        if needs_neighbour {
            ids.insert(1, self.number(Type::I32, 0));
        }
        let opcode = match (has_neighbour || needs_neighbour, is_in_bounds) {
            (true, true) => spirv::Op::InBoundsPtrAccessChain,
            (true, false) => spirv::Op::PtrAccessChain,
            (false, true) => spirv::Op::InBoundsAccessChain,
            (false, false) => spirv::Op::AccessChain,
        };
        let id = self.result_of(inst, opcode, &ids);
        self.spread_non_uniform(base, inst, id);
        id
    }

    fn local_variable(&mut self, inst: Value, align: u32) {
        if self.module.types.space(self.module.ty(inst)) != Some(Space::FUNCTION) {
            self.unexpected("an `alloca` outside address space 0");
        }
        let ty = self.value_type(self.module.ty(inst));
        let id = self.id(inst);
        let class = Operand::StorageClass(StorageClass::Function);
        self.out.write(Section::Functions, spirv::Op::Variable, Some(ty), Some(id), [class]);
        self.describe(inst, id);
        if self.target.has_physical_pointers && align != 0 {
            self.imply(inst, id, Decoration::Alignment, &[align]);
        }
    }

    /// The mask and the alignment, and how many of the two are written.
    #[inline]
    fn memory_operands(&self, pointer: Value, access: Access) -> ([Word; 2], usize) {
        let is_physical = self.target.has_physical_pointers
            || self.module.types.space(self.module.ty(pointer)) == Some(Space::DEVICE);
        let mut mask = MemoryAccess::NONE;
        mask.set(MemoryAccess::VOLATILE, access.volatile);
        mask.set(MemoryAccess::ALIGNED, is_physical);
        mask.set(MemoryAccess::NONTEMPORAL, access.nontemporal);
        let count = usize::from(!mask.is_empty()) + usize::from(is_physical);
        ([mask.bits(), access.align], count)
    }

    fn copy(&mut self, copy: &MemoryCopy) {
        // SPIR-V forbids a constant size of 0.
        if self.module.as_bits(copy.length) == Some(0) {
            return;
        }
        // Before SPIR-V 1.4, one set of memory operands covers both sides.
        let align = copy.write.align.min(copy.read.align);
        let volatile = copy.write.volatile || copy.read.volatile;
        let [to, from, length] = [copy.to, copy.from, copy.length].map(|value| self.id(value));
        let ([mask, align], count) = self.memory_operands(copy.to, Access { align, volatile, ..copy.write });
        self.out.code(spirv::Op::CopyMemorySized, &[], &[to, from, length, mask, align][..3 + count]);
    }

    fn call(&mut self, inst: Value, call: &Call<'_>) {
        let Some(callee) = self.module.as_function(call.callee) else {
            self.unexpected("an indirect call");
            return;
        };
        if self.module[callee].entry_point.is_some() {
            self.resources.called.insert(callee);
        }
        let mut ids = std::mem::take(&mut self.operands);
        ids.clear();
        ids.push(self.id(call.callee));
        ids.extend(call.args.iter().map(|&arg| self.id(arg)));
        self.define_as(inst, spirv::Op::FunctionCall, &ids);
        self.operands = ids;
    }
}
