/*!
[config]
name: an address from the host, in a kernel that also tests a buffer's alignment
[test]
kernel_name: k
global_size: 1
arg_in: 0 buffer uint[2] 5 6
arg_out: 0 buffer uint[2] 5 77
arg_in: 1 ulong @100
arg_in: 100 buffer uint[1] 77
!*/
// also-build: -O0
// also(vulkan): --buffers-by-address
// also(vulkan): --without int8,int16,int64,storage8,storage16

// The test must not make `peek` read `out` instead.

__attribute__((noinline)) uint peek(ulong address) { return *(global uint *)address; }

kernel void k(global uint *out, ulong address) {
    if ((ulong)out % 16 == 0) out[1] = peek(address);
}
