// A struct with another inside it, an array, a link and a function pointer. No instruction names it at -O2.
#include <stdlib.h>

struct Point { double x, y; };
struct Node { struct Node *next; struct Point at; int counts[4]; int total; double (*weigh)(struct Node *); };

static double by_height(struct Node *node) { return node->at.y; }

struct Node *make(struct Node *next) {
  struct Node *node = malloc(sizeof *node);
  node->next = next;
  node->weigh = by_height;
  return node;
}

void count(struct Node *node, int kind) { node->total += ++node->counts[kind]; }

double last(struct Node *node) {
  while (node->next) node = node->next;
  return node->weigh(node) + node->at.x;
}
