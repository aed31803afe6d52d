//! Constants, each in one form however the input spells it.

use super::{ModuleBuilder, invalid};
use crate::diagnostic::Result;
use crate::ir::{Assembly, Block, Flags, Host, Name, Op, Place, Shuffle, Type, TypeKind, Value};

/// How many levels of nesting each operation of a constant counts as. They take that much more stack.
const EXPRESSION_LEVELS: u32 = 5;

impl<'a> ModuleBuilder<'a> {
    /// `Op::Zero`, `Op::Undef` or `Op::Poison` of any type that has values.
    pub fn filler(&mut self, ty: Type, op: Op<'a>) -> Result<Value> {
        if !self.has_values(ty) {
            return Err(invalid("there is no constant of this type"));
        }
        match (op, self.types[ty]) {
            (Op::Zero, TypeKind::Int(_) | TypeKind::Float(_)) => self.number(ty, &[0]),
            _ => Ok(self.constant(ty, op)),
        }
    }

    /// The integer or float with these bits, zero-extended or truncated, in every lane.
    #[inline]
    pub fn number(&mut self, ty: Type, words: &[u64]) -> Result<Value> {
        match (self.types[ty], words) {
            (TypeKind::Int(bits @ ..=64), &[word]) => Ok(self.constant(ty, Op::Bits(word & u64::MAX >> (64 - bits)))),
            (TypeKind::Int(_) | TypeKind::Float(_), _) => {
                self.check_growth()?;
                Ok(self.bits(ty, words))
            }
            (TypeKind::Vector { element, .. } | TypeKind::ScalableVector { element, .. }, _) => {
                let lane = self.number(element, words)?;
                self.splat(ty, lane)
            }
            _ => Err(invalid("a number is given a type that is no integer or float")),
        }
    }

    /// The integer `value`, sign-extended or truncated, in every lane.
    #[inline]
    pub fn signed_number(&mut self, ty: Type, value: i64) -> Result<Value> {
        match self.types.int_bits(ty) {
            Some(bits @ 65..) if value < 0 => {
                let mut words = vec![u64::MAX; bits.div_ceil(64) as usize];
                words[0] = value as u64;
                self.number(ty, &words)
            }
            Some(_) => self.number(ty, &[value as u64]),
            None => Err(invalid("an integer is given a type that is no integer")),
        }
    }

    pub fn splat(&mut self, ty: Type, lane: Value) -> Result<Value> {
        match self.types[ty] {
            TypeKind::Vector { element, .. } | TypeKind::ScalableVector { element, .. }
                if element == self.ty(lane)
                    && let Some(op) = filler_of(&self[lane].op) =>
            {
                Ok(self.constant(ty, op))
            }
            TypeKind::Vector { lanes, .. } => self.aggregate(ty, &vec![lane; lanes as usize]),
            // Its lanes cannot be listed, so it is spelled as before LLVM 19: the first lane, shuffled into all.
            TypeKind::ScalableVector { element, lanes } if element == self.ty(lane) => {
                let vector = self.constant(ty, Op::Poison);
                let first = self.word(0);
                let left = self.expression(ty, Op::InsertLane { vector, lane: first, value: lane }, Flags::empty())?;
                let mask = self.module.arena.alloc_slice_fill_copy(lanes as usize, 0);
                let shuffle = self.module.arena.alloc(Shuffle { left, right: vector, mask });
                self.expression(ty, Op::Shuffle(shuffle), Flags::empty())
            }
            _ => Err(invalid("a splat is given a type that is no vector")),
        }
    }

    /// A struct, an array or a vector of constants.
    pub fn aggregate(&mut self, ty: Type, members: &[Value]) -> Result<Value> {
        let count = self.types.member_count(ty);
        if !self.types.is_aggregate(ty) && self.types.lanes(ty).is_none() {
            return Err(invalid("a list of members is given a type that has none"));
        }
        if count != members.len() as u64 {
            return Err(invalid(format!(
                "a constant lists {} of the {count} members that its type has",
                members.len()
            )));
        }
        let fits = |(&member, position)| self.types.member(ty, position).is_some_and(|part| part.1 == self.ty(member));
        if let Some(position) = members.iter().zip(0..).position(|entry| !fits(entry)) {
            return Err(invalid(format!("member {position} of a constant is not of the type that the whole gives it")));
        }
        self.check_growth()?;
        let filler = members.first().map_or(Some(Op::Zero), |&first| filler_of(&self[first].op));
        let op = if let Some(op) = filler
            && members.iter().all(|&member| filler_of(&self[member].op) == filler)
        {
            op
        } else if self.data_width(ty).is_some() && members.iter().all(|&member| self.as_bits(member).is_some()) {
            return self.data(ty, &members.iter().filter_map(|&member| self.as_bits(member)).collect::<Vec<_>>());
        } else {
            let op = Op::Composite(self.module.arena.alloc_slice_copy(members));
            if members.iter().any(|&member| self.mentions_symbols(member)) {
                return self.expression(ty, op, Flags::empty());
            }
            op
        };
        Ok(self.constant(ty, op))
    }

