/* The plans of system calls whose arguments depend on a command. */
#include "runtime/libc/kernel/plan.h"

#include <fcntl.h>
#include <net/if.h>
#include <sys/ioctl.h>
#include <sys/msg.h>
#include <sys/prctl.h>
#include <sys/shm.h>

enum { THREAD_NAME_SIZE = 16 };

/* How a request encodes its argument. */
enum { SIZE_SHIFT = 16, SIZE_MASK = 0x3fff, DIRECTION_SHIFT = 30 };

static bool plan_ioctl(struct plan *plan, unsigned request) {
  switch (request) {
  case FIOASYNC:
  case FIONBIO:
  case TIOCMBIC:
  case TIOCMBIS:
  case TIOCMSET:
  case TIOCPKT:
  case TIOCSPGRP:
    READS(2, sizeof(int));
    return true;
  case FIONREAD:
  case SIOCATMARK:
  case TIOCGPGRP:
  case TIOCGSID:
  case TIOCMGET:
  case TIOCOUTQ:
    WRITES(2, sizeof(int));
    return true;
  case TCGETS:
    WRITES(2, HIVE_KERNEL_TERMIOS_SIZE);
    return true;
  case TCSETS:
  case TCSETSF:
  case TCSETSW:
    READS(2, HIVE_KERNEL_TERMIOS_SIZE);
    return true;
  case TIOCGWINSZ:
    WRITES(2, sizeof(struct winsize));
    return true;
  case TIOCSWINSZ:
    READS(2, sizeof(struct winsize));
    return true;
  case SIOCGIFADDR:
  case SIOCGIFBRDADDR:
  case SIOCGIFFLAGS:
  case SIOCGIFHWADDR:
  case SIOCGIFINDEX:
  case SIOCGIFMTU:
  case SIOCGIFNETMASK:
    UPDATES(2, sizeof(struct ifreq), hive_copy_interface_name);
    return true;
  default:
    break;
  }
  unsigned direction = request >> DIRECTION_SHIFT;
  if (direction)
    hive_plan_buffer(plan, 2, request >> SIZE_SHIFT & SIZE_MASK,
                     direction & _IOC_WRITE ? hive_copy_all : NULL,
                     direction & _IOC_READ ? REPLY_WHOLE : REPLY_NONE);
  return direction;
}

static bool plan_fcntl(struct plan *plan, int command) {
  switch (command) {
  case F_GETLK:
  case F_OFD_GETLK:
    UPDATES(2, sizeof(struct flock), hive_copy_file_lock);
    return true;
  case F_SETLK:
  case F_SETLKW:
  case F_OFD_SETLK:
  case F_OFD_SETLKW:
    READS_WITH(2, sizeof(struct flock), hive_copy_file_lock);
    return true;
  case F_GETOWN_EX:
    WRITES(2, sizeof(struct f_owner_ex));
    return true;
  case F_SETOWN_EX:
    READS(2, sizeof(struct f_owner_ex));
    return true;
  case F_GET_RW_HINT:
  case F_GET_FILE_RW_HINT:
    WRITES(2, sizeof(uint64_t));
    return true;
  case F_SET_RW_HINT:
  case F_SET_FILE_RW_HINT:
    READS(2, sizeof(uint64_t));
    return true;
  default:
    return false;
  }
}

static bool plan_prctl(struct plan *plan, int option) {
  switch (option) {
  case PR_SET_NAME:
    hive_plan_string(plan, 1, THREAD_NAME_SIZE - 1);
    return true;
  case PR_GET_NAME:
    hive_plan_buffer(plan, 1, THREAD_NAME_SIZE, NULL, REPLY_STRING);
    return true;
  case PR_GET_CHILD_SUBREAPER:
  case PR_GET_PDEATHSIG:
    WRITES(1, sizeof(int));
    return true;
  default:
    return false;
  }
}

static void plan_msgctl(struct plan *plan, int command) {
  if (command == IPC_SET)
    READS_WITH(2, sizeof(struct msqid_ds), hive_copy_queue_settings);
  else if (command == IPC_STAT || command == MSG_STAT ||
           command == MSG_STAT_ANY)
    WRITES(2, sizeof(struct msqid_ds));
  else if (command == IPC_INFO || command == MSG_INFO)
    WRITES(2, sizeof(struct msginfo));
  else
    plan->exchange->arguments[2] = 0;
}

static void plan_shmctl(struct plan *plan, int command) {
  if (command == IPC_SET)
    READS_WITH(2, sizeof(struct shmid_ds), hive_copy_permissions);
  else if (command == IPC_STAT || command == SHM_STAT ||
           command == SHM_STAT_ANY)
    WRITES(2, sizeof(struct shmid_ds));
  else if (command == IPC_INFO)
    WRITES(2, sizeof(struct shminfo));
  else if (command == SHM_INFO)
    WRITES(2, sizeof(struct shm_info));
  else
    plan->exchange->arguments[2] = 0;
}

bool hive_plan_command(struct plan *plan) {
  const long *a = plan->exchange->arguments;
  switch (plan->exchange->number) {
  case SYS_ioctl:
    return plan_ioctl(plan, (unsigned)a[1]);
  case SYS_fcntl:
    return plan_fcntl(plan, (int)a[1]);
  case SYS_prctl:
    return plan_prctl(plan, (int)a[0]);
  case SYS_msgctl:
    plan_msgctl(plan, (int)a[1]);
    return true;
  case SYS_shmctl:
    plan_shmctl(plan, (int)a[1]);
    return true;
  default:
    return false;
  }
}
