//! Interprets a generated program before and after the stages of its translation.

use std::cell::RefCell;
use std::rc::Rc;

use bumpalo::Bump;

use super::finding::guarded;
use super::host::{interpret, is_half_bound};
use super::{Finding, Program, Verdict};
use crate::config::options::Options;
use crate::config::timing::Stopwatch;
use crate::diagnostic::Fault;
use crate::pipeline;
use crate::testing::interpret::{Poison, Stop};

/// The contents of a program's buffers.
pub type Buffers = [Vec<u8>; 2];

/// How many instructions a program may run as it is generated.
const FUEL: u64 = 10_000;

impl Program {
    /// What the program leaves in its buffers, or `None` if it runs for too long.
    ///
    /// # Errors
    ///
    /// The program must be read, and have no undefined behaviour.
    pub fn interpret(&self) -> Verdict<Option<Buffers>> {
        let arena = Bump::new();
        let text = Self::module(std::slice::from_ref(self));
        let module = pipeline::read(text.as_bytes(), &arena, &Options::default()).map_err(refused)?;
        match interpret(&module, self, Poison::Spreads, FUEL) {
            Err(Stop::OutOfFuel) => Ok(None),
            outcome => outcome.map(Some).map_err(|stop| Finding::new(format!("the generated program stops: {stop:?}"))),
        }
    }

    /// Translates `text`, which is this program or an optimised form of it. Gives the module, and whether the
    /// program ends soon enough to have been compared with what the emitter received.
    ///
    /// # Errors
    ///
    /// The module must be valid, and compute what the program does. A finding names the first stage that errs.
    pub fn check(&self, text: &str, options: &Options) -> Verdict<(Vec<u8>, bool)> {
        let owned = (text.to_owned(), self.clone(), options.clone());
        let is_compared = guarded(move || compare_stages(&owned.0, &owned.1, &owned.2))?;
        Ok((super::translate_valid(text.as_bytes(), options)?, is_compared))
    }

    /// A fixture that translates `text` with `options`, and expects what this program computes.
    pub fn fixture(&self, text: &str, options: &Options) -> Vec<u8> {
        let mut lines = vec!["/*!".into(), "[test]".into(), format!("kernel_name: {}", self.name)];
        lines.extend(["global_size", "local_size"].map(|key| format!("{key}: {}", self.threads)));
        let at = |(buffer, offset): (usize, u32)| format!("@{}+{offset}", 100 + buffer);
        let mut pointers = vec![at((0, 0)), at(self.second_argument())];
        if let Some(addresses) = &self.addresses {
            pointers.push(addresses.optional.map_or("null".into(), at));
            lines.push(format!("arg_in: 3 buffer ulong[5] {} 0", addresses.links.map(at).join(" ")));
        }
        lines.extend((0..).zip(pointers).map(|(position, pointer)| format!("arg_in: {position} pointer {pointer}")));
        let expected = self.interpret().ok().flatten();
        for (key, buffers) in [("arg_in", Some(&self.buffers)), ("arg_out", expected.as_ref())] {
            for (slot, bytes) in (100..).zip(buffers.into_iter().flatten()) {
                let words: Vec<String> =
                    bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word).to_string()).collect();
                lines.push(format!("{key}: {slot} buffer uint[{}] {}", words.len(), words.join(" ")));
            }
        }
        let header: String = lines.iter().map(|line| format!("; {line}\n")).collect();
        format!("{}{header}; !*/\n\n{text}", super::directives(options)).into_bytes()
    }
}

fn compare_stages(text: &str, program: &Program, options: &Options) -> Verdict<bool> {
    let Some(expected) = program.interpret()? else { return Ok(false) };
    let observe = |is_watched: fn(&str) -> bool| {
        let first_difference = Rc::new(RefCell::new(None));
        let difference = first_difference.clone();
        let program = program.clone();
        let expected = expected.clone();
        let stopwatch = Stopwatch::observing(move |stage, module| {
            let is_runnable = is_watched(stage) && !is_half_bound(module);
            let complaint = match is_runnable.then(|| interpret(module, &program, Poison::IsGarbage, 200 * FUEL)) {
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
    observe(|stage| stage == "emit").or_else(|_| observe(|_| true)).and(Ok(true))
}

fn refused(fault: Fault) -> Finding {
    Finding::new(format!("a valid program is refused: {}", fault.0.message))
}

/// Names the first byte that differs.
pub fn describe_difference(expected: &Buffers, found: &Buffers) -> String {
    let expected = expected.concat();
    let found = found.concat();
    let at = expected.iter().zip(&found).take_while(|(expected, found)| expected == found).count();
    format!("memory differs\nbyte {at} of the buffers is {:02x?}, not {:02x?}", found.get(at), expected.get(at))
}
