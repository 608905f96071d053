// Atomics on private and host memory, with old instructions and with new.
// RUN: %every_level %t %if x86_64 %{ -mcx16 %} -pthread %s
// RUN: %hive_cc -O2 %if aarch64 %{ -march=armv8.1-a %} %else %{ -march=x86-64-v2 %} -pthread %s -o %t
// RUN: %run %t

#include <assert.h>
#include <hive.h>
#include <pthread.h>
#include <stdatomic.h>

enum { THREADS = 4, ROUNDS = 2000 };

PRI_VAR(1) static atomic_long counter;
PRI_VAR(1) static atomic_uchar small;
PRI_VAR(1) static _Atomic unsigned __int128 wide;
PRI_VAR(1) static atomic_flag lock = ATOMIC_FLAG_INIT;
PRI_VAR(1) static long guarded;
static atomic_int shared;

PRI_ENTRY(1) static void *work(void *unused) {
  for (int i = 0; i < ROUNDS; i++) {
    atomic_fetch_add_explicit(&counter, 2, memory_order_relaxed);
    small++;
    shared++;
    unsigned __int128 seen = wide;
    while (!atomic_compare_exchange_weak(&wide, &seen, seen + ~0UL))
      continue;
    while (atomic_flag_test_and_set_explicit(&lock, memory_order_acquire))
      continue;
    guarded++;
    atomic_flag_clear_explicit(&lock, memory_order_release);
  }
  return unused;
}

PRI_ENTRY(1) void verify(int total) {
  assert(atomic_exchange(&counter, 0) == 2 * total && counter == 0);
  assert(small == total % 256);
  assert(wide == (unsigned __int128)total * ~0UL);
  assert(guarded == total);
}

int main(void) {
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++)
    assert(pthread_create(&threads[i], NULL, work, NULL) == 0);
  for (int i = 0; i < THREADS; i++)
    assert(pthread_join(threads[i], NULL) == 0);
  assert(shared == THREADS * ROUNDS);
  verify(THREADS * ROUNDS);
}
