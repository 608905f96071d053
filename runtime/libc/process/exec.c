/* The forms of exec that take a list, and what goes with them. */
#include "runtime/domain/domain.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

HIVE_IMPORT(putenv);

/* Declares argv, and leaves `rest` after its NULL. */
#define COLLECT(first)                                                         \
  va_list rest;                                                                \
  va_start(rest, first);                                                       \
  size_t count = 1;                                                            \
  for (const char *next = first; next; next = va_arg(rest, char *))            \
    count++;                                                                   \
  va_end(rest);                                                                \
  char *argv[count];                                                           \
  va_start(rest, first);                                                       \
  for (size_t i = 0; i < count; i++)                                           \
  argv[i] = i ? va_arg(rest, char *) : (char *)(first)

int execl(const char *path, const char *first, ...) {
  COLLECT(first);
  va_end(rest);
  return execv(path, argv);
}

int execlp(const char *file, const char *first, ...) {
  COLLECT(first);
  va_end(rest);
  return execvp(file, argv);
}

int execle(const char *path, const char *first, ...) {
  COLLECT(first);
  char **environment = va_arg(rest, char **);
  va_end(rest);
  return execve(path, argv, environment);
}

/* The environment is the host's, so it gets a copy of a private string. */
int putenv(char *setting) {
  if (!hive_is_private(setting))
    return host_putenv(setting);
  const char *equals = strchr(setting, '=');
  if (!equals)
    return unsetenv(setting);
  char *name = strndup(setting, equals - setting);
  int result = name ? setenv(name, equals + 1, true) : -1;
  free(name);
  return result;
}
