// The kernel maps whole pages of the file, so data beside code is code too.
// RUN: %vectors -static && hive-scan %t
// RUN: %vectors -static -Wl,-z,noseparate-code && %rejected
// CHECK: error: 0x214001: 'wrpkru': wrpkru can open every protection key (these bytes are executable because they share a 4 KiB page of the file with code)

	function .two, thunk_two
	ret
	function .last, last
	ret

	.section .shared_page, "a"
	wrpkru
