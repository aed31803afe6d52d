/*!
[test]
kernel_name: k
global_size: 8
arg_in: 0 buffer uint[8] 0 1 2 3 5 8 13 22
arg_out: 0 buffer uint[8] 0 5 10 10 480 56540 436230 311041685
!*/
// also-build: -O0

// Duff's device: a loop with four entries.

static uint compute(uint x) {
    uint sum = x, turns = x / 4 + 1;
    switch (x % 4) {
    case 0: do { sum = sum * 3 + 1;
    case 3:      sum ^= turns;
    case 2:      sum += sum >> 2;
    case 1:      sum *= 5;
            } while (--turns);
    }
    return sum;
}

kernel void k(global uint *data) { data[get_global_id(0)] = compute(data[get_global_id(0)]); }
