// Options that cannot work in a domain are refused, but only where there is one.
// DEFINE: %{option} =
// DEFINE: %{flags} = --target=x86_64-linux-gnu %{option} %s
// DEFINE: %{refused} = %emit_ir -DPLAIN %{flags} >/dev/null && \
// DEFINE:   not %emit_ir %{flags} 2>&1 | FileCheck %s -DOPTION=%{option}
// CHECK: error: '[[OPTION]]' is not supported in a file with a domain: {{.+}}

// REDEFINE: %{option} = -fsanitize=address
// RUN: %{refused}
// REDEFINE: %{option} = -fsanitize=thread
// RUN: %{refused}
// REDEFINE: %{option} = -fsanitize=memory
// RUN: %{refused}
// REDEFINE: %{option} = -fsanitize=kcfi
// RUN: %{refused}
// REDEFINE: %{option} = -pg
// RUN: %{refused}
// REDEFINE: %{option} = -finstrument-functions-after-inlining
// RUN: %{refused}
// REDEFINE: %{option} = -fxray-instrument
// RUN: %{refused}
// REDEFINE: %{option} = -fsplit-stack
// RUN: %{refused}
// REDEFINE: %{option} = -femulated-tls
// RUN: %{refused}

// REDEFINE: %{option} = -fsanitize-coverage=func,trace-pc
// RUN: not %emit_ir %{flags} 2>&1 | FileCheck %s -DOPTION=-fsanitize-coverage

// REDEFINE: %{option} = -fsanitize=undefined
// RUN: not %emit_ir %{flags} 2>&1 | FileCheck %s --check-prefix=TRAP
// RUN: %emit_ir %{flags} -fsanitize-trap=all
// TRAP: error: {{.*}}; add -fsanitize-trap=all

#ifdef PLAIN
#define PRI_ENTRY(domain)
#else
#include <hive.h>
#endif

PRI_ENTRY(1) int next(int n) { return n + 1; }
