# What -fhive-survey adds to each half of the runtime. No other link sees it.

set(survey_host host/list.c host/origin.c host/site.c)

hive_target_library(hive-survey-trusted OUTPUT libhive-survey-trusted.a COMPILER clang
  SOURCES admit.c mte/mirror.c mte/step.c mte/stubs.S
  FLAGS ${trusted_flags} -fno-pie -march=armv8.5-a+memtag)
hive_target_library(hive-survey-host OUTPUT libhive-survey-host.a COMPILER clang
  SOURCES ${survey_host} mte/call.S FLAGS ${flags} -fno-pie)
hive_target_library(hive-survey-host-masked OUTPUT libhive-survey-host-masked.a COMPILER hive-cc
  SOURCES ${survey_host} mte/call.S FLAGS ${flags} -fno-pie -fhive-mask-host)

if("x86_64" IN_LIST HIVE_ARCHITECTURES)
  hive_target_library(hive-survey-trusted-x86_64 OUTPUT libhive-survey-trusted.a COMPILER clang
    ARCH x86_64 SOURCES admit.c pku/step.c pku/stubs.S FLAGS ${trusted_flags} ${x86_flags})
  hive_target_library(hive-survey-host-x86_64 OUTPUT libhive-survey-host.a COMPILER clang
    ARCH x86_64 SOURCES ${survey_host} pku/call.S FLAGS ${flags} ${x86_flags})
endif()
