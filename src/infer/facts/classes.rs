//! What the mangled names of C++ and Rust say of their functions' parameters, and which globals are virtual tables.

use std::fmt;

use cpp_demangle::{DemangleOptions, ParseOptions, Symbol};

use super::records::{Member, Pointee, Records, Stated};
use crate::ir::{Function, Map, Module, Type, Value};

/// Substitutions let a short symbol spell a vast name. A longer one is passed over.
const LONGEST_NAME: usize = 4096;
const DEEPEST: u32 = 64;

struct Bounded(String);

impl fmt::Write for Bounded {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.push_str(text);
        if self.0.len() > LONGEST_NAME { Err(fmt::Error) } else { Ok(()) }
    }
}

/// An Itanium symbol as C++ spells it.
pub fn demangle(symbol: &str, with_params: bool) -> Option<String> {
    let symbol = Symbol::new_with_options(symbol, &ParseOptions::default().recursion_limit(DEEPEST)).ok()?;
    let options = DemangleOptions::new().no_return_type().recursion_limit(DEEPEST);
    let mut text = Bounded(String::new());
    symbol.structured_demangle(&mut text, &if with_params { options } else { options.no_params() }).ok()?;
    Some(text.0)
}

/// A symbol of either of Rust's schemes as a path, without its hash.
fn demangle_rust(symbol: &str) -> Option<String> {
    let has_hash = symbol.len() > 20 && symbol.as_bytes()[symbol.len() - 20..].starts_with(b"17h");
    let path = rustc_demangle::try_demangle(symbol).ok().filter(|_| has_hash || symbol.starts_with("_R"))?;
    let mut text = Bounded(String::new());
    fmt::write(&mut text, format_args!("{path:#}")).ok()?;
    Some(text.0)
}

pub(super) fn read<'a>(module: &Module<'a>, records: &mut Records<'a>) {
    let mut receivers = Vec::new();
    for function in module.live_functions() {
        let symbol = module[function].symbol.name.as_str();
        let symbol = symbol.split_once(".llvm.").map_or(symbol, |(stem, _)| stem);
        if let Some(path) = demangle_rust(symbol) {
            receivers.extend(receiver(module, function, &path));
        } else if symbol.starts_with("_Z") {
            read_signature(module, function, symbol, records);
        }
    }
    state_receivers(&receivers, records);
    for global in module.live_globals() {
        if let Some(class) = module[global].symbol.name.as_str().strip_prefix("_ZTV")
            && let Some(text) = demangle(&format!("_ZTS{class}"), false)
            && let Some(name) = text.strip_prefix("typeinfo name for ").filter(|name| !name.starts_with("__cxxabiv1"))
        {
            let record = records.named(name);
            records.vtables.insert(global, record);
        }
    }
}

/// Splits `text` at each `separator` outside brackets. What follows `operator` is one piece.
fn split<'t>(text: &'t str, separator: &str) -> Vec<&'t str> {
    let mut pieces = Vec::new();
    let mut depth = 0;
    let mut start = 0;
    for (at, byte) in text.bytes().enumerate() {
        let rest = &text.as_bytes()[at..];
        if at == start
            && rest
                .strip_prefix(b"operator")
                .is_some_and(|rest| rest.first().is_some_and(|next| !next.is_ascii_alphanumeric() && *next != b'_'))
        {
            break;
        }
        let is_arrow = byte == b'>' && text.as_bytes()[..at].ends_with(b"-");
        depth += i32::from(b"<([{".contains(&byte)) - i32::from(b">)]}".contains(&byte) && !is_arrow);
        if depth == 0 && at >= start && rest.starts_with(separator.as_bytes()) {
            pieces.push(&text[start..at]);
            start = at + separator.len();
        }
    }
    pieces.push(&text[start..]);
    pieces
}

/// The parameters of `function` that the source has too, each with its position.
fn own_params(module: &Module<'_>, function: Function) -> Vec<(usize, Value)> {
    let data = &module[function];
    data.params
        .iter()
        .copied()
        .enumerate()
        .filter(|&(position, _)| !data.attributes.param(position).has("sret"))
        .collect()
}

