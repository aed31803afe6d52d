//! `printf` as clspv has it: a call appends a record to a buffer of words, and the host formats it.
//!
//! The buffer's first word counts the words after it that have been claimed. A record is the number
//! of its format and then the arguments, each padded to whole words. A string is a number too.

use rspirv::spirv::{NonsemanticClspvreflectionOp as Record, Op as Core, Scope};

use super::{bits_of, supplied, width};
use crate::diagnostic::Result;
use crate::diagnostic::unsupported;
use crate::ir::{Access, Builder, Cast, Name, Op, Opcode, Operand, Place, Predicate, Space, Spirv, Type, Value};

/// The size that the host is told to give the buffer. The default is what OpenCL's full profile promises.
pub fn buffer_bytes(profile: &crate::config::profile::Profile<'_>) -> u32 {
    profile.options.vulkan.printf_buffer_bytes.unwrap_or(1 << 20)
}

/// How many choices between strings one argument may hold.
const CHOICES: u32 = 16;

/// Gives 0, or -1 if the buffer is full.
pub fn lower(b: &mut Builder<'_, '_>, args: &[Value], buffer_bytes: u32) -> Result<Value> {
    let format = text(b, args[0])?;
    let mut words = Vec::new();
    let mut sizes = Vec::new();
    let mut conversions = conversions(format.0);
    // The format's record is ahead of those of its strings, and is completed once the sizes are known.
    let number = b.trailer.len() as u32;
    let record = declare(b, format);
    for &arg in &args[1..] {
        let before = words.len();
        match conversions.next() {
            None => break,
            Some(b's') => words.push(string(b, arg, &mut { CHOICES })?),
            Some(_) => words.extend(to_words(b, arg)?),
        }
        sizes.push(4 * (words.len() - before) as u32);
    }
    b[record].op = info(b, number, format, &sizes);
    words.insert(0, b.word(number));
    Ok(append(b, &words, (buffer_bytes / 4).into()))
}

fn append(b: &mut Builder<'_, '_>, words: &[Value], buffer_words: i64) -> Value {
    let pointer = b.types.pointer(Space::GLOBAL);
    let buffer = supplied(b, pointer, Record::PrintfBufferStorageBuffer, &[]);
    let [scope, relaxed, count] = [Scope::Device as u32, 0, words.len() as u32].map(|word| b.word(word).into());
    let counter = Operand::Pointer { pointer: buffer, pointee: Type::I32 };
    let start = b.spirv(Type::I32, Core::AtomicIAdd, &[counter, scope, relaxed, count]);
    let write = |b: &mut Builder<'_, '_>, first: i64, words: &[Value]| {
        let fits = b.compare(Predicate::Ult, start, (buffer_words - first + 1 - words.len() as i64).max(0));
        let store = |b: &mut Builder<'_, '_>| {
            for (position, &word) in (first..).zip(words) {
                let index = b.add(start, position);
                let address = b.element_address(buffer, Type::I32, index);
                b.store(address, word, Access::aligned(4));
            }
            Vec::new()
        };
        b.if_else(fits, store, |_| Vec::new());
        fits
    };
    // A host reads up to the buffer's end, so the record that is cut off there must still say how long it is.
    let has_number = write(b, 1, &words[..1]);
    let fits = if words.len() > 1 { write(b, 2, &words[1..]) } else { has_number };
    b.select(fits, 0, -1)
}

/// The letter that ends each conversion of a format.
fn conversions(format: &[u8]) -> impl Iterator<Item = u8> {
    let mut bytes = format.iter().copied();
    let next = move || {
        bytes.find(|&byte| byte == b'%')?;
        bytes.find(|byte| b"diouxXfFeEgGaAcsp%".contains(byte))
    };
    std::iter::from_fn(next).filter(|&letter| letter != b'%')
}

fn text<'a>(b: &Builder<'_, 'a>, pointer: Value) -> Result<Name<'a>> {
    b.string_at(pointer)
        .ok_or_else(|| unsupported(b, "on Vulkan, `printf` takes only string literals as its format and for `%s`"))
}

/// The number of a string literal, or a choice between such numbers.
fn string(b: &mut Builder<'_, '_>, pointer: Value, choices: &mut u32) -> Result<Value> {
    if let Op::Select { condition, then, otherwise } = b.op(pointer)
        && *choices > 0
    {
        *choices -= 1;
        let then = string(b, then, choices)?;
        let otherwise = string(b, otherwise, choices)?;
        return Ok(b.select(condition, then, otherwise));
    }
    let number = b.trailer.len() as u32;
    let text = text(b, pointer)?;
    declare(b, text);
    Ok(b.word(number))
}

/// Adds the record of a string, whose number is its position among the module's records.
fn declare<'a>(b: &mut Builder<'_, 'a>, text: Name<'a>) -> Value {
    let number = b.trailer.len() as u32;
    let op = info(b, number, text, &[]);
    let record = b.add_value(Type::VOID, op, Place::NOWHERE);
    b.trailer.push(record);
    record
}

fn info<'a>(b: &mut Builder<'_, 'a>, number: u32, text: Name<'a>, sizes: &[u32]) -> Op<'a> {
    let mut operands = vec![b.word(number).into(), Operand::String(text)];
    operands.extend(sizes.iter().map(|&size| Operand::from(b.word(size))));
    let opcode = Opcode::Reflection(Record::PrintfInfo);
    let operands = b.arena.alloc_slice_copy(&operands);
    Op::Spirv(b.arena.alloc(Spirv { opcode, operands, capabilities: &[], decorations: &[] }))
}

/// An argument's bytes. Three lanes take the room of four, and a promoted `float` stays one.
fn to_words(b: &mut Builder<'_, '_>, mut value: Value) -> Result<Vec<Value>> {
    match b.op(value) {
        Op::Cast { op: Cast::FpExt, value: narrow } if b.ty(narrow) == Type::F32 => value = narrow,
        Op::Bits(bits) if b.ty(value) == Type::F64 && f64::from(f64::from_bits(bits) as f32).to_bits() == bits => {
            value = b.float(Type::F32, f64::from_bits(bits));
        }
        _ if b.types.is_pointer(b.ty(value)) => value = b.cast(Cast::PtrToInt, value, Type::I32),
        _ => {}
    }
    let ty = b.ty(value);
    let width = width(b, b.ty(value)) as usize;
    if !matches!(width, 8 | 16 | 32 | 64) || (b.types.int_bits(ty).is_none() && b.types.float(ty).is_none()) {
        return Err(unsupported(b, "`printf` takes numbers, vectors and pointers"));
    }
    let bits = bits_of(b, value);
    let lanes = b.lanes_of(bits);
    let mut words = vec![b.word(0); (lanes.len().next_power_of_two() * width).div_ceil(32)];
    for (position, &lane) in lanes.iter().enumerate() {
        for part in (0..width).step_by(32) {
            let bit = position * width + part;
            let shifted = b.lshr(lane, part as i64);
            let piece = b.zext_or_trunc(shifted, Type::I32);
            let placed = b.shl(piece, bit as i64 % 32);
            words[bit / 32] = b.or(words[bit / 32], placed);
        }
    }
    Ok(words)
}
