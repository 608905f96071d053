/* A shared library whose constructor runs before the program's start-up. */
void start_early(void);

__attribute__((constructor)) static void construct(void) { start_early(); }
