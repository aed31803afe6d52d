//! Cuts the line that a label shows out of text input.

use std::ops::Range;

use super::{Label, Position};

/// The most bytes shown of what is marked, and on each side of it. An initializer can fill megabytes of one line.
const WINDOW: usize = 400;

/// A label that shows `span` in its line, as far as that line goes.
pub fn label(text: &[u8], span: Range<usize>) -> Label {
    // A cut inside a UTF-8 sequence moves on to its end.
    let whole = |at: usize| at + text[at..].iter().take(3).take_while(|&&byte| byte & 0xC0 == 0x80).count();
    let start = whole(span.start.min(text.len()));
    let line_start = text[..start].iter().rposition(|&byte| byte == b'\n').map_or(0, |newline| newline + 1);
    let line_end = start + text[start..].iter().take_while(|byte| !matches!(byte, b'\n' | b'\r')).count();
    let end = whole(span.end.clamp(start, line_end.min(start + WINDOW)));
    let before = inert(&text[whole(line_start.max(start.saturating_sub(WINDOW))).min(start)..start]);
    let marked = inert(&text[start..end]);
    let after = inert(&text[end..whole(line_end.min(end + WINDOW))]);
    let position = Position {
        line: 1 + text[..line_start].iter().filter(|&&byte| byte == b'\n').count(),
        column: 1 + String::from_utf8_lossy(&text[line_start..start]).chars().count(),
    };
    Label {
        marked: before.len()..before.len() + marked.len(),
        excerpt: Some(before + &marked + &after),
        position: Some(position),
        ..Label::default()
    }
}

/// Text that can do nothing to a terminal.
pub fn inert(bytes: &[u8]) -> String {
    let harmless = |character: char| match character {
        '\t' => ' ',
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    String::from_utf8_lossy(bytes).chars().map(harmless).collect()
}

/// What is spelled at one offset of LLVM text.
pub struct Spelling {
    /// The `%name` or `@name` that it defines.
    pub name: Option<Range<usize>>,
    /// All but a leading `%name =`, metadata attachments and a comment.
    pub body: Range<usize>,
}

impl Spelling {
    /// An instruction, a global or the head of a function.
    pub fn statement(text: &[u8], start: usize) -> Self {
        let ends = |at: usize| text[at] == b';' || text[at..].starts_with(b", !") || text[at..].starts_with(b" !");
        let mut body = trimmed(text, start..unquoted(text, start, ends));
        let equals = unquoted(text, start, |at| at >= body.end || matches!(text[at], b'=' | b'('));
        let defines = matches!(text.get(start), Some(b'%' | b'@')) && text.get(equals) == Some(&b'=');
        if defines {
            body = trimmed(text, equals + 1..body.end);
        }
        Self { name: defines.then(|| trimmed(text, start..equals)), body }
    }

    pub fn parameter(text: &[u8], start: usize) -> Self {
        let mut depth = 0;
        let mut sigil = None;
        let end = unquoted(text, start, |at| {
            match text[at] {
                b',' | b')' if depth == 0 => return true,
                b'(' | b'{' => depth += 1,
                b')' | b'}' => depth -= 1,
                b'%' if depth == 0 => sigil = Some(at),
                _ => {}
            }
            false
        });
        Self { name: sigil.map(|sigil| trimmed(text, sigil..end)), body: trimmed(text, start..end) }
    }
}

/// The first offset outside quotes at which `stops` holds, or else the end of the line.
fn unquoted(text: &[u8], start: usize, mut stops: impl FnMut(usize) -> bool) -> usize {
    let mut quoted = false;
    let mut found = (start..text.len()).filter(|&at| {
        quoted ^= text[at] == b'"';
        text[at] == b'\n' || (!quoted && stops(at))
    });
    found.next().unwrap_or(text.len())
}

fn trimmed(text: &[u8], span: Range<usize>) -> Range<usize> {
    let rest = text.get(span.clone()).unwrap_or_default().trim_ascii_start();
    let start = span.end - rest.len();
    start..start + rest.trim_ascii_end().len()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(text: &str, spelling: Spelling) -> (Option<&str>, &str) {
        (spelling.name.map(|name| &text[name]), &text[spelling.body])
    }

    #[test]
    fn a_statement_ends_before_attachments_and_comments() {
        let statement = |text| parts(text, Spelling::statement(text.as_bytes(), 0));
        assert_eq!(statement("%\"a;=\" = load i8, ptr %p, !dbg !1\n"), (Some("%\"a;=\""), "load i8, ptr %p"));
        assert_eq!(statement("store i8 0, ptr %p ; a = b\r\nret void"), (None, "store i8 0, ptr %p"));
    }

    #[test]
    fn a_parameter_ends_at_its_comma() {
        let text = "ptr byval({ %S, i8 }) %0, i32 %1)";
        assert_eq!(parts(text, Spelling::parameter(text.as_bytes(), 0)), (Some("%0"), "ptr byval({ %S, i8 }) %0"));
    }

    #[test]
    fn a_mark_covers_whole_characters() {
        let label = label("a жук".as_bytes(), 2..3);
        assert_eq!(&label.excerpt.unwrap()[label.marked], "ж");
    }

    #[test]
    fn an_excerpt_is_inert_and_keeps_its_mark() {
        let label = label(b"first\n\xFF\x1B[2J bad rest\r\n", 12..15);
        assert_eq!(label.position, Some(Position { line: 2, column: 7 }));
        let excerpt = label.excerpt.unwrap();
        assert_eq!((&excerpt[..], &excerpt[label.marked]), ("\u{FFFD}\u{FFFD}[2J bad rest", "bad"));
    }
}
