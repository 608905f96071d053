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

/* The same for a string, which may not run on past the buffer. */
static char *moved_string(struct buffer buffer, char *lent) {
  char *string = moved(buffer, lent);
  size_t offset = (uintptr_t)string - (uintptr_t)buffer.own;
  if (offset < buffer.size && !memchr(string, '\0', buffer.size - offset))
    hive_trap(HIVE_TRAP_BAD_POINTER, NULL);
  return string;
}

static void move_passwd(struct buffer buffer, struct passwd *user) {
  user->pw_name = moved_string(buffer, user->pw_name);
  user->pw_passwd = moved_string(buffer, user->pw_passwd);
  user->pw_gecos = moved_string(buffer, user->pw_gecos);
  user->pw_dir = moved_string(buffer, user->pw_dir);
  user->pw_shell = moved_string(buffer, user->pw_shell);
}

static void move_group(struct buffer buffer, struct group *group) {
  group->gr_name = moved_string(buffer, group->gr_name);
  group->gr_passwd = moved_string(buffer, group->gr_passwd);
  char **members = moved(buffer, (void *)group->gr_mem);
  group->gr_mem = members;
  size_t offset = (uintptr_t)members - (uintptr_t)buffer.own;
  if (offset >= buffer.size)
    return;
  for (size_t left = (buffer.size - offset) / sizeof *members;;
       left--, members++) {
    if (!left)
      hive_trap(HIVE_TRAP_BAD_POINTER, NULL);
    if (!*members)
      return;
    *members = moved_string(buffer, *members);
  }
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
