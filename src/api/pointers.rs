//! The recovered type of every pointer, and how well the evidence agrees on it.

use serde::Serialize;

use crate::backend::llvm14::print::Spellings;
use crate::config::options::Options;
use crate::config::profile::Profile;
use crate::config::target::LLVM_14;
use crate::datalog::var::Var;
use crate::diagnostic::Error;
use crate::infer::rewrite::Pointees;
use crate::infer::solve::{Goal, Solution};
use crate::ir::print::{self, Printer};
use crate::ir::{Module, Type};

/// A pointer of the input, or an array of them, with its recovered type.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Pointer {
    /// What it is.
    pub kind: PointerKind,
    /// The function that it belongs to, as `@name`, or the struct that it is a field of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner: Option<String>,
    /// `%name` or `@name`, as the input spells it. A result and a field have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The position of a parameter or a field, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<u32>,
    /// Its type in LLVM's typed syntax, such as `float addrspace(1)*`. A global's is that of its address.
    #[serde(rename = "type")]
    pub ty: String,
    /// How well the evidence agrees on it.
    pub support: Support,
}

/// Where a pointer stands in a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum PointerKind {
    /// A field of a struct.
    Field,
    /// The address of a global.
    Global,
    /// The result of a function.
    Result,
    /// A parameter of a function.
    Parameter,
    /// The result of an instruction.
    Value,
}

/// How well the evidence agrees on a pointer's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Support {
    /// A declaration or its uses show it, and all that it flows with agrees.
    Unanimous,
    /// Some use or neighbour has another type, and so needs a cast.
    Contested,
    /// Nothing disagrees, but the evidence may be that of a first member, or of a `void *`'s only use.
    Tentative,
    /// Nothing tells, so it points at `i8`.
    NoEvidence,
}

/// Recovers the type of every pointer field, global, result, parameter and value, in that order.
///
/// The types are those of [`crate::typed_llvm`]. The list serializes as `--emit types` writes it.
///
/// ```
/// use pointee::Support;
///
/// let input = b"define void @clear(ptr %p) {\n  store i16 0, ptr %p\n  ret void\n}";
/// let pointers = pointee::recover_types(input, &pointee::Options::default())?;
/// assert_eq!((&pointers[0].ty[..], pointers[0].support), ("i16*", Support::Tentative));
/// # Ok::<(), pointee::Error>(())
/// ```
///
/// # Errors
///
/// Invalid input is refused, and so are hints that do not fit it.
pub fn recover_types(input: &[u8], options: &Options) -> Result<Vec<Pointer>, Error> {
    super::typing::as_written(input, options, |mut module| {
        let solution = crate::infer::choose_types(&mut module, Goal::Listed, &Profile::new(&LLVM_14, options))?;
        let entries = entries(&module, &solution);
        let mut pointees = Pointees::new(&solution);
        let types = &mut module.types;
        for (field, var) in solution.variables.fields() {
            types.fields[field].ty = pointees.complete(types, types[field].ty, Some(var));
        }
        let typed: Vec<Type> = entries.iter().map(|entry| pointees.complete(types, entry.1, entry.2)).collect();
        let mut spellings = Spellings::new(types);
        let pointers = entries.into_iter().zip(typed).map(|((pointer, _, var), ty)| {
            let support = match var.filter(|&var| solution.answers[var].pointee.is_some()) {
                None => Support::NoEvidence,
                Some(var) if solution.answers[var].is_contested => Support::Contested,
                Some(var) if solution.answers[var].is_unanimous => Support::Unanimous,
                Some(_) => Support::Tentative,
            };
            Pointer { ty: spellings.of(ty).into(), support, ..pointer }
        });
        Ok(pointers.collect())
    })
}

/// Each pointer, still without its type, beside its opaque type and its variable.
fn entries(module: &Module<'_>, solution: &Solution) -> Vec<(Pointer, Type, Option<Var>)> {
    let types = &module.types;
    let variables = &solution.variables;
    let mut entries = Vec::new();
    let mut add = |kind, owner: Option<&String>, name, position, ty, var| {
        if types.is_pointer(types.decay(ty)) {
            let pointer = Pointer {
                kind,
                owner: owner.cloned(),
                name,
                position,
                ty: String::new(),
                support: Support::NoEvidence,
            };
            entries.push((pointer, ty, var));
        }
    };
    for (field, var) in variables.fields() {
        let owner = print::ty(types, types[field].owner);
        add(PointerKind::Field, Some(&owner), None, Some(types.position(field)), types[field].ty, Some(var));
    }
    for address in module.live_globals().into_iter().map(|global| module[global].address) {
        let name = Printer::new(module).value(address).to_string();
        add(PointerKind::Global, None, Some(name), None, module.ty(address), variables.value(address));
    }
    for function in module.live_functions() {
        let data = &module[function];
        let printer = Printer::like_input(module, Some(function));
        let owner = Some(printer.value(data.address).to_string());
        add(
            PointerKind::Result,
            owner.as_ref(),
            None,
            None,
            types.signature(data.signature).0,
            variables.result(function),
        );
        let params = (0..).zip(data.params).map(|(position, &param)| (PointerKind::Parameter, Some(position), param));
        let values = params.chain(module.insts(function).map(|inst| (PointerKind::Value, None, inst)));
        for (kind, position, value) in values.filter(|entry| types.has_pointer(module.ty(entry.2))) {
            let name = Some(printer.value(value).to_string());
            add(kind, owner.as_ref(), name, position, module.ty(value), variables.value(value));
        }
    }
    entries
}
