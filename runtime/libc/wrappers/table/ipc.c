/* Message queues, and named objects that processes share. */
#include "runtime/libc/wrappers/table.h"

#include <mqueue.h>
#include <semaphore.h>
#include <sys/ipc.h>
#include <sys/mman.h>
#include <sys/msg.h>
#include <sys/sem.h>
#include <sys/shm.h>

/* clang-format off */
STATUS(shm_unlink, (const char *name), (STRING(name)))
STATUS(sem_unlink, (const char *name), (STRING(name)))
STATUS(mq_unlink, (const char *name), (STRING(name)))
STATUS(mq_getattr, (mqd_t queue, struct mq_attr *a), (queue, OUT(a)))
STATUS(mq_setattr, (mqd_t queue, const struct mq_attr *a, struct mq_attr *old), (queue, IN_AS(queue_flags, a), OUT(old)))
SYSTEM(mq_timedsend, (mqd_t queue, const char *p, size_t n, unsigned rank, const struct timespec *t), WAIT(SYS_mq_timedsend, queue, KERNEL(p, n), n, rank, KERNEL(t, sizeof *t)))
SYSTEM(mq_send, (mqd_t queue, const char *p, size_t n, unsigned rank), WAIT(SYS_mq_timedsend, queue, KERNEL(p, n), n, rank))
MOVE(mq_timedreceive, (mqd_t queue, char *p, size_t n, unsigned *rank, const struct timespec *t), WAIT(SYS_mq_timedreceive, queue, KERNEL(p, n), n, KERNEL(rank, sizeof *rank), KERNEL(t, sizeof *t)), n)
MOVE(mq_receive, (mqd_t queue, char *p, size_t n, unsigned *rank), WAIT(SYS_mq_timedreceive, queue, KERNEL(p, n), n, KERNEL(rank, sizeof *rank)), n)

COPY(key_t, ftok, (const char *path, int id), (STRING(path), id), true)
SYSTEM(msgsnd, (int queue, const void *p, size_t n, int flags), WAIT(SYS_msgsnd, queue, KERNEL(p, sizeof(long) + n), n, flags))
MOVE(msgrcv, (int queue, void *p, size_t n, long type, int flags), WAIT(SYS_msgrcv, queue, KERNEL(p, sizeof(long) + n), n, type, flags), n)
SYSTEM(msgctl, (int queue, int command, struct msqid_ds *p), CALL(SYS_msgctl, queue, command, KERNEL(p, 1)))
SYSTEM(shmctl, (int id, int command, struct shmid_ds *p), CALL(SYS_shmctl, id, command, KERNEL(p, 1)))
STATUS(semop, (int id, struct sembuf *p, size_t n), (id, IN_ARRAY(p, n), n))
STATUS(semtimedop, (int id, struct sembuf *p, size_t n, const struct timespec *t), (id, IN_ARRAY(p, n), n, IN(t)))
