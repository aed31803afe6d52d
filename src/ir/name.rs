//! Names and other text from the input.

use std::fmt::{self, Write};

/// Bytes that LLVM does not promise to be UTF-8. They display with all that is unprintable escaped.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Name<'a>(pub &'a [u8]);

impl<'a> Name<'a> {
    /// The name as text, for looking it up. No name that pointee knows is anything but UTF-8.
    pub fn as_str(self) -> &'a str {
        str::from_utf8(self.0).unwrap_or_default()
    }

    /// The name as SPIR-V and the reflection hold it. What is not UTF-8, or has a NUL in it, keeps LLVM's escapes.
    pub fn to_text(self) -> String {
        match str::from_utf8(self.0) {
            Ok(text) if !text.contains('\0') => text.into(),
            _ => self.to_string(),
        }
    }

    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }
}

impl<'a> From<&'a str> for Name<'a> {
    fn from(text: &'a str) -> Self {
        Self(text.as_bytes())
    }
}

impl PartialEq<&str> for Name<'_> {
    fn eq(&self, text: &&str) -> bool {
        self.0 == text.as_bytes()
    }
}

impl fmt::Display for Name<'_> {
    /// Escapes as LLVM's text form does, so the result is inert on a terminal and inside quotes.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|&byte| match byte {
            b' '..=b'~' if byte != b'"' && byte != b'\\' => f.write_char(byte.into()),
            _ => write!(f, "\\{byte:02X}"),
        })
    }
}

impl fmt::Debug for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{self}\"")
    }
}
