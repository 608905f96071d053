set(sources failure.c records.c stacks.c targets.c)
list(APPEND flags -fvisibility=hidden)

hive_target_library(hive-integrity OUTPUT libhive-integrity.a COMPILER clang
  SOURCES ${sources} FLAGS ${flags} -fno-pie)
hive_target_library(hive-integrity-masked OUTPUT libhive-integrity-masked.a COMPILER hive-cc
  SOURCES ${sources} FLAGS ${flags} -fno-pie -fhive-mask-host)
if("x86_64" IN_LIST HIVE_ARCHITECTURES)
  hive_target_library(hive-integrity-x86_64 OUTPUT libhive-integrity.a COMPILER clang ARCH x86_64
    SOURCES ${sources} FLAGS ${flags} -fPIC -ftls-model=initial-exec -U_FORTIFY_SOURCE)
endif()
