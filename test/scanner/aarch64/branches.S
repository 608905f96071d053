// Control stays in its party, or leaves through a gate.
// RUN: %vectors && %rejected

	host intruder
	bl thunk_one
// CHECK: 'bl 0x800000 <thunk_one>': the host branches into a domain
	b thunk_two
// CHECK: 'b 0x1800000 <thunk_two>': the host branches into a domain
	cbz x0, thunk_one
// CHECK: 'cbz x0, 0x800000 <thunk_one>': the host branches into a domain
	bl not_a_gate
	br x0

	domain escape
	br x16
// CHECK: 'br x16': the only indirect branches are
	blr x0
// CHECK: 'blr x0': the only indirect branches are
	ret x0
// CHECK: 'ret x0': the only indirect branches are
	retaa
// CHECK: 'retaa': the only indirect branches are
	braaz x30
// CHECK: 'braaz x30': the only indirect branches are
	eret
// CHECK: 'eret': the only indirect branches are
	bl host_thunk
// CHECK: 'bl 0x{{.*}} <host_thunk>': branches out of the domain, and not to a gate
	b thunk_two
// CHECK: 'b 0x{{.*}} <thunk_two>': branches out of the domain, and not to a gate
	b not_a_gate
// CHECK: 'b 0x{{.*}} <not_a_gate>': branches out of the domain, and not to a gate
	b.ne host_thunk
// CHECK: 'b.ne 0x{{.*}} <host_thunk>': branches out of the domain, and not to a gate
	cbnz w0, . + 0x10000
// CHECK: 'cbnz w0, 0x{{.*}}': branches out of the domain, and not to a gate
	tbz w0, #0, . - 0x1000
// CHECK: 'tbz w0, #0, 0x{{.*}}': branches out of the domain, and not to a gate
