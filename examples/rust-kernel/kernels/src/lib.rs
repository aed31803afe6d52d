//! A kernel in stable Rust, and its test on the CPU.
#![no_std]

use core::sync::atomic::Ordering::Relaxed;

use pointee_kernel::Axis::X;
use pointee_kernel::{AtomicF32, Float, barrier, global_id, kernel, local_id, local_size, shared};

shared!(static SUMS: [f32; 256]);

kernel! {
    /// Adds the lengths of a path's steps to `total`. A group's size is a power of two.
    pub fn path_length(points: &[[f32; 2]], total: &AtomicF32) {
        let step = points.get(global_id(X)..).and_then(<[_]>::first_chunk);
        let mut sum = step.map_or(0.0, |[from, to]| Float::hypot(to[0] - from[0], to[1] - from[1]));
        let (thread, mut reach) = (local_id(X), local_size(X) / 2);
        while reach > 0 {
            // SAFETY: each thread writes its own element, and barriers part the writes from the reads.
            unsafe { SUMS.write(thread, sum) };
            barrier();
            if thread < reach {
                sum += unsafe { SUMS.read(thread + reach) };
            }
            barrier();
            reach /= 2;
        }
        if thread == 0 {
            total.fetch_add(sum, Relaxed);
        }
    }
}

#[test]
fn adds_up_the_steps() {
    let points = [[0.0, 0.0], [3.0, 4.0], [3.0, 0.0], [8.0, 12.0], [8.0, 10.0], [7.0, 10.0]];
    let total = AtomicF32::new(0.0);
    pointee_kernel::cpu::launch([2, 1, 1], [4, 1, 1], || path_length(&points, &total));
    assert_eq!(total.load(Relaxed), 25.0);
}
