/* The library for instances is compiled with this header first. It describes
 * the assembly that the library's own C uses. */
#ifndef HTTPS_CPUID_H
#define HTTPS_CPUID_H
#if defined(__x86_64__) && !defined(__ASSEMBLER__)

#include <hive.h>
#include <stdint.h>

/* Assembly cannot find an instance's variables, so all of them share the
 * processor's features. Until OPENSSL_cpuid_setup has run, it has none. */
HIVE_HOST extern unsigned OPENSSL_ia32cap_P[];

HIVE_TRUSTED_LEAF PRI_FUN(__library)
uint64_t OPENSSL_ia32_cpuid(HIVE_INOUT(10) unsigned *features);

#endif
#endif
