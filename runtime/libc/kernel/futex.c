/* Futexes on private words, whose waiters sleep on stand-ins. */
#include "runtime/domain/lock.h"
#include "runtime/libc/kernel/exchange.h"

#include <errno.h>
#include <limits.h>

static long sleep_on(struct exchange *exchange) {
  long *a = exchange->arguments;
  int *word = (int *)a[0], expected = (int)a[2];
  if (hive_is_private(word) && !hive_use_stand_in(&word, &expected))
    return -EAGAIN;
  a[0] = (long)word;
  a[2] = expected;
  struct part timeout;
  hive_add_part(exchange, &timeout, &a[3], sizeof(struct timespec),
                hive_copy_all);
  long result = hive_exchange(exchange, 0);
  hive_end_exchange(exchange);
  return result;
}

static long wake_up(struct exchange *exchange) {
  long *a = exchange->arguments;
  size_t wanted = (unsigned)a[2];
  a[3] = 0;
  if (!hive_is_private((int *)a[0]))
    return hive_exchange(exchange, INT_MAX);
  a[0] = (long)hive_advance_stand_in((int *)a[0]);
  a[2] = INT_MAX;
  long woken = hive_exchange(exchange, INT_MAX);
  return woken < 0 ? woken : (long)hive_least(woken, wanted);
}

long hive_exchange_futex(struct exchange *exchange) {
  long *a = exchange->arguments;
  switch ((int)a[1] & ~(FUTEX_PRIVATE | FUTEX_CLOCK_REALTIME)) {
  case FUTEX_WAIT:
  case FUTEX_WAIT_BITSET:
    a[4] = 0;
    return sleep_on(exchange);
  case FUTEX_WAKE:
  case FUTEX_WAKE_BITSET:
    a[4] = 0;
    return wake_up(exchange);
  default:
    return hive_exchange_flat(exchange);
  }
}
