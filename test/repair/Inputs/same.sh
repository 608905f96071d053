#!/bin/sh
# same.sh OUTPUT ARGS...
#
# Builds the program plainly and with Hive, whose link lists its repairs on
# stdout. Both must then print the same.
# shellcheck disable=SC2086 # TEST_CC and TEST_RUN are commands with arguments.
set -e
output=$1
shift
$TEST_CC -DHIVE_DISABLE "$@" -o "$output.plain"
$TEST_CC -v "$@" -o "$output" 2>"$output.log" || {
  grep -E 'error|cannot' "$output.log" >&2
  exit 1
}
$TEST_RUN "$output.plain" >"$output.expected"
$TEST_RUN "$output" >"$output.actual"
test -s "$output.expected"
diff "$output.expected" "$output.actual" >&2
grep 'were repaired' "$output.log"
