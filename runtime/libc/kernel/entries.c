/* readdir for the private libc's own use; see musl/portable.h. */
#include <dirent.h>
#include <stddef.h>
#include <string.h>

/* `copy` is zeroed. Its length comes from its name, and not from the host. */
struct dirent *hive_read_entry(DIR *directory, struct dirent *copy) {
  const struct dirent *entry = readdir(directory);
  if (!entry)
    return NULL;
  const size_t name = offsetof(struct dirent, d_name);
  memcpy(copy, entry, name + strnlen(entry->d_name, sizeof copy->d_name - 1));
  copy->d_reclen = __builtin_align_up(name + strlen(copy->d_name) + 1,
                                      _Alignof(struct dirent));
  return copy;
}
