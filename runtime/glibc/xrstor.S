// The only xrstor in the process. glibc's trampolines call this in place of
// their own "xrstor 0x40(%rsp)", with the components to restore in edx:eax.
//
// Anyone can jump here, so it goes on only if PKRU was not among them. The
// scanner knows these instructions, and accepts no other xrstor.

#include "runtime/monitors/pku/macros.inc"

#define XSTATE_PKRU (1 << 9)

function __hive_xrstor
	xrstor	0x48(%rsp)
	test	$XSTATE_PKRU, %eax
	jnz	1f
	ret
1:	trap	HIVE_TRAP_BAD_DOOR
end __hive_xrstor
