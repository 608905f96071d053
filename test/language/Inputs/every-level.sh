#!/bin/sh
# every-level.sh PROGRAM ARGUMENTS...
#
# Builds PROGRAM from hive-cc ARGUMENTS at every optimisation level and with the
# other masking scheme. Each build must succeed when run, and print what the
# unprotected build prints.
set -eu

program=$1
shift

build_and_run() {
  output=$1
  shift
  echo "== $*" >&2
  hive-cc --target=aarch64 -Wall -Werror "$@" -o "$program"
  hive-run "$program" >"$output"
}

build_and_run "$program.expected" -O1 -DHIVE_DISABLE "$@"
for level in -O0 -O1 -O2 -O3 -Os -Oz; do
  build_and_run "$program.out" "$level" "$@"
  diff "$program.expected" "$program.out"
done
build_and_run "$program.out" -O2 -fhive-masks=bfxil "$@"
diff "$program.expected" "$program.out"
