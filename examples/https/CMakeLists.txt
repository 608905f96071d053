# Everything here needs OpenSSL compiled, so only the target hive-https builds it.

include(OpenSSL.cmake)
include(../nginx/Sources.cmake)
hive_nginx_sources(event/ngx_event_ openssl openssl_stapling)
hive_nginx_sources(http/modules/ngx_http_ ssl_module)
set(nginx_flags ${nginx_includes} -DNGX_OPENSSL -DNGX_SSL -DNGX_HTTP_SSL)

foreach(part provider keys record)
  file(GLOB ${part} CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${part}/*.c")
endforeach()
set(automatic "${CMAKE_CURRENT_SOURCE_DIR}/provider/automatic.c")
list(REMOVE_ITEM provider "${automatic}")
set(flags -g -DOPENSSL_SUPPRESS_DEPRECATED)
set(disabled -DHIVE_DISABLE "-I${PROJECT_SOURCE_DIR}/runtime/include")

# For the default test, and for clang-tidy. Both use the system's OpenSSL.
hive_write_arguments(disabled.rsp ${flags} ${disabled} ${provider} ${keys} ${record})
# Lint takes a file's first record by name, and the later ones need OpenSSL built.
set(linted ${provider} ${keys} ${record} "${automatic}" "${CMAKE_CURRENT_SOURCE_DIR}/echo.c"
           "${PROJECT_SOURCE_DIR}/examples/nginx/config/modules.c")
hive_record_for_lint(_https "${linted}" "${HIVE_WARNINGS};${flags};${disabled};${nginx_flags}")

add_custom_target(hive-https)
foreach(arch IN LISTS HIVE_ARCHITECTURES)
  set(suffix ${hive_suffix_${arch}})
  set(dir "${CMAKE_CURRENT_BINARY_DIR}/${arch}")
  set(openssl ${openssl_host_${arch}})
  set(host ARCH ${arch} DEPENDS ${openssl} FLAGS ${flags} ${openssl_host_includes_${arch}})
  set(later ARCH ${arch} EXCLUDE_FROM_ALL)

  # Each part sees the headers of the libcrypto that it calls.
  hive_target_objects(https-keys${suffix} RESULT keys_objects SOURCES ${keys} COMPILER hive-cc
    ARCH ${arch} FLAGS ${flags} ${openssl_private_includes_${arch}} DEPENDS ${openssl_private_${arch}})
  hive_target_objects(https-record${suffix} RESULT record_objects SOURCES ${record} COMPILER hive-cc
    ARCH ${arch} FLAGS ${flags} ${openssl_instances_includes_${arch}}
    DEPENDS ${openssl_instances_${arch}})
  hive_target_library(hive-libhive-tls${suffix} EXCLUDE_FROM_ALL OUTPUT "${dir}/libhive-tls.a"
    SOURCES ${provider} OBJECTS ${keys_objects} ${record_objects} COMPILER hive-cc ${host})
  add_dependencies(hive-libhive-tls${suffix} hive-libssl-host${suffix}
    hive-libcrypto-private${suffix} hive-libcrypto-instances${suffix})

  set(libraries "${dir}/libhive-tls.a" ${openssl})
  set(copies "-fhive-link=keys:${openssl_private_${arch}}"
             "-fhive-link=record:${openssl_instances_${arch}}")
  hive_write_arguments(${arch}/provider.rsp ${openssl_host_includes_${arch}} ${libraries} ${copies})

  hive_target_objects(https-echo${suffix} RESULT objects SOURCES echo.c COMPILER hive-cc ${host})
  hive_example_program(https-echo ${later} OBJECTS ${objects} ${libraries} LINK_FLAGS ${copies}
    DEPENDS hive-libhive-tls${suffix})

  # All the builds of nginx have the same objects.
  hive_target_library(hive-libnginx-tls${suffix} EXCLUDE_FROM_ALL OUTPUT "${dir}/libnginx.a"
    SOURCES ${nginx_sources} "${nginx_parser}" COMPILER clang
    ARCH ${arch} FLAGS ${nginx_flags} ${openssl_host_includes_${arch}} ${plain_flags_${arch}}
    DEPENDS ${openssl})
  add_dependencies(hive-libnginx-tls${suffix} hive-libssl-host${suffix})
  hive_example_program(https-nginx-plain ${later} OBJECTS "${dir}/libnginx.a" ${openssl}
    DEPENDS hive-libnginx-tls${suffix})

  hive_target_objects(https-automatic${suffix} RESULT objects SOURCES "${automatic}"
    COMPILER hive-cc ${host})
  hive_example_program(https-nginx ${later} OBJECTS "${dir}/libnginx.a" ${objects} ${libraries}
    LINK_FLAGS ${copies} DEPENDS hive-libnginx-tls${suffix} hive-libhive-tls${suffix})
  add_dependencies(hive-https hive-https-echo${suffix} hive-https-nginx${suffix})

  # The provider with no domains tells what isolation costs from what the provider saves.
  if(arch STREQUAL "x86_64")
    hive_target_objects(https-disabled${suffix} RESULT objects COMPILER clang ${host} ${disabled}
      SOURCES ${provider} ${keys} ${record} "${automatic}")
    hive_example_program(https-nginx-provider-plain ${later}
      OBJECTS "${dir}/libnginx.a" ${objects} ${openssl} DEPENDS hive-libnginx-tls${suffix})
    add_dependencies(hive-https hive-https-nginx-plain${suffix}
      hive-https-nginx-provider-plain${suffix})
  endif()
endforeach()
