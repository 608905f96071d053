/* The link sends the entries' stubs here, so each thread knows what its last
 * few entries returned. Nothing but a guess depends on it, so a signal or a
 * longjmp may leave it stale. */
#include "origin.h"

#include "runtime/report/stack.h"
#include "site.h"

#define REMEMBERED 16
#define OBJECT_SIZE                                                            \
  512 /* How far past a result an access is put down to it.                    \
       */

static _Thread_local struct {
  struct result {
    uintptr_t value, stub;
  } results[REMEMBERED];
  size_t count;
  size_t count_at_entry; /* Of the innermost that has not returned. */
  uintptr_t last_stubs[HIVE_MAX_DOMAINS + 1];
} recent;

void __real___hive_enter(const struct hive_door *door, void *message);
void __wrap___hive_enter(const struct hive_door *door, void *message);

void __wrap___hive_enter(const struct hive_door *door, void *message) {
  size_t outer = recent.count_at_entry;
  recent.count_at_entry = recent.count;
  __real___hive_enter(door, message);
  recent.count_at_entry = outer;

  /* A stub with no message may have come here by a jump. */
  uintptr_t stub = (uintptr_t)__builtin_return_address(0) - HIVE_CALL_DISTANCE;
  if (door->argument_size)
    recent.last_stubs[door->party] = stub;
  if (door->result_size && *(const uintptr_t *)message >> 16)
    recent.results[recent.count++ % REMEMBERED] =
        (struct result){*(const uintptr_t *)message, stub};
}

/* The stub whose result is nearest below `address`, from number `first` on. */
static uintptr_t find_result(uintptr_t address, size_t first) {
  uintptr_t stub = 0, nearest = OBJECT_SIZE;
  for (size_t n = recent.count; n > first && recent.count - n < REMEMBERED;
       n--) {
    struct result result = recent.results[(n - 1) % REMEMBERED];
    if (address - result.value < nearest) {
      nearest = address - result.value;
      stub = result.stub;
    }
  }
  return stub;
}

/* The owner's function that is waiting for the actor to return. */
static const char *find_caller(const struct hive_fault *fault) {
  for (unsigned i = 1; i < fault->depth; i++) {
    uintptr_t pc = fault->frames[i] - HIVE_CALL_DISTANCE;
    if (!hive_in_image(hive_domain(fault->owner)->code, pc))
      continue;
    const char *name = __hive_function_at(pc);
    if (name && !__hive_is_plumbing(name))
      return name;
  }
  return NULL;
}

struct hive_origin __hive_guess_origin(const struct hive_fault *fault) {
  if (fault->kind != HIVE_FAULT_ACCESS)
    return (struct hive_origin){NULL, NULL};
  const char *caller = find_caller(fault);
  uintptr_t stub =
      find_result(fault->address, caller ? recent.count_at_entry : 0);
  if (stub)
    return (struct hive_origin){"probably came from the result of",
                                __hive_function_at(stub)};
  if (caller || fault->actor != HIVE_HOST_PARTY)
    return (struct hive_origin){"probably came from a call made by", caller};
  return (struct hive_origin){
      "may have come from the latest entry,",
      __hive_function_at(recent.last_stubs[fault->owner])};
}
