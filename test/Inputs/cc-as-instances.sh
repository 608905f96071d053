#!/bin/sh
# cc-as-instances.sh --target=ARCH ARGUMENT...
#
# hive-cc, for running an ordinary test's domains as instances.
here=$(dirname "$0")
case " $* " in
*' -c '* | *' -S '* | *' -E '* | *' -r '* | *' -shared '* | *' -fsyntax-only '*)
  exec hive-cc "$@" -include "$here/as-instances.h"
  ;;
esac

masks=
for argument; do
  shift
  case $argument in
  -fhive-masks=bfxil) continue ;;
  -fhive-mask-host) masks=$argument ;;
  esac
  set -- "$@" "$argument"
done
object=$(mktemp --suffix=.o) || exit
trap 'rm -f "$object"' EXIT
hive-cc "$1" ${masks:+"$masks"} -O1 -c "$here/as-instances.c" -o "$object" &&
  hive-cc "$@" -include "$here/as-instances.h" -Qunused-arguments -x none "$object" \
    -Wl,--wrap=pthread_create
