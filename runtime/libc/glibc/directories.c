/* The names that -D_FILE_OFFSET_BITS=64 gives the functions that come from
 * musl. Their structures are the same. */
#include <dirent.h>
#include <ftw.h>

int alphasort64(const struct dirent64 **a, const struct dirent64 **b) {
  return alphasort((const struct dirent **)a, (const struct dirent **)b);
}

int versionsort64(const struct dirent64 **a, const struct dirent64 **b) {
  return versionsort((const struct dirent **)a, (const struct dirent **)b);
}

int scandir64(const char *path, struct dirent64 ***entries,
              int (*keep)(const struct dirent64 *),
              int (*compare)(const struct dirent64 **,
                             const struct dirent64 **)) {
  return scandir(path, (void *)entries, (void *)keep, (void *)compare);
}

int ftw64(const char *path, __ftw64_func_t visit, int descriptors) {
  return ftw(path, (__ftw_func_t)visit, descriptors);
}

int nftw64(const char *path, __nftw64_func_t visit, int descriptors,
           int flags) {
  return nftw(path, (__nftw_func_t)visit, descriptors, flags);
}
