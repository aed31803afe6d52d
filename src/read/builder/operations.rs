//! The operations whose form in the IR differs from LLVM's, as instructions and as constant expressions.

use smallvec::SmallVec;

use super::constants::{filler_of, host};
use super::{ModuleBuilder, invalid, unknown};
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{
    AttributeList, Binary, Block, Call, Cast, CompareExchange, Convention, Flags, Host, Name, Offset, Op, Predicate,
    Scope, Shuffle, Space, Symbol, Term, Type, TypeKind, Value, ValueData,
};

/// The tag of the operand bundle that holds a convergence token.
pub const CONVERGENCE: &str = "convergencectrl";

/// When an operation is computed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Constant,
    Instruction,
}

impl<'a> ModuleBuilder<'a> {
    #[inline(always)]
    pub fn operation(&mut self, stage: Stage, ty: Type, op: Op<'a>, flags: Flags) -> Result<Value> {
        match stage {
            Stage::Constant => self.expression(ty, op, flags),
            Stage::Instruction => Ok(self.push_flagged(ty, op, flags)),
        }
    }

    /// A cast that leaves the erased type as it is, is its operand.
    pub fn cast(&mut self, stage: Stage, op: Cast, value: Value, ty: Type, flags: Flags) -> Result<Value> {
        let from = self.ty(value);
        let from_handle = self.is_handle(from);
        let to_handle = self.is_handle(ty);
        match op {
            Cast::Bitcast if from == ty => Ok(value),
            Cast::AddrSpace if from_handle || to_handle => self.cast(stage, Cast::Bitcast, value, ty, flags),
            _ if stage == Stage::Constant && op != Cast::AddrSpace && filler_of(&self[value].op) == Some(Op::Zero) => {
                self.filler(ty, Op::Zero)
            }
            _ if stage == Stage::Constant && self[value].op == Op::Poison => self.filler(ty, Op::Poison),
            Cast::PtrToInt if from_handle => {
                let value = self.handle_as_pointer(stage, value)?;
                self.operation(stage, ty, Op::Cast { op, value }, flags)
            }
            Cast::IntToPtr if to_handle => {
                let pointer = self.pointer_type(Space::FUNCTION);
                let value = self.operation(stage, pointer, Op::Cast { op, value }, flags)?;
                self.cast(stage, Cast::Bitcast, value, ty, flags)
            }
            _ => self.operation(stage, ty, Op::Cast { op, value }, flags),
        }
    }

    pub fn compare(&mut self, stage: Stage, predicate: Predicate, sides: [Value; 2], flags: Flags) -> Result<Value> {
        let [mut left, mut right] = sides;
        if self.is_handle(self.ty(left)) && self.ty(left) == self.ty(right) {
            left = self.handle_as_pointer(stage, left)?;
            right = self.handle_as_pointer(stage, right)?;
        }
        let ty = self.shaped_like(self.ty(left), Type::BOOL);
        self.operation(stage, ty, Op::Compare { predicate, left, right }, flags)
    }

    fn is_handle(&self, ty: Type) -> bool {
        matches!(self.types[ty], TypeKind::Target { .. })
    }

    /// With typed pointers a handle is a pointer, which the input may compare or make an integer of.
    fn handle_as_pointer(&mut self, stage: Stage, handle: Value) -> Result<Value> {
        let pointer = self.pointer_type(Space::FUNCTION);
        let stage = if self[handle].is_constant { Stage::Constant } else { stage };
        self.cast(stage, Cast::Bitcast, handle, pointer, Flags::empty())
    }

    /// `getelementptr`.
    #[inline(always)]
    pub fn address(
        &mut self,
        stage: Stage,
        source: Type,
        base: Value,
        indices: &[Value],
        flags: Flags,
    ) -> Result<Value> {
        // Since LLVM 19, most addresses are a constant number of bytes. One this small cannot wrap.
        if let (Stage::Instruction, Type::I8, &[index]) = (stage, source, indices)
            && let ValueData { op: Op::Bits(bytes @ ..0x8000), ty: Type::I32 | Type::I64, .. } = self[index]
            && let TypeKind::Pointer { space, .. } = self.types[self.ty(base)]
            && self.types.layout.pointer(space).index_bits >= 16
        {
            let offset = Offset { bytes: bytes as i64, terms: &[], source, target: source };
            return self.offset_address(stage, self.ty(base), base, offset, flags);
        }
        self.any_address(stage, source, base, indices, flags)
    }

