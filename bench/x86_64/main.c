/* The timer, which bench/x86_64/figures.py runs. Without arguments it does
 * nothing, to time a start. */
#include "host_kernels.h"
#include "parts.h"
#include "peer.h"
#include "rival.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void time_host(void) {
  for (const struct contender *each = host_kernels; each->name; each++)
    race(each->name, "", NULL, 1,
         (struct contender[]){{.name = "plain", .in_peer = each->name},
                              {.name = "protected", .run = each->run},
                              {0}});
}

static const struct {
  const char *name;
  void (*run)(void);
} parts[] = {{"gates", time_gates},
             {"host", time_host},
             {"heap", time_heap},
             {"threads", time_threads},
             {"strings", time_strings}};

/* Before the runtime starts, or the peer would inherit its seccomp filter. */
static void start_early(int argc, char **argv) {
  if (argc == 4) {
    stay_on_this_core();
    start_peer(argv[1]);
  }
}
__attribute__((used, section(".preinit_array"))) static void (*const early)(
    int, char **) = start_early;

int main(int argc, char **argv) {
  if (argc == 1)
    return EXIT_SUCCESS;
  for (size_t i = 0; argc == 4 && i < COUNT(parts); i++) {
    if (strcmp(parts[i].name, argv[2]) == 0) {
      race_ns = strtod(argv[3], NULL) * 1e6;
      parts[i].run();
      return EXIT_SUCCESS;
    }
  }
  fprintf(stderr, "usage: %s PEER PART MILLISECONDS\n", argv[0]);
  return EXIT_FAILURE;
}
