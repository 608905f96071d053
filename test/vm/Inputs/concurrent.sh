#!/usr/bin/env bash
# concurrent.sh RUN...
#
# Replaces a program while it is running, runs the new one, then signals the old.
set -eu

cp /bin/sh program
exec 3< <(exec "$@" ./program -c \
  'trap "echo the old one got SIGTERM; exit" TERM; echo; while :; do sleep 1; done')
old=$!
read -r _ <&3

rm program
cp /bin/echo program
"$@" ./program the new program ran
kill "$old"
cat <&3
