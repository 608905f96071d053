/* Functions of domain 1 whose address only another file takes, if any does. */
#include <hive.h>

PRI_FUN(1) int twice(int x) { return 2 * x; }
PRI_FUN(1) int thrice(int x) { return 3 * x; }
PRI_FUN(1) int square(int x) { return x * x; }
