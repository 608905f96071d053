/* What Linux puts on the stack for a signal handler, on x86-64. */
#ifndef HIVE_X86_64_SIGNAL_FRAME_H
#define HIVE_X86_64_SIGNAL_FRAME_H

#include <signal.h>
#include <stdint.h>
#include <ucontext.h>

/* How much below sp may be in use. */
#define HIVE_RED_ZONE 128

/* It starts above the handler's return address. The kernel's context is
 * shorter than libc's type for it, and points to an XSAVE area further up. */
struct hive_signal_frame {
  union {
    ucontext_t context;
    struct {
      char kernel_context[304];
      siginfo_t info;
    };
  };
};

#define HIVE_XSAVE_HEADER                                                      \
  512 /* Its first word has a bit for each component.                          \
       */

/* Where this processor has each component of an XSAVE area. */
struct hive_machine {
  struct {
    uint32_t offset, size;
  } components[64];
};

#endif
