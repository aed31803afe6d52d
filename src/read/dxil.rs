//! The `DXBC` container, whose `DXIL` part holds LLVM 3.7 bitcode.

use std::ops::Range;

use super::bitcode::{malformed, word_at};
use crate::diagnostic::{At, Code, Fault, Result};

pub const MAGIC: &[u8] = b"DXBC";

/// Where the header has the container's size, the number of parts, and the offset of each.
const SIZE: usize = 24;
const PART_COUNT: usize = 28;
const PART_OFFSETS: usize = 32;
/// Where a program's own header starts within its part's data, after its kind and size.
const PROGRAM_HEADER: usize = 8;

/// The bytes of the shader's bitcode. The `STAT` and `ILDB` parts hold bitcode too, and are passed over.
pub fn bitcode_in(container: &[u8]) -> Result<Range<usize>> {
    let word = |at| {
        word_at(container, at).ok_or_else(|| malformed("the container is cut short").at(At::Byte(container.len())))
    };
    let size = word(SIZE)?;
    if size > container.len() {
        let message = format!("the container is cut short: it has {} of its {size} bytes", container.len());
        return Err(malformed(message).at(At::Byte(SIZE)));
    }
    let mut is_older_model = false;
    for position in 0..word(PART_COUNT)? {
        let part = word(PART_OFFSETS + 4 * position)?;
        let size = word(part.saturating_add(4))?;
        match &container[part..part + 4] {
            b"DXIL" => return program(container, part + 8..(part + 8).saturating_add(size)),
            b"SHEX" | b"SHDR" | b"Aon9" => is_older_model = true,
            _ => {}
        }
    }
    let (code, message) = match is_older_model {
        true => (Code::UnsupportedShader, "the container holds bytecode of shader model 5 or older, which is not DXIL"),
        false => (Code::WrongKindOfFile, "the container has no `DXIL` part"),
    };
    Err(Fault::new(code, message).help("compile the shader with `dxc -T cs_6_0`, or for a later model"))
}

/// The bytes that a container says it has.
pub fn size(container: &[u8]) -> usize {
    word_at(container, SIZE).unwrap_or(container.len())
}

fn program(container: &[u8], part: Range<usize>) -> Result<Range<usize>> {
    let find = || {
        let header = container.get(part.clone())?.get(PROGRAM_HEADER..).filter(|header| header.starts_with(b"DXIL"))?;
        let offset = word_at(header, 8)?;
        let size = word_at(header, 12)?;
        header.get(offset..)?.get(..size)?;
        let start = part.start + PROGRAM_HEADER + offset;
        Some(start..start + size)
    };
    find().ok_or_else(|| malformed("the header of the `DXIL` part is damaged").at(At::Byte(part.start)))
}
