/* The victim writes a struct layout. Then it reads orders, a byte each, and
 * answers each with a byte that says whether all is well. */
#ifndef VICTIM_H
#define VICTIM_H

#include <stdint.h>

struct layout {
  uintptr_t secret, code, thread;
  uintptr_t untouched; /* A private page that is yet to be supplied. */
  uintptr_t release;   /* An int of the host's, which ends ORDER_SPIN. */
};

enum order {
  ORDER_CHECK,
  ORDER_SPIN,     /* Also answers once it is inside. */
  ORDER_TRANSFER, /* Is well if the trusted half gets it no transfer buffer. */
  ORDER_READ,     /* In the domain, as is the next. */
  ORDER_MAP,
  ORDER_CALL_OUT,
  ORDER_RESUME, /* Returns from that for the second time. */
  ORDER_CROWD,  /* Leaves threads running in some of many instances. */
};

#endif