/// A parameter as the source spells it.
#[derive(Clone, Copy)]
enum Spelled<'t> {
    Number,
    /// A class or an enum, which an ABI passes in any number of registers.
    ByValue,
    Pointer {
        stars: u8,
        core: &'t str,
        is_reference: bool,
    },
}

fn spelled(mut text: &str) -> Spelled<'_> {
    let is_reference = text.ends_with('&');
    let mut stars = 0u8;
    loop {
        if let Some(rest) = ["&&", "&", "*"].iter().find_map(|star| text.strip_suffix(star)) {
            (text, stars) = (rest, stars.saturating_add(1));
        } else if let Some(rest) = [" const", " volatile", " restrict"].iter().find_map(|word| text.strip_suffix(word))
        {
            text = rest;
        } else {
            break;
        }
    }
    match stars {
        0 if text.contains("(*)") && text.ends_with(')') => Spelled::Pointer { stars: 1, core: text, is_reference },
        0 if number(text, true).is_some() => Spelled::Number,
        0 => Spelled::ByValue,
        _ => Spelled::Pointer { stars, core: text, is_reference },
    }
}

fn number(text: &str, has_wide_long: bool) -> Option<Type> {
    Some(match text.trim_start_matches("unsigned ").trim_start_matches("signed ") {
        "void" => Type::VOID,
        "bool" | "char" | "char8_t" => Type::I8,
        "short" | "char16_t" => Type::I16,
        "long" if has_wide_long => Type::I64,
        "int" | "long" | "char32_t" => Type::I32,
        "long long" => Type::I64,
        "float" => Type::F32,
        "double" => Type::F64,
        _ => return None,
    })
}

fn read_signature<'a>(module: &Module<'a>, function: Function, symbol: &str, records: &mut Records<'a>) -> Option<()> {
    // The special names, such as thunks and guards, start with `T` and `G`.
    let name = demangle(symbol, false).filter(|_| !symbol.starts_with("_ZT") && !symbol.starts_with("_ZG"))?;
    let whole = demangle(symbol, true)?;
    let name = name.split(" [clone").next()?;
    let listed = whole.strip_prefix(name)?.split(" [clone").next()?;
    let (listed, qualifiers) = listed.strip_prefix('(')?.rsplit_once(')')?;
    let mut listed: Vec<_> =
        split(listed, ", ").into_iter().filter(|it| !matches!(*it, "" | "...")).map(spelled).collect();
    let path = split(name, "::");
    let class = name[..name.len() - path.last()?.len()].strip_suffix("::");

    // A name does not say whether its scope is a class, or its function static.
    let params = own_params(module, function);
    let is_exact = !listed.iter().any(|it| matches!(it, Spelled::ByValue));
    let is_reference =
        |&(position, _): &(usize, Value)| module[function].attributes.param(position).has("dereferenceable");
    let is_structor = matches!(path[..], [.., class, last] if class.split('<').next() == last.trim_start_matches('~').split('<').next());
    let has_this = match listed.first() {
        _ if is_structor || !qualifiers.is_empty() => true,
        _ if is_exact => params.len() == listed.len() + 1,
        Some(Spelled::Pointer { is_reference: true, .. }) => {
            let leading =
                listed.iter().take_while(|it| matches!(it, Spelled::Pointer { is_reference: true, .. })).count();
            params.iter().take_while(|param| is_reference(param)).count() > leading
        }
        _ => params.first().is_some_and(is_reference) && params.len() > listed.len(),
    };
    if let Some(core) = class.filter(|_| has_this) {
        listed.insert(0, Spelled::Pointer { stars: 1, core, is_reference: true });
    }

    // Parameters line up from both ends, as far as the first class by value. An optimiser may have dropped any.
    let is_plain = |pair: &(&Spelled<'_>, _)| params.len() == listed.len() || !matches!(pair.0, Spelled::ByValue);
    let mut pairs: Vec<_> = listed.iter().zip(&params).take_while(is_plain).collect();
    let is_pointer = |value| module.types.is_pointer(module.ty(value));
    if params.len() != listed.len() {
        (!is_exact).then_some(())?;
        pairs.extend(listed.iter().rev().zip(params[pairs.len()..].iter().rev()).take_while(is_plain));
    }
    let lines_up = |&(spelled, param): &(&Spelled<'_>, &(usize, Value))| match spelled {
        Spelled::Number => !is_pointer(param.1),
        Spelled::ByValue => true,
        Spelled::Pointer { .. } => is_pointer(param.1),
    };
    pairs.iter().all(lines_up).then_some(())?;
    let has_wide_long = module.types.layout.pointer(crate::ir::Space::FUNCTION).bits == 64;
    for (&spelled, &(_, param)) in pairs {
        let Spelled::Pointer { stars: stars @ 1..8, core, .. } = spelled else { continue };
        let is_class = split(core, " ").len() == 1
            && !core.ends_with([')', ']'])
            && !matches!(core, "wchar_t" | "half" | "__int128");
        let core = number(core, has_wide_long)
            .map(Member::Scalar)
            .or_else(|| is_class.then(|| Member::Record(records.named(core))));
        records.stated.extend(core.map(|core| Stated { param, pointee: Pointee { stars: stars - 1, core } }));
    }
    Some(())
}

