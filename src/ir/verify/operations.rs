//! Checks the types of one operation's operands and result.

use super::{Verifier, invalid};
use crate::diagnostic::{Fault, Result};
use crate::ir::{
    Access, Binary, Call, Cast, Function, Member, Op, Operand, Predicate, Rmw, Set, Shuffle, Step, Switch, Type,
    TypeKind, Types, Value, print,
};

/// What an operand may be. The first three include vectors.
#[derive(Clone, Copy)]
enum Class {
    Integers,
    Floats,
    Pointers,
    Integer,
    Pointer,
    Vector,
    Sized,
    /// Anything that an instruction can yield.
    Value,
}

impl Verifier<'_, '_> {
    /// `function` is `None` for a constant.
    pub(super) fn operation(&self, value: Value, function: Option<Function>) -> Result<()> {
        let module = self.module;
        let types = &self.module.types;
        let op = module.op(value);
        let ty = module.ty(value);
        match op {
            Op::Binary { op, left, right } => {
                let is_float = matches!(op, Binary::FAdd | Binary::FSub | Binary::FMul | Binary::FDiv | Binary::FRem);
                self.of_class("an operand", left, if is_float { Class::Floats } else { Class::Integers })?;
                self.of_type("the second operand", right, module.ty(left))?;
                self.of_type("the result", value, module.ty(left))
            }
            Op::Negate(operand) => {
                self.of_class("the operand", operand, Class::Floats).and(self.of_type("the operand", operand, ty))
            }
            Op::Freeze(operand) => {
                self.of_class("the operand", operand, Class::Value).and(self.of_type("the operand", operand, ty))
            }
            Op::Compare { predicate, left, right } => {
                let class = match predicate as u8 >= Predicate::FFalse as u8 {
                    true => Class::Floats,
                    false if self.is(module.ty(left), Class::Pointers) => Class::Pointers,
                    // Vulkan's interface asks which argument a handle is.
                    false if !self.is_input && types.handle(module.ty(left)).is_some() => Class::Value,
                    false => Class::Integers,
                };
                self.of_class("an operand", left, class)?;
                // Typed pointers are compared whatever they point at.
                let typed_space = |value| types.pointee(module.ty(value)).and(types.space(module.ty(value)));
                if typed_space(left).is_none_or(|space| Some(space) != typed_space(right)) {
                    self.of_type("the second operand", right, module.ty(left))?;
                }
                self.mask("the result", ty, module.ty(left))
            }
            Op::Cast { op, value } => self.cast(op, module.ty(value), ty),
            Op::Select { condition, then, otherwise } => {
                self.of_class("an operand", then, Class::Value)?;
                self.of_type("an operand", then, ty).and(self.of_type("an operand", otherwise, ty))?;
                if module.ty(condition) == Type::BOOL {
                    Ok(())
                } else {
                    self.mask("the condition", module.ty(condition), ty)
                }
            }
            Op::Address { base, offset } => {
                self.of_class("the base", base, Class::Pointers)?;
                offset.terms.iter().try_for_each(|term| self.of_class("an index", term.index, Class::Integers))?;
                let fits =
                    |operand| lanes(types, module.ty(operand)).is_none_or(|count| Some(count) == lanes(types, ty));
                let all_fit = fits(base) && offset.terms.iter().all(|term| fits(term.index));
                require(
                    all_fit && types.space(ty) == types.space(module.ty(base)),
                    "the operands must agree in lanes and address space",
                )
            }
            Op::Chain { base, steps } => self.chain(base, steps, ty),
            Op::Extract { aggregate, member } => {
                self.of_type("the result", value, self.member(module.ty(aggregate), member)?)
            }
            Op::Insert { aggregate, member, value } => {
                self.of_type("the aggregate", aggregate, ty)?;
                self.of_type("the member", value, self.member(ty, member)?)
            }
            Op::ExtractLane { vector, lane } => {
                self.of_class("the first operand", vector, Class::Vector).and(self.of_class(
                    "the index",
                    lane,
                    Class::Integer,
                ))?;
                self.of_type("the result", value, types.scalar(module.ty(vector)))
            }
            Op::InsertLane { vector, lane, value } => {
                self.of_class("the first operand", vector, Class::Vector).and(self.of_class(
                    "the index",
                    lane,
                    Class::Integer,
                ))?;
                self.of_type("the vector", vector, ty).and(self.of_type("the element", value, types.scalar(ty)))
            }
            Op::Shuffle(shuffle) => self.shuffle(shuffle, ty),
            Op::Composite(members) => {
                require(members.len() as u64 == types.member_count(ty), "the number of members must be the type's")?;
                require(
                    types.is_aggregate(ty) || types.lanes(ty).is_some(),
                    "only a struct, an array or a vector has members",
                )?;
                let expected = (0..).map_while(|position| types.member(ty, position));
                members.iter().zip(expected).try_for_each(|(&member, (_, ty, _))| self.of_type("a member", member, ty))
            }
            Op::Phi(arms) => {
                self.of_class("a phi", value, Class::Value)?;
                arms.iter().try_for_each(|arm| self.of_type("an operand", arm.1, ty))
            }
            Op::Descriptor { index, .. } => self.of_class("the index", index, Class::Integer),
            Op::BufferSize(pointer) => self.of_class("the buffer", pointer, Class::Pointer),
            Op::Call(call) => self.call(call, ty),
            Op::Host(host) => host.call.map_or(Ok(()), |call| self.call(&call, ty)),
            Op::Spirv(spirv) => spirv.operands.iter().try_for_each(|operand| match *operand {
                Operand::Pointer { pointer, .. } => self.of_class("the address", pointer, Class::Pointer),
                _ => Ok(()),
            }),
            Op::Branch { condition, .. } => self.of_type("the condition", condition, Type::BOOL),
            Op::Switch(switch) => self.switch(switch),
            Op::Return(result) => {
                let expected = function.map_or(Type::VOID, |function| types.signature(module[function].signature).0);
                require(result.is_none_or(|result| module.ty(result) != Type::VOID), "`void` is no value")?;
                self.same("the result", result.map_or(Type::VOID, |result| module.ty(result)), expected)
            }
            Op::Jump(_) | Op::Unreachable | Op::Kill | Op::Fence(_) | Op::BuiltIn(_) => Ok(()),
            Op::Param(_) | Op::Replaced(_) => Err(invalid("this is no instruction")),
            Op::Load { pointer, access } => self.transfer(pointer, value, access),
            Op::Store { pointer, value, access } => self.transfer(pointer, value, access),
            Op::Alloca { .. } | Op::AtomicRmw { .. } => self.memory(op, value),
            Op::CompareExchange(_) | Op::Copy(_) | Op::Fill { .. } => self.memory(op, value),
            _ => self.literal(op, value),
        }
    }

