// What the guest's two files share.

#ifndef HIVE_VM_GUEST_H
#define HIVE_VM_GUEST_H

#include "protocol.h"

#include <err.h>
#include <stddef.h>

// As for hive-run, a status that programs seldom use themselves.
#define CANNOT_RUN 125

#define HEADER_SIZE offsetof(struct frame, payload)

// The result of a system call that has to succeed.
#define MUST(call) must(call, #call)

static inline long must(long result, const char *call) {
  if (result < 0)
    err(CANNOT_RUN, "%s", call);
  return result;
}

void send_frame(int slot, enum kind kind, const void *payload, size_t size);

// Runs one program for the client whose frames arrive on `client`. The caller
// is the first process of new PID and mount namespaces.
_Noreturn void serve_run(int slot, int client);

#endif
