// Each way for a private pointer to leave, and the advice for it.
// RUN: %verify -Wno-return-stack-address %s

#include <hive.h>

void *malloc(size_t), *realloc(void *, size_t);
void *memcpy(void *, const void *, size_t);
char *strdup(const char *);

// expected-note@+1 1+ {{it is declared here}}
PRI_VAR(vault) char key[32];
PRI_VAR(vault) struct {
  int counts[4];
} state; // expected-note 3 {{it is declared here}}

// expected-note@+1 12 {{parameter HIVE_IN(HIVE_STRING) to give 'show' a copy}}
HIVE_HOST void show(const char *text);
// expected-note@+1 {{HIVE_IN(size)}}
HIVE_HOST void transmit(int socket, const void *data, size_t size);
// expected-note@+1 {{HIVE_INOUT(1)}}
HIVE_HOST void bump(int *counter, int step);
// expected-note@+1 {{HIVE_IN(2)}}
HIVE_HOST void plot(const int point[2]);
// expected-note@+1 {{HIVE_INOUT(16)}}
HIVE_HOST void fill(char *line);
HIVE_HOST void say(const char *format, ...);
PRI_ENTRY(other) void store(const char *text);

// The note goes to the first declaration that has names.
int first(const int *);
int first(const int *values); // expected-note {{HIVE_IN(1)}}
int first(const int *values) { return *values; }

// clang-format off
PRI_FUN(vault) void arguments(int n) { // expected-note {{declared here}}
  show(key); // expected-warning {{a pointer to 'key', which is private to domain 'vault', is passed to 'show' in the host [-Whive-escape]}}
  transmit(1, key, 32);      // expected-warning {{'key'}}
  bump(&state.counts[n], 1); // expected-warning {{'state'}}
  first(&n);                 // expected-warning {{the local 'n'}}
  plot((int[]){1, 2});       // expected-warning {{a compound literal}}
  char line[16];             // expected-note {{declared here}}
  fill(line);                // expected-warning {{the local 'line'}}
  static char last[8];       // expected-note {{declared here}}
  show(last);                // expected-warning {{to 'last'}}

  say("%s", key); // expected-warning {{'say'}} expected-note {{use memory from hive_shared_alloc}}
  store(key);     // expected-warning {{'store' in domain 'other'}} expected-note {{pass it by value}}
}

PRI_FUN(vault) void flow(int n) {
  show(key + n);                  // expected-warning {{'key'}}
  show(n + (char *)&state);       // expected-warning {{'state'}}
  show(n ? "none" : key);         // expected-warning {{'key'}}
  show(memcpy(key, "a", 2));      // expected-warning {{'key'}}
  show(strdup("a"));              // expected-warning {{a block from 'strdup'}}
  show(__builtin_alloca(4));      // expected-warning {{a block from 'alloca'}}

  for (const char *p = key; *p; p = p + 1)
    show(p++);                    // expected-warning {{'key'}}

  char *block = NULL;
  if (n)
    block = malloc(8);            // expected-note 2 {{it is allocated here}}
  block = realloc(block, 16); // NOLINT(bugprone-suspicious-realloc-usage)
  const char *same = block;
  show(same);                     // expected-warning {{a block from 'malloc'}}
  show((n++, block));             // expected-warning {{a block from 'malloc'}}
}

// It names a private variable, so it runs in the domain.
static inline void adopted(void) {
  show(key); // expected-warning {{'key'}}
}

PRI_ENTRY(vault) const char *get_key(void) { // expected-note {{mark the function HIVE_BORROWED(HIVE_STRING) to give the caller a copy}}
  return key; // expected-warning {{is returned by the entry 'get_key'}}
}

PRI_ENTRY(vault) int *get_count(void) { // expected-note {{HIVE_BORROWED(1)}}
  return state.counts; // expected-warning {{'state'}}
}

PRI_ENTRY(vault) char *copy_key(void) { // expected-note {{HIVE_OWNED to give the caller a block to free}}
  return strdup(key); // expected-warning {{'strdup'}}
}

PRI_ENTRY(vault) int *dangle(int n) { // expected-note {{it also ends when 'dangle' returns}}
  return &n; // expected-warning {{the local 'n'}} expected-note@-1 {{declared here}}
}

struct session { int id; }; // expected-note {{mark 'session' HIVE_HANDLE}}
PRI_ENTRY(vault) struct session *begin(void) { // expected-note {{HIVE_OWNED}}
  return domain_malloc(sizeof(struct session)); // expected-warning {{'domain_malloc'}}
}

PRI_ENTRY(vault) void explain(char **message, // expected-note {{mark the parameter HIVE_OWNED}}
                              const char **list) {
  *message = strdup("no"); // expected-warning {{is stored through 'message' by the entry 'explain'}}
  list[1] = key;           // expected-warning {{through 'list'}} expected-note {{hive_shared_alloc}}
}

struct span { size_t size; const char *data; };
PRI_ENTRY(vault) struct span view(struct span *out) {
  out->data = key; // expected-warning {{is stored in the field 'data'}} expected-note {{hive_shared_alloc}}
  return (struct span){32, key}; // expected-warning {{is returned in the field 'data'}} expected-note {{hive_shared_alloc}}
}

#pragma hive domain(db)
#pragma hive entry(db_*)
static unsigned char page[512]; // expected-note {{declared here}}
unsigned char *db_page(void) {  // expected-note {{HIVE_BORROWED(512)}}
  return page; // expected-warning {{private to domain 'db'}}
}
#pragma hive end

// expected-note@+1 {{name the next parameter 'size', and mark this one HIVE_IN(size)}}
HIVE_HOST void send_unnamed(const void *, size_t);
PRI_ENTRY(vault) void unnamed(void) {
  send_unnamed(key, 8); // expected-warning {{private to domain 'vault'}}
}
