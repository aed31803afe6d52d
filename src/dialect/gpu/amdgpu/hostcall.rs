//! HIP's `printf`: a chain of calls, each of which appends a string or up to seven numbers to a message.

use crate::config::profile::Profile;
use crate::diagnostic::{Result, unsupported};
use crate::dialect::gpu::declarations;
use crate::dialect::gpu::printf::{self, Argument};
use crate::ir::{Builder, Cast, Edit, Map, Module, Op, Type, Value};

const PREFIX: &str = "__ockl_printf_";

pub fn lower(module: &mut Module<'_>, _: &Profile<'_>) -> Result<()> {
    // What each message holds so far, by the value that stands for it.
    let mut messages = Map::<Value, Vec<Value>>::default();
    module.edit_calls(declarations(module, &[PREFIX]), |b, inst, callee, call| {
        let name = b[callee].symbol.name.as_str().strip_prefix(PREFIX);
        let (before, added, is_last) = match (name.filter(|_| b.ty(inst) == Type::I64), call.args) {
            (Some("begin"), _) => (None, &[][..], Some(0)),
            (Some("append_string_n"), &[before, _, _, is_last]) => (Some(before), &call.args[1..2], b.as_bits(is_last)),
            (Some("append_args"), &[before, count, ref numbers @ .., is_last])
                if let Some(numbers) = b.as_bits(count).and_then(|count| numbers.get(..count as usize)) =>
            {
                (Some(before), numbers, b.as_bits(is_last))
            }
            _ => return Ok(Edit::Keep),
        };
        let message = before.map_or(Some(Vec::new()), |before| messages.get(&before).cloned());
        let (Some(mut message), Some(is_last)) = (message, is_last) else {
            return Err(unsupported(b, "the parts of this `printf` must follow one another"));
        };
        message.extend(added);
        let result = if is_last == 0 {
            let zero = b.zero(Type::I64);
            b.push(Type::I64, Op::Freeze(zero))
        } else {
            let status = print(b, &message)?;
            b.sext_or_trunc(status, Type::I64)
        };
        messages.insert(result, message);
        Ok(Edit::Replace(result))
    })
}

fn print(b: &mut Builder<'_, '_>, message: &[Value]) -> Result<Value> {
    let mut parts = message.iter().copied();
    let format = parts.next().ok_or_else(|| unsupported(b, "this `printf` has no format"))?;
    printf::print(b, format, |b, argument| {
        let part = parts.next().filter(|&part| b.types.is_pointer(b.ty(part)) == (argument == Argument::String));
        let part = part.ok_or_else(|| unsupported(b, "the arguments of this `printf` do not fit its format"))?;
        Ok(match (argument, b.op(part)) {
            (Argument::String, _) => part,
            (Argument::Pointer, Op::Cast { op: Cast::PtrToInt, value }) => value,
            (Argument::Pointer, _) => b.cast(Cast::IntToPtr, part, b.ty(format)),
            (Argument::Number(Type::F64), Op::Cast { op: Cast::Bitcast, value }) if b.ty(value) == Type::F64 => value,
            (Argument::Number(Type::F64), _) => b.bitcast(part, Type::F64),
            (Argument::Number(ty), _) => b.zext_or_trunc(part, ty),
        })
    })
}