/// A parameter that may be the `self` of a method of Rust's.
struct Receiver {
    param: Value,
    ty: String,
    bytes: u64,
    is_certain: bool,
}

/// Rust's names have no parameters. But a method has its type in its path, and a reference has that type's size.
fn receiver(module: &Module<'_>, function: Function, path: &str) -> Option<Receiver> {
    let &(position, param) = own_params(module, function).first()?;
    let bytes = module[function].attributes.param(position).int("dereferenceable")?;
    let dropped = path
        .strip_prefix("core::ptr::drop_in_place")
        .and_then(|rest| rest.trim_start_matches("::").strip_prefix('<')?.strip_suffix('>'));
    let ty = dropped.or_else(|| {
        let mut pieces = split(path, "::");
        pieces.pop_if(|last| last.starts_with('<'));
        let method = pieces.pop()?;
        let is_constructor = ["new", "from", "try_from", "with_", "{"].iter().any(|start| method.starts_with(start));
        let scope = &path[..pieces.iter().map(|piece| piece.len() + 2).sum::<usize>().checked_sub(2)?];
        let implemented = scope.strip_prefix('<').and_then(|inner| inner.strip_suffix('>'));
        (!is_constructor).then(|| implemented.map_or(scope, |inner| split(inner, " as ")[0]))
    })?;
    let is_struct = split(ty, "::").last()?.starts_with(|first: char| first.is_ascii_uppercase()) && ty.contains("::");
    let is_named = ty.starts_with(|first: char| first.is_ascii_alphabetic()) && !ty.starts_with("dyn ");
    (is_struct && is_named).then(|| Receiver { param, ty: ty.into(), bytes, is_certain: dropped.is_some() })
}

/// A function without `self` may take another reference first, so only a type's most common size counts.
fn state_receivers(receivers: &[Receiver], records: &mut Records<'_>) {
    let mut counts = Map::<(&str, u64), usize>::default();
    for receiver in receivers {
        *counts.entry((&receiver.ty, receiver.bytes)).or_default() +=
            if receiver.is_certain { receivers.len() } else { 1 };
    }
    let mut sizes = Map::<&str, (usize, u64)>::default();
    for (&(ty, bytes), &count) in &counts {
        sizes.entry(ty).and_modify(|best| *best = (count, bytes).max(*best)).or_insert((count, bytes));
    }
    for receiver in receivers.iter().filter(|receiver| sizes[&receiver.ty[..]].1 == receiver.bytes) {
        let core = Member::Record(records.named(&receiver.ty));
        records.stated.push(Stated { param: receiver.param, pointee: Pointee { stars: 0, core } });
    }
}
