//! Turns any bytes into a kernel that is valid and has no undefined behaviour.
//!
//! The programs aim at what is hard to translate: memory read as several types, pointers that pass
//! through phis, aggregates, memory and calls, indices whose parts overflow, odd widths and lane
//! counts, floats that round, irreducible flow, recursion, barriers with traps between them, and
//! arguments that are null, equal, overlapping or tables of pointers.
//! Each byte is one choice and zero is always the plainest, so fewer or smaller
//! bytes give a smaller program.

mod addresses;
mod function;
mod memory;
mod types;
mod values;

use std::collections::BTreeSet;
use std::fmt::Write;

pub use self::addresses::Addresses;
use self::addresses::Spot;
use self::function::{Body, Signature};
use self::types::Ty;

/// The size of each object in memory, and of each thread's share of a buffer.
const OBJECT: u32 = 256;
/// Every pointer is aligned to 16 bytes and has this many after it.
const ROOM: u32 = 128;

/// A kernel that takes two buffers and runs as one work-group, with the functions that it calls.
#[derive(Clone)]
#[non_exhaustive]
pub struct Program {
    /// The kernel's name, with which all its symbols start.
    pub name: String,
    /// The size of the work-group. With more than one thread there are barriers.
    pub threads: u32,
    /// Whether a thread may reach a trap. LLVM's optimiser need not keep the stores ahead of one.
    pub may_trap: bool,
    /// Whether the first buffer is passed for both arguments.
    pub is_aliased: bool,
    /// Its arguments, if it observes their addresses. It then takes four.
    pub addresses: Option<Addresses>,
    /// Whether some function calls itself.
    pub is_recursive: bool,
    /// The buffers before the launch.
    pub buffers: [Vec<u8>; 2],
    definitions: String,
    declarations: BTreeSet<String>,
}

impl Program {
    /// The program that `choices` spell.
    pub fn new(name: &str, choices: &[u8]) -> Self {
        let mut choices = Choices(choices.iter());
        let mut rng = fastrand::Rng::with_seed(choices.below(256).into());
        let threads = if choices.one_in(6) { 4 } else { 1 };
        let may_trap = threads > 1 && choices.one_in(2);
        let addresses = (threads == 1 && choices.one_in(4)).then(|| Addresses::new(&mut choices));
        let is_aliased = addresses.is_none() && choices.one_in(6);
        let size = OBJECT * threads + if addresses.is_some() { ROOM } else { 0 };
        let mut noise = |bytes| (0..bytes).map(|_| rng.u8(..)).collect::<Vec<u8>>();
        let buffers = [noise(size), noise(size)];
        let table = noise(OBJECT);
        let palette = (0..=choices.below(5)).map(|_| Ty::number(&mut choices)).collect();
        let in_memory = (0..=choices.below(4)).map(|_| Ty::for_memory(&mut choices)).collect();
        let definitions = Default::default();
        let declarations = Default::default();
        let functions = Default::default();
        let mut generator = Generator {
            choices,
            name,
            threads,
            may_trap,
            is_aliased,
            addresses,
            is_recursive: false,
            palette,
            in_memory,
            functions,
            definitions,
            declarations,
        };

        generator.globals(&table);
        // Each function has a share of the choices, so that the first does not use them all up.
        for remaining in (2..2 + generator.choices.below(4) as usize).rev() {
            let all = generator.choices.0.as_slice();
            let (share, rest) = all.split_at(all.len() / remaining);
            generator.choices = Choices(share.iter());
            Body::helper(&mut generator);
            generator.choices = Choices(rest.iter());
        }
        Body::kernel(&mut generator);
        Self {
            name: name.into(),
            threads,
            may_trap,
            is_aliased,
            addresses: generator.addresses,
            is_recursive: generator.is_recursive,
            buffers,
            definitions: generator.definitions,
            declarations: generator.declarations,
        }
    }

