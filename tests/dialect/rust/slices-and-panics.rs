// Slices with bounds checks, `unwrap` and a checked division. A thread that panics ends there, and the others go on.
/*!
[test]
kernel_name: gather
global_size: 10 0 0
local_size: 5 0 0
arg_in: 0 buffer int[7] 5 2 13 7 4000 -3 9
arg_in: 1 ulong 7
arg_in: 2 buffer uint[9] 0 2 3 4 6 9 5 0 1
arg_in: 3 ulong 9
arg_in: 4 buffer int[10] 1 1 1 -7 1 1 3 0 2 1
arg_in: 5 ulong 10
arg_in: 6 buffer int[20] repeat -1
arg_out: 6 buffer int[20] 1 2097157 1 -1 1 -1 1 448818 1 -1 1 -1 1 3145727 1 -1 1 6815745 1 -1
!*/
// also-build: -C opt-level=0
#![no_std]
#[path = "data/gpu.rs"]
mod gpu;

#[inline(never)]
fn lookup(table: &[i32], index: u32, divisor: i32) -> i32 {
    let window = &table[index as usize..][..2];
    assert!(window[0] != 13, "entry {index} is unlucky");
    (window[0] + window[1].checked_mul(1 << 20).unwrap()) / divisor
}

#[unsafe(no_mangle)]
#[unsafe(link_section = "kernel")]
pub fn gather(table: &[i32], indices: &[u32], divisors: &[i32], out: *mut i32) {
    let i = gpu::global_id(0);
    unsafe { out.add(2 * i).write(1) };
    let value = lookup(table, indices[i], divisors[i]);
    unsafe { out.add(2 * i + 1).write(value) };
}
