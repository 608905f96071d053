// Both variants of the C library run the parts of musl that are written in
// assembly, and the builtins. Linking the masked one also has it scanned.
//
// RUN: %hive_cc -O2 -fno-builtin -frounding-math %s -o %t.plain
// RUN: %run %t.plain
// RUN: %hive_cc -O2 -fno-builtin -frounding-math -fhive-mask-host %s -o %t.masked
// RUN: %run %t.masked

#include <assert.h>
#include <errno.h>
#include <fenv.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void test_memory(void) {
  enum { MARGIN = 16, LONGEST = 300 };
  unsigned char from[LONGEST + 2 * MARGIN], to[sizeof from];
  for (size_t i = 0; i < sizeof from; i++)
    from[i] = 1 + i % 251;

  for (size_t start = 1; start <= MARGIN; start += 5)
    for (size_t size = 0; size <= LONGEST; size++) {
      memset(to, 0, sizeof to);
      assert(memcpy(to + start, from + 3, size) == to + start);
      for (size_t i = 0; i < sizeof to; i++)
        assert(to[i] == (i - start < size ? from[i - start + 3] : 0));
      assert(memset(to + start, 0xfe, size) == to + start);
      for (size_t i = 0; i < sizeof to; i++)
        assert(to[i] == (i - start < size ? 0xfe : 0));
    }
}

static jmp_buf landing;

static __attribute__((noinline)) int catch_jump(int value) {
  switch (setjmp(landing)) {
  case 0:
    __asm__ volatile("mov x19, #0\n mov x27, #0\n movi d8, #0\n movi d15, #0"
                     :
                     :
                     : "x19", "x27", "d8", "d15");
    longjmp(landing, value);
  case 1:
    return 1;
  case 7:
    return 7;
  default:
    return -1;
  }
}

static void test_setjmp(void) {
  static volatile double input = 1.5;
  double kept = input * 2;
  assert(catch_jump(7) == 7);
  assert(catch_jump(0) == 1);
  assert(kept == 3);
}

static sigjmp_buf signal_landing;

static void leave_handler(int number) { siglongjmp(signal_landing, number); }

static bool blocked_after_jump(int save_mask) {
  if (!sigsetjmp(signal_landing, save_mask)) {
    raise(SIGUSR1);
    assert(!"the handler did not jump");
  }
  sigset_t mask;
  sigprocmask(SIG_SETMASK, NULL, &mask);
  return sigismember(&mask, SIGUSR1);
}

static volatile sig_atomic_t received;

static void note_signal(int number) { received = number; }

static void test_signals(void) {
  sigaction(SIGUSR2, &(struct sigaction){.sa_handler = note_signal}, NULL);
  raise(SIGUSR2);
  assert(received == SIGUSR2);

  sigaction(SIGUSR1, &(struct sigaction){.sa_handler = leave_handler}, NULL);
  assert(!blocked_after_jump(1));
  assert(blocked_after_jump(0));
}

enum { THREADS = 4, ROUNDS = 10000 };
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int total;
static _Thread_local int own = 5;

static void *count(void *argument) {
  for (int i = 0; i < ROUNDS; i++) {
    pthread_mutex_lock(&lock);
    total++;
    own++;
    pthread_mutex_unlock(&lock);
  }
  assert(own == 5 + ROUNDS);
  return argument;
}

static void *sleep_until_cancelled(void *argument) {
  sleep(60);
  return argument;
}

static void test_threads(void) {
  pthread_t threads[THREADS];
  void *result;
  for (int i = 0; i < THREADS; i++)
    assert(pthread_create(&threads[i], NULL, count, &threads[i]) == 0);
  for (int i = 0; i < THREADS; i++)
    assert(pthread_join(threads[i], &result) == 0 && result == &threads[i]);
  assert(total == THREADS * ROUNDS && own == 5);

  // The request arrives before the system call, then during it.
  for (int delay = 0; delay <= 50000; delay += 50000) {
    assert(pthread_create(threads, NULL, sleep_until_cancelled, NULL) == 0);
    if (delay)
      usleep(delay);
    pthread_cancel(threads[0]);
    assert(pthread_join(threads[0], &result) == 0);
    assert(result == PTHREAD_CANCELED);
  }
}

static void test_processes(void) {
  pid_t child = fork();
  if (child == 0)
    _exit(3);
  int status;
  assert(waitpid(child, &status, 0) == child && WEXITSTATUS(status) == 3);
  assert(read(-1, &status, 1) == -1 && errno == EBADF);
}

static void test_fenv(void) {
  static volatile double one = 1, three = 3, low, high;
  fenv_t upward;
  assert(fesetround(FE_UPWARD) == 0 && fegetenv(&upward) == 0);
  high = one / three;
  assert(fetestexcept(FE_ALL_EXCEPT) == FE_INEXACT);
  assert(fesetround(FE_DOWNWARD) == 0);
  low = one / three;
  assert(low < high);

  assert(feraiseexcept(FE_OVERFLOW) == 0 && feclearexcept(FE_INEXACT) == 0);
  assert(fetestexcept(FE_ALL_EXCEPT) == FE_OVERFLOW);
  assert(fesetenv(&upward) == 0 && fegetround() == FE_UPWARD);
  assert(fesetenv(FE_DFL_ENV) == 0 && fegetround() == FE_TONEAREST);
  assert(fetestexcept(FE_ALL_EXCEPT) == 0);
}

static void test_builtins(void) {
  static volatile unsigned __int128 wide = (unsigned __int128)3 << 100;
  assert(wide / (wide >> 40) == (uint64_t)1 << 40);

  static volatile long double two = 2;
  char text[32];
  snprintf(text, sizeof text, "%.25Lf", two / 3);
  assert(strcmp(text, "0.6666666666666666666666667") == 0);
}

int main(void) {
  test_fenv();
  test_memory();
  test_setjmp();
  test_signals();
  test_threads();
  test_processes();
  test_builtins();
  return 0;
}
