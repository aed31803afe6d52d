//! Translating, and reading the result.

use std::ffi::{CString, c_char, c_void};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;

use pointee::{Code, Diagnostic, Error, Format, Severity, Translation};

use crate::options::PointeeOptions;

/// A module with its warnings, a text, the notes of an explanation, or the errors for which the input was refused.
#[derive(Default)]
pub struct PointeeResult {
    translation: Option<Translation>,
    diagnostics: Vec<PointeeDiagnostic>,
    reflection: Option<CString>,
    text: Option<CString>,
    /// What the diagnostics point at.
    strings: Vec<CString>,
}

/// An error or a warning. Its strings are UTF-8, and live as long as the result.
#[repr(C)]
pub struct PointeeDiagnostic {
    /// False for a warning, and for a note of an explanation.
    pub is_error: bool,
    /// The stable name, such as `pointer-from-integer`.
    pub name: *const c_char,
    /// What is wrong, in one line.
    pub message: *const c_char,
    /// The whole diagnostic with the input's lines and the next step, for a log.
    pub rendered: *const c_char,
    /// The whole diagnostic as one JSON object.
    pub json: *const c_char,
}

const PANICKED: &str = "pointee has panicked; please report it with the input";

impl PointeeResult {
    /// The result that `work` fills in. A panic in it becomes an error.
    pub(crate) fn of(work: impl FnOnce(&mut Self) -> Result<(), Error>) -> Box<Self> {
        let described = catch_unwind(AssertUnwindSafe(|| {
            let mut result = Self::default();
            if let Err(error) = work(&mut result) {
                result.describe_all(error.diagnostics());
            }
            result
        }));
        Box::new(described.unwrap_or_else(|_| {
            let mut result = Self::default();
            let code = Code::Internal.name();
            let json = format!(r#"{{"severity":"error","code":"{code}","message":"{PANICKED}","labels":[]}}"#);
            result.push(true, [code, PANICKED, &format!("error[{code}]: {PANICKED}"), &json]);
            result
        }))
    }

    pub(crate) fn set_text(&mut self, text: String) {
        // Text outputs escape every control character but the line's end.
        self.text = CString::new(text).ok();
    }

    pub(crate) fn describe_all(&mut self, diagnostics: &[Diagnostic]) {
        diagnostics.iter().for_each(|diagnostic| self.describe(diagnostic));
    }

    fn describe(&mut self, diagnostic: &Diagnostic) {
        let rendered = diagnostic.to_string();
        let json = diagnostic.render("<input>", Format::Json);
        self.push(
            diagnostic.severity == Severity::Error,
            [diagnostic.code.name(), &diagnostic.message, &rendered, &json],
        );
    }

    fn push(&mut self, is_error: bool, texts: [&str; 4]) {
        let [name, message, rendered, json] = texts.map(|text| {
            // Diagnostics hold no control characters, and so no zero byte.
            self.strings.push(CString::new(text).unwrap_or_default());
            self.strings[self.strings.len() - 1].as_ptr()
        });
        self.diagnostics.push(PointeeDiagnostic { is_error, name, message, rendered, json });
    }
}

/// Translates one module of LLVM text, LLVM bitcode or DXIL. `options` may be null, for the defaults.
///
/// The result is never null, and does not refer to `input` or `options`.
///
/// # Safety
/// `input` points at `size` bytes, unless `size` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pointee_translate(
    input: *const c_void,
    size: usize,
    options: Option<&PointeeOptions>,
) -> Box<PointeeResult> {
    // SAFETY: as the caller promises.
    let input = unsafe { crate::borrow(input, size) };
    PointeeResult::of(|result| {
        let translation = pointee::translate(input, &PointeeOptions::or_default(options))?;
        result.describe_all(translation.warnings());
        result.reflection = translation.reflection().and_then(|it| CString::new(serde_json::to_vec(it).ok()?).ok());
        result.translation = Some(translation);
        Ok(())
    })
}

/// The module's words, which live as long as the result, and their number. Null and 0 if the input was refused.
#[unsafe(no_mangle)]
pub extern "C" fn pointee_result_words(result: &PointeeResult, count: &mut MaybeUninit<usize>) -> *const u32 {
    let words = result.translation.as_ref().map(Translation::words);
    count.write(words.map_or(0, <[u32]>::len));
    words.map_or(ptr::null(), <[u32]>::as_ptr)
}

/// What a host must bind and enable, as JSON that lives as long as the result. Null without a Vulkan module.
#[unsafe(no_mangle)]
pub extern "C" fn pointee_result_reflection(result: &PointeeResult) -> *const c_char {
    result.reflection.as_ref().map_or(ptr::null(), |json| json.as_ptr())
}

/// The typed LLVM, the C header or the list of types, which lives as long as the result. Null without one.
#[unsafe(no_mangle)]
pub extern "C" fn pointee_result_text(result: &PointeeResult) -> *const c_char {
    result.text.as_ref().map_or(ptr::null(), |text| text.as_ptr())
}

/// The diagnostic at `index`, or null past the last.
#[unsafe(no_mangle)]
pub extern "C" fn pointee_result_diagnostic(result: &PointeeResult, index: usize) -> Option<&PointeeDiagnostic> {
    result.diagnostics.get(index)
}

/// `result` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn pointee_result_free(result: Option<Box<PointeeResult>>) {
    drop(result);
}

#[test]
fn a_panic_becomes_an_error() {
    let result = PointeeResult::of(|_| panic!("planted"));
    assert!(result.translation.is_none() && result.diagnostics[0].is_error);
    assert_eq!(result.strings[0].as_c_str(), c"internal");
}
