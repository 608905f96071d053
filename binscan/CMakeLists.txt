add_library(hive-scanner STATIC
  CodeChecker.cpp
  Decoder.cpp
  Encoding.cpp
  Layout.cpp
  Policy.cpp
  Program.cpp
  Scanner.cpp
  Symbols.cpp)
target_link_libraries(hive-scanner PUBLIC hive-llvm-headers LLVM)

add_executable(hive-scan hive-scan.cpp)
target_compile_definitions(hive-scan PRIVATE HIVE_VERSION="${PROJECT_VERSION}")
target_link_libraries(hive-scan PRIVATE hive-scanner)