    fn any_address(
        &mut self,
        stage: Stage,
        source: Type,
        base: Value,
        indices: &[Value],
        flags: Flags,
    ) -> Result<Value> {
        if let (TypeKind::ScalableVector { element, .. }, &[index], Stage::Instruction) =
            (self.types[source], indices, stage)
            && self.types.lanes(self.ty(index)).is_none()
            && self.types.int_bits(self.ty(index)).is_some()
        {
            let unit = if self.types.bits(element) == 8 * self.types.size(element) { element } else { Type::I8 };
            let index = self.times_vscale(index, self.types.size(source) / self.types.size(unit))?;
            return self.any_address(stage, unit, base, &[index], flags);
        }
        let mut ty = self.ty(base);
        let space = self.types.space(ty).ok_or_else(|| invalid("the base of `getelementptr` is no pointer"))?;
        let mut bytes = 0i64;
        let mut target = source;
        let mut terms = SmallVec::<[Term; 4]>::new();
        for (position, &index) in indices.iter().enumerate() {
            let index_type = self.ty(index);
            if self.types.int_bits(index_type).is_none() {
                return Err(invalid("an index of `getelementptr` is no integer"));
            }
            let scale = match self.types[target] {
                _ if position == 0 => self.stride(source)?,
                TypeKind::Array { element, .. } => {
                    target = element;
                    self.stride(element)?
                }
                TypeKind::Vector { element, .. } | TypeKind::ScalableVector { element, .. } => {
                    target = element;
                    self.types.store_size(element) as i64
                }
                _ => {
                    let field =
                        self.uniform_bits(index).and_then(|field| self.types.member(target, field.try_into().ok()?));
                    let (_, member, offset) =
                        field.ok_or_else(|| invalid("an index of `getelementptr` names no member"))?;
                    target = member;
                    bytes = bytes.wrapping_add(offset as i64);
                    0
                }
            };
            let makes_vector = self.types.scalar(index_type) != index_type && self.types.scalar(ty) == ty;
            if makes_vector {
                ty = self.shaped_like(index_type, ty);
            }
            match self.as_signed(index) {
                Some(index) => bytes = bytes.wrapping_add(index.wrapping_mul(scale)),
                None if scale != 0 || makes_vector => terms.push(Term { index, scale }),
                None => {}
            }
        }
        let unused = 64 - self.types.layout.pointer(space).index_bits;
        let bytes = bytes << unused >> unused;
        if stage == Stage::Constant && bytes == 0 && terms.is_empty() {
            return Ok(base);
        }
        let terms = self.module.arena.alloc_slice_copy(&terms);
        self.offset_address(stage, ty, base, Offset { bytes, terms, source, target }, flags)
    }

    #[inline(always)]
    fn offset_address(
        &mut self,
        stage: Stage,
        ty: Type,
        base: Value,
        offset: Offset<'a>,
        flags: Flags,
    ) -> Result<Value> {
        let flags = flags & Flags::IN_BOUNDS;
        if offset.terms.is_empty()
            && let Some(shared) = self.shared_address(base, offset, flags)
        {
            return Ok(shared);
        }
        self.operation(stage, ty, Op::Address { base, offset: self.module.arena.alloc(offset) }, flags)
    }

    /// The signed `index` times `factor` times what `llvm.vscale` gives.
    fn times_vscale(&mut self, index: Value, factor: u64) -> Result<Value> {
        let name = Name::from("llvm.vscale.i64");
        let signature = self.types.function(Type::I64, &[], false);
        let declared = self.vscale.or_else(|| self.functions.keys().find(|&it| self[it].symbol.name == name));
        let space = self.types.layout.program_space;
        let function = declared
            .map_or_else(|| self.declare_function(Symbol { name, ..Symbol::default() }, signature, &[], space), Ok)?;
        self.vscale = Some(function);
        let callee = self[function].address;
        let attributes = AttributeList::EMPTY;
        let call = Call { callee, args: &[], signature, attributes, convention: Convention::default(), tail: "" };
        let vscale = self.call(call, Flags::empty());
        let mut product = match self.types.bits(self.ty(index)) {
            64 => index,
            bits => {
                self.push(Type::I64, Op::Cast { op: if bits < 64 { Cast::SExt } else { Cast::Trunc }, value: index })
            }
        };
        for right in [self.int(Type::I64, factor as i64), vscale] {
            product = self.push(Type::I64, Op::Binary { op: Binary::Mul, left: product, right });
        }
        Ok(product)
    }

