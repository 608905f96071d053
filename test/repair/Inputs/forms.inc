// `form INSTRUCTIONS` makes a function of them, for run-forms.c to call.

	.macro form text:vararg
	begin "\text"
	\text
	finish
	.endm

	.macro begin name
	.pushsection .rodata.str1.1, "aMS", @progbits, 1
.Lname\@:
	.asciz "\name"
	.popsection
	.pushsection forms, "aw"
	.quad .Lname\@, form\@
	.popsection
	.type form\@, @function
form\@:
	.cfi_startproc
	.endm

	.macro finish
	ret
	.cfi_endproc
	.endm

	.section .note.GNU-stack, "", @progbits
	.text