    fn literal(&self, op: Op<'_>, value: Value) -> Result<()> {
        let module = self.module;
        let types = &self.module.types;
        let ty = self.module.ty(value);
        let is_number = |ty| matches!(types[ty], TypeKind::Int(_) | TypeKind::SignedInt(_) | TypeKind::Float(_));
        let fits = match (op, types[ty]) {
            (Op::Bits(_), _) => is_number(ty) && types.bits(ty) <= 64,
            (Op::WideBits(words), _) => is_number(ty) && words.len() as u64 == types.bits(ty).div_ceil(64),
            (Op::Data(bytes), TypeKind::Array { element, length }) => {
                is_number(element) && Some(bytes.len() as u64) == length.checked_mul(types.store_size(element))
            }
            (Op::Data(_), _) => false,
            (Op::Global(global), _) if module[global].symbol.removed => {
                return Err(invalid(format!("`@{}` is used, but has been removed", module[global].symbol.name)));
            }
            (Op::Function(function), _) if module[function].symbol.removed => {
                return Err(invalid(format!("`@{}` is used, but has been removed", module[function].symbol.name)));
            }
            (Op::Global(_) | Op::Function(_), _) => types.is_pointer(ty),
            _ => self.is(ty, Class::Value) || matches!(op, Op::Metadata(_) | Op::Assembly(_)),
        };
        if fits { Ok(()) } else { Err(invalid(format!("this constant cannot have type `{}`", print::ty(types, ty)))) }
    }

