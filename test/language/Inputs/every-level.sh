#!/bin/sh
# every-level.sh PROGRAM ARGUMENTS...
#
# Builds PROGRAM from hive-cc ARGUMENTS at every optimisation level and in one
# other way that the monitor has. Each build must succeed when run, and print
# what the unprotected build prints.
set -eu

program=$1
shift

build_and_run() {
  output=$1
  shift
  echo "== $*" >&2
  $TEST_CC -Wall -Werror "$@" -o "$program"
  $TEST_RUN "$program" </dev/null >"$output"
}

build_and_run "$program.expected" -O1 -DHIVE_DISABLE "$@"
for level in -O0 -O1 -O2 -O3 -Os -Oz; do
  build_and_run "$program.out" "$level" "$@"
  diff "$program.expected" "$program.out"
done
case $TEST_MONITOR in
mte | cca) variant=-fhive-masks=bfxil ;;
*) variant=-static ;;
esac
build_and_run "$program.out" -O2 "$variant" "$@"
diff "$program.expected" "$program.out"
