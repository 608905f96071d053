#!/bin/sh
# exits.sh STATUS COMMAND...: succeeds if COMMAND exits with exactly STATUS.
wanted=$1
shift
"$@"
status=$?
[ "$status" -eq "$wanted" ] && exit 0
echo "exit status $status, wanted $wanted" >&2
exit 1
