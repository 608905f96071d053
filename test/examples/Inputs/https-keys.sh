#!/bin/sh
# usage: https-keys.sh FOLDER
#
# Makes NAME.key and NAME.crt there, for each kind of key that the tests use.
set -eu
mkdir -p "$1"
cd "$1"

certify() {
  name=$1
  shift
  openssl req -x509 -subj /CN=localhost -addext subjectAltName=IP:127.0.0.1 -noenc \
    -keyout "$name.key" -out "$name.crt" -newkey "$@" 2>"$name.log"
}

certify rsa rsa:2048
certify ec ec -pkeyopt ec_paramgen_curve:P-256
certify ed25519 ed25519
for name in rsa ec; do
  openssl pkey -in "$name.key" -traditional -out "old-$name.key"
  cp "$name.crt" "old-$name.crt"
done
openssl pkey -in ec.key -aes128 -passout pass:word -out encrypted.key
openssl pkey -in ec.key -outform DER -out der.key
