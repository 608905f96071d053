# hive-vm runs from lib/hive/vm, and builds the monitor from lib/hive/monitor.

set(dir "${HIVE_LIB_DIR}/vm")
file(MAKE_DIRECTORY "${dir}")
file(CREATE_LINK ../lib/hive/vm/client.py "${HIVE_BIN_DIR}/hive-vm" SYMBOLIC)
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/monitor" "${HIVE_LIB_DIR}/monitor" SYMBOLIC)

set(copies "")
foreach(file client.py debian.py firmware.py guests.py host.py image.py machine.py protocol.py
             relay.py server.py start.py files.c guest.h init.c ports.c program.c protocol.h
             streams.c)
  add_custom_command(OUTPUT "${dir}/${file}" DEPENDS ${file}
    COMMAND "${CMAKE_COMMAND}" -E copy "${CMAKE_CURRENT_SOURCE_DIR}/${file}" "${dir}"
    COMMENT "Copying ${file}" VERBATIM)
  list(APPEND copies "${dir}/${file}")
endforeach()
add_custom_target(hive-vm ALL DEPENDS ${copies})

hive_package_pin(tfa tfa)
hive_package_pin(bearssl bearssl)
file(CONFIGURE OUTPUT "${dir}/settings.json" CONTENT [[
{"llvm": "@LLVM_TOOLS_BINARY_DIR@", "sources": {"tfa": @tfa@, "bearssl": @bearssl@}}
]] @ONLY)
