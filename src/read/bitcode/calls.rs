//! The records of calls, and of the instructions that only a CPU has.

use super::codes::{self, function};
use super::record::too_short;
use super::{Decoder, entry, malformed};
use crate::diagnostic::Result;
use crate::ir::{Block, Call, Convention, Flags, Type, TypeKind, Value};
use crate::read::builder::{CONVERGENCE, NodeId, VariableNote, unknown};

/// The bits of a call's second operand, around the convention.
const TAIL: u64 = 1;
const MUST_TAIL: u64 = 1 << 14;
const STATES_TYPE: u64 = 1 << 15;
const NO_TAIL: u64 = 1 << 16;
const HAS_FLAGS: u64 = 1 << 17;

impl<'a> Decoder<'a> {
    /// `None` for a call that only tells a debugger something.
    pub(super) fn call(&mut self) -> Result<Option<Value>> {
        let [attributes, traits] = self.record.take()?;
        let flags = if traits & HAS_FLAGS == 0 { Flags::empty() } else { codes::fast_math(self.record.next()?) };
        if traits & STATES_TYPE == 0 {
            return Err(unknown("the encoding of calls from before LLVM 3.7"));
        }
        let Some(call) = self.call_parts(attributes, traits >> 1)? else { return Ok(None) };
        let tail = match () {
            () if traits & NO_TAIL != 0 => "notail",
            () if traits & MUST_TAIL != 0 => "musttail",
            () if traits & TAIL != 0 => "tail",
            () => "",
        };
        Ok(Some(self.builder.call(Call { tail, ..call }, flags)))
    }

    /// An operand bundle, which comes just ahead of its call.
    pub(super) fn bundle(&mut self) -> Result<()> {
        let tag = self.record.next()?;
        if entry(&self.bundle_tags, tag, "operand bundle")? == CONVERGENCE {
            let token = self.operand()?;
            self.builder.expect_token(token);
        }
        self.body.bundles.push(tag);
        Ok(())
    }

    /// Reads the function type, the callee and the arguments.
    #[inline(always)]
    fn call_parts(&mut self, attributes: u64, convention: u64) -> Result<Option<Call<'a>>> {
        let type_number = self.record.next()?;
        let signature = self.ty(type_number)?;
        let callee = self.operand()?;
        let TypeKind::Function { result, params, variadic } = self.builder.types[signature] else {
            return Err(malformed("a call's type is no function type"));
        };
        while let Some(tag) = self.body.bundles.pop() {
            self.builder.pass_over_bundle(entry(&self.bundle_tags, tag, "operand bundle")?, callee)?;
        }
        if params.len() > self.record.rest().len() {
            return Err(too_short());
        }
        let mut args = self.arena.alloc_slice_fill_copy(params.len(), callee);
        for (arg, &param) in args.iter_mut().zip(params) {
            *arg = match self.builder.types[param] {
                TypeKind::Keyword("metadata") if result == Type::VOID && self.builder.is_debug_intrinsic(callee) => {
                    return self.debug_call(callee).map(|()| None);
                }
                TypeKind::Keyword("metadata") => {
                    let node = self.metadata_operand()?;
                    self.builder.metadata_argument(self.builder.nodes.text(node))
                }
                _ => self.operand_of(param)?,
            };
        }
        if variadic {
            args = self.further_args(args)?;
        }
        let attributes = self.attributes(attributes, type_number)?;
        let convention = Convention(convention as u16 & 0x3FF);
        Ok(Some(Call { callee, args, signature, attributes, convention, tail: "" }))
    }

    fn further_args(&mut self, fixed: &[Value]) -> Result<&'a mut [Value]> {
        let mut args = fixed.to_vec();
        while self.record.has_more() {
            args.push(self.operand()?);
        }
        Ok(self.arena.alloc_slice_copy(&args))
    }

    /// A node's id is counted back as if it were a value's number.
    fn metadata_operand(&mut self) -> Result<NodeId> {
        self.record.next().map(|relative| NodeId(self.absolute(relative)))
    }

    fn debug_call(&mut self, callee: Value) -> Result<()> {
        let value = self.metadata_operand()?;
        // Up to LLVM 5, `llvm.dbg.value` has an offset ahead of the variable and the expression.
        self.record.skip((self.record.rest().len() == 3).into())?;
        if self.record.has_more() {
            let variable = self.metadata_operand()?;
            let expression = if self.record.has_more() { self.metadata_operand()? } else { NodeId::NULL };
            let is_address = self.builder.function_name(callee) == "llvm.dbg.declare";
            self.note_variable(value, VariableNote { variable, expression, is_address });
        }
        Ok(())
    }

    #[cold]
    pub(super) fn host(&mut self) -> Result<Value> {
        let token = self.builder.types.intern(TypeKind::Keyword("token"));
        let (keyword, ty, operands, targets) = match self.record.code {
            function::INVOKE | function::CALL_BRANCH => return self.branching_call(),
            function::LANDING_PAD => return self.landing_pad(),
            function::RESUME => ("resume", Type::VOID, vec![self.operand()?], Vec::new()),
            function::VA_ARG => {
                let list = self.next_type().and_then(|ty| self.operand_of(ty))?;
                ("va_arg", self.next_type()?, vec![list], Vec::new())
            }
            function::INDIRECT_BRANCH => {
                let address = self.next_type().and_then(|ty| self.operand_of(ty))?;
                ("indirectbr", Type::VOID, vec![address], self.remaining_targets()?)
            }
            function::CLEANUP_RETURN => {
                ("cleanupret", Type::VOID, vec![self.operand_of(token)?], self.remaining_targets()?)
            }
            function::CATCH_RETURN => ("catchret", Type::VOID, vec![self.operand_of(token)?], vec![self.target()?]),
            function::CATCH_SWITCH => {
                let parent = self.operand_of(token)?;
                let _handlers = self.record.next()?;
                ("catchswitch", token, vec![parent], self.remaining_targets()?)
            }
            code @ (function::CATCH_PAD | function::CLEANUP_PAD) => {
                let mut operands = vec![self.operand_of(token)?];
                for _ in 0..self.record.next()? {
                    operands.push(self.operand()?);
                }
                (if code == function::CATCH_PAD { "catchpad" } else { "cleanuppad" }, token, operands, Vec::new())
            }
            code => return Err(unknown(format_args!("instruction record {code}"))),
        };
        Ok(self.builder.host(keyword, ty, &operands, &targets))
    }

    fn remaining_targets(&mut self) -> Result<Vec<Block>> {
        (0..self.record.rest().len()).map(|_| self.target()).collect()
    }

    fn branching_call(&mut self) -> Result<Value> {
        let [attributes, traits] = self.record.take()?;
        let mut targets = vec![self.target()?];
        let (keyword, convention, others) = match self.record.code {
            function::INVOKE => ("invoke", traits, 1),
            _ => ("callbr", traits >> 1, self.record.next()?),
        };
        for _ in 0..others {
            targets.push(self.target()?);
        }
        let call =
            self.call_parts(attributes, convention)?.ok_or_else(|| malformed("a debug intrinsic cannot branch"))?;
        Ok(self.builder.branching_call(keyword, call, &targets))
    }

    fn landing_pad(&mut self) -> Result<Value> {
        let ty = self.next_type()?;
        let [cleanup, count] = self.record.take()?;
        // A clause's type tells a filter from a catch, so its marker is passed over.
        let clauses: Vec<Value> =
            (0..count).map(|_| self.record.skip(1).and_then(|()| self.operand())).collect::<Result<_>>()?;
        Ok(self.builder.landing_pad(ty, cleanup != 0, &clauses))
    }
}
