#!/bin/sh
# each-kind.sh SOURCE OUTPUT KINDS [FLAG...]
#
# Builds OUTPUT.KIND for each kind of domain that is named, and runs it.
# shellcheck disable=SC2086 # TEST_CC and TEST_RUN are commands with their arguments.
set -eu
source=$1 output=$2 kinds=$3
shift 3
for kind in $kinds; do
  case $kind in
  ordinary) flags=0 ;;
  instances) flags=HIVE_INSTANCES ;;
  sandbox) flags=HIVE_SANDBOX ;;
  transient) flags=HIVE_TRANSIENT ;;
  transient-sandbox) flags='HIVE_SANDBOX|HIVE_TRANSIENT' ;;
  sandboxes) flags='HIVE_SANDBOX|HIVE_INSTANCES' ;;
  all-flags) flags='HIVE_SANDBOX|HIVE_INSTANCES|HIVE_TRANSIENT' ;;
  esac
  echo "$kind:"
  $TEST_CC -O2 -pthread -Wno-hive-escape "-DKIND=($flags)" "$source" "$@" -o "$output.$kind"
  $TEST_RUN "$output.$kind" pass
done
