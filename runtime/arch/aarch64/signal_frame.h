/* What Linux puts on the stack for a signal handler, on AArch64. */
#ifndef HIVE_AARCH64_SIGNAL_FRAME_H
#define HIVE_AARCH64_SIGNAL_FRAME_H

#include <signal.h>
#include <ucontext.h>

/* How much below sp may be in use. A gate writes its frame there. */
#define HIVE_RED_ZONE 160

struct hive_signal_frame {
  siginfo_t info;
  ucontext_t context;
};

/* Frames describe their own layout. */
struct hive_machine {
  char unused;
};

#endif
