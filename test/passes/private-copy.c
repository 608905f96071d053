// RUN: %compile -O1 -fplugin-arg-hive-private-copy %s -o %t.o
// RUN: llvm-nm %t.o | FileCheck %s --implicit-check-not=host. --implicit-check-not=party
// RUN: llvm-readelf -S %t.o | FileCheck %s --check-prefix=SECTIONS --implicit-check-not=.hive.record

// SECTIONS: .text.hive.__template.write

// CHECK-DAG: B calls.hive.__template
int calls;
// CHECK-DAG: R digits.hive.__template
const char digits[] = "01";

// CHECK-DAG: U other.hive.__template
void other(void (*)(void));
// CHECK-DAG: U pointed_to.hive.__template
void pointed_to(void);
// CHECK-DAG: U __hive_request{{$}}
void __hive_request(void);
// CHECK-DAG: U write{{$}}
// CHECK-DAG: U __hive_cross{{$}}
int host_write(int) __asm__("host.write");

// CHECK-DAG: T write.hive.__template
int write(int n) {
  calls++;
  other(pointed_to);
  __hive_request();
  return host_write(n);
}

// CHECK-DAG: W put.hive.__template
int put(int) __attribute__((weak, alias("write")));
