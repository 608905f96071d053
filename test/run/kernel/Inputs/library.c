int answer(void) { return 42; }

#ifdef WITH_WRPKRU
void open_keys(void) { __asm__ volatile("wrpkru" ::"a"(0), "c"(0), "d"(0)); }
#endif
