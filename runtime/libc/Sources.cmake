# What the private libc is made of. The third-party parts are whatever keeps no process
# state:
#
#   text, math  musl, compiled against its own headers
#   portable    musl, compiled against the program's headers, whose structures it fills
#   builtins    compiler-rt
#   strings     musl's string routines, for guarded code

include(string/Sources.cmake)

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

# Removes from `list` the files that ARGN names, as regular expressions without ".c".
function(drop_sources list)
  list(JOIN ARGN "|" names)
  list(FILTER ${list} EXCLUDE REGEX "/(${names})\\.c$")
  set(${list} ${${list}} PARENT_SCOPE)
endfunction()

# Appends to `list` the flags that call musl's functions ARGN __musl_NAME.
function(rename_functions list)
  foreach(name IN LISTS ARGN)
    list(APPEND ${list} -D${name}=__musl_${name})
  endforeach()
  set(${list} ${${list}} PARENT_SCOPE)
endfunction()

macro(choose_common_sources arch)
  file(GLOB own_sources CONFIGURE_DEPENDS ../domain/*.c ../domain/boundary/*.c abort.c jump/*.c
       jump/${arch}/*.S process/*.c thread/*.c wrappers/*.c wrappers/table/*.c)
  list(APPEND own_sources fenv/${arch}.c ${string_sources_${arch}})

  set(text_sources musl/streams.c)
  select_sources(text_sources "${musl}" string/* ctype/* stdlib/* multibyte/* prng/rand_r
                 regex/fnmatch search/insque search/lsearch search/t*)
  select_sources(text_sources "${musl}/internal" floatscan intscan shgetc)
  select_sources(text_sources "${musl}/locale" c_locale strcoll strtod_l strxfrm wcscoll wcsxfrm)
  select_sources(text_sources "${musl}/malloc" memalign posix_memalign reallocarray)
  select_sources(text_sources "${musl}/misc" basename dirname ffs* getsubopt)
  select_sources(text_sources "${musl}/network" hton? ntoh? inet_addr inet_aton inet_ntop
                 inet_pton)
  select_sources(text_sources "${musl}/stdio" __toread __towrite __uflow asprintf dprintf fwrite
                 getline setbuf snprintf sprintf sscanf vasprintf vfprintf vfscanf vsnprintf
                 vsprintf vsscanf)
  select_sources(text_sources "${musl}/time" __*_to_secs __secs_to_tm difftime gmtime* timegm)
  # Only the forms that are given their table: the process's own is the host's.
  select_sources(text_fronted_sources "${musl}" search/hsearch)
  rename_functions(text_renames hcreate hdestroy hsearch)
  drop_sources(text_sources ${string_replaces_${arch}} __ctype_get_mb_cur_max)

  select_sources(portable_sources "${musl}" regex/regcomp regex/regexec regex/tre-mem misc/nftw
                 dirent/scandir dirent/alphasort dirent/versionsort)
  select_sources(portable_fronted_sources "${musl}" legacy/ftw misc/nftw)
  set(portable_renames "-include${CMAKE_CURRENT_SOURCE_DIR}/musl/three_arguments.h")

  # math/ARCH/ overrides files of the same name. Its assembly is not used.
  select_sources(math_sources "${musl}" math/* complex/*)
  file(GLOB overriding "${musl}/math/${arch}/*.c")
  list(TRANSFORM overriding REPLACE "/${arch}/([^/]*)$" "/\\1" OUTPUT_VARIABLE overridden)
  list(REMOVE_ITEM math_sources ${overridden})
  list(APPEND math_sources ${overriding})

  # What generated code can call: 128-bit integers, wide floats, complex numbers.
  select_sources(builtins_sources "${builtins}" clzti2 *ti3 *ti4 *tf3 *[sdt]c3 powi[sdt]f2
                 comparetf2 extend[hsd]ftf2 trunctf[hsd]f2 fix*tf[sd]i fix*[sdt]fti
                 float*[sd]itf float*ti[sdt]f)
  # These abort on overflow, for -ftrapv, which Clang compiles inline.
  drop_sources(builtins_sources "(add|sub|mul)vti3")
endmacro()

# The host's libc is musl, so musl's own structures and messages are the right ones.
macro(choose_aarch64_sources)
  file(GLOB kernel_sources CONFIGURE_DEPENDS kernel/*.c)
  list(APPEND own_sources ../monitors/mte/start.S ../monitors/cca/select.c ${kernel_sources})
  select_sources(text_sources "${musl}" errno/strerror regex/regerror locale/__lctrans
                 locale/langinfo time/asctime* time/ctime* time/strftime time/strptime)
  select_sources(text_sources "${musl}/signal" sigaddset sigdelset sigemptyset sigfillset
                 sigismember)
  select_sources(math_sources "${musl}" fenv/*)
  drop_sources(math_sources fenv signgam)
  select_sources(builtins_sources "${builtins}" aarch64/fp_mode)
endmacro()

# The host's libc is glibc. Where musl differs, glibc/ replaces its function, or stands
# in front of it.
macro(choose_x86_64_sources)
  file(GLOB glibc_sources CONFIGURE_DEPENDS glibc/*.c)
  list(APPEND own_sources ${glibc_sources})
  drop_sources(text_sources __ctype_to.*_loc tolower toupper)
  drop_sources(text_sources ato[ifl] atoll qsort qsort_nr rand_r strerror_r strsignal strtol
               wcstol basename sscanf strtod strtod_l vsnprintf vsscanf)
  select_sources(text_fronted_sources "${musl}" misc/basename stdio/vsnprintf stdio/vsscanf
                 stdlib/qsort stdlib/strtod string/memmem)
  rename_functions(text_renames basename memmem qsort_r strtod strtof strtold vsnprintf vsscanf
                   __isoc99_vsscanf)

  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS glibc/math.def)
  file(STRINGS glibc/math.def rows REGEX "^[A-Z_]+\\([a-z]")
  list(TRANSFORM rows REPLACE "^[A-Z_]+\\(([a-z0-9]+).*" "\\1")
  foreach(name IN LISTS rows ITEMS ilogb lgamma sincos)
    rename_functions(math_renames ${name} ${name}f ${name}l)
  endforeach()
  rename_functions(math_renames lgamma_r lgammaf_r lgammal_r signgam)

  set(only_in_c ${string_replaces_x86_64})
  list(REMOVE_ITEM only_in_c ${string_replaces_aarch64})
  select_sources(strings_sources "${musl}/string" ${only_in_c})

  select_sources(builtins_sources "${builtins}" *xc3 powixf2 extend[bh]fsf2 extendhf[dx]f2
                 extendxftf2 trunc[sdx]f[bh]f2 trunctf[bx]f2 fix*xfti float*tixf i386/fp_mode)
endmacro()

# Sets own_sources and, for each part, PART_sources. PART_fronted_sources are compiled
# with PART_renames too.
macro(choose_sources arch)
  choose_common_sources(${arch})
  cmake_language(CALL choose_${arch}_sources)
endmacro()

# Changes own_sources to those for a domain with instances. x86-64's string routines read
# ahead, which a guard would refuse, so there it has the portable ones.
macro(choose_instance_sources arch)
  drop_sources(own_sources "domain/(cache|fork|malloc|slab|span)")
  file(GLOB instance_sources CONFIGURE_DEPENDS ../domain/instance/*.c)
  list(REMOVE_ITEM own_sources ${string_sources_${arch}})
  list(APPEND own_sources ${instance_sources} ${string_sources_aarch64})
endmacro()

# The files whose functions a sandbox may call only with HIVE_ALLOW, as a regular expression.
set(reaching_out "/(kernel|process|wrappers|cca)/|/thread/(c11|create|key)\\.c")
string(APPEND reaching_out "|/glibc/(directories|fortify_io|random)\\.c|/(loans|transfer)\\.c|\\.S")