    /// A load or a store of `value`.
    #[inline(always)]
    fn transfer(&self, pointer: Value, value: Value, access: Access) -> Result<()> {
        self.accessed(pointer, value)?;
        let is_aggregate = || self.module.types.is_aggregate(self.module.ty(value));
        require(access.atomic.is_none() || !is_aggregate(), "no aggregate can be atomic")
    }

    #[inline(always)]
    fn accessed(&self, pointer: Value, value: Value) -> Result<()> {
        self.of_class("the address", pointer, Class::Pointer)?;
        self.of_class("what is accessed", value, Class::Sized)?;
        let pointee = self.module.types.pointee(self.module.ty(pointer));
        pointee.map_or(Ok(()), |pointee| self.of_type("what is accessed", value, pointee))
    }

    fn memory(&self, op: Op<'_>, inst: Value) -> Result<()> {
        let module = self.module;
        let types = &self.module.types;
        let range = |pointer, length| {
            self.of_class("an address", pointer, Class::Pointer).and(self.of_class(
                "the length",
                length,
                Class::Integer,
            ))
        };
        match op {
            Op::Alloca { ty, count, .. } => {
                require(self.sizes.has(ty), "the allocated type must have a size")?;
                self.of_class("the result", inst, Class::Pointer)?;
                count.map_or(Ok(()), |count| self.of_class("the count", count, Class::Integer))
            }
            Op::AtomicRmw { op, pointer, value, .. } => {
                use Rmw::{FAdd, FMax, FMaximum, FMaximumNum, FMin, FMinimum, FMinimumNum, FSub};
                let class = match op {
                    FAdd | FSub | FMax | FMin | FMaximum | FMinimum | FMaximumNum | FMinimumNum => Class::Floats,
                    Rmw::Xchg if self.is(module.ty(value), Class::Floats) => Class::Floats,
                    Rmw::Xchg if self.is(module.ty(value), Class::Pointer) => Class::Pointer,
                    _ => Class::Integer,
                };
                self.accessed(pointer, value).and(self.of_class("the operand", value, class))?;
                self.of_type("the result", inst, module.ty(value))
            }
            Op::CompareExchange(swap) => {
                let ty = module.ty(swap.expected);
                self.of_class(
                    "an operand",
                    swap.expected,
                    if types.is_pointer(ty) { Class::Pointer } else { Class::Integer },
                )?;
                self.accessed(swap.pointer, swap.expected).and(self.of_type("the new value", swap.desired, ty))?;
                let members = types.fields_of(module.ty(inst)).iter().map(|&field| types[field].ty);
                require(members.eq([ty, Type::BOOL]), "the result must be the old value and an `i1`")
            }
            Op::Copy(copy) => range(copy.to, copy.length).and(range(copy.from, copy.length)),
            Op::Fill { to, byte, length, .. } => range(to, length).and(self.of_class("the byte", byte, Class::Integer)),
            _ => Ok(()),
        }
    }

