	.globl imported_function, imported_variable
	.type imported_function, @function
imported_function:
	ret

	.data
	.type imported_variable, @object
	.size imported_variable, 8
imported_variable:
	.quad 0
