// What only the trusted half may do.
// RUN: %vectors -DPARTY=host && %rejected
// RUN: %vectors -DPARTY=domain && %rejected
// RUN: %vectors -DPARTY=host -DFLAGS=HIVE_IMAGE_MASKED_HOST && %rejected
// RUN: %vectors -DPARTY='function .trusted,' && hive-scan %t

	PARTY forbidden
	stg x0, [x15]
// CHECK: 'stg x0, [x15]': writes memory tags
	stzg x0, [x15], #16
// CHECK: 'stzg x0, [x15], #16': writes memory tags
	st2g x0, [sp, #32]!
// CHECK: 'st2g x0, [sp, #32]!': writes memory tags
	stz2g x0, [x15]
// CHECK: 'stz2g x0, [x15]': writes memory tags
	stgm x0, [x15]
// CHECK: 'stgm x0, [x15]': writes memory tags
	stgp x0, x1, [x15]
// CHECK: 'stgp x0, x1, [x15]': writes memory tags
	stgp x0, x1, [x15], #16
// CHECK: 'stgp x0, x1, [x15], #16': writes memory tags
	stgp x0, x1, [sp, #16]!
// CHECK: 'stgp x0, x1, [sp, #16]!': writes memory tags
	dc gva, x0
// CHECK: 'dc gva, x0': writes memory tags
	dc gzva, x0
// CHECK: 'dc gzva, x0': writes memory tags
	.inst 0xd50b74e0
// CHECK: 'dc gbva, x0': writes memory tags
	.inst 0xd50b74a0
// CHECK: 'dc zgbva, x0': writes memory tags
	setgp [x0]!, x1!, x2
// CHECK: 'setgp [x0]!, x1!, x2': writes memory tags
	setgetn [x0]!, x1!, x2
// CHECK: 'setgetn [x0]!, x1!, x2': writes memory tags
	.inst 0x1ddf0020
// CHECK: 'setgop [x0]!, x1!': writes memory tags
	msr TCO, #1
// CHECK: 'msr TCO, #1': can turn tag checks off
	msr TCO, x0
// CHECK: 'msr TCO, x0': can turn tag checks off
	msr POR_EL0, x0
// CHECK: 'msr POR_EL0, x0': changes permission overlays
	gcsstr x0, [x1]
// CHECK: 'gcsstr x0, [x1]': stores without a tag check
	gcspushm x0
// CHECK: 'gcspushm x0': stores without a tag check
	gcsss1 x0
// CHECK: 'gcsss1 x0': stores without a tag check
	gcsss2 x0
// CHECK: 'gcsss2 x0': stores without a tag check
	msr S3_3_C15_C0_0, x0
// CHECK: 'msr S3_3_C15_C0_0, x0': this system instruction is not known to be harmless
	sys #3, c7, c4, #6, x0
// CHECK: 'sys #3, c7, c4, #6, x0': this system instruction is not known to be harmless
	.inst 0xffffffff
// CHECK: '.inst 0xffffffff': not an instruction
