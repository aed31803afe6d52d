// A small interpreter with what C programs have: void pointers, tables of functions, unions, a first
// member for its container, varargs, computed gotos, atomics, assembly and wide numbers.
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct header { struct header *next; int kind; };
struct number { struct header header; double value; };
struct text { struct header header; char *letters; size_t length; };
struct pair { long first, second, third; };
union slot { struct header *object; long bits; };
struct operation { const char *name; double (*apply)(const struct number *, const struct number *); };

static struct header *objects;
static _Thread_local int allocations;
static struct header *_Atomic newest;
static jmp_buf failure;

static void *allocate(size_t size, int kind) {
  struct header *header = calloc(1, size);
  header->kind = kind;
  header->next = objects;
  allocations++;
  atomic_exchange(&newest, header);
  return objects = header;
}

static struct number *new_number(double value) {
  struct number *number = allocate(sizeof *number, 0);
  number->value = value;
  return number;
}

static struct text *new_text(const char *format, ...) {
  struct text *text = allocate(sizeof *text, 1);
  va_list arguments;
  va_start(arguments, format);
  text->letters = malloc(64);
  text->length = vsnprintf(text->letters, 64, format, arguments);
  va_end(arguments);
  return text;
}

static double add(const struct number *a, const struct number *b) { return a->value + b->value; }
static double angle(const struct number *a, const struct number *b) { return atan2(a->value, b->value); }
static double divide(const struct number *a, const struct number *b) {
  if (b->value == 0) longjmp(failure, 1);
  return isnormal(b->value) ? a->value / b->value : 0;
}

static const struct operation operations[] = {{"add", add}, {"angle", angle}, {"divide", divide}};
double sum(const struct number *, const struct number *) __attribute__((alias("add")));

static int by_name(const void *left, const void *right) {
  return strcmp(*(const char *const *)left, *(const char *const *)right);
}

__attribute__((noinline)) struct pair rotate(struct pair pair) {
  return (struct pair){pair.second, pair.third, (pair.first > pair.second) - (pair.first < pair.second)};
}

__attribute__((noinline)) long run(const unsigned char *code, long *cells) {
  static void *const handlers[] = {&&stop, &&increment, &&square};
  goto *handlers[*code++];
increment:
  cells[0]++;
  goto *handlers[*code++];
square:
  cells[0] = (long)((__int128)cells[0] * cells[0] % 1000003);
  goto *handlers[*code++];
stop:
  __asm__ volatile("" : "+m"(cells[0]) : "r"(code));
  return cells[0];
}

__attribute__((noinline)) void point_into(int **pointers, int *cells, int count) {
  for (int i = 0; i < count; i++) pointers[i] = &cells[i];
}

int main(int count, char **arguments) {
  const char *names[] = {"pear", "apple", "fig"};
  qsort(names, 3, sizeof *names, by_name);
  for (size_t i = 0; i < sizeof operations / sizeof *operations; i++) {
    struct number *result = new_number(operations[i].apply(new_number(6), new_number(count + 2)));
    puts(new_text("%s %s %.3f", names[i], operations[i].name, sum(result, result))->letters);
  }
  if (setjmp(failure) == 0) divide(new_number(1), new_number(arguments[count] != NULL));
  struct pair pair = rotate((struct pair){3, 2, 1});
  long cells[count], total = 0;
  int numbers[40], *pointers[40];
  point_into(pointers, numbers, 39 + count);
  for (int i = 0; i < 40; i++) total += *pointers[i] = i;
  int exponent;
  double whole, fraction = modf(frexp(total, &exponent) * 10, &whole);
  printf("%d %g %g\n", exponent, whole, fraction);
  cells[0] = 5;
  struct header *expected = objects;
  union slot slot = {.object = objects};
  printf("%ld %ld %ld %d %d %.1Lf\n", pair.third, run((unsigned char[]){1, 2, 2, 1, 0}, cells), total, allocations,
         atomic_compare_exchange_strong(&newest, &expected, NULL), (long double)(slot.bits != 0) * 1.5L);
  for (struct header *header = objects, *next; header; header = next) {
    next = header->next;
    if (header->kind == 1) free(((struct text *)header)->letters);
    free(header);
  }
}
