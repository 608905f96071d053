/* Every routine, for vectors of WIDTH bytes and a processor with FEATURES. */
#include "runtime/libc/string/x86_64/vector.h"

#include "runtime/libc/string/x86_64/compare.inc"
#include "runtime/libc/string/x86_64/find.inc"
#include "runtime/libc/string/x86_64/memory.inc"
#include "runtime/libc/string/x86_64/sets.inc"

/* These build on the ones above. */
#include "runtime/libc/string/x86_64/strcpy.inc"
#include "runtime/libc/string/x86_64/strstr.inc"
