// A file with no annotation still tells the passes its options.
// RUN: %emit_ir %s | %table | FileCheck %s --check-prefix=PLAIN
// PLAIN: options: mask_host=False masks=tuned private_copy=False
// PLAIN-NEXT: end

// RUN: %emit_ir -fplugin-arg-hive-masks=bfxil -fplugin-arg-hive-mask-host \
// RUN:   -fplugin-arg-hive-domain=0x20 %s | %table | FileCheck %s --check-prefix=ALL
// ALL: options: default_domain=32 mask_host=True masks=bfxil private_copy=False

// RUN: %emit_ir -fplugin-arg-hive-private-copy %s | %table | FileCheck %s --check-prefix=COPY
// RUN: %emit_ir -fplugin-arg-hive-domain=__template -fplugin-arg-hive-private-copy %s \
// RUN:   | %table | FileCheck %s --check-prefix=COPY
// COPY: options: default_domain=__template {{.*}} private_copy=True

// RUN: not %emit_ir -fplugin-arg-hive-domain=__template %s 2>&1 | FileCheck %s --check-prefix=TEMPLATE
// TEMPLATE: error: invalid domain name '__template': it is reserved for the private libc

// RUN: not %emit_ir -fplugin-arg-hive-domain= %s 2>&1 | FileCheck %s --check-prefix=EMPTY
// EMPTY: error: invalid domain name '': expected an identifier or a positive number

// RUN: not %emit_ir -fplugin-arg-hive-entry=f %s 2>&1 | FileCheck %s --check-prefix=ALONE
// ALONE: error: -fhive-entry= needs -fhive-domain=

// RUN: not %emit_ir -fplugin-arg-hive-domain=1 '-fplugin-arg-hive-entry=f[' %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=GLOB
// GLOB: error: invalid pattern in -fhive-entry=f[:

// RUN: not %emit_ir -fplugin-arg-hive-masks=none %s 2>&1 | FileCheck %s --check-prefix=MASKS
// MASKS: error: invalid value in -fhive-masks=none: expected 'tuned' or 'bfxil'

// RUN: not %emit_ir -fplugin-arg-hive-fast %s 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: error: unknown argument 'fast' for the Hive plugin

// RUN: not %emit_ir -fplugin-arg-hive-domain=1 -x c++ %s 2>&1 | FileCheck %s --check-prefix=CXX
// CXX: error: -fhive-domain= cannot be used with C++

// RUN: not %emit_ir -fsanitize=undefined %s 2>&1 | FileCheck %s --check-prefix=FUNCTION
// RUN: %emit_ir -fsanitize=undefined -fno-sanitize=function %s
// FUNCTION: error: '-fsanitize=function' is not supported {{.*}}; add -fno-sanitize=function
// RUN: not %emit_ir -fplugin-arg-hive-domain=1 -mcmodel=tiny %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=TINY
// TINY: error: '-mcmodel=tiny' is not supported in a file with a domain
// RUN: not %emit_ir -fsanitize=kcfi %s 2>&1 | FileCheck %s --check-prefix=KCFI
// KCFI: error: '-fsanitize=kcfi' is not supported
// RUN: not %emit_ir -ffixed-x18 -fsanitize=shadow-call-stack %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=SHADOW
// SHADOW: error: '-fsanitize=shadow-call-stack' is not supported on AArch64: x18 holds the tag

// Loading only the front end would accept annotations and protect nothing.
// RUN: not %frontend -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=NO-PASSES
// NO-PASSES: error: Hive's passes would not run

// RUN: %emit_ir -fplugin-arg-hive-domain=1 -ffile-prefix-map=%S=/mapped %s \
// RUN:   | FileCheck %s --check-prefix=MAPPED
// MAPPED: @__hive_annotations = {{.*}}\22/mapped/options.c:

int f(void) { return 0; }
