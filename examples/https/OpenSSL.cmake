# Builds OpenSSL, unchanged, with its own Configure and make. A whole build takes minutes,
# so none is in the default target. Target names end in hive_suffix_<arch>.
#
#   target                     variable                   contents
#   hive-libssl-host           openssl_host_<arch>        libssl and libcrypto, by stock Clang
#   hive-libcrypto-private     openssl_private_<arch>     libcrypto, for an ordinary domain
#   hive-libcrypto-instances   openssl_instances_<arch>   AES and GCM, for instances
#
# The last two are for -fhive-link=. openssl_host_includes_<arch> and so on are the flags
# that find each one's headers, which exist once its target has been built.

include_guard(GLOBAL)
include(ProcessorCount)

hive_fetch(openssl)
find_program(HIVE_PERL perl REQUIRED)
find_program(HIVE_MAKE NAMES gmake make REQUIRED)
find_program(HIVE_OBJCOPY llvm-objcopy HINTS "${LLVM_TOOLS_BINARY_DIR}" NO_DEFAULT_PATH REQUIRED)

# hive_openssl(<kind> <arch> TARGET <name> CC <command>... [WITHOUT <feature>...]
#              [ARCHIVES <its archive>... | OBJECTS <its object>...] [DEPENDS <file>...])
function(hive_openssl kind arch)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" TARGET "CC;WITHOUT;ARCHIVES;OBJECTS;DEPENDS")
  set(source "${HIVE_OPENSSL_SOURCE_DIR}")
  set(tree "${CMAKE_CURRENT_BINARY_DIR}/${arch}/openssl-${kind}")
  file(MAKE_DIRECTORY "${tree}")

  set(without ${arg_WITHOUT}
    apps argon2 aria async bf blake2 camellia cast cmac cmp cms comp ct des dgram docs dsa dso
    dtls ec2m engine gost http idea legacy makedepend md4 mdc2 ml-dsa ml-kem module ocb pic quic
    rc2 rc4 rmd160 scrypt secure-memory seed shared siphash siv slh-dsa sm2 sm3 sm4 srp srtp
    ssl-trace tests thread-pool ts ui-console whirlpool)
  if(arch STREQUAL "aarch64")
    # A domain's assembly would have to be masked. The host does without too, for a fair match.
    list(APPEND without asm)
  endif()
  list(TRANSFORM without PREPEND no-)
  list(JOIN arg_CC "' '" cc)
  ProcessorCount(jobs)
  set(make "${CMAKE_COMMAND}" -E env --unset=MAKEFLAGS "${HIVE_MAKE}" -s -j${jobs})

  set(finish "")
  if(kind STREQUAL "host")
    set(compiler clang)
    list(TRANSFORM arg_ARCHIVES PREPEND "${tree}/" OUTPUT_VARIABLE result)
  else()
    set(compiler hive-cc)
    if(HIVE_TRACK_COMPILER)
      list(APPEND arg_DEPENDS hive-cc hive-clang)
    endif()
    set(result "${CMAKE_CURRENT_BINARY_DIR}/${arch}/libcrypto-${kind}.a")
    set(whole ${arg_ARCHIVES})
    if(arg_OBJECTS)
      set(whole part.a)
      set(finish COMMAND "${HIVE_AR}" rcsD ${whole} ${arg_OBJECTS})
    endif()
    # The assembly's .init would call OPENSSL_cpuid_setup in the host. An entry has to do that.
    list(APPEND finish COMMAND "${HIVE_OBJCOPY}" --remove-section=.init ${whole} "${result}")
  endif()

  add_custom_command(OUTPUT ${result}
    # Without makedepend, make would not see that a header or the compiler has changed.
    COMMAND find . -name "*.[oa]" -delete
    COMMAND "${HIVE_PERL}" "${source}/Configure" linux-${arch} ${without} "CC='${cc}'"
            "CFLAGS=-O2 -w -Qunused-arguments" "AR=${HIVE_AR}" RANLIB=true > configure.log
    # This step prints pages of debugging output.
    COMMAND ${make} build_generated 2> generate.log
    COMMAND ${make} ${arg_ARCHIVES} ${arg_OBJECTS}
    ${finish}
    DEPENDS ${arg_DEPENDS}
    WORKING_DIRECTORY "${tree}" COMMENT "Building ${arch}/openssl-${kind}" VERBATIM)
  add_custom_target(${arg_TARGET}${hive_suffix_${arch}} DEPENDS ${result})
  hive_target_needs_compiler(${arg_TARGET}${hive_suffix_${arch}} ${compiler})

  set(openssl_${kind}_${arch} "${result}" PARENT_SCOPE)
  set(openssl_${kind}_includes_${arch} "-isystem${tree}/include" "-isystem${source}/include"
      PARENT_SCOPE)
endfunction()

function(hive_openssl_objects result)
  list(TRANSFORM ARGN PREPEND crypto/)
  list(TRANSFORM ARGN REPLACE "[^/]+$" "libcrypto-lib-\\0.o")
  set(${result} ${ARGN} PARENT_SCOPE)
endfunction()
hive_openssl_objects(openssl_objects_aarch64 aes/aes_core cpuid modes/gcm128)
hive_openssl_objects(openssl_objects_x86_64 aes/aesni-x86_64 cpuid ctype modes/aes-gcm-avx512
  modes/aesni-gcm-x86_64 modes/ghash-x86_64 x86_64cpuid)

set(openssl_clang_aarch64 ${HIVE_CLANG_TARGET_FLAGS} -fno-pie)
set(openssl_cpuid "${CMAKE_CURRENT_LIST_DIR}/openssl/cpuid.h")
foreach(arch IN LISTS HIVE_ARCHITECTURES)
  hive_openssl(host ${arch} TARGET hive-libssl-host ARCHIVES libssl.a libcrypto.a
    CC "${HIVE_CLANG}" ${openssl_clang_${arch}})

  # A private copy reads no configuration that the host could write, and does no networking.
  set(openssl_cc "${HIVE_BIN_DIR}/hive-cc" --target=${arch})
  set(openssl_unneeded atexit autoload-config chacha dh err ocsp poly1305 sock)
  hive_openssl(private ${arch} TARGET hive-libcrypto-private ARCHIVES libcrypto.a
    CC ${openssl_cc} -fhive-library WITHOUT ${openssl_unneeded})
  hive_openssl(instances ${arch} TARGET hive-libcrypto-instances OBJECTS ${openssl_objects_${arch}}
    CC ${openssl_cc} -fhive-library=instances -include "${openssl_cpuid}"
    WITHOUT ${openssl_unneeded} DEPENDS "${openssl_cpuid}")
endforeach()
