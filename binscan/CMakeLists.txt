add_library(hive-scanner STATIC
  Disassembler.cpp
  Layout.cpp
  Limits.cpp
  Program.cpp
  Scanner.cpp
  Symbols.cpp
  Violation.cpp
  aarch64/CodeChecker.cpp
  aarch64/Decoder.cpp
  aarch64/Encoding.cpp
  aarch64/Layout.cpp
  aarch64/Policy.cpp
  aarch64/Rules.cpp
  x86_64/Code.cpp
  x86_64/Decoder.cpp
  x86_64/Dynamic.cpp
  x86_64/Forbidden.cpp
  x86_64/Gates.cpp
  x86_64/Layout.cpp
  x86_64/Rules.cpp)
target_link_libraries(hive-scanner PUBLIC hive-llvm-headers LLVM)

add_library(hive-report STATIC
  report/Canvas.cpp
  report/Contents.cpp
  report/JSON.cpp
  report/Lists.cpp
  report/Report.cpp
  report/SVG.cpp
  report/Text.cpp)
target_link_libraries(hive-report PUBLIC hive-scanner)

add_executable(hive-scan hive-scan.cpp)
target_compile_definitions(hive-scan PRIVATE HIVE_VERSION="${PROJECT_VERSION}")
target_link_libraries(hive-scan PRIVATE hive-report)
