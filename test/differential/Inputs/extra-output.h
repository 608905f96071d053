// Makes a program print something that its plain build does not.

#include <stdio.h>

__attribute__((constructor)) static void print_extra(void) { puts("extra"); }
