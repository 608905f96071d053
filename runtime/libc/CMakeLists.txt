# The private libc: one archive for each masking scheme, compiled for a template
# domain. The link step renames a copy of it for each real domain.

hive_fetch(musl builtins)
include(Sources.cmake)

find_program(HIVE_LLVM_LINK llvm-link HINTS "${LLVM_TOOLS_BINARY_DIR}" NO_DEFAULT_PATH REQUIRED)

set(common_flags -ffreestanding -fno-stack-protector -ffunction-sections -fdata-sections)

# Third-party code is parsed once, into one bitcode file for each part. That leaves
# hive-cc a few compilations for each scheme, instead of several hundred.
function(add_bitcode part)
  hive_target_objects(hive-domain-${part} RESULT pieces COMPILER clang SOURCES ${${part}_sources}
                      FLAGS ${common_flags} -fno-pic -fasynchronous-unwind-tables -emit-llvm
                            -Xclang -disable-llvm-passes ${ARGN})
  add_custom_command(OUTPUT ${part}.bc
    COMMAND "${HIVE_LLVM_LINK}" ${pieces} -o ${part}.bc
    DEPENDS ${pieces} COMMENT "Merging the private libc's ${part}" VERBATIM)
  file(GENERATE OUTPUT ${part}.c CONTENT "/* The code comes from ${part}.bc. */\n")
endfunction()

set(musl_flags
    -std=c99 -frounding-math -fno-strict-aliasing -D_XOPEN_SOURCE=700
    "-I${CMAKE_CURRENT_SOURCE_DIR}/musl" "-I${musl}/../arch/aarch64" "-I${musl}/../arch/generic"
    "-I${musl}/include" "-I${musl}/internal" "-I${musl}/../include"
    "-include${CMAKE_CURRENT_SOURCE_DIR}/musl/prelude.h")
add_bitcode(text ${musl_flags})
add_bitcode(math ${musl_flags})
add_bitcode(builtins -std=c11 -DCOMPILER_RT_HAS_FLOAT16)
add_custom_target(hive-domain-bitcode DEPENDS text.bc math.bc builtins.bc)
hive_target_needs_compiler(hive-domain-bitcode clang)

set(own_sources
    ../monitors/mte/start.S
    ../domain/errno.c ../domain/lock.c ../domain/malloc.c ../domain/memory.c ../domain/route.c
    ../domain/span.c ../domain/transfer.c
    fenv.c jump/registers.S jump/setjmp.c
    string/memcmp.c string/memmove.c string/memset.c string/strlen.c
    thread/condition.c thread/mutex.c thread/once.c thread/rwlock.c
    wrappers/descriptors.c wrappers/formatted.c wrappers/loan.c wrappers/streams.c
    wrappers/table.c)

foreach(masks tuned bfxil)
  set(name hive-domain-${masks})
  string(TOUPPER ${masks} scheme)
  set(flags ${common_flags} -fhive-domain=__template -fhive-private-copy -fhive-masks=${masks})
  set(objects "")
  foreach(part text math builtins)
    set(stem "${CMAKE_CURRENT_BINARY_DIR}/${part}")
    hive_target_objects(${name} RESULT object COMPILER hive-cc SOURCES "${stem}.c"
                        FLAGS ${flags} -Xclang -mlink-bitcode-file -Xclang "${stem}.bc"
                        DEPENDS "${stem}.bc")
    list(APPEND objects ${object})
  endforeach()
  hive_target_library(${name} OUTPUT lib${name}.a COMPILER hive-cc SOURCES ${own_sources}
                      FLAGS ${flags} -std=gnu11 -D_GNU_SOURCE "-I${PROJECT_SOURCE_DIR}"
                            -DHIVE_MASKS=HIVE_MASKS_${scheme} -Qunused-arguments
                      OBJECTS ${objects})
  add_dependencies(${name} hive-domain-bitcode)
endforeach()
