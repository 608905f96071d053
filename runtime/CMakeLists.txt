include(HiveTarget)

set(flags -std=gnu11 -D_GNU_SOURCE -g -fasynchronous-unwind-tables
          -fno-pie "-I${PROJECT_SOURCE_DIR}")

# The trusted half runs between a domain's instructions, so it leaves the mask
# registers and the vectors alone.
hive_target_library(hive-trusted OUTPUT libhive-trusted.a COMPILER clang
  SOURCES core/create.c core/fault.c core/request.c core/signal.c core/thread.c
          core/trace.c core/transfer.c core/unwind.c
          monitors/mte/gates.S monitors/mte/memory.c monitors/mte/request.S
          monitors/mte/signal.S
  FLAGS ${flags} -march=armv8.5-a+memtag -ffreestanding -fno-stack-protector
        -mgeneral-regs-only -ffixed-x13 -ffixed-x14 -ffixed-x15)

file(GLOB report_sources CONFIGURE_DEPENDS report/*.c)
set(host_sources host/api.c host/enter.c host/handlers.c host/signals.c
                 host/start.c monitors/mte/client.c ${report_sources})
hive_target_library(hive-host OUTPUT libhive-host.a COMPILER clang
  SOURCES ${host_sources} FLAGS ${flags})
hive_target_library(hive-host-masked OUTPUT libhive-host-masked.a COMPILER hive-cc
  SOURCES ${host_sources} FLAGS ${flags} -fhive-mask-host)

if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/libc/CMakeLists.txt")
  add_subdirectory(libc)
endif()