    pub(super) fn second_argument(&self) -> Spot {
        self.addresses.as_ref().map_or((usize::from(!self.is_aliased), 0), |addresses| addresses.second)
    }

    pub(super) fn bytes_per_argument(&self) -> u64 {
        (OBJECT * self.threads).into()
    }

    /// One module of LLVM text with all of `programs`. Its layout agrees with that of x86-64 and AArch64.
    pub fn module(programs: &[Self]) -> String {
        let mut text = String::from(
            "target datalayout = \"e-i64:64-i128:128-v24:32-v48:64-v96:128-v192:256\"\ntarget triple = \"spir64\"\n\n",
        );
        text.extend(programs.iter().map(|program| &*program.definitions));
        let declarations: BTreeSet<&String> = programs.iter().flat_map(|program| &program.declarations).collect();
        declarations.into_iter().for_each(|declaration| _ = writeln!(text, "declare {declaration}"));
        text
    }
}

struct Choices<'c>(std::slice::Iter<'c, u8>);

impl Choices<'_> {
    fn below(&mut self, bound: u32) -> u32 {
        self.0.next().map_or(0, |&byte| u32::from(byte) % bound)
    }

    fn one_in(&mut self, odds: u32) -> bool {
        self.below(odds) == odds - 1
    }

    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len() as u32) as usize].clone()
    }
}

struct Generator<'g> {
    choices: Choices<'g>,
    name: &'g str,
    threads: u32,
    may_trap: bool,
    is_aliased: bool,
    addresses: Option<Addresses>,
    is_recursive: bool,
    /// The few types that the program computes in, so that its values meet.
    palette: Vec<Ty>,
    /// The types as which it accesses memory. With only one, memory is well typed.
    in_memory: Vec<Ty>,
    functions: Vec<Signature>,
    definitions: String,
    declarations: BTreeSet<String>,
}

impl Generator<'_> {
    fn globals(&mut self, table: &[u8]) {
        let words = table.as_chunks().0.iter().map(|&word| format!("i32 {}", i32::from_le_bytes(word)));
        let name = self.name;
        let words = words.collect::<Vec<_>>().join(", ");
        let shared = Ty::Array(self.object_type().into(), self.threads);
        // A thread that has trapped sends nothing.
        let mail = if self.may_trap { "[i64 1, i64 2, i64 3, i64 4]" } else { "undef" };
        self.definitions = format!(
            "@{name}.table = internal addrspace(2) constant [{} x i32] [{words}], align 16\n\
             @{name}.shared = internal addrspace(3) global {shared} undef, align 16\n\
             @{name}.mailbox = internal addrspace(3) global [4 x i64] {mail}, align 16\n\n",
            OBJECT / 4
        );
    }

    /// A type of [`OBJECT`] bytes.
    fn object_type(&mut self) -> Ty {
        let element = self.choices.pick(&self.in_memory);
        let element = if element.bytes().is_power_of_two() { element } else { Ty::Int(8) };
        let filled = |element: Ty, bytes: u32| Ty::Array(element.clone().into(), bytes / element.bytes());
        match self.choices.below(3) {
            0 => filled(element, OBJECT),
            1 => Ty::Array(filled(element, OBJECT / 4).into(), 4),
            _ => Ty::Struct(vec![filled(element, OBJECT / 2), filled(Ty::Int(32), OBJECT / 2)]),
        }
    }

    /// A type for a variable, a parameter or a result.
    fn any_type(&mut self, depth: u32) -> Ty {
        match self.choices.below(if depth == 0 { 6 } else { 9 }) {
            0..4 => self.choices.pick(&self.palette),
            4..6 => Ty::Pointer(self.choices.pick(&[1, 0, 1, 3, 4, 2])),
            6 => Ty::Array(self.any_type(depth - 1).into(), 1 + self.choices.below(3)),
            _ => Ty::Struct((0..=self.choices.below(3)).map(|_| self.any_type(depth - 1)).collect()),
        }
    }
}
