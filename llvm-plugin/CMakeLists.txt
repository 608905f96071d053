# hive-clang.so: the front end and the passes, for Clang to load. It links
# nothing, because Clang's and LLVM's symbols come from the process.
add_library(hive-frontend-objects OBJECT
  Arguments.cpp
  Attributes.cpp
  Check.cpp
  CheckRegions.cpp
  DomainFlags.cpp
  Emit.cpp
  Instrumentation.cpp
  Options.cpp
  Placement.cpp
  Plugin.cpp
  Pragma.cpp
  Region.cpp
  Resolve.cpp
  UseGraph.cpp
  boundary/Counts.cpp
  boundary/Fields.cpp
  boundary/Front.cpp
  boundary/Interface.cpp
  boundary/Rules.cpp
  boundary/Source.cpp
  boundary/WrapperText.cpp
  boundary/Wrappers.cpp
  boundary/Writer.cpp
  escape/Advice.cpp
  escape/Escapes.cpp
  escape/Origin.cpp)
target_link_libraries(hive-frontend-objects PRIVATE hive-llvm-headers)
# Parsing these is most of the time that a file takes to compile, or to lint.
target_precompile_headers(hive-frontend-objects PRIVATE
  <clang/AST/Attr.h> <clang/Frontend/CompilerInstance.h> <clang/Sema/Sema.h>)

add_library(hive-clang MODULE $<TARGET_OBJECTS:hive-frontend-objects>)
target_link_libraries(hive-clang PRIVATE hive-pass-objects)
# Every compilation would otherwise search Clang and LLVM for the plugin's own functions.
target_link_options(hive-clang PRIVATE LINKER:-Bsymbolic-functions)
set_target_properties(hive-clang PROPERTIES
  PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY "${HIVE_LIB_DIR}")

# The public headers go where hive-cc looks for them.
set(header_dir "${PROJECT_SOURCE_DIR}/runtime/include")
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${header_dir}"
     "${header_dir}/*.h")
foreach(header IN LISTS headers)
  configure_file("${header_dir}/${header}" "${HIVE_LIB_DIR}/include/${header}"
                 COPYONLY)
endforeach()
