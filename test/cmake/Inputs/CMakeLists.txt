# Fetches NAME, and knows one package whose pinned hash is that of the file PINNED.
cmake_minimum_required(VERSION 3.25)
project(Fetch NONE)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/../../../cmake")
include(HiveFetch)

file(SHA256 "${PINNED}" hash)
hive_package(sample PACKAGE sample FILE sample.tar SHA256 ${hash} SUBDIR lib EXPECT sample.h)
hive_fetch(${NAME})
file(GLOB files RELATIVE "${HIVE_SAMPLE_SOURCE_DIR}" "${HIVE_SAMPLE_SOURCE_DIR}/*")
message(STATUS "Found ${files} in ${HIVE_SAMPLE_SOURCE_DIR}")
