/*!
[test]
kernel_name: walk
global_size: 1
arg_out: 0 buffer int[1] 6
!*/
// Cycles of types through an array of pointers and through a struct held by value get forward pointers.
// targets: opencl
// build_options: -O0
// check: OpTypeForwardPointer

struct holder;
struct node { struct node *children[2]; struct holder *holder; int value; };
struct holder { struct node node; };

int total(struct node *node) { return node->children[1]->value + node->holder->node.value + node->value; }

kernel void walk(global int *out) {
  struct holder holder = {{{0, 0}, 0, 1}};
  struct node leaf = {{0, 0}, 0, 2}, root = {{0, &leaf}, &holder, 3};
  *out = total(&root);
}
