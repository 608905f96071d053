/* Ends the file that defines malloc and free, so that these can inline them. */

void *domain_malloc(size_t size) { return malloc(size); }

void domain_free(void *block) { free(block); }

/* Whatever is not allocated is zero. */
void *calloc(size_t count, size_t size) {
  size_t total;
  return __builtin_mul_overflow(count, size, &total) ? hive_fail(ENOMEM)
                                                     : malloc(total);
}
