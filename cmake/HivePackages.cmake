# The third-party sources that hive_fetch knows. Each is the upstream tarball of
# a Debian source package, which stays the same when Debian's revision changes.
#
# hive_package(<name> PACKAGE <Debian source package> FILE <tarball> SHA256 <hash>
#              EXPECT <a file in the source folder>
#              [SUBDIR <the only folder to unpack> [NOTICE <a licence outside it>]]
#              [PATCHES <file>...] [PREPARE <function>])
#
# PATCHES are in cmake/patches. PREPARE is then called with the folder, and may
# change it. A cached folder is named after this description, so a PREPARE that comes to
# make another file should EXPECT that one.

hive_package(musl
  PACKAGE musl
  FILE musl_1.2.5.orig.tar.gz
  SHA256 a9a118bbe84d8764da0ea0d28b3ab3fae8477fc7e4085d90102b8596fc7c75e4
  PATCHES musl-iconv.patch musl-qsort.patch
  EXPECT arch/aarch64/syscall_arch.h)

hive_package(builtins
  PACKAGE llvm-toolchain-22
  FILE llvm-toolchain-22_22.1.8.orig.tar.xz
  SHA256 b49b9277aef97616320b2da259e1f8174c65b0ce2fbe2e8629644a97693402fe
  SUBDIR compiler-rt/lib/builtins
  NOTICE compiler-rt/LICENSE.TXT
  EXPECT int_lib.h)

hive_package(profile
  PACKAGE llvm-toolchain-22
  FILE llvm-toolchain-22_22.1.8.orig.tar.xz
  SHA256 b49b9277aef97616320b2da259e1f8174c65b0ce2fbe2e8629644a97693402fe
  SUBDIR compiler-rt/lib/profile
  EXPECT GCDAProfiling.c)

hive_package(bearssl
  PACKAGE bearssl
  FILE bearssl_0.6+dfsg.1.orig.tar.xz
  SHA256 102a625bd8f6155260867a50c508df8d8c3f796985dd744df1a68e5cd1a79004
  EXPECT inc/bearssl.h)

# hive-vm fetches this one, when it first builds the monitor.
hive_package(tfa
  PACKAGE arm-trusted-firmware
  FILE arm-trusted-firmware_2.12.1+dfsg.orig.tar.xz
  SHA256 332c08d71867b7f0dce0bce4cb2abd80f19cb3e0a2de6fe07245c111189d6fb7
  EXPECT bl31/bl31.mk)

# Leaves only the amalgamation, SQLite's shell and its benchmark.
function(hive_prepare_sqlite dir)
  find_program(HIVE_TCLSH NAMES tclsh tclsh8.6 REQUIRED)
  find_program(HIVE_MAKE NAMES gmake make REQUIRED)
  set(tree "${dir}.tree")
  file(RENAME "${dir}" "${tree}")
  hive_fetch_step("generate SQLite's amalgamation" "${tree}"
    "${CMAKE_COMMAND}" -E env --unset=CFLAGS --unset=LDFLAGS "CC=${CMAKE_C_COMPILER}"
    "TCLSH_CMD=${HIVE_TCLSH}"
    sh -c "./configure --disable-tcl CFLAGS=-O0 && \"$0\" sqlite3.c shell.c" "${HIVE_MAKE}")
  file(COPY "${tree}/sqlite3.c" "${tree}/sqlite3.h" "${tree}/sqlite3ext.h" "${tree}/shell.c"
            "${tree}/test/speedtest1.c" DESTINATION "${dir}")
endfunction()

hive_package(sqlite
  PACKAGE sqlite3
  FILE sqlite3_3.46.1.orig.tar.xz
  SHA256 d0cdd2ece271b29e7ce18095745d892517ee26d0f270065b3a25c2e9eb11639c
  PREPARE hive_prepare_sqlite
  EXPECT shell.c)

hive_package(libevent
  PACKAGE libevent
  FILE libevent_2.1.13-stable.orig.tar.gz
  SHA256 f7e9383b8c0baa81b687e5b5eecc01beefaf1b19b64151d95ed61647fe7a315c
  EXPECT event.c)

hive_package(openssl
  PACKAGE openssl
  FILE openssl_3.5.7.orig.tar.gz
  SHA256 a8c0d28a529ca480f9f36cf5792e2cd21984552a3c8e4aa11a24aa31aeac98e8
  EXPECT crypto/cryptlib.c)

# The benchmark compares Memcached as it comes with examples/memcached.
set(memcached
  PACKAGE memcached
  FILE memcached_1.6.38.orig.tar.xz
  SHA256 074076ab3e889e16e763c6a3e5cadacc6696979dbb8c473bbf871d498b19b1a0
  EXPECT memcached.c)
hive_package(memcached ${memcached})
hive_package(memcached_no_sandbox ${memcached} PATCHES ../../examples/memcached/clients.patch)
hive_package(memcached_patched ${memcached}
  PATCHES ../../examples/memcached/clients.patch ../../examples/memcached/parser.patch)
unset(memcached)

set(nginx
  PACKAGE nginx
  FILE nginx_1.26.3.orig.tar.gz
  SHA256 69ee2b237744036e61d24b836668aad3040dda461fe6f570f1787eab570c75aa
  EXPECT src/http/ngx_http_parse.c)
hive_package(nginx ${nginx})
hive_package(nginx_underflow ${nginx} PATCHES ../../examples/nginx/underflow.patch)
unset(nginx)
