#!/usr/bin/env bash
# signal.sh SHELL...
set -eu

exec 3< <(exec "$@" -c \
  'trap "echo the first got SIGTERM; exit" TERM; echo; while :; do sleep 1; done')
first=$!
read -r _ <&3

"$@" -c 'echo the second ran'
kill "$first"
cat <&3
