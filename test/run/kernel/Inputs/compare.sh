#!/bin/sh
# compare.sh SOURCE OUTPUT OFF ON [OPTION...]
#
# Builds a program of attempts.h with two values of -fhive-kernel. Each attempt
# must succeed with the first, and be refused with the second.
# shellcheck disable=SC2086 # TEST_CC and TEST_RUN are commands with arguments.
set -eu
source=$1 output=$2 off=$3 on=$4
shift 4
$TEST_CC -O1 -D_GNU_SOURCE -Wno-hive-escape "$@" -c "$source" -o "$output.o"
$TEST_CC -fhive-kernel="$off" "$@" "$output.o" -o "$output.off"
$TEST_RUN "$output.off" succeeds
[ "$on" = default ] || set -- -fhive-kernel="$on" "$@"
$TEST_CC "$@" "$output.o" -o "$output"
$TEST_RUN "$output" refused
