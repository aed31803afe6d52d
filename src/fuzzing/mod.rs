//! What the fuzzers share: a generator of programs, and the oracles that need no other program.
//!
//! Only the `fuzzing` feature builds this, and it is no part of the library's interface.

mod generate;

use std::cell::RefCell;
use std::rc::Rc;

use bumpalo::Bump;

pub use self::generate::Program;
use crate::diagnostic::Fault;
use crate::interpret::{Datum, Machine, Poison, Run, Stop};
use crate::ir::Module;
use crate::timing::Stopwatch;
use crate::{Code, Options, pipeline};

/// Something that must never happen.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// One line that is the same for findings with one cause.
    pub kind: String,
    /// All that is known.
    pub detail: String,
}

impl Finding {
    /// A finding whose kind is the first line of `detail`, less the numbers and names in it.
    pub fn new(detail: impl Into<String>) -> Self {
        let detail: String = detail.into();
        let is_general =
            |word: &&str| !word.contains(|c: char| c.is_ascii_digit() || "%@`'\"".contains(c)) || word.contains(".rs:");
        let words = detail.lines().next().unwrap_or_default().split(' ').filter(is_general);
        Self { kind: words.take(14).collect::<Vec<_>>().join(" "), detail }
    }
}

/// The contents of a program's buffers.
pub type Buffers = [Vec<u8>; 2];

/// Translates any bytes, and gives the module unless they are refused.
///
/// # Errors
///
/// A refusal must not be an internal error, and a module must parse.
pub fn translate(input: &[u8], options: &Options) -> Result<Result<Vec<u8>, String>, Finding> {
    match crate::translate(input, options) {
        Ok(translation) => match translation.to_text().lines().next_back() {
            Some(last) if last.starts_with("; the rest cannot be disassembled") => Err(Finding::new(last)),
            _ => Ok(Ok(translation.to_bytes())),
        },
        Err(error) if error.diagnostics().iter().any(|diagnostic| diagnostic.code == Code::Internal) => {
            Err(Finding::new(error.to_string()))
        }
        Err(error) => Ok(Err(error.to_string())),
    }
}

/// How many instructions a program may run as it is generated.
const FUEL: u64 = 10_000;

impl Program {
    /// What the program leaves in its buffers, or `None` if it runs for too long.
    ///
    /// # Errors
    ///
    /// The program must be read, and have no undefined behaviour.
    pub fn interpret(&self) -> Result<Option<Buffers>, Finding> {
        let (arena, text) = (Bump::new(), Self::module(std::slice::from_ref(self)));
        let module = pipeline::read(text.as_bytes(), &arena, &Options::default()).map_err(refused)?;
        match interpret(&module, self, Poison::Spreads, FUEL) {
            Err(Stop::OutOfFuel) => Ok(None),
            outcome => outcome.map(Some).map_err(|stop| Finding::new(format!("the generated program stops: {stop:?}"))),
        }
    }
}

/// Translates `text`, which is `program` or an optimised form of it, and interprets what the emitter
/// receives. Gives the buffers, or `None` if the program runs for too long.
///
/// # Errors
///
/// The text must translate, and compute what the program does. A finding names the first stage that errs.
pub fn compare_stages(text: &str, program: &Program, options: &Options) -> Result<Option<Buffers>, Finding> {
    let Some(expected) = program.interpret()? else { return Ok(None) };
    let observe = |is_watched: fn(&str) -> bool| {
        let first_difference = Rc::new(RefCell::new(None));
        let (difference, program, expected) = (first_difference.clone(), program.clone(), expected.clone());
        let stopwatch = Stopwatch::observing(move |stage, module| {
            let complaint = match is_watched(stage).then(|| interpret(module, &program, Poison::IsGarbage, 200 * FUEL))
            {
                Some(Ok(found)) if found != expected => describe_difference(&expected, &found),
                Some(Err(stop)) => format!("the program stops: {stop:?}"),
                _ => return,
            };
            difference.borrow_mut().get_or_insert_with(|| Finding::new(format!("after {stage}, {complaint}")));
        });
        let arena = Bump::new();
        let module = pipeline::read(text.as_bytes(), &arena, options).map_err(refused)?;
        pipeline::translate(module, options, stopwatch).map_err(refused)?;
        first_difference.take().map_or(Ok(()), Err)
    };
    observe(|stage| stage == "emit").or_else(|_| observe(|_| true)).map(|()| Some(expected))
}

fn refused(fault: Fault) -> Finding {
    Finding::new(format!("a valid program is refused: {}", fault.0.message))
}

/// Names the first byte that differs.
pub fn describe_difference(expected: &Buffers, found: &Buffers) -> String {
    let (expected, found) = (expected.concat(), found.concat());
    let at = expected.iter().zip(&found).take_while(|(expected, found)| expected == found).count();
    format!("memory differs\nbyte {at} of the buffers is {:02x?}, not {:02x?}", found.get(at), expected.get(at))
}

fn interpret(module: &Module<'_>, program: &Program, poison: Poison, fuel: u64) -> Run<Buffers> {
    let mut machine = Machine::new(module, poison)?;
    machine.fuel = fuel;
    machine.checks_alignment = module.live_globals().into_iter().all(|global| module[global].binding.is_none());
    machine.specializations.insert(0, program.threads.into());
    let addresses = [machine.buffer(&program.buffers[0])?, machine.buffer(&program.buffers[1])?];
    // Once Vulkan's interface is made, the arguments are the first bindings.
    for global in module.live_globals() {
        let binding = module[global].binding.filter(|binding| binding.set == 0);
        if let Some(&address) = binding.and_then(|binding| addresses.get(binding.binding as usize)) {
            machine.bind(global, address);
        }
    }
    let kernel = module.definitions().into_iter().find(|&function| module[function].symbol.name == &*program.name);
    let kernel = kernel.ok_or(Stop::Undefined("the kernel is gone"))?;
    machine.dispatch(kernel, &addresses.map(Datum::from), 1, program.threads)?;
    let [x, y] = addresses.map(|address| {
        let bytes = machine.read(address, program.buffers[0].len() as u64)?;
        bytes.into_iter().collect::<Option<Vec<u8>>>().ok_or(Stop::Undefined("poison is stored"))
    });
    Ok([x?, y?])
}
