// RUN: not hive-cc -fsyntax-only -ferror-limit=0 %s 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: not hive-cc -fsyntax-only -fhive-domain=flagged,instances %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=OPTION
// RUN: not hive-cc -fsyntax-only -fhive-domain=a,many %s 2>&1 | FileCheck %s --check-prefix=FLAG
// FLAG: the flags of a domain are 'instances', 'sandbox' and 'transient'

#include <hive.h>

HIVE_DOMAIN(client, HIVE_INSTANCES);
HIVE_DOMAIN(client, HIVE_INSTANCES);
HIVE_DOMAIN(flagged, 0);

// CHECK: :[[@LINE+1]]:1: error: the flags of a domain are 0, or any of HIVE_INSTANCES,
HIVE_DOMAIN(other, 64);

// CHECK: :[[@LINE+1]]:1: error: invalid domain name
HIVE_DOMAIN(a - b, 0);

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: HIVE_DOMAIN must be at file scope
void function(void) { HIVE_DOMAIN(inner, HIVE_INSTANCES); }

// CHECK: :[[@LINE+1]]:1: error: HIVE_TRUSTED_LEAF goes on a function with a fixed
HIVE_TRUSTED_LEAF PRI_FUN(client) void variadic(int count, ...);

// OPTION: error: domain 'flagged' already has other flags
// OPTION: note: they are given by -fhive-domain=
// CHECK: :[[@LINE+2]]:1: error: domain 'client' already has other flags
// CHECK: :9:1: note: they are given here
HIVE_DOMAIN(client, 0);
