#!/bin/sh
# backtrace.sh FUNCTION PROGRAM
#
# Prints gdb's backtrace from the first call of FUNCTION.
# shellcheck disable=SC2086 # TEST_RUN is a command with its arguments.
set -eu
function=$1 program=$2
if [ "$TEST_MONITOR" = pku ]; then
  [ "$TEST_RUN" != hive-run ] || TEST_RUN=
  # Reading libc's debug information is slow in the VM.
  exec $TEST_RUN gdb -nx -batch -iex 'set debug-file-directory' \
    -ex "break $function" -ex run -ex backtrace "$program" 2>&1
fi

folder=$(mktemp -d)
QEMU_GDB=$folder/gdb $TEST_RUN "$program" &
emulator=$!
trap 'kill -9 $emulator 2>/dev/null || true; rm -r "$folder"' EXIT
while [ ! -S "$folder/gdb" ] && kill -0 $emulator; do
  sleep 0.1
done
gdb-multiarch -nx -batch -ex 'handle SIGSEGV nostop noprint' -ex "target remote $folder/gdb" \
  -ex "break $function" -ex continue -ex backtrace "$program" 2>&1
