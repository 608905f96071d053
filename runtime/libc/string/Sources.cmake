# For each architecture: Hive's own string routines, relative to runtime/libc, and the
# files of musl's src/string that they replace.

set(string_sources_aarch64 string/memcmp.c string/memmove.c string/memset.c string/strcspn.c
    string/strlen.c)
set(string_replaces_aarch64 bcmp memcmp memcpy memmove memset strcspn strlen)

set(string_sources_x86_64
    string/x86_64/avx2.c string/x86_64/dispatch.c string/x86_64/sse2.c)
set(string_replaces_x86_64 ${string_replaces_aarch64}
    memchr memmem memrchr stpcpy stpncpy strcasecmp strcat strchr strchrnul strcmp strcpy
    strncasecmp strncat strncmp strncpy strnlen strrchr strspn strstr)
