/* Look-ups of users and groups whose results point into the caller's buffer. */
#include "runtime/libc/wrappers/wrap.h"

#include <grp.h>
#include <pwd.h>

struct buffer {
  char *own, *lent;
  size_t size;
};

/* Where the caller finds what `pointer` shows the host. */
static void *moved(struct buffer buffer, void *pointer) {
  size_t offset = (uintptr_t)pointer - (uintptr_t)buffer.lent;
  return offset < buffer.size ? buffer.own + offset
                              : hive_from_host(pointer, 1);
}

static void move_passwd(struct buffer buffer, struct passwd *user) {
  user->pw_name = moved(buffer, user->pw_name);
  user->pw_passwd = moved(buffer, user->pw_passwd);
  user->pw_gecos = moved(buffer, user->pw_gecos);
  user->pw_dir = moved(buffer, user->pw_dir);
  user->pw_shell = moved(buffer, user->pw_shell);
}

static void move_group(struct buffer buffer, struct group *group) {
  group->gr_name = moved(buffer, group->gr_name);
  group->gr_passwd = moved(buffer, group->gr_passwd);
  char **members = moved(buffer, (void *)group->gr_mem);
  group->gr_mem = members;
  for (; (uintptr_t)(members + 1) - (uintptr_t)buffer.own <= buffer.size &&
         *members;
       members++)
    *members = moved(buffer, *members);
}

#define LOOK_UP(name, record, key_type, lent_key)                              \
  HIVE_IMPORT(name);                                                           \
  int name(key_type key, struct record *entry, char *room, size_t size,        \
           struct record **result) {                                           \
    struct record *found = NULL;                                               \
    LOANS;                                                                     \
    struct buffer buffer = {room, OUT_BYTES(room, size), size};                \
    int error =                                                                \
        host_##name(lent_key, OUT(entry), buffer.lent, size, OUT(&found));     \
    hive_settle(&loans, !error);                                               \
    if (found)                                                                 \
      move_##record(buffer, entry);                                            \
    *result = found ? entry : NULL;                                            \
    return error;                                                              \
  }

LOOK_UP(getpwnam_r, passwd, const char *, STRING(key))
LOOK_UP(getpwuid_r, passwd, uid_t, key)
LOOK_UP(getgrnam_r, group, const char *, STRING(key))
LOOK_UP(getgrgid_r, group, gid_t, key)
