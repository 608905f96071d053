# The private libc, compiled for a template domain: one archive for x86-64, one for each
# masking scheme of AArch64, and on both one for domains with instances and one for sandboxes.
# The link step renames a copy for each real domain.

hive_fetch(musl builtins)
include(Sources.cmake)

find_program(HIVE_LLVM_LINK llvm-link HINTS "${LLVM_TOOLS_BINARY_DIR}" NO_DEFAULT_PATH REQUIRED)

set(parts text portable math builtins)
# Freestanding code does not get glibc's <limits.h>.
set(hosted -fhosted -fno-builtin)

# Third-party code is parsed once, into one bitcode file for each part. That leaves
# hive-cc a few compilations for each archive, instead of several hundred.
function(add_bitcode arch part)
  set(flags ${common_flags} -fasynchronous-unwind-tables -emit-llvm -Xclang -disable-llvm-passes
            ${ARGN})
  set(stem ${part}-${arch})
  hive_target_objects(hive-domain-${stem} RESULT pieces COMPILER clang ARCH ${arch}
                      SOURCES ${${part}_sources} FLAGS ${flags})
  hive_target_objects(hive-domain-${stem}-fronted RESULT fronted COMPILER clang ARCH ${arch}
                      SOURCES ${${part}_fronted_sources} FLAGS ${flags} ${${part}_renames})
  add_custom_command(OUTPUT ${stem}.bc
    COMMAND "${HIVE_LLVM_LINK}" ${pieces} ${fronted} -o ${stem}.bc
    DEPENDS ${pieces} ${fronted} COMMENT "Merging the private libc's ${stem}" VERBATIM)
  file(GENERATE OUTPUT ${stem}.c CONTENT "/* The code comes from ${stem}.bc. */\n")
endfunction()

# Adds the target `name`, which builds `archive`. ARGN are more flags for hive-cc.
function(add_archive name archive arch)
  set(flags ${common_flags} -fhive-private-copy ${ARGN})
  # glibc's headers would inline functions that are defined here, and call pointers
  # non-null that the wrappers must test.
  set(own_flags ${flags} ${hosted} -std=gnu11 -D_GNU_SOURCE -D__NO_INLINE__
                -fno-delete-null-pointer-checks "-I${PROJECT_SOURCE_DIR}" -Qunused-arguments)
  set(objects "")
  if(-DHIVE_FOR_SANDBOX=1 IN_LIST flags)
    set(mark "-I${PROJECT_SOURCE_DIR}" "-include${CMAKE_CURRENT_SOURCE_DIR}/inside.h")
    list(APPEND flags ${mark})
    set(inside ${own_sources})
    list(FILTER inside EXCLUDE REGEX "${reaching_out}")
    list(REMOVE_ITEM own_sources ${inside})
    hive_target_objects(${name}-inside RESULT objects COMPILER hive-cc ARCH ${arch}
                        SOURCES ${inside} FLAGS ${own_flags} ${mark})
  endif()
  foreach(part IN LISTS parts)
    set(stem "${CMAKE_CURRENT_BINARY_DIR}/${part}-${arch}")
    hive_target_objects(${name} RESULT object COMPILER hive-cc ARCH ${arch} SOURCES "${stem}.c"
                        FLAGS ${flags} -Xclang -mlink-bitcode-file -Xclang "${stem}.bc"
                        DEPENDS "${stem}.bc")
    list(APPEND objects ${object})
  endforeach()
  hive_target_library(${name} OUTPUT ${archive} COMPILER hive-cc ARCH ${arch}
                      SOURCES ${own_sources} OBJECTS ${objects} FLAGS ${own_flags})
  add_dependencies(${name} hive-domain-bitcode-${arch})
endfunction()

function(add_private_libc arch)
  choose_sources(${arch})
  set(common_flags -ffreestanding -fno-stack-protector -ffunction-sections -fdata-sections)
  set(musl_flags
      -std=c99 -frounding-math -fno-strict-aliasing -D_XOPEN_SOURCE=700 ${math_renames}
      "-I${CMAKE_CURRENT_SOURCE_DIR}/musl" "-I${musl}/../arch/${arch}" "-I${musl}/../arch/generic"
      "-I${musl}/include" "-I${musl}/internal" "-I${musl}/../include"
      "-include${CMAKE_CURRENT_SOURCE_DIR}/musl/prelude.h")
  if(arch STREQUAL "x86_64")
    list(APPEND common_flags -fPIE -fcf-protection=none -U_FORTIFY_SOURCE)
    list(APPEND musl_flags -nostdlibinc
         "-I${PROJECT_BINARY_DIR}/sysroot/musl/x86_64/obj/include")
  else()
    list(APPEND common_flags -fno-pic)
  endif()

  add_bitcode(${arch} text ${musl_flags})
  add_bitcode(${arch} portable ${hosted}
              "-include${CMAKE_CURRENT_SOURCE_DIR}/musl/portable.h")
  add_bitcode(${arch} math ${musl_flags})
  add_bitcode(${arch} builtins -std=c11 -DCOMPILER_RT_HAS_FLOAT16)
  list(TRANSFORM parts APPEND -${arch}.bc OUTPUT_VARIABLE bitcode)
  if(arch STREQUAL "x86_64")
    add_bitcode(${arch} strings ${musl_flags})
    list(APPEND bitcode strings-${arch}.bc)
  endif()
  add_custom_target(hive-domain-bitcode-${arch} DEPENDS ${bitcode})
  hive_target_needs_compiler(hive-domain-bitcode-${arch} clang)

  set(one -fhive-domain=__template)
  set(many -fhive-domain=__template,instances -DHIVE_FOR_INSTANCES=1)
  set(sandbox -fhive-domain=__template,sandbox -DHIVE_FOR_INSTANCES=1 -DHIVE_FOR_SANDBOX=1)
  if(arch STREQUAL "x86_64")
    add_dependencies(hive-domain-bitcode-${arch} hive-musl-headers-x86_64)
    add_archive(hive-domain-x86_64 libhive-domain.a ${arch} ${one})
    choose_instance_sources(${arch})
    list(APPEND parts strings)
    add_archive(hive-domain-instances-x86_64 libhive-domain-instances.a ${arch} ${many})
    add_archive(hive-domain-sandbox-x86_64 libhive-domain-sandbox.a ${arch} ${sandbox})
  else()
    set(tuned -fhive-masks=tuned -DHIVE_MASKS=HIVE_MASKS_TUNED)
    add_archive(hive-domain-tuned libhive-domain-tuned.a ${arch} ${one} ${tuned})
    add_archive(hive-domain-bfxil libhive-domain-bfxil.a ${arch} ${one}
                -fhive-masks=bfxil -DHIVE_MASKS=HIVE_MASKS_BFXIL)
    choose_instance_sources(${arch})
    add_archive(hive-domain-instances libhive-domain-instances.a ${arch} ${many} ${tuned})
    add_archive(hive-domain-sandbox libhive-domain-sandbox.a ${arch} ${sandbox} ${tuned})
  endif()
endfunction()

foreach(arch IN LISTS HIVE_ARCHITECTURES)
  add_private_libc(${arch})
endforeach()
