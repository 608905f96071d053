/* The vault's command line. */
#include "heartbeat.h"
#include "store.h"

#include <ctype.h>
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define EXIT_USAGE 2

static const char usage[] =
    "usage: vault keygen KEY                 make a new key file\n"
    "       vault put KEY DB NAME FILE       store FILE as NAME\n"
    "       vault get KEY DB NAME            write NAME to standard output\n"
    "       vault heartbeat KEY TEXT LENGTH  echo LENGTH bytes of TEXT\n";

static void make_key(const char *path) {
  int fd = open(path, O_WRONLY | O_CREAT | O_EXCL, 0600);
  if (fd < 0)
    err(EXIT_FAILURE, "%s", path);
  if (cipher_write_new_key(fd) != 0 || fsync(fd) != 0 || close(fd) != 0) {
    warn("%s", path);
    unlink(path);
    exit(EXIT_FAILURE);
  }
}

static void load_key(const char *path) {
  int fd = open(path, O_RDONLY);
  if (fd < 0)
    err(EXIT_FAILURE, "%s", path);
  if (cipher_load_key(fd) != 0) {
    if (errno == EINVAL)
      errx(EXIT_FAILURE, "%s: not a key: it must have exactly %d bytes", path,
           CIPHER_KEY_SIZE);
    err(EXIT_FAILURE, "%s", path);
  }
  close(fd);
}

/* Reads to the end without asking for the size, so that pipes work. */
static char *read_file(const char *path, size_t *size) {
  FILE *file = fopen(path, "rb");
  if (!file)
    err(EXIT_FAILURE, "%s", path);
  char *data = NULL;
  *size = 0;
  for (size_t capacity = BUFSIZ; !feof(file); capacity *= 2) {
    char *larger = realloc(data, capacity);
    if (!larger)
      err(EXIT_FAILURE, "%s", path);
    data = larger;
    *size += fread(data + *size, 1, capacity - *size, file);
    if (ferror(file))
      err(EXIT_FAILURE, "%s", path);
    if (*size > STORE_MAX_VALUE_SIZE)
      errx(EXIT_FAILURE, "%s: a value has at most %d bytes", path,
           STORE_MAX_VALUE_SIZE);
  }
  fclose(file);
  return data;
}

static const char *checked_name(const char *name) {
  if (!*name)
    errx(EXIT_USAGE, "a name cannot be empty");
  if (strlen(name) >= CIPHER_NAME_SIZE)
    errx(EXIT_USAGE, "a name has at most %d bytes", CIPHER_NAME_SIZE - 1);
  return name;
}

static size_t parse_length(const char *text) {
  char *end;
  errno = 0;
  size_t length = strtoul(text, &end, 10);
  if (!isdigit((unsigned char)*text) || *end || errno)
    errx(EXIT_USAGE, "'%s' is not a length", text);
  return length;
}

static void put(const char *vault, const char *name, const char *path) {
  size_t size;
  char *data = read_file(path, &size);
  sqlite3 *db = store_open(vault, true);
  store_put(db, name, data, size);
  store_close(db);
  free(data);
}

static void get(const char *vault, const char *name) {
  sqlite3 *db = store_open(vault, false);
  struct parcel *value = store_get(db, name);
  store_close(db);
  fwrite(value->data, 1, value->size, stdout);
  parcel_free(value);
}

int main(int argc, char **argv) {
  if (argc == 3 && strcmp(argv[1], "keygen") == 0) {
    make_key(argv[2]);
  } else if (argc == 6 && strcmp(argv[1], "put") == 0) {
    load_key(argv[2]);
    put(argv[3], checked_name(argv[4]), argv[5]);
  } else if (argc == 5 && strcmp(argv[1], "get") == 0) {
    load_key(argv[2]);
    get(argv[3], checked_name(argv[4]));
  } else if (argc == 5 && strcmp(argv[1], "heartbeat") == 0) {
    load_key(argv[2]);
    heartbeat(argv[3], parse_length(argv[4]));
  } else if (argc == 2 && strcmp(argv[1], "--help") == 0) {
    fputs(usage, stdout);
  } else {
    fputs(usage, stderr);
    return EXIT_USAGE;
  }
  if (fflush(stdout) != 0 || ferror(stdout))
    err(EXIT_FAILURE, "standard output");
  return EXIT_SUCCESS;
}
