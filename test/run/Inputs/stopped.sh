#!/bin/sh
# stopped.sh PLAIN PROTECTED ARGS...
#
# The plain build must print the secret of secret.h. The protected one must fail
# without printing it; what it did print goes to stdout.
plain=$1 protected=$2
shift 2
if ! hive-run "$plain" "$@" | grep -q 'stole ABCDEFGHIJKLMNO'; then
  echo "the plain build did not leak" >&2
  exit 1
fi
if output=$(hive-run "$protected" "$@" 2>&1); then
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
