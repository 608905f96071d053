/* The host's side of as-instances.h. */
#include <errno.h>
#include <hive/instances.h>
#include <pthread.h>
#include <stdlib.h>

/* A program with no domain has no runtime. */
#pragma weak hive_create
#pragma weak hive_select

static const char *const names[] = {"1", "2", "tested", "whole"};
static hive_instance instances[sizeof names / sizeof *names];

static void select_all(void) {
  for (size_t i = 0; i < sizeof names / sizeof *names; i++)
    if (instances[i] && hive_select(instances[i]))
      abort();
}

__attribute__((constructor(101))) static void create_all(void) {
  int saved_errno = errno;
  for (size_t i = 0; hive_create && i < sizeof names / sizeof *names; i++)
    instances[i] = hive_create(names[i]);
  select_all();
  errno = saved_errno;
}

struct start {
  void *(*routine)(void *), *argument;
};

static void *run_thread(void *block) {
  struct start start = *(struct start *)block;
  free(block);
  select_all();
  return start.routine(start.argument);
}

__typeof__(pthread_create) __real_pthread_create;

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*routine)(void *), void *argument) {
  struct start *start = malloc(sizeof *start);
  *start = (struct start){routine, argument};
  int error = __real_pthread_create(thread, attributes, run_thread, start);
  if (error)
    free(start);
  return error;
}