    /// An array or a vector of numbers of at most 64 bits.
    pub fn data(&mut self, ty: Type, elements: &[u64]) -> Result<Value> {
        let Some(width) = self.data_width(ty) else {
            let element = self.types.member(ty, 0).map_or(Type::VOID, |member| member.1);
            let members: Vec<Value> =
                elements.iter().map(|&bits| self.number(element, &[bits])).collect::<Result<_>>()?;
            return self.aggregate(ty, &members);
        };
        let bytes = self.module.arena.alloc_slice_fill_copy(elements.len() * width, 0);
        for (slot, element) in bytes.chunks_exact_mut(width).zip(elements) {
            slot.copy_from_slice(&element.to_le_bytes()[..width]);
        }
        self.bytes(ty, bytes)
    }

    /// An array of numbers, from its little-endian bytes.
    pub fn bytes(&mut self, ty: Type, bytes: &'a [u8]) -> Result<Value> {
        let size = self.data_width(ty).map(|width| self.types.member_count(ty).saturating_mul(width as u64));
        if size != Some(bytes.len() as u64) {
            return Err(invalid(format!("a constant of {} bytes does not fit its type", bytes.len())));
        }
        Ok(self.constant(ty, if bytes.iter().all(|&byte| byte == 0) { Op::Zero } else { Op::Data(bytes) }))
    }

    /// The bytes in each element of an array that [`Op::Data`] can hold.
    pub fn data_width(&self, ty: Type) -> Option<usize> {
        let TypeKind::Array { element, .. } = self.types[ty] else { return None };
        let is_number = matches!(self.types[element], TypeKind::Int(_) | TypeKind::Float(_));
        let bits = self.types.bits(element);
        (is_number && matches!(bits, 8 | 16 | 32 | 64)).then_some(bits as usize / 8)
    }

    /// A constant that a function has to compute. Equal ones keep only the flags that they all have.
    pub(super) fn expression(&mut self, ty: Type, op: Op<'a>, flags: Flags) -> Result<Value> {
        let mut depth = 1;
        op.for_each_operand(|operand| depth = depth.max(self.expressions.get(&operand).map_or(1, |inner| inner + 1)));
        self.check_nesting(depth * EXPRESSION_LEVELS, "a constant expression, at five levels to each operation,")?;
        let value = self.constant(ty, op);
        let is_new = self.expressions.insert(value, depth).is_none();
        self.module[value].flags = if is_new { flags } else { flags & self.module[value].flags };
        Ok(value)
    }

    pub(super) fn mentions_symbols(&self, constant: Value) -> bool {
        match self[constant].op {
            Op::Bits(_) | Op::Zero | Op::Undef | Op::Poison | Op::Data(_) => false,
            Op::Global(_) | Op::Function(_) | Op::Host(_) => true,
            _ => self.expressions.contains_key(&constant),
        }
    }

    pub fn assembly(&mut self, assembly: Assembly<'a>) -> Value {
        let ty = self.pointer_type(self.types.layout.program_space);
        let assembly = self.module.arena.alloc(assembly);
        self.constant(ty, Op::Assembly(assembly))
    }

    /// An argument of type `metadata`.
    pub fn metadata_argument(&mut self, text: Name<'a>) -> Value {
        let ty = self.types.intern(TypeKind::Keyword("metadata"));
        self.constant(ty, Op::Metadata(text))
    }

    /// A `blockaddress` in `function`, whose block is given once that has been read.
    pub fn block_address(&mut self, function: Value) -> Result<Value> {
        if self.as_function(function).is_none() {
            return Err(invalid("`blockaddress` names something that is no function"));
        }
        let host = Host { operands: self.module.arena.alloc([function]), ..host("blockaddress") };
        let address =
            self.module.add_value(self.module.ty(function), Op::Host(self.module.arena.alloc(host)), Place::NOWHERE);
        self.module[address].is_constant = true;
        Ok(address)
    }

    pub fn point_at_block(&mut self, address: Value, block: Block) {
        if let Op::Host(&host) = self.op(address) {
            let arena = self.module.arena;
            self.module[address].op = Op::Host(arena.alloc(Host { targets: arena.alloc([block]), ..host }));
        }
    }
}

/// `Op::Zero`, `Op::Undef` or `Op::Poison`, if a constant is all of one.
pub(super) fn filler_of(op: &Op<'_>) -> Option<Op<'static>> {
    match op {
        Op::Zero | Op::Bits(0) => Some(Op::Zero),
        Op::WideBits(words) if words.iter().all(|&word| word == 0) => Some(Op::Zero),
        Op::Undef => Some(Op::Undef),
        Op::Poison => Some(Op::Poison),
        _ => None,
    }
}

pub(super) fn host(keyword: &'static str) -> Host<'static> {
    let is_terminator =
        matches!(keyword, "invoke" | "callbr" | "resume" | "indirectbr" | "catchswitch" | "catchret" | "cleanupret");
    Host { keyword, call: None, operands: &[], targets: &[], is_terminator, cleanup: false }
}
