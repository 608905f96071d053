/* The program's own symbol table, so that names need no other tool. */
#ifndef HIVE_REPORT_SYMBOLS_H
#define HIVE_REPORT_SYMBOLS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct hive_symbol {
  const char *name;
  uintptr_t start;
  size_t size;
};

/* Until this is called, or if the program is stripped, nothing is found. */
void __hive_load_symbols(void);

/* Finds the symbol of ELF type `type` that covers `address`. */
bool __hive_find_symbol(uintptr_t address, unsigned type,
                        struct hive_symbol *symbol);

#endif
