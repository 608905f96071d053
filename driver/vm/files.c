// The files that a program sees: the host's, with the guest's own /dev, /proc
// and /sys.

#define _GNU_SOURCE
#include "guest.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define NINE_P "trans=virtio,msize=512000,"

// The image has BusyBox if the host's programs are for another processor.
static bool has_busybox;

static void mount_new(const char *type, const char *path) {
  mkdir(path, 0755);
  MUST(mount(type, path, type, 0, NULL));
}

static void bind_folder(const char *from, const char *to) {
  MUST(mount(from, to, NULL, MS_BIND | MS_REC, NULL));
}

// Gives the working folder what a /dev has besides devices.
static void complete_dev(void) {
  mkdir("pts", 0755);
  mkdir("shm", 0755);
  bind_folder("/pts", "pts");
  bind_folder("/shm", "shm");
  MUST(symlink("/proc/self/fd", "fd"));
  MUST(symlink("fd/0", "stdin"));
  MUST(symlink("fd/1", "stdout"));
  MUST(symlink("fd/2", "stderr"));
}

// There is only one devtmpfs, so a /dev that lacks a device has to be a copy.
static void copy_devices_but_monitor(void) {
  DIR *devices = fdopendir(MUST(open("/dev", O_RDONLY)));
  if (!devices)
    err(CANNOT_RUN, "/dev");
  for (struct dirent *entry; (entry = readdir(devices));) {
    struct stat device;
    if (entry->d_type == DT_CHR && strcmp(entry->d_name, "hive") != 0 &&
        fstatat(dirfd(devices), entry->d_name, &device, 0) == 0)
      MUST(mknod(entry->d_name, device.st_mode, device.st_rdev));
  }
  closedir(devices);
}

static void install_busybox(void) {
  MUST(mkdir("/bin", 0755));
  MUST(link("/busybox", "/bin/busybox"));
  pid_t child = MUST(fork());
  if (child == 0)
    MUST(
        execl("/bin/busybox", "/bin/busybox", "--install", "-s", "/bin", NULL));
  MUST(waitpid(child, NULL, 0));
}

void set_up_files(void) {
  umask(0);
  mount_new("devtmpfs", "/dev");
  mount_new("devpts", "/pts");
  mount_new("tmpfs", "/shm");
  mount_new("sysfs", "/sys");
  MUST(mkdir("/host", 0755));

  MUST(chdir("/dev"));
  complete_dev();
  // The guest has one user, whoever that is.
  chmod("hive", 0666);
  MUST(mkdir("/dev-without-monitor", 0755));
  MUST(chdir("/dev-without-monitor"));
  complete_dev();
  copy_devices_but_monitor();

  has_busybox = access("/busybox", F_OK) == 0;
  if (has_busybox) {
    install_busybox();
  } else {
    // Most of a short run would go on reading and translating these again.
    MUST(mkdir("/libraries", 0755));
    MUST(mount("libraries", "/libraries", "9p", MS_RDONLY,
               NINE_P "cache=loose"));
  }
}

// Each run mounts the host's files afresh, so it cannot see what an earlier run
// cached, even if that one still has a program open which has been replaced.
void enter_host_files(bool hide_monitor) {
  char tag[16];
  snprintf(tag, sizeof tag, "root%d", own_slot);
  MUST(mount(tag, "/host", "9p", 0, NINE_P "cache=mmap"));
  MUST(chdir("/host"));
  // On Debian, /bin leads to /usr/bin.
  if (has_busybox)
    bind_folder("/bin", "bin");
  else
    bind_folder("/libraries", "usr/lib");
  bind_folder(hide_monitor ? "/dev-without-monitor" : "/dev", "dev");
  bind_folder("/sys", "sys");
  MUST(mount("proc", "proc", "proc", 0, NULL));
  MUST(chroot("."));
}