    fn cast(&self, op: Cast, from: Type, to: Type) -> Result<()> {
        use Class::{Floats, Integers, Pointers};
        let types = &self.module.types;
        let between = |a, b| self.is(from, a) && self.is(to, b) && lanes(types, from) == lanes(types, to);
        let width = |ty| types.bits(types.scalar(ty));
        let is_number = |ty| self.is(ty, Integers) || self.is(ty, Floats);
        let is_handle = |ty| matches!(types[ty], TypeKind::Target { .. } | TypeKind::Keyword("x86_mmx" | "x86_amx"));
        let is_valid = match op {
            Cast::Trunc => between(Integers, Integers) && width(from) > width(to),
            Cast::ZExt | Cast::SExt => between(Integers, Integers) && width(from) < width(to),
            Cast::FpTrunc => between(Floats, Floats) && width(from) > width(to),
            Cast::FpExt => between(Floats, Floats) && width(from) < width(to),
            Cast::FpToUi | Cast::FpToSi => between(Floats, Integers),
            Cast::UiToFp | Cast::SiToFp => between(Integers, Floats),
            Cast::PtrToInt => between(Pointers, Integers),
            Cast::IntToPtr => between(Integers, Pointers),
            Cast::AddrSpace => between(Pointers, Pointers),
            Cast::Bitcast if is_handle(from) || is_handle(to) => {
                self.is(from, Class::Value) && self.is(to, Class::Value)
            }
            Cast::Bitcast if self.is(from, Pointers) => {
                types.space(from) == types.space(to) && types.lanes(from).unwrap_or(1) == types.lanes(to).unwrap_or(1)
            }
            Cast::Bitcast => is_number(from) && is_number(to) && types.bits(from) == types.bits(to),
        };
        if is_valid {
            return Ok(());
        }
        let [from, to] = [from, to].map(|ty| print::ty(types, ty));
        Err(invalid(format!("no cast of this kind leads from `{from}` to `{to}`")))
    }

    fn chain(&self, base: Value, steps: &[Step], ty: Type) -> Result<()> {
        let types = &self.module.types;
        let untyped = || invalid("a typed address needs pointers with pointees");
        let mut reached = types.pointee(self.module.ty(base)).ok_or_else(untyped)?;
        for &step in steps {
            reached = match (step, types[reached]) {
                (Step::Field(field), _) => self.member(reached, Member::Field(field))?,
                (Step::Neighbour(index), _) => self.of_class("an index", index, Class::Integer).and(Ok(reached))?,
                (
                    Step::Element(index),
                    TypeKind::Array { element, .. }
                    | TypeKind::SpecializedArray { element, .. }
                    | TypeKind::Vector { element, .. },
                ) => self.of_class("an index", index, Class::Integer).and(Ok(element))?,
                (Step::Element(_), _) => return Err(self.misfit("what is indexed", "an array or a vector", reached)),
            };
        }
        require(types.space(ty) == types.space(self.module.ty(base)), "an address must stay in its space")?;
        self.same("the pointee", types.pointee(ty).ok_or_else(untyped)?, reached)
    }

    fn member(&self, aggregate: Type, member: Member) -> Result<Type> {
        let types = &self.module.types;
        match (member, types[aggregate]) {
            (Member::Field(field), _) if types[field].owner == aggregate => Ok(types[field].ty),
            (Member::Element(position), TypeKind::Array { element, length }) if u64::from(position) < length => {
                Ok(element)
            }
            _ => Err(invalid(format!("`{}` has no such member", print::ty(types, aggregate)))),
        }
    }

    fn shuffle(&self, &Shuffle { left, right, mask }: &Shuffle<'_>, ty: Type) -> Result<()> {
        let types = &self.module.types;
        let source = self.module.ty(left);
        self.of_class("an operand", left, Class::Vector).and(self.of_type("the second operand", right, source))?;
        let available = 2 * u64::from(lanes(types, source).unwrap_or(0));
        let is_in_range = mask.iter().all(|&lane| lane == Shuffle::UNDEFINED || u64::from(lane) < available);
        require(is_in_range, "the mask names a lane that the operands lack")?;
        let fits = lanes(types, ty) == Some(mask.len() as u32) && types.scalar(ty) == types.scalar(source);
        require(fits, "the result must have the mask's length and the operands' elements")
    }

    fn call(&self, call: &Call<'_>, ty: Type) -> Result<()> {
        let TypeKind::Function { result, params, variadic } = self.module.types[call.signature] else {
            return Err(self.misfit("the call's type", "a function's", call.signature));
        };
        if call.args.len() < params.len() || (call.args.len() > params.len() && !variadic) {
            return Err(invalid(format!(
                "the call has {} arguments, but its type has {}",
                call.args.len(),
                params.len()
            )));
        }
        self.of_class("the callee", call.callee, Class::Pointer)?;
        call.args.iter().zip(params).try_for_each(|(&arg, &param)| self.of_type("an argument", arg, param))?;
        call.args[params.len()..].iter().try_for_each(|&arg| self.of_class("an argument", arg, Class::Value))?;
        self.same("the result", ty, result)
    }

