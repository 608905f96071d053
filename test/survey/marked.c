// A survey is marked, and no other program has its code or can turn it on.
// RUN: %hive_cc -O2 -Werror -Wno-hive-escape -fhive-survey -c %s -o %t.o
// RUN: %hive_cc -fhive-survey %t.o -o %t.survey
// RUN: %hive_cc %t.o -o %t

// RUN: not hive-scan %t.survey 2>&1 | FileCheck %s --check-prefix=SCAN
// SCAN:      error: {{.*}} NOT PROTECTED: it was linked with -fhive-survey
// SCAN-NEXT: rejected, 1 finding
// RUN: hive-scan %t

// No option hides the banner.
// RUN: env HIVE_OPTIONS=log_path=/nonexistent/log:symbolize=0 %run %t.survey 2>&1 \
// RUN:   | FileCheck %s --check-prefix=BANNER
// BANNER: {{^}}=={{[0-9]+}}==WARNING: Hive: this program is NOT PROTECTED
// BANNER: SURVEY: Hive: 1 distinct violation, 1 in all

// RUN: not env HIVE_OPTIONS=survey=1 %run %t 2>&1 | FileCheck %s --check-prefix=OPTION
// OPTION: ERROR: Hive: bad-option

// Of the global symbols of the survey's libraries, the ordinary link has none.
// RUN: llvm-nm -gjU %libdir/%arch/libhive-survey-trusted.a \
// RUN:   %libdir/%arch/libhive-survey-host.a | grep hive_ > %t.names
// RUN: llvm-nm -jU %t.survey | grep -Fxf %t.names | FileCheck %s --check-prefix=NAMES
// NAMES-DAG: __hive_survey_admit
// NAMES-DAG: hive_begin_step
// RUN: llvm-nm -jU %t > %t.defined
// RUN: not grep -Fxf %t.names %t.defined

// A survey does not go on past what would be a crash, or past a control stack.
// RUN: not %run %t.survey unmapped 2>&1 | FileCheck %s --check-prefix=FATAL
// RUN: not %run %t.survey control 2>&1 | FileCheck %s --check-prefix=FATAL
// FATAL-COUNT-2: SUMMARY: Hive: access-violation
// FATAL-NOT:     SURVEY

// RUN: %if aarch64 %{ %hive_cc -O2 -fhive-survey -fhive-mask-host %s -o %t.masked %}
// RUN: %if aarch64 %{ %run %t.masked 2>&1 | FileCheck %s --check-prefix=BANNER %}

#include <hive.h>
#include <stdlib.h>

PRI_ENTRY(vault) char *get_block(void) { return calloc(1, 1); }

PRI_ENTRY(vault) long get_sp(void) {
  long sp;
#ifdef __aarch64__
  __asm__("mov %0, sp" : "=r"(sp));
#else
  __asm__("mov %%rsp, %0" : "=r"(sp));
#endif
  return sp;
}

int main(int argc, char **argv) {
  volatile char *block = get_block();
  int value = *block;
  if (argc < 2)
    return value;
  if (*argv[1] == 'u')
    value = block[1L << 36];
  else
    value = *(volatile char *)(get_sp() & ((1L << 48) - 1));
  return 0;
}
