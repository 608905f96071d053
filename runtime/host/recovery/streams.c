/* The streams that a domain's libc has locked for several calls out. */
#include "recovery.h"
#include "runtime/core/recovery/holdings.h"

#include <stdio.h>

/* They nest only through signal handlers and streams with callbacks. */
enum { MOST_NESTED = 8 };

static _Thread_local struct {
  FILE *stream;
  uintptr_t frame;
} locks[MOST_NESTED];

void __hive_lock_stream(void *stream) {
  flockfile(stream);
  for (unsigned i = 0; i < MOST_NESTED; i++)
    if (!locks[i].stream) {
      locks[i].stream = stream;
      locks[i].frame = (uintptr_t)__builtin_frame_address(0);
      return;
    }
}

void __hive_unlock_stream(void *stream) {
  for (unsigned i = MOST_NESTED; i--;)
    if (locks[i].stream == stream) {
      locks[i].stream = NULL;
      break;
    }
  funlockfile(stream);
}

void __hive_drop_stream_locks(uintptr_t entry) {
  for (unsigned i = MOST_NESTED; i--;)
    if (locks[i].stream && locks[i].frame < entry)
      __hive_unlock_stream(locks[i].stream);
}
