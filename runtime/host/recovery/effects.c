/* Follows what a domain's calls to libc open and close. */
#include "holdings.h"
#include "recovery.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>

/* Each takes up to six words, and returns one. */
typedef long libc_function(long, ...);

/* A sandbox changes no mapping but its own. */
static bool would_change_host(uint64_t owner, enum hive_effect effect,
                              const long *a) {
  if (!hive_has_flag(hive_handle_party(owner), HIVE_DOMAIN_SANDBOX))
    return false;
  if (effect == HIVE_REMAPS && a[3] & MREMAP_FIXED)
    return true;
  return (effect == HIVE_UNMAPS || effect == HIVE_REMAPS ||
          (effect == HIVE_MAPS && a[3] & MAP_FIXED)) &&
         !__hive_holds_pages(owner, a[0], a[1]);
}

/* Before the call, since another thread may have the same number after it.
 * Returns who is to hold what the call opens. */
static struct hive_holder let_go(struct hive_holder caller,
                                 enum hive_effect effect, const long *a) {
  switch (effect) {
  case HIVE_CLOSES_DESCRIPTOR:
  case HIVE_WRAPS_IN_STREAM:
  case HIVE_WRAPS_IN_DIRECTORY:
    return __hive_drop_descriptor((int)a[0]);
  case HIVE_CLOSES_STREAM:
    return __hive_drop_descriptor(fileno((FILE *)a[0]));
  case HIVE_CLOSES_DIRECTORY:
    return __hive_drop_descriptor(dirfd((DIR *)a[0]));
  /* A descriptor that is redirected stays whose it was. */
  case HIVE_REPLACES_DESCRIPTOR:
    return fcntl((int)a[1], F_GETFD) < 0 ? caller
                                         : __hive_drop_descriptor((int)a[1]);
  case HIVE_MAPS:
    return a[3] & MAP_FIXED ? (struct hive_holder){0} : caller;
  case HIVE_REMAPS:
    if (!__hive_holds_pages(caller.owner, a[0], a[1]))
      return (struct hive_holder){0};
    __attribute__((fallthrough));
  case HIVE_UNMAPS:
    __hive_drop_pages(a[0], a[1]);
    return caller;
  default:
    return caller;
  }
}

static void hold_plain(struct hive_holder holder, int descriptor) {
  if (descriptor >= 0)
    __hive_hold_descriptor(holder, descriptor, HIVE_OPENS_DESCRIPTOR, NULL);
}

static void take_hold(struct hive_holder holder, enum hive_effect effect,
                      const long *a, long result) {
  void *object = (void *)result;
  const int *pair = (const int *)a[effect == HIVE_OPENS_PIPE ? 0 : 3];
  if (effect == HIVE_OPENS_DESCRIPTOR)
    hold_plain(holder, (int)result);
  else if (effect == HIVE_REPLACES_DESCRIPTOR)
    hold_plain(holder, (int)a[1]);
  else if (effect == HIVE_OPENS_PIPE || effect == HIVE_OPENS_SOCKET_PAIR)
    for (unsigned end = 0; (int)result == 0 && end < 2; end++)
      hold_plain(holder, pair[end]);
  else if (object &&
           (effect == HIVE_OPENS_STREAM || effect == HIVE_WRAPS_IN_STREAM))
    __hive_hold_descriptor(holder, fileno(object), HIVE_OPENS_STREAM, object);
  else if (object && (effect == HIVE_OPENS_DIRECTORY ||
                      effect == HIVE_WRAPS_IN_DIRECTORY))
    __hive_hold_descriptor(holder, dirfd(object), HIVE_OPENS_DIRECTORY, object);
  else if (effect == HIVE_WRAPS_IN_STREAM || effect == HIVE_WRAPS_IN_DIRECTORY)
    hold_plain(holder, (int)a[0]);
  else if (object != MAP_FAILED &&
           (effect == HIVE_MAPS || effect == HIVE_REMAPS))
    __hive_hold_pages(holder, result, a[effect == HIVE_MAPS ? 1 : 2],
                      HIVE_MAPS);
  else if (effect == HIVE_REMAPS)
    __hive_hold_pages(holder, a[0], a[1], HIVE_MAPS);
}

long __hive_call_holding(uint64_t owner, uint32_t life, enum hive_effect effect,
                         void *function, long a, long b, long c, long d, long e,
                         long f) {
  if (!owner)
    return ((libc_function *)function)(a, b, c, d, e, f);
  const long arguments[] = {a, b, c, d, e, f};
  if (would_change_host(owner, effect, arguments)) {
    errno = EPERM;
    return -1;
  }
  int saved_errno = errno;
  struct hive_holder holder =
      let_go((struct hive_holder){owner, life}, effect, arguments);
  errno = saved_errno;
  long result = function ? ((libc_function *)function)(a, b, c, d, e, f) : a;
  saved_errno = errno;
  if (holder.owner)
    take_hold(holder, effect, arguments, result);
  errno = saved_errno;
  return result;
}
