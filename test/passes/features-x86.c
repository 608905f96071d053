// The gates do not clear APX's registers, so a domain must not get them.
// RUN: %compile --target=x86_64-linux-gnu -O2 -mapxf -S %s -o - | FileCheck %s

#include <hive.h>

#define COPY_MANY(name)                                                        \
  void name(volatile long *p) {                                                \
    long v[20];                                                                \
    for (int i = 0; i < 20; i++)                                               \
      v[i] = *p;                                                               \
    for (int i = 0; i < 20; i++)                                               \
      *p = v[i];                                                               \
  }

// CHECK-LABEL: in_host:
// CHECK: %r16
COPY_MANY(in_host)

// CHECK-LABEL: in_domain:
// CHECK-NOT: %r{{(1[6-9]|[23][0-9])}}
PRI_FUN(1) COPY_MANY(in_domain)
