#!/bin/sh
# Runs raw.c, which is $1, as the guest's root.
set -eu
"$1"

mount -t cgroup2 none /sys/fs/cgroup
echo +memory > /sys/fs/cgroup/cgroup.subtree_control
group=/sys/fs/cgroup/raw
mkdir $group
for limit in 64M 6M; do
  echo $limit > $group/memory.max
  status=0
  sh -c 'echo 0 > "$1/cgroup.procs" && exec "$2" private' - $group "$1" > /dev/null || status=$?
  echo "in $limit: $status"
done
grep -w oom_kill $group/memory.events
echo "pages: $(cat /sys/module/hive/parameters/pages)"

if dmesg | grep -E 'WARNING|BUG'; then exit 1; fi
rmmod hive
echo unloaded
