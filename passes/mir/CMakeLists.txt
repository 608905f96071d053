target_sources(hive-pass-objects PRIVATE
  Prepare.cpp)
