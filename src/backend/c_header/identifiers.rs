//! Makes C's identifiers of LLVM's names.

use std::fmt::Write;

use crate::ir::{Map, Name};

/// C's keywords, the macros that compilers define unasked, and `main`, whose signature is prescribed.
const RESERVED: &str = "alignas alignof asm auto bool break case char const constexpr continue default do double else enum \
    extern false float for goto if inline int long nullptr register restrict return short signed sizeof static \
    static_assert struct switch thread_local true typedef typeof typeof_unqual union unsigned void volatile while \
    linux unix i386 defined main";

/// One of C's name spaces. Each name has the number of the last that was made from it.
#[derive(Default)]
pub struct Identifiers(Map<String, u32>);

/// Whether a compiler may give `name` a meaning of its own. The symbols of C++ and Rust look alike, and have none.
fn is_reserved(name: &str) -> bool {
    let is_mangled = name.starts_with("_Z") || name.starts_with("_R") && name.len() > 8;
    let is_compilers = matches!(name.as_bytes(), [b'_', b'_' | b'A'..=b'Z', ..]) && !is_mangled;
    is_compilers || RESERVED.split_whitespace().any(|word| word == name)
}

impl Identifiers {
    /// An identifier like `name` that is not taken yet.
    pub fn add(&mut self, name: Name<'_>) -> String {
        let words = name.0.split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_').filter(|word| !word.is_empty());
        let mut stem = Vec::from_iter(words.map(String::from_utf8_lossy)).join("_");
        if is_reserved(&stem) || !stem.starts_with(|first: char| !first.is_ascii_digit()) {
            stem.insert_str(0, "c_");
        }
        let mut identifier = stem.clone();
        while self.0.contains_key(&identifier) {
            let count = self.0.entry(stem.clone()).or_default();
            *count += 1;
            identifier = format!("{stem}_{count}");
        }
        self.0.insert(identifier.clone(), 0);
        identifier
    }
}

/// `name` as a string literal.
pub fn quoted(name: Name<'_>) -> String {
    let mut text = String::from('"');
    for &byte in name.0.iter().filter(|&&byte| byte != 0) {
        match byte {
            b' '..=b'~' if !b"\"\\?".contains(&byte) => text.push(byte.into()),
            _ => _ = write!(text, "\\{byte:03o}"),
        }
    }
    text + "\""
}
