// With -g, the member `tail` is declared as a pointer to a pointer, and used as a pointer to a struct.
struct Node { struct Node *next; long value; };
struct Queue { long count; struct Node **tail; };
struct Queue queue;
struct Node node;

long last(struct Queue *q) { return ((struct Node *)q->tail)->value; }
