#!/usr/bin/env bash
# Stores a file in the vault and reads it back, then over-reads a buffer in the
# plain build and in the Hive build. Fails unless each step goes as it says.
set -euo pipefail

fail() {
  echo "demo.sh: $*" >&2
  exit 1
}

if (($# < 2 || $# > 3)); then
  echo "usage: demo.sh RUN PROGRAM_DIR [FILE]" >&2
  exit 2
fi
# RUN is the command that runs a program, such as hive-run.
read -ra run <<<"$1"
programs=$2
file=${3:-$(dirname "$0")/README.md}
[[ -x $programs/vault && -x $programs/vault-plain ]] || fail "$programs has no vault"
[[ -e $file ]] || fail "$file: no such file"
[[ -f $file && -r $file ]] || fail "$file: not a readable, regular file"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

hex() { od -An -v -tx1 "$@" | tr -d ' \n'; }

# How far the key ends from the start of the request, which anyone who has a
# copy of the program can work out.
distance_to_key() {
  local address name request key
  while read -r address _ name; do
    case $name in
    heartbeat_request) request=$((16#$address)) ;;
    vault_key | vault_key.*) key=$((16#$address)) ;;
    esac
  done < <(nm "$1")
  ((${key:-0} > ${request:-0})) || fail "$1: the key does not follow the request"
  echo $((key + 32 - request))
}

# Leaves the reply in $work/reply, and any report in $work/report.
over_read() {
  local length
  length=$(distance_to_key "$programs/$1") || exit
  echo "   \$ $1 heartbeat key bird $length"
  "${run[@]}" "$programs/$1" heartbeat "$work/key" bird "$length" \
    >"$work/reply" 2>"$work/report"
}

echo "1. Store $file in SQLite, encrypted inside the domain, and read it back."
"${run[@]}" "$programs/vault" keygen "$work/key"
"${run[@]}" "$programs/vault" put "$work/key" "$work/vault.db" demo "$file"
"${run[@]}" "$programs/vault" get "$work/key" "$work/vault.db" demo >"$work/copy"
cmp -- "$file" "$work/copy" || fail "the file came back changed"
echo "   All $(wc -c <"$work/copy") bytes came back the same."

echo
echo "2. Without Hive: send a 4-byte heartbeat that claims to be longer."
over_read vault-plain || fail "the plain build failed: $(<"$work/report")"
key=$(hex "$work/key")
leak=$(tail -c 32 "$work/reply" | hex)
echo "   The reply ends in  $leak"
echo "   The key file holds $key"
[[ $leak == "$key" ]] || fail "the plain build did not leak the key"
echo "   The key leaked."

echo
echo "3. With Hive: the same source, the same bug."
if over_read vault; then
  fail "the over-read was not stopped"
fi
echo
cat "$work/report"
echo
grep -q '^==[0-9]*==ERROR: Hive: ' "$work/report" || fail "there was no report"
[[ ! -s $work/reply ]] || fail "part of the reply got out"
echo "   The over-read was stopped, and nothing was sent."
