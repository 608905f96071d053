#!/bin/sh
# same-output.sh PROGRAMS SCRIPT
#
# Gives SCRIPT to the shells in PROGRAMS, which must print the same and end the same way.
# Prints that. Each leaves its files in a folder with its name.
for program in shell-plain shell; do
  rm -rf work "$program" && mkdir -p work/tree
  # shellcheck disable=SC2086 # TEST_RUN is a command with its arguments.
  (cd work && $TEST_RUN "$1/$program" test.db <"$2" >../out 2>../errors; echo "status $?" >>../errors)
  # Times, random names and the kernel's counts differ from run to run.
  sed -E '/^(Run Time|Bytes (received|sent|read|written)|(Read|Write)\(\)|Cancelled)/s/[0-9. ]+/ /g
          s/etilqs_[0-9a-f]+/etilqs/' out errors >"$program.out"
  mv work "$program"
done
diff -a shell-plain.out shell.out >&2 && cat shell.out
