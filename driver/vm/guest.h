// What the guest's files share.

#ifndef HIVE_VM_GUEST_H
#define HIVE_VM_GUEST_H

#include "protocol.h"

#include <err.h>
#include <poll.h>
#include <stdbool.h>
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

// init.c

// In a run's processes, the slot of that run.
extern int own_slot;

void send_frame(enum kind kind, uint32_t stream, const void *payload,
                size_t size);

// files.c

void set_up_files(void);
void enter_host_files(bool hide_monitor);

// program.c

// Runs one program for the client whose frames arrive on `client`. The caller
// is the first process of new PID and mount namespaces.
_Noreturn void serve_run(int client);

// streams.c

// Sends the client what `source` gives, and writes what the client sends to
// `sink`. Either may be -1.
void add_stream(uint32_t id, int source, int sink);
void take_stream_frame(const struct frame *frame);
bool has_open_source(void);
// Waits for a stream or for one of `others`, and serves the streams.
void poll_with_streams(struct pollfd *others, size_t count);

// ports.c

// Makes each listen() of this process's children wait for the client. Returns
// a descriptor that is readable when one does.
int watch_listen_calls(void);
void take_listen_call(int calls);
void finish_listen_call(int calls, const struct frame *answer);
void connect_stream(const struct frame *frame);

#endif
