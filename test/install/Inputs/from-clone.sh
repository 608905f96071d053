#!/usr/bin/env bash
# from-clone.sh CHECKOUT CMAKE: installs a clone outside the checkout, as the
# README says, and runs its demo.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cmake=$2

{
  git clone --quiet "file://$1" "$work/clone"
  cd "$work/clone"
  "$cmake" -B build -G Ninja -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ \
    "-DHIVE_CACHE_DIR=$HIVE_CACHE_DIR"
  "$cmake" --build build --target hive-installed --parallel "$(nproc)"
  "$cmake" --install build --prefix "$work/first"
} >"$work/log" 2>&1 || {
  tail -n 40 "$work/log" >&2
  exit 1
}
cd /
rm -rf "$work/clone"
mv "$work/first" "$work/moved here"

if grep -rlF -e "$work" -e "$HIVE_CACHE_DIR" "$work/moved here" >&2; then
  echo "these files name a path of the build" >&2
  exit 1
fi
"$(dirname "$0")/demo-on-each.sh" "$work/moved here"
