/*!
[test]
kernel_name: k
global_size: 8
arg_in: 0 buffer uint[8] 0 1 2 3 5 8 13 22
arg_out: 0 buffer uint[8] 50001 51085 51845 51910 486 486 486 486
!*/
// also-build: -O0

// Jumps go into an inner loop from outside both, and out of both from inside.

static uint compute(uint x) {
    uint sum = 1, i = 0, j = 0;
    if (x % 3 == 2) goto inside;
    for (; i < x; i++) {
        for (j = 0; j < 4; j++) {
            sum += i * j;
            if (sum % 11 == 0) goto again;
        inside:
            sum = sum * 3 % 1009;
            if (sum % 37 == 5) goto out;
        }
        sum += 1000;
    again:;
    }
    sum += 50000;
out:
    return sum + j;
}

kernel void k(global uint *data) { data[get_global_id(0)] = compute(data[get_global_id(0)]); }