    fn stride(&self, ty: Type) -> Result<i64> {
        match self.types[ty] {
            TypeKind::ScalableVector { .. } => {
                Err(Fault::new(Code::UnsupportedType, "an address steps over a scalable vector"))
            }
            TypeKind::Struct(body) if body.opaque => Err(invalid("`getelementptr` steps over an opaque struct")),
            _ if !self.has_values(ty) => Err(invalid("`getelementptr` steps over a type that has no size")),
            _ => Ok(self.types.size(ty) as i64),
        }
    }

    /// The bits of a scalar constant, or those that every lane of a constant has.
    fn uniform_bits(&self, value: Value) -> Option<u64> {
        match self[value].op {
            Op::Zero => Some(0),
            Op::Composite([first, rest @ ..]) if rest.iter().all(|lane| lane == first) => self.as_bits(*first),
            _ => self.as_bits(value),
        }
    }

    /// `extractvalue`, as one step for each level.
    pub fn extract(&mut self, stage: Stage, aggregate: Value, path: &[u64]) -> Result<Value> {
        if path.is_empty() {
            return Err(invalid("`extractvalue` has no index"));
        }
        path.iter().try_fold(aggregate, |aggregate, &position| {
            let (member, ty) = self.member_of(aggregate, position)?;
            self.operation(stage, ty, Op::Extract { aggregate, member }, Flags::empty())
        })
    }

    /// `insertvalue`: takes each level out, and puts each back.
    pub fn insert(&mut self, stage: Stage, aggregate: Value, value: Value, path: &[u64]) -> Result<Value> {
        let (_, outer) = path.split_last().ok_or_else(|| invalid("`insertvalue` has no index"))?;
        let mut levels = SmallVec::<[Value; 4]>::from_slice(&[aggregate]);
        for (level, &position) in outer.iter().enumerate() {
            levels.push(self.extract(stage, levels[level], &[position])?);
        }
        levels.iter().zip(path).try_rfold(value, |value, (&aggregate, &position)| {
            let (member, _) = self.member_of(aggregate, position)?;
            self.operation(stage, self.ty(aggregate), Op::Insert { aggregate, member, value }, Flags::empty())
        })
    }

    fn member_of(&self, aggregate: Value, position: u64) -> Result<(crate::ir::Member, Type)> {
        let ty = Some(self.ty(aggregate)).filter(|&ty| self.types.is_aggregate(ty));
        let found = ty.and_then(|ty| self.types.member(ty, position.try_into().ok()?));
        found.map(|(member, ty, _)| (member, ty)).ok_or_else(|| invalid(format!("the value has no member {position}")))
    }

    pub fn extract_lane(&mut self, stage: Stage, vector: Value, lane: Value) -> Result<Value> {
        self.operation(stage, self.types.scalar(self.ty(vector)), Op::ExtractLane { vector, lane }, Flags::empty())
    }

    pub fn shuffle(&mut self, stage: Stage, left: Value, right: Value, mask: Value) -> Result<Value> {
        let bad_mask = || invalid("the mask of `shufflevector` is no vector of `i32` constants");
        let (lanes, scalable) = match self.types[self.ty(mask)] {
            TypeKind::Vector { element: Type::I32, lanes } => (lanes, false),
            TypeKind::ScalableVector { element: Type::I32, lanes } => (lanes, true),
            _ => return Err(bad_mask()),
        };
        self.check_growth()?;
        let picks = self.module.arena.alloc_slice_fill_copy(lanes as usize, Shuffle::UNDEFINED);
        match self[mask].op {
            Op::Zero => picks.fill(0),
            Op::Undef | Op::Poison if self[mask].is_constant => {}
            Op::Composite(members) => {
                for (pick, &member) in picks.iter_mut().zip(members).filter(|entry| !self.is_undefined(*entry.1)) {
                    *pick = self.as_bits(member).ok_or_else(bad_mask)? as u32;
                }
            }
            _ => return Err(bad_mask()),
        }
        let ty = self.vector_type(self.types.scalar(self.ty(left)), lanes.into(), scalable)?;
        let shuffle = self.module.arena.alloc(Shuffle { left, right, mask: picks });
        self.operation(stage, ty, Op::Shuffle(shuffle), Flags::empty())
    }

