#!/usr/bin/env bash
# demo-on-each.sh PREFIX: runs the installed demo for each architecture that can
# run here, with nothing of the build in the environment.
set -euo pipefail

architectures=(aarch64)
! grep -qw ospke /proc/cpuinfo || architectures+=(x86_64)
cd /
for arch in "${architectures[@]}"; do
  env -i PATH=/usr/local/bin:/usr/bin:/bin \
    "$1/share/hive/examples/sqlite-vault/run.sh" "--target=$arch"
done
