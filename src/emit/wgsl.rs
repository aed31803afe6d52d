//! Writes a module for WebGPU as WGSL, through naga.

use naga::back::wgsl::{WriterFlags, write_string};
use naga::front::spv::{Frontend, Options};
use naga::valid::{Capabilities, ValidationFlags, Validator};

use crate::diagnostic::{Code, Fault, Result};

pub fn write(words: &[u32]) -> Result<String> {
    let options = Options { adjust_coordinate_space: false, ..Options::default() };
    let mut module = Frontend::new(words.iter().copied(), &options).parse().map_err(|error| refusal(&error))?;
    module.functions.iter_mut().for_each(|(_, function)| cut_deep_expressions(function));
    let info = Validator::new(ValidationFlags::all(), Capabilities::all())
        .validate(&module)
        .map_err(|error| refusal(error.as_inner()))?;
    let text = write_string(&module, &info, WriterFlags::empty()).map_err(|error| refusal(&error))?;
    let text = module.entry_points.iter().fold(text, |text, entry| restore_name(text, &entry.name));
    Ok(text.lines().map(|line| retry_exchange(line).unwrap_or_else(|| line.into()) + "\n").collect())
}

/// naga nests a value into its only use, without limit. Its own writer recurses on that, and browsers refuse it.
fn cut_deep_expressions(function: &mut naga::Function) {
    use naga::Expression::*;
    const DEEPEST: u32 = 12;
    let mut depths = Vec::<u32>::new();
    for (handle, expression) in function.expressions.iter() {
        let of = |operands: &[naga::Handle<naga::Expression>]| {
            operands.iter().map(|it| depths[it.index()] + 1).max().unwrap_or(0)
        };
        let (depth, can_be_named) = match *expression {
            Binary { left, right, .. } => (of(&[left, right]), true),
            Select { condition, accept, reject } => (of(&[condition, accept, reject]), true),
            Math { arg, arg1, arg2, .. } => (of(&[arg, arg1.unwrap_or(arg), arg2.unwrap_or(arg)]), true),
            Compose { ref components, .. } => (of(components), true),
            Unary { expr, .. } | As { expr, .. } | Bitcast { expr, .. } | Splat { value: expr, .. } => {
                (of(&[expr]), true)
            }
            AccessIndex { base, .. } | Swizzle { vector: base, .. } => (of(&[base]), false),
            _ => (0, false),
        };
        let is_cut = can_be_named && depth > DEEPEST;
        function.named_expressions.extend(is_cut.then(|| (handle, "part".into())));
        depths.push(if is_cut { 0 } else { depth });
    }
}

fn refusal(error: &dyn std::error::Error) -> Fault {
    let causes = std::iter::successors(Some(error), |error| error.source()).map(ToString::to_string);
    Fault::new(Code::MissingFeature, format!("WGSL cannot say this module: {}", Vec::from_iter(causes).join(": ")))
}

/// naga puts `_` behind a name that ends in a digit, but the host knows the entry point by the reflection's name.
fn restore_name(text: String, name: &str) -> String {
    let is_taken = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').any(|word| word == name);
    let is_builtin =
        naga::keywords::wgsl::RESERVED.contains(&name) || naga::keywords::wgsl::BUILTIN_IDENTIFIERS.contains(&name);
    if is_taken || is_builtin { text } else { text.replacen(&format!("\nfn {name}_("), &format!("\nfn {name}("), 1) }
}

/// WGSL's exchange may fail for no reason, and SPIR-V's may not. naga takes one for the other.
fn retry_exchange(line: &str) -> Option<String> {
    let (indent, rest) = line.split_once("let ")?;
    let (result, call) = rest.split_once(" = ").filter(|parts| parts.1.starts_with("atomicCompareExchangeWeak("))?;
    let mut depth = 0;
    let mut arguments = call.split(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        letter == ',' && depth == 1
    });
    let expected = arguments.nth(1)?.trim();
    Some(format!(
        "{indent}var {result} = {call}\n{indent}while !{result}.exchanged && {result}.old_value == ({expected}) {{ {result} = {call} }}"
    ))
}
