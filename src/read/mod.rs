//! Bytes to IR.
//!
//! The format is recognised by content. Each reader knows only its own spelling, and hands what it
//! finds to a [`builder::ModuleBuilder`], which holds all that the formats mean alike. So text and bitcode of
//! one module give the same IR. A reader refuses what it cannot spell in the IR; whether the result
//! obeys LLVM's rules is for [`crate::ir::verify`] to say.

mod bitcode;
mod builder;
mod dxil;
mod foreign;
#[cfg(test)]
pub mod tests;
mod text;

use std::ops::Range;

use bumpalo::Bump;

use crate::config::options::Limits;
use crate::diagnostic::{At, Code, Fault, Result};
use crate::ir::{Function, Module, Value};

/// How much of a module to read.
#[derive(Clone, Copy)]
pub enum Extent<'r> {
    /// Every function, and the alias tags and debug types that only typed output reads.
    Whole,
    /// What the roots and the named metadata reach. In bitcode the rest is not decoded, and is marked as
    /// removed. Text is often written by hand, so all of it is read for its mistakes to be found.
    /// Repeats of one address may be one instruction.
    Reached(&'r dyn Demand),
    /// The same with instructions' metadata of every kind, which users' rules may read.
    Annotated(&'r dyn Demand),
}

impl<'r> Extent<'r> {
    fn demand(self) -> Option<&'r dyn Demand> {
        match self {
            Self::Whole => None,
            Self::Reached(demand) | Self::Annotated(demand) => Some(demand),
        }
    }
}

/// Which bodies the caller needs. A closure only names the roots.
pub trait Demand {
    /// Is asked about the address of each function and global, in a module that has no bodies yet.
    fn is_root(&self, module: &Module<'_>, address: Value) -> bool;

    /// The body of `copy` is still unread, and the same as that of `original`. Tells whether it has been given another.
    fn forward(&self, _module: &mut Module<'_>, _copy: Function, _original: Function) -> bool {
        false
    }
}

impl<F: Fn(&Module<'_>, Value) -> bool> Demand for F {
    fn is_root(&self, module: &Module<'_>, address: Value) -> bool {
        self(module, address)
    }
}

/// Reads LLVM text, bitcode or DXIL.
pub fn read<'a>(input: &'a [u8], arena: &'a Bump, limits: &Limits) -> Result<Module<'a>> {
    read_extent(input, arena, limits, Extent::Whole)
}

/// Reads as much of the input as `extent` asks for. A [`crate::ir::Place`] holds for one extent only.
pub fn read_extent<'a>(input: &'a [u8], arena: &'a Bump, limits: &Limits, extent: Extent<'_>) -> Result<Module<'a>> {
    let most = limits.input_bytes.min(u32::MAX as usize);
    if input.len() > most {
        let message = format!("the input is larger than the limit on input size, {most} bytes");
        return Err(Fault::new(Code::Limit, message));
    }
    let request = Request { input, arena, limits, extent };
    match input.get(..4) {
        Some(bitcode::MAGIC) => bitcode::read(request, 0..input.len()),
        Some(bitcode::WRAPPER_MAGIC) => {
            let range = bitcode::unwrap(input)?;
            refuse_further_module(input, range.end..input.len())?;
            bitcode::read(request, range)
        }
        Some(dxil::MAGIC) => {
            let range = dxil::bitcode_in(input)?;
            refuse_further_module(input, dxil::size(input).max(range.end)..input.len())?;
            bitcode::read(request, range)
        }
        _ if text::looks_like_llvm(input) => text::read(request),
        _ => Err(foreign::describe(input)),
    }
}

/// Padding may follow a module. Another module there, as `cat` makes it, would be lost.
fn refuse_further_module(input: &[u8], rest: Range<usize>) -> Result<()> {
    let is_magic = |bytes: &[u8]| [bitcode::MAGIC, bitcode::WRAPPER_MAGIC, dxil::MAGIC].contains(&bytes);
    let padding = input[rest.clone()].iter().take_while(|&&byte| byte == 0).count();
    let bytes = &input[rest.start + padding..rest.end];
    let is_text = || text::first_token(bytes).is_some() && text::looks_like_llvm(bytes);
    let Some(start) = bytes.windows(4).position(is_magic).or_else(|| is_text().then_some(0)) else { return Ok(()) };
    let fault = Fault::new(Code::WrongKindOfFile, "the file holds more than one module");
    Err(fault.at(At::Byte(rest.start + padding + start)).help("translate each alone, or join them with `llvm-link`"))
}

/// What every reader is given.
#[derive(Clone, Copy)]
struct Request<'a, 'r> {
    input: &'a [u8],
    arena: &'a Bump,
    limits: &'r Limits,
    extent: Extent<'r>,
}