    pub fn alloca(&mut self, ty: Type, count: Option<Value>, align: Option<u32>, space: Space) -> Value {
        let count = count.filter(|&count| self.as_bits(count) != Some(1));
        let align = align.unwrap_or_else(|| self.preferred_alignment(ty));
        let pointer = self.pointer_type(space);
        self.push(pointer, Op::Alloca { ty, count, align })
    }

    /// The alignment of an atomic operation that states none.
    pub fn atomic_alignment(&self, value: Value) -> u32 {
        self.types.store_size(self.ty(value)).clamp(1, 1 << 31).next_power_of_two() as u32
    }

    pub fn compare_exchange(&mut self, exchange: CompareExchange) -> Result<Value> {
        let ty = self.struct_type(None, &[self.ty(exchange.expected), Type::BOOL], false)?;
        Ok(self.push(ty, Op::CompareExchange(self.module.arena.alloc(exchange))))
    }

    /// An instruction that only a CPU has. `keyword` tells whether it ends its block.
    pub fn host(&mut self, keyword: &'static str, ty: Type, operands: &[Value], targets: &[Block]) -> Value {
        let arena = self.module.arena;
        let operands = arena.alloc_slice_copy(operands);
        let targets = arena.alloc_slice_copy(targets);
        self.push(ty, Op::Host(arena.alloc(Host { operands, targets, ..host(keyword) })))
    }

    /// `invoke` or `callbr`, with the usual successor first.
    pub fn branching_call(&mut self, keyword: &'static str, call: Call<'a>, targets: &[Block]) -> Value {
        self.token = None;
        let arena = self.module.arena;
        let host = Host { call: Some(call), targets: arena.alloc_slice_copy(targets), ..host(keyword) };
        self.push(self.types.signature(call.signature).0, Op::Host(arena.alloc(host)))
    }

    pub fn landing_pad(&mut self, ty: Type, cleanup: bool, clauses: &[Value]) -> Value {
        let arena = self.module.arena;
        self.push(
            ty,
            Op::Host(arena.alloc(Host { operands: arena.alloc_slice_copy(clauses), cleanup, ..host("landingpad") })),
        )
    }

    /// Gives the next call the token of its `convergencectrl` bundle.
    pub fn expect_token(&mut self, token: Value) {
        self.token = Some(token);
    }

    #[inline(always)]
    pub fn call(&mut self, call: Call<'a>, flags: Flags) -> Value {
        let inst =
            self.push_flagged(self.types.signature(call.signature).0, Op::Call(self.module.arena.alloc(call)), flags);
        if let Some(token) = self.token.take() {
            self.module.source.convergence_tokens.insert(inst, token);
        }
        inst
    }

    /// Refuses an operand bundle whose loss would change the call. Typed output works `funclet` out anew.
    pub fn pass_over_bundle(&self, tag: Name<'_>, callee: Value) -> Result<()> {
        let is_assumption = self.as_function(callee).is_some_and(|callee| self[callee].symbol.name == "llvm.assume");
        if is_assumption || matches!(tag.as_str(), CONVERGENCE | "funclet" | "kcfi" | "cfguardtarget") {
            return Ok(());
        }
        Err(unknown(format_args!("the operand bundle \"{tag}\"")))
    }
}

/// The scope that a `syncscope` names, in the words of the SPIR-V, AMDGPU and NVPTX targets.
pub fn scope_named(name: Name<'_>) -> Scope {
    match name.as_str().trim_end_matches("-one-as") {
        "singlethread" | "work_item" => Scope::Thread,
        "subgroup" | "sub_group" | "wavefront" => Scope::Subgroup,
        "workgroup" | "work_group" | "block" => Scope::Workgroup,
        "device" | "agent" => Scope::Device,
        _ => Scope::System,
    }
}
