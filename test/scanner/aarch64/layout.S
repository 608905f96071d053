// The layout that the rules for instructions rely on.
// RUN: %vectors && hive-scan %t

// RUN: %vectors -DWRITABLE
// RUN: %rejected --check-prefix=WX
// WX: error: 0x710000: a segment is both writable and executable
#ifdef WRITABLE
	.section .text.writable, "awx", @progbits
	ret
#endif

// RUN: %vectors -DCODE=0x800004,0x810000 -DDOORS=0,0
// RUN: %rejected --check-prefix=ALIGN
// ALIGN: error: 0x800004: the code of domain one does not start an aligned

// RUN: %vectors -DCODE=0x800000,0x800100
// RUN: %rejected --check-prefix=PAGES
// PAGES: error: 0x800000: the code of domain one is not whole 64 KiB pages

// RUN: %vectors -DCODE=0x800000,0x1000000
// RUN: %rejected --check-prefix=FULL
// FULL: error: 0x800000: the code of domain one does not stop short
// FULL: error: 0x800000: the code of domain one is not an executable

// RUN: %vectors -Wl,--defsym=constants_at=0x900000
// RUN: %rejected --check-prefix=ALONE
// ALONE: error: 0x900000: something else is mapped in the window of domain one

// RUN: %vectors -DCODE=0x1800000,0x1810000 -DDOORS=0,0
// RUN: %rejected --check-prefix=SHARED
// SHARED: error: 0x1800000: domain two shares its window

// RUN: %vectors -DTRUSTED=trusted_start,0x800004
// RUN: %rejected --check-prefix=TRUSTED
// TRUSTED: error: 0x{{.*}}: the trusted code is not in an executable segment
// TRUSTED: error: 0x800000: trusted code lies in the window of domain one

// RUN: %vectors -DGATE=host_thunk
// RUN: %rejected --check-prefix=GATE
// GATE: error: 0x710004: a gate is not in the trusted code

// RUN: %vectors -DDATA=0x7c0000,0x7e0000
// RUN: %rejected --check-prefix=DATA
// DATA: error: 0x7d0000: the variables of domain two overlap the variables of domain one

// RUN: %vectors -DDATA=0x700000,0x710000
// RUN: %rejected --check-prefix=PUBLIC
// PUBLIC: error: 0x700000: the variables of domain one are not in a writable

// RUN: %vectors -DROUTES=0x7c0100,0x7c0118
// RUN: %rejected --check-prefix=ROUTES
// ROUTES: error: 0x7c0000: the routes overlap the variables of domain one

// RUN: %vectors -DDOORS=variable,variable+32
// RUN: %rejected --check-prefix=DOORS
// DOORS: error: 0x7c0000: the doors are not in a read-only segment

// RUN: %vectors -DDOORS=doors,doors+16
// RUN: %rejected --check-prefix=HALF
// HALF: error: 0x{{.*}}: the table of doors ends in the middle

// RUN: %vectors -DDOOR=host_thunk,2
// RUN: %rejected --check-prefix=THUNK
// THUNK: error: 0x{{.*}}: the thunk of door 1 is not in the code of domain two

// RUN: %vectors -DDOOR=thunk_one,2
// RUN: %rejected --check-prefix=OTHER
// OTHER: error: 0x{{.*}}: the thunk of door 1 is not in the code of domain two

// RUN: %vectors -DDOOR=not_a_gate,0
// RUN: %rejected --check-prefix=HOST
// HOST: error: 0x{{.*}}: the thunk of door 1 is not in the code of the host

// RUN: %vectors -DDOOR=gate,15
// RUN: %rejected --check-prefix=PARTY
// PARTY: error: 0x{{.*}}: door 1 leads to no known party

// RUN: %vectors -DDOOR=thunk_two,2,8,4
// RUN: %rejected --check-prefix=SIZE
// SIZE: error: 0x{{.*}}: door 1 has a size that is not a multiple of 16
// SIZE: error: 0x{{.*}}: door 1 has unknown flags

// RUN: %vectors -Wl,--entry=0x800000
// RUN: %rejected --check-prefix=ENTRY
// ENTRY: error: 0x800000: the entry point is not in the code of the host
