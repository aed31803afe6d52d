/*!
[config]
build_options: -cl-std=CL2.0
[test]
kernel_name: walk
global_size: 1
arg_in: 0 buffer int[3] 1 2 3
arg_in: 1 buffer int[3] 10 20 30
arg_out: 2 buffer int[1] 42
arg_in: 3 int 1
arg_in: 4 int 3
[test]
kernel_name: masked
global_size: 1
arg_in: 0 buffer int[3] 1 2 3
arg_in: 1 buffer int[3] 10 20 30
arg_out: 2 buffer int[1] 21
arg_in: 3 int 1
!*/
// Every pointer here is generic, so only the offsets tell a link from a buffer.
// targets: vulkan
// also-build: -O0
// also-build: -target spir

typedef struct Link { struct Link *next; } Link;
typedef struct { int *values; Link link; } Node;

kernel void walk(global int *a, global int *b, global int *out, int at, int count) {
    Node nodes[4];
    Link *head = 0;
    for (int i = 0; i < count; i++) {
        nodes[i].values = (i == 1 ? a : b) + at;
        nodes[i].link.next = head;
        head = &nodes[i].link;
    }
    int sum = 0;
    for (Link *link = head; link; link = link->next)
        sum += *((Node *)((char *)link - sizeof(int *)))->values;
    *out = sum;
}

typedef struct { int *buffers[2]; int **chosen[2]; } Table;

kernel void masked(global int *a, global int *b, global int *out, int at) {
    Table table;
    table.buffers[at & 1] = b;
    table.buffers[~at & 1] = a;
    table.chosen[0] = &table.buffers[0];
    table.chosen[1] = &table.buffers[1];
    *out = (*table.chosen[at & 1])[1] + (*table.chosen[~at & 1])[0];
}
