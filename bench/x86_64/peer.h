/* The peer is a program built without Hive, which takes turns on the timer's
 * core. It runs the baselines that a protected program cannot hold. */
#ifndef BENCH_PEER_H
#define BENCH_PEER_H

#include "timer.h"

/* The peer answers each on its standard input with a double: the nanoseconds
 * that the turn took. It answers at once if there are no repeats. */
struct peer_request {
  char kernel[40];
  size_t repeats;
};

void start_peer(const char *path);
double peer_turn(const char *name, size_t repeats);

#endif
