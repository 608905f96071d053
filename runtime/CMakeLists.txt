include(HiveTarget)

set(flags -std=gnu11 -D_GNU_SOURCE -g -fasynchronous-unwind-tables "-I${PROJECT_SOURCE_DIR}")

# The trusted half runs between a domain's instructions, so it leaves the vectors alone.
set(trusted_flags ${flags} -ffreestanding -fno-stack-protector -mgeneral-regs-only)
file(GLOB trusted_sources CONFIGURE_DEPENDS core/*.c core/instances/*.c core/recovery/*.c
     kernel/*.c)

file(GLOB report_sources CONFIGURE_DEPENDS report/*.c)
file(GLOB recovery_sources CONFIGURE_DEPENDS host/recovery/*.c)
set(host_sources host/abandon.c host/api.c host/enter.c host/forks.c host/handlers.c
                 host/instances.c host/jumps.c host/keepsakes.c host/signals.c host/start.c
                 host/vfork.c host/waits.c domain/boundary/counts.c ${recovery_sources}
                 ${report_sources} kernel/host/layout.c kernel/host/start.c)

hive_target_library(hive-trusted OUTPUT libhive-trusted.a COMPILER clang
  SOURCES ${trusted_sources} arch/aarch64/context.c arch/aarch64/instances.c monitors/mte/gates.S
          monitors/mte/lanes.c monitors/mte/memory.c monitors/mte/request.S monitors/mte/saves.S
          monitors/mte/signal.S monitors/mte/switch.S monitors/mte/tag_cache.c monitors/cca/entries.S
          monitors/cca/groups.c monitors/cca/memory.c monitors/cca/requests.c monitors/cca/run.S
          monitors/cca/signal.c kernel/aarch64/code.c kernel/aarch64/hatch.S
  FLAGS ${trusted_flags} "-I${CMAKE_CURRENT_SOURCE_DIR}/arch/aarch64"
        -fno-pie -march=armv8.5-a+memtag -ffixed-x13 -ffixed-x14 -ffixed-x15)

file(GLOB musl_sources CONFIGURE_DEPENDS host/musl/*.c)
set(sources ${host_sources} ${musl_sources} arch/aarch64/enter.c monitors/mte/client.c
            monitors/cca/client.c monitors/cca/image.c kernel/host/aarch64.c)
hive_target_library(hive-host OUTPUT libhive-host.a COMPILER clang
  SOURCES ${sources} FLAGS ${flags} -fno-pie -DHIVE_STATIC)
hive_target_library(hive-host-masked OUTPUT libhive-host-masked.a COMPILER hive-cc
  SOURCES ${sources} FLAGS ${flags} -fno-pie -DHIVE_STATIC -fhive-mask-host)

if("x86_64" IN_LIST HIVE_ARCHITECTURES)
  set(x86_flags -fPIE -fvisibility=hidden -ftls-model=local-exec -fcf-protection=none -U_FORTIFY_SOURCE)
  hive_target_library(hive-trusted-x86_64 OUTPUT libhive-trusted.a COMPILER clang ARCH x86_64
    SOURCES ${trusted_sources} arch/x86_64/context.c monitors/pku/gates.S monitors/pku/instances.c
            monitors/pku/lanes.c monitors/pku/machine.c monitors/pku/memory.c monitors/pku/request.S
            monitors/pku/signal.S glibc/xrstor.S kernel/x86_64/code.c kernel/x86_64/hatch.S
    FLAGS ${trusted_flags} "-I${CMAKE_CURRENT_SOURCE_DIR}/arch/x86_64" ${x86_flags})

  add_executable(hive-describe-libc glibc/describe_libc.c)
  set_target_properties(hive-describe-libc PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  target_compile_definitions(hive-describe-libc PRIVATE _GNU_SOURCE)
  target_compile_options(hive-describe-libc PRIVATE ${HIVE_WARNINGS})
  set(known_libc "${CMAKE_CURRENT_BINARY_DIR}/known_libc.c")
  add_custom_command(OUTPUT "${known_libc}" COMMAND hive-describe-libc "${known_libc}"
                     DEPENDS hive-describe-libc COMMENT "Searching libc.so.6" VERBATIM)

  file(GLOB glibc_sources CONFIGURE_DEPENDS host/glibc/*.c)
  set(sources ${host_sources} ${glibc_sources} glibc/disarm.c glibc/patch.c "${known_libc}"
              monitors/pku/client.c kernel/host/x86_64.c)
  hive_target_library(hive-host-x86_64 OUTPUT libhive-host.a COMPILER clang ARCH x86_64
    SOURCES ${sources} FLAGS ${flags} ${x86_flags})
  hive_target_library(hive-host-static-x86_64 OUTPUT libhive-host-static.a COMPILER clang
    ARCH x86_64 SOURCES ${sources} FLAGS ${flags} ${x86_flags} -DHIVE_STATIC)
endif()

add_subdirectory(integrity)
add_subdirectory(libc)
add_subdirectory(survey)