    fn switch(&self, switch: &Switch<'_>) -> Result<()> {
        self.of_class("the condition", switch.value, Class::Integer)?;
        let mut seen = Set::with_capacity_and_hasher(switch.cases.len(), Default::default());
        switch.cases.iter().try_for_each(|&(case, _)| {
            self.of_type("a case", case, self.module.ty(switch.value))?;
            require(matches!(self.module.op(case), Op::Bits(_) | Op::WideBits(_)), "a case must be a plain integer")?;
            require(seen.insert(case), "two cases have the same value")
        })
    }

    #[inline(always)]
    fn is(&self, ty: Type, class: Class) -> bool {
        let types = &self.module.types;
        match class {
            Class::Integers => types.int_bits(ty).is_some(),
            Class::Floats => types.float(ty).is_some(),
            Class::Pointers => types.space(ty).is_some(),
            Class::Integer => matches!(types[ty], TypeKind::Int(_) | TypeKind::SignedInt(_)),
            Class::Pointer => types.is_pointer(ty),
            Class::Vector => lanes(types, ty).is_some(),
            Class::Sized => self.sizes.has(ty),
            Class::Value => !matches!(
                types[ty],
                TypeKind::Void | TypeKind::Function { .. } | TypeKind::Keyword("label" | "metadata")
            ),
        }
    }

    #[inline(always)]
    fn of_class(&self, what: &str, value: Value, class: Class) -> Result<()> {
        let ty = self.module.ty(value);
        if self.is(ty, class) { Ok(()) } else { Err(self.wrong_class(what, class, ty)) }
    }

    #[cold]
    fn wrong_class(&self, what: &str, class: Class, ty: Type) -> Fault {
        let expected = match class {
            Class::Integers => "an integer or a vector of them",
            Class::Floats => "a float or a vector of them",
            Class::Pointers => "a pointer or a vector of them",
            Class::Integer => "an integer",
            Class::Pointer => "a pointer",
            Class::Vector => "a vector",
            Class::Sized => "of a type with a size",
            Class::Value => "a value",
        };
        self.misfit(what, expected, ty)
    }

    #[inline]
    fn of_type(&self, what: &str, value: Value, expected: Type) -> Result<()> {
        self.same(what, self.module.ty(value), expected)
    }

    #[inline]
    fn same(&self, what: &str, found: Type, expected: Type) -> Result<()> {
        if found == expected { Ok(()) } else { Err(self.wrong_type(what, expected, found)) }
    }

    #[cold]
    fn wrong_type(&self, what: &str, expected: Type, found: Type) -> Fault {
        self.misfit(what, &format!("`{}`", print::ty(&self.module.types, expected)), found)
    }

    /// Requires one `i1` for each lane of `shape`.
    fn mask(&self, what: &str, found: Type, shape: Type) -> Result<()> {
        let types = &self.module.types;
        if types.scalar(found) == Type::BOOL && lanes(types, found) == lanes(types, shape) {
            return Ok(());
        }
        Err(self.misfit(what, "one `i1` for each lane", found))
    }

    #[cold]
    fn misfit(&self, what: &str, expected: &str, found: Type) -> Fault {
        invalid(format!("{what} must be {expected}, but is `{}`", print::ty(&self.module.types, found)))
    }
}

/// The lanes of a vector, scalable or not.
fn lanes(types: &Types<'_>, ty: Type) -> Option<u32> {
    match types[ty] {
        TypeKind::Vector { lanes, .. } | TypeKind::ScalableVector { lanes, .. } => Some(lanes),
        _ => None,
    }
}

#[inline]
fn require(holds: bool, rule: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(invalid(rule)) }
}
