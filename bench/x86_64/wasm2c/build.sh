#!/bin/sh
# build.sh CLANG SQLITE_FOLDER PROGRAM
#
# Builds SQLite and speedtest1 as one WebAssembly module, and compiles that through wasm2c.
set -eu
clang=$1 sqlite=$2 program=$3

# Each version of wasm2c names things differently.
if [ "$(wasm2c --version 2>/dev/null)" != 1.0.32 ] || [ ! -d /usr/lib/wasm32-wasi ]; then
  echo "Skipping $program, which needs wabt 1.0.32 and wasi-libc, as in Debian 12"
  exit
fi

# The module has no files, so its temporary tables stay in memory.
"$clang" --target=wasm32-wasi --sysroot=/usr -mcpu=mvp -mbulk-memory -msign-ext \
  -mnontrapping-fptoint -O2 -w -DSQLITE_TEMP_STORE=3 -DSQLITE_OMIT_LOAD_EXTENSION \
  "$sqlite/speedtest1.c" "$sqlite/sqlite3.c" -o "$program.wasm"
wasm2c "$program.wasm" --module-name=speedtest1 -o "$program.c"
"$clang" -O2 -w -fuse-ld=lld -DWASM_RT_TRAP_HANDLER=exit "$program.c" \
  "$(dirname "$0")/wasi.c" /usr/share/wabt/wasm2c/wasm-rt-impl.c -lm -o "$program"
