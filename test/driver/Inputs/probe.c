/* Uses what a link has to get right: relocated private data, zeroed data,
 * identical functions in two domains, routes, a call out and a signal. With an
 * argument, the host then reads the secret. */
#include <hive.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

PRI_VAR(1) static char secret[] = "ABCDEFGHIJKLMNO";
PRI_VAR(1) static char *volatile cursor = secret;
PRI_VAR(2) static int counts[5000];
static volatile sig_atomic_t signals;

PRI_FUN(1) __attribute__((noinline)) static int same1(int n) { return 3 * n; }
PRI_FUN(2) __attribute__((noinline)) static int same2(int n) { return 3 * n; }
static int twice(int n) { return 2 * n; }
static void on_signal(int number) { signals++; }

PRI_ENTRY(2) int count(int index) { return same2(++counts[index]); }
PRI_ENTRY(1) const char *locate(void) { return cursor; }

PRI_ENTRY(1) int measure(int (*scale)(int)) {
  raise(SIGUSR1);
  return same1(scale((int)strlen(cursor))) + count(4999);
}

int main(int argc, char **argv) {
  signal(SIGUSR1, on_signal);
  if (measure(twice) != 93 || signals != 1)
    return 1;
  puts("works");
  fflush(stdout);
  if (argc > 1) {
    char copy[16];
    const volatile char *from = locate();
    for (size_t i = 0; i < sizeof copy; i++)
      copy[i] = from[i];
    printf("stole %s\n", copy);
  }
}
