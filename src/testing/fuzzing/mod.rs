//! What the fuzzers share: a generator of programs, and the oracles that need no other process.
//!
//! Only the `fuzzing` feature builds this, and it is no part of the library's interface.

mod finding;
mod generate;
mod host;
mod stages;
mod validator;

use std::collections::BTreeSet;
use std::hash::BuildHasher;
use std::sync::Mutex;

use rustc_hash::FxBuildHasher;

pub use self::finding::{Finding, Verdict};
pub use self::generate::{Addresses, Program};
pub use self::stages::{Buffers, describe_difference};
use crate::Code;
use crate::config::options::{Feature, Options, Target};
pub use crate::datalog::fired::log as fired;

/// Translates any bytes on a small stack, and gives the module, or the messages that refuse them.
///
/// # Errors
///
/// There must be no panic, hang or internal error, and a module must parse and be valid.
pub fn translate(input: &[u8], options: &Options) -> Verdict<Result<Vec<u8>, String>> {
    let input = input.to_vec();
    let options = options.clone();
    let translate = move || match crate::translate(&input, &options) {
        Ok(translation) => Ok(Ok(translation)),
        Err(error) => match error.diagnostics().iter().find(|diagnostic| diagnostic.code == Code::Internal) {
            Some(internal) => Err(Finding::new(format!("{}\n{error}", internal.message))),
            None => Ok(Err(error.to_string())),
        },
    };
    let translation = match finding::guarded(translate)? {
        Ok(translation) => translation,
        Err(refusal) => return Ok(Err(refusal)),
    };
    // Most mutants give a module that has been seen.
    static VALID: Mutex<BTreeSet<u64>> = Mutex::new(BTreeSet::new());
    let hash = FxBuildHasher.hash_one(translation.words());
    if !VALID.lock().is_ok_and(|valid| valid.contains(&hash)) {
        validator::validate(translation.words(), translation.target())?;
        let text = translation.to_text();
        if let Some(last) = text.lines().next_back().filter(|last| last.starts_with("; the rest cannot be")) {
            return Err(Finding::new(last));
        }
        VALID.lock().iter_mut().for_each(|valid| _ = valid.insert(hash));
    }
    Ok(Ok(translation.to_bytes()))
}

/// Like [`translate`], for a valid program.
///
/// # Errors
///
/// It must also not be refused.
pub fn translate_valid(input: &[u8], options: &Options) -> Verdict<Vec<u8>> {
    translate(input, options)?.map_err(|refusal| Finding::new(format!("a valid program is refused: {refusal}")))
}

/// The features of a Vulkan device that have a bit in `mask`.
pub fn features(mask: u8) -> Vec<Feature> {
    let all = [Feature::Int8, Feature::Int16, Feature::Int64, Feature::Storage8, Feature::Storage16];
    (0..).zip(all).filter(|(bit, _)| mask >> bit & 1 == 1).map(|(_, feature)| feature).collect()
}

/// A fixture with as few lines of `text` as still make the finding.
pub fn text_fixture(finding: &Finding, text: &[u8], options: &Options) -> Vec<u8> {
    let lines: Vec<&[u8]> = text.split_inclusive(|&byte| byte == b'\n').collect();
    let lines = finding.shrink(&lines, |lines| translate(&lines.concat(), options));
    [directives(options).into_bytes(), lines.concat()].concat()
}

/// The lines with which a fixture asks for `options`.
fn directives(options: &Options) -> String {
    let without = options.vulkan.without.iter().map(|feature| format!("; flags: --without {feature:?}\n"));
    let target = options.target.unwrap_or(Target::OpenCl);
    let others = [
        options.vulkan.assume_distinct_buffers.then(|| "--assume-distinct-buffers".into()),
        options.vulkan.buffers_by_address.then(|| "--buffers-by-address".into()),
        options.stack_bytes.map(|bytes| format!("--stack-bytes {bytes}")),
    ];
    let flags = without.chain(others.into_iter().flatten().map(|flag| format!("; flags: {flag}\n")));
    format!("; targets: {target:?}\n{}", flags.collect::<String>()).to_lowercase()
}
