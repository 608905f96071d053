// There is one errno, whichever side sets it or reads it.
// RUN: %every_level %t %s

#include <assert.h>
#include <errno.h>
#include <hive.h>
#include <stdlib.h>
#include <unistd.h>

int exchange_in_host(int value) {
  int old = errno;
  errno = value;
  return old;
}

PRI_ENTRY(2) int exchange_in_second(int value) {
  int old = errno;
  errno = value;
  return old;
}

PRI_ENTRY(1) void relay(void) {
  assert(errno == EINTR);
  errno = EDOM;
  assert(exchange_in_host(EPIPE) == EDOM && errno == EPIPE);
  assert(exchange_in_second(EAGAIN) == EPIPE && errno == EAGAIN);
  assert(dup(-1) == -1 && errno == EBADF);
  strtol("99999999999999999999", NULL, 10);
}

int main(void) {
  errno = EINTR;
  relay();
  assert(errno == ERANGE);
}
