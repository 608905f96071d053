// The layout that the runtime and the search rely on.
// RUN: clang --target=x86_64-linux-gnu -fuse-ld=lld -nostdlib -shared %S/Inputs/library.s -o %t.so
// RUN: %vectors -static-pie && hive-scan %t

	function .two, thunk_two
	ret

//--- Code stays as it was searched.

// RUN: %vectors -static -DWRITABLE && %rejected --check-prefix=WX
// WX: error: 0x210000: a segment is both writable and executable
#ifdef WRITABLE
	.section .text.writable, "awx", @progbits
	ret
#endif

// RUN: %vectors -static -Wl,-z,execstack && %rejected --check-prefix=STACK
// STACK: error: 0x210000: the stack is both writable and executable
// RUN: %vectors -static -Wl,-z,nognustack && %rejected --check-prefix=NO-STACK
// NO-STACK: error: 0x210000: there is no PT_GNU_STACK

// RUN: %vectors -static-pie -DTEXTREL -Wl,-z,notext && %rejected --check-prefix=TEXTREL
// TEXTREL: error: 0x210004: a relocation is not in a writable segment
// TEXTREL: error: 0x220000: the loader is asked to make code writable
#ifdef TEXTREL
	host relocated
	movabs $_start, %rax
#endif

//--- The host cannot redirect a call through the GOT.

// RUN: %vectors -static-pie -Wl,-z,lazy && %rejected --check-prefix=LAZY
// LAZY: error: 0x220000: symbols are bound lazily: link with -z now
// RUN: %vectors -static -Wl,-z,norelro && %rejected --check-prefix=RELRO
// RELRO: error: 0x210000: nothing is made read-only after relocation

// The loader leaves the last, partial page of the RELRO segment writable.
// RUN: echo 'OVERWRITE_SECTIONS { .data.rel.ro 0x221000 : { *(.data.rel.ro .got) } }' > %t.ld
// RUN: %vectors -pie %t.so -DIMPORT -T %t.ld && %rejected --check-prefix=SLOT
// SLOT: error: 0x221008: a slot of the GOT stays writable
#ifdef IMPORT
	host imports
	mov imported_variable@GOTPCREL(%rip), %rax
#endif

//--- Code has one owner.

// RUN: %vectors -static -DTRUSTED=0x213000,0x213004 && %rejected --check-prefix=TRUSTED
// TRUSTED: error: 0x213000: the trusted code is not whole 4 KiB pages
// RUN: %vectors -static -DTRUSTED=0x212000,0x214000 && %rejected --check-prefix=TRUSTING
// TRUSTING: error: 0x212000: the code of domain two overlaps the trusted code
// RUN: %vectors -static -DCODE=0x211000,0x212001 && %rejected --check-prefix=CODE
// CODE: error: 0x211000: the code of domain one is not in an executable segment
// CODE: error: 0x212000: the code of domain two overlaps that of domain one
// RUN: %vectors -static -DCODE=0x202000,0x202004 -DDOORS=0x230000,0x230000 -DROUTES=0,0
// RUN: %rejected --check-prefix=NOT-CODE
// NOT-CODE: error: 0x202000: the code of domain one is not in an executable segment
// RUN: %vectors -static -DGATE=0x213000 && %rejected --check-prefix=GATE
// GATE: error: 0x213000: the note lists a gate

//--- Private pages are shared with nothing.

// RUN: %vectors -static -DDATA=0x231000,0x231008 && %rejected --check-prefix=PAGES
// PAGES: error: 0x231000: the variables of domain one are not whole 4 KiB pages
// RUN: %vectors -static -DDATA=0x231000,0x233000 && %rejected --check-prefix=SHARED
// SHARED: error: 0x232000: the variables of domain two overlap the variables of domain one
// RUN: %vectors -static -DDATA=0x230000,0x231000 && %rejected --check-prefix=TABLES
// TABLES: error: 0x230000: the doors and routes overlap the variables of domain one
// RUN: %vectors -static-pie -DDATA=0x220000,0x221000 && %rejected --check-prefix=GOT
// GOT: error: 0x220000: the variables of domain one share a page with the RELRO segment
// RUN: %vectors -static -DLOCALS=0x233000,0x233008 && %rejected --check-prefix=LOCALS
// LOCALS: error: 0x233000: the thread-locals of domain one are not among its variables

// RUN: %vectors -no-pie %t.so -DCOPY -DDATA=0x234000,0x235000 && %rejected --check-prefix=COPY
// COPY: error: 0x234000: the variables of domain one share a page with a shared library's variable
#ifdef COPY
	host copies
	mov imported_variable, %rax
#endif

//--- The tables can be sealed, and say what they seem to.

// RUN: %vectors -static -DDOORS=0x230020,0x230040 && %rejected --check-prefix=START
// START: error: 0x230020: the doors and routes do not start a page
// RUN: %vectors -static -DROUTES=0x230020,0x230038 && %rejected --check-prefix=ORDER
// ORDER: error: 0x230020: the routes do not follow the doors
// RUN: %vectors -static -DROUTES=0x230040,0x230050 && %rejected --check-prefix=HALF
// HALF: error: 0x230040: the table of routes ends in the middle

// RUN: %vectors -static-pie -DNEIGHBOUR && %rejected --check-prefix=NEIGHBOUR
// NEIGHBOUR: error: 0x230058: other data shares a page with the doors and routes
#ifdef NEIGHBOUR
	.section .after_routes, "aw"
	.quad _start
#endif

// RUN: %vectors -static -DDOOR=gate,0 && %rejected --check-prefix=HOST
// RUN: %vectors -static-pie -DDOOR=thunk_one,0 && %rejected --check-prefix=HOST
// HOST: error: 0x230020: the thunk of door 1 is not in the code of the host
// RUN: %vectors -static-pie -DDOOR=thunk_one,2 && %rejected --check-prefix=THUNK
// RUN: %vectors -static-pie -DDOOR=thunk_one,2 -Wl,-z,pack-relative-relocs
// RUN: %rejected --check-prefix=THUNK
// THUNK: error: 0x230020: the thunk of door 1 is not in the code of domain two

// RUN: %vectors -static-pie -DDOOR=0x210001,0 && %rejected --check-prefix=FIXED
// FIXED: error: 0x230020: the thunk of door 1 does not move with the program
// RUN: %vectors -static-pie -DDOOR=host_thunk,_start && %rejected --check-prefix=PARTY
// PARTY: error: 0x230028: a relocation does more to a door than add the load bias
// RUN: %vectors -static-pie -DROUTE=0,_start,0 && %rejected --check-prefix=ROUTE
// ROUTE: error: 0x230048: a relocation changes the party of a route
