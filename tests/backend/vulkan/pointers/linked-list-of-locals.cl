/*!
[test]
kernel_name: k
global_size: 1
arg_in: 0 buffer int[8] repeat 0
arg_in: 1 buffer int[16] 61477 10428 73634 51095 42811 32429 36302 54430 86813 33451 77991 36786 9836 97141 82348 81810
arg_in: 2 buffer int[16] 8885 765 5316 2544 2443 5019 266 8190 8785 2054 7997 6614 7905 1870 8509 7822
arg_out: 0 buffer int[8] 51095 5316 8885 32429 2443 10428 0 0
!*/
// also-build: -O0
// The nodes point at one another and at two buffers.
typedef struct Node { struct Node *next; global int *value; char weight; } Node;
kernel void k(global int *out, global int *a, global int *b) {
    Node pool[6], *head = 0;
    for (int i = 0; i < (a[3] & 1) + 5; i++) {
        Node **at = &head;
        pool[i] = (Node){0, i & 1 ? a + i : b + i, a[i] & 63};
        while (*at && (*at)->weight < pool[i].weight) at = &(*at)->next;
        pool[i].next = *at;
        *at = &pool[i];
    }
    for (Node *n = head; n; n = n->next) *out++ = *n->value;
}
