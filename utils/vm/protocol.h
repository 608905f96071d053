// The frames between a client, the server and the guest. protocol.py mirrors
// this file.

#ifndef HIVE_VM_PROTOCOL_H
#define HIVE_VM_PROTOCOL_H

#include <stdint.h>

// How many programs can run at once. One port carries the frames of all.
#define SLOTS 16

enum kind {
  // The first byte of these names a standard stream. A stream has at most one
  // DATA under way, so a slow reader holds up no other stream or program.
  DATA,  // from its writer: some bytes
  MORE,  // from its reader: the last DATA is used up
  CLOSE, // from either: the stream has ended

  REQUEST, // from a client: the next part of a struct request
  SIGNAL,  // from a client: one byte, to be sent to the program
  STATUS,  // to a client: the program's wait status, as an int

  OPEN,  // from the server: a client has taken the slot
  KILL,  // from the server: the client has gone
  FREE,  // to the server: nothing of the run is left
  READY, // to the server: the guest has started
  STOP,  // from a client to the server
};

// The port's driver keeps a write of this size in one piece.
struct frame {
  uint8_t slot, kind;
  uint16_t size;
  uint8_t payload[32768 - 4];
};

struct request {
  uint64_t limits[16][2]; // soft and hard, by resource
  uint32_t uid, gid, umask;
  uint32_t merged; // whether stdout and stderr are one file
  uint32_t arguments, variables;
  char strings[]; // the working folder, the arguments, the environment
};

#endif
