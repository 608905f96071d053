#!/bin/sh
# refused.sh PROGRAM CASE
#
# PROGRAM.plain must get through CASE, and PROGRAM must not. Prints its report.
# shellcheck disable=SC2086 # TEST_RUN is a command with its arguments.
if ! $TEST_RUN "$1.plain" "$2"; then
  echo "the plain build did not get through $2" >&2
  exit 1
fi
! $TEST_RUN "$1" "$2" 2>&1
