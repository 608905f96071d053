#!/usr/bin/env bash
# from-package.sh DEB NOTICES: unpacks DEB outside the checkout, copies its
# notices to NOTICES, and runs its demo.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

dpkg-deb --extract "$1" "$work"
cp "$work/usr/share/doc/hive-toolchain/copyright" "$2"
"$(dirname "$0")/demo-on-each.sh" "$work/usr"
