// The frames between a client, the server and the guest. protocol.py mirrors
// this file.

#ifndef HIVE_VM_PROTOCOL_H
#define HIVE_VM_PROTOCOL_H

#include <stdint.h>
#include <sys/socket.h>

// How many programs can run at once. One port carries the frames of all.
#define SLOTS 16

enum kind {
  // Streams 0 to 2 are the standard ones, and the rest are connections, which
  // go both ways. Each way has at most one DATA under way, so a slow reader
  // holds up no other program.
  DATA,  // from a writer: some bytes
  END,   // from a writer: there are no more
  MORE,  // from a reader: the last DATA is used up
  CLOSE, // from a reader: it wants no more

  REQUEST, // from a client: the next part of a struct request
  SIGNAL,  // from a client: one byte, to be sent to the program
  STATUS,  // to a client: the program's wait status, as an int

  LISTEN,    // to a client: a struct listener, whose port it should open
  LISTENING, // from a client: the same, with the error filled in
  CONNECT,   // from a client: the same, for a new stream

  OPEN,   // from the server: a client has taken the slot
  KILL,   // from the server: the client has gone
  FREE,   // to the server: nothing of the run is left
  ALIVE,  // to the server: the guest has started, or was sent an ALIVE
  STOP,   // from a client to the server: stop now
  RETIRE, // from a client to the server: stop when no run is left
};

// The port's driver keeps a write of this size in one piece.
struct frame {
  uint8_t slot, kind;
  uint16_t size;
  uint32_t stream;
  uint8_t payload[32768 - 8];
};

enum flag {
  MERGED = 1,     // stdout and stderr are one file
  PORTS = 2,      // the client opens the ports that the program listens on
  NO_MONITOR = 4, // there is no /dev/hive
};

struct request {
  uint64_t limits[16][2]; // soft and hard, by resource
  uint32_t uid, gid, umask, flags;
  uint32_t arguments, variables;
  char strings[]; // the working folder, the arguments, the environment
};

struct listener {
  uint64_t call; // the listen() that waits for the answer
  int32_t error;
  uint16_t port, address_size;
  struct sockaddr_storage address;
};

#endif
