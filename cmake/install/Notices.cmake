# A script that writes OUTPUT, the notices of the third-party code that an installation
# holds. They are copied from the source folders MUSL, BUILTINS, BEARSSL and SQLITE, and
# from the headers in LLVM.

cmake_minimum_required(VERSION 3.25)

string(REPEAT "=" 78 rule)
set(text "Hive's own files state no licence and no copyright holder.\n\n")
string(APPEND text "An installation also holds the third-party code below. Programs that hive-cc\n"
                   "links contain parts of musl and compiler-rt.\n")

function(add_heading title where)
  set(text "${text}\n${rule}\n${title}\n${where}\n${rule}\n\n" PARENT_SCOPE)
endfunction()

# Adds the first of the files ARGN that exists.
function(add_file)
  foreach(file IN LISTS ARGN)
    if(EXISTS "${file}")
      file(READ "${file}" content)
      set(text "${text}${content}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
  message(FATAL_ERROR "${ARGV0} is missing, and its notice has to go with the code.")
endfunction()

# Adds each comment in `file` that contains `word`, unless it is there already.
function(add_comments file word label)
  file(READ "${file}" rest)
  string(FIND "${rest}" "${word}" at)
  while(NOT at EQUAL -1)
    string(SUBSTRING "${rest}" 0 ${at} before)
    string(SUBSTRING "${rest}" ${at} -1 rest)
    string(FIND "${before}" "/*" start REVERSE)
    string(FIND "${rest}" "*/" end)
    if(start EQUAL -1 OR end EQUAL -1)
      message(FATAL_ERROR "${file} has '${word}' outside a block comment.")
    endif()
    string(SUBSTRING "${before}" ${start} -1 head)
    string(SUBSTRING "${rest}" 0 ${end} tail)
    string(FIND "${text}" "${head}${tail}" known)
    if(known EQUAL -1)
      string(APPEND text "\nFrom ${label}:\n\n${head}${tail}*/\n")
    endif()
    string(SUBSTRING "${rest}" ${end} -1 rest)
    string(FIND "${rest}" "${word}" at)
  endwhile()
  set(text "${text}" PARENT_SCOPE)
endfunction()

add_heading(musl "In lib/hive: the AArch64 sysroot, and each libhive-domain*.a")
add_file("${MUSL}/COPYRIGHT")
# For the terms of some parts, that file only points to their sources.
string(APPEND text "\nThe notices in musl's source files follow, each only once.\n")
file(GLOB files RELATIVE "${MUSL}" "${MUSL}/src/*/*.[ch]" "${MUSL}/src/*/aarch64/*"
     "${MUSL}/src/*/x86_64/*.c")
foreach(file IN LISTS files)
  add_comments("${MUSL}/${file}" Copyright "${file}")
endforeach()

add_heading("compiler-rt's builtins and profile runtime, and parts of LLVM"
            "compiler-rt is where musl is. LLVM's parts are in the tools and the plugin.")
add_file("${BUILTINS}/LICENSE.TXT" "${BUILTINS}/../../LICENSE.TXT")
# hive-cc links a little of LLVM's support library statically.
add_comments("${LLVM}/llvm/Support/ConvertUTF.h" Copyright llvm/Support/ConvertUTF.h)

add_heading(BearSSL "In share/hive/examples/sqlite-vault/third-party/bearssl")
add_file("${BEARSSL}/LICENSE.txt")

add_heading(SQLite "In share/hive/examples/sqlite-vault/third-party/sqlite")
file(READ "${SQLITE}/sqlite3.h" header LIMIT 1000)
if(NOT header MATCHES "The author disclaims copyright.*more than you give\\.")
  message(FATAL_ERROR "${SQLITE}/sqlite3.h does not start with SQLite's notice.")
endif()
string(REGEX REPLACE "\n\\*\\* ?" "\n" blessing "${CMAKE_MATCH_0}")

file(WRITE "${OUTPUT}" "${text}${blessing}\n")
