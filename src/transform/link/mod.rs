//! Defines a module's declarations from other modules.
//!
//! Only what the module needs is copied, and it becomes internal: a library adds no export and no
//! kernel. Symbols meet by name, and the strongest definition wins, as in a native linker.
//!
//! A copied instruction is its own [`Place`](crate::ir::Place), past all of the input's. Linking is
//! deterministic, so a diagnostic finds it again by linking anew.

mod copy;
pub mod embedded;
mod symbols;
mod types;

use bumpalo::Bump;

use self::copy::Library;
use self::symbols::{Scope, Strength, Symbols};
use crate::config::options::{Limits, LinkedFile, Options};
use crate::diagnostic::{Code, Fault, Locator, Result, Severity};
use crate::ir::{Map, Module, Name, Place, Value, verify};
use crate::read;

/// Resolves the module's declarations from the files that the options name.
pub fn files(module: &mut Module<'_>, options: &Options) -> Result<()> {
    if options.link.is_empty() {
        return Ok(());
    }
    let libraries = options.link.iter().map(|file| read_file(file, module.arena, &options.limits).map(Library::new));
    let libraries = libraries.collect::<Result<_>>()?;
    let shared: Vec<Value> = module.shared_symbols().collect();
    resolve(module, &shared, libraries)?;
    symbols::make_names_distinct(module);
    Ok(())
}

/// Links the symbols at the addresses `shared`, and no others, with named libraries.
fn resolve<'a>(module: &mut Module<'a>, shared: &[Value], mut libraries: Vec<Library<'a>>) -> Result<()> {
    let mut scope = Scope::new(module, shared);
    let winners = choose_definitions(module, &scope, &libraries)?;
    while let Some(address) = scope.undefined.pop() {
        let Some(winner) = winners.get(&module.symbol_at(address).name) else { continue };
        libraries[winner.library].define(module, &mut scope, address, winner.address)?;
    }
    Ok(())
}

#[derive(Clone, Copy)]
struct Definition {
    library: usize,
    address: Value,
    strength: Strength,
}

/// For each name, the first of the libraries' strongest definitions, unless the module's own is as strong.
fn choose_definitions<'a>(
    module: &Module<'a>,
    scope: &Scope<'a>,
    libraries: &[Library<'a>],
) -> Result<Map<Name<'a>, Definition>> {
    let mut winners = Map::<Name, Definition>::default();
    for (library, Library { source, name: file, .. }) in libraries.iter().enumerate() {
        for address in source.shared_symbols() {
            let name = source.symbol_at(address).name;
            let strength = source.strength(address);
            let earlier = winners.get(&name);
            let own = scope.find(name);
            let rival = earlier.map(|earlier| earlier.strength).or(own.map(|own| module.strength(own)));
            if strength == Strength::Strong && rival == Some(strength) {
                let other =
                    earlier.map_or("the input".into(), |earlier| format!("`{}`", libraries[earlier.library].name));
                let message = format!("`@{name}` is defined in both {other} and `{file}`");
                return Err(Fault::new(Code::DuplicateSymbol, message));
            }
            if strength > rival.unwrap_or(Strength::Declared) {
                winners.insert(name, Definition { library, address, strength });
            }
        }
    }
    Ok(winners)
}

fn read_file<'a>(file: &LinkedFile, arena: &'a Bump, limits: &Limits) -> Result<(Name<'a>, Module<'a>)> {
    // Names are borrowed from the bytes, and outlive the options.
    let name = Name::from(&*arena.alloc_str(&file.name));
    let bytes = arena.alloc_slice_copy(&file.bytes);
    let module = read::read(bytes, arena, limits).map_err(|fault| in_file(&fault, file, None))?;
    verify::input(&module).map_err(|fault| in_file(&fault, file, Some(&module)))?;
    Ok((name, module))
}

/// Spells out the places of a fault in a linked file, which mean nothing in the input.
fn in_file(fault: &Fault, file: &LinkedFile, module: Option<&Module<'_>>) -> Fault {
    let found = Locator::new(&file.bytes, module).diagnostic(fault, Severity::Error);
    let name = Name::from(file.name.as_str());
    let fault = Fault::new(found.code, format!("cannot link `{name}`: {}", found.message)).help(found.help);
    found.labels.iter().fold(fault, |fault, label| {
        let parts = [
            label.position.map(|position| format!("at {name}:{}:{}", position.line, position.column)),
            label.byte.map(|byte| format!("at byte {byte} of {name}")),
            label.function.as_ref().map(|function| format!("in `{function}`")),
            label.excerpt.as_ref().map(|excerpt| format!("`{}`", excerpt.trim())),
            Some(label.message.clone()).filter(|message| !message.is_empty()),
        ];
        fault.label(Place::NOWHERE, parts.into_iter().flatten().collect::<Vec<_>>().join(": "))
    })
}
