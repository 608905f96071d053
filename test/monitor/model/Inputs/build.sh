#!/bin/sh
# build.sh CHECKOUT PROGRAM [CORE]
#
# The checker and its walks take most of the time, so they go without sanitizers.
set -eu
flags='-std=gnu11 -O1 -g -fno-strict-aliasing -Wall -Wextra -Werror -Wno-unused-parameter'
fake=$1/utils/fake-machine
# shellcheck disable=SC2086
clang $flags -r -nostdlib "$(dirname "$0")"/*.c "$fake/mmu.c" "$fake/records.c" -o "$2.o"
# shellcheck disable=SC2086
clang $flags -fsanitize=address,undefined -fno-sanitize-recover=all \
  "${3:-$1/monitor/core}"/*.c "$fake/machine.c" "$2.o" -o "$2"
