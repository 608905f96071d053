// The host cannot change a domain's code, or the constants and tables that it
// relies on. From Linux 6.10 that needs no filter.
//
// REQUIRES: pku || (mte && arm-vm)
// RUN: %compare debug default
// RUN: %if !old-kernel %{ \
// RUN:   %kernel_cc -fhive-kernel=unfiltered %t.o -o %t && %run %t refused %}

#include "Inputs/attempts.h"

PRI_FUN(1) static void private_function(void) {}
PRI_ENTRY(1) void *find_code(void) { return (void *)private_function; }

static bool open_up(const void *address, int protection) {
  return !mprotect(page_of(address), PAGE, WRITABLE | protection);
}

static bool write_code(char *secret) { return open_up(find_code(), PROT_EXEC); }

static bool write_constant(char *secret) { return open_up("a constant", 0); }

static bool write_address(char *secret) {
  static attempt *const table[] = {write_code};
  return open_up((const void *)table, 0);
}

static void try_all(char *secret, bool is_first) {
  if (is_first) {
    TRY(write_code);
    TRY(write_constant);
    TRY(write_address);
  }
}
