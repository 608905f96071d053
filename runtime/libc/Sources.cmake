# The third-party part of the private libc: whatever keeps no process state.

set(musl "${HIVE_MUSL_SOURCE_DIR}/src")
set(builtins "${HIVE_BUILTINS_SOURCE_DIR}")

# Appends to `list` the files of `dir` that ARGN names, as patterns without ".c".
function(select_sources list dir)
  foreach(pattern IN LISTS ARGN)
    file(GLOB matches "${dir}/${pattern}.c")
    if(NOT matches)
      message(FATAL_ERROR "${dir} has no ${pattern}.c")
    endif()
    list(APPEND ${list} ${matches})
  endforeach()
  set(${list} ${${list}} PARENT_SCOPE)
endfunction()

set(text_sources musl/streams.c)
select_sources(text_sources "${musl}" string/* ctype/* stdlib/* multibyte/*)
# string/ and the wrappers replace these.
list(FILTER text_sources EXCLUDE REGEX
     "/(memcpy|memmove|memset|memcmp|bcmp|strlen|__ctype_get_mb_cur_max)\\.c$")
select_sources(text_sources "${musl}" errno/strerror prng/rand_r regex/fnmatch regex/reg*
               regex/tre-mem search/insque search/lsearch search/t*)
select_sources(text_sources "${musl}/internal" floatscan intscan shgetc)
select_sources(text_sources "${musl}/locale" __lctrans c_locale langinfo strcoll strtod_l strxfrm)
select_sources(text_sources "${musl}/malloc" memalign posix_memalign reallocarray)
select_sources(text_sources "${musl}/misc" basename dirname ffs*)
select_sources(text_sources "${musl}/network" hton? ntoh? inet_addr inet_aton inet_ntop inet_pton)
select_sources(text_sources "${musl}/signal" sigaddset sigdelset sigemptyset sigfillset sigismember)
select_sources(text_sources "${musl}/stdio" __toread __towrite __uflow asprintf dprintf fwrite getline
               setbuf snprintf sprintf sscanf vasprintf vfprintf vfscanf
               vsnprintf vsprintf vsscanf)
select_sources(text_sources "${musl}/thread" pthread_condattr_* pthread_spin_*
               pthread_mutexattr_destroy pthread_mutexattr_init pthread_mutexattr_setpshared
               pthread_mutexattr_settype)
select_sources(text_sources "${musl}/time" __*_to_secs __secs_to_tm asctime* ctime* difftime gmtime*
               strftime strptime timegm)

set(math_sources "")
select_sources(math_sources "${musl}" math/* math/aarch64/* complex/* fenv/*)
# math/aarch64/ overrides files of the same name, and fenv.c here overrides musl's.
file(GLOB overridden "${musl}/math/aarch64/*.c")
list(TRANSFORM overridden REPLACE "/aarch64/([^/]*)$" "/\\1")
list(REMOVE_ITEM math_sources ${overridden} "${musl}/fenv/fenv.c")

# What code for AArch64 can call: 128-bit integers, long double, complex numbers.
set(builtins_sources "")
select_sources(builtins_sources "${builtins}" clzti2 *ti3 *ti4 *tf3 *[sdt]c3 powi[sdt]f2 comparetf2
               extend[hsd]ftf2 trunctf[hsd]f2 fix*tf[sd]i fix*[sdt]fti float*[sd]itf float*ti[sdt]f
               aarch64/fp_mode)
# These abort on overflow, for -ftrapv, which Clang compiles inline.
list(FILTER builtins_sources EXCLUDE REGEX "/(add|sub|mul)vti3\\.c$")
