// What LLVM 14 spells or lays out otherwise: `asm goto`, and `__int128` in structs.
#include <stddef.h>
#include <stdio.h>

struct Wide {
  char before;
  __int128 value;
  char after;
};

struct Wide wides[2] = {{1, 2, 3}, {4, (__int128)5 << 64, 6}};
_Thread_local int calls __attribute__((tls_model("initial-exec")));

__attribute__((noinline)) static int is_zero(int number) {
  calls++;
#ifdef __x86_64__
  __asm__ goto("test %0, %0; jz %l1" : : "r"(number) : "cc" : zero);
#else
  __asm__ goto("cbz %w0, %l1" : : "r"(number) : "cc" : zero);
#endif
  return 0;
zero:
  return 1;
}

int main(int count, char **arguments) {
  char *bytes = (char *)wides + count * sizeof(struct Wide);
  printf("%d %d\n", bytes[offsetof(struct Wide, after)], wides[count].after);
  printf("%d\n", (int)(wides[count].value >> 64));
  printf("%d %d\n", is_zero(count), is_zero(count - 1));
  printf("%d\n", calls);
}
