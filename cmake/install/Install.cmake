# What `cmake --install` copies. The layout is fixed, because the tools and the CMake
# package find everything relative to themselves.

set(HIVE_PACKAGE_NAME hive-toolchain)
set(doc_dir share/doc/${HIVE_PACKAGE_NAME})
set(examples_dir share/hive/examples)

install(TARGETS hive-cc hive-run hive-scan DESTINATION bin)
install(FILES "${HIVE_BIN_DIR}/hive-c++" "${HIVE_BIN_DIR}/hive-llvm-ar"
              "${HIVE_BIN_DIR}/hive-llvm-ranlib" "${HIVE_BIN_DIR}/hive-vm" DESTINATION bin)
install(TARGETS hive-ld hive-clang hive-passes DESTINATION lib/hive)
foreach(dir include linker-scripts ${HIVE_ARCHITECTURES})
  install(DIRECTORY "${HIVE_LIB_DIR}/${dir}" DESTINATION lib/hive)
endforeach()

install(DIRECTORY "${HIVE_LIB_DIR}/vm" DESTINATION lib/hive USE_SOURCE_PERMISSIONS)
# hive-vm builds it for the kernel that it downloads.
install(DIRECTORY monitor DESTINATION lib/hive PATTERN ".*" EXCLUDE)

# The CMake package works from the build folder too.
include(CMakePackageConfigHelpers)
set(package_dir "${PROJECT_BINARY_DIR}/lib/cmake/Hive")
set(package_files HiveConfig.cmake HiveToolchain.cmake)
foreach(file IN LISTS package_files)
  configure_file(cmake/package/${file} "${package_dir}/${file}" COPYONLY)
endforeach()
write_basic_package_version_file("${package_dir}/HiveConfigVersion.cmake"
                                 COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(DIRECTORY "${package_dir}" DESTINATION lib/cmake)

install(DIRECTORY docs/man/ DESTINATION share/man/man1)
install(FILES README.md DESTINATION ${doc_dir})
install(DIRECTORY docs DESTINATION ${doc_dir} PATTERN man EXCLUDE)

# Small systems leave out share/doc, so the examples are only linked from there.
install(DIRECTORY examples/ DESTINATION ${examples_dir} USE_SOURCE_PERMISSIONS
        REGEX "/(CMakeLists\\.txt|[^/]*\\.cmake)$" EXCLUDE)
set(link "${PROJECT_BINARY_DIR}/install/examples")
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/install")
file(CREATE_LINK ../../hive/examples "${link}" SYMBOLIC)
install(FILES "${link}" DESTINATION ${doc_dir})

# What the demo's run.sh compiles besides the demo.
hive_fetch(bearssl builtins musl sqlite)
set(third_party ${examples_dir}/sqlite-vault/third-party)
set(bearssl "${HIVE_BEARSSL_SOURCE_DIR}")
install(FILES "${HIVE_SQLITE_SOURCE_DIR}/sqlite3.c" "${HIVE_SQLITE_SOURCE_DIR}/sqlite3.h"
        DESTINATION ${third_party}/sqlite)
install(DIRECTORY "${bearssl}/inc/" DESTINATION ${third_party}/bearssl)
install(FILES "${bearssl}/src/config.h" "${bearssl}/src/inner.h"
              "${bearssl}/src/symcipher/chacha20_ct.c" "${bearssl}/src/symcipher/poly1305_ctmul.c"
        DESTINATION ${third_party}/bearssl)

set(notices "${PROJECT_BINARY_DIR}/install/copyright")
add_custom_command(OUTPUT "${notices}"
  COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${notices}" "-DMUSL=${HIVE_MUSL_SOURCE_DIR}"
          "-DBUILTINS=${HIVE_BUILTINS_SOURCE_DIR}" "-DBEARSSL=${bearssl}"
          "-DSQLITE=${HIVE_SQLITE_SOURCE_DIR}" "-DLLVM=${LLVM_INCLUDE_DIR}"
          -P "${CMAKE_CURRENT_LIST_DIR}/Notices.cmake"
  DEPENDS "${CMAKE_CURRENT_LIST_DIR}/Notices.cmake"
  COMMENT "Collecting the notices of third-party code" VERBATIM)
add_custom_target(hive-notices ALL DEPENDS "${notices}")
install(FILES "${notices}" DESTINATION ${doc_dir})

# Everything that is installed, which is far less than `all`.
add_custom_target(hive-installed)
add_dependencies(hive-installed hive-toolchain hive-passes hive-sysroot-masked hive-host-masked
                 hive-survey-host-masked hive-integrity-masked hive-notices)
