/* The layout of the program in program.inc, whose note repeats the addresses. */
SECTIONS {
  . = 0x200000 + SIZEOF_HEADERS;
  .interp : { *(.interp) }
  .note.hive 0x201000 : { *(.note.hive) }
  .names 0x202000 : { *(.names) }
  .rodata : { *(.rodata) }
  .text 0x210000 : { *(.text .text.*) }
  .plt : { *(.plt) }
  .one 0x211000 : { *(.one.first) *(.one) . = ALIGN(0x1000); }
  /* The load address starts another segment. */
  .two 0x212000 : AT(0x312000) { *(.two) . = ALIGN(0x1000); }
  .trusted 0x213000 : { *(.trusted) . = ALIGN(0x1000); }
  .last 0x214000 : { *(.last) }
  .shared_page (0x215000 + SIZEOF(.last)) : { *(.shared_page) }
  . = 0x220000;
  .dynamic : { *(.dynamic) }
  .got : { *(.got) }
  .got.plt : { *(.got.plt) }
  .data.rel.ro : { *(.data.rel.ro) . = ALIGN(0x1000); }
  .tables 0x230000 : { *(.doors) *(.routes) *(.after_routes) }
  .private 0x231000 : { . += 0x2000; }
  .data 0x233000 : { *(.data) }
  .bss 0x234000 : { *(.bss) }
}
