/* The layout of the program in program.inc. */
PHDRS {
  rodata PT_LOAD FLAGS(4);
  text PT_LOAD;
  data PT_LOAD FLAGS(6);
  one PT_LOAD FLAGS(5);
  constants PT_LOAD FLAGS(4);
  two PT_LOAD FLAGS(5);
  note PT_NOTE;
}

SECTIONS {
  . = 0x700000;
  .note.hive : { *(.note.hive) } :rodata :note
  .rodata : { *(.rodata) } :rodata
  .text 0x710000 : { *(.text .text.*) } :text
  .trusted : { trusted_start = .; *(.trusted) trusted_end = .; } :text
  .data 0x7c0000 : { *(.data) . = 0x7f0000; } :data
  .one 0x800000 : { *(.one) . = ALIGN(0x10000); } :one
  .constants (DEFINED(constants_at) ? constants_at : 0x1000000) : {
    *(.constants)
  } :constants
  .two 0x1800000 : { *(.two) . = ALIGN(0x10000); } :two
}
