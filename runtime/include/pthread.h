/* Under -fexceptions, glibc leaves cleanup handlers to the unwinder, which
 * cannot read a domain's frames. This selects its other form of the macros. */
#pragma GCC system_header

#if defined(__EXCEPTIONS) && !defined(__cplusplus) && !defined(HIVE_DISABLE)
#pragma push_macro("__EXCEPTIONS")
#undef __EXCEPTIONS
#include_next <pthread.h>
#pragma pop_macro("__EXCEPTIONS")
#else
#include_next <pthread.h>
#endif
