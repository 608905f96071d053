# Part of hive-ld, whose Workspace it uses.
add_library(hive-repair OBJECT
  Decoder.cpp
  Encoding.cpp
  Function.cpp
  Image.cpp
  Patcher.cpp
  References.cpp
  Repair.cpp
  Reserve.cpp
  StaticGlibc.cpp
  Stub.cpp)
target_link_libraries(hive-repair PUBLIC hive-driver-support hive-scanner)
