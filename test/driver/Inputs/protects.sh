#!/bin/sh
# protects.sh PROGRAM FLAG...
#
# Builds probe.c with the flags. It must work, and its theft must be stopped.
# shellcheck disable=SC2086 # TEST_CC and TEST_RUN are commands with arguments.
program=$1
shift
$TEST_CC -O2 "$(dirname "$0")/probe.c" "$@" -o "$program" || exit
if output=$($TEST_RUN "$program" steal 2>&1); then
  echo "not stopped: $output" >&2
  exit 1
fi
case $output in
*ABCDEFGH*) ;;
works*'ERROR: Hive: access-violation'*'domain 1'*) exit 0 ;;
esac
echo "unexpected output: $output" >&2
exit 1
