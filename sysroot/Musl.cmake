# musl's sources and flags, as its makefile chooses them for a static library.

set(musl "${HIVE_MUSL_SOURCE_DIR}")

# Puts each of ARGN in `list`, in place of the file that it overrides:
# <dir>/aarch64/<name>.* overrides <dir>/<name>.c.
function(override_musl_sources list)
  set(generic ${ARGN})
  list(TRANSFORM generic REPLACE "/aarch64/([^/]*)\\.[csS]$" "/\\1.c")
  list(REMOVE_ITEM ${list} ${generic})
  set(${list} ${${list}} ${ARGN} PARENT_SCOPE)
endfunction()

file(GLOB musl_sources "${musl}/src/*/*.c" "${musl}/src/malloc/mallocng/*.c")
file(GLOB musl_arch_sources "${musl}/src/*/aarch64/*.[csS]")
override_musl_sources(musl_sources ${musl_arch_sources})

set(musl_crt_sources "${musl}/crt/crt1.c" "${musl}/crt/aarch64/crti.s"
                     "${musl}/crt/aarch64/crtn.s")
set(musl_empty_libraries crypt dl m pthread resolv rt util xnet)

set(musl_flags
    -std=c99 -ffreestanding -frounding-math -fno-strict-aliasing -Wa,--noexecstack
    -Qunused-arguments -D_XOPEN_SOURCE=700
    "-I${musl}/arch/aarch64" "-I${musl}/arch/generic" "-I${musl_build_dir}/obj/src/internal"
    "-I${musl}/src/include" "-I${musl}/src/internal" "-I${musl_build_dir}/obj/include"
    "-I${musl}/include")

# The compiler cannot mask assembly, so masked/ replaces the files that access
# memory. TLS descriptors need no replacement: a static link relaxes them away.
set(musl_masked_sources ${musl_sources})
list(FILTER musl_masked_sources EXCLUDE REGEX
     "/aarch64/(clone|fenv|longjmp|memcpy|memset|setjmp|sigsetjmp|syscall_cp|tlsdesc)\\.[sS]$")
list(APPEND musl_masked_sources masked/clone.S masked/fenv.c masked/memcpy.c masked/memset.c
                                masked/setjmp.S masked/syscall_cp.S)
