//! SPIR-V as text, through rspirv's parser and disassembler.

use rspirv::binary::Disassemble;

pub fn disassemble(words: &[u32]) -> String {
    rspirv::dr::load_words(words).map_or_else(|error| format!("; {error}"), |module| module.disassemble())
}
