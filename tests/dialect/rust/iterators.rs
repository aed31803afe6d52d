// Chains of iterators over rows, which the host's optimiser unrolls and vectorises, in a grid-stride loop.
/*!
[test]
kernel_name: summarize
global_size: 4 0 0
local_size: 2 0 0
arg_in: 0 buffer int[135] 36 -17 15 10 -7 11 19 -5 14 -13 35 -19 5 3 -17 2 17 -19 -20 -6 -13 27 -13 17 29 38 -13 31 39 17 2 -9 -15 30 25 5 9 -19 5 37 7 36 2 -1 24 9 2 -4 18 25 23 38 -4 16 -20 16 11 -7 -9 -3 39 3 5 15 39 23 13 -17 9 13 -15 37 19 -7 -17 5 -17 -18 20 27 26 -11 -20 19 -7 -6 7 36 29 32 22 12 23 18 39 30 4 -10 20 -10 29 -18 22 10 -15 7 1 -8 -16 34 15 37 -18 39 -5 32 25 7 13 -2 29 9 4 -14 -14 -16 -8 -2 26 11 38 -12 33 1 2
arg_in: 1 ulong 135
arg_in: 2 buffer int[19] -4 -2 2 -1 -1 -4 1 1 -2 3 -3 3 -4 -2 2 -4 -3 -1 2
arg_in: 3 ulong 19
arg_out: 4 buffer int[28] -482 8 0 -20 -17 8 9 30 -250 8 13 16 127 9 7 -1 24 9 18 18 -296 7 18 -18 -16 8 16 -12
!*/
// also-build: -C opt-level=0
#![no_std]
#[path = "data/gpu.rs"]
mod gpu;

#[repr(C)]
pub struct Summary {
    dot: i32,
    rises: u32,
    peak: u32,
    last_even: i32,
}

#[unsafe(no_mangle)]
#[unsafe(link_section = "kernel")]
pub fn summarize(matrix: &[i32], weights: &[i32], out: *mut Summary) {
    let rows = matrix.chunks_exact(weights.len()).enumerate();
    for (i, row) in rows.skip(gpu::global_id(0)).step_by(gpu::global_size(0)) {
        let summary = Summary {
            dot: row.iter().zip(weights).map(|(a, b)| a * b).sum(),
            rises: row.windows(2).filter(|pair| pair[0] < pair[1]).count() as u32,
            peak: row.iter().enumerate().max_by_key(|&(_, v)| v).map_or(0, |(at, _)| at as u32),
            last_even: row.iter().rev().copied().find(|v| v % 2 == 0).unwrap_or(-1),
        };
        unsafe { out.add(i).write(summary) };
    }
}
