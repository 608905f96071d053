#!/bin/sh
# expect.sh protected|leaks PROGRAM
#
# Runs a build of the vault, which does its work and then reads the key.
# shellcheck disable=SC2086 # TEST_RUN is a command with arguments.
output=$($TEST_RUN "$2" 2>&1)
case $1:$?:$output in
'leaks:0:sum 337'*'stole k') exit 0 ;;
protected:0:* | *stole*) ;;
'protected:'*':sum 337'*'ERROR: Hive: access-violation'*'domain vault'*) exit 0 ;;
esac
echo "expected '$1', but the output is: $output" >&2
exit 1
