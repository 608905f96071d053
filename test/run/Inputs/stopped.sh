#!/bin/sh
# stopped.sh PLAIN PROTECTED ARGS...
#
# The plain build must print the secret of secret.h. The protected one must fail
# without printing it; what it did print goes to stdout.
# shellcheck disable=SC2086 # TEST_RUN is a command with its arguments.
plain=$1 protected=$2
shift 2
if ! $TEST_RUN "$plain" "$@" | grep -q 'stole ABCDEFGHIJKLMNO'; then
  echo "the plain build did not leak" >&2
  exit 1
fi
if output=$($TEST_RUN "$protected" "$@" 2>&1); then
  echo "the protected build was not stopped: $output" >&2
  exit 1
fi
case $output in
*ABCDEFGH*)
  echo "the protected build leaked: $output" >&2
  exit 1
  ;;
esac
printf '%s\n' "$output"
