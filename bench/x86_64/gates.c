/* Empty calls across each kind of boundary. */
#include "parts.h"
#include "peer.h"

#include <hive.h>

/* The asm statements keep the optimiser from dropping the calls. */
__attribute__((noinline)) void in_host(void) { __asm__ volatile(""); }

PRI_ENTRY(callee) __attribute__((noinline)) void in_domain(void) {
  __asm__ volatile("");
}

static void plain_calls(const void *job, size_t repeats) {
  while (repeats--)
    in_host();
}

static void entry_calls(const void *job, size_t repeats) {
  while (repeats--)
    in_domain();
}

PRI_ENTRY(caller) void calls_out(const void *job, size_t repeats) {
  while (repeats--)
    in_host();
}

PRI_ENTRY(caller) void calls_between(const void *job, size_t repeats) {
  while (repeats--)
    in_domain();
}

static void round_trips(const void *job, size_t repeats) {
  while (repeats--)
    peer_turn("", 0);
}

void time_gates(void) {
  static const struct contender contenders[] = {
      {.name = "two bare wrpkru", .in_peer = "two wrpkru"},
      {.name = "plain call", .run = plain_calls},
      {.name = "entry call", .run = entry_calls},
      {.name = "call out", .run = calls_out},
      {.name = "call between domains", .run = calls_between},
      {.name = "round trip to a process", .run = round_trips},
      {0}};
  race("", "", NULL, 1, contenders);
}
