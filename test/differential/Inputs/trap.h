// Makes a program crash.

__attribute__((constructor)) static void trap(void) { __builtin_trap(); }
