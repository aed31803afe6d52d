// A static in the section `workgroup` belongs to the work-group, and starts undefined whatever its initializer.
/*!
[test]
kernel_name: histogram
global_size: 48 0 0
local_size: 16 0 0
arg_in: 0 buffer uchar[110] 115 47 113 86 72 67 58 62 94 97 65 124 107 123 98 95 85 110 120 75 89 62 114 83 83 89 59 118 70 70 39 84 89 70 91 46 100 35 120 54 54 89 60 117 101 32 50 75 92 109 88 123 66 47 72 38 41 46 41 63 82 66 45 88 45 36 114 119 42 95 75 82 73 125 113 72 61 60 107 103 87 108 63 100 85 114 38 43 72 120 88 57 53 91 42 56 77 81 50 121 100 64 106 126 68 79 71 120 73 78
arg_in: 1 ulong 110
arg_in: 2 buffer uint[16] repeat 0
arg_out: 2 buffer uint[16] 2 5 10 5 6 5 9 5 12 10 4 11 5 6 8 7
arg_in: 3 buffer uint[3] 0 0 0
arg_out: 3 buffer uint[3] 5 4 5
arg_in: 4 ulong 3
!*/
// also-build: -C opt-level=0
#![no_std]
#[path = "data/gpu.rs"]
mod gpu;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

#[unsafe(link_section = "workgroup")]
static COUNTS: [AtomicU32; 16] = [const { AtomicU32::new(0) }; 16];

#[unsafe(no_mangle)]
#[unsafe(link_section = "kernel")]
pub fn histogram(text: &[u8], bins: &[AtomicU32; 16], fullest: &[AtomicU32]) {
    let own = gpu::local_id(0) % 16;
    COUNTS[own].store(0, Relaxed);
    gpu::barrier();
    let mut at = gpu::global_id(0);
    while let Some(byte) = text.get(at) {
        COUNTS[usize::from(byte % 16)].fetch_add(1, Relaxed);
        at += gpu::global_size(0);
    }
    gpu::barrier();
    let count = COUNTS[own].load(Relaxed);
    bins[own].fetch_add(count, Relaxed);
    if let Some(fullest) = fullest.get(gpu::group_id(0)) {
        fullest.fetch_max(count, Relaxed);
    }
}
