set(bearssl "${HIVE_BEARSSL_SOURCE_DIR}")
set(aead_sources "${bearssl}/src/symcipher/chacha20_ct.c"
                 "${bearssl}/src/symcipher/poly1305_ctmul.c")
set(aead_flags "-I${bearssl}/inc" "-I${bearssl}/src")

# heartbeat.c comes before cipher.c so that, in the plain build too, the key lies
# in the path of the over-read.
set(sources main.c store.c parcel.c heartbeat.c cipher.c)
set(flags -g "-isystem${bearssl}/inc" "-isystem${HIVE_SQLITE_SOURCE_DIR}")

hive_target_objects(vault RESULT own COMPILER hive-cc SOURCES ${sources} FLAGS ${flags})
hive_target_objects(aead RESULT aead COMPILER hive-cc SOURCES ${aead_sources}
  FLAGS ${aead_flags} -fhive-domain=cipher)
hive_example_program(vault OBJECTS ${own} ${aead} "${host_sqlite}" DEPENDS hive-host-sqlite)

hive_target_objects(vault-plain RESULT plain COMPILER clang SOURCES ${sources} ${aead_sources}
  FLAGS ${flags} ${aead_flags} -DHIVE_DISABLE "-I${PROJECT_SOURCE_DIR}/runtime/include")
hive_example_program(vault-plain OBJECTS ${plain} "${host_sqlite}" DEPENDS hive-host-sqlite)

add_custom_target(hive-demo)
add_dependencies(hive-demo hive-vault hive-vault-plain hive-run)

# For test/examples: BearSSL's tables of vectors, and the arguments that build a
# program from them and the AEAD objects above.
file(READ "${bearssl}/test/test_crypto.c" suite)
string(REGEX MATCH "static const struct {[^}]*} KAT_CHACHA20[^;]*;" stream_vectors "${suite}")
string(REGEX MATCH "static const struct {[^}]*} KAT_POLY1305[^;]*;" aead_vectors "${suite}")
file(CONFIGURE OUTPUT vectors.h CONTENT "@stream_vectors@\n@aead_vectors@\n" @ONLY)
set(arguments "-I${CMAKE_CURRENT_BINARY_DIR}" "-I${bearssl}/inc" ${aead})
list(JOIN arguments "\"\n\"" arguments)
file(GENERATE OUTPUT aead.rsp CONTENT "\"${arguments}\"\n")
