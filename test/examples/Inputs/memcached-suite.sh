#!/bin/sh
# usage: memcached-suite.sh SOURCE_DIR RUNNER [TEST...]
#
# Runs Memcached's own tests on ./server, in a folder that also has testapp and
# timedrun. RUNNER starts the server, and may be empty.
set -eu
source=$1 runner=$2
shift 2

# The tests expect connections to share a cache, and some name no address.
cat >memcached-debug <<END
#!/bin/sh
case " \$* " in
*" -l "* | *" -s "*) ;;
*) set -- -l 127.0.0.1 "\$@" ;;
esac
exec $runner "$PWD/server" -o shared_cache "\$@"
END
chmod +x memcached-debug

rm -rf t doc
cp -R "$source/t" "$source/doc" .
# Listen only on loopback, and look up no name.
sed -i 's/0\.0\.0\.0/127.0.0.1/' t/stats-conns.t
sed -i 's/-l fooble/-l 127.0.0.1:fooble/' t/00-startup.t
sed -i 's/INADDR_ANY/INADDR_LOOPBACK/' t/issue_67.t
# An emulated server may need over two seconds to start, and ten minutes for a test.
sed -i 's/for (1\.\.20)/for (1..100)/' t/issue_67.t
sed -i 's/timedrun 600/timedrun 1799/' t/lib/MemcachedTest.pm
# The VM's /tmp cannot hold a socket.
sed -i -E 's,(\\?/)tmp(\\?/memcachetest),\1dev\1shm\2,' \
  t/lib/MemcachedTest.pm t/stats-conns.t t/unixsocket.t
# It needs -e, which is refused.
rm t/restart.t
# These would only skip themselves, which takes minutes in the VM.
rm t/*extstore*.t t/proxy*.t t/ssl*.t

if [ $# = 0 ]; then
  ./testapp
  set -- t
fi
exec prove --timer "$@"
