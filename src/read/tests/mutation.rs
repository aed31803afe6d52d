//! Damaged input ends in a module or in a fault, on a small stack and in bounded memory.

use std::fs;

use bumpalo::Bump;
use fastrand::Rng;

use super::{assemble, data};
use crate::config::options::Limits;
use crate::diagnostic::Code;
use crate::ir::verify;
use crate::read::read;

const ROUNDS: u64 = 1000;

/// Whether `input` is accepted.
fn survives(input: &[u8]) -> bool {
    let arena = Bump::new();
    let result = read(input, &arena, &Limits::default()).and_then(|module| verify::input(&module));
    assert!(arena.allocated_bytes() < 64 << 20);
    result.inspect_err(|fault| assert_ne!(fault.0.code, Code::Internal)).is_ok()
}

fn mutate(original: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut input = original.to_vec();
    for _ in 0..rng.usize(1..4) {
        let at = rng.usize(..input.len());
        let from = rng.usize(..original.len());
        let piece = &original[from..(from + rng.usize(1..12)).min(original.len())];
        match rng.u8(..if original.is_ascii() { 6 } else { 4 }) {
            0 | 1 => input[at] ^= 1 << rng.u8(..8),
            2 => input[at] = rng.u8(..),
            3 => input[at..].iter_mut().zip(piece).for_each(|(byte, other)| *byte = *other),
            4 => drop(input.splice(at..at, piece.iter().copied())),
            _ => drop(input.drain(at..(at + piece.len()).min(input.len()))),
        }
    }
    input
}

fn campaign(original: Vec<u8>) {
    let run = move || {
        assert!(survives(&original));
        let refused = (0..ROUNDS).filter(|&seed| !survives(&mutate(&original, &mut Rng::with_seed(seed)))).count();
        assert!(refused as u64 > ROUNDS / 4 && (refused as u64) < ROUNDS, "{refused} are refused");
        for length in (0..original.len()).step_by(13) {
            survives(&original[..length]);
        }
    };
    std::thread::Builder::new().stack_size(512 << 10).spawn(run).unwrap().join().unwrap();
}

#[test]
fn text() {
    ["opaque_pointers.ll", "typed_pointers.ll"].into_iter().for_each(|file| campaign(fs::read(data(file)).unwrap()));
}

#[test]
fn bitcode() {
    campaign(assemble(22, &fs::read(data("opaque_pointers.ll")).unwrap()));
    campaign(assemble(14, &fs::read(data("typed_pointers.ll")).unwrap()));
}

#[test]
fn dxil() {
    campaign(fs::read(data("../../dialect/direct3d/dxil/shared_float_atomics.dxil")).unwrap());
}
