//! C's `printf` as OpenCL's, whose arguments the vendors pass in a buffer or one call at a time.

use rspirv::spirv::OpenclStd100Op;

use crate::diagnostic::{Result, unsupported};
use crate::dialect::builtin::access;
use crate::ir::{Builder, GlobalKind, Op, Operand, Space, Symbol, Type, Value};

/// What a conversion takes, once C has promoted it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Argument {
    Number(Type),
    String,
    Pointer,
}

/// Prints with the literal `format`. `next` gives each argument in turn.
pub fn print(
    b: &mut Builder<'_, '_>,
    format: Value,
    mut next: impl FnMut(&mut Builder<'_, '_>, Argument) -> Result<Value>,
) -> Result<Value> {
    let text = b.string_at(format).ok_or_else(|| unsupported(b, "the format of `printf` must be a string literal"))?;
    let (mut text, arguments) = parse(text.0).ok_or_else(|| {
        unsupported(b, "OpenCL's `printf` lacks a conversion in this format, such as `%n`, `%Lf` or a width of `*`")
    })?;
    text.push(0);
    let ty = b.types.array(Type::I8, text.len() as u64);
    let global = b.add_global(Symbol::internal("format".into()), Space::FUNCTION, ty);
    let bytes = b.arena.alloc_slice_copy(&text);
    b.module[global].initializer = Some(b.constant(ty, Op::Data(bytes)));
    b.module[global].kind = GlobalKind::Constant;

    let mut operands = vec![access(b[global].address, Type::I8)];
    for argument in arguments {
        let value = next(b, argument)?;
        operands.push(if b.types.is_pointer(b.ty(value)) { access(value, Type::I8) } else { Operand::from(value) });
    }
    Ok(b.spirv(Type::I32, OpenclStd100Op::printf, &operands))
}

/// The format as OpenCL spells it, where `l` is the only length of 64 bits, and what it takes.
fn parse(format: &[u8]) -> Option<(Vec<u8>, Vec<Argument>)> {
    let mut bytes = format.iter().copied().peekable();
    let mut text = Vec::new();
    let mut arguments = Vec::new();
    while let Some(byte) = bytes.next() {
        text.push(byte);
        if byte != b'%' {
            continue;
        }
        text.extend(std::iter::from_fn(|| bytes.next_if(|byte| b"-+ #0123456789.h".contains(byte))));
        let is_long = std::iter::from_fn(|| bytes.next_if(|byte| b"ljzt".contains(byte))).count() > 0;
        let letter = bytes.next()?;
        match letter {
            b'%' => {}
            b'd' | b'i' | b'o' | b'u' | b'x' | b'X' if is_long => {
                text.push(b'l');
                arguments.push(Argument::Number(Type::I64));
            }
            b'a' | b'A' | b'e' | b'E' | b'f' | b'F' | b'g' | b'G' => arguments.push(Argument::Number(Type::F64)),
            _ if is_long => return None,
            b'c' | b'd' | b'i' | b'o' | b'u' | b'x' | b'X' => arguments.push(Argument::Number(Type::I32)),
            b's' => arguments.push(Argument::String),
            b'p' => arguments.push(Argument::Pointer),
            _ => return None,
        }
        text.push(letter);
    }
    Some((text, arguments))
}
