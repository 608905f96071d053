#pragma clang system_header

static inline int is_odd(int x) { return x & 1; }
