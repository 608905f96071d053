// The vault's entries refuse arguments that do not describe a parcel.
//
// DEFINE: %{sources} = %src/examples/sqlite-vault
// RUN: %hive_cc -O2 @%{vault-dir}/aead.rsp -I%{sources} %s \
// RUN:   %{sources}/cipher.c -o %t
// RUN: head -c 32 /dev/urandom | %run %t | FileCheck %s

#include "cipher.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void show(const char *what, int result) {
  printf("%s: %s\n", what, result == 0 ? "accepted" : strerror(errno));
}

int main(void) {
  size_t page = sysconf(_SC_PAGESIZE);
  struct parcel *parcel = hive_transfer_alloc(page);
  parcel->size = 1;

  // CHECK: no key: Invalid argument
  show("no key", cipher_seal(parcel, page));
  // CHECK-NEXT: key: accepted
  show("key", cipher_load_key(STDIN_FILENO));
  // CHECK-NEXT: second key: Operation already in progress
  show("second key", cipher_load_key(STDIN_FILENO));

  static _Alignas(1 << 16) char ordinary[1 << 16];
  // CHECK-NEXT: not a transfer buffer: Invalid argument
  show("not a transfer buffer", cipher_seal((void *)ordinary, page));
  // CHECK-NEXT: beyond the buffer: Invalid argument
  show("beyond the buffer", cipher_seal(parcel, 1024 * page));
  parcel->size = page;
  // CHECK-NEXT: beyond the pages: Invalid argument
  show("beyond the pages", cipher_seal(parcel, page));

  parcel->size = 1;
  // CHECK-NEXT: seal: accepted
  show("seal", cipher_seal(parcel, page));
  parcel->data[0] ^= 1;
  // CHECK-NEXT: open: Bad message
  show("open", cipher_open(parcel, page));
  // CHECK-NEXT: data: 0
  printf("data: %d\n", parcel->data[0]);
}
