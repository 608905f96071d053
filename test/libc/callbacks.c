// libc calls back private functions: at exit, on a signal, around a fork, as a
// thread, as a key's destructor, and as a stream.
// RUN: %build_plain && %run_test | FileCheck %s
// RUN: %build_domain %if cca %{-DIN_REALM%} && %run_test | FileCheck %s
// RUN: %if pku %{ %build_domain -static && %run_test | FileCheck %s %}

#include "check.h"

#include <pthread.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static char trail[32];
static void note(char letter) { trail[strlen(trail)] = letter; }

static void expect(const char *letters) {
  assert_text(trail, letters);
  memset(trail, 0, sizeof trail);
}

void plain(int number) { note(number == SIGUSR1 ? 'p' : '?'); }

void informed(int number, siginfo_t *info, void *context) {
  note(info->si_signo == SIGUSR1 ? 'i' : '?');
}

static void signals(void) {
  struct sigaction action = {.sa_sigaction = informed, .sa_flags = SA_SIGINFO};
  struct sigaction old;
  assert(signal(SIGUSR1, plain) == SIG_DFL && raise(SIGUSR1) == 0);
  assert(sigaction(SIGUSR1, &action, &old) == 0 && raise(SIGUSR1) == 0);
  assert(old.sa_handler == plain);
  assert(sigaction(SIGUSR1, &old, &action) == 0 && raise(SIGUSR1) == 0);
  assert(action.sa_sigaction == informed && signal(SIGUSR1, SIG_IGN) == plain);
  assert(signal(SIGKILL, plain) == SIG_ERR && errno == EINVAL);
  expect("pip");
}

static void a(void) { note('a'); }
static void b(void) { note('b'); }
static void c(void) { note('c'); }

static void forks(void) {
  assert(pthread_atfork(a, a, c) == 0 && pthread_atfork(b, b, NULL) == 0);
  if (fork() == 0)
    _exit(strcmp(trail, "bac") != 0);
  int status;
  assert(wait(&status) > 0 && status == 0);
  expect("baab");
}

static pthread_t thread;
static pthread_key_t noted, freed;

static void destroy(void *value) { note(*(char *)value); }

static void *work(void *argument) {
#if defined(__GLIBC__) || !defined(HIVE_DISABLE)
  // musl itself stores the id only after it has started the thread.
  assert(pthread_equal(thread, pthread_self()));
#endif
  assert(!pthread_getspecific(noted) && !pthread_setspecific(noted, "x"));
  assert(pthread_setspecific(noted, argument) == 0);
  assert(pthread_getspecific(noted) == argument);
  assert(pthread_setspecific(freed, malloc(1)) == 0);
  note('t');
  return argument;
}

static void threads(void) {
  assert(pthread_key_create(&noted, destroy) == 0);
  assert(pthread_key_create(&freed, free) == 0);
  pthread_attr_t attributes;
  size_t size;
  assert(pthread_attr_init(&attributes) == 0);
  assert(pthread_attr_setstacksize(&attributes, 1 << 20) == 0);
  assert(pthread_attr_getstacksize(&attributes, &size) == 0 && size == 1 << 20);
  char letter = 'd';
  void *result;
  assert(pthread_create(&thread, &attributes, work, &letter) == 0);
  assert(pthread_join(thread, &result) == 0 && result == &letter);
  assert(!pthread_attr_destroy(&attributes) && !pthread_key_delete(noted));
  expect("td");
}

static void streams(void) {
  char fixed[8] = "12 34", *text;
  int first, second;
  FILE *file = fmemopen(fixed, 5, PRIVATE("r"));
  assert(fscanf(file, "%d%d", &first, &second) == 2 && second == 34);
  assert(fclose(file) == 0);
  file = fmemopen(fixed, sizeof fixed, "a");
  assert(fputs("5", file) >= 0 && fclose(file) == 0);
  assert_text(fixed, "12 345");

  size_t length = 1;
  file = open_memstream(&text, &length);
  assert(fflush(file) == 0 && length == 0 && !*text);
  assert(fprintf(file, "%9000s", fixed) == 9000 && ftell(file) == 9000);
  assert(fclose(file) == 0 && length == 9000);
  assert_text(text + 8994, fixed);
  free(text);
}

static void earlier(void) { printf("at exit: %s\n", trail); }

static void nothing(void) {}

void test(const char *argument) {
  signals();
#ifndef IN_REALM // No fork copies one.
  forks();
#endif
  threads();
  streams();
  assert(atexit(earlier) == 0);
  // More than the table of callbacks starts with.
  for (int i = 0; i < 200; i++)
    assert(atexit(i % 100 ? nothing : i ? a : b) == 0);
  exit(0);
  // CHECK: at exit: ab
}
