/* Sockets, and names on the network. */
#include "runtime/libc/wrappers/table.h"

#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <sys/socket.h>

/* The kernel drops a connection if it cannot store the address, as when the tag
 * has changed during the wait. */
static long accept_peer(long number, int fd, struct sockaddr *address,
                        socklen_t *size, int flags) {
  if (!HIVE_TAG_CHANGES || !address)
    return hive_hold_descriptor(
        WAIT(number, fd, KERNEL_SIZED(address, size), flags));
  long peer = hive_hold_descriptor(WAIT(number, fd, NULL, NULL, flags));
  if (peer >= 0 &&
      HIVE_KERNEL_CALL(SYS_getpeername, peer, KERNEL_SIZED(address, size)))
    *size = 0;
  return peer;
}

/* clang-format off */
SYSTEM(bind, (int fd, const struct sockaddr *a, socklen_t n), CALL(SYS_bind, fd, KERNEL(a, n), n))
SYSTEM(connect, (int fd, const struct sockaddr *a, socklen_t n), WAIT(SYS_connect, fd, KERNEL(a, n), n))
SYSTEM(accept, (int fd, struct sockaddr *a, socklen_t *n), accept_peer(SYS_accept, fd, a, n, 0))
SYSTEM(accept4, (int fd, struct sockaddr *a, socklen_t *n, int flags), accept_peer(SYS_accept4, fd, a, n, flags))
SYSTEM(getsockname, (int fd, struct sockaddr *a, socklen_t *n), CALL(SYS_getsockname, fd, KERNEL_SIZED(a, n)))
SYSTEM(getpeername, (int fd, struct sockaddr *a, socklen_t *n), CALL(SYS_getpeername, fd, KERNEL_SIZED(a, n)))
SYSTEM(getsockopt, (int fd, int level, int name, void *p, socklen_t *n), CALL(SYS_getsockopt, fd, level, name, KERNEL_SIZED(p, n)))
SYSTEM(setsockopt, (int fd, int level, int name, const void *p, socklen_t n), CALL(SYS_setsockopt, fd, level, name, KERNEL(p, n), n))
MOVE(send, (int fd, const void *p, size_t n, int flags), WAIT(SYS_sendto, fd, KERNEL(p, n), n, flags), n)
MOVE(sendto, (int fd, const void *p, size_t n, int flags, const struct sockaddr *a, socklen_t size), WAIT(SYS_sendto, fd, KERNEL(p, n), n, flags, KERNEL(a, size), size), n)
MOVE(recv, (int fd, void *p, size_t n, int flags), WAIT(SYS_recvfrom, fd, KERNEL(p, n), n, flags), flags & MSG_TRUNC ? SIZE_MAX : n)
MOVE(recvfrom, (int fd, void *p, size_t n, int flags, struct sockaddr *a, socklen_t *size), WAIT(SYS_recvfrom, fd, KERNEL(p, n), n, flags, KERNEL_SIZED(a, size)), flags & MSG_TRUNC ? SIZE_MAX : n)

ERROR(getaddrinfo, (const char *node, const char *service, const struct addrinfo *hints, struct addrinfo **list), (STRING(node), STRING(service), IN(hints), OUT(list)))
ERROR(getnameinfo, (const struct sockaddr *a, socklen_t n, char *node, socklen_t node_size, char *service, socklen_t service_size, int flags), (IN_ADDRESS(a, n), n, STRING_OUT(node, node_size), node_size, STRING_OUT(service, service_size), service_size, flags))
COPY(struct hostent *, gethostbyname, (const char *name), (STRING(name)), true)
COPY(struct hostent *, gethostbyname2, (const char *name, int family), (STRING(name), family), true)
COPY(struct hostent *, gethostbyaddr, (const void *a, socklen_t n, int family), (IN_BYTES(a, n), n, family), true)
COPY(struct servent *, getservbyname, (const char *name, const char *protocol), (STRING(name), STRING(protocol)), true)
COPY(struct servent *, getservbyport, (int port, const char *protocol), (port, STRING(protocol)), true)
COPY(struct protoent *, getprotobyname, (const char *name), (STRING(name)), true)
STATUS(getifaddrs, (struct ifaddrs **list), (OUT(list)))
COPY(unsigned, if_nametoindex, (const char *name), (STRING(name)), true)
FILL(char *, if_indextoname, (unsigned index, char name[IF_NAMESIZE]), (index, STRING_OUT(name, IF_NAMESIZE)), name)
