//! One `dx.op.*` call while it is being replaced.

use rspirv::spirv::GlslStd450Op as Glsl;

use super::resource::{Declared, Kind};
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Builder, Edit, Flags, Function, Global, Map, Op, Opcode, Space, Type, Value};

/// The members of a struct result, in order. An operation without a result has none.
pub type Members = smallvec::SmallVec<[Value; 8]>;

/// For each function, how `FragCoord` changes from one pixel to the next, along x and y.
pub type Slopes = Map<Function, [Value; 2]>;

/// A call that fits its operation.
pub struct Call {
    /// The operation's.
    pub name: &'static str,
    pub overload: Type,
    /// What its first two operands stand for, where they are handles. An annotation has its result here.
    pub handles: [Chosen; 2],
    /// A bit for each member of the result that is extracted.
    pub extracted: u32,
    /// Whether the result is used as a whole.
    pub escapes: bool,
    /// How many ray queries are allocated ahead of it.
    pub queries_before: u32,
}

/// What every call of a shader may need.
pub struct Context<'s> {
    pub resources: &'s [Declared],
    pub signatures: &'s super::signature::Signatures,
    pub slopes: &'s Slopes,
    pub has_16_bit_types: bool,
    pub query_count: u32,
}

/// An element of a resource.
#[derive(Clone, Copy, Default)]
pub struct Chosen {
    pub resource: usize,
    pub is_non_uniform: bool,
}

pub struct Site<'s, 'm, 'a> {
    pub b: &'s mut Builder<'m, 'a>,
    /// The operands after the opcode, of the types that the table states. A handle is now an index.
    pub args: &'a [Value],
    /// The type that the call's name ends in.
    pub overload: Type,
    pub result: Type,
    /// Otherwise `half` and `i16` are minimum precisions, and take a word in memory.
    pub has_16_bit_types: bool,
    pub signatures: &'s super::signature::Signatures,
    pub slopes: &'s Slopes,
    /// How many ray queries the shader has.
    pub query_count: u32,
    inst: Value,
    call: &'s Call,
    resources: &'s [Declared],
}

impl<'s, 'm, 'a> Site<'s, 'm, 'a> {
    pub fn new(b: &'s mut Builder<'m, 'a>, inst: Value, call: &'s Call, context: &Context<'s>) -> Self {
        let &Context { resources, signatures, slopes, has_16_bit_types, query_count } = context;
        let args = if let Op::Call(call) = b.op(inst) { &call.args[1..] } else { &[] };
        let result = b.ty(inst);
        Self {
            b,
            args,
            overload: call.overload,
            result,
            has_16_bit_types,
            signatures,
            slopes,
            query_count,
            inst,
            call,
            resources,
        }
    }

    /// Replaces the call with the members of its result.
    pub fn give(&mut self, members: &[Value]) -> Edit {
        match *members {
            [] => Edit::Remove,
            [scalar] => Edit::Replace(scalar),
            _ if self.call.escapes => Edit::Replace(self.b.composite(self.result, members)),
            // Only extractions use it, and they fold, so it needs no place in the block.
            _ => {
                let whole = Op::Composite(self.b.arena.alloc_slice_copy(members));
                Edit::Replace(self.b.module.add_value(self.result, whole, self.b.place))
            }
        }
    }

    /// An operand that the table requires to be constant.
    pub fn number(&self, position: usize) -> u32 {
        self.b.as_bits(self.args[position]).unwrap_or(0) as u32
    }

    /// An operand that DXIL leaves `undef` where it does not apply.
    pub fn optional(&self, position: usize) -> Option<Value> {
        Some(self.args[position]).filter(|&value| !self.b.is_undefined(value))
    }

    pub fn or_zero(&mut self, position: usize) -> Value {
        self.optional(position).unwrap_or_else(|| self.b.module.zero(self.b.module.ty(self.args[position])))
    }

    /// The entry of `choices` that a constant operand selects.
    pub fn choice<T: Copy>(&self, position: usize, choices: &[T]) -> Result<T> {
        let number = self.number(position);
        choices.get(number as usize).copied().ok_or_else(|| self.invalid(&format!("has no variant {number}")))
    }

    pub fn query_number(&self) -> u32 {
        self.call.queries_before
    }

    /// Whether anything uses this member of the result.
    pub fn wants(&self, member: u32) -> bool {
        self.call.extracted >> member & 1 != 0
    }

    /// What float arithmetic on the call's behalf may do.
    pub fn float_flags(&self) -> Flags {
        let is_precise = self.b.source.attachments.contains_key(&(self.b[self.inst].place, "dx.precise"));
        if is_precise { Flags::empty() } else { Flags::CONTRACT | Flags::REASSOCIATE }
    }

    /// One SPIR-V instruction on all the operands.
    pub fn directly(&mut self, opcode: impl Into<Opcode>) -> Value {
        self.b.spirv(self.result, opcode, self.args)
    }

    pub fn glsl(&mut self, opcode: Glsl, operands: &[Value]) -> Value {
        self.b.spirv(self.b.ty(operands[0]), opcode, operands)
    }

    /// The resource behind the handle at `position`.
    pub fn resource(&self, position: usize) -> Declared {
        self.resources[self.call.handles[position].resource]
    }

    pub fn kind(&self) -> Kind {
        self.resource(0).kind
    }

    /// The image, the sampler or the buffer's first byte that the handle at `position` stands for.
    pub fn descriptor(&mut self, position: usize) -> Value {
        self.element(position, self.resource(position).global)
    }

    /// The element of `global` that the handle at `position` chooses.
    pub fn element(&mut self, position: usize, global: Global) -> Value {
        self.element_at(position, self.args[position], global)
    }

    /// The same for the `handle` that has `position` among the call's handles, wherever it is among the operands.
    pub fn element_at(&mut self, position: usize, handle: Value, global: Global) -> Value {
        let first_register = self.resource(position).first_register;
        let data = &self.b[global];
        let pointer = self.b.ty(data.address);
        let content = data.content;
        let index = match data.binding.and_then(|binding| binding.count) {
            Some(_) => self.b.sub(handle, i64::from(first_register)),
            None => self.b.word(0),
        };
        let ty = if self.b.types.space(pointer) == Some(Space::CONSTANT) { content } else { pointer };
        let is_non_uniform = self.call.handles[position].is_non_uniform && !self.b[index].is_constant;
        let flags = if is_non_uniform { Flags::NON_UNIFORM } else { Flags::empty() };
        self.b.push_flagged(ty, Op::Descriptor { global, index }, flags)
    }

    pub fn wrong_resource(&self) -> Fault {
        self.invalid("does not take this kind of resource")
    }

    pub fn invalid(&self, problem: &str) -> Fault {
        self.fault(Code::InvalidIr, problem)
    }

    pub fn fault(&self, code: Code, problem: &str) -> Fault {
        Fault::new(code, format!("{} {problem}", self.call.name)).at(self.b.place)
    }
}
