// Correct code that -Whive-escape must leave alone.
// RUN: %verify %s
// expected-no-diagnostics

#include <hive.h>
#include <stdarg.h>
#include <stdint.h>

void *malloc(size_t), *realloc(void *, size_t);
size_t strlen(const char *);

PRI_VAR(vault) char key[32];
HIVE_HOST char public_line[80];
static const char table[] = "constant";

HIVE_HOST void show(const char *text);
HIVE_HOST void show_copy(HIVE_IN(HIVE_STRING) const char *text);
HIVE_HOST void say(const char *format, ...);
HIVE_HOST void say_list(const char *format, va_list list);
HIVE_HOST void later(void (*callback)(void *), void *context, int delay);
struct token;
HIVE_HOST void keep(struct token *token);
void elsewhere(const char *text);
PRI_FUN(vault) void inside(const char *text);
PRI_ENTRY(vault) void own_entry(const char *text);
static int helper(const char *text) { return *text; }
__attribute__((weak)) int replaceable(const char *text) { return *text; }
uintptr_t address_of(const char *p) { return p == NULL ? 0 : (uintptr_t)p; }

PRI_FUN(vault) void receivers(const char *format, ...) {
  show_copy(key);
  elsewhere(key);
  inside(key);
  own_entry(key);
  helper(key);
  strlen(key);
  replaceable(key);
  address_of(key);
  later(NULL, key, 1);
  keep((struct token *)key);
  say("%p %d", (void *)key, key[0]);
  va_list list;
  va_start(list, format);
  say_list(format, list);
  va_end(list);
}

PRI_FUN(vault) void pointers(const char *given, int n) {
  static const char name[] = "name";
  HIVE_HOST static char scratch[8];
  show(name);
  show(scratch);
  show(table);
  show(public_line);
  show(__func__);
  show(hive_shared_alloc(8));
  show(realloc((void *)given, 8));
  show(0 ? key : "dead");
  show(_Generic(n, int: "chosen", default: key));
  show((const char *)(uintptr_t)key);
  (void)sizeof(show(key), 1); // NOLINT(bugprone-sizeof-expression)

  // A private pointer to a public object.
  const char *list[] = {"a", "b"};
  show(list[n]);
  show(*list);

  const char *changed = key;
  changed = "public";
  show(changed);

  const char *aliased = key, **alias = &aliased;
  *alias = "public";
  show(aliased);

  char *unset = NULL;
  show(unset);
  unset = malloc(8);

  show(given);
  given = key;
}

// The host's locals and heap are public.
void host(void) {
  char line[8] = "";
  show(line);
  own_entry(malloc(8));
}

PRI_FUN(vault) char *not_an_entry(char **out) { return *out = key; }

PRI_ENTRY(vault) HIVE_BORROWED(32) char *borrowed(void) { return key; }
PRI_ENTRY(vault) void owned(HIVE_OWNED char **out);
void owned(char **out) { *out = malloc(8); }

PRI_ENTRY(vault) char *wrapped(void) { return key; }
HIVE_WRAPS(wrapped) static char *wrapper(void) { return public_line; }

PRI_ENTRY(vault) void *untyped(void **out) { return *out = malloc(8); }

struct HIVE_HANDLE checked {
  char *name;
};
PRI_ENTRY(vault) struct checked *make(struct checked *old) {
  old->name = malloc(8);
  return malloc(sizeof *old);
}

#include "Inputs/handles.h"
struct connection {
  char *buffer;
};
struct connection *connect_to(void) { return malloc(8); }
void reconnect(struct connection **result) { *result = malloc(8); }

// The caller provides the structure, but only the domain uses this field.
struct stream {
  char *window;
};
PRI_ENTRY(vault) void start(struct stream *s) { s->window = malloc(8); }
PRI_ENTRY(vault) char peek(struct stream *s) { return *s->window; }

PRI_ENTRY(vault) void optional(char **out) {
  char *ignored;
  out = &ignored;
  *out = key;
}
