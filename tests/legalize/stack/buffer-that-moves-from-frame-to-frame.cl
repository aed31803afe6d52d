/*!
[test]
kernel_name: k
global_size: 1
arg_in: 0 buffer int[7] 5 3 9 1 7 2 8
arg_out: 0 buffer int[7] 1 2 3 5 7 8 9
arg_in: 1 int 7
!*/
// also-build: -O0
// flags(vulkan): --without device-address

static void sort(global int *items, int count) {
    if (count < 2) return;
    int below = 0, pivot = items[count - 1];
    for (int i = 0; i < count; i++) {
        int item = items[i];
        if (item <= pivot) items[i] = items[below], items[below++] = item;
    }
    sort(items + below, count - below);
    sort(items, below - 1);
    items[0] += 0;
}

kernel void k(global int *items, int count) { sort(items, count); }
