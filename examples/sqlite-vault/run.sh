#!/usr/bin/env bash
# Builds the demo with an installed Hive, and runs it. It needs nothing outside
# the installation, where third-party/ holds SQLite and BearSSL.
set -euo pipefail

usage() {
  cat <<'END'
usage: run.sh [--target=ARCH] [--keep=DIR] [FILE]

Stores FILE in the SQLite vault, then shows an over-read being stopped.

  --target=ARCH  x86_64 or aarch64 (default: x86_64 if it has protection keys)
  --keep=DIR     build the programs in DIR, and leave them there
END
}

fail() {
  echo "run.sh: $*" >&2
  exit 1
}

arch=aarch64
! grep -qw ospke /proc/cpuinfo || arch=x86_64
out=
files=()
for argument; do
  case $argument in
  --target=*) arch=${argument#*=} ;;
  --keep=?*) out=${argument#*=} ;;
  -h | --help) usage && exit ;;
  -*) fail "unknown option '$argument'; see 'run.sh --help'" ;;
  *) files+=("$argument") ;;
  esac
done
((${#files[@]} <= 1)) || fail "expected one file; see 'run.sh --help'"

here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
sqlite=$here/third-party/sqlite
bearssl=$here/third-party/bearssl
[[ -d $here/third-party ]] || fail "$here has no third-party/; in a checkout, use ./dev demo"
# A copy of this folder uses the Hive in PATH.
bin=$(realpath -m "$here/../../../../bin")
[[ ! -x $bin/hive-cc ]] || PATH=$bin:$PATH
command -v hive-cc >/dev/null || fail "hive-cc is not in PATH"

if [[ $out ]]; then
  mkdir -p -- "$out"
  out=$(realpath -- "$out")
else
  out=$(mktemp -d)
  trap 'rm -rf "$out"' EXIT
fi

cc=(hive-cc "--target=$arch" -isystem "$sqlite" -isystem "$bearssl")
# heartbeat.c comes before cipher.c so that, in the plain build too, the key lies
# in the path of the over-read.
sources=("$here"/{main,store,parcel,heartbeat,cipher}.c)

# Builds the program $1, with the other arguments as flags.
build() {
  local name objects=()
  for name in chacha20_ct poly1305_ctmul; do
    objects+=("$out/$1-$name.o")
    "${cc[@]}" -O2 "${@:2}" -fhive-domain=cipher -c "$bearssl/$name.c" -o "${objects[-1]}"
  done
  "${cc[@]}" -O2 -g "${@:2}" "${sources[@]}" "${objects[@]}" "$out/sqlite3.o" -o "$out/$1"
}

echo "Building the vault for $arch, with Hive and without."
echo
# Optimising SQLite would take a minute.
"${cc[@]}" -O0 -DSQLITE_THREADSAFE=0 -DSQLITE_OMIT_LOAD_EXTENSION \
  -c "$sqlite/sqlite3.c" -o "$out/sqlite3.o"
build vault
build vault-plain -DHIVE_DISABLE

"$here/demo.sh" hive-run "$out" "${files[@]}"
