set(bearssl "${HIVE_BEARSSL_SOURCE_DIR}")
set(aead_sources "${bearssl}/src/symcipher/chacha20_ct.c"
                 "${bearssl}/src/symcipher/poly1305_ctmul.c")
set(aead_flags "-I${bearssl}/inc" "-I${bearssl}/src")

# heartbeat.c comes before cipher.c so that, in the plain build too, the key lies
# in the path of the over-read.
set(sources main.c store.c parcel.c heartbeat.c cipher.c)
set(flags -g "-isystem${bearssl}/inc" "-isystem${HIVE_SQLITE_SOURCE_DIR}")
set(disabled -DHIVE_DISABLE "-I${PROJECT_SOURCE_DIR}/runtime/include")

set(server_sources server/connection.c server/main.c server/protocol.c server/session.c
                   server/table.c)
set(server_flags ${flags} -D_GNU_SOURCE)

foreach(arch IN LISTS HIVE_ARCHITECTURES)
  set(suffix ${hive_suffix_${arch}})
  set(with_sqlite "${host_sqlite_${arch}}" DEPENDS hive-host-sqlite${suffix})

  hive_target_objects(vault${suffix} RESULT own ARCH ${arch} COMPILER hive-cc
    SOURCES ${sources} FLAGS ${flags})
  hive_target_objects(aead${suffix} RESULT aead ARCH ${arch} COMPILER hive-cc
    SOURCES ${aead_sources} FLAGS ${aead_flags} -fhive-domain=cipher)
  hive_example_program(vault ARCH ${arch} OBJECTS ${own} ${aead} ${with_sqlite})

  hive_target_objects(vault-plain${suffix} RESULT plain ARCH ${arch} COMPILER clang
    SOURCES ${sources} ${aead_sources}
    FLAGS ${flags} ${aead_flags} ${disabled})
  hive_example_program(vault-plain ARCH ${arch} OBJECTS ${plain} ${with_sqlite})

  hive_target_objects(vault-server${suffix} RESULT server ARCH ${arch} COMPILER hive-cc
    SOURCES ${server_sources} FLAGS ${server_flags})
  hive_target_objects(vault-server-aead${suffix} RESULT server_aead ARCH ${arch} COMPILER hive-cc
    SOURCES ${aead_sources} FLAGS ${aead_flags} -fhive-domain=client,instances)
  hive_example_program(vault-server ARCH ${arch} OBJECTS ${server} ${server_aead} ${with_sqlite})

  hive_target_objects(vault-server-plain${suffix} RESULT plain ARCH ${arch} COMPILER clang
    SOURCES ${server_sources} ${aead_sources}
    FLAGS ${server_flags} ${aead_flags} ${disabled} ${plain_flags_${arch}})
  hive_example_program(vault-server-plain ARCH ${arch} OBJECTS ${plain} ${with_sqlite})

  add_custom_target(hive-demo-${arch})
  add_dependencies(hive-demo-${arch} hive-vault${suffix} hive-vault-plain${suffix} hive-run)

  # For test/examples: the arguments that build a program from the AEAD objects.
  set(arguments "-I${CMAKE_CURRENT_BINARY_DIR}" "-I${bearssl}/inc" ${aead})
  list(JOIN arguments "\"\n\"" arguments)
  file(GENERATE OUTPUT ${arch}/aead.rsp CONTENT "\"${arguments}\"\n")
endforeach()

# For test/examples: BearSSL's tables of vectors.
file(READ "${bearssl}/test/test_crypto.c" suite)
string(REGEX MATCH "static const struct {[^}]*} KAT_CHACHA20[^;]*;" stream_vectors "${suite}")
string(REGEX MATCH "static const struct {[^}]*} KAT_POLY1305[^;]*;" aead_vectors "${suite}")
file(CONFIGURE OUTPUT vectors.h CONTENT "@stream_vectors@\n@aead_vectors@\n" @ONLY)
