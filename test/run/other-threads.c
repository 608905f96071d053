// Threads are in domains while another forks, spawns and calls setuid. Some
// were created before start-up, and many come and go.
//
// UNSUPPORTED: as-instances
// RUN: %hive_cc -O2 -pthread %if cca %{-DIN_REALM%} %s -o %t && %run %t
// RUN: %if pku %{ clang -shared -fPIC %S/Inputs/early.c -o %t.so %}
// RUN: %if pku %{ %hive_cc -O2 -pthread -DLIBRARY %s %t.so -o %t && %run %t %}
// RUN: %if pku %{ %hive_cc -O2 -pthread -static %s -o %t && %run %t %}

#include "Inputs/check.h"

#include <hive.h>
#include <pthread.h>
#include <semaphore.h>
#include <spawn.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MANY = 40 };

static atomic_int spinning, done;
static pthread_t early[2];
static sem_t in_main;

PRI_VAR(1) static atomic_int entries;
PRI_VAR(1) static _Thread_local int own_entries;

PRI_ENTRY(1) int enter(void) {
  entries++;
  free(malloc(100000));
  return ++own_entries;
}

PRI_ENTRY(1) void *spin(void *unused) {
  for (spinning++; !done;)
    enter();
  return NULL;
}

static void *spin_later(void *unused) {
  sem_wait(&in_main);
  return spin(NULL);
}

// The first thread's entry starts the runtime, and the second waits for main.
void start_early(void) {
  sem_init(&in_main, 0, 0);
  EXPECT(pthread_create(&early[1], NULL, spin_later, NULL) == 0);
  EXPECT(pthread_create(&early[0], NULL, spin, NULL) == 0);
  while (!spinning)
    usleep(1000);
}

#if defined(__GLIBC__) && !defined(LIBRARY)
__attribute__((used, section(".preinit_array"))) static void (*const hook)(
    void) = start_early;
#elif !defined(LIBRARY)
// musl runs no .preinit_array.
__attribute__((used, section(".init_array.0"))) static void (*const hook)(
    void) = start_early;
#endif

static pthread_barrier_t all_inside;

static void *come_and_go(void *unused) {
  EXPECT(enter() == 1);
  pthread_barrier_wait(&all_inside);
  EXPECT(enter() == 2);
  return NULL;
}

static void run_threads(int count) {
  pthread_t threads[MANY];
  pthread_barrier_init(&all_inside, NULL, count);
  for (int i = 0; i < count; i++)
    EXPECT(pthread_create(&threads[i], NULL, come_and_go, NULL) == 0);
  for (int i = 0; i < count; i++)
    EXPECT(pthread_join(threads[i], NULL) == 0);
}

static void expect_success(pid_t child) {
  int status;
  EXPECT(waitpid(child, &status, 0) == child && status == 0);
}

int main(void) {
  sem_post(&in_main);
  while (spinning < 2)
    usleep(1000);
  EXPECT(setuid(getuid()) == 0);

  for (int i = 1; i <= 2; i++) {
    pid_t child = fork();
    if (child == 0) {
#ifdef IN_REALM // No fork copies one.
      _exit(0);
#endif
      // With glibc these get the thread pointers of the parent's threads.
      // qemu-aarch64 cannot create a thread in such a child.
#ifdef __GLIBC__
      run_threads(3);
#endif
      _exit(enter() != i);
    }
    expect_success(child);
    char *arguments[] = {"true", NULL};
    EXPECT(posix_spawnp(&child, "true", NULL, NULL, arguments, NULL) == 0);
    expect_success(child);
    EXPECT(enter() == i);
  }
  done = 1;
  for (int i = 0; i < 2; i++)
    EXPECT(pthread_join(early[i], NULL) == 0);
  run_threads(MANY);
  run_threads(MANY);
}
