/* The peer. Without an argument it does nothing, to time a start. */
#include "host_kernels.h"
#include "peer.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void write_pkru(unsigned rights) {
  __asm__ volatile("wrpkru" ::"a"(rights), "c"(0), "d"(0) : "memory");
}

/* Opens key 1 and closes it, as the gates of domain 1 do. */
static void two_wrpkru(const void *job, size_t repeats) {
  while (repeats--) {
    write_pkru(0x55555550);
    write_pkru(0x55555554);
  }
}

static kernel *find_kernel(const char *name) {
  for (const struct contender *each = host_kernels; each->name; each++)
    if (strcmp(each->name, name) == 0)
      return each->run;
  errno = EINVAL;
  require(strcmp(name, "two wrpkru") == 0, name);
  return two_wrpkru;
}

int main(int argc, char **argv) {
  struct peer_request request;
  while (argc > 1 &&
         read(STDIN_FILENO, &request, sizeof request) == sizeof request) {
    double time = 0;
    if (request.repeats)
      time = take_turn(find_kernel(request.kernel), NULL, request.repeats);
    require(write(STDOUT_FILENO, &time, sizeof time) == sizeof time, "write");
  }
  return EXIT_SUCCESS;
}
