// Data that shares a page of the file with code is executable too.
// RUN: %vectors && hive-scan %t
// RUN: %vectors -Wl,-z,noseparate-code,--section-start=.data=0x7c8000 \
// RUN:   -DDATA=0,0 && %rejected

	.data
	stg x0, [x0]
// CHECK: error: 0x718008: 'stg x0, [x0]': writes memory tags (these bytes are executable because
