/*!
[config]
build_options: -cl-std=CL2.0
[test]
kernel_name: tree
global_size: 1 0 0
arg_in: 0 buffer int[4] 5 2 8 1
arg_out: 1 buffer int[4] 1 2 5 8
arg_in: 2 int 4
[test]
kernel_name: queue
global_size: 1 0 0
arg_in: 0 buffer int[4] 5 2 8 1
arg_out: 1 buffer int[4] 1 8 2 5
arg_in: 2 int 4
[test]
kernel_name: shared_list
global_size: 4 0 0
local_size: 4 0 0
arg_in: 0 buffer int[4] 5 2 8 1
arg_out: 1 buffer int[4] 16 11 9 1
arg_in: 2 int 4
!*/
// Links and buffers are all generic pointers, in nodes that are reached only through memory.
// targets: vulkan
// also-build: -O0

typedef struct Tree { struct Tree *left, *right; int *key; } Tree;

kernel void tree(global int *in, global int *out, int count) {
    Tree nodes[8], *root = 0;
    for (int i = 0; i < count; i++) {
        Tree **place = &root;
        while (*place) place = in[i] < *(*place)->key ? &(*place)->left : &(*place)->right;
        nodes[i] = (Tree){0, 0, in + i};
        *place = &nodes[i];
    }
    Tree *waiting[8], *at = root;
    for (int depth = 0; at || depth; at = at->right) {
        for (; at; at = at->left) waiting[depth++] = at;
        at = waiting[--depth];
        *out++ = *at->key;
    }
}

typedef struct Ring { struct Ring *previous, *next; int *value; } Ring;

kernel void queue(global int *in, global int *out, int count) {
    Ring head = {&head, &head, 0}, nodes[8];
    for (int i = 0; i < count; i++) {
        nodes[i] = (Ring){head.previous, &head, in + i};
        head.previous->next = &nodes[i];
        head.previous = &nodes[i];
    }
    for (Ring *at = head.previous; at != &head; at = at->previous) *out++ = *at->value;
}

kernel void shared_list(global int *in, global int *out, int count) {
    local Ring nodes[4];
    int i = get_local_id(0), sum = 0;
    nodes[i].value = in + i;
    nodes[i].next = i + 1 < count ? &nodes[i + 1] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (Ring *at = &nodes[i]; at; at = at->next) sum += *at->value;
    out[i] = sum;
}
