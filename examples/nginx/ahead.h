/* An entry costs far more than parsing a header line does. So the entry for the
 * request line goes on through the header lines that have arrived with it, up
 * to the first that is incomplete or unusual. From there on, each takes an
 * entry of its own. */
#ifndef AHEAD_H
#define AHEAD_H

#include <stdint.h>

#define MAX_LINES_AHEAD 32

/* Each line begins with its name, and the offsets count from there. */
struct header_line {
  uint64_t hash;
  uint16_t name_end, value_start, value_end, length;
};

struct lines_ahead {
  uint16_t count;
  /* The length of the empty line after them, if it is there. */
  uint16_t closing;
  struct header_line lines[MAX_LINES_AHEAD];
};

#endif
