/* What a domain or instance has opened in the host, and a reset has to release.
 *
 * The host keeps the list, out of reach of the overflow that ends a life. It
 * also makes the call that opens or closes, since the caller may be dead by the
 * time that returns.
 */
#ifndef HIVE_HOLDINGS_H
#define HIVE_HOLDINGS_H

#include <stddef.h>
#include <stdint.h>

/* What a function of libc's does, if it succeeds. */
enum hive_effect {
  HIVE_OPENS_DESCRIPTOR,
  HIVE_REPLACES_DESCRIPTOR, /* dup2 */
  HIVE_OPENS_PIPE,
  HIVE_OPENS_SOCKET_PAIR,
  HIVE_OPENS_STREAM,
  HIVE_OPENS_DIRECTORY,
  HIVE_WRAPS_IN_STREAM, /* fdopen */
  HIVE_WRAPS_IN_DIRECTORY,
  HIVE_CLOSES_DESCRIPTOR,
  HIVE_CLOSES_STREAM,
  HIVE_CLOSES_DIRECTORY,
  HIVE_MAPS,
  HIVE_REMAPS,
  HIVE_UNMAPS,
  HIVE_TAKES_SCRATCH, /* __hive_take_scratch */
};

/* Calls `function` and notes its effect, unless `owner` is 0. With no function,
 * `a` is the result of one that has been called. */
long __hive_call_holding(uint64_t owner, uint32_t life, enum hive_effect effect,
                         void *function, long a, long b, long c, long d, long e,
                         long f);

/* Releases what `owner` has held since before `life`. */
void __hive_release_holdings(uint64_t owner, uint32_t life);

/* A zeroed transfer buffer for a sandbox's libc, or NULL, and its return. */
void *__hive_take_scratch(uint64_t owner, uint32_t life, size_t size);
void __hive_return_scratch(uint64_t owner, void *scratch);

/* flockfile and funlockfile for a domain's libc. A rewind unlocks it too. */
void __hive_lock_stream(void *stream);
void __hive_unlock_stream(void *stream);

#endif
