/*!
[test]
kernel_name: k
global_size: 2
arg_in: 0 buffer int[2] 0 1000
arg_out: 0 buffer int[2] 13428 13318
!*/
// 4,096 strings times 256 loads would be a million pairs of a pointer and an origin.
// targets: vulkan

#define TEXT(n) #n
#define NUMBER(n) TEXT(n),
#define FOUR(x) x() x() x() x()
#define NEXT() NUMBER(__COUNTER__)
#define SIXTEEN() NEXT() NEXT() NEXT() NEXT() NEXT() NEXT() NEXT() NEXT() NEXT() NEXT() NEXT() NEXT() NEXT() NEXT() NEXT() NEXT()
#define ROW() FOUR(SIXTEEN) FOUR(SIXTEEN) FOUR(SIXTEEN) FOUR(SIXTEEN)

constant char *constant numbers[] = {
    ROW() ROW() ROW() ROW() ROW() ROW() ROW() ROW() ROW() ROW() ROW() ROW() ROW() ROW() ROW() ROW()
};

kernel void k(global int *values) {
    int first = values[get_global_id(0)] + 100, sum = 0;
#pragma unroll
    for (int i = 0; i < 256; i++)
        sum += numbers[first + i][2];
    values[get_global_id(0)] = sum;
}
