# Each architecture's template includes the shared parts where it says @NAME@.
# LLVM's Mustache would not let a partial see the variables around it.
foreach(part data host_libc libcs note symbols)
  file(READ ${part}.ld.mustache ${part})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${part}.ld.mustache)
endforeach()
foreach(arch aarch64 x86_64)
  configure_file(${arch}.ld.mustache "${HIVE_LIB_DIR}/linker-scripts/${arch}.ld.mustache" @ONLY)
endforeach()
